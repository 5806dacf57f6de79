package kit

import tea "github.com/charmbracelet/bubbletea"

// Drive runs a model's command, and all that follow from it, one at a time on
// the caller's goroutine. It is how a script or a test runs a counter with no
// terminal: Drive(model, model.Init()), then Send. It reports whether the
// model asked to quit.
func Drive(model tea.Model, command tea.Cmd) (quit bool) {
	for waiting := []tea.Cmd{command}; len(waiting) > 0; waiting = waiting[1:] {
		if waiting[0] == nil {
			continue
		}
		switch msg := waiting[0]().(type) {
		case tea.QuitMsg:
			quit = true
		case tea.BatchMsg:
			waiting = append(waiting, msg...)
		default:
			_, next := model.Update(msg)
			waiting = append(waiting, next)
		}
	}
	return quit
}

// Send gives a message to a model that updates in place, and drives it until
// it is idle.
func Send(model tea.Model, msg tea.Msg) (quit bool) {
	_, command := model.Update(msg)
	return Drive(model, command)
}
