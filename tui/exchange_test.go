package tui

import (
	"strings"
	"testing"

	"boxoffice/domain"
	"boxoffice/domain/seating"
	"boxoffice/internal/officetest"
	"boxoffice/tui/theme"
)

func TestAnExchangeDoesNotHandBackWhatAnotherTillHasRefundedMeanwhile(t *testing.T) {
	o := officetest.New(t)
	held := o.Hold(officetest.Mat, "A1", "A2")
	o.Pay(domain.Payment{Hold: held.ID, Cash: held.Quote.Total()})
	c := openTill(t, configFor(o), theme.Plain())
	c.press("L space e g a3 enter p")

	elsewhere := domain.Request{Who: domain.FolderOwner(""), Till: "Till 2"}
	refunded, err := o.Refunds.Cancel(elsewhere, domain.Cancellation{Booking: held.ID, Seats: []seating.Name{"A2"}})
	if err != nil || refunded.Parts[0].State != domain.Repaid {
		t.Fatalf("Till 2 did not pay a refund: %v, %v", refunded.Parts, err)
	}

	c.press("enter")
	c.expect("Exchanged.")
	if screen := c.shell.View(); strings.Contains(screen, "Hand back") {
		t.Fatalf("an even exchange hands back cash:\n%s", screen)
	}
}
