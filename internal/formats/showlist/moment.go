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
)

// moment is a cell that holds a date, a time or both.
type moment struct {
	date              date
	clock             clock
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
	text = fold(text)
	if days, ok := dayCount(text, table); ok {
		since := daysToDuration(days)
		if days < 2 {
			return moment{clock: numericClock(since), hasClock: true}, true
		}
		m := momentAt(table.Epoch.Add(since))
		m.clock = numericClock(m.clock.sinceMidnight)
		// A whole number may be a date alone, or that date's midnight.
		m.hasClock = m.clock.sinceMidnight > 0
		return m, true
	}
	if unix := unixPattern.FindStringSubmatch(text); unix != nil {
		m := momentAt(time.Unix(int64(number(unix[1])), 0).UTC())
		m.clock.hasOffset = true
		return m, true
	}
	if table.Workbook {
		text = restoreMinutes(text)
	}
	if c, ok := parseClock(text); ok {
		return moment{clock: c, hasClock: true}, true
	}
	d, rest, ok := cutDate(text)
	m := moment{date: d, hasDate: true}
	if ok && rest != "" {
		m.clock, ok = parseClock(rest)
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
		date:    date{year: t.Year(), month: int(t.Month()), day: t.Day()},
		clock:   clock{sinceMidnight: t.Sub(domain.DateOf(t).Date())},
		hasDate: true, hasClock: true,
	}
}

// on is the instant of the clock on a calendar date, in the venue's zone unless it has its own offset.
func (c clock) on(calendarDate domain.Day, venue *domain.Venue) (time.Time, error) {
	if c.hasOffset {
		return calendarDate.Date().Add(c.sinceMidnight - c.offset).In(venue.Zone), nil
	}
	return venue.WallClock(calendarDate, c.sinceMidnight)
}
