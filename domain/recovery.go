package domain

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"boxoffice/domain/money"
)

// Recovery records that the file was restored from a backup.
type Recovery struct {
	LostFrom, LostTo time.Time
	Acknowledged     bool // until then nothing is sold
	Strays           []Stray
	Backup           string // the file that it came from
	Key              Key    // the request's, if it had one
}

// Stray is a charge on which the bank and the restored file disagree.
type Stray struct {
	LedgerEntry
	Settled bool
}

// Restoration is the change that marks a backup, taken at one time, as
// restored at another. ledger is the bank's, which is never rolled back.
func Restoration(backup Records, taken, now time.Time, ledger iter.Seq[LedgerEntry]) *Change {
	recovery := &Recovery{LostFrom: taken.UTC(), LostTo: now.UTC()}
	earlier := map[PaymentKey]Stray{}
	if before := backup.Recovery(); before != nil {
		for _, stray := range before.Strays {
			earlier[stray.Key] = stray
		}
	}
	for entry := range ledger {
		if stray, known := earlier[entry.Key]; known {
			recovery.Strays = append(recovery.Strays, Stray{entry, stray.Settled})
		} else if entry.strayFrom(backup) {
			recovery.Strays = append(recovery.Strays, Stray{LedgerEntry: entry})
		}
	}
	change := &Change{Recovery: recovery}
	if venue := backup.Venue(); venue != nil {
		change.Journal = []Entry{{At: recovery.LostTo, Day: venue.DayOf(now), Event: EventRestore, Detail: recovery.Describe(venue)}}
	}
	return change
}

// KeepAccess makes a Restoration leave staff, tills and tokens as they were in
// the file that it replaces, so that nobody who was shut out comes back. If that
// file's roster could not be read, before is nil and the backup's is Unconfirmed.
func (c *Change) KeepAccess(before *Roster, backup Roster) {
	c.Roster = before
	if before == nil {
		backup.Unconfirmed = len(backup.Staff)+len(backup.Tills)+len(backup.Tokens) > 0
		c.Roster = &backup
	}
}

// AccessSuspended says why a restore has shut everyone out, and what to do.
const AccessSuspended = "Staff, tills and tokens are the backup's, so no PIN, token or SSH key works. " +
	`On the machine with the data, remove any that should not be there, then run "boxoffice acknowledge".`

func (r Roster) checkConfirmed() error {
	if r.Unconfirmed {
		return Refuse(ErrSignInRequired, "%s", AccessSuspended)
	}
	return nil
}

func (e LedgerEntry) strayFrom(records Records) bool {
	sale, found := records.Sale(e.Key.Sale())
	if !found || !sale.charged(e.Key) {
		return e.State == Approved || e.State == Pending
	}
	return e.Refunded > 0 && e.Refunded > sum(RefundsOn(records, sale, e.Key), func(r Refund) money.Amount { return r.Amount })
}

func (s *Sale) charged(key PaymentKey) bool {
	return slices.ContainsFunc(s.Attempts, func(a Attempt) bool { return chargeKey(s.ID, a.Number) == key })
}

// RefundsOn lists the refunds, in any state, on one of a sale's charges. An
// exchange hands the charge on, so they may belong to later bookings.
func RefundsOn(records Records, sale *Sale, charge PaymentKey) (refunds []Refund) {
	for seen, next := map[Code]bool{}, []*Sale{sale}; len(next) > 0; next = next[1:] {
		for _, refund := range next[0].Refunds {
			if refund.Charge == charge {
				refunds = append(refunds, refund)
			}
		}
		for _, line := range next[0].Tickets() {
			if line.Status != Exchanged || seen[line.ExchangeFor] {
				continue
			}
			seen[line.ExchangeFor] = true
			if heir, found := records.Sale(line.ExchangeFor); found {
				next = append(next, heir)
			}
		}
	}
	return refunds
}

// Describe says what period is lost.
func (r *Recovery) Describe(venue *Venue) string {
	return fmt.Sprintf("Restored from a backup: whatever happened between %s and %s is lost, and seats sold then show as free.", venue.When(r.LostFrom), venue.When(r.LostTo))
}

// concerns reports whether a sale had a charge in the lost period.
func (r *Recovery) concerns(code Code) bool {
	return r != nil && slices.ContainsFunc(r.Strays, func(s Stray) bool { return s.Key.Sale() == code })
}

// restoreConcerns also says what acknowledging would confirm.
func (m *memory) restoreConcerns() []Concern {
	concerns := m.recovery.concernsFor(m.venue)
	if m.roster.Unconfirmed && len(concerns) > 0 {
		concerns[0].Summary += " " + AccessSuspended
	}
	return concerns
}

func (r *Recovery) concernsFor(venue *Venue) (concerns []Concern) {
	if r == nil {
		return nil
	}
	if !r.Acknowledged {
		concerns = append(concerns, Concern{Kind: LostPeriod, Summary: r.Describe(venue)})
	}
	for _, stray := range r.Strays {
		if !stray.Settled {
			concerns = append(concerns, Concern{Kind: StrayCharge, Key: stray.Key, Amount: stray.Amount - stray.Refunded,
				Summary: fmt.Sprintf("The bank charged %s and refunded %s, which the restored data does not show.",
					venue.Currency.Format(stray.Amount), venue.Currency.Format(stray.Refunded))})
		}
	}
	return concerns
}

// AcknowledgeRestore accepts the lost period, so that selling can go on, and
// confirms an Unconfirmed roster.
func (r Reconciler) AcknowledgeRestore(req Request) error {
	_, err := run(r.core, managerChange(req, "acknowledge"), func(st *step) (struct{}, error) {
		if st.recovery == nil || st.recovery.Acknowledged {
			return struct{}{}, Refuse(ErrNothingToSettle, "No restore is waiting to be acknowledged.")
		}
		recovery := *st.recovery
		recovery.Acknowledged, st.change.Recovery = true, &recovery
		if roster := st.roster; roster.Unconfirmed {
			roster.Unconfirmed, st.change.Roster = false, &roster
			st.note(Entry{Event: EventRoster, Detail: "The backup's staff, tills and tokens were confirmed"})
		}
		st.note(Entry{Event: EventRestore, Detail: "The lost period was acknowledged"})
		return struct{}{}, nil
	})
	return err
}

// SettleStray closes a charge from the lost period: the money is kept, for a
// customer who has their tickets, or else refunded.
func (r Reconciler) SettleStray(req Request, key PaymentKey, refund bool) error {
	outcome := "kept"
	if refund {
		outcome = "refunded"
	}
	settle := func(req Request, write bool) (Stray, error) {
		return run(r.core, managerChange(req, "settle-stray", key, refund), func(st *step) (Stray, error) {
			i, err := st.checkStray(key, refund)
			if err != nil {
				return Stray{}, err
			}
			recovery := *st.recovery
			if write {
				recovery.Strays = slices.Clone(recovery.Strays)
				recovery.Strays[i].Settled, st.change.Recovery = true, &recovery
				st.note(Entry{Event: EventRestore, Detail: fmt.Sprintf("Charge %s from the lost period %s", key, outcome)})
			}
			return recovery.Strays[i], nil
		})
	}
	// The bank goes first, under a fixed key: after a crash the stray is still
	// listed, and settling it again cannot refund twice.
	unkeyed := req
	unkeyed.Key = ""
	if stray, err := settle(unkeyed, false); err == nil && refund && !req.Preview {
		if err := r.refundStray(stray); err != nil {
			return err
		}
	} else if err != nil && !errors.Is(err, ErrNothingToSettle) {
		return err
	}
	_, err := settle(req, true)
	return err
}

func (st *step) checkStray(key PaymentKey, refund bool) (int, error) {
	i := -1
	if st.recovery != nil {
		i = slices.IndexFunc(st.recovery.Strays, func(s Stray) bool { return s.Key == key && !s.Settled })
	}
	if i < 0 {
		return i, Refuse(ErrNothingToSettle, "No charge %q from a lost period is waiting.", key)
	}
	seats, err := st.lockStem(key.Sale().Stem())
	if err != nil {
		return i, err
	}
	if sale := st.saleOf(seats, key.Sale()); refund && sale != nil && sale.charged(key) {
		return i, Refuse(ErrInvalidInput, "Charge %s belongs to booking %s. Keep it here, and cancel that booking.", key, sale.ID)
	}
	return i, nil
}

func (r Reconciler) refundStray(stray Stray) error {
	state, err := r.core.gateway.Void(stray.Key)
	if left := stray.Amount - stray.Refunded; err == nil && state == Approved && left > 0 {
		err = r.core.gateway.Refund(stray.Key+"-R", stray.Key, left)
	}
	if err != nil {
		return Refuse(ErrBankUnreachable, "The bank did not make the refund (%v). Try again later.", err)
	}
	return nil
}
