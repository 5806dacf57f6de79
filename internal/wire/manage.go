package wire

import (
	"time"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/domain/pricelist"
	"boxoffice/domain/programme"
	"boxoffice/domain/seating"
)

// Setup is what a venue file changed.
type Setup struct {
	Name     string   `json:"name"`
	Practice bool     `json:"practice"`
	Screens  []Screen `json:"screens"`
	Changes  []string `json:"changes"`
	Notices  []string `json:"notices"`
}

// Screen is a hall and its size.
type Screen struct {
	Name  domain.ScreenName `json:"name"`
	Seats int               `json:"seats"`
}

// SetupOf describes a setup.
func SetupOf(venue *domain.Venue, changes, notices []string) Setup {
	return Setup{
		Name: venue.Name, Practice: venue.Practice(), Changes: NotNull(changes), Notices: NotNull(notices),
		Screens: List(venue.LiveScreens(), func(s domain.Screen) Screen { return Screen{Name: s.Name, Seats: len(s.Plan.Seats)} }),
	}
}

// Imported is what adding or editing shows did.
type Imported struct {
	Added     int             `json:"added"`
	Updated   int             `json:"updated"`
	Unchanged int             `json:"unchanged"`
	Live      int             `json:"live"`
	Cancelled int             `json:"cancelled"`
	IDs       []domain.ShowID `json:"ids"`
	Notes     []string        `json:"notes"`
}

// ImportedOf describes an import.
func ImportedOf(done programme.Imported) Imported {
	done.IDs, done.Notes = NotNull(done.IDs), NotNull(done.Notes)
	return Imported(done)
}

// ShowCancelled is what cancelling a show did.
type ShowCancelled struct {
	Show
	Bookings int          `json:"bookings"`
	Tickets  int          `json:"tickets"`
	Holds    int          `json:"holds"`
	Paying   int          `json:"paying"`
	Refund   money.Amount `json:"refund"`
	Owed     []Refund     `json:"owed"` // in cash or on the card machine
}

// ShowCancelled describes a cancelled show.
func (v View) ShowCancelled(done programme.ShowCancelled) ShowCancelled {
	return ShowCancelled{
		Show: v.Show(done.Show), Bookings: done.Bookings, Tickets: done.Tickets, Holds: done.Holds, Paying: done.Paying,
		Refund: done.Refund, Owed: List(done.ByHand, RefundOf),
	}
}

// ShowMoved is a show in its new place.
type ShowMoved struct {
	Show
	Parties  int        `json:"parties"`
	Reseated []Reseated `json:"reseated"`
}

// Reseated is a party that has other seats after a move.
type Reseated struct {
	Sale  domain.Code    `json:"sale"`
	Name  string         `json:"name"`
	Phone string         `json:"phone"`
	From  []seating.Name `json:"from"`
	To    []seating.Name `json:"to"`
	Split bool           `json:"split"`
}

// ShowMoved describes a moved show.
func (v View) ShowMoved(done programme.ShowMoved) ShowMoved {
	return ShowMoved{Show: v.Show(done.Show), Parties: done.Parties, Reseated: List(done.Reseated, func(r programme.Reseated) Reseated {
		return Reseated{Sale: r.Sale, Name: r.Customer.Name, Phone: r.Customer.Phone, From: r.From, To: r.To, Split: r.Split}
	})}
}

// Block is seats taken out of use or put back.
type Block struct {
	Seats    []seating.Name `json:"seats"`
	Blocked  bool           `json:"blocked"`
	Affected []Affected     `json:"affected"`
}

// Affected is a sale that has a seat which is now blocked.
type Affected struct {
	Sale  domain.Code    `json:"sale"`
	Show  domain.ShowID  `json:"show"`
	Seats []seating.Name `json:"seats"`
	Name  string         `json:"name"`
	Phone string         `json:"phone"`
	Paid  bool           `json:"paid"`
}

// BlockOf describes a block.
func BlockOf(block programme.Block, affected []programme.Affected) Block {
	return Block{Seats: block.Seats, Blocked: !block.Free, Affected: List(affected, func(a programme.Affected) Affected {
		return Affected{Sale: a.ID, Show: a.Show, Seats: a.Blocked, Name: a.Customer.Name, Phone: a.Customer.Phone, Paid: a.Booking != nil}
	})}
}

// Attendance counts a show's tickets.
type Attendance struct {
	Expected  int `json:"expected"`
	Admitted  int `json:"admitted"`
	Completed int `json:"completed"`
	NoShow    int `json:"no_show"`
}

// Shift is one till's drawer.
type Shift struct {
	Number domain.ShiftNumber `json:"number"`
	Till   domain.Till        `json:"till"`
	Open   bool               `json:"open"`
	Opened time.Time          `json:"opened"`
	Float  money.Amount       `json:"float"`
	// CashUp is left out until the shift is closed, so that the count is blind.
	*CashUp
}

// CashUp is a closed shift's figures.
type CashUp struct {
	Closed     time.Time    `json:"closed"`
	Expected   money.Amount `json:"expected"`
	Counted    money.Amount `json:"counted"`
	Difference money.Amount `json:"difference"`
	Bookings   int          `json:"bookings"`
	Gross      money.Amount `json:"gross"`
	Cash       money.Amount `json:"cash"`
	Card       money.Amount `json:"card"`
	Gift       money.Amount `json:"gift_card"`
	Unsettled  []Unsettled  `json:"unsettled"`
}

// Unsettled is money that was still open at cash-up.
type Unsettled struct {
	Kind   domain.UnsettledKind `json:"kind"`
	Sale   domain.Code          `json:"sale"`
	Amount money.Amount         `json:"amount"`
}

// Shift describes a shift.
func (v View) Shift(s domain.Shift) Shift {
	shift := Shift{Number: s.Number, Till: s.Till, Open: s.Open(), Opened: v.Time(s.Opened), Float: s.Float}
	if !s.Open() {
		shift.CashUp = &CashUp{
			Closed: v.Time(s.Closed), Expected: s.Expected(), Counted: s.Counted, Difference: s.Difference(), Bookings: s.Bookings,
			Gross: s.Totals.Gross(), Cash: s.Totals.Cash, Card: s.Totals.Card, Gift: s.Totals.Gift,
			Unsettled: List(s.Unsettled, func(u domain.Unsettled) Unsettled { return Unsettled(u) }),
		}
	}
	return shift
}

// Member is one of the staff.
type Member struct {
	Name string      `json:"name"`
	Role domain.Role `json:"role"`
}

// Till is what is registered for a till.
type Till struct {
	Name    domain.Till `json:"name"`
	Key     string      `json:"ssh_key"` // its fingerprint
	Manager bool        `json:"manager"`
	Printer string      `json:"printer"`
}

// Outcome answers a change that has nothing more to tell.
type Outcome struct {
	ID     string `json:"id"`
	Status string `json:"status"`
}

// Text is a document that is already laid out.
type Text struct {
	Text string `json:"text"`
}

// Price is a line of the price list. It has a price, or a share off the seat's.
type Price struct {
	Kind  pricelist.Priced `json:"kind"`
	Name  string           `json:"name"`
	Price *money.Amount    `json:"price,omitempty"`
	Off   string           `json:"off,omitempty"`
}

// PriceOf describes a price.
func PriceOf(price pricelist.Price) Price {
	if price.IsShare {
		return Price{Kind: price.Of, Name: price.Name, Off: price.Off.String()}
	}
	return Price{Kind: price.Of, Name: price.Name, Price: &price.Amount}
}
