package reports

import (
	"testing"

	"boxoffice/domain"
	"boxoffice/domain/report"
)

func TestAPeriodStepsByItsOwnLengthAndBackAgain(t *testing.T) {
	for _, c := range []struct{ from, to, next string }{
		{"2026-05-01", "2026-05-01", "2026-05-02"},
		{"2026-05-01", "2026-05-07", "2026-05-08 to 2026-05-14"},
		{"2028-01-01", "2028-01-31", "2028-02-01 to 2028-02-29"},
		{"2026-10-01", "2026-12-31", "2027-01-01 to 2027-03-31"},
		{"2027-01-01", "2027-12-31", "2028-01-01 to 2028-12-31"},
	} {
		from, _ := domain.ParseDay(c.from)
		to, _ := domain.ParseDay(c.to)
		period := report.Period{From: from, To: to}
		if next := step(period, 1); next.String() != c.next || step(next, -1) != period {
			t.Errorf("after %s comes %s, and before that %s", period, next, step(next, -1))
		}
	}
}
