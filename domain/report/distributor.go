package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/domain/office"
	"boxoffice/domain/pricing"
)

// Return is what one distributor is sent. It has nothing of anyone else's films.
type Return struct {
	Venue       *domain.Venue
	Distributor string
	Period      Period
	// Provisional says that a show of the period has yet to end.
	Provisional bool
	// NoTerms counts the shows that have no rental percent, and so add nothing to Rental.
	NoTerms int
	Films   []Film
	// Summary has a row for each of Films, and the rental due in its total.
	Summary Table
	Rental  money.Amount
}

// Film is one film's part of a Return: a row for each show, ticket type and price.
type Film struct {
	Title string
	Table
}

// FilmWeek is the film week that has a day.
func FilmWeek(venue *domain.Venue, day domain.Day) Period {
	first := venue.WeekOf(day)
	return Period{From: first, To: first + 6}
}

// ReturnFor makes a distributor's return, whatever the letter case of their name.
func ReturnFor(office *office.Office, distributor string, period Period) (Return, error) {
	distributor = domain.CleanText(distributor)
	others := map[string]bool{}
	result, err := read(office, period, func(src source) Return {
		var theirs []domain.Show
		for show := range src.shows() {
			switch {
			case show.Cancelled || show.Distributor == "":
			case strings.EqualFold(show.Distributor, distributor):
				theirs = append(theirs, show)
			default:
				others[show.Distributor] = true
			}
		}
		return src.returnOf(theirs)
	})
	if err == nil && len(result.Films) == 0 {
		err = domain.Refuse(domain.ErrInvalidInput, "No show of %s has the distributor %q. Those with a show then: %s.", period, distributor, domain.Join(slices.Sorted(maps.Keys(others))))
	}
	return result, err
}

func (s source) returnOf(shows []domain.Show) Return {
	result := Return{Venue: s.venue, Period: s.Period}
	var byTitle groups[string, []priced]
	for _, show := range shows {
		result.Distributor, result.Provisional = show.Distributor, result.Provisional || !show.Played(s.now)
		if show.Rental == 0 {
			result.NoTerms++
		}
		rows := byTitle.at(strings.ToLower(show.Title), nil)
		*rows = append(*rows, s.byPrice(show)...)
	}
	slices.SortFunc(byTitle.rows, func(a, b []priced) int { return byFilm(a[0].played, b[0].played) })
	var films []rented
	var total rented
	for _, rows := range byTitle.rows {
		film := rent(rows)
		table := tabulate(rows, &priced{played: film.played}, priceFields...)
		table.venue = s.venue
		result.Films, films = append(result.Films, Film{film.show.Title, table}), append(films, film)
		total.add(film.played)
		total.rental += film.rental
	}
	result.Summary, result.Rental = tabulate(films, &total, summaryFields...), total.rental
	result.Summary.venue = s.venue
	return result
}

// priced is a show's tickets of one type that cost the same, after any coupon.
type priced struct {
	played
	price money.Amount
}

func (s source) byPrice(show domain.Show) []priced {
	type key struct {
		ticketType pricing.TypeName
		price      money.Amount
	}
	var rows groups[key, priced]
	for ticket := range s.tickets(show) {
		if ticket.Stands() {
			rows.at(key{ticket.Type, ticket.Paid()}, priced{played{show: &show, ticketType: ticket.Type}, ticket.Paid()}).addTicket(ticket)
		}
	}
	if len(rows.rows) == 0 {
		// A distributor is told of an empty house too.
		rows.at(key{}, priced{played: played{show: &show}})
	}
	slices.SortFunc(rows.rows, func(a, b priced) int {
		return cmp.Or(cmp.Compare(a.ticketType, b.ticketType), cmp.Compare(b.price, a.price))
	})
	rows.rows[0].shows = 1
	return rows.rows
}

// rented is a film's total, and the distributor's share of it.
type rented struct {
	played
	terms  Cell // blank if its shows differ
	rental money.Amount
}

// rent rounds once for each percentage, so that the distributor's own sum gives the same cent.
func rent(rows []priced) rented {
	film, net := rented{played: played{show: rows[0].show}}, map[money.Percent]money.Amount{}
	for _, row := range rows {
		film.add(row.played)
		net[row.show.Rental] += row.gross - row.tax
	}
	for percent, amount := range net {
		film.rental += amount.Scale(percent)
	}
	if len(net) == 1 {
		film.terms = terms(*film.show)
	}
	return film
}

// terms is blank for a show that has no rental set.
func terms(show domain.Show) Cell {
	if show.Rental == 0 {
		return Cell{}
	}
	return rate(show.Rental)
}

// lift makes columns about what played into columns of a row that has more.
func lift[R any](part func(R) played, fields ...field[played]) (lifted []field[R]) {
	for _, f := range fields {
		lifted = append(lifted, field[R]{f.Column, func(row R) Cell { return f.cell(part(row)) }})
	}
	return lifted
}

var (
	termsColumn = Column{Name: "Rental percent", Kind: Rate, Each: true}

	priceFields = slices.Concat(
		lift(func(p priced) played { return p.played }, startField, screenField, formatField, typeField),
		[]field[priced]{{Column{Name: "Price", Kind: Money, Each: true}, func(p priced) Cell {
			if p.admissions == 0 {
				return Cell{}
			}
			return amount(p.price)
		}}},
		lift(func(p priced) played { return p.played }, takenFields...),
		[]field[priced]{{termsColumn, func(p priced) Cell { return terms(*p.show) }}})

	summaryFields = slices.Concat(
		lift(func(r rented) played { return r.played }, slices.Concat([]field[played]{titleField, showsField}, takenFields)...),
		[]field[rented]{
			{termsColumn, func(r rented) Cell { return r.terms }},
			column("Rental", func(r rented) Cell { return amount(r.rental) }),
		})
)
