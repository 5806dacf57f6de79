package httpapi_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"testing"

	"boxoffice/internal/server/httpapi"
	"boxoffice/internal/testing/officetest"
	"boxoffice/internal/wire"
)

func heapInUse() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// narrow makes a client that does not read hold its answer up, as it would across a real network.
type narrow struct{ net.Listener }

func (n narrow) Accept() (net.Conn, error) {
	connection, err := n.Listener.Accept()
	if err == nil {
		err = connection.(*net.TCPConn).SetWriteBuffer(4 << 10)
	}
	return connection, err
}

func TestClientsThatDoNotReadASeatMapCostLittleMemory(t *testing.T) {
	const clients, each = 20, 150 << 10
	for _, path := range []string{"seats", "events"} {
		t.Run(path, func(t *testing.T) {
			port := must(net.Listen("tcp", "127.0.0.1:0"))
			office := officetest.New(t, officetest.WithPlan(officetest.Hall(100, 200)))
			web := serve(t, office, httpapi.Listener{Listener: narrow{port}, URL: "http://" + port.Addr().String()}, httpapi.DefaultLimits).seller()
			office.Hold(officetest.Eve, "B1")
			before := heapInUse()
			for n := range clients {
				office.Hold(officetest.Eve, fmt.Sprint("A", n+1)) // so that no two get the same map
				connection := must(net.Dial("tcp", port.Addr().String()))
				defer connection.Close()
				fmt.Fprintf(connection, "GET %s/shows/eve/%s HTTP/1.1\r\nHost: here\r\nAuthorization: Bearer %s\r\n\r\n", httpapi.Root, path, web.secret)
				if status := must(bufio.NewReader(connection).ReadString('\n')); !strings.Contains(status, "200") {
					t.Fatal(status)
				}
			}
			if got := (heapInUse() - before) / clients; got > each {
				t.Errorf("each costs %d KiB", got>>10)
			}
		})
	}
}

func TestALongSeatMapArrivesWhole(t *testing.T) {
	s := newSite(t, officetest.WithPlan(officetest.Hall(7, 43)))
	s.Hold(officetest.Eve, "G43")
	var got []wire.Seat
	if err := json.Unmarshal([]byte(s.seller().get("/shows/eve/seats").is(http.StatusOK).body), &got); err != nil {
		t.Fatal(err)
	}
	if want := wire.Seats(must(s.Programme.SeatMap(officetest.Eve))); !slices.Equal(got, want) {
		t.Errorf("got %d seats that differ from the %d of the map", len(got), len(want))
	}
}
