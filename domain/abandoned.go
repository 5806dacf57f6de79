package domain

// A caller can abandon holds without end, so they must cost nothing that can
// run out. They leave memory once they are on disk, and a show that has used
// many of its 810,000 codes goes on with long ones.
const (
	// crowded is the number of sales from which tokens leave a show's short
	// codes to the counter, where they are read aloud.
	crowded    = 100_000
	shortDraws = 20 // before the counter too takes a long code
)

// Abandoned reports whether the hold ended unsold, with nothing left to settle.
func (s *Sale) Abandoned() bool { return s.Booking == nil && !s.Open() }

// saleOf finds a sale of a show that the step has locked, or nil.
func (st *step) saleOf(seats *ShowSeats, code Code) *Sale {
	sale := seats.sales[code]
	if sale != nil || seats.abandoned == 0 {
		return sale
	}
	if err := st.core.store.Read(func(records Records) error {
		sale, _ = records.Sale(code)
		return nil
	}); err != nil {
		st.failure = err
	}
	return sale
}

// dropAbandoned is called once the step's change is on disk, with no lock held.
func (st *step) dropAbandoned() {
	for _, sale := range st.change.Sales {
		seats := st.seats(sale.ID.Stem())
		if seats == nil || !sale.Abandoned() {
			continue
		}
		seats.mu.Lock()
		if seats.sales[sale.ID] == sale {
			delete(seats.sales, sale.ID)
			seats.abandoned++
		}
		seats.mu.Unlock()
	}
}

// newCode draws a code that no sale or party of the show has ever had.
func (st *step) newCode(seats *ShowSeats) Code {
	leaveShort := st.req.Who.kind == tokenActor && len(seats.sales)+seats.abandoned >= crowded
	for draws := 0; ; draws++ {
		length := CodeLength
		if leaveShort || draws >= shortDraws {
			length = longCodeLength
		}
		code := Code(string(seats.stem) + st.core.dice.draw(length-StemLength))
		if _, waiting := seats.parties[code]; !waiting && st.saleOf(seats, code) == nil {
			return code
		}
	}
}
