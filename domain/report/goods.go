package report

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"boxoffice/domain"
	"boxoffice/domain/goods"
	"boxoffice/domain/money"
)

// sold is what some lines came to, and the first of them.
type sold goods.Part

func (s *sold) add(part goods.Part) {
	s.Quantity, s.Gross, s.Tax = s.Quantity+part.Quantity, s.Gross+part.Gross, s.Tax+part.Tax
}

// goods gives the period's takings line by line.
func (s source) goods() iter.Seq[goods.Part] {
	return func(yield func(goods.Part) bool) {
		for _, parts := range goods.Journal(s.records, s.From, s.To, func(domain.Entry) bool { return true }) {
			for _, part := range parts {
				if !yield(part) {
					return
				}
			}
		}
	}
}

func items(src source) Table {
	var byName groups[string, sold]
	var total sold
	for part := range src.goods() {
		if part.Line.Kind == domain.ItemLine {
			byName.at(strings.ToLower(part.Line.Item), sold{Line: part.Line}).add(part)
			total.add(part)
		}
	}
	slices.SortFunc(byName.rows, func(a, b sold) int {
		return cmp.Or(cmp.Compare(b.Gross, a.Gross), cmp.Compare(a.Line.Item, b.Line.Item))
	})
	return tabulate(byName.rows, &total,
		column("Item", func(s sold) Cell { return text(s.Line.Item) }),
		column("Quantity", func(s sold) Cell { return count(s.Quantity) }),
		soldGross.bar(), soldTax, soldNet)
}

func taxByRate(src source) Table {
	var byRate groups[money.Percent, sold]
	var total sold
	for part := range src.goods() {
		if part.Gross != 0 || part.Tax != 0 {
			byRate.at(part.Line.TaxRate, sold{Line: part.Line}).add(part)
			total.add(part)
		}
	}
	slices.SortFunc(byRate.rows, func(a, b sold) int { return cmp.Compare(b.Line.TaxRate, a.Line.TaxRate) })
	percent := field[sold]{Column{Name: "Percent", Kind: Rate, Each: true}, func(s sold) Cell { return rate(s.Line.TaxRate) }}
	return tabulate(byRate.rows, &total, percent, soldGross.bar(), soldNet, soldTax)
}

var (
	soldGross = column("Gross", func(s sold) Cell { return amount(s.Gross) })
	soldTax   = column("Tax", func(s sold) Cell { return amount(s.Tax) })
	soldNet   = column("Net", func(s sold) Cell { return amount(s.Gross - s.Tax) })
)
