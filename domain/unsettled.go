package domain

import "boxoffice/domain/money"

// UnsettledKind says why some of a till's money is not final.
type UnsettledKind string

// Each may explain a drawer, or the card machine's total, that is out.
const (
	UnsettledCash     UnsettledKind = "cash_taken"   // for a hold that is not yet sold
	UnsettledCard     UnsettledKind = "card_payment" // with no answer
	UnsettledRefund   UnsettledKind = "refund"       // not yet paid
	UnsettledHandBack UnsettledKind = "cash_refund"  // nobody has said that it was handed over
)

// Unsettled is money that a till has begun to take or pay back.
type Unsettled struct {
	Kind   UnsettledKind
	Sale   Code
	Amount money.Amount
}

// Label names it in a closing report.
func (u Unsettled) Label() string {
	return map[UnsettledKind]string{
		UnsettledCash: "Cash taken for ", UnsettledCard: "Card unanswered on ", UnsettledRefund: "Refund open on ", UnsettledHandBack: "Cash back unsure on ",
	}[u.Kind] + string(u.Sale)
}

// Unsettled lists what is still open at a till, oldest first.
func (s Shifts) Unsettled(till Till) (list []Unsettled, err error) {
	open, err := Sales(s).Open()
	now := s.core.clock.Now()
	for _, sale := range open {
		add := func(kind UnsettledKind, at Till, amount money.Amount) {
			if amount > 0 && at.Is(till) {
				list = append(list, Unsettled{kind, sale.ID, amount})
			}
		}
		if pin, pinned := sale.Pin(); pinned {
			add(UnsettledCash, pin.Till, pin.Paid(ByCash))
		}
		if attempt, unanswered := sale.OpenAttempt(); unanswered {
			add(UnsettledCard, attempt.Till, attempt.Paid(ByCard))
		}
		for _, refund := range sale.Refunds {
			switch {
			case sale.waitsForNextTry(refund, now):
				add(UnsettledCash, refund.Till, refund.Amount)
			case refund.Open():
				add(UnsettledRefund, refund.Till, refund.Amount)
			case refund.Unconfirmed:
				add(UnsettledHandBack, refund.Till, refund.Amount)
			}
		}
	}
	return list, err
}
