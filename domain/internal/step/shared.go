package step

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"

	"boxoffice/domain"
	"boxoffice/domain/money"
)

// shared caches the records that belong to no one show. Its mutex keeps this
// office's steps from spoiling each other's tries; other offices are found out
// by lockShared.
type shared struct {
	mu          sync.Mutex
	gifts       cache[domain.GiftCard]
	coupons     cache[domain.CouponUse]
	shifts      cache[domain.Shift] // each till's open one, or the zero Shift
	shiftNumber cache[domain.ShiftNumber]
	tokenHolds  map[domain.Code]*domain.Sale // not ended, and owned by a token
}

type cache[T any] map[string]*cached[T]

type cached[T any] struct {
	value   T
	version domain.Version // 0 until it has been checked under its lock
}

// sharedUse is what one step has done with them.
type sharedUse struct {
	entered bool // it has the mutex
	ahead   map[domain.Lock]domain.Version
	read    []sharedRead
}

type sharedRead struct {
	lock    domain.Lock
	version *domain.Version
	// stillSo compares what was read with the store, and drops the copy if they
	// differ. It is nil for a record that was locked before it was read.
	stillSo func(domain.Records) bool
}

func (s *shared) load(records domain.Records) {
	s.gifts, s.coupons, s.shifts, s.shiftNumber = cache[domain.GiftCard]{}, cache[domain.CouponUse]{}, cache[domain.Shift]{}, cache[domain.ShiftNumber]{}
	s.tokenHolds = map[domain.Code]*domain.Sale{}
	for sale := range records.OpenSales() {
		s.track(sale)
	}
}

func (st *Step) enterShared() *shared {
	if !st.shared.entered {
		st.memory.shared.mu.Lock()
		st.shared.entered = true
	}
	return &st.memory.shared
}

// use gives the step's copy of a shared record, and notes that it depends on it.
func use[T any](st *Step, in cache[T], lock domain.Lock, fetch func(domain.Records) T) *cached[T] {
	record := in[lock.Name]
	if slices.ContainsFunc(st.shared.read, func(read sharedRead) bool { return read.lock == lock }) {
		return record
	}
	version, locked := st.shared.ahead[lock]
	if record == nil || locked && version != record.version {
		record = &cached[T]{version: version}
		if st.Fail(st.Read(func(records domain.Records) error { record.value = fetch(records); return nil })) != nil {
			return &cached[T]{}
		}
		in[lock.Name] = record
	}
	before := record.value
	st.OnUndo(func() { record.value = before })
	read := sharedRead{lock: lock, version: &record.version}
	if !locked {
		read.stillSo = func(records domain.Records) bool {
			same := reflect.DeepEqual(before, fetch(records))
			if !same {
				delete(in, lock.Name)
			}
			return same
		}
	}
	st.shared.read = append(st.shared.read, read)
	return record
}

// lockAhead locks a shared record before the step has read it.
func (st *Step) lockAhead(lock domain.Lock) {
	st.enterShared()
	if st.shared.ahead == nil {
		st.shared.ahead = map[domain.Lock]domain.Version{}
	}
	st.shared.ahead[lock], _ = st.lock(lock, domain.Exclusive, 0)
}

// lockShared locks the shared records that the step has read, and starts again
// if another office has changed one meanwhile.
func (st *Step) lockShared() {
	slices.SortFunc(st.shared.read, func(a, b sharedRead) int { return a.lock.Compare(b.lock) })
	current := true
	for _, read := range st.shared.read {
		if read.stillSo == nil {
			continue
		}
		if current = len(st.shared.ahead) == 0; !current {
			break // it is out of order
		}
		version, err := st.lock(read.lock, domain.Exclusive, *read.version)
		if err == nil && version != *read.version {
			err = st.Fail(st.Read(func(records domain.Records) error { current = read.stillSo(records); return nil }))
		}
		if err != nil {
			return
		} else if !current {
			break
		}
		*read.version = version
	}
	if !current {
		for _, read := range st.shared.read {
			_ = st.startAgain(read.lock)
		}
	}
}

func (st *Step) gift(code domain.GiftCode) *domain.GiftCard {
	return &use(st, st.enterShared().gifts, domain.Lock{Kind: domain.GiftCardLock, Name: string(code)}, func(records domain.Records) domain.GiftCard {
		card, _ := records.GiftCard(code)
		return card
	}).value
}

// GiftCard finds a gift card.
func (st *Step) GiftCard(code domain.GiftCode) (domain.GiftCard, bool) {
	card := *st.gift(code)
	if card.Code == "" {
		st.OnUndo(func() { delete(st.memory.shared.gifts, string(code)) }) // wrong guesses must not fill memory
	}
	return card, card.Code != ""
}

// IssueGift makes a gift card. There are 30^16 codes, so this one is no repeat,
// and nobody else can be waiting for its lock.
func (st *Step) IssueGift(balance money.Amount) domain.GiftCode {
	code, card, gifts := st.Codes.Gift(), &cached[domain.GiftCard]{}, st.enterShared().gifts
	lock := domain.Lock{Kind: domain.GiftCardLock, Name: string(code)}
	_, _ = st.lock(lock, domain.Exclusive, 0)
	gifts[lock.Name], st.shared.read = card, append(st.shared.read, sharedRead{lock: lock, version: &card.version})
	st.OnUndo(func() { delete(gifts, lock.Name) })
	st.AdjustGift(code, balance, 0)
	return code
}

// AdjustGift adds to a gift card's balance, and to the part of it that is reserved.
func (st *Step) AdjustGift(code domain.GiftCode, balance, reserved money.Amount) {
	card := st.gift(code)
	*card = domain.GiftCard{Code: code, Balance: card.Balance + balance, Reserved: card.Reserved + reserved}
	st.Change.GiftCards = append(st.Change.GiftCards, *card)
}

func (st *Step) coupon(code domain.CouponCode) *domain.CouponUse {
	return &use(st, st.enterShared().coupons, domain.Lock{Kind: domain.CouponLock, Name: string(code)}, func(records domain.Records) domain.CouponUse {
		return records.CouponUse(code)
	}).value
}

// CouponUse counts a coupon's uses.
func (st *Step) CouponUse(code domain.CouponCode) domain.CouponUse { return *st.coupon(code) }

// CountCoupon adds to those counts. No coupon has none.
func (st *Step) CountCoupon(code domain.CouponCode, used, reserved int) {
	if code != "" {
		count := st.coupon(code)
		*count = domain.CouponUse{Code: code, Used: max(0, count.Used+used), Reserved: count.Reserved + reserved}
		st.Change.CouponUses = append(st.Change.CouponUses, *count)
	}
}

func (st *Step) shift(till domain.Till) *domain.Shift {
	return &use(st, st.enterShared().shifts, domain.Lock{Kind: domain.ShiftLock, Name: string(till.Key())}, func(records domain.Records) domain.Shift {
		for shift := range records.OpenShifts() {
			if shift.Till.Key() == till.Key() {
				return shift
			}
		}
		return domain.Shift{}
	}).value
}

// ShiftAt finds a till's open shift.
func (st *Step) ShiftAt(till domain.Till) (domain.Shift, bool) {
	shift := *st.shift(till)
	return shift, shift.Number != 0
}

// PutShift changes a till's open shift, or closes it.
func (st *Step) PutShift(shift domain.Shift) {
	open := st.shift(shift.Till)
	if *open = shift; !shift.Open() {
		*open = domain.Shift{}
	}
	st.Change.Shifts = append(st.Change.Shifts, shift)
}

// OpenShift starts a shift at a till that has none.
func (st *Step) OpenShift(till domain.Till, clerk string, float money.Amount) domain.Shift {
	newest := use(st, st.enterShared().shiftNumber, domain.Lock{Kind: domain.ShiftNumberLock}, func(records domain.Records) domain.ShiftNumber {
		for shift := range records.Shifts() {
			return shift.Number
		}
		return 0
	})
	newest.value++
	shift := domain.Shift{Number: newest.value, Till: till, Opened: st.Now, OpenedBy: clerk, Float: float}
	st.PutShift(shift)
	st.Note(domain.Entry{Event: domain.EventShift, Till: till, Who: clerk, Amount: float,
		Detail: fmt.Sprintf("Shift %d opened with a float of %s", shift.Number, st.Venue.Currency.Format(float))})
	return shift
}

// countInShift adds an entry's money to the shift that is open as it commits.
func (st *Step) countInShift(entry domain.Entry) domain.ShiftNumber {
	shift, open := st.ShiftAt(entry.Till)
	if !open {
		shift = st.OpenShift(entry.Till, entry.Who, 0)
	}
	shift.Totals = shift.Totals.Plus(entry.Tally)
	if entry.Event == domain.EventSold {
		shift.Bookings, shift.LastSale = shift.Bookings+1, entry.Sale
	}
	st.PutShift(shift)
	return shift.Number
}

// HeldByToken counts the seats in a token's live holds, but for one, as of
// before this step. A hold with no seats counts as one.
func (st *Step) HeldByToken(token string, except domain.Code) (held int) {
	for _, sale := range st.enterShared().tokenHolds {
		if sale.Token == token && sale.ID != except && sale.Live(st.Now) {
			held += max(1, len(sale.Quote.Seats()))
		}
	}
	return held
}

func (s *shared) track(sale *domain.Sale) {
	if sale.Token != "" && sale.End == domain.NotEnded {
		s.tokenHolds[sale.ID] = sale
	} else {
		delete(s.tokenHolds, sale.ID)
	}
}

func (st *Step) countTokenHolds() {
	for _, sale := range st.Change.Sales {
		if sale.Token != "" {
			st.enterShared().track(sale)
		}
	}
}

// recountTokenHolds takes in sales that have been read, in place of all that the stem had, if one is given.
func (st *Step) recountTokenHolds(stem domain.Stem, sales []*domain.Sale) {
	s := &st.memory.shared
	if !st.shared.entered {
		s.mu.Lock()
		defer s.mu.Unlock()
	}
	if stem != "" {
		maps.DeleteFunc(s.tokenHolds, func(code domain.Code, _ *domain.Sale) bool { return code.Stem() == stem })
	}
	for _, sale := range sales {
		s.track(sale)
	}
}
