package money

import (
	"flag"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

var (
	pounds = Currency{Code: "GBP", Symbol: "£", Digits: 2}
	yen    = Currency{Code: "JPY", Symbol: "¥"}
	dinars = Currency{Code: "KWD", Symbol: "KWD", Digits: 3}
)

func TestAmountsAsTyped(t *testing.T) {
	for _, c := range []struct {
		currency Currency
		text     string
		want     Amount
	}{
		{pounds, "20", 2000}, {pounds, "12.5", 1250}, {pounds, "12,50", 1250}, {pounds, " £12.50 ", 1250}, {pounds, ".5", 50},
		{pounds, "10000000", 1_000_000_000}, {yen, "1200", 1200}, {yen, "1200.00", 1200}, {dinars, "1.250", 1250},
	} {
		if got, err := c.currency.Parse(c.text); err != nil || got != c.want {
			t.Errorf("%q in %s: got %d, %v; want %d", c.text, c.currency.Code, got, err, c.want)
		}
	}
}

func TestAmountsAreNeverRoundedOrGuessed(t *testing.T) {
	for _, text := range []string{"", ".", "-1", "1,200", "1.200", "1.2345", "1e3", "1.2.3", "1 2", "ten", "10000000.01", "99999999999999999999"} {
		if got, err := pounds.Parse(text); err == nil {
			t.Errorf("%q was read as %d", text, got)
		}
	}
	if got, err := yen.Parse("12.5"); err == nil {
		t.Errorf("half a yen was read as %d", got)
	}
}

func TestAmountsAsShown(t *testing.T) {
	for want, got := range map[string]string{
		"£0.05": pounds.Format(5), "£1,234,567.80": pounds.Format(123456780), "-£999.00": pounds.Format(-99900),
		"¥1,200": yen.Format(1200), "KWD 1.250": dinars.Format(1250), "-1200.50": pounds.Plain(-120050),
		"8.875%": (88750 * Percent(1)).String(), "100%": Whole.String(), "0%": Percent(0).String(),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRounding(t *testing.T) {
	const half = 50 * OnePercent
	for _, c := range []struct {
		name      string
		got, want Amount
	}{
		{"a price rounds half up", Amount(1001).Scale(half), 501},
		{"and only once", Amount(1001).Scale(half, half), 250},
		{"a refund rounds down", Amount(1001).Share(half), 500},
		{"tax inside 25.00 at 10%", Amount(2500).IncludedTax(10 * OnePercent), 227},
		{"tax rounds half up", Amount(3).IncludedTax(20 * OnePercent), 1},
		{"no tax", Amount(2500).IncludedTax(0), 0},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, c.got, c.want)
		}
	}
}

func TestSpreadGivesTheOddCentToTheLargestRemainder(t *testing.T) {
	for _, c := range []struct {
		total         Amount
		weights, want []Amount
	}{
		{1000, []Amount{1000, 1000, 1000}, []Amount{334, 333, 333}},
		{10, []Amount{10, 0, 20}, []Amount{3, 0, 7}},
		{10, []Amount{0, 0}, []Amount{0, 0}},
	} {
		if got := Spread(c.total, c.weights); !slices.Equal(got, c.want) {
			t.Errorf("%d over %v: got %v, want %v", c.total, c.weights, got, c.want)
		}
	}
}

func TestSpreadAddsUpAndIsFairToTheCent(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		_ = seed.Set("1")
	}
	rapid.Check(t, func(t *rapid.T) {
		var weights []Amount
		var sum, given Amount
		for _, weight := range rapid.SliceOfN(rapid.Int64Range(0, int64(dinars.Major(Limit))), 1, 40).Draw(t, "weights") {
			weights, sum = append(weights, Amount(weight)), sum+Amount(weight)
		}
		total := Amount(rapid.Int64Range(0, int64(sum)).Draw(t, "total"))
		for i, part := range Spread(total, weights) {
			exact := new(big.Int).Mul(big.NewInt(int64(total)), big.NewInt(int64(weights[i])))
			floor := Amount(exact.Div(exact, big.NewInt(int64(max(sum, 1)))).Int64())
			if part < floor || part > floor+1 || part > weights[i] {
				t.Fatalf("weight %d got %d, and its share is %d", weights[i], part, floor)
			}
			given += part
		}
		if given != total {
			t.Fatalf("the parts add up to %d, not %d", given, total)
		}
	})
}
