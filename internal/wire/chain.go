package wire

// Venue is one of a database's venues.
type Venue struct {
	Name  string `json:"name"`  // for --venue
	Title string `json:"title"` // as its venue file has it
	// Status is "open", "arriving" while it is being copied in, or "retired" once it has been copied out.
	Status string `json:"status"`
}

// Copy is what copy moved.
type Copy struct {
	Venue    string `json:"venue"`
	From     string `json:"from"`
	To       string `json:"to"`
	Shows    int    `json:"shows"`
	Bookings int    `json:"bookings"`
	Entries  int    `json:"journal_entries"`
}
