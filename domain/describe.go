package domain

import (
	"boxoffice/domain/seating"
	"fmt"
	"regexp"
	"strings"
	"time"
)

// Describe tells an entry as a phrase, without its time, clerk or till.
func (v *Venue) Describe(e Entry) string {
	what, amount := seating.Summary(e.Seats), v.Currency.Format(e.Amount)
	if len(e.Seats) == 0 {
		what = "Sale " + string(e.Sale)
	}
	until := e.Until.In(v.Zone).Format(time.TimeOnly)
	if v.DayOf(e.Until) != e.Day {
		until = v.When(e.Until)
	}
	phrase, known := phrases[e.Event]
	if !known {
		return e.Detail
	}
	text := fmt.Sprintf(phrase, what, amount, until)
	switch {
	case e.Detail == "":
		return text
	case e.Event == EventOffered:
		return text + ": call " + e.Detail
	}
	return text + " (" + strings.ReplaceAll(e.Detail, string(ByGift), "gift card") + ")"
}

// phrases take the seats, the amount and the deadline.
var phrases = map[Event]string{
	EventHeld:          "%[1]s held until %[3]s",
	EventChanged:       "Hold changed: %[1]s, %[2]s",
	EventReserved:      "%[1]s reserved until %[3]s",
	EventOffered:       "%[1]s offered to the waitlist until %[3]s",
	EventReleased:      "%[1]s released",
	EventExpired:       "%[1]s expired",
	EventWithdrawn:     "%[1]s withdrawn",
	EventPinned:        "%[1]s pinned while %[2]s is charged",
	EventSold:          "%[1]s sold for %[2]s",
	EventDeclined:      "%[1]s: card declined",
	EventVoided:        "%[1]s: charge voided, no money taken",
	EventLateMoney:     "%[1]s: %[2]s approved after the hold was withdrawn",
	EventCancelled:     "%[1]s cancelled, %[2]s to refund",
	EventExchanged:     "%[1]s given up, %[2]s to refund",
	EventRefundOwed:    "%[1]s: refund of %[2]s owed",
	EventRefundClaimed: "%[1]s: refund of %[2]s begun on the card machine",
	EventRefunded:      "%[1]s: %[2]s refunded",
	EventRefundRefused: "%[1]s: the bank refused to refund %[2]s",
	EventAdmitted:      "%[1]s admitted",
	EventUnadmitted:    "%[1]s: check-in taken back",
	EventKeptReturned:  "%[1]s: %[2]s that was kept is to be refunded",
	EventCashCarried:   "%[1]s: %[2]s in cash carried over to the next try",
	EventHandedOver:    "%[1]s: %[2]s in cash handed over",
	EventNoShow:        "%[1]s marked as a no-show",
	EventReseated:      "Moved to %[1]s",
	EventPrinted:       "%[1]s printed",
}

// AmountHider gives a function that blanks every amount of the venue's money in a text.
func (v *Venue) AmountHider() func(string) string {
	symbol := strings.TrimSuffix(v.Currency.Format(0), v.Currency.Plain(0))
	amounts := regexp.MustCompile(regexp.QuoteMeta(symbol) + `\d([\d,.]*\d)?`)
	return func(text string) string { return amounts.ReplaceAllLiteralString(text, symbol+"***") }
}
