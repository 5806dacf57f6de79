package kit

import (
	"fmt"
	"time"

	"boxoffice/domain"
)

// Countdown writes the time left as "4:12", as the box office's own messages do.
func Countdown(left time.Duration) string { return domain.Countdown(left) }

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
