package httpapi

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"sync"

	"boxoffice/internal/server"
)

// connectionLimits leaves a quarter of the files that the process may open for
// the tills and the data. Strangers get a third of the rest.
func connectionLimits() (all, strangers int) {
	all = int(min(24_000, openFileLimit()/4*3))
	return all, all / 3
}

// strangers are the connections on which no token has been shown yet.
type strangers struct {
	lobby *server.Lobby
	leave sync.Map // how each net.Conn leaves the lobby
}

type connectionKey struct{}

// arrive is an http.Server's ConnContext.
func (s *strangers) arrive(ctx context.Context, connection net.Conn) context.Context {
	plain := connection
	if secure, ok := connection.(*tls.Conn); ok {
		plain = secure.NetConn() // closing TLS would wait for the client
	}
	s.leave.Store(connection, s.lobby.Enter(plain))
	return context.WithValue(ctx, connectionKey{}, connection)
}

// follow is an http.Server's ConnState.
func (s *strangers) follow(connection net.Conn, state http.ConnState) {
	if state == http.StateClosed {
		s.forget(connection)
	}
}

func (s *strangers) forget(connection net.Conn) {
	if leave, waiting := s.leave.LoadAndDelete(connection); waiting {
		leave.(func())()
	}
}

// recognise lets a call's connection out of the lobby, since it has shown a good token.
func (s *strangers) recognise(r *http.Request) {
	s.forget(r.Context().Value(connectionKey{}).(net.Conn))
}
