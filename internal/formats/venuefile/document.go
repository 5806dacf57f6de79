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
	Address     value            `toml:"address"`
	TaxNumber   value            `toml:"tax_number"`
	PriceCards  []cardTable      `toml:"price_cards"`
	Formats     []formatTable    `toml:"formats"`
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
	CashRounding value `toml:"cash_rounding"`
	WeekStarts   value `toml:"week_starts"`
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

type cardTable struct {
	Name        value            `toml:"name"`
	Days        []value          `toml:"days"`
	From        value            `toml:"from"`
	Before      value            `toml:"before"`
	Prices      map[string]value `toml:"prices"`
	TicketTypes []value          `toml:"ticket_types"`
}

type formatTable struct {
	Name      value `toml:"name"`
	Surcharge value `toml:"surcharge"`
}

type typeTable struct {
	Name       value   `toml:"name"`
	PercentOff value   `toml:"percent_off"`
	Price      value   `toml:"price"`
	NotFor     []value `toml:"not_for"`
}

type itemTable struct {
	Name       value `toml:"name"`
	Price      value `toml:"price"`
	TaxPercent value `toml:"tax_percent"`
	Barcode    value `toml:"barcode"`
}

type couponTable struct {
	Code       value `toml:"code"`
	AmountOff  value `toml:"amount_off"`
	PercentOff value `toml:"percent_off"`
	Uses       value `toml:"uses"`
	LastDay    value `toml:"last_day"`
	MaxTickets value `toml:"max_tickets"`
}

type screenTable struct {
	Name      value `toml:"name"`
	Plan      value `toml:"plan"`
	Seats     value `toml:"seats"`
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

func (r *reader) parse(file []byte) (doc document, err error) {
	if r.keys, err = setPlansAside(r.path, file); err != nil {
		return doc, err
	}
	err = toml.NewDecoder(bytes.NewReader(r.keys.text)).EnableUnmarshalerInterface().DisallowUnknownFields().Decode(&doc)
	var problems input.Problems
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		for _, bad := range unknown.Errors {
			line, _ := bad.Position()
			problems.AddLine(r.keys.lineInFile(line), fmt.Errorf("unknown key %s. Check its spelling, and the [section] it is under, against boxoffice setup --example",
				input.Quote(strings.Join(bad.Key(), "."))))
		}
	} else if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		problems.AddLine(r.keys.lineInFile(line), explain(bad))
	} else if err != nil {
		return doc, input.Refuse(r.path, "It is not valid TOML: %.200s.", err.Error())
	}
	return doc, problems.Err(r.path)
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
func (r *reader) findLines() {
	text := r.keys.text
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
		r.lines[path] = r.keys.lineInFile(line)
		if earlier > 0 {
			r.fail(path, fmt.Errorf("this is already given in line %d; keep only one", earlier))
		}
	}
}
