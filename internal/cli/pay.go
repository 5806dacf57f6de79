package cli

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"boxoffice/domain"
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

func (t *tenderFlags) payment(c *call, hold domain.Code) (payment domain.Payment, err error) {
	payment = domain.Payment{Hold: hold, Card: domain.Card(strings.ToLower(t.card)), Seal: domain.Seal(t.quote)}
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
			"the hold, with the status \"paying\" and the amount due: key that into the card machine, then run \"settle\".",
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

// bankPatience is how long Payments.Pay waits for the bank.
const bankPatience = 30 * time.Second

// pay is Payments.Pay. A payment that is sent again has lost its call to the
// bank along with the last owner, so it waits for the reconciler instead.
func (c *call) pay(payment domain.Payment) (domain.Receipt, error) {
	giveUp := time.After(bankPatience)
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

func (c *call) replyReceipt(receipt domain.Receipt) error {
	if receipt.Booking != nil {
		show := c.showOf(receipt.Sale)
		booking := c.view().Paid(receipt, show)
		return c.reply(booking, func(p page) { p.receipt(booking, show) })
	}
	hold := c.view().Hold(receipt.Sale)
	return c.reply(hold, func(p page) {
		if receipt.Pinned() {
			p.line("Key %s into the card machine. Hold %s is pinned until you run:", p.money(hold.Due), hold.ID)
			p.drawn(indent(settleLines(string(hold.ID))))
			return
		}
		p.line("The card was %s. Hold %s is %s.", receipt.Attempt.State, hold.ID, hold.Status)
		p.openRefunds(hold.Refunds)
	})
}

func (p page) receipt(b wire.Booking, show domain.Show) {
	if b.AlreadyPaid {
		p.line("Already paid: take no money.")
		b.Change = 0
	}
	p.booking(b, show)
}

func (p page) booking(b wire.Booking, show domain.Show) {
	p.line("Booking %s%s", b.ID, p.forShow(show))
	if who := strings.TrimSpace(b.Name + " " + b.Phone); who != "" {
		p.line("%s", who)
	}
	var rows [][]string
	status := func(s domain.LineStatus) string { return when(s != domain.Valid, spoken(s)) }
	for _, t := range b.Tickets {
		rows = append(rows, []string{string(t.Seat), string(t.Type), p.money(t.Paid), "#" + string(t.Code), status(t.Status)})
	}
	for _, item := range b.Items {
		rows = append(rows, []string{item.Name, "", p.money(item.Paid), when(item.Gift != "", "#"+string(item.Gift)), status(item.Status)})
	}
	rows = append(rows, p.totals(b.Bill)...)
	for _, tender := range b.Tenders {
		rows = append(rows, []string{"Paid", spoken(tender.Kind), p.money(tender.Amount)})
	}
	if b.Change > 0 {
		rows = append(rows, []string{"Change", "", p.money(b.Change)})
	}
	p.table([]string{"", "", right, "", ""}, rows)
	p.openRefunds(b.Refunds)
}

func exchangeCommand() command {
	var tenders tenderFlags
	var seats []string
	return command{
		use: "exchange BOOKING HOLD", short: "Swap a booking's tickets for a hold's", answer: wire.Exchange{}, changes: true,
		long:    "The old tickets pay first. Give a tender for any more that is due; what is left over is refunded by the policy.",
		example: "boxoffice exchange K7QM4XPD R2DW88HC --card ok",
		flags: func(f *pflag.FlagSet) {
			f.StringArrayVar(&seats, "seat", nil, "give up only this `seat`; repeat it for more")
			tenders.bindForHold(f)
		},
		run: func(c *call, args []string) error {
			payment, err := tenders.payment(c, saleCode(args[1]))
			if err != nil {
				return err
			}
			payment.Exchange = c.bookingCode(args[0])
			if payment.ExchangeSeats, err = c.seatsOf(payment.Exchange, seats); err != nil {
				return err
			}
			receipt, err := c.pay(payment)
			if err != nil {
				return err
			}
			return c.replyExchange(receipt, payment.Exchange)
		},
	}
}

// replyExchange is replyReceipt with what comes back from the old booking.
func (c *call) replyExchange(receipt domain.Receipt, booking domain.Code) error {
	old, err := c.sale(booking, domain.ErrNoSuchBooking)
	if err != nil || receipt.Booking == nil {
		return c.replyReceipt(receipt)
	}
	show := c.showOf(receipt.Sale)
	exchange := c.view().Exchanged(receipt, show, old.Sale)
	return c.reply(exchange, func(p page) {
		p.receipt(exchange.Booking, show)
		if exchange.Refund > 0 && !exchange.AlreadyPaid {
			p.line("%s comes back from booking %s.", p.money(exchange.Refund), old.ID)
			p.refunds(wire.List(old.DifferenceToTell(receipt.Sale), wire.RefundOf))
		}
	})
}
