package domain

import (
	"slices"
	"strings"
	"time"

	"boxoffice/domain/money"
	"boxoffice/domain/pricing"
	"boxoffice/domain/seating"
)

// Venue is one cinema and its rules. It is replaced whole, never edited.
type Venue struct {
	Name     string
	Zone     *time.Location
	Currency money.Currency
	Gateway  GatewayKind
	Tax      money.Percent // included in prices
	Rules    Rules
	Tariff   pricing.Tariff
	Items    []Item
	Coupons  []Coupon
	Screens  []Screen

	Address   string `json:",omitzero"` // printed on receipts, as is TaxNumber
	TaxNumber string `json:",omitzero"`

	Filed   *Filed    `json:"-"` // nil if no file has been recorded
	TimedBy ZoneRules `json:"-"` // the rules that its shows' instants were worked out by
	// ZoneMissing says that this machine does not know the stored zone, of which
	// Zone then has only the name. Nothing but a setup can run.
	ZoneMissing bool `json:"-"`
}

// GatewayKind says how a venue takes cards.
type GatewayKind string

// A venue on the simulated bank is a practice venue.
const (
	CardMachine   GatewayKind = "terminal"
	SimulatedBank GatewayKind = "simulated"
)

// Rules are the venue's timings and limits.
type Rules struct {
	Hold         time.Duration
	Pin          time.Duration // after this a pending charge is voided
	Offer        time.Duration // how long a waitlist offer is held
	Reservations time.Duration // a phone reservation ends this long before the show
	LateSales    time.Duration // new holds stop this long after the start
	DayStarts    time.Duration // since midnight
	MaxSeats     int
	SingleSeats  SingleSeatRule
	Refunds      pricing.Tiers
	CashRounding money.Amount `json:",omitzero"` // the step; zero is the currency's own
	WeekStarts   WeekStart    `json:",omitzero"`
}

// WeekStart is the first day of the film week, counted from Friday, the default.
type WeekStart int

// WeekStartOn is the film week that starts on a weekday.
func WeekStartOn(day time.Weekday) WeekStart { return WeekStart((day + 7 - time.Friday) % 7) }

// Weekday is the day of the week that it stands for.
func (w WeekStart) Weekday() time.Weekday { return (time.Friday + time.Weekday(w)) % 7 }

// WeekOf is the first day of the film week that a business day is in.
func (v *Venue) WeekOf(day Day) Day {
	return day - Day((day.Date().Weekday()+7-v.Rules.WeekStarts.Weekday())%7)
}

// SingleSeatRule says what happens to a choice that strands one free seat.
type SingleSeatRule string

// A warning never stops a sale.
const (
	AllowSingles  SingleSeatRule = "allow"
	WarnOfSingles SingleSeatRule = "warn"
	RefuseSingles SingleSeatRule = "refuse"
)

// Item is food, drink or anything else sold by name.
type Item struct {
	Name    string
	Price   money.Amount
	OwnTax  bool          `json:",omitzero"` // Tax applies, and not the venue's rate
	Tax     money.Percent `json:",omitzero"`
	Barcode string        `json:",omitzero"`
}

// TaxOn is the rate of tax in an item's price.
func (v *Venue) TaxOn(item Item) money.Percent {
	if item.OwnTax {
		return item.Tax
	}
	return v.Tax
}

// CouponCode is a coupon's code in upper case.
type CouponCode string

// Coupon takes AmountOff or PercentOff off a bill.
type Coupon struct {
	Code       CouponCode
	AmountOff  money.Amount
	PercentOff money.Percent
	Uses       int // 0 is unlimited
	LastDay    Day // 0 is no last day
	MaxTickets int `json:",omitzero"` // if set, it applies only to that many tickets, the dearest
}

// ScreenName names a screen; it matches whatever its letter case.
type ScreenName string

// Is reports whether two names mean the same screen.
func (n ScreenName) Is(other ScreenName) bool { return strings.EqualFold(string(n), string(other)) }

// Screen is a hall with a fixed plan.
type Screen struct {
	Name    ScreenName
	Plan    *seating.Plan
	Blocked []seating.Name // by a manager, until further notice
	Retired bool           // gone from the venue file, and kept for its past shows
	Drawing Drawing        `json:"-"` // the number of Plan
	Past    []PastPlan     `json:"-"` // oldest first
}

// BlockedSeats marks, by seat index, all that is out of use for a show.
func (s Screen) BlockedSeats(show Show) []bool {
	blocked := make([]bool, len(s.Plan.Seats))
	for i := range blocked {
		blocked[i] = s.Plan.Seats[i].Blocked
	}
	for _, name := range slices.Concat(s.Blocked, show.Blocked) {
		if i, exists := s.Plan.Index(name); exists {
			blocked[i] = true
			if partner, sofa := s.Plan.Partner(i); sofa {
				blocked[partner] = true
			}
		}
	}
	return blocked
}

// NewVenue is a venue with every default and no screens.
func NewVenue(name string, zone *time.Location, currency money.Currency) *Venue {
	return &Venue{
		Name: name, Zone: zone, Currency: currency, Gateway: CardMachine,
		Rules: Rules{
			Hold: 5 * time.Minute, Pin: 15 * time.Minute, Offer: 15 * time.Minute,
			Reservations: 30 * time.Minute, LateSales: 20 * time.Minute, DayStarts: 6 * time.Hour,
			MaxSeats: 10, SingleSeats: WarnOfSingles,
			Refunds: pricing.Tiers{{Notice: 24 * time.Hour, Share: money.Whole}, {Notice: 2 * time.Hour, Share: 50 * money.OnePercent}},
		},
		Tariff: pricing.Tariff{
			Classes: map[seating.Class]money.Amount{seating.Regular: currency.Major(12), seating.Premium: currency.Major(18)},
			Matinee: pricing.Matinee{Before: 17 * time.Hour, Off: 25 * money.OnePercent},
		},
	}
}

// Practice reports whether the venue's money is make-believe.
func (v *Venue) Practice() bool { return v.Gateway == SimulatedBank }

// Screen finds a screen, retired or not.
func (v *Venue) Screen(name ScreenName) (Screen, bool) {
	return First(v.Screens, func(s Screen) bool { return s.Name.Is(name) })
}

// Item finds an item whatever its letter case.
func (v *Venue) Item(name string) (Item, bool) {
	return First(v.Items, func(item Item) bool { return strings.EqualFold(item.Name, name) })
}

// ItemByBarcode finds the item that a scanner has read.
func (v *Venue) ItemByBarcode(code string) (Item, bool) {
	return First(v.Items, func(item Item) bool { return item.HasBarcode(code) })
}

// HasBarcode ignores leading zeros, since scanners differ in whether they send
// a 12-digit UPC as a 13-digit EAN.
func (i Item) HasBarcode(code string) bool {
	return i.Barcode != "" && code != "" && strings.EqualFold(strings.TrimLeft(i.Barcode, "0"), strings.TrimLeft(code, "0"))
}

// Coupon finds a coupon whatever its letter case.
func (v *Venue) Coupon(code CouponCode) (Coupon, bool) {
	return First(v.Coupons, func(c Coupon) bool { return strings.EqualFold(string(c.Code), string(code)) })
}

// When writes an instant for people, in the venue's zone: "Sat 2 May 19:00".
func (v *Venue) When(t time.Time) string { return t.In(v.Zone).Format("Mon 2 Jan 15:04") }

// First finds the first in a list that matches.
func First[T any](list []T, matches func(T) bool) (T, bool) {
	for _, candidate := range list {
		if matches(candidate) {
			return candidate, true
		}
	}
	var none T
	return none, false
}

// Drawing numbers the plans that a screen has had, from 0.
type Drawing int

// PastPlan is a plan that some show played under.
type PastPlan struct {
	Drawing Drawing
	Plan    *seating.Plan
}

// HallOf is a show's screen with the show's own plan. The plan is empty if
// there is no such screen, as for a sale with no seats.
func (v *Venue) HallOf(show Show) Screen {
	screen, found := v.Screen(show.Screen)
	if !found {
		return Screen{Plan: &seating.Plan{}}
	}
	if past, played := First(screen.Past, func(p PastPlan) bool { return p.Drawing == show.Drawing }); played {
		screen.Plan, screen.Drawing, screen.Blocked = past.Plan, past.Drawing, nil
	}
	return screen
}

// LiveScreens lists the screens that shows can be put on.
func (v *Venue) LiveScreens() []Screen {
	return slices.DeleteFunc(slices.Clone(v.Screens), func(s Screen) bool { return s.Retired })
}

// LiveScreen finds a screen that shows can be put on.
func (v *Venue) LiveScreen(name ScreenName) (Screen, error) {
	if screen, found := v.Screen(ScreenName(CleanText(string(name)))); found && !screen.Retired {
		return screen, nil
	}
	return Screen{}, Refuse(ErrInvalidInput, "There is no screen %q. The venue has: %s.", name, JoinNames(v.LiveScreens(), func(s Screen) string { return string(s.Name) }))
}

// ReservedUntil is when a phone reservation for the show runs out.
func (v *Venue) ReservedUntil(show Show, atLeast time.Time) time.Time {
	return slices.MaxFunc([]time.Time{show.Start.Add(-v.Rules.Reservations), atLeast}, time.Time.Compare)
}
