package domain

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"boxoffice/domain/money"
)

// refundLines journals lines that have just ended, and owes their Refunded
// amounts, with all that was kept of terms.kept. It edits sale, which must be a clone.
func (st *step) refundLines(sale *Sale, event Event, terms cancelTerms) money.Amount {
	if len(terms.lines) == 0 {
		event = EventKeptReturned
	}
	entry := Entry{Event: event, Stem: sale.ID.Stem(), Sale: sale.ID, Detail: terms.reason, Till: terms.till}
	var gifts, tax money.Amount
	for _, i := range terms.lines {
		line := sale.Booking.Lines[i]
		entry.Amount += line.Refunded
		tax += line.Refunded.IncludedTax(line.TaxRate)
		switch line.Kind {
		case TicketLine:
			entry.Seats = append(entry.Seats, line.Seat)
		case GiftLine:
			gifts += line.Refunded
			st.adjustGift(line.Gift, -line.Refunded, 0)
		case ItemLine:
		}
	}
	for _, i := range terms.kept {
		line := &sale.Booking.Lines[i]
		entry.Amount, tax = entry.Amount+line.Kept(), tax+line.KeptTax()
		line.Waived += line.Kept()
	}
	st.note(entry)
	st.freeCoupon(sale, terms)

	back := sale.Booking.takeBack(entry.Amount)
	if terms.toGift != "" && entry.Amount > 0 {
		if terms.toGift == NewGiftCard {
			terms.toGift = st.issueGift(0)
		}
		back = []Tender{{Kind: ByGift, Amount: entry.Amount, Gift: terms.toGift}}
	}
	// Each part undoes its own share of the figures on the day that it is paid.
	takings := make([]money.Amount, len(back))
	for i, tender := range back {
		takings[i] = tender.Amount
	}
	giftShares := money.Spread(gifts, takings)
	for i := range takings {
		takings[i] -= giftShares[i]
	}
	for i, taxShare := range money.Spread(tax, takings) {
		refund := st.owe(sale, Refund{
			To: back[i].Kind, Amount: back[i].Amount, Gift: back[i].Gift, Charge: back[i].Charge,
			Till: terms.till, Reason: cmp.Or(terms.reason, string(event)),
			Reverses: Tally{Refunds: takings[i], GiftsSold: -giftShares[i], Tax: -taxShare},
		})
		if refund.To == ByGift || terms.handOver && st.venue.byHand(*refund) {
			st.claim(sale, refund)
		}
	}
	return entry.Amount
}

// takeBack draws an amount from the booking's tenders, gift cards first and
// cash last, each up to what it has not yet had back.
func (b *Booking) takeBack(amount money.Amount) (parts []Tender) {
	for _, kind := range []TenderKind{ByGift, ByCard, ByCash} {
		for i := range b.Tenders {
			tender := &b.Tenders[i]
			if part := min(amount, tender.Amount-tender.Returned); tender.Kind == kind && part > 0 {
				tender.Returned += part
				amount -= part
				parts = append(parts, Tender{Kind: kind, Amount: part, Gift: tender.Gift, Charge: tender.Charge})
			}
		}
	}
	return parts
}

// byHand reports whether a person, rather than the program, pays the refund.
func (v *Venue) byHand(refund Refund) bool {
	return refund.To == ByCash || refund.To == ByCard && !v.Practice()
}

// owe adds a refund to sale, which must be a clone, and journals it.
func (st *step) owe(sale *Sale, refund Refund) *Refund {
	owed := st.addRefund(sale, refund)
	st.note(aboutRefund(sale, *owed, EventRefundOwed))
	return owed
}

func (st *step) addRefund(sale *Sale, refund Refund) *Refund {
	refund.ID = PaymentKey(string(sale.ID) + "-R" + strconv.Itoa(len(sale.Refunds)+1))
	refund.State, refund.At = Owed, st.now
	sale.Refunds = append(sale.Refunds, refund)
	return &sale.Refunds[len(sale.Refunds)-1]
}

// claim pays a refund that needs nobody's confirmation, and reserves one for
// the card machine.
func (st *step) claim(sale *Sale, refund *Refund) {
	if refund.To != ByCard {
		st.repaid(sale, refund)
		return
	}
	refund.State = Claimed
	st.note(aboutRefund(sale, *refund, EventRefundClaimed))
}

func (st *step) repaid(sale *Sale, refund *Refund) {
	refund.State, refund.Unconfirmed = Repaid, refund.To == ByCash && st.req.Confirms
	if refund.To == ByGift {
		st.adjustGift(refund.Gift, refund.Amount, 0)
	}
	entry := aboutRefund(sale, *refund, EventRefunded)
	entry.Tally = refund.Reverses.Through(refund.To, -refund.Amount)
	st.note(entry)
}

// remindOfCash adds to a failed commit's error the cash that the step paid out.
// If the change is on disk after all, nothing will ever list that cash as owed.
func (st *step) remindOfCash(failure error) error {
	cash := sum(st.change.Journal, func(entry Entry) money.Amount {
		if entry.Event != EventRefunded {
			return 0
		}
		return -entry.Tally.Cash
	})
	if cash == 0 {
		return failure
	}
	return Refuse(CodeOf(failure), "%v If the sale then shows its refund as paid, it was recorded after all: hand back %s in cash, once.", failure, st.venue.Currency.Format(cash))
}

func aboutRefund(sale *Sale, refund Refund, event Event) Entry {
	return Entry{Event: event, Stem: sale.ID.Stem(), Sale: sale.ID, Amount: refund.Amount, Till: refund.Till, Detail: string(refund.To)}
}

// sendRefunds sends the sale's card refunds to the bank, each under its own
// key. They are on disk already, so one that fails is simply sent again later.
func (c *core) sendRefunds(sale *Sale) (*Sale, error) {
	venue := c.memory.Load().venue
	for _, refund := range sale.Refunds {
		if refund.State != Owed || venue.byHand(refund) {
			continue
		}
		answer := c.gateway.Refund(refund.ID, refund.Charge, refund.Amount)
		if !c.heardFromBank(answer) && !errors.Is(answer, ErrBankRefused) {
			break
		}
		var err error
		sale, err = c.editRefund(ownWork, refund.ID, func(st *step, sale *Sale, refund *Refund) error {
			switch {
			case refund.State != Owed: // somebody else sent it too
			case answer == nil:
				st.repaid(sale, refund)
			default:
				refund.State = Refused
				st.note(aboutRefund(sale, *refund, EventRefundRefused))
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return sale, nil
}

// sendRefundsOf is sendRefunds for a caller whose own change has succeeded.
// It returns nil on a failure, which the reconciler will make good.
func (c *core) sendRefundsOf(code Code) *Sale {
	found, err := Sales{c}.Get(Actor{}, code, ErrNoSuchBooking)
	if err != nil {
		return nil
	}
	sale, _ := c.sendRefunds(found.Sale)
	return sale
}

func (c *core) editRefund(op operation, id PaymentKey, edit func(*step, *Sale, *Refund) error) (*Sale, error) {
	return run(c, op, func(st *step) (*Sale, error) {
		if st.req.Who.kind == tokenActor {
			return nil, Refuse(ErrForbidden, "Only a till can pay out a refund.")
		}
		seats, sale, err := st.lockSale(id.Sale(), ErrNoSuchRefund)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(sale.Refunds, func(r Refund) bool { return r.ID == id })
		if i < 0 {
			return nil, Refuse(ErrNoSuchRefund, "There is no refund %q. \"Needs attention\" lists those that are open.", id)
		}
		edited := sale.clone()
		if err := edit(st, edited, &edited.Refunds[i]); err != nil || edited.Refunds[i] == sale.Refunds[i] {
			return sale, err
		}
		seats.put(st, edited)
		return edited, nil
	})
}

// PayOut claims an owed cash or card-machine refund for the request's till.
// Once it returns, hand the cash over, or key the refund in and call Confirm.
func (r Refunds) PayOut(req Request, id PaymentKey) (*Sale, error) {
	return r.core.editRefund(operation{Request: req, right: MaySell, name: "pay-out", args: id}, id, func(st *step, sale *Sale, refund *Refund) error {
		if err := refund.checkUnclaimed(); err != nil {
			return err
		}
		if !st.venue.byHand(*refund) {
			return Refuse(ErrNothingToSettle, "Refund %s goes through the bank, not the till.", id)
		}
		refund.Till = st.req.Till
		st.claim(sale, refund)
		return nil
	})
}

// PayInCash is a manager's way to settle a card refund that the bank or the
// card machine will not make.
func (r Refunds) PayInCash(req Request, id PaymentKey) (*Sale, error) {
	return r.core.editRefund(operation{Request: req, right: MayManage, name: "pay-in-cash", args: id}, id, func(st *step, sale *Sale, refund *Refund) error {
		if err := refund.checkUnclaimed(); err != nil {
			return err
		}
		if refund.State == Owed && !st.venue.byHand(*refund) {
			return Refuse(ErrRefundClaimed, "Refund %s may already have reached the bank. Wait for its answer.", id)
		}
		refund.To, refund.Charge, refund.Till = ByCash, "", st.req.Till
		st.claim(sale, refund)
		return nil
	})
}

// Confirm says whether the card machine made a claimed refund or, for one that
// is Unconfirmed, whether the cash was handed over. If not, it is owed again.
func (r Refunds) Confirm(req Request, id PaymentKey, made bool) (*Sale, error) {
	return r.core.editRefund(operation{Request: req, right: MaySell, name: "confirm-refund", args: []any{id, made}}, id, func(st *step, sale *Sale, refund *Refund) error {
		switch {
		case refund.Unconfirmed:
			st.confirmCash(sale, refund, made)
		case refund.To != ByCard:
			return Refuse(ErrNothingToSettle, "Refund %s does not go to a card, so the card machine must not make it.", id)
		case refund.State == Repaid && made:
		case refund.State != Claimed:
			return Refuse(ErrNothingToSettle, "Refund %s is %s, and not waiting for the card machine's answer.", id, refund.State)
		case made:
			st.repaid(sale, refund)
		default:
			refund.State = Owed
			st.note(aboutRefund(sale, *refund, EventRefundOwed))
		}
		return nil
	})
}

// ConfirmCash says whether the cash of an Unconfirmed refund was handed over.
// Saying again that it was does nothing.
func (r Refunds) ConfirmCash(req Request, id PaymentKey, handed bool) (*Sale, error) {
	return r.core.editRefund(operation{Request: req, right: MaySell, name: "confirm-cash", args: []any{id, handed}}, id, func(st *step, sale *Sale, refund *Refund) error {
		switch {
		case refund.Unconfirmed:
			st.confirmCash(sale, refund, handed)
		case !handed || refund.To != ByCash || refund.State != Repaid:
			return Refuse(ErrNothingToSettle, "Somebody has already answered for refund %s, which is now %s. Look at the sale before paying anything.", id, refund.State)
		}
		return nil
	})
}

func (st *step) confirmCash(sale *Sale, refund *Refund, handed bool) {
	refund.Unconfirmed = false
	entry := aboutRefund(sale, *refund, EventHandedOver)
	if handed {
		entry.Detail = ""
	} else {
		// The books had it leaving the drawer, where it still is.
		refund.State, entry.Event, entry.Tally = Owed, EventRefundOwed, refund.Reverses.Through(ByCash, -refund.Amount).negated()
	}
	st.note(entry)
}

func (r Refund) checkUnclaimed() error {
	if r.State == CarriedOver {
		return Refuse(ErrRefundClaimed, "The cash of %s has paid towards its sale, so it is not owed.", r.ID)
	}
	if r.State == Claimed || r.State == Repaid {
		return Refuse(ErrRefundClaimed, "Refund %s has already been %s at %s. Do not pay it again.", r.ID, r.State, r.Till)
	}
	return nil
}
