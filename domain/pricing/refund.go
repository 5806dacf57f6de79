package pricing

import (
	"time"

	"boxoffice/domain/money"
)

// RefundPolicy says what share of a ticket comes back for the notice given.
type RefundPolicy interface {
	Share(notice time.Duration) money.Percent
}

// Tiers is the RefundPolicy of the venue file: the tier with the longest
// notice that was met applies, and with none nothing comes back.
type Tiers []Tier

// Tier returns Share of the price for at least Notice.
type Tier struct {
	Notice time.Duration
	Share  money.Percent
}

// Share implements RefundPolicy.
func (tiers Tiers) Share(notice time.Duration) money.Percent {
	var met Tier
	for _, tier := range tiers {
		if notice >= tier.Notice && tier.Notice >= met.Notice {
			met = tier
		}
	}
	return met.Share
}
