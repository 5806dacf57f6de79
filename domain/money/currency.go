package money

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Limit is the largest price or tender, in major units.
const Limit = 10_000_000

// Currency says how amounts are read and shown.
type Currency struct {
	Code   string // ISO 4217
	Symbol string
	Digits int // after the decimal point
}

// Major is the amount of n whole pounds, dollars or yen.
func (c Currency) Major(n int64) Amount {
	for range c.Digits {
		n *= 10
	}
	return Amount(n)
}

// Parse reads an amount as people type it: "20", "12.5", "12,50" or "£12.50".
// It refuses what it would have to round or guess, such as "1,200".
func (c Currency) Parse(text string) (Amount, error) {
	n, err := parseDecimal(strings.TrimPrefix(strings.TrimSpace(text), c.Symbol), c.Digits)
	if err == nil && Amount(n) > c.Major(Limit) {
		return 0, fmt.Errorf("%q is over the limit of %s", text, c.Format(c.Major(Limit)))
	}
	return Amount(n), err
}

// Plain writes a for a spreadsheet or a form: "1200.50".
func (c Currency) Plain(a Amount) string { return formatDecimal(int64(a), c.Digits) }

// Format writes a for people: "£1,200.50".
func (c Currency) Format(a Amount) string {
	if a < 0 {
		return "-" + c.Format(-a)
	}
	text := c.Plain(a)
	whole, _, _ := strings.Cut(text, ".")
	for at := len(whole) - 3; at > 0; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	if last, _ := utf8.DecodeLastRuneInString(c.Symbol); unicode.IsLetter(last) {
		return c.Symbol + " " + text
	}
	return c.Symbol + text
}

func parseDecimal(text string, digits int) (int64, error) {
	text = strings.TrimSpace(text)
	whole, fraction, _ := strings.Cut(strings.Replace(text, ",", ".", 1), ".")
	if whole+fraction == "" || strings.Trim(whole+fraction, "0123456789") != "" {
		return 0, fmt.Errorf("%q is not a plain number such as 12 or 12.50", text)
	}
	// "1,200" is always a doubt; "1.200" only where three decimals make no sense.
	if len(fraction) == 3 && whole != "" && (digits < 3 || strings.Contains(text, ",")) {
		return 0, fmt.Errorf("%q is unclear: write it without a thousands separator and with at most %d decimals", text, digits)
	}
	fraction = strings.TrimRight(fraction, "0")
	if len(fraction) > digits {
		return 0, fmt.Errorf("%q has more than %d decimals", text, digits)
	}
	n, err := strconv.ParseInt("0"+whole+fraction+strings.Repeat("0", digits-len(fraction)), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is too large", text)
	}
	return n, nil
}

func formatDecimal(n int64, digits int) string {
	if n < 0 {
		return "-" + formatDecimal(-n, digits)
	}
	text := fmt.Sprintf("%0*d", digits+1, n)
	if digits == 0 {
		return text
	}
	return text[:len(text)-digits] + "." + text[len(text)-digits:]
}
