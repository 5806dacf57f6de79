package selling

import (
	"errors"
	"slices"

	"boxoffice/domain"
	"boxoffice/domain/internal/step"
)

// checkTokenCap keeps one client from holding a whole house, or the whole cinema.
func checkTokenCap(st *step.Step, seats *step.Seats, sale *domain.Sale) error {
	token, isToken := st.Roster.TokenOf(st.Request.Who)
	if !isToken || token.Scope != domain.MaySell {
		return nil
	}
	const advice = `Pay for some or release them first, or use a token made with a higher --max-held.`
	limit := token.MaxHeld
	if token.KeepsToAQuarter() {
		oneSale := st.Venue.Rules.MaxSeats
		own := slices.DeleteFunc(seats.Open(), func(other *domain.Sale) bool { return other.Token != sale.Token })
		if share := max(len(seats.Plan().Seats)/4, oneSale); domain.HoldersOf(own, st.Now).Seats > share {
			return domain.Refuse(domain.ErrTooManyHeld, "This token may hold %s of this show at once. %s", domain.Count(share, "seat"), advice)
		}
		limit = max(limit, oneSale)
	}
	if st.HeldByToken(sale.Token, sale.ID)+max(1, len(sale.Quote.Seats())) > limit {
		return domain.Refuse(domain.ErrTooManyHeld, "This token may hold %s at once. %s", domain.Count(limit, "seat"), advice)
	}
	return nil
}

// mentionHolds adds to a refusal for want of seats those that may yet come back.
func mentionHolds(st *step.Step, seats *step.Seats, asker domain.Code, err error) error {
	if !errors.Is(err, domain.ErrNotEnoughSeats) {
		return err
	}
	others := domain.HoldersOf(slices.DeleteFunc(seats.Open(), func(sale *domain.Sale) bool { return sale.ID == asker }), st.Now)
	if others.Seats == 0 {
		return err
	}
	if st.Request.Who.IsToken() {
		others.Names = nil // it sees only its own sales
	}
	return domain.Refuse(domain.ErrNotEnoughSeats, "%v %s.", err, others.Describe(st.Now))
}

// HeldBy lists a token's own live holds, oldest first.
func (s Sales) HeldBy(token domain.Actor) ([]*domain.Sale, error) {
	if !token.IsToken() || !s.core.Settings().Roster.Allows(token, domain.MaySell) {
		return nil, domain.Refuse(domain.ErrForbidden, "This needs a token with the scope %q.", domain.MaySell)
	}
	now := s.core.Clock.Now()
	return step.Read(s.core.Runner, func(_ *domain.Venue, records domain.Records) (holds []*domain.Sale, err error) {
		for sale := range records.OpenSales() {
			if sale.Token == token.Name() && sale.Live(now) {
				holds = append(holds, s.ShownTo(token, sale))
			}
		}
		slices.SortFunc(holds, domain.ByAge)
		return holds, nil
	})
}
