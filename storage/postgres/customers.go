package postgres

import (
	"cmp"
	"slices"
	"time"

	"boxoffice/domain"
	"boxoffice/storage/searchterms"
)

// match is a sale whose customer fits a search.
type match struct {
	created time.Time
	sale    string
}

func newestOf(matches []match, n int) []match {
	slices.SortFunc(matches, func(a, b match) int { return cmp.Or(b.created.Compare(a.created), cmp.Compare(a.sale, b.sale)) })
	matches = slices.CompactFunc(matches, func(a, b match) bool { return a.sale == b.sale })
	return matches[:min(n, len(matches))]
}

func (r *records) SalesFor(text string, limit int, accept func(*domain.Sale) bool) (accepted []*domain.Sale) {
	for seen, wanted := 0, limit; limit > 0; seen, wanted = wanted, wanted*4 {
		var matches []match
		for _, words := range searchterms.Queries(text) {
			matches = append(matches, r.newest(words, wanted)...)
		}
		matches = newestOf(matches, wanted)
		for _, sale := range r.salesOf(matches[min(seen, len(matches)):]) {
			if accept(sale) {
				if accepted = append(accepted, sale); len(accepted) == limit {
					return accepted
				}
			}
		}
		if len(matches) < wanted {
			break
		}
	}
	return accepted
}

func (r *records) salesOf(matches []match) (sales []*domain.Sale) {
	codes := make([]string, len(matches))
	for i, m := range matches {
		codes[i] = m.sale
	}
	var data []byte
	r.query(`select (select record from sales where venue = $1 and code = wanted) from unnest($2::text[]) as wanted`, []any{codes}, []any{&data}, func() {
		if sale, ok := read[*domain.Sale](r, data); ok {
			sales = append(sales, sale)
		}
	})
	return sales
}

// newest gives the n newest customers who have a term starting with each word.
// A rare word is quickest by its own terms and a single letter by the newest of
// everyone, so each way gets a turn, with a growing budget.
func (r *records) newest(words []string, n int) []match {
	const rowsPerTerm = 16 // what a jump to the next term costs
	parts := make([]string, len(words))
	for i, word := range words {
		parts[i] = " " + word
	}
	for budget := 32; r.err == nil; budget *= 4 {
		for _, word := range words {
			var terms []string
			if r.query(termsStarting, []any{word, word + lastRune, budget}, []any{&terms}, func() {}); len(terms) == 0 {
				return nil
			} else if len(terms) < budget {
				return r.matches(newestWithTerms, parts, n, terms)
			}
		}
		if matches := r.matches(newestOfEveryone, parts, n, budget*rowsPerTerm); len(matches) == n {
			return matches
		}
	}
	return nil
}

func (r *records) matches(sql string, args ...any) (matches []match) {
	var m match
	r.query(sql, args, []any{&m.created, &m.sale}, func() { matches = append(matches, m) })
	return matches
}

const (
	termsStarting = `
		with recursive found (term) as (
			(select term from customers where venue = $1 and term >= $2 and term < $3 order by term limit 1)
			union all
			select (select term from customers where venue = $1 and term > found.term and term < $3 order by term limit 1)
			from found where term is not null)
		select array(select term from found where term is not null limit $4)`
	hasEveryPart    = `not exists (select from unnest($2::text[]) as part where strpos(terms, part) = 0)`
	newestWithTerms = `
		select distinct created, sale from unnest($4::text[]) as wanted, lateral (
			select created, sale from customers where venue = $1 and term = wanted and ` + hasEveryPart + `
			order by created desc, sale limit $3) as newest
		order by created desc, sale limit $3`
	newestOfEveryone = `
		select created, sale from (select * from customers where venue = $1 and term = '' order by created desc, sale limit $4) as newest
		where ` + hasEveryPart + ` order by created desc, sale limit $3`
)
