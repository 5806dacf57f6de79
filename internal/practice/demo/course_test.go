package demo

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"boxoffice/internal/practice/script"
	"boxoffice/internal/testing/scripttest"
	"boxoffice/tui/kit"
)

func playText(t *testing.T, text string) (string, error) {
	t.Helper()
	s, err := Load(saved(t, text), scripttest.Open)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	var out strings.Builder
	err = Play(t.Context(), s, script.Options{Out: &out})
	return out.String(), err
}

func TestTheClassStepsThroughTheRace(t *testing.T) {
	r := present(t, "race")
	r.write("122")
	r.sees("SAW C7 FREE", "HAS C7")
	r.write("1")
	r.sees("AUDIT: Seat C7")
	r.write("1")
	r.sees("Till 1 has finished")
	r.press(tea.KeyPgUp)
	r.write("112")
	r.sees("checks C7: taken")
	r.nextPage()
	r.nextPage()
	r.write("21")
	r.press(tea.KeyCtrlT, tea.KeyEsc)
	r.sees("WAITING FOR THE LOCK")
}

func TestTheSandboxSwitchesASafeguardOffAndOn(t *testing.T) {
	r := present(t, Sandbox)
	r.press(tea.KeyCtrlG, tea.KeyDown, tea.KeyDown, tea.KeyDown, tea.KeyRight, tea.KeyF2)
	for _, step := range []string{"from A hold C7", "from A pay lost"} {
		s, err := Load(saved(t, step), scripttest.Open)
		if err != nil || r.demo.player.Play(s.Steps[0]) != nil {
			t.Fatal(err)
		}
	}
	r.press(tea.KeyF8, tea.KeyCtrlT)
	r.sees("NO RECONCILER", "AUDIT: The bank took £12.00", "func Reconcile() error {")
	r.press(tea.KeyCtrlG, tea.KeyLeft, tea.KeyF7, tea.KeyEsc)
	r.sees("SOLD", "promises kept")
}

func TestTheClockRunsOnceItIsTheViewersTurn(t *testing.T) {
	r := present(t, "double-pay")
	for !r.demo.atEnd() {
		r.nextPage()
	}
	r.press(tea.KeyF7, tea.KeyF3)
	r.write("2")
	r.sit(2 * time.Second)
	r.sees("▶ 1x", "4:58")
}

func TestARedNoteGoesWithItsPage(t *testing.T) {
	out, err := playText(t, "venue classroom\npanel stage\nmark \"Too late.\"\nsay One\nexpect \"Too late.\"\nsay Two\nexpect no \"Too late.\"")
	if err != nil {
		t.Fatal(err, out)
	}
}

func TestATillsRefusalNamesItsSeat(t *testing.T) {
	if _, err := playText(t, "venue classroom\ntill 2\nkeys enter g\ntype C6\nfrom Web hold C6\nkeys enter\npanel stage\nexpect \"Till 2 C6 x seat taken\""); err != nil {
		t.Fatal(err)
	}
}

func TestARecordingPlaysBackToTheSameScreen(t *testing.T) {
	s, err := Load(Sandbox, scripttest.Open)
	if err != nil {
		t.Fatal(err)
	}
	var recorded strings.Builder
	var last string
	t.Run("by hand", func(t *testing.T) {
		r := open(t, Config{Script: s, Record: &recorded})
		r.press(tea.KeyF4, tea.KeyRight, tea.KeyRight, tea.KeyRight, tea.KeyRight, tea.KeyF2)
		r.write("2p")
		r.press(tea.KeyEnter, tea.KeyF3)
		r.sit(3 * time.Second)
		r.Send(tea.MouseMsg{X: 9, Y: 7, Button: tea.MouseButtonLeft})
		r.write("\"#\\ g")
		r.press(tea.KeyEsc, tea.KeyF5)
		r.Send(kit.Pasted(`a "b"`))
		r.press(tea.KeyF4)
		r.write("a")
		r.press(tea.KeyCtrlG, tea.KeyRight, tea.KeyCtrlO, tea.KeyF5, tea.KeyF8, tea.KeyF9, tea.KeyCtrlR, tea.KeyF7, tea.KeyCtrlR, tea.KeyCtrlL, tea.KeyEnter)
		r.sees("no lesson can start")
		r.press(tea.KeyEsc)
		r.demo.player.Size = r.demo.size
		last = snapshot(r.demo.player)
	})
	out, err := playText(t, recorded.String())
	picture := func(screen string) string {
		return strings.Join(strings.Fields(strings.Join(strings.Split(screen, "\n")[:19], " ")), " ")
	}
	if err != nil || picture(out) != picture(last) || !strings.Contains(recorded.String(), "click 10 7") {
		t.Fatalf("%v\n%s\nplays as\n%s\nnot\n%s", err, &recorded, out, last)
	}
}

func TestAHandoutHasEveryPageAndKeepsTextAsText(t *testing.T) {
	s, err := Load(saved(t, "title \"<i>\"\nvenue classroom\nask \"<b>Who?\"\nfrom Web hold C7\nsay Web"), scripttest.Open)
	if err != nil {
		t.Fatal(err)
	}
	page, err := Handout(t.Context(), s)
	first, second, _ := strings.Cut(page, "</section>")
	if err != nil || strings.Count(page, "<svg") != 2 || !strings.Contains(first, "&lt;b&gt;Who?") || strings.Contains(page, "<i>") ||
		strings.Contains(first, ">C7<") || !strings.Contains(second, ">C7<") {
		t.Fatal(err, page)
	}
}

func TestEachExerciseFailsUntilItHasItsAnswer(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/teacher.md")
	if err != nil {
		t.Fatal(err)
	}
	text := strings.ReplaceAll(string(manual), "\r", "")
	exercises := regexp.MustCompile("(?s)```\n(# Exercise (\\d).*?)```").FindAllStringSubmatch(text, -1)
	if len(exercises) == 0 {
		t.Fatal("no exercises")
	}
	for _, exercise := range exercises {
		if _, err := playText(t, exercise[1]); err == nil {
			t.Errorf("exercise %s passes as it is", exercise[2])
		}
		answer := regexp.MustCompile("(?m)^\\| " + exercise[2] + " \\| `(.*)` \\|$").FindStringSubmatch(text)
		if _, err := playText(t, strings.Replace(exercise[1], "# Your steps here.", strings.ReplaceAll(answer[1], "`, `", "\n"), 1)); err != nil {
			t.Errorf("exercise %s, with its answer: %v", exercise[2], err)
		}
	}
}
