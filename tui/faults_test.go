package tui

import (
	"errors"
	"strings"
	"testing"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/selling"
	"boxoffice/internal/testing/officetest"
	"boxoffice/tui/theme"
)

func TestAFullDiskAtThePinIsShownAndChargesNothing(t *testing.T) {
	o := officetest.New(t)
	c := openTill(t, configFor(o), theme.Plain())
	c.press("2 p")
	o.Disk.Fail(officetest.NotWritten, domain.EventPinned)
	c.press("enter enter")
	c.expect("could not be written")
	if len(o.Ledger()) > 0 {
		t.Fatal("the bank saw a charge")
	}
	o.Disk.Mend()
	c.press("esc enter")
	c.expect("Sold for")
}

func TestAFullDiskAtTheSaleSaysNotToTakePaymentAgain(t *testing.T) {
	o := officetest.New(t)
	c := openTill(t, configFor(o), theme.Plain())
	c.press("2 p")
	o.Disk.Fail(officetest.NotWritten, domain.EventSold)
	c.press("enter enter")
	c.expect("Do not take payment again")
	o.Disk.Mend()
	o.Reconcile()
	c.refresh()
	c.expect("Sold for")
	if charges := len(o.Ledger()); charges != 1 {
		t.Fatalf("%d charges", charges)
	}
}

func TestACashSaleThatWasWrittenDespiteAnErrorEndsInItsReceipt(t *testing.T) {
	o := officetest.New(t)
	c := openTill(t, configFor(o), theme.Plain())
	c.press("2 p 50")
	o.Disk.Fail(officetest.WrittenButFailed, domain.EventSold)
	c.press("enter")
	o.Disk.Mend()
	c.refresh()
	c.press("esc")
	c.expect("Change: $23.00")
}

func TestOpeningADeclinedSaleWithARepeatedEnterTakesNoCard(t *testing.T) {
	o := officetest.New(t)
	c := openTill(t, configFor(o), theme.Plain())
	c.press("2 N Caller enter enter p down enter esc n f caller enter enter enter")
	c.expect("Held for")
	if charges := len(o.Ledger()); charges != 1 {
		t.Fatalf("%d charges, where only the declined one was asked for", charges)
	}
}

func TestAPrinterFaultLeavesTheSaleSoldOnce(t *testing.T) {
	o := officetest.New(t)
	config, tries := configFor(o), 0
	config.HasPrinter = func(domain.Till) bool { return true }
	config.Print = func(domain.Request, domain.Code) (string, error) {
		if tries++; tries == 1 {
			return "", errors.New("the printer is out of paper")
		}
		return "Printed.", nil
	}
	c := openTill(t, config, theme.Plain())
	c.press("2 p enter")
	c.expect("is sold, but not printed")
	c.press("P")
	c.expect("Printed.")
	if strings.Contains(c.shell.View(), "not printed") || tries != 2 || len(o.Ledger()) != 1 {
		t.Fatalf("%d prints and %d charges:\n%s", tries, len(o.Ledger()), c.shell.View())
	}
}

func TestASalePaidElsewhereTakesNoMoney(t *testing.T) {
	o := officetest.New(t)
	hold := o.Hold(officetest.Eve, "A1")
	c := openTill(t, configFor(o), theme.Plain())
	c.press("tab p")
	if _, err := o.Payments.Pay(officetest.Till2, selling.Payment{Hold: hold.ID, Card: "ok"}); err != nil {
		t.Fatal(err)
	}
	c.press("=") // before the counter has heard
	c.expect("Take no money")
}

func TestAQuoteChangedElsewhereIsNotPaid(t *testing.T) {
	o := officetest.New(t)
	hold := o.Hold(officetest.Eve, "A1")
	c := openTill(t, configFor(o), theme.Plain())
	c.press("tab p")
	if _, err := o.Sales.Change(officetest.Till2, hold.ID, officetest.Seats("P1", "P2")); err != nil {
		t.Fatal(err)
	}
	c.press("enter")
	c.expect("Not paid")
	if len(o.Ledger()) > 0 {
		t.Fatal("the customer was charged a price that they were not shown")
	}
}

func TestARefundThatShrinksWhileTheClerkReadsIsNotMade(t *testing.T) {
	o := officetest.New(t)
	sale := o.Sell(officetest.Eve, "A1")
	c := openTill(t, configFor(o), theme.Plain())
	c.press("L c")
	c.expect("Refund $12.00")
	o.Wait(8 * time.Hour)
	c.press("y")
	c.expect("The refund is now $6.00")
	if status := o.Sale(sale.ID).Booking.Status(); status != domain.LineSold {
		t.Fatalf("the booking is %s", status)
	}
}

func TestAnEmptyProgrammeStillAnswersKeys(t *testing.T) {
	c := openTill(t, configFor(officetest.New(t, officetest.WithShows())), theme.Plain())
	c.press("2 p enter right right")
	c.expect("Sun 3 May 2026")
}

func TestQuittingAsksOnlyWhileAPaymentIsOpen(t *testing.T) {
	c := openTill(t, configFor(officetest.New(t)), theme.Plain())
	if !c.press("2 q") {
		t.Fatal("it asked with only a hold open")
	}
	if c.press("p down down enter n q n ctrl+c") {
		t.Fatal("it quit with a payment at the bank")
	}
	c.expect("Quit with a payment open?")
	if !c.press("y") {
		t.Fatal("y did not quit")
	}
}
