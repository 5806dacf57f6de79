package bolt_test

import (
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	mathrand "math/rand/v2"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/domain/office"
	"boxoffice/domain/seating"
	"boxoffice/domain/selling"
	"boxoffice/internal/clock"
	"boxoffice/storage/bolt"
)

const (
	rows, seatsPerRow = 15, 20
	salesPerShow      = rows * seatsPerRow / 2
	showsOnSale       = 16
)

// BenchmarkSale holds two seats, pins and sells, each step on disk before its
// reply, with the clerks spread over 16 shows.
func BenchmarkSale(b *testing.B) {
	for _, clerks := range []int{1, 8, 64} {
		b.Run(fmt.Sprint("clerks=", clerks), func(b *testing.B) { trade{clerks: clerks, shows: showsOnSale}.measure(b, b.TempDir()) })
	}
}

// BenchmarkSaleOneShow has every clerk on one show until it sells out.
func BenchmarkSaleOneShow(b *testing.B) {
	b.Run("clerks=64", func(b *testing.B) { trade{clerks: 64, shows: 1}.measure(b, b.TempDir()) })
}

// BenchmarkFullSale adds a customer to each sale and an idempotency key to each request.
func BenchmarkFullSale(b *testing.B) {
	for _, clerks := range []int{1, 64} {
		b.Run(fmt.Sprint("clerks=", clerks), func(b *testing.B) {
			trade{clerks: clerks, shows: showsOnSale, named: true, keyed: true}.measure(b, b.TempDir())
		})
	}
}

var history = flag.Int("history", 10_000, "how many bookings BenchmarkAfterHistory starts with")

// BenchmarkAfterHistory compares a small file with a large one, when run with two values of -history.
func BenchmarkAfterHistory(b *testing.B) {
	dir := b.TempDir()
	past := trade{clerks: 64, shows: showsOnSale, named: true}.open(b, dir, *history, bolt.NoSync)
	past.sellAll(b, *history)
	past.close(b)
	b.Run("sale", func(b *testing.B) { trade{clerks: 1, shows: showsOnSale}.measure(b, dir) })
	b.Run("start", func(b *testing.B) {
		for b.Loop() {
			trade{}.start(b, dir).close(b)
		}
	})
	c := trade{}.start(b, dir)
	defer c.close(b)
	first := customer(1)
	for _, text := range []string{first.Name[:1], first.Name[:4], first.Name, first.Phone[:4], first.Phone[7:], "nobody"} {
		b.Run("find="+text, func(b *testing.B) {
			for b.Loop() {
				_, err := c.office.Sales.Find(selling.Search{Text: text, Limit: 20})
				check(b, err)
			}
		})
	}
}

// trade is a way of selling.
type trade struct {
	clerks, shows int
	named, keyed  bool
}

func (t trade) measure(b *testing.B, dir string) {
	c := t.open(b, dir, b.N)
	b.ReportAllocs()
	b.ResetTimer()
	c.sellAll(b, b.N)
	b.StopTimer()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "sales/s")
	c.close(b)
}

type cinema struct {
	trade
	store  *bolt.Store
	office *office.Office
	ids    []domain.ShowID
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (t trade) start(b *testing.B, dir string, options ...bolt.Option) *cinema {
	store, err := bolt.Open(dir, options...)
	check(b, err)
	office, err := office.Open(office.Parts{Store: store, Clock: clock.System{}, Random: rand.Reader, Gateway: instantBank{}})
	check(b, err)
	return &cinema{trade: t, store: store, office: office}
}

// open starts a cinema and adds enough shows, after any that it has, for so many sales.
func (t trade) open(b *testing.B, dir string, sales int, options ...bolt.Option) *cinema {
	c := t.start(b, dir, options...)
	manager := domain.Request{Who: domain.FolderOwner("manager"), Till: domain.DefaultTill}
	_, err := c.office.Setup.Apply(manager, venue(b))
	check(b, err)
	start := time.Now().Add(24 * time.Hour).Truncate(time.Hour)
	check(b, c.store.Read(func(records domain.Records) error {
		for show := range records.Shows(time.Time{}, time.Time{}) {
			start = show.End
		}
		return nil
	}))
	drafts := make([]domain.ShowDraft, sales/salesPerShow+t.shows)
	for i := range drafts {
		c.ids = append(c.ids, domain.ShowID(strconv.FormatInt(start.Unix(), 36)))
		drafts[i] = domain.ShowDraft{ID: c.ids[i], Title: "Harbour Lights", Screen: "One", Start: start, End: start.Add(2 * time.Hour)}
		start = drafts[i].End
	}
	_, err = c.office.Programme.Import(manager, drafts)
	check(b, err)
	return c
}

func venue(b *testing.B) *domain.Venue {
	var seats []seating.Seat
	for i := range rows * seatsPerRow {
		name := seatName(i)
		seats = append(seats, seating.Seat{
			Name: name, Row: string(name[:1]), Number: string(name[1:]), Class: seating.Regular, Line: i / seatsPerRow, Column: i % seatsPerRow,
		})
	}
	plan, err := seating.NewPlan(seats, false)
	check(b, err)
	v := domain.NewVenue("The Bench", time.UTC, money.Currency{Code: "GBP", Symbol: "£", Digits: 2})
	v.Gateway, v.Screens = domain.SimulatedBank, []domain.Screen{{Name: "One", Plan: plan}}
	return v
}

func seatName(i int) seating.Name {
	return seating.Name(string(rune('A'+i/seatsPerRow)) + strconv.Itoa(i%seatsPerRow+1))
}

func (c *cinema) close(b *testing.B) {
	c.office.Close()
	check(b, c.store.Close())
}

func (c *cinema) sellAll(b *testing.B, sales int) {
	var next atomic.Int64
	var clerks sync.WaitGroup
	for clerk := range c.clerks {
		till := domain.Till(fmt.Sprint("Till ", clerk+1))
		clerks.Go(func() {
			for n := int(next.Add(1)) - 1; n < sales; n = int(next.Add(1)) - 1 {
				if err := c.sell(till, n); err != nil {
					b.Error(err)
					return
				}
			}
		})
	}
	clerks.Wait()
}

// sell gives sale n two seats that no other sale wants.
func (c *cinema) sell(till domain.Till, n int) error {
	round := c.shows * salesPerShow
	show, seat := c.ids[n/round*c.shows+n%c.shows], n%round/c.shows*2
	holding, paying := domain.Request{Till: till}, domain.Request{Till: till}
	basket := selling.Basket{Seats: []selling.SeatChoice{{Seat: seatName(seat)}, {Seat: seatName(seat + 1)}}}
	if c.keyed {
		holding.Key, paying.Key = domain.Key(rand.Text()), domain.Key(rand.Text())
	}
	if c.named {
		basket.Customer = customer(n)
	}
	hold, err := c.office.Sales.Hold(holding, show, basket)
	if err != nil {
		return err
	}
	receipt, err := c.office.Payments.Pay(paying, selling.Payment{Hold: hold.ID, Card: "ok"})
	if err == nil && receipt.Booking == nil {
		return errors.New("paid, but not sold")
	}
	return err
}

// customer has one of 400 first names and one of 8,000 surnames.
func customer(n int) domain.Customer {
	syllables := strings.Fields("an bel cor dia el fen gar hal is jo kim lu mar nor ol pet ros sam tor vi")
	random := mathrand.New(mathrand.NewPCG(uint64(n), 0))
	part := func() string { return syllables[random.IntN(len(syllables))] }
	return domain.Customer{Name: part() + part() + " " + part() + part() + part(), Phone: fmt.Sprintf("07%09d", random.IntN(1e9))}
}

// instantBank approves every charge, and is asked nothing else.
type instantBank struct{ domain.Gateway }

func (instantBank) CheckCard(domain.Card) error { return nil }

func (instantBank) Charge(_ domain.Charge, answer func(domain.ChargeState, error)) {
	answer(domain.Approved, nil)
}
