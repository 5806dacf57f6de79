package domain

import (
	"cmp"
	"slices"
	"strings"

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
	Coupon    CouponCode
	Customer  Customer
	Reserve   bool   // a phone reservation; it needs a name
	Group     bool   // go over the seat limit, with a manager's approval
	Reason    string // for complimentary tickets, which also need a manager
	Replaces  Swap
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

// Basket is what the hold contains now, to edit and pass to Sales.Change.
func (h Hold) Basket() Basket {
	basket := Basket{Coupon: h.Quote.Coupon, Customer: h.Customer, Reserve: h.Kind == Reservation, Reason: h.Reason, Replaces: h.Replaces}
	for _, line := range h.Quote.Lines {
		switch line.Kind {
		case TicketLine:
			basket.Seats = append(basket.Seats, SeatChoice{line.Seat, line.Type})
		case ItemLine:
			basket.Items = append(basket.Items, line.Item)
		case GiftLine:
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
func (s *ShowSeats) choose(st *step, sale *Sale, basket Basket) (chosen choice, err error) {
	wanted := cmp.Or(basket.Best, len(basket.Seats))
	if s.stem.Seatless() {
		if wanted != 0 {
			return chosen, Refuse(ErrInvalidSeats, "This sale has no show, so it cannot have seats.")
		}
		return chosen, nil
	}
	if err := st.checkPartySize(wanted, len(sale.Quote.Seats()), basket.Group); err != nil {
		return chosen, err
	}
	free := func(i int) bool { return s.isFree(i, st.now, sale.ID) }
	if basket.Best > 0 {
		chosen, err = s.chooseBest(basket, s.freeSeats(st.now, sale.ID))
	} else {
		chosen, err = s.chooseByName(basket.Seats)
	}
	rule := st.venue.Rules.SingleSeats
	gains := slices.ContainsFunc(chosen.seats, func(i int) bool { return s.occupant[i] == nil || s.occupant[i].ID != sale.ID })
	switch {
	case err != nil:
		return chosen, err
	case gains && !s.show.OnSale(st.now, st.venue.Rules):
		return chosen, st.salesClosed(s.show)
	case rule == AllowSingles || s.plan.Unreserved || slices.ContainsFunc(chosen.seats, func(i int) bool { return !free(i) }):
		return chosen, nil
	}
	chosen.stranded = s.plan.Stranded(free, chosen.seats)
	moves := gains || wanted != len(sale.Quote.Seats())
	if rule == RefuseSingles && moves && basket.Best == 0 && len(chosen.stranded) > 0 && s.plan.CanAvoidStranding(wanted, s.freeSeats(st.now, sale.ID)) {
		err = Refuse(ErrLeavesSingleSeat, "That would leave %s on its own. Move along by one, or take the best seats.", seating.Summary(s.plan.Names(chosen.stranded)))
	}
	return chosen, err
}

func (st *step) checkPartySize(wanted, had int, group bool) error {
	switch limit := st.venue.Rules.MaxSeats; {
	case wanted < 1:
		return Refuse(ErrInvalidSeats, "No seats were chosen. Name at least one, or ask for the best.")
	case wanted <= max(limit, had):
		return nil
	case !group:
		return Refuse(ErrInvalidSeats, "That is %d seats; one sale takes at most %d. A manager can approve a group.", wanted, limit)
	default:
		return st.needManager("A group of " + Count(wanted, "seat"))
	}
}

func (s *ShowSeats) chooseBest(basket Basket, free []bool) (choice, error) {
	left := 0
	for _, isFree := range free {
		if isFree {
			left++
		}
	}
	if left == 0 {
		return choice{}, Refuse(ErrNotEnoughSeats, "The show is sold out: 0 seats are left.")
	}
	if left < basket.Best {
		return choice{}, Refuse(ErrNotEnoughSeats, "Only %s left, not %d.", Count(left, "seat"), basket.Best)
	}
	offer, found := s.plan.Best(basket.Best, free, basket.Wish)
	switch {
	case !found && basket.Wish.Accessible:
		return choice{}, Refuse(ErrNotEnoughSeats, "No wheelchair place is free for a party of %d.", basket.Best)
	case !found:
		return choice{}, Refuse(ErrNotEnoughSeats, "%s left, but some are sofas, or wheelchair or companion places. Choose by hand.", Count(left, "seat"))
	}
	chosen := choice{seats: offer.Seats, split: offer.Split, types: map[int]pricing.TypeName{}}
	for n, lender := range basket.Seats[:min(len(basket.Seats), len(offer.Seats))] {
		chosen.types[offer.Seats[n]] = lender.Type
	}
	return chosen, nil
}

func (s *ShowSeats) chooseByName(choices []SeatChoice) (choice, error) {
	chosen := choice{types: make(map[int]pricing.TypeName, len(choices))}
	for _, each := range choices {
		i, exists := s.plan.Index(each.Seat)
		if !exists {
			return chosen, noSuchSeat(each.Seat, s.show.Screen)
		}
		if _, repeated := chosen.types[i]; repeated {
			return chosen, Refuse(ErrInvalidSeats, "%s is named twice. Name each seat once.", s.plan.Seats[i].Name)
		}
		chosen.seats, chosen.types[i] = append(chosen.seats, i), each.Type
	}
	slices.Sort(chosen.seats)
	return chosen, s.checkSofas(chosen.seats)
}

// checkSofas refuses half a sofa. seats is sorted.
func (s *ShowSeats) checkSofas(seats []int) error {
	for _, i := range seats {
		partner, sofa := s.plan.Partner(i)
		if _, both := slices.BinarySearch(seats, partner); sofa && !both {
			return Refuse(ErrInvalidSeats, "%s is half of a sofa. It goes together with %s.", s.plan.Seats[i].Name, s.plan.Seats[partner].Name)
		}
	}
	return nil
}

func (st *step) salesClosed(show Show) error {
	switch {
	case show.Cancelled:
		return Refuse(ErrSalesClosed, "%s on %s has been cancelled. Choose another show.", show.Title, st.venue.When(show.Start))
	case show.Stopped:
		return Refuse(ErrSalesClosed, "A manager has stopped sales for %s on %s.", show.Title, st.venue.When(show.Start))
	}
	return Refuse(ErrSalesClosed, "Sales for %s closed on %s. Choose a later show.", show.Title, st.venue.When(show.Start.Add(st.venue.Rules.LateSales)))
}
