package domain

import (
	"cmp"
	"strings"
)

// EventRenamed records that a booking's customer was corrected.
const EventRenamed Event = "renamed"

// OrNobody is the name and the number in a sentence, as far as they are known.
func (c Customer) OrNobody() string {
	return cmp.Or(strings.TrimSpace(c.Name+" "+c.Phone), "nobody named")
}
