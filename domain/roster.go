package domain

import "time"

// Roster is everyone and everything that may use the box office. It is small,
// and replaced whole.
type Roster struct {
	Staff  []Member
	Tills  []TillSetup
	Tokens []Token
	// Salt is shared by all PINs, so that one slow hash finds a PIN's owner
	// and nobody has to pick their name first.
	Salt      string
	WrongPINs []WrongPIN // recent ones only
	// Unconfirmed means that it came from a backup, and may let in people who
	// have since been shut out. No PIN, token or till's key works meanwhile.
	Unconfirmed bool
}

// Role is what a member of staff is trusted with.
type Role string

// A clerk sells and admits; a manager also approves overrides.
const (
	Clerk   Role = "clerk"
	Manager Role = "manager"
)

// Member is one of the staff.
type Member struct {
	Name    string
	Role    Role
	PINHash string
}

// WrongPIN is a failed sign-in, kept so that a restart does not lift the limit.
type WrongPIN struct {
	Till Till
	At   time.Time
}

// TillSetup is what is registered for a till. A till needs none to sell.
type TillSetup struct {
	Name    Till
	SSHKey  string // an authorized_keys line that may attach over the network
	Manager bool   // that key may also run commands
	Printer string // where its tickets go
}

// Token lets a kiosk or a website use the HTTP API.
type Token struct {
	Name         string
	Scope        Right
	Hash         string
	MaxHeld      int  // seats that a sell token may hold at once
	TakesPayment bool // it may pin, take the money itself, and settle
	Created      time.Time
}
