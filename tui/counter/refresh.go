package counter

import (
	"fmt"
	"slices"

	"boxoffice/domain"
	"boxoffice/domain/office"
	"boxoffice/tui/kit"
)

// changes are what one refresh reads from the box office.
type changes struct {
	entries []domain.Entry
	cursor  office.Cursor
	parked  []domain.Found
	before  []domain.Found // the sales that the desk knew of
	after   []domain.Found // the same sales now
}

// Refresh reads what has changed, and announces what became of this till's
// sales. It compares the sales themselves rather than trusting the feed, which
// drops entries in a rush and has none for an expiry until the sweep.
func (d *Desk) Refresh() {
	kit.Read(d.shell, d.readChanges, func(n changes) {
		d.parked = slices.DeleteFunc(n.parked, func(sale domain.Found) bool { return d.inOrder(sale.ID) })
		for i, after := range n.after {
			d.notice(n.before[i], after)
		}
		d.lapsed = slices.DeleteFunc(d.lapsed, func(sale domain.Found) bool { return !d.shell.Warned(string(sale.ID)) })
		d.followFeed(n.entries)
		d.cursor = n.cursor
		d.watchCashTaken()
	})
	d.recallCash()
}

func (d *Desk) readChanges() (n changes, err error) {
	n.entries, n.cursor = d.FeedSince(d.cursor)
	if n.parked, err = d.Sales.Parked(d.shell.Till); err != nil {
		return n, err
	}
	n.before = slices.DeleteFunc(slices.Clone(d.parked), func(sale domain.Found) bool { return d.inOrder(sale.ID) })
	n.before = append(n.before, d.shows()...)
	n.after = make([]domain.Found, len(n.before))
	for i, known := range n.before {
		if at := slices.IndexFunc(n.parked, sameAs(known)); at >= 0 {
			n.after[i] = n.parked[at]
		} else if n.after[i], err = d.get(known.ID); err != nil {
			return n, err
		}
	}
	return n, nil
}

func (d *Desk) notice(before, after domain.Found) {
	inHand := d.holds(after.ID)
	if inHand {
		d.sale = after
	}
	d.updateOther(after)
	wasPinned := before.Pinned()
	switch {
	case (after.Booking != nil || wasPinned && !after.Pinned()) && !d.speaksForPayment(after):
	case after.Booking != nil:
		d.noticeSold(after, (wasPinned || d.tried == after.ID) && after.Booking.Till.Is(d.shell.Till))
	case wasPinned && !after.Pinned():
		d.noticeUnpaid(after)
	case d.inOrder(after.ID) || after.End != domain.Expired && !after.RunOut(d.Clock.Now()):
	case slices.ContainsFunc(d.parked, sameAs(after)): // it ran out just after the list was read
	case hasOpenRefund(after.Sale):
		d.noticeUnpaid(after)
	case d.shell.Warned(string(after.ID)):
		d.lapsed = append(d.lapsed, after)
	default:
		d.shell.Announce(d.theme.Warn.Style, fmt.Sprintf("A parked sale has expired: %s.", d.describe(after)))
	}
}

func (d *Desk) noticeSold(sale domain.Found, byUs bool) {
	s, inHand := d.shell, d.holds(sale.ID)
	switch {
	case byUs && inHand && d.atPayment():
		d.finish(sale)
		return
	case byUs:
		s.Announce(d.theme.Good.Bold, fmt.Sprintf("Approved: %s. Booking %s; L opens it.", d.describePayment(sale), sale.ID))
		d.wrapUp(sale)
	case inHand:
		s.DropTypedAhead()
		s.Alert("Already paid", fmt.Sprintf("This sale has just been paid at %s. Take no money.", sale.Booking.Till))
	default:
		s.Announce(d.theme.Good.Style, fmt.Sprintf("Paid at %s: %s.", sale.Booking.Till, d.describePayment(sale)))
	}
	if inHand {
		d.sale = domain.Found{}
		d.others = slices.DeleteFunc(d.others, func(other domain.Found) bool { return slices.Contains(sale.Booking.Together, other.ID) })
		if d.atPayment() {
			s.Home(newBooking(d, sale.ID))
		}
	}
}

func (d *Desk) noticeUnpaid(sale domain.Found) {
	if screen, paying := d.shell.Top().(*payment); paying && d.holds(sale.ID) {
		screen.tellFailure("Not paid", d.whyUnpaid(sale.Sale), d.live())
		return
	}
	text := fmt.Sprintf("Not paid: %s. %s", d.describePayment(sale), d.whyUnpaid(sale.Sale))
	if !d.holds(sale.ID) {
		text += " Press tab."
		if !slices.ContainsFunc(d.parked, sameAs(sale)) {
			d.lapsed = append(d.lapsed, sale)
		}
	}
	d.shell.Warn(string(sale.ID), text)
}

// whyUnpaid explains a sale whose last attempt ended with no booking.
func (d *Desk) whyUnpaid(sale *domain.Sale) string {
	why, now := sale.LastAttempt().WhyFailed(), d.shell.Now()
	if sale.End == domain.Withdrawn {
		why = "A manager has withdrawn the hold; anything charged will be refunded."
	}
	if sale.End == domain.Expired || sale.RunOut(now) {
		why += " The hold has expired."
	}
	if cash := sale.CashTaken(now); cash > 0 {
		why += fmt.Sprintf(" Keep the %s in cash: it pays towards the next try.", d.shell.Money(cash))
	} else if refund, owed := cashOwed(sale, now); owed {
		why += fmt.Sprintf(" %s in cash is owed back.", d.shell.Money(refund.Handed()))
	}
	return why
}
