package printing

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/office"
)

// ErrPrinter is a printer that could not be reached, or did not take everything.
const ErrPrinter domain.ErrorCode = "printer_failed"

// patience is how long a printer has to answer, and then to take a short print.
const patience = 10 * time.Second

// Printed is what became of a print.
type Printed struct {
	Booking domain.Code `json:"booking"`
	To      string      `json:"to"` // the printer, or the PDF
	Reprint bool        `json:"reprint"`
	Warning string      `json:"warning,omitempty"`
}

// String is a sentence for the clerk.
func (p Printed) String() string {
	verb := "Printed"
	if p.Reprint {
		verb = "Reprinted"
	}
	return strings.TrimSpace(fmt.Sprintf("%s %s to %s. %s", verb, p.Booking, p.To, p.Warning))
}

// Print sends a booking's tickets and receipt to the printer of the request's
// till. A till with none gets a PDF in the data folder's "tickets". It may wait
// some seconds; whatever happens, the sale stands.
func Print(ctx context.Context, office *office.Office, req domain.Request, booking domain.Code, dataFolder string) (Printed, error) {
	p, err := printerAt(office, req.Till, dataFolder)
	if err != nil {
		return Printed{}, err
	}
	return p.print(ctx, office, req, booking)
}

func printerAt(office *office.Office, till domain.Till, dataFolder string) (printer, error) {
	if setting := office.Tills.Get(cmp.Or(till, domain.DefaultTill)).Printer; setting != "" {
		return prepare(setting)
	}
	face, err := newTypeface(nil)
	return printer{target: filepath.Join(dataFolder, "tickets") + string(filepath.Separator), columns: defaultColumns, face: face}, err
}

// PrintTo is Print to a printer setting, as for Check. That can name any file
// or address, so it must come from a manager.
func PrintTo(ctx context.Context, office *office.Office, req domain.Request, booking domain.Code, setting string) (Printed, error) {
	p, err := prepare(setting)
	if err != nil {
		return Printed{}, err
	}
	return p.print(ctx, office, req, booking)
}

// print counts the print once the printer has answered and before anything is
// sent. So two originals can never exist, and a printer that was switched off
// does not turn the first real tickets into a reprint.
func (p printer) print(ctx context.Context, office *office.Office, req domain.Request, booking domain.Code) (Printed, error) {
	// A replayed key would answer "first print" again.
	req.Key, req.Preview = "", true
	if _, err := office.Sales.MarkPrinted(req, booking); err != nil {
		return Printed{}, err
	}
	out, err := p.open(ctx)
	if err != nil {
		return Printed{}, p.fault(err)
	}
	defer func() { _ = out.Close() }()
	req.Preview = false
	sale, err := office.Sales.MarkPrinted(req, booking)
	if err != nil {
		return Printed{}, err
	}
	found, err := office.Sales.Get(req.Who, booking, domain.ErrNoSuchBooking)
	if err != nil {
		return Printed{}, err
	}
	result, name := Printed{Booking: sale.ID, Reprint: sale.Booking.Prints > 1}, string(sale.ID)
	if result.Reprint {
		name += fmt.Sprintf("-%d", sale.Booking.Prints)
	}
	if result.To, err = out.deliver(ctx, name, Describe(office.Venue(), found.Showing, sale, result.Reprint)); err != nil {
		return Printed{}, p.fault(err)
	}
	result.Warning = p.face.warning()
	return result, nil
}

func (p printer) fault(err error) error {
	return domain.Refuse(ErrPrinter, "Printing to %s failed: %s. The sale stands. Check the printer, then print again.", p.target, cause(err))
}

// PrintPDF is Print to one PDF file, with the width and font of the till's
// printer. It replaces an earlier PDF, but no other file.
func PrintPDF(ctx context.Context, office *office.Office, req domain.Request, booking domain.Code, path string) (Printed, error) {
	p, err := printerAt(office, req.Till, "")
	if err != nil {
		return Printed{}, err
	}
	if err := checkPDFPath(path); err != nil {
		return Printed{}, err
	}
	p.target, p.onePDF = path, true
	return p.print(ctx, office, req, booking)
}

func checkPDFPath(path string) error {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > 0 && !startsWith(path, "%PDF-")) {
		return invalid("%q already holds something other than a PDF. Name a new file.", path)
	}
	return nil
}
