package counter

import (
	"boxoffice/domain"
	"boxoffice/tui/kit"
	"boxoffice/tui/seatmap"
)

// A window of at least this size has room for more than the essentials.
const (
	wideWindow = 130
	tallWindow = 30
)

// glimpse is a seat map that only decorates a screen. It is read only while
// the window has room for it.
type glimpse struct {
	desk  *Desk
	plan  *seatmap.Map
	roomy bool
	show  domain.ShowID // as last read
}

func newGlimpse(d *Desk) *glimpse {
	g := &glimpse{desk: d, plan: seatmap.New(d.theme)}
	g.plan.NoCursor = true
	return g
}

// fits reports whether a window has the room, and asks for a refresh when that changes.
func (g *glimpse) fits(width, height int) bool {
	if roomy := width >= wideWindow && height >= tallWindow; roomy != g.roomy {
		g.roomy = roomy
		g.desk.shell.Reload()
	}
	return g.roomy
}

// refresh reads a show's seats, and marks those of a sale, which may be nil.
func (g *glimpse) refresh(show domain.ShowID, sale *domain.Sale) {
	g.show = ""
	if !g.roomy || show == "" {
		return
	}
	kit.Read(g.desk.shell, func() (domain.SeatMap, error) { return g.desk.Programme.SeatMap(show) }, func(state domain.SeatMap) {
		g.show = show
		if sale == nil {
			g.plan.Set(state, "")
			return
		}
		g.plan.Set(state, sale.ID)
		g.plan.MoveTo(sale.Quote.Seats()[0])
	})
}

func (g *glimpse) view(width, height int) []string {
	if g.show == "" || !g.roomy {
		return nil
	}
	return g.plan.Overview(width, height)
}
