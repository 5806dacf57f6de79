package showlist

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"boxoffice/domain"
	"boxoffice/internal/formats/input"
	"boxoffice/internal/formats/when"
)

const day = 24 * time.Hour

// moment is a cell that holds a date, a time or both.
type moment struct {
	date              when.Date
	clock             when.Clock
	hasDate, hasClock bool
}

var (
	serialPattern   = regexp.MustCompile(`^\d{5}(?:[.,]\d+)?$`)
	fractionPattern = regexp.MustCompile(`^[01][.,]\d{5,}$`)
	unixPattern     = regexp.MustCompile(`^(\d{10})(?:\d{3})?$`)
)

func parseMoment(text string, table *input.Table) (moment, bool) {
	if len(text) > domain.MaxText {
		return moment{}, false
	}
	text = when.Fold(text)
	if days, ok := dayCount(text, table); ok {
		since := daysToDuration(days)
		if days < 2 {
			return moment{clock: when.NumericClock(since), hasClock: true}, true
		}
		m := momentAt(table.Epoch.Add(since))
		m.clock = when.NumericClock(m.clock.SinceMidnight)
		// A whole number may be a date alone, or that date's midnight.
		m.hasClock = m.clock.SinceMidnight > 0
		return m, true
	}
	if unix := unixPattern.FindStringSubmatch(text); unix != nil {
		seconds, _ := strconv.ParseInt(unix[1], 10, 64) // the pattern has matched ten digits
		m := momentAt(time.Unix(seconds, 0).UTC())
		m.clock.HasOffset = true
		return m, true
	}
	if table.Workbook {
		text = restoreMinutes(text)
	}
	if c, ok := when.ParseClock(text); ok {
		return moment{clock: c, hasClock: true}, true
	}
	d, rest, ok := when.CutDate(text)
	m := moment{date: d, hasDate: true}
	if ok && rest != "" {
		m.clock, ok = when.ParseClock(rest)
		m.hasClock = true
	}
	return m, ok
}

// dayCount reads a spreadsheet's own form of a date or a time: days since its epoch, and parts of a day.
func dayCount(text string, table *input.Table) (float64, bool) {
	days, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil {
		return 0, false
	}
	// A workbook never pads a number, so "00.30" and "0.30" were typed as text.
	padded := strings.HasPrefix(text, "00") || strings.HasPrefix(text, "01") || len(text) > 1 && strings.HasSuffix(text, "0")
	const lateNight = 1.25
	fraction := days >= 0 && days < lateNight && (fractionPattern.MatchString(text) || table.Workbook && !padded)
	return days, fraction || serialPattern.MatchString(text)
}

// daysToDuration rounds to the minute, since 19:00 is saved as something like 0.79167.
func daysToDuration(days float64) time.Duration {
	return time.Duration(math.Round(days*day.Minutes())) * time.Minute
}

// restoreMinutes undoes a workbook's turning a typed 19.30 into the number 19.3. It
// leaves 19.5 to be refused, since that could as well be half past.
func restoreMinutes(text string) string {
	if n, err := strconv.ParseFloat(text, 64); err == nil && n < 24 && strings.Contains(text, ".") && !strings.HasSuffix(text, ".5") {
		if rounded := math.Round(n*100) / 100; math.Abs(n-rounded) < 1e-9 {
			return fmt.Sprintf("%.2f", rounded)
		}
	}
	return text
}

func momentAt(t time.Time) moment {
	return moment{
		date:    when.DateAt(t),
		clock:   when.Clock{SinceMidnight: t.Sub(domain.DateOf(t).Date())},
		hasDate: true, hasClock: true,
	}
}
