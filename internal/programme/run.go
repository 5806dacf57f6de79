package programme

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"boxoffice/domain"
	"boxoffice/internal/input"
)

// Run is when a film plays: at each of the times on each of the business days.
type Run struct {
	Days  []domain.Day
	Times []time.Duration
}

var (
	rangeWord = regexp.MustCompile(` ?\.\. ?| (?:to|until|-) `)
	spacedAM  = regexp.MustCompile(`(\d) ([ap]\.?m)\b`)
	dayGroups = map[string]string{"weekdays": "mon..fri", "weekend": "sat..sun", "weekends": "sat..sun"}
	fillers   = []string{"at", "and", "&", "on"}
)

// ParseRun reads days and times from one line, in any order, such as
// "fri-sun 14:00 7.30pm", "mon wed 19:00" or "daily 2pm". Weekdays are the
// first on or after from, and "daily" is the seven days from it. A day may
// also be "today", "tomorrow" or a date, and a range "2may..9may".
func ParseRun(text string, from domain.Day) (Run, error) {
	text, err := domain.CheckText("line", fold(text))
	if err != nil {
		return Run{}, err
	}
	text = strings.ReplaceAll(spacedAM.ReplaceAllString(text, "$1$2"), "every day", "daily")
	var run Run
	for _, word := range runWords(rangeWord.ReplaceAllString(joinDates(text), "..")) {
		if at, err := ParseTime(word); err == nil {
			run.Times = append(run.Times, at)
		} else if days, err := parseDays(word, from); err == nil {
			run.Days = append(run.Days, days...)
		} else {
			return Run{}, err
		}
	}
	if len(run.Days) == 0 || len(run.Times) == 0 {
		return Run{}, domain.Refuse(domain.ErrInvalidInput, "Give both days and times, as in fri-sun 14:00 7.30pm.")
	}
	slices.Sort(run.Days)
	slices.Sort(run.Times)
	return Run{slices.Compact(run.Days), slices.Compact(run.Times)}, nil
}

func runWords(text string) []string {
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == ',' || r == ';' })
	return slices.DeleteFunc(words, func(word string) bool { return slices.Contains(fillers, word) })
}

var spacedDate = regexp.MustCompile(`(^|[ ,;-]|\.\.)(\d\d?` + ordinal + `) ((?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)(?: (20\d\d)\b)?`)

// joinDates makes "2 May" and "2 May 2026" one word each.
func joinDates(text string) string { return spacedDate.ReplaceAllString(text, "$1$2$3$4") }

func parseDays(word string, from domain.Day) ([]domain.Day, error) {
	if word == "daily" {
		return daysBetween(from, from+6)
	}
	if group, ok := dayGroups[word]; ok {
		word = group
	}
	only, err := ParseDate(word, from)
	if err == nil {
		return []domain.Day{only}, nil
	}
	start, end, isRange := strings.Cut(word, "..")
	if !isRange {
		start, end, _ = strings.Cut(word, "-")
	}
	if first, err := ParseDate(start, from); err == nil {
		// A weekday that ends a range is counted from the range's start.
		if weekday, ok := weekdayNamed(end); ok {
			return daysBetween(first, next(weekday, first))
		}
		if last, err := ParseDate(end, from); err == nil {
			return daysBetween(first, last)
		}
	}
	if _, rest, isDate := cutDate(word); isDate && rest == "" && !strings.Contains(word, ".") {
		return nil, err
	}
	return nil, domain.Refuse(domain.ErrInvalidInput, "%s is neither a day nor a time. Write them like fri-sun 14:00 7.30pm.", input.Quote(word))
}

func daysBetween(first, last domain.Day) ([]domain.Day, error) {
	const longest = 366
	if last < first || last-first >= longest {
		return nil, domain.Refuse(domain.ErrInvalidInput, "From %s to %s must run forwards, for a year at most.", first, last)
	}
	var days []domain.Day
	for each := first; each <= last; each++ {
		days = append(days, each)
	}
	return days, nil
}

// Drafts makes a show of the film, which gives its title and screen, for each start of the run.
func (r Run) Drafts(venue *domain.Venue, film domain.ShowDraft, runtime time.Duration) ([]domain.ShowDraft, error) {
	drafts := make([]domain.ShowDraft, 0, len(r.Days)*len(r.Times))
	for _, businessDay := range r.Days {
		for _, at := range r.Times {
			start, err := venue.StartOn(businessDay, at)
			if err != nil {
				return nil, err
			}
			film.Start, film.End = start, start.Add(runtime)
			drafts = append(drafts, film)
		}
	}
	slices.SortFunc(drafts, func(a, b domain.ShowDraft) int { return a.Start.Compare(b.Start) })
	return drafts, nil
}
