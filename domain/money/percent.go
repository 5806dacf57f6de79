package money

import "strings"

// Percent is a proportion in millionths, which holds a tax rate such as
// 8.875% exactly.
type Percent int64

// Write a rate as a multiple of OnePercent: 25 * OnePercent.
const (
	OnePercent Percent = 10_000
	Whole              = 100 * OnePercent

	percentDigits = 4
)

// ParsePercent reads "20", "8.875" or "12.5%".
func ParsePercent(text string) (Percent, error) {
	n, err := parseDecimal(strings.TrimSuffix(strings.TrimSpace(text), "%"), percentDigits)
	return Percent(n), err
}

func (p Percent) String() string {
	return strings.TrimSuffix(strings.TrimRight(formatDecimal(int64(p), percentDigits), "0"), ".") + "%"
}
