package kit

// Room is the height that a screen has while the status takes one line. A
// screen that is laid out by it stays still when the status grows.
func (s *Shell) Room() int {
	const statusAndFooter = 2
	return s.height - headerHeight - statusAndFooter
}

// Covered reports whether a dialog is drawn over the screen.
func (s *Shell) Covered() bool { return s.dialog() != nil }
