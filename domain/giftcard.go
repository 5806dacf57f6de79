package domain

import (
	"boxoffice/domain/money"
	"strings"
)

// GiftCard is money kept for later.
type GiftCard struct {
	Code     GiftCode
	Balance  money.Amount
	Reserved money.Amount // the part of Balance that pins have spoken for
}

// Ending tells a card from others without giving it away: "ending 7K4X". No code has no ending.
func (c GiftCode) Ending() string {
	if c == "" {
		return ""
	}
	return "ending " + string(c[max(0, len(c)-4):])
}

// Masked is the code with all but its last four characters hidden: enough to
// tell a customer's cards apart, and not enough to spend one.
func (c GiftCode) Masked() GiftCode {
	hidden := max(0, len(c)-4)
	return GiftCode(strings.Repeat("*", hidden)) + c[hidden:]
}
