package cli

import (
	"slices"
	"strconv"
	"strings"

	"boxoffice/domain/pricing"
	"boxoffice/domain/seating"
	"boxoffice/internal/formats/input"
)

// itemNames spells out words such as Popcorn=4, a name for each one sold.
func (c *call) itemNames(words []string) ([]string, error) {
	return spellOut(words, func(name string) bool {
		_, known := c.venue().Item(name)
		return known
	})
}

// typeNames spells out words such as child=32, a name for each ticket.
func (c *call) typeNames(words []string) ([]pricing.TypeName, error) {
	return spellOut(words, func(name pricing.TypeName) bool {
		_, known := c.venue().Tariff.Type(name)
		return known
	})
}

// spellOut repeats each NAME=N. A known name may have an "=" of its own.
func spellOut[Name ~string](words []string, known func(Name) bool) (names []Name, err error) {
	for _, word := range words {
		at := strings.LastIndexByte(word, '=')
		if at < 0 || known(Name(word)) {
			names = append(names, Name(word))
			continue
		}
		name := strings.TrimSpace(word[:at])
		quantity, err := strconv.Atoi(strings.TrimSpace(word[at+1:]))
		if err != nil || quantity < 0 || name == "" {
			return nil, usage(`%s is not a name, "=" and a whole number, such as child=32 or Popcorn=4.`, input.Quote(word))
		}
		if quantity > seating.MaxSeats-len(names) {
			return nil, usage("%s is more than one sale can take.", input.Quote(word))
		}
		names = append(names, slices.Repeat([]Name{Name(name)}, quantity)...)
	}
	return names, nil
}
