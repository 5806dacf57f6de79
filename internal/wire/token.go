package wire

import "boxoffice/domain"

// Token is a client of the HTTP API.
type Token struct {
	Name         string       `json:"name"`
	Scope        domain.Right `json:"scope"`
	MaxHeld      int          `json:"max_held,omitempty"` // only a sell token has a cap
	TakesPayment bool         `json:"takes_payment"`
	Secret       string       `json:"token,omitempty"` // only when it is made
}

// TokenOf describes a token, without its secret.
func TokenOf(token domain.Token) Token {
	described := Token{Name: token.Name, Scope: token.Scope, TakesPayment: token.TakesPayment}
	if token.Scope == domain.MaySell {
		described.MaxHeld = token.MaxHeld
	}
	return described
}
