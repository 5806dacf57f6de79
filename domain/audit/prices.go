package audit

import (
	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/domain/pricing"
)

// checkPrices checks what holds of a booking's prices whatever the price list
// was when it was sold.
func (a *auditor) checkPrices(sale *domain.Sale) {
	for _, line := range sale.Booking.Lines {
		switch {
		case line.TaxRate < 0 || line.TaxRate > money.Whole:
			a.breach("%s in booking %s is taxed at %s.", line.Name(), sale.ID, line.TaxRate)
		case line.Kind == domain.GiftLine && (line.TaxRate != 0 || line.Discount != 0):
			a.breach("A gift card in booking %s has tax or a discount.", sale.ID)
		case line.Type == pricing.Complimentary && line.Price != 0:
			a.breach("%s in booking %s is complimentary but cost %s.", line.Name(), sale.ID, line.Price)
		case line.Discount != 0 && sale.Quote.Coupon == "":
			a.breach("%s in booking %s has %s off with no coupon.", line.Name(), sale.ID, line.Discount)
		}
	}
}
