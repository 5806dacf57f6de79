package counter

import (
	"boxoffice/domain"
	"boxoffice/domain/selling"
	"boxoffice/tui/kit"
)

// scanItem adds an item to the sale in hand, or starts a sale with it.
func (d *Desk) scanItem(item domain.Item) {
	if d.shell.Asking() {
		d.putOffScan()
		return
	}
	switch d.shell.Top().(type) {
	case *programme, *seats:
		d.addScanned(item, d.amend)
	case *payment:
		// A sale that has run out must not turn into one of popcorn alone.
		d.addScanned(item, d.amendLive)
	case *receipt, *finder, *booking:
		d.showSale()
		d.addScanned(item, d.amend)
	default:
		d.shell.Remark(d.theme.Warn.Style, "That is %s, %s. To sell it, go back to the programme and scan it again.", item.Name, d.shell.Money(item.Price))
	}
}

func (d *Desk) addScanned(item domain.Item, amend func(func(*selling.Basket), func(selling.Holding))) {
	amend(func(basket *selling.Basket) { basket.Items = append(basket.Items, item.Name) }, func(selling.Holding) {
		d.shell.Say("Added %s, %s.", item.Name, d.shell.Money(item.Price))
	})
}

func (d *Desk) putOffScan() {
	d.shell.Remark(d.theme.Warn.Style, "Answer the question first, and then scan again.")
}

// showSale goes to the seat map of the sale in hand or, if it has none, to the programme.
func (d *Desk) showSale() {
	if d.live() && d.sale.Show != "" {
		d.shell.Home(newSeats(d, d.sale.Show))
	} else {
		d.shell.Home()
	}
}

// digitIsOfBarcode is asked before a digit changes the sale. A scanner may be
// too slow to be told from a hand, until it has sent more digits than a clerk
// would. The sale is then put back as it was before the first of them.
func (d *Desk) digitIsOfBarcode() bool {
	switch run := d.shell.DigitsInARow(); {
	case run == 1 && d.live():
		d.programme.beforeDigits = d.sale
	case run == 1:
		d.programme.beforeDigits = domain.Found{}
	case run == kit.ShortestScan:
		d.undoDigits()
	}
	return d.shell.DigitsInARow() >= kit.ShortestScan
}

func (d *Desk) undoDigits() {
	switch before := d.programme.beforeDigits; {
	case before.Sale == nil:
		d.release()
		d.shell.Home()
	case d.editable():
		d.fill(before.Showing, selling.BasketOf(before.Hold), func(selling.Holding) { d.showSale() })
	}
}
