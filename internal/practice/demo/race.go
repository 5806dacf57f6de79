package demo

import (
	"fmt"
	"slices"

	"boxoffice/internal/practice/cinema"
	"boxoffice/tui/kit"
	"boxoffice/tui/theme"
)

// raceMoves is the most moves that a race can take.
const raceMoves = 5

var raceTitles = map[cinema.Guard]string{
	cinema.NoLock:            "No lock",
	cinema.OneLock:           "One server, one lock",
	cinema.LockEach:          "Two servers, with a lock each",
	cinema.ConditionalUpdate: "Two servers: take only if the show's version is still the one checked",
}

func (d *Demo) raceKeys() []kit.Binding {
	return []kit.Binding{{Keys: "1 left", Do: func() { d.step("move 1") }}, {Keys: "2 right", Do: func() { d.step("move 2") }}}
}

// raceView has a lane for each till, with time running down the page.
func (s *stage) raceView(width int) []string {
	t, race := s.theme, s.player.Race
	lane := (width - 1) / 2
	var lanes [2][]string
	for n := range lanes {
		moves := make([]string, max(raceMoves, len(race.Moves)))
		for i, move := range race.Moves {
			if move.Lane == n {
				moves[i] = t.Dim.Paint(fmt.Sprintf(" %d ", i+1)) + laneHue(t, move.Leads).Bold.Paint(move.Text)
			}
		}
		lanes[n] = append(laneHead(t, race, n, lane), moves...)
	}
	title := kit.Centre(t.Strong.Paint(raceTitles[race.Guard]), width)
	return append([]string{title, ""}, kit.Beside(lanes[0], lane, t.Faint.Paint("│"), lanes[1])...)
}

func laneHue(t *theme.Theme, state cinema.LaneState) theme.Hue {
	return map[cinema.LaneState]theme.Hue{cinema.ToCheck: t.Info, cinema.Waiting: t.Paying, cinema.ToTake: t.Warn, cinema.Won: t.Good, cinema.Lost: t.Dim}[state]
}

// laneHead says where a lane stands, in large letters, and which key moves it.
func laneHead(t *theme.Theme, race *cinema.Race, n, width int) []string {
	lane, seat, key := race.Lanes[n], string(race.Seat), fmt.Sprint(n+1)
	hue, name := laneHue(t, lane.State), string(lane.Till)
	if race.Guard >= cinema.LockEach {
		name += ", on server " + string(rune('A'+n))
	}
	var word, state, next string
	switch lane.State {
	case cinema.ToCheck:
		word, state, next = seat+"?", "WANTS "+seat, kit.Hint(t, key, "checks")
	case cinema.Waiting:
		word, state, next = "wait", "WAITING FOR THE LOCK", kit.Hint(t, key, "tries again")
	case cinema.ToTake:
		word, state, next = "free", "SAW "+seat+" FREE", kit.Hint(t, key, "takes")
		if race.Guard != cinema.NoLock {
			state += ", HAS A LOCK"
		}
	case cinema.Won:
		word, state = seat, "HAS "+seat
	case cinema.Lost:
		word, state = "no", "REFUSED"
	}
	lines := slices.Concat([]string{t.Strong.Paint(name)}, kit.Box(kit.Middle(kit.Big(hue.Style, word, width, 3), width, 3), width, 3),
		[]string{hue.Fill.Paint(" "+state+" ") + " " + next})
	return append(kit.Middle(lines, width, 0), t.Faint.Paint(kit.Repeat("─", width)))
}
