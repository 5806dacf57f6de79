package venuefile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"boxoffice/internal/formats/input"
)

// document is the venue file as written.
type document struct {
	Name        value            `toml:"name"`
	Timezone    value            `toml:"timezone"`
	Currency    value            `toml:"currency"`
	Gateway     value            `toml:"gateway"`
	TaxPercent  value            `toml:"tax_percent"`
	Rules       rulesTable       `toml:"rules"`
	Prices      map[string]value `toml:"prices"`
	Pricing     pricingTable     `toml:"pricing"`
	TicketTypes []typeTable      `toml:"ticket_types"`
	Items       []itemTable      `toml:"items"`
	Coupons     []couponTable    `toml:"coupons"`
	Screens     []screenTable    `toml:"screens"`
}

type rulesTable struct {
	Hold         value `toml:"hold"`
	Pin          value `toml:"pin"`
	Offer        value `toml:"offer"`
	Reservations value `toml:"reservations"`
	MaxSeats     value `toml:"max_seats"`
	LateSales    value `toml:"late_sales"`
	DayStarts    value `toml:"day_starts"`
	SingleSeats  value `toml:"single_seats"`
	// Refunds is a pointer because an empty list, no refunds, is not the default.
	Refunds *[]tierTable `toml:"refunds"`
}

type tierTable struct {
	Notice  value `toml:"notice"`
	Percent value `toml:"percent"`
}

type pricingTable struct {
	Matinee struct {
		Before     value `toml:"before"`
		PercentOff value `toml:"percent_off"`
	} `toml:"matinee"`
	Demand []struct {
		SoldPercent value `toml:"sold_percent"`
		PercentMore value `toml:"percent_more"`
	} `toml:"demand"`
}

type typeTable struct {
	Name       value `toml:"name"`
	PercentOff value `toml:"percent_off"`
	Price      value `toml:"price"`
}

type itemTable struct {
	Name  value `toml:"name"`
	Price value `toml:"price"`
}

type couponTable struct {
	Code       value `toml:"code"`
	AmountOff  value `toml:"amount_off"`
	PercentOff value `toml:"percent_off"`
	Uses       value `toml:"uses"`
	LastDay    value `toml:"last_day"`
}

type screenTable struct {
	Name      value `toml:"name"`
	Plan      value `toml:"plan"`
	PlanFile  value `toml:"plan_file"`
	Capacity  value `toml:"capacity"`
	Numbering value `toml:"numbering"`
}

// value is a string, a number or a date in its own spelling, so that 12.50
// and "12.50" are the same and no price passes through a float.
type value struct {
	text          string
	given, quoted bool
}

// UnmarshalTOML is used, rather than UnmarshalText, because only it is given bare dates and times.
func (v *value) UnmarshalTOML(raw []byte) error {
	*v = value{text: strings.TrimSpace(string(raw)), given: true}
	if !strings.HasPrefix(v.text, `"`) && !strings.HasPrefix(v.text, "'") {
		return nil
	}
	var quoted struct{ Text string }
	err := toml.Unmarshal(append([]byte("text = "), raw...), &quoted)
	v.text, v.quoted = strings.TrimSpace(quoted.Text), true
	return err
}

// isSingle is false for a list or a table given where one value belongs.
func (v value) isSingle() bool { return v.quoted || !strings.ContainsAny(v.text, "[{=") }

func parse(name string, text []byte) (document, error) {
	var doc document
	if err := checkSize(name, text); err != nil {
		return doc, err
	}
	err := toml.NewDecoder(bytes.NewReader(text)).EnableUnmarshalerInterface().Decode(&doc)
	var problems input.Problems
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		problems.Add(line, fmt.Sprintf("line %d", line), explain(bad))
	} else if err != nil {
		return doc, input.Refuse(name, "It is not valid TOML: %.200s.", err.Error())
	} else {
		problems = unknownKeys(text)
	}
	return doc, problems.Err(name)
}

func explain(bad *toml.DecodeError) error {
	message := strings.TrimPrefix(bad.Error(), "toml: ")
	switch {
	case strings.HasPrefix(message, "cannot "):
		return fmt.Errorf("%s has the wrong shape. Compare it, and any single or double brackets, with boxoffice setup --example",
			input.Quote(strings.Join(bad.Key(), ".")))
	case strings.Contains(message, "already"):
		return fmt.Errorf("%.200s. Keep only one", message)
	default:
		return fmt.Errorf(`this is not valid TOML (%.200s). Write key = value, with text in straight "quotes" and a point in decimals`, message)
	}
}

// key is the path to a setting in lower case, such as "screens.2.plan".
type key string

func (k key) at(part string) key {
	return key(strings.TrimPrefix(string(k)+"."+strings.ToLower(part), "."))
}

func (k key) item(i int) key { return k.at(fmt.Sprint(i + 1)) }

// findLines notes the line of each key and table in a file that parses.
func (r *reader) findLines(text []byte) {
	r.lines = map[key]int{}
	items := map[key]int{}
	var parser unstable.Parser
	parser.Reset(text)
	var table key
	for line, counted := 1, uint32(0); parser.NextExpression(); {
		node := parser.Expression()
		var path key
		if node.Kind == unstable.KeyValue {
			path = table
		}
		for parts := node.Key(); parts.Next(); {
			part := parts.Node()
			line += bytes.Count(text[counted:part.Raw.Offset], []byte("\n"))
			path, counted = path.at(string(part.Data)), part.Raw.Offset
		}
		if node.Kind == unstable.ArrayTable {
			items[path]++
			path = path.item(items[path] - 1)
		}
		if node.Kind != unstable.KeyValue {
			table = path
		}
		// TOML sees two keys in name and Name, but the decoder would let the second win.
		earlier := r.lines[path]
		r.lines[path] = line
		if earlier > 0 {
			r.fail(path, fmt.Errorf("this is already given in line %d; keep only one", earlier))
		}
	}
}
