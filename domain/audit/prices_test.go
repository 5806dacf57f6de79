package audit_test

import (
	"strings"
	"testing"

	"boxoffice/domain"
	"boxoffice/domain/pricing"
)

func TestAPriceThatNoPriceListGivesIsABreach(t *testing.T) {
	for want, spoil := range map[string]func(*domain.Sale){
		"is taxed at -0.0001%":      func(s *domain.Sale) { s.Booking.Lines[0].TaxRate = -1 },
		"has tax or a discount":     func(s *domain.Sale) { s.Booking.Lines[0].Kind = domain.GiftLine },
		"is complimentary but cost": func(s *domain.Sale) { s.Booking.Lines[0].Type = pricing.Complimentary },
		"off with no coupon":        func(s *domain.Sale) { s.Quote.Coupon = "" },
	} {
		e := newEvening(t)
		e.spoil(e.sold, spoil)
		if got := strings.Join(e.audit().Breaches, "\n"); !strings.Contains(got, want) {
			t.Errorf("%q does not say %q", got, want)
		}
	}
}
