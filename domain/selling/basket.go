package selling

import (
	"cmp"
	"slices"
	"strings"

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
}

// SeatChoice is a seat and its ticket type; no type means adult.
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
		chosen, err = chooseBest(seats, basket, seats.FreeSeats(st.Now, hold.ID))
	} else {
		chosen, err = chooseByName(seats, basket.Seats)
	}
	rule := st.Venue.Rules.SingleSeats
	gains := slices.ContainsFunc(chosen.seats, func(i int) bool { return seats.Occupant(i) == nil || seats.Occupant(i).ID != hold.ID })
	switch {
	case err != nil:
		return chosen, err
	case gains && !seats.Show.OnSale(st.Now, st.Venue.Rules):
		return chosen, SalesClosed(st, seats.Show)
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

func chooseBest(seats *step.Seats, basket Basket, free []bool) (choice, error) {
	left := 0
	for _, isFree := range free {
		if isFree {
			left++
		}
	}
	if left == 0 {
		return choice{}, domain.Refuse(domain.ErrNotEnoughSeats, "The show is sold out: 0 seats are left.")
	}
	if left < basket.Best {
		return choice{}, domain.Refuse(domain.ErrNotEnoughSeats, "Only %s left, not %d.", domain.Count(left, "seat"), basket.Best)
	}
	offer, found := seats.Plan().Best(basket.Best, free, basket.Wish)
	switch {
	case !found && basket.Wish.Accessible:
		return choice{}, domain.Refuse(domain.ErrNotEnoughSeats, "No wheelchair place is free for a party of %d.", basket.Best)
	case !found:
		return choice{}, domain.Refuse(domain.ErrNotEnoughSeats, "%s left, but some are sofas, or wheelchair or companion places. Choose by hand.", domain.Count(left, "seat"))
	}
	chosen := choice{seats: offer.Seats, split: offer.Split, types: map[int]pricing.TypeName{}}
	for n, lender := range basket.Seats[:min(len(basket.Seats), len(offer.Seats))] {
		chosen.types[offer.Seats[n]] = lender.Type
	}
	return chosen, nil
}

func chooseByName(seats *step.Seats, choices []SeatChoice) (chosen choice, err error) {
	names := make([]seating.Name, len(choices))
	chosen.types = make(map[int]pricing.TypeName, len(choices))
	for n, each := range choices {
		i, exists := seats.Plan().Index(each.Seat)
		if !exists {
			return chosen, domain.NoSuchSeat(each.Seat, seats.Show.Screen)
		}
		names[n], chosen.types[i] = each.Seat, each.Type
	}
	chosen.seats, err = seats.Find(names)
	return chosen, err
}

// reserve makes a hold a phone reservation, which is only a later deadline.
func reserve(st *step.Step, seats *step.Seats, hold *domain.Hold) error {
	switch {
	case !st.AtCounter():
		return domain.Refuse(domain.ErrForbidden, "Only a till can make a reservation.")
	case seats.Stem.Seatless():
		return domain.Refuse(domain.ErrInvalidInput, "Only seats can be reserved.")
	case hold.Customer.Name == "":
		return domain.Refuse(domain.ErrInvalidInput, "A reservation needs a name, so that it can be found again.")
	}
	hold.Kind, hold.Deadline = domain.Reservation, st.Venue.ReservedUntil(seats.Show, hold.Deadline)
	return nil
}

func cleanCustomer(c domain.Customer) (clean domain.Customer, err error) {
	if clean.Name, err = domain.CheckText("name", c.Name); err != nil {
		return clean, err
	}
	clean.Phone, err = domain.CheckText("phone number", c.Phone)
	return clean, err
}
