package bolt

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"boxoffice/domain"
)

// disk is a file system in an image. The image has what was flushed to it,
// and lacks what is still in the file system's cache.
type disk struct{ image, dir string }

func run(t *testing.T, name string, args ...string) error {
	if output, err := exec.CommandContext(context.WithoutCancel(t.Context()), name, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", name, err, output)
	}
	return nil
}

// mount puts off the file system's own flushes for longer than the test takes.
func (d disk) mount(t *testing.T) error {
	return run(t, "mount", "-o", "loop,commit=600", d.image, d.dir)
}

func newDisk(t *testing.T) disk {
	d := disk{filepath.Join(t.TempDir(), "image"), t.TempDir()}
	err := run(t, "mkfs.ext4", "-q", "-E", "lazy_itable_init=0,lazy_journal_init=0", d.image, "192M")
	if err == nil {
		err = d.mount(t)
	}
	if err != nil {
		t.Skip("cannot mount a loop device: ", err)
	}
	t.Cleanup(func() { must(t, run(t, "umount", d.dir)) })
	return d
}

// cutPower starts again from what had reached the image.
func (d disk) cutPower(t *testing.T) {
	must(t, run(t, "cp", "--sparse=always", d.image, d.image+".cut"))
	must(t, run(t, "umount", d.dir))
	must(t, os.Rename(d.image+".cut", d.image))
	must(t, d.mount(t))
}

// sellUntilKilled prints each sale's code once the store has acknowledged it.
func sellUntilKilled(t *testing.T, dir, round string) {
	s := &fixture{t: t}
	var err error
	s.Store, err = Open(dir)
	must(t, err)
	var clerks sync.WaitGroup
	for clerk := range 2 {
		clerks.Go(func() {
			for n := 0; ; n++ {
				code := domain.Code(fmt.Sprint(round, "-", clerk, "-", n))
				s.sell(code)
				fmt.Println(code)
			}
		})
	}
	clerks.Wait()
}

// sellAndKill gives the codes that another process had acknowledged, which are at least so many.
func sellAndKill(t *testing.T, dir string, sales int) (codes []domain.Code) {
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "TEST_SELL_IN="+dir, "TEST_ROUND="+strconv.Itoa(sales))
	output, err := child.StdoutPipe()
	must(t, err)
	must(t, child.Start())
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if codes = append(codes, domain.Code(lines.Text())); len(codes) == sales {
			must(t, child.Process.Kill())
		}
	}
	if err := child.Wait(); err == nil || !strings.Contains(err.Error(), "killed") {
		t.Fatal(err, codes[max(0, len(codes)-5):])
	}
	return codes
}

func TestAPowerCutLosesNoAcknowledgedChange(t *testing.T) {
	if dir := os.Getenv("TEST_SELL_IN"); dir != "" {
		sellUntilKilled(t, dir, os.Getenv("TEST_ROUND"))
	}
	d := newDisk(t)
	var acknowledged []domain.Code
	// The cuts fall before there is a log, as one is made or replaced, and around a filing.
	for round, sales := range []int{1, 9, 14, 18, 100, 1030, 5200, 3, 7000} {
		acknowledged = append(acknowledged, sellAndKill(t, d.dir, sales)...)
		unflushed := filepath.Join(d.dir, "unflushed")
		must(t, os.WriteFile(unflushed, []byte("text"), 0o600))
		d.cutPower(t)
		if kept, _ := os.ReadFile(unflushed); len(kept) > 0 {
			t.Skip("something else flushed the disk, so the cut proves nothing")
		}
		if round%2 == 1 {
			continue // the next process is the one to recover
		}
		s, err := Open(d.dir)
		must(t, err)
		must(t, errors.Join(s.Verify(), s.Read(func(r domain.Records) error {
			for _, code := range acknowledged {
				if _, found := r.Sale(code); !found {
					return fmt.Errorf("%s is lost", code)
				}
			}
			return nil
		}), s.Close()))
	}
}
