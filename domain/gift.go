package domain

import "boxoffice/domain/money"

// GiftCard is money kept for later.
type GiftCard struct {
	Code     GiftCode
	Balance  money.Amount
	Reserved money.Amount // the part of Balance that pins have spoken for
}

// Ending tells a card from others without giving it away: "ending 7K4X". No code has no ending.
func (c GiftCode) Ending() string {
	if c == "" {
		return ""
	}
	return "ending " + string(c[max(0, len(c)-4):])
}

// Gifts looks up gift cards. Selling one is a line in a Basket, and spending
// one is a tender in a Payment.
type Gifts struct{ core *core }

// Card finds a gift card.
func (g Gifts) Card(code GiftCode) (GiftCard, error) {
	return read(g.core, func(_ *Venue, records Records) (GiftCard, error) {
		card, found := records.GiftCard(code)
		if !found {
			return card, noSuchGiftCard(code)
		}
		return card, nil
	})
}

func noSuchGiftCard(code GiftCode) error {
	return Refuse(ErrNoSuchGiftCard, "There is no gift card %q. Check the code.", code)
}

// fetchGifts brings gift cards into memory, where they stay. Steps call it
// early so that the shared lock is not held over the disk.
func (st *step) fetchGifts(codes ...GiftCode) {
	for _, code := range codes {
		var card GiftCard
		var found bool
		if err := st.core.store.Read(func(records Records) error {
			card, found = records.GiftCard(code)
			return nil
		}); err != nil {
			st.failure = err
		}
		st.peekShared(func(s *shared) {
			// A copy in memory may be ahead of the disk.
			if _, inMemory := s.gifts[code]; found && !inMemory {
				s.gifts[code] = card
			}
		})
	}
}

// peekShared holds the shared lock only while f runs, unless the step has it already.
func (st *step) peekShared(f func(*shared)) {
	if !st.sharing {
		st.shared.mu.Lock()
		defer st.shared.mu.Unlock()
	}
	f(&st.shared)
}

func (st *step) giftCard(code GiftCode) (GiftCard, bool) {
	if _, inMemory := st.share().gifts[code]; !inMemory {
		st.fetchGifts(code)
	}
	card, found := st.shared.gifts[code]
	return card, found
}

func (st *step) adjustGift(code GiftCode, balance, reserved money.Amount) {
	old, _ := st.giftCard(code)
	st.putGift(GiftCard{Code: code, Balance: old.Balance + balance, Reserved: old.Reserved + reserved})
}

// issueGift needs no check for a repeat: there are 30^16 codes.
func (st *step) issueGift(balance money.Amount) GiftCode {
	code := GiftCode(st.core.dice.draw(GiftLength))
	st.putGift(GiftCard{Code: code, Balance: balance})
	return code
}

func (st *step) putGift(card GiftCard) {
	remember(st, st.share().gifts, card.Code, card)
	st.change.GiftCards = append(st.change.GiftCards, card)
}

// giftCodes lists the gift cards that a step on the sale may touch.
func (s *Sale) giftCodes() (codes []GiftCode) {
	pin, _ := s.Pin()
	tenders := pin.Tenders
	if s.Booking != nil {
		tenders = s.Booking.Tenders
		for _, line := range s.Booking.Lines {
			if line.Gift != "" {
				codes = append(codes, line.Gift)
			}
		}
	}
	for _, tender := range tenders {
		if tender.Kind == ByGift {
			codes = append(codes, tender.Gift)
		}
	}
	return codes
}
