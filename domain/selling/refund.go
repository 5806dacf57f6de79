package selling

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"boxoffice/domain"
	"boxoffice/domain/internal/step"
	"boxoffice/domain/money"
)

// refundLines journals lines that have just ended, and owes their Refunded
// amounts, with all that was kept of terms.kept. It edits sale, which must be a clone.
func refundLines(st *step.Step, sale *domain.Sale, event domain.Event, terms cancelTerms) money.Amount {
	if len(terms.lines) == 0 {
		event = domain.EventKeptReturned
	}
	entry := domain.Entry{Event: event, Stem: sale.ID.Stem(), Sale: sale.ID, Detail: terms.reason, Till: terms.till}
	var gifts, tax money.Amount
	for _, i := range terms.lines {
		line := sale.Booking.Lines[i]
		sale.Booking.Lines[i].RefundedBy = len(sale.Refunds) + 1
		entry.Amount += line.Refunded
		tax += line.Refunded.IncludedTax(line.TaxRate)
		switch line.Kind {
		case domain.TicketLine:
			entry.Seats = append(entry.Seats, line.Seat)
		case domain.GiftLine:
			gifts += line.Refunded
			st.AdjustGift(line.Gift, -line.Refunded, 0)
		case domain.ItemLine:
		}
	}
	for _, i := range terms.kept {
		line := &sale.Booking.Lines[i]
		entry.Amount, tax = entry.Amount+line.Kept(), tax+line.KeptTax()
		line.Waived, line.WaivedBy = line.Waived+line.Kept(), len(sale.Refunds)+1
	}
	st.Note(entry)
	freeCoupon(st, sale, terms)

	back := takeBack(sale.Booking, entry.Amount)
	if terms.toGift != "" && entry.Amount > 0 {
		if terms.toGift == NewGiftCard {
			terms.toGift = st.IssueGift(0)
		}
		back = []domain.Tender{{Kind: domain.ByGift, Amount: entry.Amount, Gift: terms.toGift}}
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
		part, rounding := back[i], money.Amount(0)
		if part.Kind == domain.ByCash {
			rounding = cashToHandBack(st, sale, part.Amount) - part.Amount
		}
		refund := addRefund(st, sale, domain.Refund{
			To: part.Kind, Amount: part.Amount, Rounding: rounding, Gift: part.Gift, Charge: part.Charge,
			Till: terms.till, Reason: cmp.Or(terms.reason, string(event)),
			Reverses: domain.Tally{Refunds: takings[i], GiftsSold: -giftShares[i], Tax: -taxShare},
		})
		st.Note(aboutRefund(sale, *refund, domain.EventRefundOwed))
		if refund.To == domain.ByGift || terms.handOver && st.Venue.PaidByHand(*refund) {
			claim(st, sale, refund)
		}
	}
	return entry.Amount
}

// takeBack draws an amount from the booking's tenders, gift cards first and
// cash last, each up to what it has not yet had back. Cash is one part, so that it is rounded once.
func takeBack(b *domain.Booking, amount money.Amount) (parts []domain.Tender) {
	for _, kind := range []domain.TenderKind{domain.ByGift, domain.ByCard, domain.ByCash} {
		for i := range b.Tenders {
			tender := &b.Tenders[i]
			if part := min(amount, tender.Amount-tender.Returned); tender.Kind == kind && part > 0 {
				tender.Returned += part
				amount -= part
				if n := len(parts); n > 0 && parts[n-1].Kind == domain.ByCash {
					parts[n-1].Amount += part
					continue
				}
				parts = append(parts, domain.Tender{Kind: kind, Amount: part, Gift: tender.Gift, Charge: tender.Charge})
			}
		}
	}
	return parts
}

// owe adds a refund to sale, which must be a clone, and journals it.
func owe(st *step.Step, sale *domain.Sale, refund domain.Refund) {
	st.Note(aboutRefund(sale, *addRefund(st, sale, refund), domain.EventRefundOwed))
}

func addRefund(st *step.Step, sale *domain.Sale, refund domain.Refund) *domain.Refund {
	refund.ID = domain.PaymentKey(string(sale.ID) + "-R" + strconv.Itoa(len(sale.Refunds)+1))
	refund.State, refund.At = domain.Owed, st.Now
	sale.Refunds = append(sale.Refunds, refund)
	return &sale.Refunds[len(sale.Refunds)-1]
}

// claim pays a refund that needs nobody's confirmation, and reserves one for
// the card machine.
func claim(st *step.Step, sale *domain.Sale, refund *domain.Refund) {
	if refund.To != domain.ByCard {
		repaid(st, sale, refund)
		return
	}
	refund.State = domain.Claimed
	st.Note(aboutRefund(sale, *refund, domain.EventRefundClaimed))
}

func repaid(st *step.Step, sale *domain.Sale, refund *domain.Refund) {
	refund.State, refund.Unconfirmed = domain.Repaid, refund.To == domain.ByCash && st.Request.Confirms
	if refund.To == domain.ByGift {
		st.AdjustGift(refund.Gift, refund.Amount, 0)
	}
	entry := aboutRefund(sale, *refund, domain.EventRefunded)
	entry.Tally = refund.PaidOut()
	st.Note(entry)
}

func aboutRefund(sale *domain.Sale, refund domain.Refund, event domain.Event) domain.Entry {
	return domain.Entry{Event: event, Stem: sale.ID.Stem(), Sale: sale.ID, Amount: refund.Handed(), Till: refund.Till, Detail: string(refund.To)}
}

// sendRefunds sends the sale's card refunds to the bank, each under its own
// key. They are on disk already, so one that fails is simply sent again later.
func (c *core) sendRefunds(sale *domain.Sale) (*domain.Sale, error) {
	venue := c.Settings().Venue
	for _, refund := range sale.Refunds {
		if refund.State != domain.Owed || venue.PaidByHand(refund) {
			continue
		}
		answer := c.gateway.Refund(refund.ID, refund.Charge, refund.Amount)
		if !c.heardFromBank(answer) && !errors.Is(answer, domain.ErrBankRefused) {
			break
		}
		var err error
		sale, err = c.editRefund(step.OwnWork, refund.ID, func(st *step.Step, sale *domain.Sale, refund *domain.Refund) error {
			switch {
			case refund.State != domain.Owed: // somebody else sent it too
			case answer == nil:
				repaid(st, sale, refund)
			default:
				refund.State = domain.Refused
				st.Note(aboutRefund(sale, *refund, domain.EventRefundRefused))
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return sale, nil
}

// Send sends a booking's card refunds now. One that fails is left to the reconciler.
func (r Refunds) Send(booking domain.Code) { r.core.sendRefundsOf(booking) }

// sendRefundsOf is sendRefunds for a caller whose own change has succeeded.
// It returns nil on a failure, which the reconciler will make good.
func (c *core) sendRefundsOf(code domain.Code) *domain.Sale {
	found, err := Sales{c}.Get(domain.Actor{}, code, domain.ErrNoSuchBooking)
	if err != nil {
		return nil
	}
	sale, _ := c.sendRefunds(found.Sale)
	return sale
}

func (c *core) editRefund(op step.Operation, id domain.PaymentKey, edit func(*step.Step, *domain.Sale, *domain.Refund) error) (*domain.Sale, error) {
	return Run(c.Runner, op, func(st *step.Step) (*domain.Sale, error) {
		if st.Request.Who.IsToken() {
			return nil, domain.Refuse(domain.ErrForbidden, "Only a till can pay out a refund.")
		}
		seats, sale, err := st.LockSale(id.Sale(), domain.ErrNoSuchRefund)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(sale.Refunds, func(r domain.Refund) bool { return r.ID == id })
		if i < 0 {
			return nil, domain.Refuse(domain.ErrNoSuchRefund, "There is no refund %q. \"Needs attention\" lists those that are open.", id)
		}
		edited := sale.Clone()
		if err := edit(st, edited, &edited.Refunds[i]); err != nil || edited.Refunds[i] == sale.Refunds[i] {
			return sale, err
		}
		seats.Amend(edited)
		return edited, nil
	})
}

// PayOut claims an owed cash or card-machine refund for the request's till.
// Once it returns, hand the cash over, or key the refund in and call Confirm.
func (r Refunds) PayOut(req domain.Request, id domain.PaymentKey) (*domain.Sale, error) {
	return r.core.editRefund(step.Sell(req, "pay-out", id), id, func(st *step.Step, sale *domain.Sale, refund *domain.Refund) error {
		if err := checkUnclaimed(refund); err != nil {
			return err
		}
		if !st.Venue.PaidByHand(*refund) {
			return domain.Refuse(domain.ErrNothingToSettle, "Refund %s goes through the bank, not the till.", id)
		}
		refund.Till = st.Request.Till
		claim(st, sale, refund)
		return nil
	})
}

// PayInCash is a manager's way to settle a card refund that the bank or the
// card machine will not make.
func (r Refunds) PayInCash(req domain.Request, id domain.PaymentKey) (*domain.Sale, error) {
	return r.core.editRefund(step.Operation{Request: req, Right: domain.MayManage, Name: "pay-in-cash", Args: id}, id, func(st *step.Step, sale *domain.Sale, refund *domain.Refund) error {
		if err := checkUnclaimed(refund); err != nil {
			return err
		}
		if refund.State == domain.Owed && !st.Venue.PaidByHand(*refund) {
			return domain.Refuse(domain.ErrRefundClaimed, "Refund %s may already have reached the bank. Wait for its answer.", id)
		}
		if refund.To != domain.ByCash {
			refund.To, refund.Charge, refund.Rounding = domain.ByCash, "", st.Venue.Rounding(refund.Amount)
		}
		refund.Till = st.Request.Till
		claim(st, sale, refund)
		return nil
	})
}

// checkUnclaimed refuses a refund that a till has paid or is paying.
func checkUnclaimed(r *domain.Refund) error {
	switch r.State {
	case domain.CarriedOver:
		return domain.Refuse(domain.ErrRefundClaimed, "The cash of %s has paid towards its sale, so it is not owed.", r.ID)
	case domain.Claimed:
		return domain.Refuse(domain.ErrRefundClaimed, "Refund %s is already being made on the card machine at %s. Do not pay it again.", r.ID, r.Till)
	case domain.Repaid:
		return domain.Refuse(domain.ErrRefundClaimed, "Refund %s has already been paid at %s. Do not pay it again.", r.ID, r.Till)
	}
	return nil
}

// Confirm says whether the card machine made a claimed refund or, for one that
// is Unconfirmed, whether the cash was handed over. If not, it is owed again.
func (r Refunds) Confirm(req domain.Request, id domain.PaymentKey, made bool) (*domain.Sale, error) {
	return r.core.editRefund(step.Sell(req, "confirm-refund", []any{id, made}), id, func(st *step.Step, sale *domain.Sale, refund *domain.Refund) error {
		switch {
		case refund.Unconfirmed:
			confirmCash(st, sale, refund, made)
		case refund.To != domain.ByCard:
			return domain.Refuse(domain.ErrNothingToSettle, "Refund %s does not go to a card, so the card machine must not make it.", id)
		case refund.State == domain.Repaid && made:
		case refund.State != domain.Claimed:
			return domain.Refuse(domain.ErrNothingToSettle, "Refund %s is %s, and not waiting for the card machine's answer.", id, refund.State.Words())
		case made:
			repaid(st, sale, refund)
		default:
			refund.State = domain.Owed
			st.Note(aboutRefund(sale, *refund, domain.EventRefundOwed))
		}
		return nil
	})
}

// ConfirmCash says whether the cash of an Unconfirmed refund was handed over.
// Saying again that it was does nothing.
func (r Refunds) ConfirmCash(req domain.Request, id domain.PaymentKey, handed bool) (*domain.Sale, error) {
	return r.core.editRefund(step.Sell(req, "confirm-cash", []any{id, handed}), id, func(st *step.Step, sale *domain.Sale, refund *domain.Refund) error {
		switch {
		case refund.Unconfirmed:
			confirmCash(st, sale, refund, handed)
		case !handed || refund.To != domain.ByCash || refund.State != domain.Repaid:
			return domain.Refuse(domain.ErrNothingToSettle, "Somebody has already answered for refund %s. Look at the sale before paying anything.", id)
		}
		return nil
	})
}

func confirmCash(st *step.Step, sale *domain.Sale, refund *domain.Refund, handed bool) {
	refund.Unconfirmed = false
	entry := aboutRefund(sale, *refund, domain.EventHandedOver)
	if handed {
		entry.Detail = ""
	} else {
		// The books had it leaving the drawer, where it still is.
		refund.State, entry.Event, entry.Tally = domain.Owed, domain.EventRefundOwed, refund.PaidOut().Negated()
	}
	st.Note(entry)
}

// freeCoupon gives a use back if the terms, which have just been applied, ended it.
func freeCoupon(st *step.Step, sale *domain.Sale, terms cancelTerms) {
	lines := sale.Booking.Lines
	usedIt := slices.ContainsFunc(terms.lines, func(i int) bool { return lines[i].Kind != domain.GiftLine }) ||
		slices.ContainsFunc(terms.kept, func(i int) bool { return lines[i].Status == domain.Cancelled })
	if usedIt && !sale.Booking.UsesCoupon() {
		st.CountCoupon(sale.Quote.Coupon, -1, 0)
	}
}
