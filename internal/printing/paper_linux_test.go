package printing

import (
	"io"
	"net"
	"strings"
	"testing"

	"github.com/creack/pty"

	"boxoffice/domain"
	"boxoffice/internal/testing/officetest"
)

// withSensor plays a printer that gives one answer about its paper, and returns all else that it is sent.
func withSensor(line io.ReadWriter, answer ...byte) []byte {
	first := must(io.ReadAll(io.LimitReader(line, 3)))
	if string(first) == "\x10\x04\x04" {
		first = nil
		_, _ = line.Write(answer)
	}
	rest, _ := io.ReadAll(line) // a port ends in an error
	return append(first, rest...)
}

func TestAPrinterWithNoPaperGetsNothingAndTheNextPrintIsTheOriginal(t *testing.T) {
	o, sale, _ := mixedSale(t, "Paper Moons")
	printOn := func(answer ...byte) (Printed, []byte, error) {
		setting, received := networkPrinter(t, func(from net.Conn) []byte { return withSensor(from, answer...) })
		setPrinter(t, o, setting)
		printed, err := Print(t.Context(), o.Office, officetest.Till1, sale.ID, o.Dir)
		return printed, <-received, err
	}
	for _, empty := range [][]byte{{0x72}, {0x7E}, append(status, 0x72)} {
		if _, got, err := printOn(empty...); domain.CodeOf(err) != ErrPrinter || !strings.Contains(err.Error(), "out of paper") || len(got) > 0 {
			t.Fatalf("after % x it got %d bytes, and the clerk heard %v", empty, len(got), err)
		}
	}
	const nearlyEmpty = 0x1E
	if printed, got, err := printOn(nearlyEmpty); err != nil || printed.Reprint || interpret(t, got, defaultColumns).cuts != 4 {
		t.Errorf("with paper: %+v, %v", printed, err)
	}
}

func TestAPrinterOnAPortIsAskedAboutItsPaperForAClosingReportToo(t *testing.T) {
	printer, port, err := pty.Open()
	if err != nil {
		t.Skip(err)
	}
	defer printer.Close()
	defer port.Close()
	go withSensor(printer, 0x72)
	o := officetest.New(t)
	setPrinter(t, o, port.Name())
	_, err = PrintClosing(t.Context(), o.Office, officetest.Till1.Till, must(o.Shifts.Open(officetest.Till1, 0)), false, o.Dir)
	if err == nil || !strings.Contains(err.Error(), "out of paper") {
		t.Errorf("the clerk heard %v", err)
	}
}
