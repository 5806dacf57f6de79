package domain

import "strings"

// Masked is the code with all but its last four characters hidden: enough to
// tell a customer's cards apart, and not enough to spend one.
func (c GiftCode) Masked() GiftCode {
	hidden := max(0, len(c)-4)
	return GiftCode(strings.Repeat("*", hidden)) + c[hidden:]
}

// ShownTo is as much of a sale as someone's job needs.
func (r Roster) ShownTo(who Actor, sale *Sale) *Sale {
	switch token, isToken := r.TokenOf(who); {
	case who == Actor{}, r.Allows(who, MayManage): // the first is the program itself, or a venue with no staff
		return sale
	case !isToken:
		return sale.withGiftCodesOf(who.till)
	case token.Scope == MayAdmit:
		return sale.ticketsOnly()
	default:
		return sale.withGiftCodesOf(r.TillOf(token.Name))
	}
}

// withGiftCodesOf masks every gift card but those that the till issued.
func (s *Sale) withGiftCodesOf(till Till) *Sale {
	shown, spent := s.Clone(), map[GiftCode]bool{}
	mask := func(tenders []Tender) (masked []Tender) {
		for _, tender := range tenders {
			spent[tender.Gift] = true
			tender.Gift = tender.Gift.Masked()
			masked = append(masked, tender)
		}
		return masked
	}
	for i, attempt := range s.Attempts {
		shown.Attempts[i].Tenders = mask(attempt.Tenders)
	}
	if booking := shown.Booking; booking != nil {
		booking.Tenders = mask(booking.Tenders)
		for i, line := range booking.Lines {
			if !booking.Till.Is(till) {
				booking.Lines[i].Gift = line.Gift.Masked()
			}
		}
	}
	for i, refund := range s.Refunds {
		// A card that did not pay is one that the refund's till issued, or was handed.
		if spent[refund.Gift] || !refund.Till.Is(till) {
			shown.Refunds[i].Gift = refund.Gift.Masked()
		}
	}
	return shown
}

// ticketsOnly leaves what is printed on the tickets, and what has become of them.
func (s *Sale) ticketsOnly() *Sale {
	shown := &Sale{Hold: Hold{ID: s.ID, Show: s.Show, End: s.End}}
	if tickets := s.Tickets(); len(tickets) > 0 {
		shown.Booking = &Booking{Lines: tickets}
	}
	return shown
}
