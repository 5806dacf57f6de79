package domain

import "time"

// OnlyForLatecomers reports whether sales have closed by the clock, and the show
// is still playing. A manager may then sell it.
func (s Show) OnlyForLatecomers(now time.Time, rules Rules) bool {
	return !s.OnSale(now, rules) && !s.Cancelled && !s.Stopped && now.Before(s.End)
}
