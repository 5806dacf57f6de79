//go:build unix

package chain

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"boxoffice/domain"
	"boxoffice/storage/postgres/pgtest"
)

func TestNothingToldIsLostWhenServersAreKilled(t *testing.T) {
	t.Parallel()
	shows := 2 + *kills/4
	m := newMachine(t, pgtest.Database(t)).setUp("Plaza", shows)
	c := m.startCrowd(shows, m.serve(), m.serve())
	random := rand.New(rand.NewPCG(1, 0))
	for round := 0; round < *kills && !t.Failed(); round++ {
		c.sells(1 + random.IntN(8))
		victim := &c.servers[round%2]
		victim.Load().kill()
		victim.Store(new(m.serve()))
	}
	c.checkNothingLost()
}

func TestAStoppedServerLosesItsShowsLock(t *testing.T) {
	m := newCinema(t)
	stalled := m.serve()
	c := m.startCrowd(1, stalled)
	conn, err := pgx.Connect(t.Context(), m.data)
	m.must(err)
	defer conn.Close(t.Context())
	m.eventually("the server stopped with the lock", func() bool {
		m.must(stalled.Signal(syscall.SIGCONT))
		c.sells(1)
		m.must(stalled.Signal(syscall.SIGSTOP))
		time.Sleep(100 * time.Millisecond) // for a commit that it had already sent
		var free int
		m.must(conn.QueryRow(t.Context(), `select count(*) from (select from shows where id = 's0' for update skip locked) as free`).Scan(&free))
		return free == 0
	})

	began := time.Now()
	m.ok("hold", "s0", "--best", "1")
	t.Log("the show sold again after", time.Since(began))
	c.note(func() { c.begun++ })

	m.must(stalled.Signal(syscall.SIGCONT))
	c.sells(10)
	c.checkNothingLost()
}

func TestAKeyAnswersForAConnectionCutAtCommit(t *testing.T) {
	m := newCinema(t)
	p := m.startProxy()
	token, s := m.token(), m.at(p.address).serve()
	cutAt := func(commit int32, after bool, call func() answer) answer {
		t.Helper()
		p.afterCommit.Store(after)
		p.commitsLeft.Store(commit)
		first := call()
		if p.commitsLeft.Swap(0) > 0 {
			t.Fatalf("nothing was cut: %s", first.text)
		}
		return first
	}
	for _, after := range []bool{false, true} {
		key := fmt.Sprint("cut-", after)
		hold := func() answer { return s.hold(token, key, "s0") }
		m.expect(cutAt(1, after, hold), http.StatusServiceUnavailable, "may or may not")
		if again := m.expect(hold(), http.StatusCreated, ""); again.Replayed != after {
			t.Errorf("cut after the commit: %t, but replayed: %t", after, again.Replayed)
		}

		// A card payment commits the pin, the charge and the sale.
		for commit := range int32(3) {
			if commit == 0 && after {
				continue // the bank was never asked, so the pin waits out its patience
			}
			call, body := payment(m.expect(s.hold(token, "", "s1"), http.StatusCreated, ""), "ok")
			pay := func() answer { return s.send(t.Context(), token, fmt.Sprint(key, commit), call, body) }
			cutAt(commit+1, after, pay)
			m.eventually("the sale", func() bool { return pay().status == http.StatusOK })
		}
	}
	if holds, charges := strings.Count(m.ok("holds").text, `"show":"s0"`), strings.Count(m.ok("bank").text, "approved"); holds != 2 || charges != 5 {
		t.Errorf("2 holds and 5 payments made %d holds and %d charges", holds, charges)
	}
	m.checkAgainstTheBank()

	// A command that was given no key names the one that it made up.
	p.commitsLeft.Store(1)
	_, key, _ := strings.Cut(m.at(p.address).refused(domain.ErrStorage, "may or may not", "hold", "s0", "--best", "1").Message, "--key ")
	if !m.ok("hold", "s0", "--best", "1", "--key", strings.TrimSuffix(key, ".")).Replayed {
		t.Errorf("the key %q made a second hold", key)
	}
}

func TestSellingResumesAfterTheDatabaseIsKilled(t *testing.T) {
	t.Parallel()
	cluster := pgtest.New(t)
	m := newMachine(t, cluster.Database(t)).setUp("Plaza", 4)
	s := m.serve()
	c := m.startCrowd(4, s, m.serve())
	for range 2 {
		c.sells(20)
		cluster.Kill()
		m.refused(domain.ErrStorage, "cannot be reached", "shows")
		m.eventually("an unhealthy server", func() bool { return s.health().status == http.StatusServiceUnavailable })
		if said := m.expect(s.hold(c.token, "", "s0"), http.StatusServiceUnavailable, "The database"); strings.Contains(said.text, cluster.Dir) {
			t.Errorf("a caller is told where the database is: %s", said.text)
		}
		cluster.Start(t)
	}
	c.sells(20)
	m.expect(s.health(), http.StatusOK, "ok")
	c.checkNothingLost()
}

func TestAPromotedStandbyHasEverySale(t *testing.T) {
	if !*long {
		t.Skip("it needs -long")
	}
	primary := pgtest.New(t)
	m := newMachine(t, primary.URL("postgres")).setUp("Plaza", 8)
	standby := primary.Standby(t)
	pgtest.Exec(t, m.data, `alter system set synchronous_standby_names = 'standby'`)
	primary.Stop()
	primary.Start(t)
	m = m.at("postgres://postgres@/postgres?target_session_attrs=read-write&host=" + url.QueryEscape(primary.Dir+","+standby.Dir))
	c := m.startCrowd(8, m.serve(), m.serve())
	c.sells(200)
	primary.Kill()
	standby.Run(t, "pg_ctl", "promote", "-D", "data")
	c.sells(200)
	c.checkNothingLost()
}

func TestAServerIsUnhealthyWhileCommitsWaitForAStandby(t *testing.T) {
	if !*long {
		t.Skip("it needs -long")
	}
	t.Parallel()
	m := newMachine(t, pgtest.New(t).URL("postgres")).setUp("Plaza", 1)
	s := m.serve()
	m.expect(s.health(), http.StatusOK, "ok")
	pgtest.Exec(t, m.data, `alter system set synchronous_standby_names = 'absent'`)
	pgtest.Exec(t, m.data, `select pg_reload_conf()`)
	m.eventually("an unhealthy server", func() bool { return strings.Contains(s.health().text, "too slow") })
}

func TestADatabaseThatHangsIsGivenUpOn(t *testing.T) {
	if !*long {
		t.Skip("it needs -long")
	}
	m := newCinema(t)
	p := m.startProxy()
	token, s := m.token(), m.at(p.address).serve()
	m.expect(s.hold(token, "", "s0"), http.StatusCreated, "")
	p.hanging.Lock()
	began := time.Now()
	m.at(p.address).refused(domain.ErrStorage, "too slow", "shows")
	t.Log("a command gave up after", time.Since(began))
	began = time.Now()
	m.expect(s.hold(token, "slow", "s0"), http.StatusServiceUnavailable, "too slow")
	t.Log("a call gave up after", time.Since(began))
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	m.expect(s.send(ctx, "", "", "GET /healthz", ""), http.StatusServiceUnavailable, "too slow")
	p.hanging.Unlock()
	m.eventually("a hold", func() bool { return s.hold(token, "slow", "s0").status == http.StatusCreated })
}
