package venuefile

import (
	"strings"
	"testing"
)

func TestRoundingToNothingIsRefusedWithTheWayToRoundNothing(t *testing.T) {
	_, _, err := ReadText("venue.toml", identity+"rules.cash_rounding = 0"+screen)
	if err == nil || !strings.Contains(err.Error(), "line 4, rules.cash_rounding") || !strings.Contains(err.Error(), "0.01") {
		t.Errorf("got %v", err)
	}
}
