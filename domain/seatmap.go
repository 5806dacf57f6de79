package domain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"boxoffice/domain/seating"
)

// SeatState is what a seat is doing at one instant.
type SeatState string

// Scripts rely on these spellings.
const (
	SeatFree     SeatState = "free"
	SeatHeld     SeatState = "held"
	SeatPaying   SeatState = "paying"
	SeatSold     SeatState = "sold"
	SeatReserved SeatState = "reserved"
	SeatBlocked  SeatState = "blocked"
)

// SeatView is one seat on a SeatMap.
type SeatView struct {
	State SeatState
	Sale  *Sale // nil when free or blocked
}

// Counts is how full a show is.
type Counts struct {
	Capacity int
	Free     int
	Held     int // with those paying and reserved
	Sold     int
	Blocked  int
	Waiting  int // parties with no offer yet
}

// Listing is a line of the programme.
type Listing struct {
	Show
	Counts
	Holders Holders
}

// SeatMap is a show's seats at one instant. It is a hint, and may be a moment
// ahead of the disk or behind another till: only a hold makes a seat yours.
type SeatMap struct {
	Show   Show
	Plan   *seating.Plan
	Now    time.Time
	Seats  []SeatView // by seat index
	Holds  []*Sale    // the live ones, oldest first
	Counts Counts
}

// Holders are those worth mentioning to a clerk.
func (m SeatMap) Holders() Holders { return HoldersToMention(m.Holds, m.Counts, m.Now) }

// Holders says who has a show's unpaid seats, so that nobody takes them for sold.
type Holders struct {
	Seats     int
	Names     []string  // of tokens and tills, in order
	FirstFree time.Time // the first deadline; zero if all are being paid for
}

// HoldersOf sums up the live holds among a show's sales.
func HoldersOf(sales []*Sale, now time.Time) (h Holders) {
	for _, sale := range sales {
		if !sale.Live(now) {
			continue
		}
		h.Seats += len(sale.Seats())
		if name := cmp.Or(sale.Token, string(sale.Till), "the waitlist"); !slices.Contains(h.Names, name) {
			h.Names = append(h.Names, name)
		}
		if !sale.Pinned() && (h.FirstFree.IsZero() || sale.Deadline.Before(h.FirstFree)) {
			h.FirstFree = sale.Deadline
		}
	}
	slices.Sort(h.Names)
	return h
}

// HoldersToMention are those that a clerk should know of: tokens, whose
// customers cannot be seen, or everyone once no seat is free.
func HoldersToMention(sales []*Sale, counts Counts, now time.Time) Holders {
	if counts.Free > 0 {
		sales = slices.DeleteFunc(slices.Clone(sales), func(sale *Sale) bool { return sale.Token == "" })
	}
	return HoldersOf(sales, now)
}

// Describe writes "24 held by Web, the first free in 2:10", or nothing if none are held.
func (h Holders) Describe(now time.Time) string {
	if h.Seats == 0 {
		return ""
	}
	text := fmt.Sprint(h.Seats, " held")
	if len(h.Names) > 2 {
		text += fmt.Sprintf(" by %s and %d others", h.Names[0], len(h.Names)-1)
	} else if len(h.Names) > 0 {
		text += " by " + strings.Join(h.Names, " and ")
	}
	if h.FirstFree.IsZero() {
		return text + ", being paid for"
	}
	return text + ", the first free in " + Countdown(h.FirstFree.Sub(now))
}

// Countdown writes the time left as "4:12", or "2h05" from an hour up. It
// rounds up, so it reads "0:00" only when the time has run out.
func Countdown(left time.Duration) string {
	seconds := int((max(0, left) + time.Second - 1) / time.Second)
	if seconds >= 3600 {
		return fmt.Sprintf("%dh%02d", seconds/3600, seconds/60%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
