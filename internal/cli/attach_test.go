//go:build unix

package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"boxoffice/internal/server/sshd"
)

func TestACommandIsTheSameAttachedOrAlone(t *testing.T) {
	c := newCinema(t)
	programme, err := os.ReadFile(filepath.Join(c.dir, "shows.csv"))
	c.must(err)
	elsewhere := filepath.Join(c.dir, "elsewhere")
	c.must(os.Mkdir(elsewhere, 0o700))
	lines := [][]string{
		{"shows", "--all"}, {"seats", "eve", "--json"}, {"seats", "nope"}, {"hold", "", "\xff"}, {"shift", "show", "two"},
		{"import", "../shows.csv"}, {"import", "-"}, {"import", "/dev/stdin"}, {"import", "shows.csv"}, {"import", ".."},
		{"setup", "../venue.toml"}, {"backup", "copy.db"}, {"report", "sales", "--csv"},
	}
	outcomes := func() (all []string) {
		for _, line := range lines {
			cmd := c.program("boxoffice", line...)
			cmd.Dir, cmd.Stdin = elsewhere, strings.NewReader(string(programme))
			ran := c.launch(cmd)
			all = append(all, fmt.Sprintf("%q: exit %d\n%s--\n%s", line, ran.wait(), &ran.out, &ran.errs))
		}
		return all
	}
	alone := outcomes()
	c.serve()
	for i, attached := range outcomes() {
		if attached != alone[i] {
			t.Errorf("alone, %s\nattached, %s", alone[i], attached)
		}
	}
}

func TestAnAttachedCommandLeavesInputThatItDoesNotNeed(t *testing.T) {
	c := newCinema(t)
	c.serve()
	read, write, err := os.Pipe()
	c.must(err)
	defer read.Close()
	_, _ = write.WriteString("the next line of a loop")
	c.must(write.Close())
	cmd := c.program("boxoffice", "shows")
	cmd.Stdin = read
	c.launch(cmd).exits(exitDone)
	if left, _ := io.ReadAll(read); len(left) == 0 {
		t.Error("it read standard input")
	}
}

func TestManyCommandsAtOnceAllGetTheirAnswer(t *testing.T) {
	c := newCinema(t)
	var holds, gifts []*process
	for range 12 {
		holds, gifts = append(holds, c.start("hold", "eve", "B1", "--json")), append(gifts, c.start("gift", "sell", "1", "--card", "ok"))
	}
	var winners int
	for i, hold := range holds {
		if gifts[i].exits(exitDone); hold.wait() == exitDone {
			winners++
		} else {
			c.expect(hold.exits(exitRefused), "error=seat_taken")
		}
	}
	if winners != 1 {
		t.Errorf("%d commands got the seat", winners)
	}
	c.expect(c.ok("bank"), "#=12")
}

func TestCommandsCutOffByKilledOwnersHappenOnce(t *testing.T) {
	c := newCinema(t)
	const rounds, each = 4, 4
	for range rounds {
		server, _ := c.serve()
		var sales []*process
		for range each {
			sales = append(sales, c.start("sell", "Popcorn", "--card", "slow:300ms"))
		}
		sales[0].wait()
		server.kill()
		for _, sale := range sales {
			// A charge that the kill kept from the bank is voided, which is a decline.
			if sale.wait() != exitDone && !strings.Contains(sale.errs.String(), "no money was taken") {
				t.Fatal(&sale.errs)
			} else if sale.code != exitDone {
				c.ok("sell", "Popcorn", "--card", "ok")
			}
		}
	}
	c.expect(c.ok("check"), fmt.Sprint("bookings=", rounds*each), fmt.Sprint("bank_kept=", rounds*each*450))
}

func TestAnotherClockIsRefused(t *testing.T) {
	c := newCinema(t)
	c.serve()
	for _, now := range []string{"", "2026-05-01T11:00:01Z"} {
		cmd := c.program("boxoffice", "shows")
		cmd.Env = append(cmd.Env, "BOXOFFICE_NOW="+now)
		if ran := c.launch(cmd); ran.wait() != exitRefused || !strings.Contains(ran.errs.String(), "BOXOFFICE_NOW") {
			t.Errorf("with %q: exit %d, %s", now, ran.code, &ran.errs)
		}
	}
}

func TestAStaleSocketOnALongPathIsNoObstacle(t *testing.T) {
	c := emptyCinema(t)
	c.data = filepath.Join(c.dir, strings.Repeat("long ", 40), "data")
	socket := filepath.Join(c.data, sshd.SocketName)
	killed, _ := c.withVenue().serve()
	killed.kill()
	if info, err := os.Stat(socket); err != nil || info.Mode().Perm() != 0o600 {
		t.Fatalf("the socket is %v, %v", info, err)
	}
	server, _ := c.serve()
	c.expect(c.ok("shows"), "#=1")
	server.signal(syscall.SIGTERM)
	server.exits(exitDone)
	if _, err := os.Stat(socket); err == nil {
		t.Error("the socket was left behind")
	}
}

func TestRestoreRefusesAnOpenFolder(t *testing.T) {
	c := newCinema(t)
	c.serve()
	c.ok("backup", "copy.db")
	c.expect(c.start("restore", "copy.db", "--json").exits(exitRefused), "error=storage_failed")
}

func TestAServerUnderNohupOutlivesItsTerminal(t *testing.T) {
	c := newCinema(t)
	server := c.launch(c.program("nohup", "boxoffice", "serve"))
	c.awaitFile(sshd.SocketName)
	server.signal(syscall.SIGHUP)
	c.ok("backup", "copy.db")
	c.expect(c.start("restore", "copy.db", "--json").exits(exitRefused), "error=storage_failed")
}
