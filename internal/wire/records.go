package wire

import (
	"time"

	"boxoffice/domain"
	"boxoffice/domain/audit"
	"boxoffice/domain/money"
	"boxoffice/domain/phrase"
	"boxoffice/domain/seating"
	"boxoffice/domain/selling"
)

// Entry is a line of the journal.
type Entry struct {
	At       time.Time      `json:"at"`
	Event    domain.Event   `json:"event"`
	Who      string         `json:"who"`
	Approver string         `json:"approver"`
	Till     domain.Till    `json:"till"`
	Sale     domain.Code    `json:"sale"`
	Seats    []seating.Name `json:"seats"`
	Amount   money.Amount   `json:"amount"`
	Text     string         `json:"text"`
}

// Entry describes a journal entry.
func (v View) Entry(e domain.Entry) Entry {
	return Entry{
		At: v.Time(e.At), Event: e.Event, Who: e.Who, Approver: e.Approver, Till: e.Till,
		Sale: e.Sale, Seats: NotNull(e.Seats), Amount: e.Amount, Text: phrase.Of(v.Venue, e),
	}
}

// Concern is something that needs a person.
type Concern struct {
	Kind     selling.ConcernKind `json:"kind"`
	ID       string              `json:"id"` // the hold, refund or charge that its commands name
	Sale     domain.Code         `json:"sale"`
	Amount   money.Amount        `json:"amount"`
	Till     domain.Till         `json:"till"`
	Summary  string              `json:"summary"`
	Commands []string            `json:"commands"`
}

// ConcernOf describes a concern, with the commands of which one settles it.
func ConcernOf(c selling.Concern, commands []string) Concern {
	concern := Concern{Kind: c.Kind, ID: string(c.Key), Sale: c.Key.Sale(), Amount: c.Amount, Till: c.Till, Summary: c.Summary, Commands: commands}
	if c.Attempt > 0 {
		concern.ID = string(concern.Sale)
	}
	return concern
}

// Charge is a line of the practice bank's ledger. A domain.LedgerEntry converts to it.
type Charge struct {
	Key      domain.PaymentKey  `json:"key"`
	State    domain.ChargeState `json:"status"`
	Amount   money.Amount       `json:"amount"`
	Refunded money.Amount       `json:"refunded"`
}

// Audit is what a check found. With a breach it is also a refusal.
type Audit struct {
	*Refusal
	OK           bool         `json:"ok"`
	Breaches     []string     `json:"breaches"`
	Bookings     int          `json:"bookings"`
	Tickets      int          `json:"tickets"`
	Charges      int          `json:"charges"`
	OpenPayments int          `json:"open_payments"`
	OpenRefunds  int          `json:"open_refunds"`
	Gross        money.Amount `json:"gross"`
	BankKept     money.Amount `json:"bank_kept"`
}

// AuditOf describes an audit.
func AuditOf(r audit.Report) Audit {
	result := Audit{
		OK: r.OK(), Breaches: NotNull(r.Breaches), Bookings: r.Bookings, Tickets: r.Tickets, Charges: r.Charges,
		OpenPayments: r.OpenPayments, OpenRefunds: r.OpenRefunds, Gross: r.Totals.Gross(), BankKept: r.BankKept,
	}
	if !r.OK() {
		result.Refusal = &Refusal{Error: domain.ErrDataDamaged, Message: r.Breaches[0]}
	}
	return result
}

// Backup is a copy of the data.
type Backup struct {
	File  string    `json:"file"`
	Taken time.Time `json:"taken"`
}

// Restore is the period that going back to a backup lost.
type Restore struct {
	LostFrom time.Time `json:"lost_from"`
	LostTo   time.Time `json:"lost_to"`
	Kept     string    `json:"kept"` // the file that was replaced
	// AccessSuspended means that no PIN, token or SSH key works until it is acknowledged.
	AccessSuspended bool `json:"access_suspended"`
}

// Version is the program's, and that of the data files it writes.
type Version struct {
	Version string `json:"version"`
	Format  int    `json:"data_format"`
}

// Serving is where a server can be reached.
type Serving struct {
	Venue   string `json:"venue"`
	Data    string `json:"data"`
	SSH     string `json:"ssh,omitempty"`
	HostKey string `json:"host_key,omitempty"`
	HTTP    string `json:"http,omitempty"`
}

// Simulation is what simulate added.
type Simulation struct {
	Bookings int        `json:"bookings"`
	Shows    int        `json:"shows"`
	From     domain.Day `json:"from"`
	To       domain.Day `json:"to"`
}

// NoSale is a drawer that was opened with no sale.
type NoSale struct {
	Till domain.Till `json:"till"`
}

// Swapped is the two shows of a swap, in the order in which they were named.
type Swapped struct {
	Shows []ShowMoved `json:"shows"`
}

// Closing is a shift's closing report.
type Closing struct {
	Shift
	// ShiftSales is left out until the shift is closed.
	*ShiftSales
}

// ShiftSales is what a closed shift sold.
type ShiftSales struct {
	Admissions int          `json:"admissions"`
	Tickets    money.Amount `json:"ticket_gross"`
	Kiosk      money.Amount `json:"kiosk_gross"`
	Rounding   money.Amount `json:"rounding"`
	NoSales    int          `json:"no_sales"`
}

// Closing describes a shift with what it sold.
func (v View) Closing(c domain.CashUp) Closing {
	closing := Closing{Shift: v.Shift(c.Shift)}
	if !c.Open() {
		closing.ShiftSales = &ShiftSales{Admissions: c.Admissions, Tickets: c.Tickets(), Kiosk: c.Kiosk, Rounding: c.Totals.Rounding, NoSales: c.NoSales}
	}
	return closing
}
