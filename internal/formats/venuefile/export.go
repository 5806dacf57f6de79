package venuefile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"boxoffice/domain"
	"boxoffice/internal/formats/hallplan"
)

// Export writes a venue as a file that needs no other beside it.
func Export(v *domain.Venue) string {
	var file strings.Builder
	writeSettings(&file, v, Entries(v))
	for _, screen := range v.LiveScreens() {
		fmt.Fprintf(&file, "\n[[screens]]\nname = %s\n", quote(string(screen.Name)))
		if screen.Plan.Unreserved {
			fmt.Fprintf(&file, "capacity = %d\n", len(screen.Plan.Seats))
		} else if drawing, numbering, exact := hallplan.Draw(screen.Plan); exact {
			fmt.Fprintf(&file, "numbering = %q\nplan = %s\n", numbering, quoteLines(drawing))
		} else {
			fmt.Fprintf(&file, "seats = %s\n", quoteLines(hallplan.WriteSeats(screen.Plan)))
		}
	}
	return file.String()
}

// SettingError is what is wrong with an edited entry.
type SettingError struct {
	at  key
	err error
}

func (e SettingError) Error() string { return e.err.Error() }

// Blames reports whether the setting is the one at fault.
func (e SettingError) Blames(s Setting) bool {
	return strings.HasSuffix("."+string(e.at), "."+strings.ReplaceAll(s.Key, `"`, ""))
}

// ReadEntries gives the settings that a venue would have with other entries.
// A value that a file could not have is refused with a SettingError.
func ReadEntries(v *domain.Venue, entries []Entry) (domain.VenueSettings, error) {
	var file strings.Builder
	writeSettings(&file, v, entries)
	r := &reader{path: "The price list"}
	doc, err := r.parse([]byte(file.String()))
	if err != nil {
		return domain.VenueSettings{}, err
	}
	r.readIdentity(doc)
	r.readSettings(doc)
	if r.first.err != nil {
		return domain.VenueSettings{}, r.first
	}
	return r.venue.Settings(), nil
}

func writeSettings(file *strings.Builder, v *domain.Venue, entries []Entry) {
	for _, kind := range []Kind{venueItself, venueRules, RefundTier, SeatPrices, matinee, DemandStep, PriceCard, Format, TicketType, Item, Coupon} {
		ofKind := slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return e.Kind != kind })
		for _, entry := range ofKind {
			entry.write(file)
		}
		switch {
		case kind == venueItself:
			fmt.Fprintf(file, "currency = %q\ngateway = %q\n", v.Currency.Code, v.Gateway)
		case kind == RefundTier && len(ofKind) == 0:
			file.WriteString("refunds = []\n")
		}
	}
}

func (e Entry) write(file *strings.Builder) {
	if e.Kind.Many {
		fmt.Fprintf(file, "\n[[%s]]\n", e.Kind.table)
	} else if e.Kind.table != "" {
		fmt.Fprintf(file, "\n[%s]\n", e.Kind.table)
	}
	for _, setting := range e.Settings {
		if setting.Text != "" {
			fmt.Fprintf(file, "%s = %s\n", setting.Key, setting.value())
		}
	}
}

var (
	bareKey     = regexp.MustCompile(`^[a-z0-9_-]+$`)
	bareNumber  = regexp.MustCompile(`^(?:0|[1-9]\d{0,7})(?:\.\d+)?$`)
	lineEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
)

func (s Setting) value() string {
	switch {
	case s.list:
		values := slices.DeleteFunc(strings.Split(s.Text, ","), func(text string) bool { return strings.TrimSpace(text) == "" })
		return "[" + joined(values, quote) + "]"
	case bareNumber.MatchString(s.Text):
		return s.Text
	}
	return quote(s.Text)
}

func quoteKey(name string) string {
	if bareKey.MatchString(name) {
		return name
	}
	return quote(name)
}

func quoteLines(text string) string { return `"""` + "\n" + lineEscapes.Replace(text) + `"""` }
