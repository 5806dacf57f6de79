package officetest

import (
	"encoding/binary"
	"strings"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/domain/seating"
	"boxoffice/internal/formats/hallplan"
)

// The usual screen and its two shows.
const (
	Screen domain.ScreenName = "One"
	Mat    domain.ShowID     = "mat"
	Eve    domain.ShowID     = "eve"
)

// Noon is when a test begins; the shows are on the next day.
var (
	Noon     = time.Date(2026, time.May, 1, 12, 0, 0, 0, time.UTC)
	MatStart = time.Date(2026, time.May, 2, 14, 0, 0, 0, time.UTC)
	EveStart = time.Date(2026, time.May, 2, 19, 0, 0, 0, time.UTC)
)

// Venue is a practice venue in UTC and dollars, with the default rules and
// prices. Its one screen has A1 to A3, regular, and P1 and P2, premium.
func Venue() *domain.Venue {
	venue := domain.NewVenue("Small", time.UTC, money.Currency{Code: "USD", Symbol: "$", Digits: 2})
	venue.Gateway = domain.SimulatedBank
	venue.Screens = []domain.Screen{{Name: Screen, Plan: Plan("A ooo\nP PP")}}
	return venue
}

// Plan reads a plan as drawn in a venue file, and panics on a bad one.
func Plan(drawing string) *seating.Plan {
	plan, err := hallplan.Text(drawing, hallplan.LeftToRight)
	if err != nil {
		panic(err)
	}
	return plan
}

// Hall is a block of regular seats, with rows from A to Z and then from AA.
func Hall(rows, seats int) *seating.Plan {
	var drawing strings.Builder
	for row := range rows {
		if row >= 26 {
			drawing.WriteRune(rune('A' + row/26 - 1))
		}
		drawing.WriteString(string(rune('A'+row%26)) + " " + strings.Repeat("o", seats) + "\n")
	}
	return Plan(drawing.String())
}

// Show is a showing of Paper Moons, which runs for 155 minutes.
func Show(id domain.ShowID, screen domain.ScreenName, start time.Time) domain.ShowDraft {
	return domain.ShowDraft{ID: id, Title: "Paper Moons", Screen: screen, Start: start, End: start.Add(155 * time.Minute)}
}

// Option changes what New sets up.
type Option func(*blueprint)

type blueprint struct {
	venue *domain.Venue
	shows []domain.ShowDraft
	seed  [32]byte

	offices    int
	openShared func() domain.SharedStore // nil for a folder
}

// WithVenue edits the venue before it is set up.
func WithVenue(edit func(*domain.Venue)) Option { return func(b *blueprint) { edit(b.venue) } }

// WithPlan gives the usual screen another plan.
func WithPlan(plan *seating.Plan) Option {
	return WithVenue(func(v *domain.Venue) { v.Screens[0].Plan = plan })
}

// WithCardMachine makes the venue a real one.
func WithCardMachine() Option {
	return WithVenue(func(v *domain.Venue) { v.Gateway = domain.CardMachine })
}

// WithShows replaces Mat and Eve.
func WithShows(shows ...domain.ShowDraft) Option { return func(b *blueprint) { b.shows = shows } }

// WithSeed gives the test other codes than the usual ones.
func WithSeed(seed uint64) Option {
	return func(b *blueprint) { binary.LittleEndian.PutUint64(b.seed[:], seed) }
}

// WithoutVenue leaves the data folder as it is before the first setup.
func WithoutVenue() Option { return func(b *blueprint) { b.venue = nil } }
