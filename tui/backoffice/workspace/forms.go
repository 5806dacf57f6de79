package workspace

import (
	"boxoffice/domain"
	"boxoffice/internal/formats/when"
	"boxoffice/tui/kit"
)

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

// DayField is a field for a date, holding one to begin with.
func DayField(label string, day domain.Day) *kit.Field {
	return (&kit.Field{Label: label, Hint: "fri, 2 May or 2026-05-02"}).Set(day.String())
}

// Day reads a field as a date.
func (ws *Workspace) Day(field *kit.Field) (domain.Day, error) {
	return Parse(field, func(text string) (domain.Day, error) { return when.ParseDate(text, ws.Today()) })
}

// AskForDay opens a prompt for a date.
func (ws *Workspace) AskForDay(title string, then func(domain.Day)) {
	field := &kit.Field{Label: "Day", Hint: "yesterday, fri, 2 May or 2026-05-02"}
	Open(ws, &kit.Form{Title: title, Verb: "go", Fields: []*kit.Field{field}},
		func() (domain.Day, error) { return ws.Day(field) }, ws.Date, then)
}

// Open opens a form whose fields read makes into a value. While they can be
// read, echo, which may be nil, tells under them how they were understood.
// Submitting calls then, or brings the form back with the error.
func Open[T any](ws *Workspace, form *kit.Form, read func() (T, error), echo func(T) string, then func(T)) {
	form.Submit = func() {
		if value, err := read(); err != nil {
			ws.Fail(err)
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
			return kit.Box(kit.Paint(ws.Theme.Good.Style, kit.Clip(kit.Wrap(echo(value), width), room)), width, room)
		}
	}
	ws.Open(form)
}
