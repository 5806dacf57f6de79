package domain_test

import (
	"testing"

	"boxoffice/domain"
	"boxoffice/domain/selling"
	"boxoffice/internal/practice/bank"
	"boxoffice/internal/testing/officetest"
)

func buyAs(o *officetest.Office, req domain.Request, seat string) *domain.Sale {
	hold := must(o.Sales.Hold(req, eve, seats(seat)))
	return must(o.Payments.Pay(req, selling.Payment{Hold: hold.ID, Card: bank.OK})).Sale
}

func TestATokenCannotTakeATillsName(t *testing.T) {
	o := officetest.New(t)
	buyAs(o, domain.Request{Till: "Foyer"}, "A1")
	for _, name := range []string{"Till 1", "till7", "2", "foyer"} {
		refusedSaying(t, errorOf(o.Tokens.Add(manager, domain.Token{Name: name, Scope: domain.MaySell})), domain.ErrInvalidInput, "till")
	}
}

func TestATillCannotActUnderATokensNameExceptToCashUp(t *testing.T) {
	o := officetest.New(t)
	buyAs(o, tokenOf(o, "web", domain.MaySell), "A1")
	namesake := domain.Request{Till: "Web"}
	refusedSaying(t, errorOf(o.Refunds.VoidLast(namesake)), domain.ErrInvalidInput, "token")
	refused(t, errorOf(o.Sales.Hold(namesake, eve, seats("A2"))), domain.ErrInvalidInput)

	succeeds(t, o.Tokens.Revoke(manager, "web"))
	tokenOf(o, "web", domain.MaySell) // its shift is no obstacle to a new secret
	must(o.Shifts.Close(namesake, 0))
}

func TestAnOldTokenWithATillsNameGetsADrawerOfItsOwn(t *testing.T) {
	o := officetest.New(t)
	secret := must(o.Tokens.Add(manager, domain.Token{Name: "web", Scope: domain.MaySell}))
	roster := o.Staff.Roster()
	roster.Tokens[0].Name = "Till 1"
	succeeds(t, o.Store.Submit(&domain.Change{Roster: &roster}).Wait())
	o.Restart()
	who, _, err := o.Tokens.Authenticate(secret)
	succeeds(t, err)

	own := o.Sell(eve, "A1")
	online := buyAs(o, domain.Request{Who: who}, "A2")
	equal(t, "voided", must(o.Refunds.VoidLast(till1)).ID, own.ID)
	equal(t, "the token's till", online.Booking.Till, "Till 1 (token)")
}

func TestATillCannotVoidTheSaleOfATokenThatHadItsName(t *testing.T) {
	o := officetest.New(t)
	web := tokenOf(o, "web", domain.MaySell)
	buyAs(o, web, "A1")
	must(o.Sales.Hold(web, eve, seats("A2")))
	succeeds(t, o.Tokens.Revoke(manager, "web"))
	equal(t, "parked", len(must(o.Sales.Parked("web"))), 0)
	refused(t, errorOf(o.Refunds.VoidLast(domain.Request{Till: "web"})), domain.ErrCannotVoid)
}
