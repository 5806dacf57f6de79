package domain

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"boxoffice/domain/seating"
)

// History reads the journal, oldest first.
type History struct{ core *core }

// Day is all that happened on a business day.
func (h History) Day(day Day) ([]Entry, error) {
	return read(h.core, func(_ *Venue, records Records) ([]Entry, error) {
		return collect(records.Journal(day, day), func(Entry) bool { return true }), nil
	})
}

// Sale is all that happened to one hold or booking.
func (h History) Sale(code Code) ([]Entry, error) {
	return read(h.core, func(_ *Venue, records Records) ([]Entry, error) {
		if _, found := records.Sale(code); !found {
			return nil, noSuchSale(code, ErrNoSuchBooking)
		}
		return collect(records.ShowJournal(code.Stem()), func(e Entry) bool { return e.Sale == code }), nil
	})
}

// Seat is all that happened to one seat of a show or, with no seat, to the show.
func (h History) Seat(id ShowID, seat seating.Name) ([]Entry, error) {
	return read(h.core, func(venue *Venue, records Records) ([]Entry, error) {
		show, found := records.Show(id)
		if !found {
			return nil, noSuchShow(id)
		}
		if seat == "" {
			return collect(records.ShowJournal(show.Stem), func(Entry) bool { return true }), nil
		}
		// The entry that drops a seat from a hold no longer names it.
		var holder Code
		entries := collect(records.ShowJournal(show.Stem), func(e Entry) bool {
			named := slices.ContainsFunc(e.Seats, func(n seating.Name) bool { return strings.EqualFold(string(n), string(seat)) })
			dropped := !named && e.Sale == holder && (e.Event == EventChanged || e.Event == EventReseated)
			if named {
				holder = e.Sale
			} else if dropped {
				holder = ""
			}
			return named || dropped
		})
		screen := venue.HallOf(show)
		if _, exists := screen.Plan.Index(seat); !exists && len(entries) == 0 {
			return nil, noSuchSeat(seat, show.Screen)
		}
		return entries, nil
	})
}

// maxHoldEntries bounds a history, since a caller can make and drop holds without end.
const maxHoldEntries = 50_000

// collect gathers the entries that are wanted. Past the limit it leaves out
// those about unpaid holds, and ends by saying so.
func collect(journal iter.Seq[Entry], wanted func(Entry) bool) (entries []Entry) {
	var holds int
	var last Entry
	for entry := range journal {
		if !wanted(entry) {
			continue
		}
		last = entry
		if slices.Contains([]Event{EventHeld, EventChanged, EventReleased, EventExpired}, entry.Event) {
			if holds++; holds > maxHoldEntries {
				continue
			}
		}
		entries = append(entries, entry)
	}
	if holds > maxHoldEntries {
		detail := fmt.Sprintf("%d later entries about holds are left out. Each is in its own hold's history", holds-maxHoldEntries)
		entries = append(entries, Entry{At: last.At, Day: last.Day, Event: "left_out", Detail: detail})
	}
	return entries
}

func noSuchSeat(seat seating.Name, screen ScreenName) error {
	return Refuse(ErrInvalidSeats, "There is no seat %q in %s. The seat map shows their names.", seat, screen)
}

// Describe tells an entry as a phrase, without its time, clerk or till.
func (v *Venue) Describe(e Entry) string {
	what, amount := seating.Summary(e.Seats), v.Currency.Format(e.Amount)
	if len(e.Seats) == 0 {
		what = "Sale " + string(e.Sale)
	}
	until := e.Until.In(v.Zone).Format(time.TimeOnly)
	if v.DayOf(e.Until) != e.Day {
		until = v.When(e.Until)
	}
	phrase, known := phrases[e.Event]
	if !known {
		return e.Detail
	}
	text := fmt.Sprintf(phrase, what, amount, until)
	switch {
	case e.Detail == "":
		return text
	case e.Event == EventOffered:
		return text + ": call " + e.Detail
	}
	return text + " (" + strings.ReplaceAll(e.Detail, string(ByGift), "gift card") + ")"
}

// phrases take the seats, the amount and the deadline.
var phrases = map[Event]string{
	EventHeld:          "%[1]s held until %[3]s",
	EventChanged:       "Hold changed: %[1]s, %[2]s",
	EventReserved:      "%[1]s reserved until %[3]s",
	EventOffered:       "%[1]s offered to the waitlist until %[3]s",
	EventReleased:      "%[1]s released",
	EventExpired:       "%[1]s expired",
	EventWithdrawn:     "%[1]s withdrawn",
	EventPinned:        "%[1]s pinned while %[2]s is charged",
	EventSold:          "%[1]s sold for %[2]s",
	EventDeclined:      "%[1]s: card declined",
	EventVoided:        "%[1]s: charge voided, no money taken",
	EventLateMoney:     "%[1]s: %[2]s approved after the hold was withdrawn",
	EventCancelled:     "%[1]s cancelled, %[2]s to refund",
	EventExchanged:     "%[1]s given up, %[2]s to refund",
	EventRefundOwed:    "%[1]s: refund of %[2]s owed",
	EventRefundClaimed: "%[1]s: refund of %[2]s claimed for the card machine",
	EventRefunded:      "%[1]s: %[2]s refunded",
	EventRefundRefused: "%[1]s: the bank refused to refund %[2]s",
	EventAdmitted:      "%[1]s admitted",
	EventUnadmitted:    "%[1]s: check-in taken back",
	EventKeptReturned:  "%[1]s: %[2]s that was kept is to be refunded",
	EventCashCarried:   "%[1]s: %[2]s in cash carried over to the next try",
	EventHandedOver:    "%[1]s: %[2]s in cash handed over",
	EventNoShow:        "%[1]s marked as a no-show",
	EventReseated:      "Moved to %[1]s",
	EventPrinted:       "%[1]s printed",
}
