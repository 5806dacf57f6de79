package domain_test

import (
	"testing"

	"boxoffice/domain"
	"boxoffice/internal/testing/officetest"
)

func TestAnOfferThatHasRunOutStaysExpiredWhenItsPartyLeaves(t *testing.T) {
	o := officetest.New(t)
	party := must(o.Waitlist.Add(till1, eve, domain.Party{Customer: domain.Customer{Name: "Film club"}, Size: 2}))
	o.Wait(o.Venue().Rules.Offer)
	must(o.Waitlist.Remove(till1, party.ID))
	equal(t, "the offer", o.Sale(party.Hold).End, domain.Expired)
}
