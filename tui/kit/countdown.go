package kit

import (
	"fmt"
	"time"
)

// Countdown writes the time left as "4:12", or "2h05" from an hour up. It
// rounds up, so it reads "0:00" only when the time has run out.
func Countdown(left time.Duration) string {
	seconds := int((max(0, left) + time.Second - 1) / time.Second)
	if seconds >= 3600 {
		return fmt.Sprintf("%dh%02d", seconds/3600, seconds/60%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// Roughly writes a span in its largest units: "18m", "2h 05m" or "3d".
func Roughly(span time.Duration) string {
	switch minutes := int(span.Abs() / time.Minute); {
	case minutes < 1:
		return "<1m"
	case minutes < 60:
		return fmt.Sprintf("%dm", minutes)
	case minutes < 24*60:
		return fmt.Sprintf("%dh %02dm", minutes/60, minutes%60)
	default:
		return fmt.Sprintf("%dd", minutes/60/24)
	}
}
