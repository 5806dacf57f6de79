package httpapi

import (
	"net"
	"net/netip"
	"testing"

	"boxoffice/internal/testing/officetest"
)

// Nothing is opened here: the addresses are only judged.
func TestPlainHTTPIsOnlyForLoopback(t *testing.T) {
	for addr, allowed := range map[string]bool{"127.0.0.1:80": true, "[::1]:80": true, "0.0.0.0:80": false, "[::]:80": false, "192.0.2.1:80": false} {
		if err := checkPlain(net.TCPAddrFromAddrPort(netip.MustParseAddrPort(addr))); (err == nil) != allowed {
			t.Errorf("%s: got %v", addr, err)
		}
	}
	if checkPlain(&net.TCPAddr{Port: 80}) == nil {
		t.Error("an address with no host is allowed")
	}
}

func TestClientsOfAShowShareEachEvent(t *testing.T) {
	o := officetest.New(t)
	h := newHub(o.Feed, o.Programme.SeatMap)
	join := func() (event, func()) {
		first, leave, err := h.join(officetest.Eve)
		if err != nil {
			t.Fatal(err)
		}
		return first, leave
	}
	one, leaveOne := join()
	two, leaveTwo := join()
	if one.next != two.next {
		t.Error("each client has its own copy")
	}
	leaveOne()
	if leaveTwo(); len(h.shows) != 0 {
		t.Error("a show with no clients is still followed")
	}
}
