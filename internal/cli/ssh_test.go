//go:build unix

package cli

import (
	"crypto/ed25519"
	"encoding/pem"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"
)

// sshCinema is a cinema with a server on loopback, and three keys: "clerk" and
// "boss" are registered, and "stranger" is not.
type sshCinema struct {
	*cinema
	server           *process
	address, hostKey string
	keys             map[string]ssh.Signer
}

func newSSHCinema(t *testing.T) *sshCinema {
	c := withKeys(newCinema(t))
	c.listen()
	return c
}

func withKeys(plain *cinema) *sshCinema {
	c := &sshCinema{cinema: plain, keys: map[string]ssh.Signer{}}
	for _, name := range []string{"clerk", "boss", "stranger"} {
		_, key, err := ed25519.GenerateKey(nil)
		c.must(err)
		block, err := ssh.MarshalPrivateKey(key, "")
		c.must(err)
		c.keys[name], err = ssh.NewSignerFromKey(key)
		c.must(err)
		c.must(os.WriteFile(filepath.Join(c.dir, name), pem.EncodeToMemory(block), 0o600))
		c.must(os.WriteFile(filepath.Join(c.dir, name+".pub"), ssh.MarshalAuthorizedKey(c.keys[name].PublicKey()), 0o600))
	}
	c.ok("till", "add", "Foyer", "--ssh-key", "clerk.pub")
	c.ok("till", "add", "Office", "--ssh-key", "boss.pub", "--manager")
	return c
}

func (c *sshCinema) listen() {
	var serving string
	c.server, serving = c.serve("--ssh", "127.0.0.1:0")
	c.address, c.hostKey = field(serving, "ssh"), field(serving, "host_key")
}

func (c *sshCinema) dial(auth ssh.AuthMethod) (*ssh.Client, error) {
	client, err := ssh.Dial("tcp", c.address, &ssh.ClientConfig{Auth: []ssh.AuthMethod{auth}, HostKeyCallback: func(_ string, _ net.Addr, key ssh.PublicKey) error {
		if got := ssh.FingerprintSHA256(key); got != c.hostKey {
			c.Errorf("the host key is %s, not the %s that was announced", got, c.hostKey)
		}
		return nil
	}})
	if err == nil {
		c.Cleanup(func() { _ = client.Close() })
	}
	return client, err
}

func (c *sshCinema) connect(name string) *ssh.Client {
	client, err := c.dial(ssh.PublicKeys(c.keys[name]))
	c.must(err)
	return client
}

func (c *sshCinema) remote(client *ssh.Client, line, input string) (output string, failed bool) {
	session, err := client.NewSession()
	c.must(err)
	defer session.Close()
	session.Stdin = strings.NewReader(input)
	said, err := session.CombinedOutput(line)
	return string(said), err != nil
}

// openSSH is the system's own client, kept to the test's keys and files.
func (c *sshCinema) openSSH(key string, args ...string) *exec.Cmd {
	if _, err := exec.LookPath("ssh"); err != nil {
		c.Skip("there is no ssh client")
	}
	host, port, _ := net.SplitHostPort(c.address)
	return c.program("ssh", append([]string{
		"-F", "none", "-i", key, "-p", port, "-o", "IdentitiesOnly=yes", "-o", "IdentityAgent=none", "-o", "BatchMode=yes", "-o", "LogLevel=ERROR",
		"-o", "StrictHostKeyChecking=accept-new", "-o", "UserKnownHostsFile=known_hosts", "-o", "GlobalKnownHostsFile=none", host,
	}, args...)...)
}

func TestOnlyRegisteredKeysGetIn(t *testing.T) {
	c := newSSHCinema(t)
	for name, auth := range map[string]ssh.AuthMethod{"an unknown key": ssh.PublicKeys(c.keys["stranger"]), "a password": ssh.Password("")} {
		if _, err := c.dial(auth); err == nil {
			t.Errorf("%s got in", name)
		}
	}
	c.expect(c.start("till", "add", "Foyer", "--ssh-key", "clerk", "--json").exits(exitRefused), "error=invalid_input")

	client := c.connect("clerk")
	c.ok("till", "remove", "Foyer")
	_ = client.Wait() // it returns when the server hangs up
	if _, err := c.dial(ssh.PublicKeys(c.keys["clerk"])); err == nil {
		t.Error("a removed till got in")
	}
}

func TestTheHostKeyIsKept(t *testing.T) {
	c := newSSHCinema(t)
	before := c.hostKey
	c.server.kill()
	if c.listen(); c.hostKey != before {
		t.Errorf("the host key changed from %s to %s", before, c.hostKey)
	}
}

func TestARemoteTillGetsNothingOfTheServer(t *testing.T) {
	c := newSSHCinema(t)
	clerk, boss := c.connect("clerk"), c.connect("boss")
	if said, failed := c.remote(clerk, "shows", ""); !failed || !strings.Contains(said, "only a manager") {
		t.Errorf("a clerk's command: %s", said)
	}
	said, _ := c.remote(boss, `hold eve B1 --name "Two Words" --phone '' --json`, "")
	c.expect(said, "name=Two Words", "till=Office")
	hold := field(said, "id")
	c.ok("pay", hold, "--card", "ok")
	said, _ = c.remote(boss, "import - --json", "title,screen,start,runtime\nPiped,Spare,2026-05-04 18:00,90\n")
	c.expect(said, "added=1")

	for _, line := range []string{
		"import " + filepath.Join(c.dir, "shows.csv"), "setup venue.toml", "backup out.db", "restore out.db", "shows --data data",
		"print " + hold + " --pdf out.pdf", "till add Foyer --printer " + filepath.Join(c.dir, "out"), "till add Foyer --ssh-key stranger.pub",
		"serve", "demo", "play -", "simulate --bookings 1",
	} {
		if said, _ := c.remote(boss, line+" --json", ""); field(said, "error") != "forbidden" {
			t.Errorf("%s: %s", line, said)
		}
	}
	if _, err := boss.Dial("tcp", c.address); err == nil {
		t.Error("a connection was forwarded")
	}
	if _, err := boss.Listen("tcp", "127.0.0.1:0"); err == nil {
		t.Error("a port was forwarded")
	}
	session, err := boss.NewSession()
	c.must(err)
	if session.Setenv("BOXOFFICE_DATA", c.dir) == nil || session.RequestSubsystem("sftp") == nil {
		t.Error("a setting or a subsystem was granted")
	}
}

func TestPlainSSHSellsAtItsOwnTill(t *testing.T) {
	c := newSSHCinema(t)
	if refused := c.launch(c.openSSH("stranger")); refused.wait() == exitDone || !strings.Contains(refused.errs.String(), "Permission denied") {
		t.Errorf("an unknown key: exit %d, %s", refused.code, &refused.errs)
	}
	till := c.onTerminal(c.openSSH("clerk")).sees("Foyer").sees("16 left").press("2p\r").sees("Sold for £24.00")
	c.expect(c.launch(c.openSSH("boss", "shift", "list", "--json")).exits(exitDone), "0.till=Foyer")
	c.launch(c.openSSH("boss", "hodl")).exits(exitUsage)

	c.server.signal(syscall.SIGTERM)
	c.server.exits(exitDone)
	if till.sees("has closed this counter"); till.wait() == exitDone || till.wrote(leaveAltScreen) == 0 {
		t.Errorf("a till whose server has stopped: exit %d\n%s", till.code, till.view())
	}
}
