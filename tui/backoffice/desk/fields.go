package desk

import (
	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/internal/formats/when"
	"boxoffice/tui/kit"
)

// Digits is a Field.Only for whole numbers.
const Digits = "0123456789"

// Invalid is a refusal of something typed.
func Invalid(format string, args ...any) error {
	return domain.Refuse(domain.ErrInvalidInput, format, args...)
}

// Parse reads a field with a parser, naming the field if it is empty, and blaming it for any error.
func Parse[T any](field *kit.Field, parse func(string) (T, error)) (T, error) {
	if field.Value() == "" {
		var none T
		return none, field.Blame(Invalid("Fill in %q.", field.Label))
	}
	value, err := parse(field.Value())
	return value, field.Blame(err)
}

// Amount reads a field as money.
func (d *Desk) Amount(field *kit.Field) (money.Amount, error) {
	return Parse(field, d.Venue().Currency.Parse)
}

// DayField is a field for a date, holding one to begin with.
func DayField(label string, day domain.Day) *kit.Field {
	return (&kit.Field{Label: label, Hint: "fri, 2 May or 2026-05-02"}).Set(day.String())
}

// Day reads a field as a date.
func (d *Desk) Day(field *kit.Field) (domain.Day, error) {
	return Parse(field, func(text string) (domain.Day, error) { return when.ParseDate(text, d.Today()) })
}

// AskForDay opens a prompt for a date.
func (d *Desk) AskForDay(title string, then func(domain.Day)) {
	field := &kit.Field{Label: "Day", Hint: "yesterday, fri, 2 May or 2026-05-02"}
	Open(d, &kit.Form{Title: title, Verb: "go", Fields: []*kit.Field{field}},
		func() (domain.Day, error) { return d.Day(field) }, d.Date, then)
}

// Open opens a form whose fields read makes into a value. While they can be
// read, echo, which may be nil, tells under them how they were understood.
// Submitting calls then, or brings the form back with the error.
func Open[T any](d *Desk, form *kit.Form, read func() (T, error), echo func(T) string, then func(T)) {
	form.Submit = func() {
		if value, err := read(); err != nil {
			d.Fail(err)
		} else {
			then(value)
		}
	}
	if echo != nil {
		form.Preview = func(width int) []string {
			const room = 2 // kept even when empty, so that the form stays still
			value, err := read()
			if err != nil {
				return make([]string, room)
			}
			return kit.Box(kit.Paint(d.Theme.Good.Style, kit.Clip(kit.Wrap(echo(value), width), room)), width, room)
		}
	}
	d.Open(form)
}

// Review puts the question that a form has led to. A no goes back to the form as it was typed.
func (d *Desk) Review(form *kit.Form, question kit.Question, yes func()) {
	d.Ask(question, kit.Binding{Keys: "y Y", Label: question.Yes, Do: yes},
		kit.Binding{Keys: "n N esc", Label: "back", Do: func() { d.Open(form) }})
}

// Propose is kit.Propose for a change that came from a form: see Review.
func Propose[T any](d *Desk, form *kit.Form, change func(domain.Request) (T, error), ask func(preview T) kit.Question, then func(T)) {
	kit.Read(d.Shell, func() (T, error) { return change(d.Preview()) }, func(preview T) {
		d.Review(form, ask(preview), func() { kit.Do(d.Shell, change, then) })
	})
}
