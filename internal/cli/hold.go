package cli

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"boxoffice/domain"
	"boxoffice/domain/baskets"
	"boxoffice/domain/pricing"
	"boxoffice/domain/search"
	"boxoffice/domain/seating"
	"boxoffice/domain/selling"
	"boxoffice/internal/formats/when"
	"boxoffice/internal/wire"
)

// basketFlags say what a hold contains besides the seats that are named.
type basketFlags struct {
	best, skip                       int
	types, items, giftCards          []string
	name, phone, coupon, reason      string
	until                            string
	wheelchair, reserve, group, late bool
}

func (b *basketFlags) bind(f *pflag.FlagSet) {
	f.IntVar(&b.best, "best", 0, "take the best `N` seats together")
	f.StringArrayVar(&b.types, "type", nil, "a ticket `type` for one seat, or for several as in child=32; repeat it for more")
	f.BoolVar(&b.wheelchair, "wheelchair", false, "with --best: one of them is a wheelchair place")
	f.IntVar(&b.skip, "skip", 0, "with --best: pass over `N` better offers")
	f.StringArrayVar(&b.items, "item", nil, "add an `item`, such as Popcorn or Popcorn=4; repeat it for more")
	f.StringArrayVar(&b.giftCards, "gift-card", nil, "add a new gift card of this `amount`")
	b.bindCustomer(f)
	f.BoolVar(&b.reserve, "reserve", false, "a phone reservation, kept until shortly before the show; it needs --name")
	f.StringVar(&b.until, "until", "", "keep a reservation until this `time` instead; a time alone is on the show's day")
	f.BoolVar(&b.late, "late", false, "a manager's sale after sales have closed, until the show ends")
	f.BoolVar(&b.group, "group", false, "go over the limit on seats in one sale")
	f.StringVar(&b.reason, "reason", "", "the `reason` for complimentary tickets")
}

func (b *basketFlags) bindCustomer(f *pflag.FlagSet) {
	f.StringVar(&b.name, "name", "", "the customer's `name`")
	f.StringVar(&b.phone, "phone", "", "the customer's phone `number`")
	f.StringVar(&b.coupon, "coupon", "", "a coupon's `code`")
}

func checkSeatChoice(c *call, args []string) error {
	best := c.given.Changed("best")
	if best && len(args) > 1 {
		return usage("Name the seats or give --best, not both.")
	}
	for _, flag := range []string{"wheelchair", "skip"} {
		if c.given.Changed(flag) && !best {
			return usage("--%s goes with --best.", flag)
		}
	}
	return nil
}

// fill replaces each part of the basket that the command line gives.
func (b *basketFlags) fill(c *call, basket baskets.Basket, screen domain.ScreenName, seats []string) (baskets.Basket, error) {
	given := c.given.Changed
	err := b.fillSeats(c, &basket, screen, seats)
	if err == nil && len(b.items) > 0 {
		basket.Items, err = c.itemNames(slices.DeleteFunc(b.items, func(name string) bool { return name == "" }))
	}
	if err != nil {
		return basket, err
	}
	if given("gift-card") {
		basket.GiftCards = nil
	}
	for _, text := range slices.DeleteFunc(b.giftCards, func(text string) bool { return text == "" }) {
		amount, err := c.amount("--gift-card", text)
		if err != nil {
			return basket, err
		}
		basket.GiftCards = append(basket.GiftCards, amount)
	}
	replace(given("name"), &basket.Customer.Name, b.name)
	replace(given("phone"), &basket.Customer.Phone, b.phone)
	replace(given("coupon"), &basket.Coupon, domain.CouponCode(strings.ToUpper(b.coupon)))
	replace(given("reason"), &basket.Reason, b.reason)
	basket.Reserve, basket.Group, basket.Late = basket.Reserve || b.reserve, b.group, b.late
	return basket, nil
}

func (b *basketFlags) fillSeats(c *call, basket *baskets.Basket, screen domain.ScreenName, seats []string) error {
	types, err := c.typeNames(b.types)
	switch {
	case err != nil:
		return err
	case c.given.Changed("best"):
		if len(types) > max(b.best, 0) || b.skip < 0 {
			return usage("There cannot be more --type than seats, nor a negative --skip.")
		}
		basket.Best, basket.Wish = b.best, seating.Wish{Accessible: b.wheelchair, Skip: b.skip}
		basket.Seats = wire.List(types, func(name pricing.TypeName) baskets.SeatChoice { return baskets.SeatChoice{Type: name} })
	case len(seats) > 0:
		basket.Seats, basket.Types = c.seatChoices(screen, seats), types
	case len(b.types) > 0:
		basket.Seats, basket.Types = wire.List(basket.Seats, func(had baskets.SeatChoice) baskets.SeatChoice { return baskets.SeatChoice{Seat: had.Seat} }), types
	}
	return nil
}

// fillFor is fill for a hold on a show, whose day an --until may need.
func (b *basketFlags) fillFor(c *call, basket baskets.Basket, show domain.Show, seats []string) (baskets.Basket, error) {
	basket, err := b.fill(c, basket, show.Screen, seats)
	if err != nil || !c.given.Changed("until") {
		return basket, err
	}
	until, err := when.ParseDeadline(b.until, c.venue(), show, c.today())
	basket.Until = until.UTC()
	return basket, invalid("--until", err)
}

// seatChoices reads words such as A1, A2:child and F7-9:senior.
func (c *call) seatChoices(screen domain.ScreenName, words []string) (choices []baskets.SeatChoice) {
	for _, word := range words {
		typed := baskets.ParseSeatChoice(word)
		for _, seat := range c.seatNames(screen, string(typed.Seat)) {
			choices = append(choices, baskets.SeatChoice{Seat: seat, Type: typed.Type})
		}
	}
	return choices
}

func holdCommand() command {
	var flags basketFlags
	return command{
		use: "hold SHOW [SEAT...]", short: "Hold seats, all or none", answer: wire.Hold{}, changes: true, previews: true,
		long: "A seat may be a range, and may have a ticket type: F7-9:child. The prices are fixed now.",
		example: "boxoffice hold eve A1 A2:child --item Popcorn\nboxoffice hold eve --best 4 --reserve --name \"A. Customer\" --phone 5550100\n" +
			"boxoffice hold eve --best 35 --group --type child=32 --reserve --name School --until 19:25",
		flags: flags.bind, before: checkSeatChoice,
		run: func(c *call, args []string) error {
			show, err := c.office.Programme.Show(domain.ShowID(args[0]))
			if err != nil {
				return err
			}
			basket, err := flags.fillFor(c, baskets.Basket{}, show, args[1:])
			if err != nil {
				return err
			}
			held, err := c.office.Sales.Hold(c.request(), show.ID, basket)
			return c.replyHold(held, show, err)
		},
	}
}

func changeCommand() command {
	var flags basketFlags
	return command{
		use: "change HOLD [SEAT...]", short: "Change what a hold contains, and keep its deadline", answer: wire.Hold{}, changes: true, previews: true,
		long:    "What you give replaces that part of the hold, and the rest stays. An empty value, as in --item \"\", clears it.",
		example: "boxoffice change K7QM4XPD B3 B4:child",
		flags:   flags.bind, before: checkSeatChoice,
		run: func(c *call, args []string) error {
			found, err := c.sale(saleCode(args[0]), domain.ErrNoSuchHold)
			if err != nil {
				return err
			}
			basket, err := flags.fillFor(c, baskets.Of(found.Hold), found.Showing, args[1:])
			if err != nil {
				return err
			}
			held, err := c.office.Sales.Change(c.request(), found.ID, basket)
			return c.replyHold(held, found.Showing, err)
		},
	}
}

func (c *call) replyHold(held selling.Holding, show domain.Show, err error) error {
	if err != nil {
		return err
	}
	hold := c.view().Holding(held)
	return c.reply(hold, func(p page) {
		p.line("Hold %s%s, %s%s", hold.ID, p.forShow(show), hold.Status, textIf(held.Live(c.view().Now), " until "+p.deadline(hold, c.view())))
		rows := wire.List(hold.Lines, func(l wire.Line) []string { return []string{l.Name, string(l.Type), p.money(l.Paid)} })
		p.table([]string{"", "", right}, append(rows, p.totals(hold.Bill)...))
		if hold.Split {
			p.line("These seats are not all together.")
		}
		if len(hold.Stranded) > 0 {
			p.line("This leaves a single seat: %s.", seating.Summary(hold.Stranded))
		}
	})
}

func (p page) forShow(show domain.Show) string {
	if show.ID == "" {
		return ""
	}
	return " for " + p.venue.Title(show)
}

func (p page) deadline(hold wire.Hold, view wire.View) string {
	if p.venue.DayOf(hold.Expires) == p.venue.DayOf(view.Now) {
		return hold.Expires.Format("15:04:05")
	}
	return p.venue.When(hold.Expires)
}

// totals are the last rows of a bill: a label, a note and an amount.
func (p page) totals(bill wire.Bill) [][]string {
	rows := [][]string{{"Total", textIf(bill.Coupon != "", "after "+string(bill.Coupon)), p.money(bill.Total)}}
	if bill.Tax > 0 {
		rows = append(rows, []string{"Net", "", p.money(bill.Net)}, []string{"Tax", "", p.money(bill.Tax)})
	}
	return rows
}

func holdsCommand() command {
	return command{
		use: "holds [TEXT]", short: "List the live holds and phone reservations", answer: []wire.Hold{},
		long: "With TEXT, only those that match a code, a name or a phone number, and with them reservations that have lapsed.",
		run: func(c *call, args []string) error {
			view := c.view()
			open, err := c.office.Sales.Open()
			if len(args) > 0 {
				open, err = c.office.Search.Find(search.Query{Text: args[0], Holds: true, Limit: defaultFindLimit})
			}
			if err != nil {
				return err
			}
			open = slices.DeleteFunc(open, func(f domain.Found) bool { return f.Booking != nil || len(args) == 0 && !f.Live(view.Now) })
			holds := wire.List(open, func(f domain.Found) wire.Hold { return view.Hold(f.Sale) })
			return c.reply(holds, func(p page) {
				list(p, holds, "Nothing is held.", []string{"Hold", "Show", "Seats", ">Total", "Status", "Until", "Till", "Name", "Phone"}, func(h wire.Hold) []string {
					return []string{
						string(h.ID), string(h.Show), seating.Summary(h.Seats), p.money(h.Total), string(h.Status),
						p.deadline(h, view), string(h.Till), h.Name, h.Phone,
					}
				})
			})
		},
	}
}

func releaseCommand() command {
	return command{
		use: "release HOLD", short: "Give a hold's seats back", answer: wire.Hold{}, changes: true,
		run: func(c *call, args []string) error {
			sale, err := c.office.Sales.Release(c.request(), saleCode(args[0]))
			if err != nil {
				return err
			}
			hold := c.view().Hold(sale)
			return c.reply(hold, func(p page) {
				p.line("Hold %s is %s.", sale.ID, sale.End)
				p.openRefunds(hold.Refunds)
			})
		},
	}
}
