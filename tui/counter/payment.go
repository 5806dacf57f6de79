package counter

import (
	"cmp"
	"errors"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/domain/selling"
	"boxoffice/tui/kit"
)

// phase is how far the payment has got. It is read off the sale, never stored.
type phase int

const (
	choosing  phase = iota // how to pay
	atMachine              // the card machine has the amount
	atBank                 // waiting for the bank
	lapsed                 // a hold has ended unpaid
)

// payment takes the money for the sale in hand, and for the customer's other shows.
type payment struct {
	desk       *Desk
	cash       kit.Field
	gifts      []domain.GiftCode
	dues       selling.Dues // as shown
	problem    error        // why due is not known
	pinned     int          // the number of the attempt that this screen started
	fullReason string       // why a manager returns an exchange's whole difference
	doubled    doubleEnter
	hall       *minimap
}

func newPayment(d *Desk) *payment {
	return &payment{desk: d, cash: kit.Field{Only: kit.Digits + ".,"}, hall: newMinimap(d)}
}

func (p *payment) phase() phase {
	d := p.desk
	if !d.inHand() {
		return lapsed
	}
	switch attempt, open := d.sale.OpenAttempt(); {
	case open && attempt.Card == domain.MachineCard:
		return atMachine
	case open:
		return atBank
	case d.live() && !slices.ContainsFunc(d.others, d.ended):
		return choosing
	}
	return lapsed
}

func (p *payment) in(phases ...phase) func() bool {
	return func() bool { return slices.Contains(phases, p.phase()) }
}

// withCash is the payment so far, with some cash and no card. It is for the sums on the screen, or none.
func (p *payment) withCash(cash money.Amount) selling.Payment {
	sale, whole, shown := p.desk.sale, p.desk.wholeOrder(), p.dues
	return selling.Payment{
		Hold: sale.ID, With: whole[1:].Codes(), Seal: whole.Seal(), Expect: &shown, Gifts: p.gifts, Cash: cash,
		Exchange: sale.Replaces.Booking, ExchangeSeats: sale.Replaces.Seats, Full: p.fullReason != "", Reason: p.fullReason,
	}
}

func (p *payment) reckon(order selling.Payment) (selling.Dues, error) {
	return p.desk.Payments.Due(p.desk.shell.Preview(), order)
}

func (p *payment) Refresh() {
	d := p.desk
	if !d.inHand() {
		d.shell.Pop()
		return
	}
	kit.Fetch(d.shell, func() (selling.Dues, error) {
		if p.phase() != choosing {
			return selling.Dues{}, nil
		}
		return p.reckon(p.withCash(0))
	}, func(sums selling.Dues, err error) {
		p.dues, p.problem = sums, err
		if !d.shell.Asking() {
			p.doubled.start(d.Clock.Now())
		}
	})
	p.hall.refresh(d.sale.Show, d.sale.Sale)
}

func (p *payment) Type(key tea.KeyMsg) bool {
	if d := p.desk; p.doubled.drops(kit.KeyName(key), d.Clock.Now()) {
		d.shell.Remark(d.theme.Warn.Style, "Nothing is paid yet. Check the amount, then press enter.")
		return true
	}
	return p.phase() == choosing && key.Type != tea.KeyLeft && key.Type != tea.KeyRight && p.cash.Type(key)
}

func (p *payment) Keys() []kit.Binding {
	d := p.desk
	ready := func() bool { return p.phase() == choosing && p.problem == nil }
	owing := func() bool { return ready() && p.dues.Due > 0 }
	typed := func() bool { return p.phase() == choosing && p.cash.Value() != "" }
	settle := func(approved bool) func() { return func() { p.settle(approved) } }
	return append([]kit.Binding{
		{Keys: "enter", Label: "take cash", Help: "after an amount: take cash, and show the change", Do: p.takeCash, When: func() bool { return ready() && typed() }},
		{Keys: "enter", Label: "card", Help: "take a card", Do: func() { p.send(p.withCard(0)) }, When: owing},
		{Keys: "enter", Label: "confirm", Help: "with nothing to pay: finish the sale", Do: func() { p.send(p.withCash(0)) }, When: ready},
		{Name: "0-9", Label: "cash", Help: "type the cash handed over: 20 is 20.00", When: owing},
		{Keys: "=", Label: "exact cash", Help: "take exact cash", Do: func() { p.send(p.withCash(p.dues.InCash())) }, When: owing},
		{Keys: "F", Label: "return it all", Help: "return an exchange's whole difference, with a reason and a manager", Do: p.askWhyInFull, When: func() bool { return ready() && p.dues.Kept > 0 }},
		{Keys: "g", Label: "gift card", Help: "pay from a gift card (or scan it)", Do: p.askForGift, When: owing},
		{Keys: "G", Label: "no gift cards", Help: "take the gift cards off the payment", Do: p.dropGifts, When: func() bool { return p.phase() == choosing && len(p.gifts) > 0 }},
		{Keys: "down right j l up left k h", Name: "↑↓", Label: "test card", Help: "choose the practice bank's card", On: p.turnCard, When: func() bool { return owing() && p.practice() }},
		{Keys: "y Y", Label: "approved", Help: "the card machine approved it", Do: settle(true), When: p.in(atMachine)},
		{Keys: "x X", Label: "declined", Help: "the card machine declined it", Do: settle(false), When: p.in(atMachine)},
		{Keys: "u U", Label: "not sure", Help: "not sure what the machine did: keep the seats pinned, to settle later", Do: p.unsure, When: p.in(atMachine)},
		{Keys: "esc enter n", Do: p.insist, When: p.in(atMachine), Quiet: true},
		{Keys: "o", Label: "hand back", Help: "hand back cash that was taken with a card that failed", Do: func() { d.repay(d.sale.Sale) }, When: func() bool { return d.inHand() && hasOpenRefund(d.sale.Sale) }},
		{Keys: "p", Label: "hold again", Help: "after an expiry: hold the same seats again", Do: d.holdOrderAgain, When: p.in(lapsed)},
		{Keys: "w", Label: "pay without it", Help: "leave out another show whose hold has ended", Do: d.dropLapsed, When: func() bool { return p.phase() == lapsed && d.live() }},
		{Keys: "esc", Label: "clear", Help: "clear the cash typed", Do: func() { p.cash.Set("") }, When: typed},
		{Keys: "esc", Label: "back", Do: d.shell.Pop, When: p.in(choosing, lapsed)},
		{Keys: "n esc", Label: "next customer", Help: "park the sale; its result is announced when it comes", Do: d.nextCustomer},
		{Keys: "c", Label: "coupon", Help: "apply or remove a coupon", Do: d.askForCoupon, When: p.in(choosing)},
	}, d.orderKeys()...)
}

func (p *payment) practice() bool { return p.desk.shell.Venue().Practice() }

// cards are the test cards on offer, with the place of the one selected.
func (p *payment) cards() (cards []domain.TestCard, selected int) {
	d := p.desk
	cards = d.Cards
	selected = slices.IndexFunc(cards, func(c domain.TestCard) bool { return c.Card == d.card })
	if selected >= 0 {
		return cards, selected
	}
	if d.card != "" || len(cards) == 0 {
		return slices.Concat(cards, []domain.TestCard{{Card: cmp.Or(d.card, "ok")}}), len(cards)
	}
	return cards, 0
}

func (p *payment) turnCard(key string) {
	if p.desk.shell.Scrolling() {
		return
	}
	cards, selected := p.cards()
	by := kit.Vertical(key, 1) + kit.Sideways(key)
	p.desk.card = cards[(selected+by+len(cards))%len(cards)].Card
}

// withCard puts on a card whatever the cash does not pay.
func (p *payment) withCard(cash money.Amount) selling.Payment {
	order := p.withCash(cash)
	order.Card = domain.MachineCard
	if p.practice() {
		cards, selected := p.cards()
		order.Card = cards[selected].Card
	}
	return order
}

func (p *payment) send(order selling.Payment) {
	d, show := p.desk, p.desk.sale.Showing
	p.cash.Set("")
	d.card, d.tried = "", order.Hold
	kit.Try(d.shell, func(request domain.Request) (selling.Receipt, error) {
		return d.Payments.Start(confirming(request), order)
	},
		func(receipt selling.Receipt, err error) {
			if err != nil {
				p.tellFailure(failureTitle(err), domain.CleanText(err.Error()), errors.Is(err, domain.ErrPaymentDeclined))
				return
			}
			p.pinned = receipt.Attempt.Number
			p.answered(receipt, show)
		})
}

// tellFailure stops the clerk. After a decline enter leads back to the ways of
// paying, and one that is doubled or held down goes no further.
func (p *payment) tellFailure(title, why string, declined bool) {
	d := p.desk
	if d.shell.DropTypedAhead(); !declined {
		d.shell.Alert(title, why)
		return
	}
	d.shell.Ask(kit.Question{Title: title, Lines: []string{why}, Danger: true},
		kit.Binding{Keys: "enter", Label: "try again", Do: func() { p.doubled.arm(); p.doubled.start(d.Clock.Now()) }},
		kit.Binding{Keys: "esc", Label: "dismiss"})
}

func failureTitle(err error) string {
	switch domain.CodeOf(err) {
	case domain.ErrPaymentUnknown, domain.ErrPaymentInProgress:
		return "Do not take payment again"
	case domain.ErrStorage: // the change may be on disk all the same
		return "Stop"
	default:
		return "Not paid"
	}
}

func (p *payment) answered(receipt selling.Receipt, show domain.Show) {
	d := p.desk
	d.sale = domain.Found{Sale: receipt.Sale, Showing: show}
	switch {
	case receipt.AlreadyPaid:
		d.noticeSold(d.sale, false)
	case receipt.Booking != nil:
		d.finish(d.sale)
	case receipt.Attempt.State != domain.Pending:
		d.noticeUnpaid(d.sale)
	}
}

func (p *payment) settle(approved bool) {
	d, sale := p.desk, p.desk.sale
	attempt, _ := sale.OpenAttempt()
	kit.Do(d.shell, func(request domain.Request) (selling.Receipt, error) {
		return d.Payments.Settle(request, selling.Verdict{Hold: sale.ID, Attempt: attempt.Number, Approved: approved})
	}, func(receipt selling.Receipt) { p.answered(receipt, sale.Showing) })
}

func (p *payment) unsure() {
	d := p.desk
	d.nextCustomer()
	d.shell.Remark(d.theme.Warn.Bold, "The seats stay pinned. Look at the machine's last receipt, then press tab to answer. Do not take payment again.")
}

func (p *payment) insist() {
	p.desk.shell.Remark(p.desk.theme.Warn.Bold, "What did the card machine say? y is approved, x declined and u not sure.")
}

func (p *payment) askWhyInFull() {
	p.desk.shell.Prompt("Return the whole difference", &kit.Field{Label: "Reason"}, func(reason string) {
		p.fullReason = reason
		p.desk.shell.Reload()
	})
}

func (p *payment) askForGift() {
	p.desk.shell.Prompt("Pay from a gift card", &kit.Field{Label: "Code", Code: true}, p.addGift)
}

// Scan takes a gift card as a tender. It still needs enter, so a scan never pays.
func (p *payment) Scan(code string) {
	p.doubled.arm()
	if isGiftCode(code) && p.phase() == choosing {
		p.addGift(code)
	} else {
		p.desk.Scan(code)
	}
}

func (p *payment) addGift(code string) {
	if p.phase() != choosing {
		return
	}
	s, order := p.desk.shell, p.withCash(0)
	order.Gifts = append(slices.Clone(order.Gifts), domain.ParseCode[domain.GiftCode](code))
	kit.Read(s, func() (selling.Dues, error) { return p.reckon(order) }, func(sums selling.Dues) {
		s.Say("The gift card pays %s.", s.Money(p.dues.Due-sums.Due))
		p.gifts = order.Gifts
		s.Reload()
	})
}

func (p *payment) dropGifts() {
	p.gifts = nil
	p.desk.shell.Reload()
}
