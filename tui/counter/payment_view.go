package counter

import (
	"cmp"
	"slices"
	"strings"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/tui/kit"
	"boxoffice/tui/theme"
)

func (p *payment) View(width, height int) []string {
	d := p.desk
	if !d.inHand() {
		return nil
	}
	p.hall.fits(width, height)
	head := append(d.marquee(d.sale, width, height-13), d.junction("┬", width))
	return append(head, d.withPanel(width, height-len(head), p.drawMain, d.salePanel)...)
}

// marquee is the film, the day and the time, as large as fits: selling the
// wrong show is the commonest slip at a counter.
func (d *Desk) marquee(sale domain.Found, width, height int) []string {
	t, show := d.theme, sale.Showing
	plain := " " + kit.Spread(d.showLine(show, width-24), t.Accent.Bold.Paint(kit.Cut(d.contents(sale), 20)), width-2)
	if show.ID == "" {
		return []string{plain}
	}
	start := show.Start.In(d.shell.Venue().Zone)
	when, style := start.Format("Mon 2 Jan 15:04"), t.Warn.Style
	if domain.DateOf(start) == domain.DateOf(d.shell.Now()) {
		when, style = start.Format("Today 15:04"), t.Accent.Style
	}
	size := 3
	if height >= 20 {
		size = 5
	}
	var lines []string
	for _, block := range [][]string{kit.Big(style, when, width-2, size), kit.Big(t.Strong, show.Title, width-2, size)} {
		if len(block) == 5 {
			block = append(block, "")
		}
		if len(block) > 1 && len(lines)+len(block)+2 <= height {
			lines = append(kit.Indent(block, 1), lines...)
		}
	}
	return slices.Concat([]string{""}, lines, []string{plain})
}

func (p *payment) drawMain(width, height int) []string {
	const column = 54
	if !p.hall.roomy {
		return kit.Indent(p.drawPhase(min(width-2, column), height), 1)
	}
	left := append([]string{""}, kit.Indent(p.drawPhase(column-2, height-1), 1)...)
	return kit.Beside(left, column, "", p.hall.view(width-column, height))
}

func (p *payment) drawPhase(width, height int) []string {
	d, t := p.desk, p.desk.theme
	attempt, _ := d.sale.OpenAttempt()
	switch p.phase() {
	case atMachine:
		return slices.Concat(p.drawMachine(attempt, width, height-5),
			[]string{"", kit.Hint(t, "y", "") + "approved", kit.Hint(t, "x", "") + "declined", kit.Hint(t, "u", "") + "not sure" + t.Dim.Paint(": the seats stay pinned")})
	case atBank:
		return slices.Concat(d.amount(t.Paying, "Waiting for the bank", attempt.Paid(domain.ByCard), width, height-7), []string{""}, p.drawWait(attempt))
	case lapsed:
		why := p.drawLastTry(width)
		if why == nil {
			why = []string{t.Bad.Bold.Paint("Hold " + d.standing(d.sale.Sale).word + ". Take no money.")}
		}
		return slices.Concat(kit.Big(t.Bad.Style, "Not paid", width, 3), why, []string{"", kit.Hint(t, "p", "") + "hold the same again, if it is free", kit.Hint(t, "n", "") + "next customer"})
	default:
		return p.drawChoices(width, height)
	}
}

// drawMachine asks for the card only on the screen that pinned the seats, and
// only while it has them. Anywhere else the amount may have been keyed in already.
func (p *payment) drawMachine(attempt domain.Attempt, width, height int) []string {
	d, t, sum := p.desk, p.desk.theme, attempt.Paid(domain.ByCard)
	if p.pinned == attempt.Number && d.sale.Pinned() {
		return d.amount(t.Paying, "Key into the card machine", sum, width, height)
	}
	return append(d.amount(t.Paying, "Did the machine approve it", sum, width, height-1),
		t.Strong.Paint(kit.Cut("Do not take payment again. Begun at "+string(attempt.Till)+".", width)))
}

// amount is a caption over a sum in large figures, which it repeats in small ones.
func (d *Desk) amount(hue theme.Hue, caption string, sum money.Amount, width, height int) []string {
	text := d.shell.Money(sum)
	lines := []string{hue.Bold.Paint(caption + ": " + text)}
	if figure := kit.Big(hue.Style, text, width, height-2); len(figure) == 5 {
		return slices.Concat(lines, []string{""}, figure)
	}
	if figure := kit.Big(hue.Style, text, width, min(3, height-1)); len(figure) == 3 {
		return append(lines, figure...)
	}
	return lines
}

func (p *payment) drawWait(attempt domain.Attempt) []string {
	d, t := p.desk, p.desk.theme
	waited := d.shell.Now().Sub(attempt.Started)
	const track, runner = 12, 2
	at := int(waited.Milliseconds()/500) % (track/runner*2 - 2)
	at = min(at, track/runner*2-2-at) * runner
	bar := t.Faint.Paint(kit.Repeat("─", at)) + t.Paying.Paint(kit.Repeat("━", runner)) + t.Faint.Paint(kit.Repeat("─", track-runner-at))
	return slices.Concat([]string{bar + "  " + t.Dim.Paint("still waiting "+elapsed(waited)), ""},
		[]string{cmp.Or(t.Paying.Paint(d.standing(d.sale.Sale).note), "The sale stays pinned meanwhile."), t.Strong.Paint("Do not take payment again.")},
		[]string{"", kit.Hint(t, "n", "") + "serve the next customer"})
}

func (p *payment) drawLastTry(width int) []string {
	d := p.desk
	if len(d.sale.Attempts) == 0 {
		return nil
	}
	why := d.whyUnpaid(d.sale.Sale)
	if d.live() {
		why = d.sale.LastAttempt().WhyFailed() // drawTerms tells of the cash
	}
	return kit.Paint(d.theme.Bad.Bold, kit.Wrap(why, width))
}

func (p *payment) drawChoices(width, height int) []string {
	d, t := p.desk, p.desk.theme
	if p.problem != nil {
		return append([]string{""}, kit.Paint(t.Bad.Bold, kit.Wrap(domain.CleanText(p.problem.Error()), width))...)
	}
	lines := append(p.drawLastTry(width), p.drawTerms(width)...)
	// A fixed height keeps the figure from changing size as cash is typed.
	lines = append(append(lines, ""), kit.Box(p.drawWays(width), width, 5)...)
	if p.dues.Back > 0 && p.dues.Due == 0 {
		return append(d.amount(t.Warn, "To give back", p.dues.Back, width, height-len(lines)), lines...)
	}
	return append(d.amount(t.Good, "To pay", p.dues.Due, width, height-len(lines)), lines...)
}

// drawTerms accounts for all that lies between the sale's total and what is to pay.
func (p *payment) drawTerms(width int) (lines []string) {
	d, t, dues := p.desk, p.desk.theme, p.dues
	say := func(style theme.Style, amount money.Amount, rest string) {
		if amount > 0 {
			lines = append(lines, kit.Paint(style, kit.Wrap(d.shell.Money(amount)+" "+rest+".", width))...)
		}
	}
	say(t.Warn.Bold, dues.Kept, "is kept: "+dues.Why)
	say(t.Good.Bold, dues.CashTaken, "in cash is already taken")
	say(t.Warn.Bold, dues.Change, "of that goes back as change")
	say(t.Good.Style, dues.Discount, "comes off with the old tickets' coupon")
	say(t.Good.Style, d.sale.Quote.Total()-dues.Discount-(dues.CashTaken-dues.Change)-dues.Due, "is paid by "+p.coveredBy())
	if dues.Due > 0 {
		say(t.Warn.Bold, dues.Back, "comes back from the old tickets")
	}
	return lines
}

func (p *payment) coveredBy() string {
	var parts []string
	if old, ok := givenUp(p.desk.sale.Replaces); ok {
		parts = append(parts, "giving up "+old)
	}
	if len(p.gifts) > 0 {
		parts = append(parts, domain.Count(len(p.gifts), "gift card"))
	}
	return strings.Join(parts, " and ")
}

func (p *payment) drawWays(width int) []string {
	t := p.desk.theme
	way := func(key, text string) string { return t.Accent.Bold.Paint(kit.Right(key, 5)) + "  " + text }
	switch {
	case p.cash.Value() != "":
		return []string{way("", "Cash  "+p.cash.View(t, 14, true)+p.drawChange()), way("enter", "take it"), way("esc", "clear")}
	case p.dues.Due == 0:
		return []string{way("enter", "Finish the sale")}
	}
	lines := []string{way("enter", "Card"), way("0-9", "Cash"+t.Dim.Paint(", then enter")), way("=", "Exact cash"), way("g", "Gift card")}
	if !p.practice() {
		return lines
	}
	cards, selected := p.cards()
	var names []string
	for i, card := range cards {
		names = append(names, t.Dim.Paint(string(card.Card)))
		if i == selected {
			names[i] = t.Warn.Fill.Paint("[" + string(card.Card) + "]")
		}
	}
	if kit.Width(strings.Join(names, " ")) > width-7 {
		names = names[selected:]
	}
	lines[0] += t.Dim.Paint(kit.Cut(strings.TrimSuffix(": "+cards[selected].Description, ": "), width-11))
	return slices.Insert(lines, 1, way("↑↓", kit.Cut(strings.Join(names, " "), width-7)))
}

func (p *payment) drawChange() string {
	s, t := p.desk.shell, p.desk.theme
	switch cash, err := s.Venue().Currency.Parse(p.cash.Value()); {
	case err != nil:
		return ""
	case cash < p.dues.Due:
		return t.Warn.Bold.Paint(s.Money(p.dues.Due-cash) + " short")
	default:
		return t.Good.Bold.Paint("change " + s.Money(cash-p.dues.Due))
	}
}
