package domain

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
)

// This file is the stored form of the answer under an idempotency key: a JSON
// object with the names given here, whatever the Go fields are called. A record
// is kept by its id alone, so a repeat shows it as it now stands. Add names
// freely; never rename one.

func (h *Holding) describe(a *answer) {
	a.sale(&h.Sale)
	a.value("Split", &h.Split)
	a.value("Stranded", &h.Stranded)
}

func (r *attemptRef) describe(a *answer) {
	a.value("Hold", &r.Hold)
	a.value("Number", &r.Number)
	a.value("AlreadyPaid", &r.AlreadyPaid)
}

func (r *Receipt) describe(a *answer) {
	a.sale(&r.Sale)
	a.object("Attempt", func(a *answer) { a.value("Number", &r.Attempt.Number) })
	a.value("AlreadyPaid", &r.AlreadyPaid)
	if a.restoring() {
		r.Attempt = r.Attempts[r.Attempt.Number-1]
	}
}

func (r *Refunded) describe(a *answer) {
	a.sale(&r.Sale)
	a.value("Lines", &r.Lines)
	a.value("KeptLines", &r.KeptLines)
	a.value("Amount", &r.Amount)
	a.value("Why", &r.Why)
	objects(a, "Parts", &r.Parts, (*Refund).describe)
}

func (r *Refund) describe(a *answer) {
	a.value("ID", &r.ID)
	if sale := a.find(r.ID.Sale()); sale != nil {
		*r = sale.Refund(r.ID)
	}
}

func (f *Found) describe(a *answer) {
	a.sale(&f.Sale)
	if a.restoring() {
		f.Showing = a.step.seats(f.ID.Stem()).show
	}
}

func (c *Checked) describe(a *answer) {
	c.Found.describe(a)
	objects(a, "Tickets", &c.Tickets, func(line *SoldLine, a *answer) {
		a.value("Ticket", &line.Ticket)
		if a.restoring() {
			*line, _ = find(c.Sale.Tickets(), func(l SoldLine) bool { return l.Ticket == line.Ticket })
		}
	})
}

func (p *Party) describe(a *answer) {
	a.value("ID", &p.ID)
	if seats := a.show(p.ID.Stem()); seats != nil {
		*p = cmp.Or(seats.parties[p.ID], Party{ID: p.ID, Status: Gone})
	}
}

func (s *Shift) describe(a *answer) {
	a.value("Number", &s.Number)
	if a.restoring() {
		a.err = a.step.core.store.Read(func(records Records) error {
			*s, _ = records.Shift(s.Number)
			return nil
		})
	}
}

// A show may have been removed, so enough is kept to name it.
func (s *Show) describe(a *answer) {
	a.value("ID", &s.ID)
	a.value("Stem", &s.Stem)
	a.value("Title", &s.Title)
	a.value("Screen", &s.Screen)
	a.value("Start", &s.Start)
	a.value("End", &s.End)
	if seats := a.show(s.Stem); seats != nil && seats.show.ID != "" {
		*s = seats.show
	}
}

func (i *Imported) describe(a *answer) {
	a.value("Added", &i.Added)
	a.value("Updated", &i.Updated)
	a.value("Unchanged", &i.Unchanged)
	a.value("Live", &i.Live)
	a.value("Cancelled", &i.Cancelled)
	a.value("IDs", &i.IDs)
	a.value("Notes", &i.Notes)
}

func (m *ShowMoved) describe(a *answer) {
	a.object("Show", m.Show.describe)
	a.value("Parties", &m.Parties)
	objects(a, "Reseated", &m.Reseated, func(r *Reseated, a *answer) {
		a.value("Sale", &r.Sale)
		a.value("From", &r.From)
		a.value("To", &r.To)
		a.value("Split", &r.Split)
		if sale := a.find(r.Sale); sale != nil {
			r.Customer = sale.Customer
		}
	})
}

func (c *ShowCancelled) describe(a *answer) {
	a.object("Show", c.Show.describe)
	a.value("Bookings", &c.Bookings)
	a.value("Tickets", &c.Tickets)
	a.value("Holds", &c.Holds)
	a.value("Paying", &c.Paying)
	a.value("Refund", &c.Refund)
	a.value("Sales", &c.Sales)
	objects(a, "ByHand", &c.ByHand, (*Refund).describe)
}

func (s *Stray) describe(a *answer) { a.value("Key", &s.Key) }

// describeResult covers the results that are not one struct.
func describeResult(a *answer, result any) {
	switch result := result.(type) {
	case interface{ describe(*answer) }:
		a.object("", result.describe)
	case **Sale:
		a.object("", func(a *answer) { a.sale(result) })
	case *[]Affected:
		objects(a, "", result, func(each *Affected, a *answer) {
			each.describe(a)
			a.value("Blocked", &each.Blocked)
		})
	case *[]string, *struct{}:
		a.value("", result)
	default:
		a.err = fmt.Errorf("a %T cannot be kept under a key", result)
	}
}

// answer writes or reads one JSON object, so that one function describes a
// result for both directions.
type answer struct {
	step   *step // nil while writing
	fields map[string]json.RawMessage
	err    error
}

func storeAnswer(result any) ([]byte, error) {
	a := answer{fields: map[string]json.RawMessage{}}
	describeResult(&a, result)
	return a.fields[""], a.err
}

func (st *step) restoreAnswer(stored []byte, result any) error {
	a := answer{step: st, fields: map[string]json.RawMessage{"": stored}}
	describeResult(&a, result)
	return a.err
}

func (a *answer) restoring() bool { return a.step != nil && a.err == nil }

// value is for numbers, text, times and lists of those.
func (a *answer) value(name string, field any) {
	switch stored, found := a.fields[name]; {
	case a.err != nil:
	case a.step == nil:
		a.fields[name], a.err = json.Marshal(field)
	case found:
		a.err = json.Unmarshal(stored, field)
	}
}

func (a *answer) object(name string, describe func(*answer)) {
	fields := map[string]json.RawMessage{}
	if a.restoring() {
		a.value(name, &fields)
	}
	a.inside(fields, describe)
	if a.step == nil {
		a.value(name, fields)
	}
}

func objects[T any](a *answer, name string, list *[]T, describe func(*T, *answer)) {
	var all []map[string]json.RawMessage
	if a.restoring() {
		a.value(name, &all)
		*list = slices.Grow([]T(nil), len(all))[:len(all)]
	}
	for i := range *list {
		if a.step == nil {
			all = append(all, map[string]json.RawMessage{})
		}
		a.inside(all[i], func(a *answer) { describe(&(*list)[i], a) })
	}
	if a.step == nil {
		a.value(name, all)
	}
}

func (a *answer) inside(fields map[string]json.RawMessage, describe func(*answer)) {
	inner := answer{a.step, fields, a.err}
	describe(&inner)
	a.err = inner.err
}

func (a *answer) sale(sale **Sale) {
	var code Code
	if a.step == nil {
		code = (*sale).ID
	}
	a.value("ID", &code)
	if a.restoring() {
		*sale = a.find(code)
	}
}

// find is nil while writing, as is show.
func (a *answer) find(code Code) *Sale {
	seats := a.show(code.Stem())
	if seats == nil {
		return nil
	}
	sale := a.step.saleOf(seats, code)
	if sale == nil {
		a.err = noSuchSale(code, ErrNoSuchHold)
	}
	return sale
}

func (a *answer) show(stem Stem) (seats *ShowSeats) {
	if a.restoring() {
		seats, a.err = a.step.lockStem(stem)
	}
	if a.err != nil {
		return nil
	}
	return seats
}
