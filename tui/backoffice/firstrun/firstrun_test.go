package firstrun

import (
	"fmt"
	"testing"

	"boxoffice/domain"
	"boxoffice/internal/testing/officetest"
)

func TestScreensAreReadAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		"10x14":                     "[{Screen 1 10 14}]",
		"10 X 14, 5×8,":             "[{Screen 1 10 14} {Screen 2 5 8}]",
		"Main hall: 10 by 14; 5*8":  "[{Main hall 10 14} {Screen 2 5 8}]",
		"Screen 3 12 rows of 20":    "[{Screen 3 12 20}]",
		"Apex 2 1 row of 200 seats": "[{Apex 2 1 200}]",
	} {
		if halls, err := parseHalls(text); err != nil || fmt.Sprint(halls) != want {
			t.Errorf("%q: %v, %v; want %s", text, halls, err, want)
		}
	}
}

func TestScreensThatWouldHaveToBeGuessedAreRefused(t *testing.T) {
	for _, text := range []string{",", "140", "10x14 5x8", "10x14 and 5x8", "10x14x2", "10x", "-3x4", "9999999x1", "A 2x2, a 3x3"} {
		t.Run(text, func(t *testing.T) {
			_, err := parseHalls(text)
			officetest.Refused(t, err, domain.ErrInvalidInput)
		})
	}
}
