package bolt

import (
	"slices"
	"strings"

	"boxoffice/domain"
	"boxoffice/storage/boltfile"
	"boxoffice/storage/searchterms"
)

// The customer index has a row for each of a customer's search terms. A row's
// key is the term, a zero byte and the sale's rank, so each term's sales come
// newest first. Its value is all the terms, so a search decodes only the sales
// that match.

// customerEntry is all that a sale's rows depend on. It is zero for a sale with none.
type customerEntry struct {
	customer domain.Customer
	rank     string // sorts newer sales first, and ends in the sale's code
}

func customerEntryOf(h *domain.Hold) customerEntry {
	if h.Customer == (domain.Customer{}) || !h.Findable() {
		return customerEntry{}
	}
	age := []byte(timeKey(h.Created))
	for i := range age {
		age[i] ^= 0xFF
	}
	return customerEntry{h.Customer, string(age) + string(h.ID)}
}

func (e customerEntry) rows() []row {
	if e == (customerEntry{}) {
		return nil
	}
	terms := searchterms.Of(e.customer)
	all := strings.Join(terms, " ")
	rows := make([]row, len(terms))
	for i, term := range terms {
		rows[i] = row{customerIndex + term + "\x00" + e.rank, all}
	}
	return rows
}

func (r records) SalesFor(text string, limit int, accept func(*domain.Sale) bool) []*domain.Sale {
	queries := searchterms.Queries(text)
	if len(queries) == 0 || limit <= 0 {
		return nil
	}
	var accepted []*domain.Sale
	for seen, wanted := 0, limit; ; seen, wanted = wanted, wanted*4 {
		var ranks []string
		for _, q := range queries {
			ranks = append(ranks, query(q).newest(r.tx, wanted)...)
		}
		ranks = firstRanks(ranks, wanted)
		for _, rank := range ranks[min(seen, len(ranks)):] {
			if sale := sales.follow(r.tx, rank[timeKeySize:]); sale != nil && accept(sale) {
				accepted = append(accepted, sale)
				if len(accepted) == limit {
					return accepted
				}
			}
		}
		if len(ranks) < wanted {
			return accepted
		}
	}
}

func firstRanks(ranks []string, n int) []string {
	slices.Sort(ranks)
	ranks = slices.Compact(ranks)
	return ranks[:min(n, len(ranks))]
}

// query matches a customer who has a term starting with each of its words.
type query []string

func (q query) matches(terms string) bool {
	return !slices.ContainsFunc(q, func(word string) bool { return !strings.Contains(terms, " "+word) })
}

// newest ranks the n newest matches. The rows of any one word have them all,
// and so do the rows of everyone. A rare word is quickest by its own rows and a
// single letter by everyone's, so each way gets a turn, with a growing budget.
func (q query) newest(tx *boltfile.Tx, n int) []string {
	ways := append(slices.Clone(q), "\x00")
	for budget := 512; ; budget *= 4 {
		for _, way := range ways {
			if ranks, finished := q.search(tx, customerIndex+way, n, budget); finished {
				return ranks
			}
		}
	}
}

// search reads the rows under prefix, unless there are more than budget worth reading.
func (q query) search(tx *boltfile.Tx, prefix string, n, budget int) (ranks []string, finished bool) {
	const seekCost = 16 // in rows
	from, to := prefix, boltfile.After(prefix)
	worst := "" // once there are n matches, the rank to beat
	for !finished {
		finished = true
		term, tooOld := "", 0
		for key, terms := range tx.Range(from, to) {
			budget--
			if budget < 0 {
				return nil, false
			}
			end := strings.IndexByte(key, 0) + 1
			if key[:end] != term {
				term, tooOld = key[:end], 0
			}
			if rank := key[end:]; worst != "" && rank > worst {
				// The rest of this term's rows are older still.
				tooOld++
				if tooOld == seekCost {
					from, finished = boltfile.After(term), false
					break
				}
			} else if q.matches(string(terms)) {
				ranks = append(ranks, rank)
				if len(ranks)%n == 0 {
					ranks = firstRanks(ranks, n)
					if len(ranks) == n {
						worst = ranks[n-1]
					}
				}
			}
		}
	}
	return firstRanks(ranks, n), true
}
