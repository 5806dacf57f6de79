package venuefile

import (
	"fmt"

	"boxoffice/domain/money"
)

// cashStep refuses 0, which would be taken for the currency's own step and so still round.
func (r *reader) cashStep(text string) (money.Amount, error) {
	step, err := r.amount(text)
	if err == nil && step == 0 {
		err = fmt.Errorf("cash cannot be rounded to steps of 0; write %s to round nothing", r.venue.Currency.Plain(1))
	}
	return step, err
}
