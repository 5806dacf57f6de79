package tui

import (
	"testing"

	"boxoffice/domain"
	"boxoffice/internal/testing/officetest"
	"boxoffice/tui/theme"
)

func TestTheFeedShowsAmountsToAManagerOnly(t *testing.T) {
	o := officetest.New(t)
	for _, member := range []struct {
		role domain.Role
		pin  string
	}{{domain.Manager, "2468"}, {domain.Clerk, "1357"}} {
		if err := o.Staff.Put(officetest.Manager, string(member.role), member.role, member.pin); err != nil {
			t.Fatal(err)
		}
	}
	c := openTill(t, configFor(o), theme.Plain())
	c.resize(Size{100, 40})
	if _, err := o.Shifts.Open(domain.Request{Who: officetest.Manager.Who, Till: "Till 1"}, 7500); err != nil {
		t.Fatal(err)
	}
	c.press("1357 enter")
	c.expect("a float of $***")
	c.press("S 2468 enter")
	c.expect("a float of $75.00")
}
