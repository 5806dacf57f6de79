package domain

import (
	"regexp"
	"slices"
	"strings"
)

// A drawer is counted blind, so only a manager may read what an open shift has taken.

// MayReadReports refuses unless a manager asks or approves.
func (s Staff) MayReadReports(req Request) error {
	req.Key, req.Preview = "", false // nothing is kept, and a preview would need no manager
	_, err := run(s.core, operation{Request: req, right: MayAdmit}, func(st *step) (struct{}, error) {
		return struct{}{}, st.needManager("Reading the reports")
	})
	return err
}

// Told is a journal entry in words.
type Told struct {
	Entry
	Text string
}

// Tell describes entries to someone. Unless that is a manager, it leaves out
// the amounts of every shift that is still open.
func (h History) Tell(who Actor, entries []Entry) ([]Told, error) {
	mem := h.core.memory.Load()
	open, err := read(h.core, func(_ *Venue, records Records) (openShifts, error) {
		if mem.roster.Allows(who, MayManage) {
			return nil, nil
		}
		return slices.Collect(records.OpenShifts()), nil
	})
	if err != nil {
		return nil, err
	}
	// A hold may be priced at another till, or before its sale opens the shift.
	sales := map[Code]bool{}
	for _, entry := range entries {
		if entry.Sale != "" && open.have(entry) {
			sales[entry.Sale] = true
		}
	}
	told, hide := make([]Told, len(entries)), mem.venue.AmountHider()
	for i, entry := range entries {
		text := mem.venue.Describe(entry)
		if open.have(entry) || entry.Shift == 0 && sales[entry.Sale] {
			text, entry.Detail, entry.Amount, entry.Tally = hide(text), "", 0, Tally{}
		}
		told[i] = Told{entry, text}
	}
	return told, nil
}

type openShifts []Shift

// have goes by the till and the time for an entry that moved no money, such as a float.
func (open openShifts) have(entry Entry) bool {
	return slices.ContainsFunc(open, func(shift Shift) bool {
		return entry.Shift == shift.Number || entry.Shift == 0 && entry.Till.Is(shift.Till) && !entry.At.Before(shift.Opened)
	})
}

// AmountHider gives a function that blanks every amount of the venue's money in a text.
func (v *Venue) AmountHider() func(string) string {
	symbol := strings.TrimSuffix(v.Currency.Format(0), v.Currency.Plain(0))
	amounts := regexp.MustCompile(regexp.QuoteMeta(symbol) + `\d([\d,.]*\d)?`)
	return func(text string) string { return amounts.ReplaceAllLiteralString(text, symbol+"***") }
}
