package hallplan

import (
	"strings"
	"testing"
)

// A class that only looks like the one under [prices] would sell at the wrong price.
func TestAnAccentSavedApartFromItsLetterIsTheSameLetter(t *testing.T) {
	const source = `{"zones": [{"rows": [{"row_number": "E\u0301", "seats": [{"seat_number": "1", "category": "Cafe\u0301"}]}]}]}`
	plan, _, err := Pretix("hall.json", strings.NewReader(source))
	expect(t, source, "É1:café", plan, err)
	plan, err = Text("E\u0301 o", LeftToRight)
	expect(t, "a text plan", "É1", plan, err)
}
