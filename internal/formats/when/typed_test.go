package when

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"boxoffice/domain"
	"boxoffice/domain/money"
)

var wednesday = domain.DateOf(time.Date(2027, time.March, 24, 0, 0, 0, 0, time.UTC))

func TestTypedDates(t *testing.T) {
	for text, want := range map[string]string{
		"today": "2027-03-24", "Wed": "2027-03-24", "tues": "2027-03-30", "tomorrow": "2027-03-25", "2 may": "2027-05-02",
		"20 March": "2027-03-20", "Jan 5": "2028-01-05", "25/12": "2027-12-25", "12/25/28": "2028-12-25", "2026-05-02": "2026-05-02",
		"2/5": "2 May or 5 February", "soon": "not a date", "31 April": "no day 31", "2 May 19:00": "not a date",
	} {
		date, err := ParseDate(text, wednesday)
		if got := fmt.Sprint(date, err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestTypedTimesAndRuntimes(t *testing.T) {
	for text, want := range map[string]int{"19:30": 1170, "930": 570, "7pm": 1140, "7.30 PM": 1170, "12am": 0, "noon": 720, "19": 1140} {
		if got, err := ParseTime(text); err != nil || got != hoursAndMinutes(0, want) {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "7", "19:60", "30:00", "13am", "19:3", "19:00Z"} {
		if got, err := ParseTime(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
	for _, text := range []string{"128", "128 mins", "2h 8m", "2 hr 8 min", "2:08", "02:08:00", "PT2H8M"} {
		if got, err := ParseRuntime(text); err != nil || got != 128*time.Minute {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "0", "-5", "1.5", "2.00", "95:00", "1441"} {
		if got, err := ParseRuntime(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}

func TestARunInOneLine(t *testing.T) {
	for line, want := range map[string]string{
		"fri-sun 7.30pm":           "Fri26 19:30, Sat27 19:30, Sun28 19:30",
		"7 pm & 14:00 on Mon, wed": "Wed24 14:00, Wed24 19:00, Mon29 14:00, Mon29 19:00",
		"tue to thu 19:00":         "Tue30 19:00, Wed31 19:00, Thu1 19:00",
		"fri fri 00:30 22:00":      "Fri26 22:00, Sat27 00:30",
		"weekend noon":             "Sat27 12:00, Sun28 12:00",
		"2 May - 3 May 2030h":      "Sun2 20:30, Mon3 20:30",
		"2 May 2030 1900":          "Thu2 19:00",
		"2027-04-01 19:00":         "Thu1 19:00",
		"daily 9am":                "Wed24 09:00, Thu25 09:00, Fri26 09:00, Sat27 09:00, Sun28 09:00, Mon29 09:00, Tue30 09:00",
		"sat 01:30":                "There is no 01:30 on 28 March 2027 in Europe/London: the clocks go forward.",
		"fri":                      "Give both days and times, as in fri-sun 14:00 7.30pm.",
		"fri 7":                    `"7" is neither a day nor a time. Write them like fri-sun 14:00 7.30pm.`,
	} {
		var drafts []domain.ShowDraft
		run, err := ParseRun(line, wednesday)
		if err == nil {
			drafts, err = run.Drafts(london(), domain.ShowDraft{Title: "Moons"}, time.Hour)
		}
		var got []string
		for _, draft := range drafts {
			got = append(got, draft.Start.Format("Mon2 15:04"))
		}
		if err != nil {
			got = []string{err.Error()}
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %s", line, got, want)
		}
	}
}

func FuzzParseRun(f *testing.F) {
	f.Add("fri-sun, 2 May..9 may daily 25/12 14:00 7.30 pm")
	f.Fuzz(func(t *testing.T, line string) {
		run, err := ParseRun(line, wednesday)
		if (err == nil) == (len(run) == 0) || err != nil && !errors.Is(err, domain.ErrInvalidInput) {
			t.Errorf("got %v, %v", run, err)
		}
	})
}

func TestTypedStarts(t *testing.T) {
	friday := wednesday + 2
	for text, want := range map[string]string{
		"19:30": "Fri26 19:30", "00:30": "Sat27 00:30", "2027-03-25 00:30": "Thu25 00:30", "2027-03-25T19:30": "Thu25 19:30",
		"tomorrow 7.30 pm": "Thu25 19:30", "2 May 19:00": "Sun2 19:00", "2027-03-25 19:30+01:00": "Thu25 18:30",
	} {
		start, err := ParseStart(text, london(), friday, wednesday)
		if got := start.In(london().Zone).Format("Mon2 15:04"); err != nil || got != want {
			t.Errorf("%s: got %s, %v; want %s", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"soon": "not a time", "2/5 19:00": "2 May or 5 February", "31 April 19:00": "no day 31", "9999-01-01T00:00:00Z": "9999",
	} {
		_, err := ParseStart(text, london(), friday, wednesday)
		if domain.CodeOf(err) != domain.ErrInvalidInput || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want invalid input that says %q", text, err, want)
		}
	}
}

func london() *domain.Venue {
	zone, _ := time.LoadLocation("Europe/London")
	venue := domain.NewVenue("Roxy", zone, money.Currency{})
	venue.Screens = []domain.Screen{{Name: "One"}, {Name: "Two"}}
	return venue
}

func TestATypedShowTimeSaysWhichHalfOfTheDay(t *testing.T) {
	_, inRun := ParseRun("fri 2:00 7:30", wednesday)
	_, withNoDay := ParseRun("7:30", wednesday)
	_, alone := ParseStart("7:30", london(), wednesday, wednesday)
	_, dated := ParseStart("2027-03-25 7:30", london(), wednesday, wednesday)
	for _, err := range []error{inRun, withNoDay, alone, dated} {
		if domain.CodeOf(err) != domain.ErrInvalidInput || !strings.Contains(err.Error(), "could be morning or evening") {
			t.Errorf("got %v", err)
		}
	}
	if _, err := ParseRun("fri 9:30 19:30", wednesday); err != nil {
		t.Errorf("a line on the 24-hour clock: %v", err)
	}
}

func TestEachDayOfARunKeepsItsOwnTimes(t *testing.T) {
	for line, want := range map[string]string{
		"fri 14:00, sat 17:00":           "Fri26 14:00, Sat27 17:00",
		"2pm fri and 5pm sat":            "Fri26 14:00, Sat27 17:00",
		"thu-fri 19:00; fri 14:00 19:00": "Thu25 19:00, Fri26 14:00, Fri26 19:00",
		"14:00 fri 17:00":                "Fri26 14:00, Fri26 17:00",
		"thu 14:00, fri 17:00, sat":      "Give both days and times",
	} {
		var drafts []domain.ShowDraft
		run, err := ParseRun(line, wednesday)
		if err == nil {
			drafts, err = run.Drafts(london(), domain.ShowDraft{Title: "Moons"}, time.Hour)
		}
		var starts []string
		for _, draft := range drafts {
			starts = append(starts, draft.Start.Format("Mon2 15:04"))
		}
		if got := strings.Join(starts, ", "); got != want && (err == nil || !strings.HasPrefix(err.Error(), want)) {
			t.Errorf("%s: got %s, %v; want %s", line, got, err, want)
		}
	}
}
