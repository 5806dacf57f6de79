package money

import "golang.org/x/text/currency"

// CashStep is the currency's smallest coin in use: 0.05 for Swiss francs.
func (c Currency) CashStep() Amount {
	unit, err := currency.ParseISO(c.Code)
	if err != nil {
		return 1
	}
	digits, step := currency.Cash.Rounding(unit)
	for ; digits < c.Digits; digits++ {
		step *= 10
	}
	return Amount(step)
}

// Round is the multiple of step that is nearest to a, half up. Neither may be negative.
func (a Amount) Round(step Amount) Amount { return (a + step/2) / step * step }
