// Package report adds up the records for a manager. It only reads.
//
// Every report is one Table, so a screen or a command that can draw a table
// can draw them all:
//
//	def, _ := report.Named("sales")
//	table, err := def.Run(office, report.Period{From: monday, To: sunday})
//
// A report reads only its period's records, one at a time, and keeps no more
// than its own rows.
package report

import (
	"iter"
	"strings"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/office"
)

// Period is the business days From and To, and those between.
type Period struct{ From, To domain.Day }

func (p Period) String() string {
	if p.From == p.To {
		return p.From.String()
	}
	return p.From.String() + " to " + p.To.String()
}

// Report is one kind of report.
type Report struct {
	Name  string // what a command calls it
	Title string
	About string // a sentence on what it counts
	build func(source) Table
}

// All lists the reports in the order of a menu.
func All() []Report {
	return []Report{
		{"sales", "Takings by day", "By the day money moved. Gross is after refunds; a gift card counts when it is spent.", takingsByDay},
		{"tenders", "Takings by tender", "By the day money moved, without cash put in or taken out by hand.", takingsByTender},
		{"clerks", "Takings by clerk", "By the day money moved. A refund counts against whoever paid it.", takingsByClerk},
		{"tills", "Takings by till", "By the day money moved. A refund counts at the till that paid it.", takingsByTill},
		{"shifts", "Shifts", "Every shift in which money moved. The drawer's figures appear once it is counted.", shifts},
		{"films", "Films", "By the day the film played. Kept is what cancelled and exchanged tickets left behind.", films},
		{"return", "Distributor's return", "By the day the film played. Kept is what cancelled and exchanged tickets left behind.", distributorsReturn},
		{"occupancy", "Occupancy", "Tickets that stand, against the seats that could be sold.", occupancy},
		{"seats", "Seat heat map", "How often each seat was sold.", seatHeat},
		{"holds", "What became of holds", "By the day a hold was made. Declined means that it ended unsold after a card failed.", holds},
	}
}

// Named finds a report whatever the letter case of its name.
func Named(name string) (Report, error) {
	var names []string
	for _, report := range All() {
		if strings.EqualFold(report.Name, name) {
			return report, nil
		}
		names = append(names, report.Name)
	}
	return Report{}, domain.Refuse(domain.ErrInvalidInput, "There is no report %q. Choose from: %s.", name, strings.Join(names, ", "))
}

// Run makes the report from one consistent state of the records.
func (r Report) Run(office *office.Office, period Period) (Table, error) {
	return read(office, period, func(src source) Table {
		table := r.build(src)
		table.Title, table.venue = r.Title+", "+period.String(), src.venue
		return table
	})
}

// source is what a report is made from.
type source struct {
	Period
	records domain.Records
	venue   *domain.Venue
	now     time.Time
}

func read[T any](office *office.Office, period Period, view func(source) T) (result T, err error) {
	src := source{Period: period, venue: office.Venue(), now: office.Clock.Now()}
	switch {
	case src.venue == nil:
		return result, domain.Refuse(domain.ErrNoVenue, "No venue is set up in this data folder, so there is nothing to report.")
	case period.To < period.From:
		return result, domain.Refuse(domain.ErrInvalidInput, "The period ends on %s, before it starts on %s. Swap the two days.", period.To, period.From)
	}
	err = office.Read(func(records domain.Records) error {
		src.records = records
		result = view(src)
		return nil
	})
	return result, err
}

func (s source) journal() iter.Seq[domain.Entry] { return s.records.Journal(s.From, s.To) }

func (s source) shows() iter.Seq[domain.Show] {
	return s.records.Shows(s.venue.DayStart(s.From), s.venue.DayStart(s.To+1))
}

// tickets gives a show's tickets in any status.
func (s source) tickets(show domain.Show) iter.Seq[domain.SoldLine] {
	return func(yield func(domain.SoldLine) bool) {
		for sale := range s.records.Sales(string(show.Stem)) {
			for _, ticket := range sale.Tickets() {
				if !yield(ticket) {
					return
				}
			}
		}
	}
}

// groups keeps a row for each key, in the order first met.
type groups[K comparable, R any] struct {
	index map[K]int
	rows  []R
}

// at is the key's row, which starts as first. It is valid until the next call.
func (g *groups[K, R]) at(key K, first R) *R {
	i, met := g.index[key]
	if !met {
		if g.index == nil {
			g.index = map[K]int{}
		}
		i, g.rows = len(g.rows), append(g.rows, first)
		g.index[key] = i
	}
	return &g.rows[i]
}
