package bench

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"boxoffice/storage/salebench"
)

// The cinema is that of storage/salebench: 16 shows of 300 seats are on sale at once.
const (
	showsOnSale       = 16
	rows, seatsPerRow = 15, 20
	salesPerRound     = showsOnSale * rows * seatsPerRow / 2
)

// BenchmarkHTTPSale holds two seats for a customer and pays by card, with a key on
// each request. The server is the real program with its practice bank, which has a
// file of its own to flush. The clients share the machine with it, and one token.
func BenchmarkHTTPSale(b *testing.B) {
	binary := build(b)
	for _, clients := range []int{1, 8, 64} {
		b.Run(fmt.Sprint("clients=", clients), func(b *testing.B) {
			c := cinema{binary, b.TempDir()}
			c.setUp(b, 1, rows, seatsPerRow)
			c.addShows(b, (b.N/salesPerRound+1)*showsOnSale)
			s := c.serve(b)
			var next atomic.Int64
			var selling sync.WaitGroup
			b.ResetTimer()
			for range clients {
				selling.Go(func() {
					for n := int(next.Add(1) - 1); n < b.N; n = int(next.Add(1) - 1) {
						if err := s.sell(n); err != nil {
							b.Error(err)
							return
						}
					}
				})
			}
			selling.Wait()
			b.StopTimer()
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "sales/s")
		})
	}
}

func (c cinema) addShows(b *testing.B, shows int) {
	var list strings.Builder
	list.WriteString("id,title,screen,start,runtime\n")
	for n := range shows {
		fmt.Fprintf(&list, "show%d,Paper Moons,S1,%s,100\n", n, time.Date(2036, 5, 2+n, 19, 0, 0, 0, time.UTC).Format(time.RFC3339))
	}
	c.load(b, "import", "shows.csv", list.String())
}

// sell gives sale n two seats that no other sale wants.
func (s server) sell(n int) error {
	show, seat := n/salesPerRound*showsOnSale+n%showsOnSale, n%salesPerRound/showsOnSale*2
	row, number, customer := 'A'+seat/seatsPerRow, seat%seatsPerRow+1, salebench.Customer(n)
	answer, err := s.send(http.MethodPost, "booking-holds",
		fmt.Sprintf(`{"show": "show%d", "seats": ["A%c%d", "A%c%d"], "name": %q, "phone": %q}`, show, row, number, row, number+1, customer.Name, customer.Phone))
	if err != nil {
		return err
	}
	var hold struct{ ID, Quote string }
	if err := json.Unmarshal(answer, &hold); err != nil {
		return err
	}
	_, err = s.send(http.MethodPost, "booking-holds/"+hold.ID+"/confirm", fmt.Sprintf(`{"quote": %q, "card": "ok"}`, hold.Quote))
	return err
}
