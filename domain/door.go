package domain

import (
	"slices"

	"boxoffice/domain/seating"
)

// Door checks tickets in.
type Door struct{ core *core }

// Checked is the tickets that one scan changed.
type Checked struct {
	Found
	Tickets []SoldLine
}

// Attendance counts a show's standing tickets by what has become of them.
type Attendance struct{ Expected, Admitted, Completed, NoShow int }

// EventUnadmitted records that a check-in was taken back.
const EventUnadmitted Event = "unadmitted"

// Admit checks in one ticket or, given a booking's code, all of its tickets
// that are not in yet. The door serves the shows that are letting in or, if
// some are named, those and no others, however early it is.
func (d Door) Admit(req Request, code TicketCode, shows ...ShowID) (Checked, error) {
	op := operation{Request: req, right: MayAdmit, name: "admit", args: []any{code, shows}}
	return d.mark(op, code, Admitted, "", func(st *step, show Show) error {
		switch err := st.checkNotEnded(show); {
		case err != nil:
			return err
		case len(shows) == 0 && !show.LettingIn(st.now):
			return Refuse(ErrWrongShow, "This ticket is for a later show: %s on %s, %s.", show.Title, st.venue.When(show.Start), show.Screen)
		case len(shows) > 0 && !slices.ContainsFunc(shows, func(id ShowID) bool { return id.Key() == show.ID.Key() }):
			return Refuse(ErrWrongShow, "This ticket is for another show: %s on %s, %s.", show.Title, st.venue.When(show.Start), show.Screen)
		}
		return nil
	})
}

// Undo takes back the check-in of one ticket, or of all of a booking's, until the show ends.
func (d Door) Undo(req Request, code TicketCode) (Checked, error) {
	return d.mark(operation{Request: req, right: MayAdmit, name: "admit-undo", args: code}, code, Valid, "", (*step).checkNotEnded)
}

func (st *step) checkNotEnded(show Show) error {
	if !st.now.Before(show.End) {
		return Refuse(ErrShowEnded, "This ticket was for %s on %s, which has ended.", show.Title, st.venue.When(show.Start))
	}
	return nil
}

// MarkNoShow records, after the start, that a ticket or a booking did not
// come. The seat stays sold, and a latecomer can still be admitted.
func (d Door) MarkNoShow(req Request, code TicketCode, reason string) (Checked, error) {
	reason, err := CheckText("reason", reason)
	if err != nil {
		return Checked{}, err
	}
	op := operation{Request: req, right: MayAdmit, name: "no-show", args: []any{code, reason}}
	return d.mark(op, code, NoShow, reason, func(st *step, show Show) error {
		if st.now.Before(show.Start) {
			return Refuse(ErrShowNotStarted, "%s does not start until %s, so they may still come.", show.Title, st.venue.When(show.Start))
		}
		return nil
	})
}

func (d Door) mark(op operation, code TicketCode, status LineStatus, reason string, checkShow func(*step, Show) error) (Checked, error) {
	return run(d.core, op, func(st *step) (Checked, error) {
		seats, sale, err := st.lockSale(code.Booking(), ErrNoSuchTicket)
		if err != nil {
			return Checked{}, err
		}
		pick, event := st.ticketsAtDoor, Event(status)
		if status == Valid {
			pick, event = ticketsInside, EventUnadmitted
		}
		lines, err := pick(sale, code)
		if err == nil {
			err = checkShow(st, seats.show)
		}
		if err != nil {
			return Checked{}, err
		}
		checked := Checked{Found: Found{sale.clone(), seats.show}}
		var names []seating.Name
		for _, i := range lines {
			line := &checked.Booking.Lines[i]
			st.setStatus(line, status)
			checked.Tickets, names = append(checked.Tickets, *line), append(names, line.Seat)
		}
		seats.put(st, checked.Sale)
		st.note(Entry{Event: event, Stem: seats.stem, Sale: sale.ID, Seats: names, Detail: reason})
		return checked, nil
	})
}

// ticketsAtDoor finds the tickets that a code means and that are still to come in.
func (st *step) ticketsAtDoor(sale *Sale, code TicketCode) (lines []int, refusal error) {
	refusal = noSuchSale(sale.ID, ErrNoSuchTicket)
	if sale.Booking == nil {
		return nil, refusal
	}
	for i, line := range sale.Booking.Lines {
		switch {
		case line.Kind != TicketLine || line.Ticket != code && Code(code) != sale.ID:
		case line.Status == Admitted:
			refusal = Refuse(ErrAlreadyAdmitted, "%s was admitted on %s, at %s.", line.Seat, st.venue.When(line.Changed), line.ChangedAt)
		case !line.Stands():
			if CodeOf(refusal) != ErrAlreadyAdmitted {
				refusal = Refuse(ErrAlreadyCancelled, "%s was %s on %s.", line.Seat, line.Status, st.venue.When(line.Changed))
			}
		case line.ExchangeFor != "":
			return nil, beingExchanged(line)
		default:
			lines = append(lines, i)
		}
	}
	if len(lines) == 0 {
		return nil, refusal
	}
	return lines, nil
}

// ticketsInside finds the tickets that a code means and that have been admitted.
func ticketsInside(sale *Sale, code TicketCode) (lines []int, refusal error) {
	refusal = noSuchSale(sale.ID, ErrNoSuchTicket)
	for i, line := range sale.Tickets() {
		switch {
		case line.Ticket != code && Code(code) != sale.ID:
		case line.Status == Admitted:
			lines = append(lines, i)
		default:
			refusal = Refuse(ErrNotAdmitted, "%s is not checked in, so there is nothing to take back.", line.Seat)
		}
	}
	if len(lines) == 0 {
		return nil, refusal
	}
	return lines, nil
}

// Attendance counts one show.
func (d Door) Attendance(show ShowID) (Attendance, error) {
	return run(d.core, ownWork, func(st *step) (counts Attendance, err error) {
		seats, err := st.lockShow(show)
		if err != nil {
			return counts, err
		}
		byStatus := map[LineStatus]int{}
		for _, sale := range seats.sales {
			for _, line := range sale.Tickets() {
				byStatus[line.StatusAt(st.now, seats.show.End)]++
			}
		}
		return Attendance{Expected: byStatus[Valid], Admitted: byStatus[Admitted], Completed: byStatus[Completed], NoShow: byStatus[NoShow]}, nil
	})
}

// Tickets lists the booking's tickets in any status; an unpaid sale has none.
func (s *Sale) Tickets() []SoldLine {
	if s.Booking == nil {
		return nil
	}
	// Tickets come first on a quote.
	if end := slices.IndexFunc(s.Booking.Lines, func(l SoldLine) bool { return l.Kind != TicketLine }); end >= 0 {
		return s.Booking.Lines[:end:end]
	}
	return s.Booking.Lines
}
