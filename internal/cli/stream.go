package cli

import (
	"bufio"
	"bytes"
	"io"
	"iter"
	"math"
	"os"
	"strings"

	"boxoffice/internal/wire"
)

// streamList is reply and list for more values than memory should hold.
func streamList[T any](c *call, values iter.Seq2[T, error], none string, headings []string, row func(T) []string) error {
	if c.flags.json {
		return streamJSON(c, values)
	}
	var rows spool
	defer rows.close()
	layout := newColumns(headings)
	for value, err := range values {
		if err != nil {
			return err
		}
		if err := rows.add(layout.fit(row(value))); err != nil {
			return err
		}
	}
	if rows.count == 0 {
		return c.say(nil, "%s", none)
	}
	p := page{out: bufio.NewWriter(c.Out)}
	layout.drawHeadings(p)
	if err := rows.each(func(row []string) { layout.draw(p, row) }); err != nil {
		return err
	}
	return p.out.Flush()
}

// converted is wire.List for a stream.
func converted[From, To any](values iter.Seq2[From, error], convert func(From) To) iter.Seq2[To, error] {
	return func(yield func(To, error) bool) {
		for value, err := range values {
			if err != nil {
				yield(*new(To), err)
				return
			} else if !yield(convert(value), nil) {
				return
			}
		}
	}
}

// streamJSON writes what wire.Write would for a slice. After an error the list is
// left unclosed, so that no script takes a part for the whole.
func streamJSON[T any](c *call, values iter.Seq2[T, error]) error {
	const atOnce = 64 << 10
	out, count, begun := bytes.NewBufferString("["), 0, false
	for value, err := range values {
		if err == nil {
			out.WriteString(textIf(count > 0, ","))
			err = wire.Write(out, value)
		}
		if err != nil {
			if begun {
				_, _ = c.Out.Write([]byte("\n")) // the refusal has a line to itself
			}
			return err
		}
		out.Truncate(out.Len() - len("\n"))
		if count++; out.Len() >= atOnce {
			if _, err := out.WriteTo(c.Out); err != nil {
				return err
			}
			begun = true
		}
	}
	out.WriteString("]\n")
	_, err := out.WriteTo(c.Out)
	return err
}

// A spool keeps a table's rows until its widths are known: the latest in memory,
// and any before them in a temporary file. The cells are clean, so they have no tabs.
type spool struct {
	count  int
	latest bytes.Buffer
	file   *os.File
}

const spoolInMemory = 1 << 20

func (s *spool) add(row []string) (err error) {
	s.count++
	if s.latest.WriteString(strings.Join(row, "\t") + "\n"); s.latest.Len() < spoolInMemory {
		return nil
	}
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "boxoffice"); err != nil {
			return err
		}
		_ = os.Remove(s.file.Name()) // now if the system allows, since a closed pipe ends the process
	}
	_, err = s.latest.WriteTo(s.file)
	return err
}

func (s *spool) each(visit func(row []string)) error {
	all := io.Reader(&s.latest)
	if s.file != nil {
		all = io.MultiReader(io.NewSectionReader(s.file, 0, math.MaxInt64), all)
	}
	lines := bufio.NewScanner(all)
	for lines.Scan() {
		visit(strings.Split(lines.Text(), "\t"))
	}
	return lines.Err()
}

func (s *spool) close() {
	if s.file != nil {
		_, _ = s.file.Close(), os.Remove(s.file.Name())
	}
}
