package postgres

import "math/rand/v2"

// fileEvery is about how many changes to sales there are between two filings.
const fileEvery = 500

// fileCustomers waits for nobody. It goes in the order of the index, which is quicker.
const fileCustomers = `
	with filed as (
		delete from new_customers where ctid = any (array(select ctid from new_customers where venue = $1 for update skip locked))
		returning *)
	insert into customers select venue, string_to_table(terms, ' ') as term, created, sale, terms from filed order by term`

// fileNowAndThen goes by chance, since a count would have to be shared among
// processes, many of which make only one sale. Searches find customers whether
// they are filed or not, so a failure only leaves more for the next time.
func (s *Store) fileNowAndThen(changedSales int) {
	if rand.N(fileEvery) < changedSales && s.filing.TryLock() {
		go func() {
			defer s.filing.Unlock()
			_ = s.execute(0, fileCustomers)
		}()
	}
}
