//go:build unix

package cli

import (
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
)

func TestThreeKeysSellSeatsThatOutliveARestart(t *testing.T) {
	c := newCinema(t)
	till := c.counter("Salt Roads")
	till.press("2p\r").sees("Sold for £24.00").press("q").endsTidily()
	c.expect(c.ok("shows"), "0.sold=2")
	c.counter("14 left").press("q").endsTidily()
}

func TestNothingWaitsForASilentTerminal(t *testing.T) {
	c := newCinema(t)
	for _, run := range []*terminal{c.counter("data format", "--version"), c.counter("Till 1").press("q")} {
		run.endsTidily()
		if run.wrote("\x1b]11;?")+run.wrote("\x1b[6n") > 0 {
			t.Errorf("%v asked the terminal a question", run.cmd.Args)
		}
	}
}

func TestTheSampleIsKeptApartUntilAVenueIsSetUp(t *testing.T) {
	c := emptyCinema(t)
	c.counter("PRACTICE").sees("left").press("2p\r").sees("Sold for").press("q").endsTidily()
	shift := c.start("shift", "show", "--json")
	if c.expect(shift.exits(exitDone), "till=Till 1"); !strings.Contains(shift.errs.String(), "sample cinema") {
		t.Errorf("the command did not say that it used the sample: %q", &shift.errs)
	}
	c.withVenue().expect(c.ok("shift", "list"), "#=0")
	c.counter("The Plaza")
}

func TestTheFirstRunFormOpensTheNewVenue(t *testing.T) {
	for _, attached := range []bool{false, true} {
		t.Run(map[bool]string{false: "owner", true: "attached"}[attached], func(t *testing.T) {
			c := emptyCinema(t)
			c.env = append(c.env, "BOXOFFICE_NOW=", "TZ=UTC")
			if attached {
				c.counter("Till 1")
			}
			till := c.counter("PRACTICE").press("m").sees("Your own cinema").press("n").sees("Time zone")
			till.press("The Lido\rEurope/Paris\rEUR\r5x8\r").sees("Open your cinema?").press("y").reopens().sees("The Lido").sees("Till 1")
			till.press("\x03").endsTidily()
			c.expect(c.ok("setup", filepath.Join(c.data, "venue.toml")), "changes.#=0", "practice=false")
		})
	}
}

func TestASignalInMidPaymentLosesNothing(t *testing.T) {
	endings := map[string]func(*terminal){
		"SIGTERM":         func(till *terminal) { till.signal(syscall.SIGTERM); till.endsTidily() },
		"SIGHUP":          func(till *terminal) { till.signal(syscall.SIGHUP); till.endsTidily() },
		"closed terminal": func(till *terminal) { till.must(till.keys.Close()); till.exits(exitDone) },
	}
	for name, end := range endings {
		for _, place := range []string{"owner", "attached"} {
			t.Run(name+" "+place, func(t *testing.T) {
				c := newCinema(t)
				if place == "attached" {
					c.serve()
				}
				till := c.counter("Salt Roads").press("2").sees("5:00")
				pay := c.start("pay", field(c.ok("holds"), "0.id"), "--card", "slow:2s", "--json")
				c.shows("#", "1", "bank")
				end(till)
				c.expect(pay.exits(exitDone), "status=sold")
				c.expect(c.ok("bank"), "#=1", "0.status=approved")
			})
		}
	}
}

func TestAnInterruptedPaymentSaysNotToPayAgain(t *testing.T) {
	c := newCinema(t)
	hold := field(c.ok("hold", "eve", "B1"), "id")
	pay := c.start("pay", hold, "--card", "slow:10m", "--json")
	// A command sent before that one owns the folder might become the owner instead.
	c.awaitFile("bank.db")
	c.shows("0.status", "pending", "bank")
	pay.signal(syscall.SIGTERM)
	c.expect(pay.exits(exitRefused), "error=payment_unknown")
	c.expect(c.ok("holds"), "0.status=paying")
}

func TestTwoTillsRaceForTheLastSeats(t *testing.T) {
	c := newCinema(t)
	c.ok("block", "A1-6", "B1-6", "C3-4", "--show", "tonight")
	tills := []*terminal{c.counter("Till 1"), c.counter("Till 2")}
	for _, till := range tills {
		till.sees("2 left")
	}
	for _, till := range tills {
		till.press("2")
	}
	c.shows("#", "1", "holds")
	if field(c.ok("holds"), "0.till") == "Till 2" {
		slices.Reverse(tills)
	}
	tills[0].sees("5:00").press("p\r").sees("Sold for £36.00")
	tills[1].sees("sold out")
	c.expect(c.ok("shows"), "0.sold=2", "0.held=0")
}

func TestATillTakesOverWhenTheOwnerQuits(t *testing.T) {
	c := newCinema(t)
	first, second, third := c.counter("Till 1"), c.counter("Till 2"), c.counter("Till 3")
	third.sees("16 left").press("3").sees("5:00")
	first.sees("13 left").press("q").endsTidily()
	second.reopens().sees("Till 2").sees("13 left")
	third.reopens().sees("Till 3").sees("13 left").press("\t").sees("5:00").press("p\r").sees("Sold for")
	c.counter("Till 1")
	second.press("q").endsTidily()
}

func TestAPaymentSurvivesTheOwnerBeingKilled(t *testing.T) {
	c := newCinema(t)
	owner, other := c.counter("Till 1"), c.counter("Till 2")
	pay := c.start("gift", "sell", "20", "--card", "slow:3s", "--json")
	c.shows("#", "1", "bank")
	owner.kill()
	c.expect(pay.exits(exitDone), "balance=2000")
	c.expect(c.ok("bank"), "#=1", "0.status=approved")
	other.reopens().sees("Till 2").press("q").endsTidily()
}

func TestAnAttachedCounterFollowsItsWindow(t *testing.T) {
	c := newCinema(t)
	c.serve()
	till := c.counter("Foyer", "--till", "Foyer")
	c.must(pty.Setsize(till.line, &pty.Winsize{Cols: 30, Rows: 8}))
	till.sees("30x8")
}

func TestAPINIsAskedForWithoutEcho(t *testing.T) {
	c := newCinema(t)
	c.serve()
	asking := c.counter("PIN:", "staff", "add", "Boss", "--role", "manager").press("2468\r").sees("again").press("2468\r")
	if asking.sees("Boss is a manager").endsTidily(); asking.wrote("2468") > 0 {
		t.Error("the PIN was shown")
	}
	c.counter("PIN").press("2468\r").sees("Boss")
}

func TestFiftyTillsSeeOneAnothersSales(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts fifty processes")
	}
	c := newCinema(t)
	c.serve()
	tills := make([]*terminal, 50)
	for i := range tills {
		tills[i] = c.onTerminal(c.program("boxoffice"))
	}
	for _, till := range tills {
		till.sees("16 left")
	}
	tills[0].signal(syscall.SIGSTOP) // a till that reads nothing holds nobody up
	tills[1].press("2p\r").sees("Sold for")
	for _, till := range tills[2:] {
		till.sees("14 left")
	}
	c.counter("Till 51")
}
