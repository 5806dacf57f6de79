package searchterms

import (
	"slices"
	"strings"
)

// A phone number's terms in the customer index start with one of these marks.
// Most numbers are written with no country code, and need only the first two.
const (
	phoneEndMark = "$" // its digits backwards
	noCodeMark   = "&" // its national number, if it was written without a country code
	nationalMark = "%" // its national number, if it was written with one
	withCodeMark = "+" // that code and its national number
	phoneMark    = "#" // its digits as written, with that code
)

// shortCountryCodes have one or two digits (ITU-T E.164). No code starts
// another, and all the rest have three.
var shortCountryCodes = strings.Fields(`1 7 20 27 30 31 32 33 34 36 39 40 41 43 44 45 46 47 48 49
	51 52 53 54 55 56 57 58 60 61 62 63 64 65 66 81 82 84 86 90 91 92 93 94 95 98`)

// phone is a number, or a part of one, as somebody typed it.
type phone struct {
	digits   string
	country  string // empty unless it was written
	national string // without the 0 that is dialled only within the country
}

func parsePhone(text string) phone {
	// Fewer digits than this are the end of a number, whatever they start with.
	const wholeNumber = 11
	kept := strings.Map(func(r rune) rune {
		if r == '+' || r >= '0' && r <= '9' {
			return r
		}
		return -1
	}, text)
	p := phone{digits: strings.ReplaceAll(kept, "+", "")}
	rest, international := p.digits, strings.HasPrefix(kept, "+")
	if len(rest) >= wholeNumber && strings.HasPrefix(rest, "00") {
		rest, international = rest[2:], true
	}
	// North Americans write their country code with no plus.
	if international || len(rest) == wholeNumber && rest[0] == '1' {
		p.country = countryCode(rest)
	}
	p.national = strings.TrimPrefix(rest[len(p.country):], "0")
	return p
}

func countryCode(digits string) string {
	for _, code := range shortCountryCodes {
		if strings.HasPrefix(digits, code) {
			return code
		}
	}
	return digits[:min(3, len(digits))]
}

// terms are what a customer's number is indexed under.
func (p phone) terms() []string {
	switch {
	case p.digits == "":
		return nil
	case p.country == "":
		return []string{p.ending(), noCodeMark + p.national}
	}
	return []string{p.ending(), nationalMark + p.national, withCodeMark + p.country + p.national, phoneMark + p.digits}
}

// searches are the starts of the terms of every number that p may mean.
func (p phone) searches() []string {
	if p.digits == "" {
		return nil
	}
	asWritten := []string{p.ending(), phoneMark + p.digits, noCodeMark + strings.TrimPrefix(p.digits, "0")}
	switch {
	case p.national == "":
		return asWritten
	case p.country == "":
		return append(asWritten, nationalMark+p.national)
	}
	return append(asWritten, noCodeMark+p.national, withCodeMark+p.country+p.national)
}

func (p phone) ending() string {
	backwards := []byte(p.digits)
	slices.Reverse(backwards)
	return phoneEndMark + string(backwards)
}
