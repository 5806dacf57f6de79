package postgres

import (
	"cmp"
	"slices"
	"strings"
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
			matches = slices.Concat(matches, r.matches(newestUnfiled, words, wanted), r.newestFiled(words, wanted))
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

func (r *records) salesOf(matches []match) []*domain.Sale {
	codes := make([]string, len(matches))
	for i, m := range matches {
		codes[i] = m.sale
	}
	return list[*domain.Sale](r, `select (select record from sales where venue = $1 and code = wanted) from unnest($2::text[]) as wanted`, codes)
}

// newestFiled gives the n newest customers who have a term starting with each
// word. A rare word is quickest by all its rows, a common one by the newest under
// each of its terms, and a single letter by the newest of everyone. So each way
// gets a turn, with a growing budget of rows.
func (r *records) newestFiled(words []string, n int) []match {
	const rowsPerTerm, everyoneFactor = 8, 16
	slices.SortFunc(words, func(a, b string) int { return len(b) - len(a) }) // the longest is likely the rarest
	for budget := 256; r.err == nil; budget *= 4 {
		var fewTerms []int
		for i, word := range words {
			var rows, terms int
			r.query(countStarting, []any{word, word + lastRune, budget}, []any{&rows, &terms}, func() {})
			switch {
			case rows == 0:
				return nil
			case rows < budget:
				return r.matches(newestStarting, without(words, i), n, word, word+lastRune)
			case terms < budget/rowsPerTerm:
				fewTerms = append(fewTerms, i)
			}
		}
		for _, i := range fewTerms {
			var terms []string
			if r.query(termsStarting, []any{words[i], words[i] + lastRune, budget / rowsPerTerm}, []any{&terms}, func() {}); len(terms) < budget/rowsPerTerm {
				return r.matches(newestWithTerms, without(words, i), n, terms)
			}
		}
		if matches := r.matches(newestOfEveryone, words, n, budget*everyoneFactor); len(matches) == n {
			return matches
		}
	}
	return nil
}

func without(words []string, i int) []string { return slices.Concat(words[:i], words[i+1:]) }

// matches runs one of the statements below, which keep only rows that have all the words.
func (r *records) matches(sql string, words []string, args ...any) (matches []match) {
	patterns := make([]string, len(words))
	for i, word := range words {
		patterns[i] = "% " + strings.ReplaceAll(word, "%", `\%`) + "%"
	}
	if len(words) == 0 {
		sql = strings.Replace(sql, hasEveryWord, `$2::text[] is not null`, 1) // so that the index alone can answer
	}
	var m match
	r.query(sql, append([]any{patterns}, args...), []any{&m.created, &m.sale}, func() { matches = append(matches, m) })
	return matches
}

const (
	countStarting = `select count(*), count(distinct term) from (select term from customers where venue = $1 and term >= $2 and term < $3 limit $4) as found`
	termsStarting = `
		with recursive found (term) as (
			(select term from customers where venue = $1 and term >= $2 and term < $3 order by term limit 1)
			union all
			select (select term from customers where venue = $1 and term > found.term and term < $3 order by term limit 1)
			from found where term is not null)
		select array(select term from found where term is not null limit $4)`

	hasEveryWord    = `terms like all ($2)`
	newestFirst     = ` order by created desc, sale limit $3`
	newestUnfiled   = `select created, sale from new_customers where venue = $1 and ` + hasEveryWord + newestFirst
	newestStarting  = `select distinct created, sale from customers where venue = $1 and term >= $4 and term < $5 and ` + hasEveryWord + newestFirst
	newestWithTerms = `
		select distinct created, sale from unnest($4::text[]) as wanted, lateral (
			select created, sale from customers where venue = $1 and term = wanted and ` + hasEveryWord + newestFirst + `) as newest` + newestFirst
	newestOfEveryone = `
		select created, sale from (select * from customers where venue = $1 and term = '' order by created desc, sale limit $4) as newest
		where ` + hasEveryWord + newestFirst
)
