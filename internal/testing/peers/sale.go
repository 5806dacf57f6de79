package main

import (
	"context"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// The cinema is that of storage/salebench.
const (
	showsOnSale  = 16
	salesPerShow = 150
	maxSales     = 20 * showsOnSale * salesPerShow
)

// booking stands for a booking's record, and for a key's answer.
var booking = make([]byte, 200)

// A store is empty and ready to sell.
type store struct {
	sell  func(n int) error
	close func()
}

// peer opens a new store for each run, so that none works in the background of another's.
func peer(name string, open func(ctx context.Context, dir string, clerks int) (store, error)) contender {
	return contender{name, func(ctx context.Context, clerks int) (float64, error) {
		dir, err := os.MkdirTemp("", "peer")
		if err != nil {
			return 0, err
		}
		defer os.RemoveAll(dir)
		s, err := open(ctx, dir, clerks)
		if err != nil {
			return 0, err
		}
		defer s.close()
		return s.rate(ctx, clerks)
	}}
}

func (s store) rate(ctx context.Context, clerks int) (float64, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var next, sold atomic.Int64
	var selling sync.WaitGroup
	start := time.Now()
	for range clerks {
		selling.Go(func() {
			for n := next.Add(1) - 1; n < maxSales && time.Since(start) < *runFor && ctx.Err() == nil; n = next.Add(1) - 1 {
				if err := s.sell(int(n)); err != nil {
					fail(err)
				}
				sold.Add(1)
			}
		})
	}
	selling.Wait()
	return float64(sold.Load()) / time.Since(start).Seconds(), context.Cause(ctx)
}

// place gives sale n a show and two seats that no other sale wants.
func place(n int) (show int, seats []int) {
	const round = showsOnSale * salesPerShow
	first := n % round / showsOnSale * 2
	return n/round*showsOnSale + n%showsOnSale, []int{first, first + 1}
}
