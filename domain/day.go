package domain

import (
	"slices"
	"time"
)

// Day is a business day, counted from 1970-01-01, so days compare and add as
// numbers. Venue.DayOf says which one an instant falls in.
type Day int32

const secondsPerDay = 24 * 60 * 60

// The years that a show, or the venue's clock, may be in.
const (
	FirstYear = 1971
	LastYear  = 2200
)

// InCalendar reports whether t is in one of those years.
func InCalendar(t time.Time) bool { return t.Year() >= FirstYear && t.Year() <= LastYear }

// DateOf is the Day with t's calendar date in t's own zone.
func DateOf(t time.Time) Day {
	year, month, day := t.Date()
	return Day(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// ParseDay reads 2026-05-02.
func ParseDay(text string) (Day, error) {
	date, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return 0, Refuse(ErrInvalidInput, "%q is not a date. Write it like 2026-05-02.", text)
	}
	return DateOf(date), nil
}

// Date is the day's calendar date, as midnight UTC, for formatting.
func (d Day) Date() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

func (d Day) String() string { return d.Date().Format(time.DateOnly) }

// MarshalText writes 2026-05-02.
func (d Day) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads 2026-05-02.
func (d *Day) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDay(string(text))
	return err
}

// DayOf is the business day that t falls in.
func (v *Venue) DayOf(t time.Time) Day {
	local := t.In(v.Zone)
	if SinceMidnight(local) < v.Rules.DayStarts {
		return DateOf(local) - 1
	}
	return DateOf(local)
}

// WeekOf is the first day of the film week that a business day is in.
func (v *Venue) WeekOf(day Day) Day {
	return day - Day((day.Date().Weekday()+7-v.Rules.WeekStarts.Weekday())%7)
}

// DayStart is the instant at which a business day begins.
func (v *Venue) DayStart(d Day) time.Time { return v.onDate(d, v.Rules.DayStarts) }

// StartOn is the instant of a time on a business day, so Friday at 00:30 is early on Saturday.
func (v *Venue) StartOn(businessDay Day, clock time.Duration) (time.Time, error) {
	if clock < v.Rules.DayStarts {
		clock += 24 * time.Hour
	}
	return v.WallClock(businessDay, clock)
}

// WallClock is the instant at which the venue's clocks show the given time on
// a calendar date. It refuses a time that a clock change skips or repeats.
func (v *Venue) WallClock(date Day, clock time.Duration) (time.Time, error) {
	at, wanted := v.onDate(date, clock), date.Date().Add(clock)
	const layout = "15:04 on 2 January 2006"
	if SinceMidnight(at) != SinceMidnight(wanted) {
		return at, Refuse(ErrInvalidInput, "There is no %s in %s: the clocks go forward.", wanted.Format(layout), v.Zone)
	}
	_, before := at.Add(-24 * time.Hour).Zone()
	_, after := at.Add(24 * time.Hour).Zone()
	shift := time.Duration(before-after) * time.Second
	if shift > 0 && (SinceMidnight(at.Add(shift)) == SinceMidnight(at) || SinceMidnight(at.Add(-shift)) == SinceMidnight(at)) {
		return at, Refuse(ErrInvalidInput, "%s is ambiguous in %s: the clocks go back, so it happens twice. Add its offset, as in %s.",
			wanted.Format(layout), v.Zone, at.Format("2006-01-02T15:04Z07:00"))
	}
	return at, nil
}

func (v *Venue) onDate(date Day, clock time.Duration) time.Time {
	year, month, day := date.Date().Date()
	return time.Date(year, month, day, 0, 0, int(clock/time.Second), 0, v.Zone)
}

// SinceMidnight is t's time of day in its own zone.
func SinceMidnight(t time.Time) time.Duration {
	hour, minute, second := t.Clock()
	return time.Duration(hour*3600+minute*60+second) * time.Second
}

// Later is the later of two instants.
func Later(a, b time.Time) time.Time { return slices.MaxFunc([]time.Time{a, b}, time.Time.Compare) }
