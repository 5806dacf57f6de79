package tui

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"
)

// piecesOf is what a sequenceReader makes of chunks that come a gap apart.
func piecesOf(t *testing.T, gap time.Duration, chunks ...string) (pieces []string) {
	t.Helper()
	synctest.Test(t, func(*testing.T) {
		wire := make(chan []byte)
		go func() {
			defer close(wire)
			for _, chunk := range chunks {
				wire <- []byte(chunk)
				time.Sleep(gap)
			}
		}()
		reader, buffer := &sequenceReader{chunks: func() <-chan []byte { return wire }}, make([]byte, 256)
		for n, err := reader.Read(buffer); err == nil; n, err = reader.Read(buffer) {
			pieces = append(pieces, string(buffer[:n]))
		}
	})
	return pieces
}

func TestNoSequenceOrCharacterIsSplitHoweverTheBytesArrive(t *testing.T) {
	sequences := []string{wheelDown, "\x1b[Ma22", "\x1bOP", "\x1b[[A", "\x1b[1;5C", "\x1b[200~", "\x1b[201~", "\x1bł"}
	all := append([]string{"2p\r", "ł千", strings.Repeat("é", 200)}, sequences...)
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var sent, chunks []string
		for range 30 {
			sent = append(sent, all[random.IntN(len(all))])
		}
		for rest := strings.Join(sent, ""); rest != ""; {
			n := min(len(rest), 1+random.IntN(1<<random.IntN(10)))
			chunks, rest = append(chunks, rest[:n]), rest[n:]
		}
		pieces := piecesOf(t, time.Millisecond, chunks...)
		if strings.Join(pieces, "") != strings.Join(sent, "") || slices.ContainsFunc(pieces, func(p string) bool { return !utf8.ValidString(p) }) {
			t.Fatalf("%q became %q", chunks, pieces)
		}
		isText := func(piece string) bool { return !strings.Contains(piece, "\x1b") }
		if got, want := slices.DeleteFunc(pieces, isText), slices.DeleteFunc(sent, isText); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

func TestWhatIsLeftOfABrokenSequenceIsNeverKeys(t *testing.T) {
	for name, c := range map[string]struct{ chunks, want []string }{
		"cut short by the next": {[]string{"\x1b[<65;4" + wheelDown}, []string{wheelDown}},
		"late after its ESC":    {[]string{"\x1b", wheelDown[1:]}, []string{"\x1b", wheelDown}},
	} {
		if got := piecesOf(t, 200*time.Millisecond, c.chunks...); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
