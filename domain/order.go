package domain

import (
	"slices"
	"strings"
	"time"

	"boxoffice/domain/money"
)

// Order is the holds that one payment pays for: usually one, or one for each
// of several shows. They are pinned, sold and unpinned together, in one step.
type Order []*Sale

// Joint ties together the attempts of an Order of several holds. Each attempt
// has its own share of the tenders, so each booking can be refunded by itself.
// Until they are sold, the first hold answers for all the money: see Sale.Stake.
type Joint struct {
	Holds      []Code
	Charge     PaymentKey // the first hold's
	Card, Cash money.Amount
}

// Codes names the holds.
func (o Order) Codes() []Code {
	codes := make([]Code, len(o))
	for i, sale := range o {
		codes[i] = sale.ID
	}
	return codes
}

// Find is the hold with a code, or nil.
func (o Order) Find(code Code) *Sale {
	sale, _ := First(o, func(s *Sale) bool { return s.ID == code })
	return sale
}

// Total is what all the holds cost.
func (o Order) Total() money.Amount {
	return money.Sum(o, func(s *Sale) money.Amount { return s.Quote.Total() })
}

// Seal is the holds' seals, with commas between.
func (o Order) Seal() Seal {
	seals := make([]string, len(o))
	for i, sale := range o {
		seals[i] = string(sale.Seal())
	}
	return Seal(strings.Join(seals, ","))
}

// CashTaken is the cash that earlier tries have left with any of the holds.
func (o Order) CashTaken(now time.Time) money.Amount {
	return money.Sum(o, func(s *Sale) money.Amount { return s.CashTaken(now) })
}

// Sold reports whether every hold is a booking.
func (o Order) Sold() bool {
	return !slices.ContainsFunc(o, func(s *Sale) bool { return s.Booking == nil })
}

// Payment is how an order that is Sold was paid, as if it were one booking with no lines.
func (o Order) Payment() *Booking {
	var whole Booking
	for _, sale := range o {
		whole.Change, whole.Rounding = whole.Change+sale.Booking.Change, whole.Rounding+sale.Booking.Rounding
		for _, share := range sale.Booking.Tenders {
			i := slices.IndexFunc(whole.Tenders, func(t Tender) bool { return t.Kind == share.Kind && t.Gift == share.Gift })
			if i < 0 {
				whole.Tenders = append(whole.Tenders, share)
			} else {
				whole.Tenders[i].Amount += share.Amount
			}
		}
	}
	return &whole
}

// Share divides an attempt that covers the whole order into one for each hold.
// The tenders fill the holds in turn, so most bookings are paid in one way.
func (o Order) Share(whole Attempt) []Attempt {
	if len(o) == 1 {
		return []Attempt{whole}
	}
	joint := &Joint{Holds: o.Codes(), Charge: ChargeKey(o[0].ID, whole.Number), Card: whole.Paid(ByCard), Cash: whole.Paid(ByCash)}
	shares, left := make([]Attempt, len(o)), slices.Clone(whole.Tenders)
	for i, sale := range o {
		share, due := whole, sale.Quote.Total()
		share.Number, share.Joint, share.Carried = len(sale.Attempts)+1, joint, sale.CashTaken(whole.Started)
		share.Tenders, share.Change, share.Rounding = nil, 0, 0
		for j, part := range left {
			if part.Amount = min(part.Amount, due); part.Amount > 0 {
				share.Tenders = append(share.Tenders, part)
				left[j].Amount, due = left[j].Amount-part.Amount, due-part.Amount
			}
		}
		shares[i] = share
	}
	inCash := &shares[max(0, slices.IndexFunc(shares, func(a Attempt) bool { return a.Paid(ByCash) > 0 }))]
	inCash.Change, inCash.Rounding = whole.Change, whole.Rounding
	return shares
}

// Whole is what the customer pays in one way, for this hold and any paid with it.
func (a Attempt) Whole(kind TenderKind) money.Amount {
	switch {
	case a.Joint != nil && kind == ByCard:
		return a.Joint.Card
	case a.Joint != nil && kind == ByCash:
		return a.Joint.Cash
	}
	return a.Paid(kind)
}

// Together names the holds that the attempt pays for, if there are several.
func (a Attempt) Together() []Code {
	if a.Joint == nil {
		return nil
	}
	return a.Joint.Holds
}

// Leads reports whether the hold is the first, or the only one, that an attempt of its own pays for.
func (s *Sale) Leads(a Attempt) bool { return a.Joint == nil || a.Joint.Holds[0] == s.ID }

// Stake is the cash or card money of an attempt that the hold answers for while
// it is unsold. One hold has it all, so that it goes back as one sum.
func (s *Sale) Stake(a Attempt, kind TenderKind) money.Amount {
	if !s.Leads(a) {
		return 0
	}
	return a.Whole(kind)
}

// KeyOf names an attempt's charge to the bank.
func (s *Sale) KeyOf(a Attempt) PaymentKey {
	if a.Joint != nil {
		return a.Joint.Charge
	}
	return ChargeKey(s.ID, a.Number)
}

// Touches reports whether the sale is for a show, or was last paid along with a hold for it.
func (s *Sale) Touches(show Stem) bool {
	isFor := func(code Code) bool { return code.Stem() == show }
	return isFor(s.ID) || len(s.Attempts) > 0 && slices.ContainsFunc(s.LastAttempt().Together(), isFor)
}
