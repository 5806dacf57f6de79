package bench

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/crypto/ssh"
)

// server is a running "serve", with a client for each of its ports.
type server struct {
	api, token string
	remote     *ssh.Client
	stop       func()
}

func (c cinema) serve(b *testing.B) server {
	_, private, err := ed25519.GenerateKey(nil)
	check(b, err)
	signer, err := ssh.NewSignerFromKey(private)
	check(b, err)
	keyFile := filepath.Join(b.TempDir(), "till.pub")
	check(b, os.WriteFile(keyFile, ssh.MarshalAuthorizedKey(signer.PublicKey()), 0o600))
	c.run(b, "till", "add", rand.Text(), "--ssh-key", keyFile, "--manager")
	var issued struct{ Token string }
	check(b, json.Unmarshal(c.run(b, "token", "add", rand.Text(), "--scope", "sell", "--max-held", "1000"), &issued))

	cmd := c.command("serve", "--json", "--http", "127.0.0.1:0", "--ssh", "127.0.0.1:0", "--rate-limit", "10000000")
	out, err := cmd.StdoutPipe()
	check(b, err)
	check(b, cmd.Start())
	stop := sync.OnceFunc(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		_ = cmd.Wait()
	})
	b.Cleanup(stop)
	var at struct{ HTTP, SSH string }
	check(b, json.NewDecoder(out).Decode(&at))
	remote, err := ssh.Dial("tcp", at.SSH, &ssh.ClientConfig{Auth: []ssh.AuthMethod{ssh.PublicKeys(signer)}, HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	check(b, err)
	b.Cleanup(func() { _ = remote.Close() })
	return server{at.HTTP, issued.Token, remote, stop}
}

// client keeps a connection open for each caller.
var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}

func (s server) call(b *testing.B, method, path, body string) []byte {
	answer, err := s.send(method, path, body)
	check(b, err)
	return answer
}

func (s server) send(method, path, body string) ([]byte, error) {
	request, err := http.NewRequest(method, s.api+"/"+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+s.token)
	request.Header.Set("Idempotency-Key", rand.Text())
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode > http.StatusCreated {
		err = fmt.Errorf("%s: %s: %s", path, response.Status, answer)
	}
	return answer, err
}

func (s server) overSSH(b *testing.B, line string) []byte {
	session, err := s.remote.NewSession()
	check(b, err)
	defer session.Close()
	out, err := session.Output(line + " --json")
	check(b, err)
	return out
}

// counter opens the selling screens at the remote till.
func (s server) counter(b *testing.B) *terminal {
	session, err := s.remote.NewSession()
	check(b, err)
	keyboard, err := session.StdinPipe()
	check(b, err)
	screen, err := session.StdoutPipe()
	check(b, err)
	check(b, session.RequestPty("xterm-256color", 24, 80, nil))
	check(b, session.Shell())
	t := newTerminal(b, keyboard, screen, func() { _ = session.Close() })
	t.await(b, "Paper Moons")
	return t
}

func (sides pair) served(b *testing.B) {
	servers := [2]server{sides[0].serve(b), sides[1].serve(b)}
	var hold struct{ ID, Quote string }
	timed(b, "attached-sale", func(b *testing.B, side int) { sides[side].sell(b, anyShow()) })
	timed(b, "ssh-sale", func(b *testing.B, side int) {
		check(b, json.Unmarshal(servers[side].overSSH(b, "hold "+anyShow()+" --best 1"), &hold))
		servers[side].overSSH(b, "pay "+hold.ID+" --card ok")
	})
	timed(b, "http-sale", func(b *testing.B, side int) {
		check(b, json.Unmarshal(servers[side].call(b, http.MethodPost, "booking-holds", fmt.Sprintf(`{"show": %q, "best": 1}`, anyShow())), &hold))
		servers[side].call(b, http.MethodPost, "booking-holds/"+hold.ID+"/confirm", fmt.Sprintf(`{"quote": %q, "card": "ok"}`, hold.Quote))
	})
	timed(b, "http-shows", func(b *testing.B, side int) { servers[side].call(b, http.MethodGet, "shows", "") })
	timed(b, "http-seats", func(b *testing.B, side int) { servers[side].call(b, http.MethodGet, "shows/"+anyShow()+"/seats", "") })
}
