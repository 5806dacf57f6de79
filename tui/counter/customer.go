package counter

import (
	"time"

	"boxoffice/domain"
	"boxoffice/domain/baskets"
	"boxoffice/domain/seating"
	"boxoffice/domain/selling"
	"boxoffice/internal/formats/when"
	"boxoffice/tui/kit"
)

// customerForm starts with what is known of a customer. typed reads what it has now.
func customerForm(title, verb string, known domain.Customer) (form *kit.Form, typed func() domain.Customer) {
	name := (&kit.Field{Label: "Name"}).Set(known.Name)
	phone := (&kit.Field{Label: "Phone"}).Set(known.Phone)
	return &kit.Form{Title: title, Verb: verb, Fields: []*kit.Field{name, phone}},
		func() domain.Customer { return domain.Customer{Name: name.Value(), Phone: phone.Value()} }
}

func (d *Desk) askForCustomer() {
	form, typed := customerForm("Who is it for?", "save", d.sale.Customer)
	form.Submit = func() { d.amendLive(func(basket *baskets.Basket) { basket.Customer = typed() }, nil) }
	d.shell.Open(form)
}

func (d *Desk) askToReserve() {
	form, typed := customerForm("Phone reservation", "reserve", d.sale.Customer)
	form.Submit = func() { d.reserve(typed(), time.Time{}) }
	d.shell.Open(form)
}

func (d *Desk) askToReserveUntil() {
	form, typed := customerForm("Reserve until a time", "reserve", d.sale.Customer)
	field, show := &kit.Field{Label: "Until", Hint: " 19:25 on the show's day, or fri 12:00"}, d.sale.Showing
	form.Fields = append(form.Fields, field)
	form.Submit = func() {
		if until, err := when.ParseDeadline(field.Value(), d.shell.Venue(), show, d.shell.Today()); err != nil {
			d.shell.Fail(field.Blame(asSentence(err)))
		} else {
			d.reserve(typed(), until)
		}
	}
	d.shell.Open(form)
}

// reserve keeps the seats until a time or, if that is zero, for as long as the venue does.
func (d *Desk) reserve(customer domain.Customer, until time.Time) {
	d.amendLive(func(basket *baskets.Basket) {
		basket.Customer, basket.Reserve, basket.Until = customer, true, until
	}, func(held selling.Holding) {
		d.nextCustomer()
		d.shell.Say("%s reserved for %s until %s. Code %s.", seating.Summary(held.Seats()), held.Customer.Name, d.shell.Venue().When(held.Deadline), held.ID)
	})
}
