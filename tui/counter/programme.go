package counter

import (
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"boxoffice/domain"
	"boxoffice/domain/seating"
	"boxoffice/internal/formats/when"
	"boxoffice/tui/kit"
)

// programme is the first screen: one business day's shows.
type programme struct {
	desk      *Desk
	day       domain.Day
	today     domain.Day    // at the last refresh
	seeking   bool          // the day is still to be chosen: the first with a show on sale
	wanted    domain.ShowID // to select once its day is loaded
	selling   domain.ShowID // the selected show, if it was on sale at the last refresh
	table     kit.Table[domain.Listing]
	filter    kit.Field
	filtering bool

	preview    *minimap // of the selected show
	tableWidth int

	beforeDigits domain.Found // the live sale in hand, if any, when a run of digits began
}

func newProgramme(d *Desk) *programme {
	return &programme{desk: d, seeking: true, preview: newMinimap(d), filter: kit.Field{Hint: " film or screen"},
		table: kit.Table[domain.Listing]{ID: func(show domain.Listing) string { return string(show.ID) }}}
}

// reset undoes one customer's browsing, so that the next is not sold next Friday's show.
func (p *programme) reset() {
	p.filter.Set("")
	p.table.Raise()
	if show, listed := p.table.Selected(); listed && p.desk.tooLate(show.Show) {
		p.selling = show.ID // so that the selection moves on, as when sales close
	}
	p.filtering, p.seeking = false, p.day != p.desk.shell.Today()
}

func (p *programme) goTo(day domain.Day) {
	p.day, p.seeking = day, false
	p.desk.shell.Reload()
}

// point selects a show.
func (p *programme) point(show domain.Show) {
	p.filter.Set("")
	p.wanted = show.ID
	p.goTo(p.desk.shell.Venue().DayOf(show.Start))
}

func (p *programme) Refresh() {
	// A counter left on overnight opens on the new day.
	if today := p.desk.shell.Today(); today != p.today {
		p.today, p.seeking = today, p.seeking || p.day < today
	}
	d := p.desk
	if p.seeking {
		kit.Read(d.shell, d.firstDayOnSale, func(day domain.Day) { p.day, p.seeking = day, false })
	}
	kit.Read(d.shell, func() ([]domain.Listing, error) { return d.Programme.Day(p.day) }, func(shows []domain.Listing) {
		p.list(shows)
		show, _ := p.table.Selected()
		p.preview.refresh(show.ID, nil)
	})
}

// firstDayOnSale looks a little way ahead before it looks far.
func (d *Desk) firstDayOnSale() (domain.Day, error) {
	venue, now := d.shell.Venue(), d.shell.Now()
	for _, days := range []time.Duration{1, 14, 366} {
		shows, err := d.Programme.Between(now.Add(-venue.Rules.LateSales), now.Add(days*24*time.Hour))
		if err != nil {
			return 0, err
		}
		if i := slices.IndexFunc(shows, d.onSale); i >= 0 {
			return venue.DayOf(shows[i].Start), nil
		}
	}
	return d.shell.Today(), nil
}

func (p *programme) list(shows []domain.Listing) {
	d := p.desk
	matches := kit.Filter(p.filter.Value())
	shows = slices.DeleteFunc(shows, func(show domain.Listing) bool {
		return !matches(show.Title + " " + string(show.Screen) + " " + d.shell.Clock(show.Start))
	})
	before, _ := p.table.Selected()
	p.table.Columns = p.columns(shows)
	p.table.Set(shows)
	now, _ := p.table.Selected()
	closed := p.table.Any() && now.ID == p.selling && !d.onSale(now.Show)
	switch {
	case p.table.Select(func(show domain.Listing) bool { return show.ID == p.wanted }):
	case now.ID != before.ID || closed:
		if !p.selectNext() && closed {
			p.seeking = true
			d.shell.Reload()
		}
	}
	p.wanted, p.selling = "", ""
	if now, listed := p.table.Selected(); listed && d.onSale(now.Show) {
		p.selling = now.ID
	}
}

// selectNext selects the show that a customer who names none most likely wants.
func (p *programme) selectNext() bool {
	d := p.desk
	open := func(show domain.Listing) bool { return d.onSale(show.Show) }
	p.table.Move(-len(p.table.Rows()))
	defer p.table.Raise()
	return p.table.Select(func(show domain.Listing) bool {
		return open(show) && show.Free > 0 && !show.Start.Before(d.shell.Now())
	}) ||
		p.table.Select(func(show domain.Listing) bool { return open(show) && show.Free > 0 }) ||
		p.table.Select(open)
}

func (p *programme) Writing() bool { return p.filtering }

func (p *programme) Type(key tea.KeyMsg) bool {
	if !p.filtering || key.Type == tea.KeyLeft || key.Type == tea.KeyRight || !p.filter.Type(key) {
		return false
	}
	p.desk.shell.Reload()
	return true
}

func (p *programme) Keys() []kit.Binding {
	d := p.desk
	on := func(action func(domain.Show)) func() {
		return p.table.With(func(show domain.Listing) { action(show.Show) })
	}
	selling := p.table.Is(func(show domain.Listing) bool { return d.onSale(show.Show) || d.tooLate(show.Show) })
	filtered := func() bool { return p.filtering || p.filter.Value() != "" }
	_, exchanging := givenUp(d.exchange.Replaces)
	saleKeys := d.saleKeys()
	if !d.inHand() {
		quiet(saleKeys) // the line of days shows the one that works
	}
	return slices.Concat([]kit.Binding{
		{Keys: "enter", Label: "done", Help: "stop typing the filter, and keep it", Do: func() { p.filtering = false }, When: p.Writing},
		{Keys: "esc", Label: "clear filter", Do: p.clearFilter, When: filtered},
		{Keys: "esc n", Label: "stop exchanging", Do: d.nextCustomer, When: func() bool { return exchanging }},
	}, d.payKeys(), []kit.Binding{
		{Keys: kit.DigitKeys, Name: "1-9", Label: "best seats", Help: "hold the best seats for that many (0 is ten)", Quiet: p.filtering || !selling(), When: p.table.Any,
			On: func(key string) {
				show, _ := p.table.Selected()
				d.chooseSize(key, func(size int) { d.holdBest(show.Show, size, seating.Wish{}, d.isGroup(size)) })
			}},
		{Keys: "enter", Label: "map", Help: "open the seat map", Do: on(func(show domain.Show) { d.shell.Push(newSeats(d, show.ID)) }), When: p.table.Any},
		{Keys: "left right h l", Name: "←→", Label: "day", Help: "go to the day before or after (also h l)", On: p.turn},
		{Keys: "w", Label: "waitlist", Help: "open the show's waitlist", Do: on(d.Links.Waitlist), When: p.table.Any,
			Quiet: !p.table.Is(func(show domain.Listing) bool { return show.Free == 0 || show.Waiting > 0 })()},
	}, p.moveKeys(), saleKeys, quiet(d.moreSaleKeys()), quiet([]kit.Binding{
		{Keys: "g", Help: "type the seats, such as f7-9", Do: on(d.askForSeats), When: selling, Harmless: true},
		{Keys: "G", Help: "hold seats for a group over the limit", Do: on(d.askForGroup), When: selling},
		{Keys: "/", Help: "filter by film, screen or time", Do: func() { p.filtering = true }, Harmless: true},
		{Keys: "T", Help: "go to today", Do: func() { p.goTo(d.shell.Today()) }},
		{Keys: "D", Help: "go to a date", Do: p.askForDate},
		{Keys: "esc n", Do: d.nextCustomer},
	}))
}

// moveKeys also refresh, since the preview and the closing of sales follow the selection.
func (p *programme) moveKeys() []kit.Binding {
	keys := p.table.Keys()
	keys[0].On = func(key string) {
		p.table.Press(key)
		p.desk.shell.Reload()
	}
	return keys
}

func quiet(bindings []kit.Binding) []kit.Binding {
	for i := range bindings {
		bindings[i].Quiet = true
	}
	return bindings
}

func (p *programme) turn(key string) { p.goTo(p.day + domain.Day(kit.Sideways(key))) }

func (p *programme) clearFilter() {
	p.filtering = false
	p.filter.Set("")
	p.desk.shell.Reload()
}

func (p *programme) askForDate() {
	p.desk.shell.Prompt("Go to a date", &kit.Field{Label: "Date", Hint: " fri, 2 May or 2026-05-02"}, func(text string) {
		if day, err := when.ParseDate(text, p.desk.shell.Today()); err != nil {
			p.desk.shell.Fail(err)
		} else {
			p.goTo(day)
		}
	})
}

// Click selects a show, and opens one that was selected already.
func (p *programme) Click(x, y int) {
	before, _ := p.table.Selected()
	if x >= p.tableWidth || !p.table.Click(y-daysHeight) {
		return
	}
	if show, _ := p.table.Selected(); show.ID == before.ID {
		p.desk.shell.Push(newSeats(p.desk, show.ID))
	}
	p.desk.shell.Reload()
}
