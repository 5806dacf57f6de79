package domain

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// A show that nobody is using, and that has nothing open, is dropped after
// idleShowLife, or sooner once spareShows more have been loaded.
const (
	idleShowLife = 10 * time.Minute
	spareShows   = 128
)

// memory is the one copy of everything in use. It may be ahead of the disk by
// the changes that are queued, so it is replaced whole when a commit fails.
type memory struct {
	venue    *Venue
	roster   Roster
	recovery *Recovery
	shared   shared
	stale    atomic.Bool

	keyCalendar atomic.Pointer[keyCalendar]

	table     sync.Mutex // guards what follows, and each show's users and lastUsed
	shows     map[Stem]*ShowSeats
	stems     map[ShowID]Stem // of the shows above, by ShowID.Key
	dropAfter int
}

// shared is what belongs to no one show.
type shared struct {
	mu         sync.Mutex
	last       Commit
	gifts      map[GiftCode]GiftCard // those touched since start-up
	coupons    map[CouponCode]CouponUse
	shifts     map[Till]Shift // the open ones, by Till.key
	lastShift  ShiftNumber
	tokenHolds map[Code]*Sale // unended holds that API tokens own
}

// reload reads memory afresh. The caller has the gate alone, with nothing queued.
func (c *core) reload() error {
	mem := &memory{shows: map[Stem]*ShowSeats{}, stems: map[ShowID]Stem{}, dropAfter: spareShows}
	mem.shared = shared{
		gifts: map[GiftCode]GiftCard{}, coupons: map[CouponCode]CouponUse{},
		shifts: map[Till]Shift{}, tokenHolds: map[Code]*Sale{},
	}
	err := c.store.Read(func(records Records) error {
		mem.venue, mem.roster, mem.recovery = records.Venue(), records.Roster(), records.Recovery()
		mem.keyCalendar.Store(new(keyCalendarOf(records)))
		for use := range records.CouponUses() {
			mem.shared.coupons[use.Code] = use
		}
		for shift := range records.OpenShifts() {
			mem.shared.shifts[shift.Till.key()] = shift
		}
		for newest := range records.Shifts() {
			mem.shared.lastShift = newest.Number
			break
		}
		for _, code := range slices.Collect(records.OpenSales()) {
			mem.loadOpen(records, code)
		}
		return nil
	})
	if err == nil {
		c.memory.Store(mem)
	}
	return err
}

func (m *memory) loadOpen(records Records, code Code) {
	seats := m.shows[code.Stem()]
	if seats == nil {
		seats = &ShowSeats{stem: code.Stem()}
		seats.load(records, m.venue)
		m.shows[seats.stem] = seats
	}
	if sale := seats.sales[code]; sale != nil && sale.Token != "" && sale.End == NotEnded {
		m.shared.tokenHolds[code] = sale
	}
}

// borrow finds a show's one copy, which stays in memory until it is given back.
func (m *memory) borrow(stem Stem) *ShowSeats {
	m.table.Lock()
	defer m.table.Unlock()
	seats := m.shows[stem]
	if seats == nil {
		if len(m.shows) >= m.dropAfter {
			m.drop(func(*ShowSeats) bool { return true })
		}
		seats = &ShowSeats{stem: stem}
		m.shows[stem] = seats
	}
	seats.users++
	return seats
}

// giveBack is called once the borrower's change is on disk, so a show with a
// change queued is never dropped.
func (m *memory) giveBack(borrowed []*ShowSeats, now time.Time) {
	m.table.Lock()
	defer m.table.Unlock()
	for _, seats := range borrowed {
		seats.users--
		seats.lastUsed = now
	}
}

func (m *memory) dropIdle(now time.Time) {
	m.table.Lock()
	defer m.table.Unlock()
	m.drop(func(seats *ShowSeats) bool { return now.Sub(seats.lastUsed) >= idleShowLife })
}

func (m *memory) drop(unwanted func(*ShowSeats) bool) {
	maps.DeleteFunc(m.shows, func(_ Stem, seats *ShowSeats) bool { return seats.atRest() && unwanted(seats) })
	maps.DeleteFunc(m.stems, func(_ ShowID, stem Stem) bool { return m.shows[stem] == nil })
	m.dropAfter = len(m.shows) + spareShows
}

// atRest needs only the table's lock: with no users, nobody has the show's.
func (s *ShowSeats) atRest() bool { return s.users == 0 && len(s.open) == 0 }

// busyStems lists, in order, every show that may have something open.
func (m *memory) busyStems() []Stem {
	m.table.Lock()
	defer m.table.Unlock()
	var stems []Stem
	for stem, seats := range m.shows {
		if !seats.atRest() {
			stems = append(stems, stem)
		}
	}
	slices.Sort(stems)
	return stems
}

// stemOf finds a show's stem by its id.
func (m *memory) stemOf(store Store, id ShowID) (Stem, error) {
	m.table.Lock()
	stem, known := m.stems[id.Key()]
	m.table.Unlock()
	if known {
		return stem, nil
	}
	err := store.Read(func(records Records) error {
		show, found := records.Show(id)
		if !found {
			return noSuchShow(id)
		}
		stem = show.Stem
		return nil
	})
	if err != nil {
		return "", err
	}
	m.table.Lock()
	defer m.table.Unlock()
	m.stems[id.Key()] = stem
	return stem, nil
}

func noSuchShow(id ShowID) error {
	return Refuse(ErrNoSuchShow, "There is no show %q. \"boxoffice shows\" lists the programme with its ids.", id)
}
