// Package audit checks the records against the promises, the journal and the
// bank's ledger. It only reads, and selling may go on while it does.
//
// It makes one pass over the sales, with the ledger beside them, and one over
// the journal. It keeps a few figures for each show, shift and gift card, and
// nothing for a booking.
package audit

import (
	"fmt"
	"iter"
	"slices"

	"boxoffice/domain"
	"boxoffice/domain/money"
)

// MaxNamed is the most breaches that a Report spells out.
const MaxNamed = 100

// Source gives one consistent state of the records at each call. An Office and
// a Store are both sources.
type Source interface {
	Read(view func(domain.Records) error) error
}

// Ledger is the bank's charges in key order, as they are when the loop begins.
// A venue with no bank has a nil one.
type Ledger = iter.Seq2[domain.LedgerEntry, error]

// Report is what an audit looked at and what it found.
type Report struct {
	Holds, Bookings int
	Tickets         int // that still stand
	GiftCards       int
	Shifts          int
	Entries         int // in the journal
	Charges         int // at the bank, in any state

	// Neither of these is a breach: the reconciler or a person has yet to finish them.
	OpenPayments, OpenRefunds int

	Totals   domain.Tally // of the whole journal
	BankKept money.Amount // approved, less refunded

	Breaches []string // a sentence each
	Unnamed  int      // how many more there are than MaxNamed
}

// OK reports whether there is no breach.
func (r Report) OK() bool { return len(r.Breaches) == 0 }

type auditor struct {
	Report
	records domain.Records
	venue   *domain.Venue

	hall     hall
	shows    map[domain.Stem]figures // as the sales imply, like the next two
	gifts    map[domain.GiftCode]domain.GiftCard
	coupons  map[domain.CouponCode]couponCount
	strays   map[domain.PaymentKey]bool
	suspects []suspect
}

// Run audits everything. An error means that something could not be read; a
// breach is no error.
func Run(source Source, ledger Ledger) (Report, error) {
	a := &auditor{
		shows: map[domain.Stem]figures{}, gifts: map[domain.GiftCode]domain.GiftCard{},
		coupons: map[domain.CouponCode]couponCount{}, strays: map[domain.PaymentKey]bool{},
	}
	err := source.Read(func(records domain.Records) error {
		a.records, a.venue = records, records.Venue()
		if a.venue == nil {
			return nil
		}
		if recovery := records.Recovery(); recovery != nil {
			for _, stray := range recovery.Strays {
				a.strays[stray.Key] = true
			}
		}
		return a.checkAll(ledger)
	})
	if err == nil && len(a.suspects) > 0 {
		err = source.Read(a.recheckSuspects)
	}
	return a.Report, err
}

func (a *auditor) checkAll(ledger Ledger) error {
	bank := openLedger(ledger)
	defer bank.stop()
	for sale := range a.records.Sales("") {
		a.checkSeats(sale)
		a.checkSale(sale)
		a.checkPlace(sale)
		a.checkCharges(sale, bank.upTo(sale.ID))
		a.addUpShared(sale)
		a.addUpFigures(sale)
	}
	a.checkCharges(&domain.Sale{}, bank.rest())
	a.checkGiftCards()
	a.checkCoupons()
	a.checkRooms()
	a.checkJournal()
	return bank.err
}

// breach takes its amounts as they are, and writes them in the venue's currency.
func (a *auditor) breach(format string, args ...any) {
	if len(a.Breaches) == MaxNamed {
		a.Unnamed++
		return
	}
	words := slices.Clone(args)
	for i, arg := range args {
		if amount, is := arg.(money.Amount); is {
			words[i] = a.venue.Currency.Format(amount)
		}
	}
	a.Breaches = append(a.Breaches, fmt.Sprintf(format, words...))
}
