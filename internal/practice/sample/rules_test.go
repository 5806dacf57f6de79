package sample

import (
	"testing"
	"time"

	"boxoffice/domain"
	"boxoffice/internal/testing/officetest"
)

func TestStockKeepsToWhateverRulesAManagerHasSet(t *testing.T) {
	for name, change := range map[string]func(*domain.Rules){
		"cash rounded up": func(r *domain.Rules) { r.CashRounding = 500 },
		"small parties":   func(r *domain.Rules) { r.MaxSeats = 2 },
		"no single seats": func(r *domain.Rules) { r.SingleSeats = domain.RefuseSingles },
	} {
		t.Run(name, func(t *testing.T) {
			o := open(t, time.UTC)
			was, is := o.Venue().Settings(), o.Venue().Settings()
			change(&is.Rules)
			if _, err := o.Setup.Amend(officetest.Manager, was, is); err != nil {
				t.Fatal(err)
			}
			if _, sold := stock(t, o); sold == 0 {
				t.Error("nothing was sold")
			}
		})
	}
}
