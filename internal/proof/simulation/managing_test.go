package simulation

import (
	"fmt"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/domain/seating"
	"boxoffice/internal/officetest"
)

func (w *world) block() {
	sh := w.pickShow()
	seat, free := oneOf(w, halls[sh.screen]...), len(sh.blocked) > 0 && w.chance(70)
	if free {
		seat = sh.blocked[0]
	}
	owner, block := w.owner(sh, seat), domain.Block{Show: sh.id, Seats: []seating.Name{seating.Name(seat)}, Free: free}
	var no refusals
	no.when(!free && owner != nil && owner.inPayment(), domain.ErrPaymentInProgress)
	no.when(!sh.cancelled && !w.now.Before(sh.start.Add(runtime)), domain.ErrShowEnded)
	affected, ok := ask(w, block, no, func(req domain.Request) ([]domain.Affected, error) { return w.office.Programme.Block(req, block) })
	if !ok {
		return
	}
	if sh.blocked = those(sh.blocked, func(other string) bool { return other != seat }); free {
		return
	}
	w.check((len(affected) == 1) == (owner != nil), "the block affected %+v", affected)
	if sh.blocked = append(sh.blocked, seat); owner != nil && !owner.sold() {
		w.withdraw(owner)
	}
}

func (w *world) stopSales() {
	sh := w.pickShow()
	stopped := !sh.stopped && w.chance(30)
	var no refusals
	no.when(sh.cancelled, domain.ErrSalesClosed)
	if _, ok := ask(w, sh.id, no, func(req domain.Request) (domain.Show, error) {
		return w.office.Programme.StopSales(req, sh.id, stopped)
	}); ok {
		sh.stopped = stopped
	}
}

// moveShow stays within the show's own slot, so it never clashes.
func (w *world) moveShow() {
	sh := w.pickShow()
	move := domain.Move{Show: sh.id, Screen: oneOf(w, screens...), Start: sh.slot.Add(oneOf[time.Duration](w, -10, 0, 10) * time.Minute)}
	parties, people := those(sh.holds, func(h *hold) bool { return h.tickets() != nil && !w.runOut(h) }), 0
	var no refusals
	for _, h := range parties {
		people += len(h.tickets())
		no.when(h.inPayment(), domain.ErrPaymentInProgress)
	}
	no.when(sh.cancelled, domain.ErrSalesClosed)
	no.when(move.Screen == sh.screen && move.Start.Equal(sh.start), domain.ErrInvalidInput)
	no.when(!move.Start.Add(runtime).After(w.now), domain.ErrInvalidInput)
	no.when(people > len(halls[move.Screen]), domain.ErrNotEnoughSeats)
	moved, ok := ask(w, move, no, func(req domain.Request) (domain.ShowMoved, error) { return w.office.Programme.Move(req, move) })
	if !ok {
		return
	}
	for _, party := range moved.Reseated {
		tickets := w.byCode[party.Sale].tickets()
		w.saw("reseat", party)
		w.check(fmt.Sprint(party.From) == fmt.Sprint(names(tickets)) && len(party.To) == len(tickets), "%+v had %s", party, names(tickets))
		for i, l := range tickets {
			l.name = string(party.To[i])
		}
	}
	for _, h := range parties {
		if h.reserved && !h.sold() && !move.Start.Equal(sh.start) {
			h.deadline = later(move.Start.Add(-collectBy), w.now.Add(holdFor))
		}
	}
	if move.Screen != sh.screen {
		sh.blocked = nil
	}
	sh.screen, sh.start = move.Screen, move.Start
}

func (w *world) callOff() {
	sh := w.pickShow()
	var no refusals
	no.when(sh.cancelled, domain.ErrAlreadyCancelled)
	result, ok := ask(w, sh.id, no, func(req domain.Request) (domain.ShowCancelled, error) {
		return w.office.Programme.Cancel(req, sh.id, "the projector")
	})
	if !ok {
		return
	}
	sh.cancelled, sh.stopped, sh.parties = true, true, nil
	var owed money.Amount
	for _, h := range sh.holds {
		if w.touched = append(w.touched, h); w.live(h) {
			w.withdraw(h)
		}
		for _, l := range h.lines {
			if l.pinnedBy != nil {
				w.withdraw(l.pinnedBy)
			}
		}
		if lines := those(h.lines, func(l *line) bool { return l.stands() && l.kind != domain.GiftLine }); h.sold() {
			owed += paidFor(lines)
			w.cancel(h, lines, paidFor(lines), nil, w.till, false)
		}
	}
	w.check(result.Refund == owed, "the show's refunds are %d, want %d", result.Refund, owed)
}

func (w *world) reprice() {
	w.regular = 500 + w.upTo(1500)
	venue := officetest.Venue()
	w.furnish(venue)
	ask(w, w.regular, nil, func(req domain.Request) ([]string, error) { return w.office.Setup.Apply(req, venue) })
}
