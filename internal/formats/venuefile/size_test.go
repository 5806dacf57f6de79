package venuefile

import (
	"fmt"
	"strings"
	"testing"
)

func TestCommentsAndPlansMayFillAFile(t *testing.T) {
	ruler := "# it's " + strings.Repeat("=", 72) + "\n"
	rulers := strings.Repeat(ruler, maxSize/2/len(ruler))
	text := identity + strings.Repeat(rulers, 3)
	for i, quotes := range []string{`"""`, "'''", `"""`} {
		text += fmt.Sprintf("[[screens]]\nname = 'No. #%d'\nplan = %s\n%sA  o[]\n%[2]s\n", i, quotes, rulers)
	}
	if venue, _ := load(t, text); len(venue.Screens) != 3 || len(venue.Screens[2].Plan.Seats) != 3 {
		t.Errorf("got %+v", venue.Screens)
	}
}

func TestWhatWouldExhaustTheParserIsRefusedBeforeIt(t *testing.T) {
	list := "[" + strings.Repeat("{},", maxSettings) + "]]"
	for name, text := range map[string]string{
		"a long dotted key":        "prices" + strings.Repeat(".a", maxKey) + " = 1",
		"a long heading":           `[prices."` + strings.Repeat("a", maxKey) + `"]`,
		"indented headings":        strings.Repeat(" [a]\n", maxSettings+1),
		"a long list":              "a = [" + strings.Repeat("1,\n", maxSize) + "]",
		"a vast plan":              "plan = '''" + strings.Repeat("\n", maxSize) + "'''",
		"after a # in a string":    `a = ["#", ` + list,
		"after an escaped quote":   `a = ["\"#", ` + list,
		"after a literal slash":    `a = ['\', '#', ` + list,
		"after four quotes":        `a = ["""a"""", "#", ` + list,
		"after an empty string":    `a = ["""""", "", "#", ` + list,
		"after a comment's quotes": "# '''\na = [" + list + "\n# '''",
	} {
		if err := checkSize("v.toml", []byte(text)); err == nil || !strings.Contains(err.Error(), "over the limit") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
