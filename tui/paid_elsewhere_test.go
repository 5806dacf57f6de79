package tui

import (
	"testing"

	"boxoffice/internal/testing/officetest"
	"boxoffice/tui/theme"
)

func TestTicketTypesSayThatAnotherTillHasTakenThePayment(t *testing.T) {
	for _, keys := range []string{"1", "2", "+", "a 1", "x 1 enter"} {
		o := officetest.New(t)
		open := "#" + string(o.Hold(officetest.Eve, "A1").ID) + " enter"
		first, second := openTill(t, configFor(o), theme.Plain()), openSecondTill(t, o)
		first.press(open + " t")
		second.press(open + " p =")
		first.refresh()
		first.expect("Already paid")
		first.press("esc " + keys)
		first.expect("already been paid")
	}
}
