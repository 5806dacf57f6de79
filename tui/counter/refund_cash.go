package counter

import (
	"fmt"
	"slices"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/domain/selling"
	"boxoffice/tui/kit"
)

// confirming marks a request whose cash refunds HandOver will tell of. Until
// the clerk has answered, the records show that they may not have seen it.
func confirming(request domain.Request) domain.Request {
	request.Confirms = true
	return request
}

// handBack tells the clerk to part with cash, and records that they have.
func (d *Desk) handBack(parts []domain.Refund) {
	amount := d.shell.Money(money.Sum(parts, domain.Refund.Handed))
	d.shell.Ask(kit.Question{Title: "Hand back the cash", Figure: amount, Lines: []string{"Give the customer " + amount + " from the drawer."}},
		kit.Binding{Keys: "esc", Label: "done", Do: func() {
			for _, part := range parts {
				d.confirmCash(part, true, nil)
			}
		}})
}

func (d *Desk) confirmCash(refund domain.Refund, handed bool, then func(*domain.Sale)) {
	kit.Do(d.shell, func(request domain.Request) (*domain.Sale, error) {
		return d.Refunds.ConfirmCash(request, refund.ID, handed)
	}, then)
}

// recallCash asks about cash that this till was handing back when it last
// stopped. It waits until somebody is signed in to answer.
func (d *Desk) recallCash() {
	if d.recalledCash || !d.Roster().Allows(d.shell.Who, domain.MaySell) {
		return
	}
	kit.Read(d.shell, d.Attention, func(concerns []selling.Concern) {
		d.recalledCash = true
		for _, concern := range concerns {
			if concern.Kind == selling.CashToVerify && concern.Till.Is(d.shell.Till) {
				d.askIfHandedBack(concern.Refund)
			}
		}
	})
}

func (d *Desk) askIfHandedBack(refund domain.Refund) {
	s, amount := d.shell, d.shell.Money(refund.Handed())
	s.DropTypedAhead()
	s.Ask(kit.Question{Title: "Was the cash handed back?", Figure: amount, Danger: true,
		Lines: []string{fmt.Sprintf("This till stopped while it was refunding %s in cash for %s. Did the customer get it?", amount, refund.ID.Sale())}},
		kit.Binding{Keys: "y Y", Label: "yes", Do: func() { d.confirmCash(refund, true, nil) }},
		kit.Binding{Keys: "x X", Label: "no", Do: func() {
			d.confirmCash(refund, false, func(sale *domain.Sale) { d.offerToPay(sale.Refund(refund.ID)) })
		}},
		kit.Binding{Keys: "u U esc", Label: "not sure", Do: func() {
			s.Remark(d.theme.Warn.Bold, "The question waits under !. Counting the drawer will tell.")
		}})
}

// watchCashTaken offers to pay back the cash of a hold that has just left the
// customer's order unsold, however that came about.
func (d *Desk) watchCashTaken() {
	for _, code := range slices.DeleteFunc(d.cashTakenFor, d.inOrder) {
		d.read(code, func(sale domain.Found) {
			if refund, owed := cashOwed(sale.Sale, d.shell.Now()); owed {
				d.shell.DropTypedAhead()
				d.offerToPay(refund)
			}
		})
	}
	d.cashTakenFor = nil
	for _, sale := range d.wholeOrder() {
		if hasOpenRefund(sale) {
			d.cashTakenFor = append(d.cashTakenFor, sale.ID)
		}
	}
}
