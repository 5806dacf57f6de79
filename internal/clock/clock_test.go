package clock_test

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"boxoffice/domain"
	"boxoffice/internal/clock"
)

var noon = time.Date(2026, 5, 1, 12, 0, 0, 0, time.UTC)

func TestAdvanceRunsDueTimersInOrderAtTheirInstants(t *testing.T) {
	c := clock.NewManual(noon)
	var ran []string
	note := func(name string) func() {
		return func() { ran = append(ran, fmt.Sprint(name, " ", c.Now().Sub(noon))) }
	}
	c.AfterFunc(5*time.Second, note("last"))
	c.AfterFunc(time.Second, func() { c.AfterFunc(2*time.Second, note("nested")) })
	c.AfterFunc(2*time.Second, note("first"))
	stop := c.AfterFunc(2*time.Second, note("stopped"))
	c.AfterFunc(2*time.Second, note("second"))
	c.AfterFunc(9*time.Second, note("too late"))
	stop()
	stop()
	c.Advance(5 * time.Second)
	if want := []string{"first 2s", "second 2s", "nested 3s", "last 5s"}; !slices.Equal(ran, want) {
		t.Errorf("ran %q, want %q", ran, want)
	}
	if next, ok := c.Next(); !ok || next != noon.Add(9*time.Second) {
		t.Errorf("the next timer is at %v, %v", next, ok)
	}
}

func TestSettingTheClockLeavesTimersTheirTime(t *testing.T) {
	c := clock.NewManual(noon)
	var at time.Time
	c.AfterFunc(time.Minute, func() { at = c.Now() })
	c.Set(noon.Add(-time.Hour))
	c.Advance(2 * time.Minute)
	if at != noon.Add(-59*time.Minute) || c.Now() != noon.Add(-58*time.Minute) {
		t.Errorf("the timer ran at %v, and the clock shows %v", at, c.Now())
	}
	if _, waiting := c.Next(); waiting {
		t.Error("a timer is still waiting")
	}
}

func TestEachTimerRunsOnceWhenManyAdvance(t *testing.T) {
	c := clock.NewManual(noon)
	var ran atomic.Int32
	var group sync.WaitGroup
	for range 50 {
		group.Go(func() {
			c.AfterFunc(time.Second, func() { ran.Add(1) })
			c.Advance(time.Second)
		})
	}
	group.Wait()
	if ran.Load() != 50 {
		t.Errorf("%d timers ran, want 50", ran.Load())
	}
}

func TestStoppedClockHasRealTimers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c domain.Clock = clock.Stopped(noon)
		began, ran := time.Now(), make(chan string)
		c.AfterFunc(time.Second, func() { ran <- "stopped" })()
		c.AfterFunc(time.Minute, func() { ran <- "kept" })
		if which := <-ran; which != "kept" || time.Since(began) != time.Minute || c.Now() != noon {
			t.Errorf("the %s timer ran after %v, at %v", which, time.Since(began), c.Now())
		}
	})
}
