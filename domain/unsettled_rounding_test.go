package domain_test

import (
	"testing"

	"boxoffice/domain"
	"boxoffice/domain/seating"
	"boxoffice/domain/selling"
	"boxoffice/internal/testing/officetest"
)

func TestACashUpListsAnUnsureRefundAsTheCashThatLeftTheDrawer(t *testing.T) {
	o := officetest.New(t, officetest.WithVenue(func(v *domain.Venue) {
		v.Rules.CashRounding, v.Tariff.Classes[seating.Regular] = 5, 1233
	}))
	sale := o.Pay(selling.Payment{Hold: o.Hold(eve, "A1").ID, Cash: 2000})
	atScreen := till1
	atScreen.Confirms = true
	refund := must(o.Refunds.Cancel(atScreen, selling.Cancellation{Booking: sale.ID})).Parts[0]
	equal(t, "unsure", must(o.Shifts.Unsettled("Till 1")), []domain.Unsettled{{Kind: domain.UnsettledHandBack, Sale: sale.ID, Amount: 1235}})
	must(o.Refunds.ConfirmCash(till1, refund.ID, false))
	equal(t, "owed", must(o.Shifts.Unsettled("Till 1")), []domain.Unsettled{{Kind: domain.UnsettledRefund, Sale: sale.ID, Amount: 1235}})
}
