package script

import (
	"errors"
	"strings"
	"testing"

	"boxoffice/domain"
)

func TestAStepThatIsMalformedOrCanDoNothingIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`expect no seats C7 held`:                     "Say what is true instead",
		`expect not charges 0 approved`:               "Say what is true instead",
		`expect no seats`:                             "Say what is true instead",
		`expect no sets C7 held`:                      "one text, in double quotes",
		`expect no "Sold" "Paid"`:                     "one text, in double quotes",
		`expect no "{tikcet}"`:                        "stands for nothing",
		`gateway terminal; expect charges 0 approved`: "no practice bank",
		`panel stage; keys f9`:                        "presenter",
		`keys ctrl+r`:                                 "presenter",
		`keys shift+up`:                               "no use for",
		`panel bank; click 3 3`:                       "panel bank",
		`click 81 3`:                                  "from 1 to 80",
		`size 100x30; click 100 31`:                   "from 1 to 30",
		`type ""`:                                     "no text",
		`paste ""`:                                    "no text",
		`snap; "" expect "Sold"`:                      `no "" step`,
		`wait 0s`:                                     "no time",
		`crowd off`:                                   "already off",
		`crowd on; crowd on`:                          "line 2: The crowd is already on",
		`seed 1; seed 2; snap`:                        `line 2: "seed" is set already, on line 1`,
		`at 18:00; at 19:00; snap`:                    `line 2: "at" is set already, on line 1`,
		`from Web hold A1 refused ""`:                 "refusal's code",
	} {
		if _, err := load(lines(text)); !errors.Is(err, domain.ErrInvalidInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestATypedBarcodeIsAScan(t *testing.T) {
	mustPlay(t, lines(`venue classroom; type "01234565"; expect seats C1-10 free; keys enter; expect "Nothing has the code 01234565"; `+
		`keys 2 p; type "01234565"; keys enter; expect seats C5-6 held; keys =; expect seats C5-6 sold`))
}
