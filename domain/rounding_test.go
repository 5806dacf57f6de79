package domain_test

import (
	"testing"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/domain/seating"
	"boxoffice/domain/selling"
	"boxoffice/internal/practice/bank"
	"boxoffice/internal/testing/officetest"
)

func TestCashIsRoundedToTheCurrencysOwnStepUnlessTheVenueHasOne(t *testing.T) {
	for _, c := range []struct {
		code               string
		digits             int
		step, amount, want money.Amount
	}{
		{"GBP", 2, 0, 1233, 1233}, {"CHF", 2, 0, 1232, 1230}, {"CHF", 2, 0, 1233, 1235}, {"DKK", 2, 0, 1225, 1250},
		{"CZK", 2, 0, 1249, 1200}, {"JPY", 0, 0, 1233, 1233}, {"CHF", 2, 1, 1233, 1233}, {"EUR", 2, 10, 1235, 1240},
	} {
		venue := domain.Venue{Currency: money.Currency{Code: c.code, Digits: c.digits}, Rules: domain.Rules{CashRounding: c.step}}
		if got := venue.InCash(c.amount); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestOnlyCashThatPaysAllTheRestIsRounded(t *testing.T) {
	for name, c := range map[string]struct {
		payment selling.Payment
		want    domain.Tally
		change  money.Amount
	}{
		"cash":          {selling.Payment{Cash: 2000}, domain.Tally{Sales: 1233, Cash: 1235, Rounding: 2}, 765},
		"a card":        {selling.Payment{Card: bank.OK}, domain.Tally{Sales: 1233, Card: 1233}, 0},
		"cash and card": {selling.Payment{Cash: 1000, Card: bank.OK}, domain.Tally{Sales: 1233, Cash: 1000, Card: 233}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			o := officetest.New(t, officetest.WithVenue(func(v *domain.Venue) {
				v.Rules.CashRounding, v.Tariff.Classes[seating.Regular] = 5, 1233
			}))
			c.payment.Hold = o.Hold(officetest.Eve, "A1").ID
			_, err := o.Payments.Pay(officetest.Till1, selling.Payment{Hold: c.payment.Hold, Cash: 1233})
			officetest.Refused(t, err, domain.ErrShortPayment)
			if change, totals := o.Pay(c.payment).Booking.Change, o.Check().Totals; change != c.change || totals != c.want {
				t.Errorf("the change is %d and the books have %+v", change, totals)
			}
			if _, err = o.Refunds.Cancel(officetest.Till1, selling.Cancellation{Booking: c.payment.Hold}); err != nil {
				t.Fatal(err)
			}
			if totals := o.Check().Totals; totals != (domain.Tally{Sales: 1233, Refunds: 1233}) {
				t.Errorf("after the refund the books have %+v", totals)
			}
		})
	}
}
