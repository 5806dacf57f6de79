package cli

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"io"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/internal/wire"
)

// page is an answer for people. Whatever is written through it stays text.
type page struct {
	out   *bufio.Writer // which keeps the first error for Flush
	venue *domain.Venue // nil for a command that has no office
}

// reply answers with the value under --json, and otherwise with a page.
func (c *call) reply(value any, write func(page)) error {
	if c.flags.json && c.replayed.IsZero() {
		return wire.Write(c.Out, value)
	} else if c.flags.json {
		return wire.Write(c.Out, wire.Replayed{Answer: value})
	}
	p := page{out: bufio.NewWriter(c.Out)}
	if c.office != nil {
		p.venue = c.venue()
	}
	if c.flags.dryRun {
		p.line("Dry run: nothing has been changed. This is what would happen.")
	}
	if !c.replayed.IsZero() && p.venue != nil {
		p.line("This was done already, on %s. Nothing more has been done.", p.venue.When(c.replayed))
	}
	write(p)
	return p.out.Flush()
}

// say is reply for one sentence.
func (c *call) say(value any, format string, args ...any) error {
	return c.reply(value, func(p page) { p.line(format, args...) })
}

func (p page) line(format string, args ...any) {
	p.drawn(domain.CleanText(fmt.Sprintf(format, args...)))
}

// drawn writes a line whose spacing matters, made of text that is already clean.
func (p page) drawn(line string) {
	_, _ = p.out.WriteString(strings.TrimRight(line, " ") + "\n")
}

func (p page) money(amount money.Amount) string { return p.venue.Currency.Format(amount) }

// right, at the start of a heading, lines its column up on the right.
const right = ">"

// table aligns rows under headings.
func (p page) table(headings []string, rows [][]string) {
	layout := newColumns(headings)
	for _, row := range rows {
		layout.fit(row)
	}
	layout.drawHeadings(p)
	for _, row := range rows {
		layout.draw(p, row)
	}
}

// columns is a table's layout. A column with nothing in it is left out, and so
// is the heading line if no column is named.
type columns struct {
	headings []string
	widths   []int
}

func newColumns(headings []string) columns { return columns{headings, make([]int, len(headings))} }

// fit cleans a row's cells, and makes room for them.
func (c columns) fit(row []string) []string {
	for i, cell := range row {
		row[i] = domain.CleanText(cell)
		c.widths[i] = max(c.widths[i], ansi.StringWidth(row[i]))
	}
	return row
}

// drawHeadings comes after every fit, and before any draw.
func (c columns) drawHeadings(p page) {
	names := make([]string, len(c.headings))
	for i, heading := range c.headings {
		if names[i] = strings.TrimPrefix(heading, right); c.widths[i] > 0 {
			c.widths[i] = max(c.widths[i], ansi.StringWidth(names[i]))
		}
	}
	if strings.Join(names, "") != "" {
		c.draw(p, names)
	}
}

func (c columns) draw(p page, row []string) {
	var line strings.Builder
	for i, cell := range row {
		if c.widths[i] > 0 {
			line.WriteString(pad(cell, c.widths[i], strings.HasPrefix(c.headings[i], right)) + "  ")
		}
	}
	p.drawn(line.String())
}

// list is a table with a row for each value, or a sentence if there are none.
func list[T any](p page, values []T, none string, headings []string, row func(T) []string) {
	if len(values) == 0 {
		p.line("%s", none)
		return
	}
	p.table(headings, wire.List(values, row))
}

func pad(text string, width int, toRight bool) string {
	gap := strings.Repeat(" ", max(0, width-ansi.StringWidth(text)))
	if toRight {
		return gap + text
	}
	return text + gap
}

// cleanLines is domain.CleanText for a message that may be an indented list.
func cleanLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = line[:len(line)-len(strings.TrimLeft(line, " "))] + domain.CleanText(line)
	}
	return strings.Join(lines, "\n")
}

// spoken turns a code such as no_show into words.
func spoken[S ~string](code S) string { return strings.ReplaceAll(string(code), "_", " ") }

// textIf is the text if the condition holds, and otherwise nothing.
func textIf(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func indent(lines string) string {
	if lines == "" {
		return ""
	}
	return "  " + strings.ReplaceAll(lines, "\n", "\n  ")
}

// verbatim prints text that the program has laid out itself.
func (c *call) verbatim(text string) error {
	if c.flags.json {
		return wire.Write(c.Out, wire.Text{Text: text})
	}
	_, err := io.WriteString(c.Out, text)
	return err
}
