package server_test

import (
	"net"
	"slices"
	"testing"

	"boxoffice/internal/server"
)

// visitor only claims an address: nothing is opened.
type visitor struct {
	net.Conn
	address string
	closed  *[]string
}

func (v visitor) RemoteAddr() net.Addr { return &net.UnixAddr{Name: v.address} }

func (v visitor) Close() error {
	*v.closed = append(*v.closed, v.address)
	return nil
}

func TestTheOldestFromTheBusiestMachineMakesRoom(t *testing.T) {
	var closed []string
	l := server.NewLobby(3)
	enter := func(address string) func() { return l.Enter(visitor{address: address, closed: &closed}) }
	leave := enter("known:1")
	leave()
	leave()
	for _, address := range []string{"till:1", "flood:1", "flood:2", "flood:3", "kiosk:1", "web:1"} {
		enter(address)
	}
	if want := []string{"flood:1", "flood:2", "till:1"}; !slices.Equal(closed, want) {
		t.Errorf("closed %v, want %v", closed, want)
	}
}
