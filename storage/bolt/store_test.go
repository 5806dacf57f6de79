package bolt

import (
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"boxoffice/domain"
	"boxoffice/storage/boltfile"
)

var noon = time.Date(2026, 5, 1, 12, 0, 0, 0, time.UTC)

type fixture struct {
	*Store
	t testing.TB
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openStore(t testing.TB, dir string) *fixture {
	t.Helper()
	store, err := Open(dir, NoSync)
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	return &fixture{store, t}
}

// newStore makes a store that must still be sound when the test ends.
func newStore(t testing.TB) *fixture {
	s := openStore(t, t.TempDir())
	t.Cleanup(func() { must(t, errors.Join(s.Verify(), s.Close())) })
	return s
}

func (s *fixture) commit(change *domain.Change) {
	s.t.Helper()
	must(s.t, s.Submit(change).Wait())
}

// fileAway overfills the log, with a value that it then deletes.
func (s *fixture) fileAway() {
	must(s.t, s.file.Update(func(tx *boltfile.WriteTx) {
		tx.Put("~", make([]byte, 3<<20))
		tx.Delete("~")
	}))
}

func (s *fixture) restart() {
	must(s.t, s.Close())
	var err error
	s.Store, err = Open(s.dir, NoSync)
	must(s.t, err)
}

func (s *fixture) rowCount() (rows int) {
	must(s.t, s.file.View(func(tx *boltfile.Tx) error {
		for table := byte('A'); table <= 'z'; table++ {
			for range tx.Prefix(string(table)) {
				rows++
			}
		}
		return nil
	}))
	return rows
}

func (s *fixture) expect(want string, view func(domain.Records) any) {
	s.t.Helper()
	var got string
	must(s.t, s.Read(func(r domain.Records) error { got = fmt.Sprint(view(r)); return nil }))
	if got != want {
		s.t.Errorf("got %s, want %s", got, want)
	}
}

// bothWays runs a test with its records in the log, and with them filed after each step.
func bothWays(t *testing.T, test func(s *fixture, commit func(*domain.Change))) {
	for name, filed := range map[string]bool{"logged": false, "filed": true} {
		t.Run(name, func(t *testing.T) {
			s := newStore(t)
			test(s, func(change *domain.Change) {
				if s.commit(change); filed {
					s.fileAway()
				}
				s.restart()
			})
		})
	}
}

func each[T, U any](all iter.Seq[T], part func(T) U) (parts []U) {
	for one := range all {
		parts = append(parts, part(one))
	}
	return parts
}

func show(id domain.ShowID, stem domain.Stem, hours time.Duration) domain.Show {
	return domain.Show{ID: id, Stem: stem, Title: "Harbour Lights", Start: noon.Add(hours * time.Hour)}
}

// sale makes an open hold for a customer written as "name/phone".
func sale(code domain.Code, customer string, minutes int) *domain.Sale {
	name, phone, _ := strings.Cut(customer, "/")
	return &domain.Sale{Hold: domain.Hold{ID: code, Customer: domain.Customer{Name: name, Phone: phone}, Created: noon.Add(time.Duration(minutes) * time.Minute)}}
}

func showID(s domain.Show) domain.ShowID  { return s.ID }
func saleID(s *domain.Sale) domain.Code   { return s.ID }
func anySale(*domain.Sale) bool           { return true }
func isThere[T any](_ T, there bool) bool { return there }

func TestShowsAreFoundByIDStemAndStartAfterMovesAndRemovals(t *testing.T) {
	bothWays(t, func(s *fixture, commit func(*domain.Change)) {
		commit(&domain.Change{
			Shows:   []domain.Show{show("Eve", "EEEE", 7), show("mat", "MMMM", 2), show("old", "XXXX", -500_000), show("gone", "GGGG", 3)},
			Parties: []domain.Party{{ID: "GGGG2222"}, {ID: "MMMM2222"}},
		})
		commit(&domain.Change{Shows: []domain.Show{show("MAT", "MMMM", 9)}, RemovedShows: []domain.Show{show("gone", "GGGG", 3)}})
		s.expect("[old Eve MAT]", func(r domain.Records) any { return each(r.Shows(time.Time{}, time.Time{}), showID) })
		s.expect("[Eve]", func(r domain.Records) any { return each(r.Shows(noon.Add(7*time.Hour), noon.Add(9*time.Hour)), showID) })
		s.expect("[true true false false 0 1]", func(r domain.Records) any {
			return []any{
				isThere(r.Show("EVE")), isThere(r.ShowByStem("MMMM")), isThere(r.Show("gone")), isThere(r.ShowByStem("GGGG")),
				len(slices.Collect(r.Parties("GGGG"))), len(slices.Collect(r.Parties("MMMM"))),
			}
		})
	})
}

func TestOnlyUnfinishedSalesAndShiftsAreOpen(t *testing.T) {
	bothWays(t, func(s *fixture, commit func(*domain.Change)) {
		commit(&domain.Change{
			Sales:  []*domain.Sale{sale("BBBB3333", "", 0), sale("BBBB2222", "", 0), sale("CCCC2222", "", 0)},
			Shifts: []domain.Shift{{Number: 1}, {Number: 2}, {Number: 300}},
		})
		sold := sale("BBBB3333", "", 0)
		sold.End = domain.HoldSold
		commit(&domain.Change{Sales: []*domain.Sale{sold}, Shifts: []domain.Shift{{Number: 2, Closed: noon}}})
		number := func(s domain.Shift) domain.ShiftNumber { return s.Number }
		s.expect("[BBBB2222 CCCC2222]", func(r domain.Records) any { return each(r.OpenSales(), saleID) })
		s.expect("[BBBB2222 BBBB3333]", func(r domain.Records) any { return each(r.Sales("BBBB"), saleID) })
		s.expect("[300 2 1]", func(r domain.Records) any { return each(r.Shifts(), number) })
		s.expect("[300 1]", func(r domain.Records) any { return each(r.OpenShifts(), number) })
	})
}

func TestTheJournalIsByDayThenInCommitOrder(t *testing.T) {
	bothWays(t, func(s *fixture, commit func(*domain.Change)) {
		commit(&domain.Change{Journal: []domain.Entry{{Day: 255, Stem: "ZZZZ", Detail: "b"}, {Day: 255, Stem: "AAAA", Detail: "c"}, {Day: 256, Detail: "e"}}})
		commit(&domain.Change{Journal: []domain.Entry{{Day: -1, Stem: "AAAA", Detail: "a"}, {Day: 255, Stem: "AAAA", Detail: "d"}}})
		detail := func(e domain.Entry) string { return e.Detail }
		s.expect("[a b c d e]", func(r domain.Records) any { return each(r.Journal(-1<<31, 1<<31-1), detail) })
		s.expect("[b c d]", func(r domain.Records) any { return each(r.Journal(0, 255), detail) })
		s.expect("[]", func(r domain.Records) any { return each(r.Journal(256, 255), detail) })
		s.expect("[a c d]", func(r domain.Records) any { return each(r.ShowJournal("AAAA"), detail) })
	})
}

func TestKeysAreScopedAndForgottenByAge(t *testing.T) {
	bothWays(t, func(s *fixture, commit func(*domain.Change)) {
		commit(&domain.Change{Key: &domain.KeyRecord{Key: "old", At: noon, Day: 1}})
		commit(&domain.Change{Key: &domain.KeyRecord{Key: "reused", At: noon, Day: 1}})
		commit(&domain.Change{Key: &domain.KeyRecord{Key: "reused", At: noon, Day: 2}})
		commit(&domain.Change{Key: &domain.KeyRecord{Scope: "web", Key: "old", At: noon, Day: 2}, ForgetKeys: 2})
		s.expect("[false true true false]", func(r domain.Records) any {
			return []bool{isThere(r.Key("", "old")), isThere(r.Key("", "reused")), isThere(r.Key("web", "old")), isThere(r.Key("web", "reused"))}
		})
		if commit(&domain.Change{ForgetKeys: 3}); s.rowCount() != 0 {
			t.Errorf("%d rows are left", s.rowCount())
		}
	})
}

func TestCustomersAreFoundByNameOrPhone(t *testing.T) {
	bothWays(t, func(s *fixture, commit func(*domain.Change)) {
		commit(&domain.Change{Sales: []*domain.Sale{
			sale("A", "Zoë O'Brien/07700 900123", 1), sale("B", "Søren Straße", 2), sale("C", "Mistake/555", 3),
			sale("D", "Class 12/(020) 7946-0123", 4), sale("E", "", 5), sale("F", "山田 太郎", 6),
		}})
		commit(&domain.Change{Sales: []*domain.Sale{sale("C", "zoe smith-jones", 3)}})
		for text, want := range map[string]string{
			"ZOE": "[C A]", "zoe\u0308": "[C A]", "bri zo": "[A]", "obrien": "[A]", "o’brien": "[A]", "soren strasse": "[B]", "jones": "[C]", "山田": "[F]",
			"0123": "[D A]", "07700 9": "[A]", "020-79": "[D]", "12": "[D]",
			"9001": "[]", "oe": "[]", "zoe x": "[]", "mistake": "[]", "555": "[]", "": "[]", "#": "[]",
		} {
			s.expect(text+want, func(r domain.Records) any {
				return fmt.Sprint(text, each(slices.Values(r.SalesFor(text, 9, anySale)), saleID))
			})
		}
	})
}

func TestASearchGivesTheNewestMatchesAmongMany(t *testing.T) {
	s, dice := newStore(t), rand.New(rand.NewPCG(3, 4))
	word := func() string { return fmt.Sprintf("%c%c%c", 'a'+dice.IntN(2), 'a'+dice.IntN(3), 'a'+dice.IntN(20)) }
	var newestFirst []*domain.Sale
	for n := range 4000 {
		newestFirst = append(newestFirst, sale(domain.Code(fmt.Sprint(dice.Uint64())), word()+" "+word(), -n))
	}
	s.commit(&domain.Change{Sales: newestFirst[100:]})
	s.commit(&domain.Change{Sales: newestFirst[:100]})
	for range 100 {
		first, second, limit := word()[:1+dice.IntN(3)], word()[:dice.IntN(4)], 1+dice.IntN(30)
		oneIn := []int64{1, 2, 50}[dice.IntN(3)]
		accept := func(s *domain.Sale) bool { return s.Created.Unix()/60%oneIn == 0 }
		want := slices.DeleteFunc(slices.Clone(newestFirst), func(s *domain.Sale) bool {
			name := " " + s.Customer.Name
			return !strings.Contains(name, " "+first) || !strings.Contains(name, " "+second) || !accept(s)
		})
		s.expect(fmt.Sprint(each(slices.Values(want[:min(limit, len(want))]), saleID)), func(r domain.Records) any {
			return each(slices.Values(r.SalesFor(first+" "+second, limit, accept)), saleID)
		})
	}
}

func TestASecondOpenIsToldThatTheFileIsInUse(t *testing.T) {
	if _, err := Open(newStore(t).dir); !errors.Is(err, ErrInUse) {
		t.Errorf("got %v", err)
	}
}

func TestVerifyNoticesAnIndexThatDisagreesWithTheRecords(t *testing.T) {
	entry := domain.Entry{Day: 5, Stem: "AAAA"}
	for name, spoil := range map[string]func(*boltfile.WriteTx){
		"missing row":   func(tx *boltfile.WriteTx) { tx.Delete(openSaleIndex + "AAAA2222") },
		"extra row":     func(tx *boltfile.WriteTx) { tx.Put(openShiftIndex+shiftKey(1), nil) },
		"wrong row":     func(tx *boltfile.WriteTx) { tx.Put(showStemIndex+"AAAA", []byte("x")) },
		"missing sale":  func(tx *boltfile.WriteTx) { tx.Delete(saleTable + "AAAA2222") },
		"missing day":   func(tx *boltfile.WriteTx) { tx.Delete(showDayRow(&entry).key) },
		"missing entry": func(tx *boltfile.WriteTx) { tx.Delete(journalTable + dayKey(5) + numberKey(2)) },
		"nonsense":      func(tx *boltfile.WriteTx) { tx.Put(giftTable+"X", []byte{9}) },
	} {
		s := openStore(t, t.TempDir())
		s.commit(&domain.Change{Shows: []domain.Show{show("a", "AAAA", 1)}, Sales: []*domain.Sale{sale("AAAA2222", "Ann", 0)}, Journal: []domain.Entry{entry, entry}})
		s.commit(&domain.Change{Journal: []domain.Entry{entry}})
		must(t, errors.Join(s.Verify(), s.file.Update(spoil)))
		if err := s.Verify(); !errors.Is(err, domain.ErrDataDamaged) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
