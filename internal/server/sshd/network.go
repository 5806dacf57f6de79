package sshd

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"slices"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"

	"boxoffice/domain"
	"boxoffice/domain/office"
)

// Limits on the network, so that nobody can crowd the tills out.
const (
	maxSessions = 10 // at once on one connection
	// A till that does not answer for this long has gone, whatever its connection says.
	silenceLimit = 30 * time.Second
)

// Network lets registered tills in with plain ssh.
type Network struct {
	// Fingerprint is the host key's, as ssh shows it.
	Fingerprint string

	listener net.Listener
	hostKey  ssh.Signer
	office   *office.Office
	log      *slog.Logger
	lobbies  lobbies
	sessions work
}

// ListenSSH opens an address, with the host key that is kept in dir.
func ListenSSH(address, dir string, office *office.Office, log *slog.Logger) (*Network, error) {
	signer, err := hostKey(dir)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, domain.Refuse(domain.ErrInvalidInput, "SSH cannot be served on %s (%v). Give a free address such as :2222 or 127.0.0.1:2222.", address, errors.Unwrap(err))
	}
	return &Network{
		Fingerprint: ssh.FingerprintSHA256(signer.PublicKey()),
		listener:    listener, hostKey: signer, office: office, log: log, lobbies: newLobbies(),
	}, nil
}

// Address is where it listens.
func (n *Network) Address() string { return n.listener.Addr().String() }

// Close gives the address up. Serve does so by itself.
func (n *Network) Close() error { return n.listener.Close() }

// Serve runs the tills' counters and commands until ctx ends. Counters then
// have a moment to put their terminals back.
func (n *Network) Serve(ctx context.Context, run Handler) {
	cut, cutAll := context.WithCancel(context.Background())
	defer cutAll()
	defer context.AfterFunc(ctx, func() { _ = n.Close() })()
	accept(n.listener, func(connection net.Conn) {
		defer connection.Close()
		defer context.AfterFunc(cut, func() { _ = connection.Close() })()
		n.serveConnection(ctx, connection, run)
	})
	n.sessions.wait(grace)
}

// KeyLine is a public key as it is registered for a till.
func KeyLine(key ssh.PublicKey) string {
	return strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key)))
}

const keyExtension = "key"

// checkKey is asked about keys that the client may not hold. Only the
// permissions of the one that it signs with reach the connection.
func (n *Network) checkKey(key ssh.PublicKey) (*ssh.Permissions, error) {
	if _, registered := n.tillWith(KeyLine(key)); !registered {
		return nil, errors.New("unknown key " + ssh.FingerprintSHA256(key))
	}
	return &ssh.Permissions{Extensions: map[string]string{keyExtension: KeyLine(key)}}, nil
}

func (n *Network) tillWith(key string) (domain.TillSetup, bool) {
	tills := n.office.Tills.List()
	if i := slices.IndexFunc(tills, func(till domain.TillSetup) bool { return till.SSHKey == key }); i >= 0 {
		return tills[i], true
	}
	return domain.TillSetup{}, false
}

func (n *Network) serveConnection(ctx context.Context, connection net.Conn, run Handler) {
	conn, channels, err := n.signIn(connection)
	if err != nil {
		return
	}
	till, registered := n.tillWith(conn.Permissions.Extensions[keyExtension])
	if !registered {
		return
	}
	n.log.Info("ssh connected", "from", connection.RemoteAddr(), "till", till.Name)
	ctx, end := context.WithCancel(ctx)
	defer end()
	go keepAlive(ctx, conn)
	go func() {
		n.awaitRemoval(ctx, till)
		end()
		time.AfterFunc(grace, func() { _ = conn.Close() })
	}()
	slots := make(chan struct{}, maxSessions)
	for opening := range channels {
		switch {
		case opening.ChannelType() != "session":
			_ = opening.Reject(ssh.Prohibited, "boxoffice forwards nothing")
		case len(slots) == maxSessions || ctx.Err() != nil || !n.sessions.begin():
			_ = opening.Reject(ssh.ResourceShortage, "no more sessions")
		default:
			slots <- struct{}{}
			go func() {
				defer func() { <-slots; n.sessions.end() }()
				serveSession(ctx, opening, till, run)
			}()
		}
	}
}

// awaitRemoval returns when ctx ends, or the till's key no longer means what it did.
func (n *Network) awaitRemoval(ctx context.Context, till domain.TillSetup) {
	changed, stop := n.office.Feed.Watch()
	defer stop()
	for {
		if now, registered := n.tillWith(till.SSHKey); !registered || !now.Name.Is(till.Name) || now.Manager != till.Manager {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

// keepAliveRequest is one that every client answers, if only with a no.
const keepAliveRequest = "keepalive@openssh.com"

func keepAlive(ctx context.Context, conn ssh.Conn) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(silenceLimit):
		}
		silent := time.AfterFunc(silenceLimit, func() { _ = conn.Close() })
		_, _, _ = conn.SendRequest(keepAliveRequest, true, nil) // a failure ends the connection
		silent.Stop()
	}
}
