package showlist

import (
	"fmt"
	"slices"

	"boxoffice/internal/formats/input"
)

var (
	yes = []string{"true", "yes", "y", "t", "1", "1.0", "x", "✓", "cancelled", "canceled", "wahr", "ja", "vrai", "oui", "verdadero", "sí", "si"}
	no  = []string{"false", "no", "n", "f", "0", "0.0", "falsch", "nein", "faux", "non", "falso"}

	// A status is compared by its letters. One that is in neither list, such as "postponed", is refused.
	statusOff = []string{"cancelled", "canceled", "cancel", "eventcancelled", "calledoff", "off"}
	statusOn  = []string{"on", "onsale", "scheduled", "eventscheduled", "confirmed", "active", "live", "open", "published", "available", "showing", "nowshowing", "ok"}
)

// isCancelled reports whether either the cancelled column or the status column calls the show off.
func (r *reader) isCancelled(row input.Row) bool {
	answer, status := r.cell(row, cancelledField), r.cell(row, statusField)
	if !among(yes, answer) && !among(no, answer) && !among(nothing, answer) {
		r.fail(row.Number, cancelledField, fmt.Errorf("%s is neither yes nor no", input.Quote(answer)))
	}
	off := slices.Contains(statusOff, input.Letters(status))
	if !off && !slices.Contains(statusOn, input.Letters(status)) && !among(nothing, status) {
		r.fail(row.Number, statusField, fmt.Errorf(`%s does not say whether the show is on; write "scheduled" or "cancelled", or rename the column to have it ignored`, input.Quote(status)))
	}
	return off || among(yes, answer)
}
