package counter

import (
	"fmt"

	"boxoffice/domain"
	"boxoffice/tui/kit"
)

func (d *Desk) canPrint() bool { return d.Print != nil }

func (d *Desk) printAll(sale domain.Found, asked bool) {
	for _, code := range paidWith(sale) {
		d.print(code, asked)
	}
}

// print never holds up the counter, and its failure is only a warning: the sale stands.
func (d *Desk) print(code domain.Code, asked bool) {
	topic := "print " + string(code)
	d.shell.Withdraw(topic)
	kit.Background(d.shell, func(request domain.Request) (string, error) { return d.Print(request, code) }, func(said string, err error) {
		if err != nil {
			d.shell.Warn(topic, fmt.Sprintf("%s is sold, but not printed. %s", code, asSentence(err)))
		} else if asked {
			d.shell.Announce(d.theme.Good.Style, said)
		}
	})
}
