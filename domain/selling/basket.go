package selling

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/internal/step"
	"boxoffice/domain/money"
	"boxoffice/domain/pricing"
	"boxoffice/domain/seating"
)

// maxExtras is the most items and gift cards on one sale.
const maxExtras = 200

// Basket is all that a hold should contain.
type Basket struct {
	// Seats are chosen by hand. With Best, they only lend their ticket types,
	// in order, to the seats that are found.
	Seats []SeatChoice
	Best  int
	Wish  seating.Wish

	Items     []string // a name for each one sold
	GiftCards []money.Amount
	Coupon    domain.CouponCode
	Customer  domain.Customer
	Reserve   bool   // a phone reservation; it needs a name
	Group     bool   // go over the seat limit, with a manager's approval
	Reason    string // for complimentary tickets, which also need a manager
	Replaces  domain.Swap

	Types []pricing.TypeName `json:",omitzero"` // to hand out among the named seats that have none
	Until time.Time          `json:",omitzero"` // gives a reservation a deadline of its own
	Late  bool               `json:",omitzero"` // take seats after sales have closed, with a manager's approval
	Place domain.PlaceID     `json:",omitzero"` // a token's new hold needs one where the show has a waiting room
}

// SeatChoice is a seat and its ticket type; no type means the show's usual one.
type SeatChoice struct {
	Seat seating.Name
	Type pricing.TypeName
}

// ParseSeatChoice reads "A1" or "A2:child". Whether they exist is for the hold to say.
func ParseSeatChoice(text string) SeatChoice {
	seat, ticketType, _ := strings.Cut(text, ":")
	return SeatChoice{Seat: seating.Name(seat), Type: pricing.TypeName(ticketType)}
}

// BasketOf is what a hold contains now, to edit and pass to Sales.Change.
func BasketOf(h domain.Hold) Basket {
	basket := Basket{Coupon: h.Quote.Coupon, Customer: h.Customer, Reserve: h.Kind == domain.Reservation, Reason: h.Reason, Replaces: h.Replaces}
	for _, line := range h.Quote.Lines {
		switch line.Kind {
		case domain.TicketLine:
			basket.Seats = append(basket.Seats, SeatChoice{line.Seat, line.Type})
		case domain.ItemLine:
			basket.Items = append(basket.Items, line.Item)
		case domain.GiftLine:
			basket.GiftCards = append(basket.GiftCards, line.Price)
		}
	}
	return basket
}

// choice is the seats that a basket comes to, in hall order.
type choice struct {
	seats    []int
	types    map[int]pricing.TypeName
	split    bool
	stranded []int
}

// choose works out which seats a basket means, for the hold as it stands.
func choose(st *step.Step, seats *step.Seats, hold domain.Hold, basket Basket) (chosen choice, err error) {
	wanted := cmp.Or(basket.Best, len(basket.Seats))
	if seats.Stem.Seatless() {
		if wanted != 0 {
			return chosen, domain.Refuse(domain.ErrInvalidSeats, "This sale has no show, so it cannot have seats.")
		}
		return chosen, nil
	}
	if err := checkPartySize(st, wanted, len(hold.Quote.Seats()), basket.Group); err != nil {
		return chosen, err
	}
	free := func(i int) bool { return seats.IsFree(i, st.Now, hold.ID) }
	if basket.Best > 0 {
		chosen, err = chooseBest(st, seats, basket, seats.FreeSeats(st.Now, hold.ID))
		err = mentionHolds(st, seats, hold.ID, err)
	} else {
		chosen, err = chooseByName(st, seats, basket)
	}
	rule := st.Venue.Rules.SingleSeats
	gains := slices.ContainsFunc(chosen.seats, func(i int) bool { return seats.Occupant(i) == nil || seats.Occupant(i).ID != hold.ID })
	if err == nil && gains {
		err = checkOnSale(st, seats.Show, basket.Late)
	}
	switch {
	case err != nil:
		return chosen, err
	case rule == domain.AllowSingles || seats.Plan().Unreserved || slices.ContainsFunc(chosen.seats, func(i int) bool { return !free(i) }):
		return chosen, nil
	}
	chosen.stranded = seats.Plan().Stranded(free, chosen.seats)
	moves := gains || wanted != len(hold.Quote.Seats())
	if rule == domain.RefuseSingles && moves && basket.Best == 0 && len(chosen.stranded) > 0 && seats.Plan().CanAvoidStranding(wanted, seats.FreeSeats(st.Now, hold.ID)) {
		err = domain.Refuse(domain.ErrLeavesSingleSeat, "That would leave %s on its own. Move along by one, or take the best seats.", seating.Summary(seats.Plan().Names(chosen.stranded)))
	}
	return chosen, err
}

// checkOnSale refuses seats for a show whose sales have closed, unless a manager sells them to a latecomer.
func checkOnSale(st *step.Step, show domain.Show, late bool) error {
	switch {
	case show.OnSale(st.Now, st.Venue.Rules):
		return nil
	case late && show.OnlyForLatecomers(st.Now, st.Venue.Rules):
		return st.NeedManager("A sale to a latecomer")
	}
	return st.Venue.SalesClosed(show)
}

func checkPartySize(st *step.Step, wanted, had int, group bool) error {
	switch limit := st.Venue.Rules.MaxSeats; {
	case wanted < 1:
		return domain.Refuse(domain.ErrInvalidSeats, "No seats were chosen. Name at least one, or ask for the best.")
	case wanted <= max(limit, had):
		return nil
	case !group:
		return domain.Refuse(domain.ErrInvalidSeats, "That is %d seats; one sale takes at most %d. A manager can approve a group.", wanted, limit)
	default:
		return st.NeedManager("A group of " + domain.Count(wanted, "seat"))
	}
}

func chooseBest(st *step.Step, seats *step.Seats, basket Basket, free []bool) (choice, error) {
	left := 0
	for _, isFree := range free {
		if isFree {
			left++
		}
	}
	if left == 0 && seats.Counts(st.Now).Held > 0 {
		return choice{}, domain.Refuse(domain.ErrNotEnoughSeats, "0 seats are left for now.")
	}
	if left == 0 {
		return choice{}, domain.Refuse(domain.ErrNotEnoughSeats, "The show is sold out: 0 seats are left.")
	}
	if left < basket.Best {
		return choice{}, domain.Refuse(domain.ErrNotEnoughSeats, "Only %s left, not %d.", domain.Count(left, "seat"), basket.Best)
	}
	offer, found := seats.Plan().Best(basket.Best, free, basket.Wish)
	switch {
	case !found && basket.Wish.Aisle:
		return choice{}, domain.Refuse(domain.ErrNotEnoughSeats, "There is no room by an aisle for a party of %d.", basket.Best)
	case !found && basket.Wish.Accessible:
		return choice{}, domain.Refuse(domain.ErrNotEnoughSeats, "No wheelchair place is free for a party of %d.", basket.Best)
	case !found:
		return choice{}, domain.Refuse(domain.ErrNotEnoughSeats, "%s left, but some are sofas, or wheelchair or companion places. Choose by hand.", domain.Count(left, "seat"))
	}
	chosen := choice{seats: offer.Seats, split: offer.Split, types: map[int]pricing.TypeName{}}
	lent := make([]pricing.TypeName, len(basket.Seats))
	for n, lender := range basket.Seats {
		lent[n] = lender.Type
	}
	chosen.handOutTypes(st.Venue.Tariff, seats.Plan(), offer.Seats, lent)
	return chosen, nil
}

func chooseByName(st *step.Step, seats *step.Seats, basket Basket) (chosen choice, err error) {
	choices := basket.Seats
	names := make([]seating.Name, len(choices))
	chosen.types = make(map[int]pricing.TypeName, len(choices))
	for n, each := range choices {
		i, exists := seats.Plan().Index(each.Seat)
		if !exists {
			return chosen, domain.NoSuchSeat(each.Seat, seats.Show.Screen)
		}
		names[n], chosen.types[i] = each.Seat, each.Type
	}
	if chosen.seats, err = seats.Find(names); err != nil || len(basket.Types) == 0 {
		return chosen, err
	}
	untyped := slices.DeleteFunc(slices.Clone(chosen.seats), func(i int) bool { return chosen.types[i] != "" })
	if len(basket.Types) > len(untyped) {
		return chosen, domain.Refuse(domain.ErrInvalidInput, "That is %s for %s.", domain.Count(len(basket.Types), "ticket type"), domain.Count(len(untyped), "seat"))
	}
	chosen.handOutTypes(st.Venue.Tariff, seats.Plan(), untyped, basket.Types)
	return chosen, nil
}

func cleanCustomer(c domain.Customer) (clean domain.Customer, err error) {
	if clean.Name, err = domain.CheckText("name", c.Name); err != nil {
		return clean, err
	}
	clean.Phone, err = domain.CheckText("phone number", c.Phone)
	return clean, err
}
