package domain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"boxoffice/domain/money"
	"boxoffice/domain/pricing"
	"boxoffice/domain/seating"
)

// VoidWindow is how long a till may void its last sale.
const VoidWindow = 5 * time.Minute

// Refunds cancels bookings and gets the money back to the customer.
type Refunds struct{ core *core }

// Grounds decide how much a cancellation returns.
type Grounds string

// ByPolicy follows the venue's notice periods; the other two return everything.
const (
	ByPolicy Grounds = ""
	Void     Grounds = "void"     // the till's own last sale, within VoidWindow
	Override Grounds = "override" // a manager's, with a reason
)

// NewGiftCard as Cancellation.ToGift puts the refund on a new gift card.
const NewGiftCard GiftCode = "NEW"

// Cancellation says what to cancel. With no Seats or Items it is all that
// still stands, except gift cards bought along with tickets. An Override also
// returns what the policy kept: of the lines named or, once none stands, of all.
type Cancellation struct {
	Booking Code
	Seats   []seating.Name
	Items   []string // each names one item, or a gift card by its code
	Grounds Grounds
	Reason  string
	ToGift  GiftCode      // refund to this gift card instead of to what paid
	Expect  *money.Amount // if set, the refund must be what a preview showed
}

// Refunded is the outcome of a cancellation.
type Refunded struct {
	*Sale
	Lines     []int // indexes into Booking.Lines
	KeptLines []int // those that had ended earlier, and now return what was kept
	Amount    money.Amount
	Why       string   // why it is that much, for the clerk to read out
	Parts     []Refund // one for each tender. Cash that is Repaid is to be handed over now
}

// cancelTerms is a cancellation once it has been checked.
type cancelTerms struct {
	lines  []int
	kept   []int         // lines that ended earlier, and give back what they kept
	share  money.Percent // of tickets
	full   bool
	reason string
	toGift GiftCode
	// handOver says that the customer is at the till, which therefore claims
	// any cash or card-machine refund in the same change.
	handOver bool
	till     Till
}

// refundFor keeps the notice periods to tickets: an item handed back costs nobody a seat.
func (t cancelTerms) refundFor(line SoldLine) money.Amount {
	if t.full || line.Kind != TicketLine {
		return line.Paid()
	}
	return sum(line.parts(t.share), Inheritance.refundable)
}

// Cancel cancels and refunds. Request.Preview shows the amount first.
func (r Refunds) Cancel(req Request, order Cancellation) (Refunded, error) {
	return r.cancel(operation{Request: req, right: MaySell, name: "cancel", args: order}, func(*step) (Cancellation, error) { return order, nil })
}

// VoidLast voids the till's last sale. Which that is gets decided under the
// key, so a repeat is about the same sale whatever has been sold since.
func (r Refunds) VoidLast(req Request) (Refunded, error) {
	return r.cancel(operation{Request: req, right: MaySell, name: "void-last"}, func(st *step) (order Cancellation, err error) {
		st.peekShared(func(s *shared) { order.Booking, err = s.shifts[st.req.Till.key()].lastSale(st.req.Till) })
		order.Grounds = Void
		return order, err
	})
}

func (r Refunds) cancel(op operation, what func(*step) (Cancellation, error)) (Refunded, error) {
	result, err := run(r.core, op, func(st *step) (Refunded, error) {
		order, err := what(st)
		if err != nil {
			return Refunded{}, err
		}
		seats, sale, err := st.lockBooking(order.Booking)
		if err != nil {
			return Refunded{}, err
		}
		terms, why, err := seats.checkCancellation(st, sale, order)
		if err != nil {
			return Refunded{}, err
		}
		cancelled, amount := seats.cancel(st, sale, terms)
		if order.Expect != nil && *order.Expect != amount {
			return Refunded{}, Refuse(ErrRefundChanged, "The refund is now %s. Look at it again before cancelling.", st.venue.Currency.Format(amount))
		}
		return Refunded{Sale: cancelled, Lines: terms.lines, KeptLines: terms.kept, Amount: amount, Why: why, Parts: cancelled.Refunds[len(sale.Refunds):]}, nil
	})
	if err != nil {
		return result, err
	}
	if !op.Preview {
		result.Sale = cmp.Or(r.core.sendRefundsOf(result.ID), result.Sale)
	}
	// This also brings Parts up to date with the sale.
	return result.shownTo(r.core, op.Who), nil
}

func (s *ShowSeats) checkCancellation(st *step, sale *Sale, order Cancellation) (terms cancelTerms, why string, err error) {
	terms = cancelTerms{full: order.Grounds != ByPolicy, handOver: st.atCounter(), till: st.req.Till, toGift: order.ToGift}
	if order.ToGift != "" && order.ToGift != NewGiftCard {
		st.fetchGifts(order.ToGift)
		if _, found := st.giftCard(order.ToGift); !found {
			return terms, "", noSuchGiftCard(order.ToGift)
		}
	}
	if terms.reason, err = CheckText("reason", order.Reason); err != nil {
		return terms, "", err
	}
	picked, err := s.pickLines(sale, order)
	if err != nil {
		return terms, "", err
	}
	for _, i := range picked {
		if sale.Booking.Lines[i].Stands() {
			terms.lines = append(terms.lines, i)
		} else {
			terms.kept = append(terms.kept, i)
		}
	}
	if err = s.checkReturnable(st, sale, terms.lines, order.Grounds); err != nil {
		return terms, "", err
	}
	switch order.Grounds {
	case ByPolicy:
		terms.share = s.refundShare(st)
		why = s.explainShare(st, sale, terms)
	case Void:
		why, err = "the sale is voided, so everything comes back", st.checkVoid(sale, order)
		terms.reason = cmp.Or(terms.reason, "voided")
	case Override:
		why, err = "a manager's full refund", st.checkFullRefund(terms.reason)
		if len(terms.lines) == 0 {
			why = "a manager returns what was kept"
		}
	default:
		err = Refuse(ErrInvalidInput, "%q is no ground for a refund.", order.Grounds)
	}
	return terms, why, err
}

func (st *step) checkFullRefund(reason string) error {
	err := st.needManager("A full refund")
	if err == nil && reason == "" && !st.req.Preview {
		err = Refuse(ErrInvalidInput, "A full refund needs a reason.")
	}
	return err
}

func (s *ShowSeats) refundShare(st *step) money.Percent {
	var policy pricing.RefundPolicy = st.venue.Rules.Refunds
	return policy.Share(s.show.Start.Sub(st.now))
}

func (s *ShowSeats) explainShare(st *step, sale *Sale, terms cancelTerms) string {
	picked := func(is func(SoldLine) bool) bool {
		return slices.ContainsFunc(terms.lines, func(i int) bool { return is(sale.Booking.Lines[i]) })
	}
	if !picked(func(l SoldLine) bool { return l.Kind == TicketLine }) {
		return "items come back in full"
	}
	capped := picked(func(l SoldLine) bool { return terms.refundFor(l) < l.Paid().Share(terms.share) })
	return explainPolicy(s.show.Start.Sub(st.now), terms.share, capped)
}

// explainPolicy says what tickets get back at some notice. capped says that an earlier exchange makes it less.
func explainPolicy(left time.Duration, share money.Percent, capped bool) string {
	refund := "a " + share.String() + " refund"
	switch share {
	case 0:
		refund = "no refund"
	case money.Whole:
		refund = "a full refund"
	}
	why := "with " + notice(left) + " to go, tickets get " + refund
	if capped {
		why += ", less after an earlier exchange"
	}
	return why
}

// notice rounds down, so it never claims a period that was just missed.
func notice(d time.Duration) string {
	switch day := 24 * time.Hour; {
	case d >= 3*day:
		return Count(int(d/day), "day")
	case d >= time.Hour:
		return fmt.Sprintf("%dh %02dm", d/time.Hour, d%time.Hour/time.Minute)
	}
	return Count(int(d/time.Minute), "minute")
}

// pickLines finds the lines that a cancellation or an exchange means. By policy they all stand.
func (s *ShowSeats) pickLines(sale *Sale, order Cancellation) (picked []int, err error) {
	lines := sale.Booking.Lines
	if len(order.Seats)+len(order.Items) == 0 {
		return sale.pickAll(order.Grounds)
	}
	names := slices.Clone(order.Items)
	for _, seat := range order.Seats {
		names = append(names, string(seat))
	}
	var seats []int
	for _, name := range names {
		i, err := sale.pickLine(name, picked, order.Grounds)
		if err != nil {
			return nil, err
		}
		picked = append(picked, i)
		if seat, exists := s.plan.Index(lines[i].Seat); exists && lines[i].Stands() {
			seats = append(seats, seat)
		}
	}
	slices.Sort(picked)
	slices.Sort(seats)
	return picked, s.checkSofas(seats)
}

func (s *Sale) pickAll(grounds Grounds) ([]int, error) {
	var standing, kept []int
	for i, line := range s.Booking.Lines {
		if line.Stands() && (line.Kind != GiftLine || grounds == Void || s.ID.Stem().Seatless()) {
			standing = append(standing, i)
		} else if line.Forfeit() > 0 {
			kept = append(kept, i)
		}
	}
	switch status := s.Booking.Lines[0].Status; {
	case len(standing) > 0 && grounds == Void:
		return append(standing, kept...), nil
	case len(standing) > 0:
		return standing, nil
	case len(kept) == 0:
		return nil, Refuse(ErrAlreadyCancelled, "Booking %s has already been %s. Nothing is left to refund.", s.ID, status)
	case grounds != Override:
		return nil, Refuse(ErrAlreadyCancelled, "Booking %s has already been %s. A manager's full refund returns what was kept.", s.ID, status)
	}
	return kept, nil
}

func (s *Sale) pickLine(name string, picked []int, grounds Grounds) (int, error) {
	err := Refuse(ErrInvalidSeats, "Booking %s has no %q, or not that many. Look at the booking for what it has.", s.ID, name)
	for i, line := range s.Booking.Lines {
		named := strings.EqualFold(line.Name(), name) || line.Kind == GiftLine && slices.Contains([]GiftCode{line.Gift, line.Gift.Masked()}, ParseCode[GiftCode](name))
		if !named || slices.Contains(picked, i) {
			continue
		}
		if line.Stands() || grounds == Override && line.Forfeit() > 0 {
			return i, nil
		}
		err = Refuse(ErrAlreadyCancelled, "%s in booking %s has already been %s.", line.Name(), s.ID, line.Status)
	}
	return 0, err
}

// checkReturnable is the one rule for what can be cancelled or exchanged.
func (s *ShowSeats) checkReturnable(st *step, sale *Sale, lines []int, grounds Grounds) error {
	for _, i := range lines {
		switch line := sale.Booking.Lines[i]; {
		case line.ExchangeFor != "":
			return beingExchanged(line)
		case line.Status == Admitted && grounds != Override:
			return Refuse(ErrAlreadyAdmitted, "%s has been admitted. Only a manager can refund it.", line.Seat)
		case line.Kind == TicketLine && grounds == ByPolicy && !st.now.Before(s.show.Start):
			return Refuse(ErrShowStarted, "%s started on %s. Only a manager can refund it now.", s.show.Title, st.venue.When(s.show.Start))
		case line.Kind != TicketLine:
			if err := s.checkItemReturnable(st, sale.Booking, line, grounds); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkItemReturnable wants a manager once the visit is over, when nobody can hand the item back.
func (s *ShowSeats) checkItemReturnable(st *step, booking *Booking, line SoldLine, grounds Grounds) error {
	if line.Kind == GiftLine {
		if card, _ := st.giftCard(line.Gift); card.Balance-card.Reserved < line.Price {
			return Refuse(ErrGiftCardRefused, "Gift card %s has been spent from, so it cannot be refunded.", line.Gift.Masked())
		}
	}
	switch seatless := s.stem.Seatless(); {
	case grounds != ByPolicy:
	case seatless && st.venue.DayOf(st.now) > st.venue.DayOf(booking.At):
		return st.needManager("Refunding an item sold on an earlier day")
	case !seatless && !st.now.Before(s.show.Start):
		return st.needManager("Refunding an item once the show has started")
	}
	return nil
}

func (st *step) checkVoid(sale *Sale, order Cancellation) error {
	booking := sale.Booking
	// Under data format 1 a token could have a till's name, and so share its shift.
	byToken := sale.Token != "" && booking.Clerk == sale.Token
	switch {
	case !st.atCounter() || byToken || st.share().shifts[st.req.Till.key()].LastSale != sale.ID:
		return Refuse(ErrCannotVoid, "A till can void only its own last sale. Cancel %s instead.", sale.ID)
	case st.now.Sub(booking.At) > VoidWindow:
		return Refuse(ErrCannotVoid, "The last sale is more than %d minutes old. Cancel it instead.", int(VoidWindow.Minutes()))
	case len(order.Seats)+len(order.Items) > 0:
		return Refuse(ErrCannotVoid, "A void takes back the whole sale.")
	case sale.Attempts[len(sale.Attempts)-1].Exchange != nil:
		// A void returns everything, which would undo the exchange's cap.
		return Refuse(ErrCannotVoid, "An exchange cannot be voided. Exchange it again, or cancel it.")
	case slices.ContainsFunc(booking.Lines, func(l SoldLine) bool { return l.Status == Exchanged }):
		return Refuse(ErrCannotVoid, "Part of the sale has been exchanged, so it cannot be taken back whole. Cancel the rest instead.")
	}
	return nil
}

func (st *step) setStatus(line *SoldLine, status LineStatus) {
	line.Status, line.Changed, line.ChangedAt = status, st.now, st.req.Till
}
