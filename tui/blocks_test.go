package tui

import (
	"testing"

	"boxoffice/internal/testing/officetest"
	"boxoffice/tui/theme"
)

func TestBlockingSeatsSaysWhyItHasClosed(t *testing.T) {
	o := officetest.New(t)
	c := openTill(t, configFor(o), theme.Plain())
	c.press("m p b")
	c.expect("Block seats · Paper Moons")
	if _, err := o.Programme.Remove(officetest.Manager, officetest.Mat); err != nil {
		t.Fatal(err)
	}
	_, gone := o.Programme.SeatMap(officetest.Mat)
	c.refresh()
	c.expectNo("Block seats")
	c.expect(gone.Error()[:20])
}
