//go:build unix

package chain

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"boxoffice/domain"
	"boxoffice/internal/cli"
	"boxoffice/storage/postgres/pgtest"
)

var (
	kills = flag.Int("kills", 20, "how many times to kill a server")
	long  = flag.Bool("long", false, "also run the tests of a standby, and of a database that hangs")
)

// asProgram makes this binary boxoffice itself.
const asProgram = "BOXOFFICE_TEST_PROGRAM=1"

func TestMain(m *testing.M) {
	if os.Getenv("BOXOFFICE_TEST_PROGRAM") != "" {
		cli.Main()
	}
	defer pgtest.Close()
	m.Run()
}

// patience bounds every wait. It is spent only by a test that fails.
const patience = time.Minute

// machine runs boxoffice on one folder or database.
type machine struct {
	*testing.T
	home, data string
	env        []string
}

func newMachine(t *testing.T, data string) machine {
	return machine{T: t, home: t.TempDir(), data: data}
}

// newCinema is a venue in a database of its own.
func newCinema(t *testing.T) machine {
	t.Parallel()
	return newMachine(t, pgtest.Database(t)).setUp("Plaza", 2)
}

func (m machine) at(data string) machine { m.data = data; return m }

func (m machine) with(env ...string) machine { m.env = append(env, m.env...); return m }

func (m machine) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

// setUp makes a practice venue with the shows s0, s1 and so on, of 1,000 seats each.
func (m machine) setUp(name string, shows int) machine {
	m.Helper()
	venue := "name = '" + name + "'\ntimezone = 'UTC'\ncurrency = 'USD'\ngateway = 'simulated'\n[[screens]]\nname = 'One'\ncapacity = 1000\n"
	programme := "id,title,screen,start,runtime\n"
	for n := range shows {
		programme += fmt.Sprintf("s%d,Paper Moons,One,%s 19:00,90\n", n, time.Now().AddDate(0, 0, 2+n).Format(time.DateOnly))
	}
	m.must(os.WriteFile(filepath.Join(m.home, "venue.toml"), []byte(venue), 0o600))
	m.must(os.WriteFile(filepath.Join(m.home, "shows.csv"), []byte(programme), 0o600))
	m.ok("setup", "venue.toml")
	m.ok("import", "shows.csv")
	return m
}

func (m machine) command(ctx context.Context, args ...string) *exec.Cmd {
	self, err := os.Executable()
	m.must(err)
	cmd := exec.CommandContext(ctx, self, append(args, "--json")...)
	cmd.Dir, cmd.Env = m.home, append([]string{asProgram, "HOME=" + m.home, "BOXOFFICE_DATA=" + m.data, "GORACE=atexit_sleep_ms=0"}, m.env...)
	return cmd
}

// answer has the fields of any answer that these tests look at.
type answer struct {
	ID, Quote, Token, HTTP, Message string
	Error                           domain.ErrorCode
	Replayed                        bool

	text   string
	status int // over HTTP; 0 if there was no answer
}

func answerOf(text []byte) answer {
	a := answer{text: string(text)}
	_ = json.Unmarshal(text, &a) // a list has none of the fields
	return a
}

func (m machine) ok(args ...string) answer {
	m.Helper()
	out, err := m.command(context.Background(), args...).CombinedOutput()
	if err != nil {
		m.Fatalf("%s: %v\n%s", args, err, out)
	}
	return answerOf(out)
}

func (m machine) refused(code domain.ErrorCode, words string, args ...string) answer {
	m.Helper()
	out, err := m.command(m.Context(), args...).CombinedOutput()
	a := answerOf(out)
	if err == nil || a.Error != code || !strings.Contains(a.Message, words) {
		m.Fatalf("%s: want %s with %q, got %v\n%s", args, code, words, err, out)
	}
	return a
}

func (m machine) token() string {
	m.Helper()
	return m.ok("token", "add", "Website", "--scope", "sell", "--max-held", "100000").Token
}

func (m machine) eventually(what string, happened func() bool) {
	m.Helper()
	for giveUp := time.Now().Add(patience); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(giveUp) {
			m.Fatalf("never saw %s", what)
		}
	}
}

// server is a process of "boxoffice serve".
type server struct {
	*os.Process
	api  string
	kill func()
}

func (m machine) serve() server {
	m.Helper()
	cmd := m.command(context.Background(), "serve", "--http", "127.0.0.1:0", "--rate-limit", "10000000")
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	out, err := cmd.StdoutPipe()
	m.must(err)
	m.must(cmd.Start())
	s := server{Process: cmd.Process, kill: sync.OnceFunc(func() {
		_, _ = cmd.Process.Kill(), cmd.Wait()
		if complaints.Len() > 0 {
			m.Errorf("a server said: %s", &complaints)
		}
	})}
	m.Cleanup(s.kill)
	line, _ := bufio.NewReader(out).ReadBytes('\n')
	if s.api = answerOf(line).HTTP; s.api == "" {
		m.Fatalf("the server did not start: %s", line)
	}
	return s
}
