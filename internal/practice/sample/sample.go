// Package sample is the cinema that opens before a real one is set up.
package sample

import (
	_ "embed"
	"strings"
	"time"

	"boxoffice/domain"
	"boxoffice/internal/formats/venuefile"
)

//go:embed venue.toml
var venueFile string

// Venue is the sample cinema, a practice venue, in the given zone.
func Venue(zone *time.Location) *domain.Venue {
	venue, _, err := venuefile.ReadText("the sample venue", venueFile)
	if err != nil {
		panic(err) // the file is part of the program, and a test loads it
	}
	venue.Zone = zone
	return venue
}

// MachineZone is the machine's time zone if it has an IANA name, which a venue
// needs, and otherwise UTC. tz is the TZ variable, and readlink is os.Readlink.
func MachineZone(tz string, readlink func(string) (string, error)) *time.Location {
	name := strings.TrimPrefix(tz, ":")
	if name == "" || name == "/etc/localtime" {
		name, _ = readlink("/etc/localtime") // with no link there is no name
	}
	if _, inDatabase, found := strings.Cut(name, "zoneinfo/"); found {
		name = inDatabase
	}
	if zone, err := venuefile.ParseZone(name); err == nil {
		return zone
	}
	return time.UTC
}
