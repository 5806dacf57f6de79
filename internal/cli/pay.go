package cli

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"boxoffice/domain"
	"boxoffice/domain/selling"
	"boxoffice/internal/wire"
)

// tenderFlags say how something is paid.
type tenderFlags struct {
	gifts             []string
	card, cash, quote string
}

func (t *tenderFlags) bind(f *pflag.FlagSet) {
	f.StringArrayVar(&t.gifts, "gift", nil, "a gift card's `code`; repeat it for more")
	f.StringVar(&t.cash, "cash", "", "the `amount` of cash handed over")
	f.StringVar(&t.card, "card", "", "the `card` that takes the rest: terminal, or in practice ok, decline, slow, slow:3s, timeout, lost or down")
}

func (t *tenderFlags) bindForHold(f *pflag.FlagSet) {
	t.bind(f)
	f.StringVar(&t.quote, "quote", "", "pay only if the hold still has this `seal`, from its JSON")
}

func (t *tenderFlags) payment(c *call, hold domain.Code) (payment selling.Payment, err error) {
	payment = selling.Payment{Hold: hold, Card: domain.Card(strings.ToLower(t.card)), Seal: domain.Seal(t.quote)}
	for _, code := range t.gifts {
		payment.Gifts = append(payment.Gifts, domain.ParseCode[domain.GiftCode](code))
	}
	if c.given.Changed("cash") {
		payment.Cash, err = c.amount("--cash", t.cash)
	}
	return payment, err
}

func payCommand() command {
	var flags tenderFlags
	return command{
		use: "pay HOLD", short: "Pay for a hold", answer: wire.Booking{}, changes: true, flags: flags.bindForHold,
		long: "Gift cards go first, then cash, and the card takes the rest. With --card terminal the hold is pinned and the answer is " +
			"the hold, with the status \"paying\" and the amount due: key that into the card machine, then run \"settle\". " +
			"If the card fails, cash taken with it stays on the hold and pays towards the next try. Beside a card, --cash is the whole cash part, including that.",
		example: "boxoffice pay K7QM4XPD --cash 50.00\nboxoffice pay K7QM4XPD --card terminal",
		run: func(c *call, args []string) error {
			payment, err := flags.payment(c, saleCode(args[0]))
			if err != nil {
				return err
			}
			receipt, err := c.pay(payment)
			if err != nil {
				return err
			}
			return c.replyReceipt(receipt)
		},
	}
}

// pay is Payments.Pay. A payment that is sent again has lost its call to the
// bank along with the last owner, so it waits for the reconciler instead.
func (c *call) pay(payment selling.Payment) (selling.Receipt, error) {
	giveUp := time.After(selling.BankPatience)
	for {
		receipt, err := c.office.Payments.Pay(c.request(), payment)
		if !c.Memo.Resent || !errors.Is(err, domain.ErrPaymentUnknown) {
			return receipt, err
		}
		select {
		case <-time.After(200 * time.Millisecond):
			c.owner.Reconcile()
		case <-giveUp:
			return receipt, err
		case <-c.ctx.Done():
			return receipt, err
		}
	}
}

// showOf is for an answer about money that has moved, which must not fail for
// want of a title.
func (c *call) showOf(sale *domain.Sale) domain.Show {
	found, _ := c.sale(sale.ID, domain.ErrNoSuchHold)
	return found.Showing
}

func (c *call) replyReceipt(receipt selling.Receipt) error {
	if receipt.Booking != nil {
		show := c.showOf(receipt.Sale)
		booking := c.view().Paid(receipt, show)
		return c.reply(booking, func(p page) { c.tellSold(p, booking, show) })
	}
	hold := c.view().Hold(receipt.Sale)
	return c.reply(hold, func(p page) {
		switch {
		case receipt.Attempt.State != domain.Pending || !receipt.Pinned():
			p.line("The card was %s. Hold %s is %s.", receipt.Attempt.State, hold.ID, hold.Status)
			if hold.CashTaken > 0 {
				p.line("The %s in cash stays on the hold, and pays towards the next try.", p.money(hold.CashTaken))
			}
			p.openRefunds(hold.Refunds)
			return
		case c.replayed.IsZero():
			p.line("Key %s into the card machine. Hold %s is pinned until you run:", p.money(hold.Due), hold.ID)
		default:
			p.line("Hold %s waits for the card machine's answer on %s. Do not take payment again: look at the slip, then run:", hold.ID, p.money(hold.Due))
		}
		p.drawn(indent(settleLines(string(hold.ID))))
	})
}

// tellSold shows a booking that a payment has led to. Only the first answer has the cash and the change.
func (c *call) tellSold(p page, b wire.Booking, show domain.Show) {
	if b.AlreadyPaid || !c.replayed.IsZero() {
		p.line("Already paid: take no money.")
		b.Receipt.Payment = nil
	}
	p.booking(b, show)
}

func (p page) booking(b wire.Booking, show domain.Show) {
	p.line("Booking %s%s", b.ID, p.forShow(show))
	if who := strings.TrimSpace(b.Name + " " + b.Phone); who != "" {
		p.line("%s", who)
	}
	bill := b.Receipt
	rows := slices.Concat(bill.Goods, bill.Coupon, []domain.BillRow{bill.Total}, bill.Taxes, bill.Payment, bill.Since)
	p.table([]string{"", right}, wire.List(rows, func(row domain.BillRow) []string { return []string{row.Text(), p.money(row.Amount)} }))
	var codes [][]string
	status := func(s domain.LineStatus) string { return textIf(s != domain.LineSold, spoken(s)) }
	for _, t := range b.Tickets {
		codes = append(codes, []string{"Ticket " + string(t.Seat), "#" + string(t.Code), status(t.Status)})
	}
	for _, item := range b.Items {
		if item.Gift != "" {
			codes = append(codes, []string{item.Name, "#" + string(item.Gift), status(item.Status)})
		}
	}
	p.table([]string{"", "", ""}, codes)
	p.openRefunds(b.Refunds)
}
