//go:build unix

package chain

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/internal/server/httpapi"
	"boxoffice/storage/postgres"
)

// send makes a call written as "GET /shows".
func (s server) send(ctx context.Context, token, key, call, body string) answer {
	method, path, _ := strings.Cut(call, " ")
	url := s.api + path
	if path == "/healthz" {
		url = strings.TrimSuffix(s.api, httpapi.Root) + path
	}
	request, _ := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	if key != "" {
		request.Header.Set("Idempotency-Key", key)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return answer{text: err.Error()}
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return answer{text: err.Error()}
	}
	a := answerOf(text)
	a.status = response.StatusCode
	return a
}

func (s server) hold(token, key, show string) answer {
	return s.send(context.Background(), token, key, "POST /booking-holds", `{"show": "`+show+`", "best": 1}`)
}

func payment(hold answer, card string) (call, body string) {
	return "POST /booking-holds/" + hold.ID + "/confirm", fmt.Sprintf(`{"quote": %q, "card": %q}`, hold.Quote, card)
}

func (s server) health() answer { return s.send(context.Background(), "", "", "GET /healthz", "") }

func (m machine) expect(a answer, status int, words string) answer {
	m.Helper()
	if a.status != status || !strings.Contains(a.text, words) {
		m.Fatalf("want %d with %q, got %d: %s", status, words, a.status, a.text)
	}
	return a
}

// crowd is a website's buyers. Each sends a call again, under its key and to
// any server, until it has a definite answer.
type crowd struct {
	machine
	token   string
	servers []atomic.Pointer[server]
	shows   int
	stop    func()

	mu            sync.Mutex
	holds, sold   []domain.Code
	unsure, begun int // calls with no definite answer; holds asked for
}

func (m machine) startCrowd(shows int, servers ...server) *crowd {
	c := &crowd{machine: m, token: m.token(), servers: make([]atomic.Pointer[server], len(servers)), shows: shows}
	for i := range servers {
		c.servers[i].Store(&servers[i])
	}
	ctx, cancel := context.WithCancel(context.Background())
	var buyers sync.WaitGroup
	for n := range uint64(6) {
		random := rand.New(rand.NewPCG(n, 0))
		buyers.Go(func() {
			for ctx.Err() == nil {
				c.buy(ctx, random)
			}
		})
	}
	c.stop = func() { cancel(); buyers.Wait() }
	m.Cleanup(c.stop)
	return c
}

func (c *crowd) buy(ctx context.Context, random *rand.Rand) {
	var key string
	c.note(func() { c.begun++; key = fmt.Sprint("order-", c.begun) })
	hold := c.insist(ctx, random, key, "POST /booking-holds", fmt.Sprintf(`{"show": "s%d", "best": 1}`, random.IntN(c.shows)))
	if hold.ID == "" {
		return
	}
	c.note(func() { c.holds = append(c.holds, domain.Code(hold.ID)) })
	// A payment whose server died before asking the bank stays pinned for a while, and its buyer gives up.
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	call, body := payment(hold, []string{"ok", "ok", "slow:10ms", "decline"}[random.IntN(4)])
	if paid := c.insist(ctx, random, key+"-pay", call, body); paid.status == http.StatusOK {
		c.note(func() { c.sold = append(c.sold, domain.Code(paid.ID)) })
	}
}

func (c *crowd) insist(ctx context.Context, random *rand.Rand, key, call, body string) answer {
	for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		try, cancel := context.WithTimeout(ctx, time.Second)
		a := c.servers[random.IntN(len(c.servers))].Load().send(try, c.token, key, call, body)
		cancel()
		switch {
		case a.status == 0 || a.status == http.StatusServiceUnavailable || a.status == http.StatusGatewayTimeout:
			c.note(func() { c.unsure++ })
		case a.Error == "" || a.Error == domain.ErrPaymentDeclined || a.Error == domain.ErrPaymentInProgress:
			return a
		default:
			c.Errorf("%s: %s", call, a.text)
			return a
		}
	}
	return answer{}
}

func (c *crowd) note(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
}

// sells waits for so many more sales.
func (c *crowd) sells(more int) {
	c.Helper()
	sold := func() (n int) { c.note(func() { n = len(c.sold) }); return n }
	want := sold() + more
	c.eventually("more sales", func() bool { return sold() >= want || c.Failed() })
}

// checkNothingLost stops the crowd, and holds the database against what it was told.
func (c *crowd) checkNothingLost() {
	c.Helper()
	c.stop()
	db, err := postgres.Connect(c.data)
	c.must(err)
	defer db.Close()
	c.must(db.Store("Plaza").Read(func(records domain.Records) error {
		stored := map[domain.Code]bool{} // whether each is paid
		for sale := range records.Sales("") {
			stored[sale.ID] = sale.Booking != nil
		}
		for _, code := range c.holds {
			if _, found := stored[code]; !found {
				c.Errorf("hold %s is lost", code)
			}
		}
		for _, code := range c.sold {
			if !stored[code] {
				c.Errorf("booking %s is lost", code)
			}
		}
		if len(stored) > c.begun {
			c.Errorf("%d orders made %d holds", c.begun, len(stored))
		}
		return nil
	}))
	c.Logf("%d sales, and %d calls with no definite answer; the bank has %d, as we do", len(c.sold), c.unsure, c.checkAgainstTheBank())
}

// checkAgainstTheBank lets the program put things right. A slow charge may need another look.
func (m machine) checkAgainstTheBank() (atBank money.Amount) {
	m.Helper()
	var sales struct{ Gross money.Amount }
	day := func(n int) string { return time.Now().AddDate(0, 0, n).Format(time.DateOnly) }
	for range 5 {
		var ledger []struct {
			Status           domain.ChargeState
			Amount, Refunded money.Amount
		}
		m.ok("check")
		m.must(json.Unmarshal([]byte(m.ok("report", "sales", "--from", day(-2), "--to", day(1)).text), &sales))
		m.must(json.Unmarshal([]byte(m.ok("bank").text), &ledger))
		atBank = 0
		for _, charge := range ledger {
			if charge.Status == domain.Approved {
				atBank += charge.Amount - charge.Refunded
			}
		}
		if atBank == sales.Gross && atBank > 0 {
			return atBank
		}
	}
	m.Errorf("the bank has %d and we have %d", atBank, sales.Gross)
	return atBank
}
