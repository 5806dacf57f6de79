// Package servertest lets a test serve an office that it has opened itself.
package servertest

import (
	"boxoffice/domain/office"
	"boxoffice/internal/server"
)

// One is a single venue, whose store is always healthy.
func One(venue *office.Office) server.Venues { return one{venue} }

type one struct{ *office.Office }

func (o one) Offices() []*office.Office { return []*office.Office{o.Office} }

func (one) Healthy() error { return nil }
