package tui

import (
	"testing"

	"boxoffice/internal/testing/officetest"
	"boxoffice/tui/theme"
)

func TestALongWaitlistShowsEachPlaceNameAndNumberWhole(t *testing.T) {
	c := openTill(t, configFor(officetest.New(t, officetest.WithPlan(officetest.Hall(1, 4)))), theme.Plain())
	c.press("4 p = n w")
	for range 99 {
		c.press("a 2 enter Club ctrl+s")
	}
	c.press("a 2 enter Saturday space film space club enter +44 space (0)7700 space 900123 ctrl+s end")
	c.expect("100  Saturday film club")
	c.expect("+44 (0)7700 900123")
}
