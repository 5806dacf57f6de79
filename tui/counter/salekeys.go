package counter

import (
	"boxoffice/tui/kit"
)

// saleKeys are the most used keys that act on the sale in hand, on the
// programme and on the seat map; moreSaleKeys are the rest.
func (d *Desk) saleKeys() []kit.Binding {
	return []kit.Binding{
		{Keys: "t", Label: "type", Help: "change ticket types", Do: d.openTypes, When: d.hasTickets, Harmless: true},
		{Keys: "i", Label: "item", Help: "add food, drink or a gift card, with or without tickets", Do: d.openItems, Harmless: true},
		{Keys: "n", Label: "next customer", Help: "park the sale and serve the next customer", Do: d.nextCustomer, When: d.inHand},
		{Keys: "r", Label: "release", Help: "give up the sale and its seats", Do: d.askToRelease, When: d.editable},
	}
}

func (d *Desk) moreSaleKeys() []kit.Binding {
	return []kit.Binding{
		{Keys: "c", Label: "coupon", Help: "apply or remove a coupon", Do: d.askForCoupon, When: d.editable},
		{Keys: "N", Label: "name", Help: "note the customer's name and phone", Do: d.askForCustomer, When: d.editable},
		{Keys: "R", Label: "reserve", Help: "keep the seats as a phone reservation", Do: d.askToReserve, When: d.hasTickets},
		{Keys: "U", Label: "reserve until", Help: "reserve the seats until a time of their own", Do: d.askToReserveUntil, When: d.hasTickets},
		{Keys: "v", Label: "void", Help: "void this till's last sale", Do: d.voidLast, Quiet: true},
	}
}

func (d *Desk) payKeys() []kit.Binding {
	return append([]kit.Binding{
		{Keys: "p", Label: "pay", Help: "take payment", Do: d.pay, When: d.live, Harmless: true},
		{Keys: "p", Label: "pay", Help: "after an expiry: hold the same seats again, and take payment", Do: d.pay, When: d.inHand},
	}, d.orderKeys()...)
}

func (d *Desk) hasTickets() bool { return d.editable() && d.sale.Show != "" }
