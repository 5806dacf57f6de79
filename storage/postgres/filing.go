package postgres

import "time"

// fileAfter lets a rush's customers gather, but not so many that searches slow.
const fileAfter = 250 * time.Millisecond

// fileCustomers waits for nobody. It keeps rows in the order of their index, which is quicker to write and to read.
const fileCustomers = `
	with filed as (
		delete from new_customers where ctid = any (array(select ctid from new_customers where venue = $1 for update skip locked))
		returning *)
	insert into customers select venue, string_to_table(terms, ' ') as term, created, sale, terms from filed order by term, created desc, sale`

// fileSoon is called after a commit that may have had new customers.
func (s *Store) fileSoon() {
	if !s.unfiled.Swap(true) {
		time.AfterFunc(fileAfter, s.file)
	}
}

// file passes over errors. Searches find customers whether they are filed or
// not, and the next filing, by any process, takes all that are left.
func (s *Store) file() {
	s.filing.Lock()
	defer s.filing.Unlock()
	if s.unfiled.Swap(false) {
		_ = s.execute(0, fileCustomers)
	}
}
