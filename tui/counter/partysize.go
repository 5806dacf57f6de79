package counter

import (
	"fmt"
	"strconv"

	"boxoffice/domain"
	"boxoffice/domain/seating"
	"boxoffice/tui/kit"
)

// chooseSize answers a digit on the programme or the seat map, where it is the size of a party.
func (d *Desk) chooseSize(key string, hold func(size int)) {
	switch {
	case d.digitIsOfBarcode():
	case d.hasTickets() && (d.sale.Kind != domain.WalkUp || d.isGroup(len(d.sale.Seats()))):
		d.askForSize(key, hold)
	default:
		hold(kit.Digit(key))
	}
}

// isGroup reports whether a size is over the limit for a party that is over it already.
func (d *Desk) isGroup(size int) bool {
	return d.live() && min(size, len(d.sale.Seats())) > d.shell.Venue().Rules.MaxSeats
}

// askForSize guards seats that were promised to someone, or are too many for one digit.
func (d *Desk) askForSize(firstDigit string, hold func(size int)) {
	code := d.sale.ID
	form := d.shell.Prompt("Change the number of seats?", &kit.Field{Label: "Seats"}, func(text string) {
		switch size, err := strconv.Atoi(text); {
		case err != nil || size < 1 || size > seating.MaxSeats:
			d.shell.Fail(domain.Refuse(domain.ErrInvalidInput, "Type how many seats they want now, such as 35."))
		case !d.live() || !d.holds(code):
			d.sayHoldEnded()
		default:
			hold(size)
		}
	})
	form.Verb = "change"
	form.Note = fmt.Sprintf("They have %s. The best for the new number are held instead, and the rest go back on sale.",
		domain.Count(len(d.sale.Seats()), "seat"))
	form.Fields[0].Set(firstDigit)
}
