package domain

import (
	"crypto/sha256"
	"encoding/json"
	"sync"
	"time"
)

// KeyDay counts the days on which keys have been used. Unlike the clock, it
// cannot jump: a wrong date, however wrong, adds one.
type KeyDay int32

// A key lasts until keyLife has passed both on the clock and in KeyDays. Its
// record stays a little longer, in case some of those days were jumps.
const (
	keyLife      = 30
	keyRecordAge = 40
)

// keyCalendar is the present KeyDay, and the date in UTC that it stands for.
type keyCalendar struct {
	day  KeyDay
	date Day
}

func (k keyCalendar) at(now time.Time) keyCalendar {
	if date := DateOf(now.UTC()); date != k.date {
		return keyCalendar{k.day + 1, date}
	}
	return k
}

func keyCalendarOf(records Records) keyCalendar {
	latest, _ := records.LatestKey()
	return keyCalendar{latest.Day, DateOf(latest.At)}
}

// KeyDayAt is the Day of a key that is stored now.
func KeyDayAt(records Records, now time.Time) KeyDay { return keyCalendarOf(records).at(now).day }

// Conflict is the refusal of a key that comes again with another request.
func (k Key) Conflict() error {
	return Refuse(ErrKeyConflict, "The key %q was used for a different request. Use a new key.", k)
}

type scopedKey struct {
	scope string
	key   Key
}

func (op operation) scopedKey() scopedKey {
	if op.Who.kind == tokenActor {
		return scopedKey{op.Who.name, op.Key}
	}
	return scopedKey{key: op.Key}
}

// keyClaims lets one request at a time use a key. The next one waits until the
// first has committed, and so finds its answer on disk.
type keyClaims struct {
	mu    sync.Mutex
	inUse map[scopedKey]chan struct{}
}

func (k *keyClaims) claim(op *operation) (release func(), err error) {
	if op.Preview {
		op.Key = ""
	}
	if op.Key == "" {
		return func() {}, nil
	}
	if len(op.Key) > MaxText {
		return nil, Refuse(ErrInvalidInput, "The key is longer than %d bytes. Use a shorter one.", MaxText)
	}
	key := op.scopedKey()
	k.mu.Lock()
	defer k.mu.Unlock()
	for k.inUse[key] != nil {
		busy := k.inUse[key]
		k.mu.Unlock()
		<-busy
		k.mu.Lock()
	}
	if k.inUse == nil {
		k.inUse = map[scopedKey]chan struct{}{}
	}
	done := make(chan struct{})
	k.inUse[key] = done
	return func() {
		k.mu.Lock()
		defer k.mu.Unlock()
		delete(k.inUse, key)
		close(done)
	}, nil
}

// keyed replays the answer stored under the operation's key, or else decides
// and adds the answer to the step's change.
func keyed[T any](st *step, op operation, result *T, decide func(*step) (T, error)) (err error) {
	var record KeyRecord
	if op.Key != "" {
		var seen bool
		if record, seen, err = st.recall(op); err != nil {
			return err
		}
		if op.Replayed != nil {
			*op.Replayed = record.At
		}
		if seen {
			return st.restoreAnswer(record.Result, result)
		}
	}
	if *result, err = decide(st); err != nil {
		return err
	}
	st.offerVacatedSeats()
	if op.Key != "" {
		today := st.keyCalendar.Load().at(st.now)
		st.keyCalendar.Store(&today)
		record.At, record.Day, record.Managed = st.now, today.day, st.managed
		st.change.Key, st.change.ForgetKeys = &record, today.day-keyRecordAge
		record.Result, err = storeAnswer(result)
	}
	return err
}

func (st *step) outlived(record KeyRecord) bool {
	return st.now.Sub(record.At) >= keyLife*24*time.Hour && st.keyCalendar.Load().at(st.now).day-record.Day >= keyLife
}

// recall finds the record of the operation's key, or starts one.
func (st *step) recall(op operation) (record KeyRecord, seen bool, err error) {
	// The till is part of the request: two tills that happen on one key must
	// not be given the same seats. Stored keys depend on this JSON, so a field
	// added to a request needs the tag omitzero, and a renamed one its old name.
	request, err := json.Marshal([]any{op.name, st.req.Till.key(), op.args})
	if err != nil {
		return record, false, err
	}
	digest := sha256.Sum256(request)
	key := op.scopedKey()
	fresh := KeyRecord{Scope: key.scope, Key: key.key, Fingerprint: string(digest[:16])}
	err = st.core.store.Read(func(records Records) error {
		record, seen = records.Key(key.scope, key.key)
		return nil
	})
	switch {
	case err != nil || !seen || st.outlived(record):
		return fresh, false, err
	case record.Fingerprint != fresh.Fingerprint:
		return record, true, op.Key.Conflict()
	case record.Managed:
		return record, true, st.needManager("Repeating this")
	}
	return record, true, nil
}
