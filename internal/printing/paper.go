package printing

import (
	"context"
	"errors"
	"io"
	"time"
)

// The answer to askAboutPaper is one byte. Its fixed bits tell it from any other status that a printer sends.
const (
	fixedBits   = 0b1001_0011
	paperAnswer = 0b0001_0010
	rollEnded   = 0b0110_0000
)

// sensorPatience is short, since some printers never answer.
const sensorPatience = 500 * time.Millisecond

// openWithPaper is open for a print. A printer with no paper would take a whole
// booking into its memory, and say nothing.
func (p printer) openWithPaper(ctx context.Context) (turn, error) {
	out, err := p.open(ctx)
	if receipts, ok := out.outlet.(stream); ok && err == nil && (p.address != "" || canAnswer(p.target)) {
		if err = receipts.checkPaper(ctx); err != nil {
			_ = out.Close()
		}
	}
	return out, err
}

// checkPaper takes a printer that cannot say for one that has paper.
func (s stream) checkPaper(ctx context.Context) error {
	line, ok := s.WriteCloser.(interface {
		io.Reader
		SetReadDeadline(time.Time) error
	})
	if !ok || line.SetReadDeadline(time.Now().Add(sensorPatience)) != nil {
		return nil
	}
	defer func() { _ = line.SetReadDeadline(time.Time{}) }()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err := write(ctx, s, []byte(askAboutPaper)); err != nil {
		return err
	}
	var said [1]byte
	for said[0]&fixedBits != paperAnswer {
		if _, silent := line.Read(said[:]); silent != nil {
			return nil
		}
	}
	if said[0]&rollEnded == rollEnded {
		return errors.New("it is out of paper")
	}
	return nil
}
