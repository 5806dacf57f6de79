package cli

import (
	"cmp"
	"context"
	"crypto/tls"

	"github.com/spf13/pflag"

	"boxoffice/domain"
	"boxoffice/internal/formats/input"
	"boxoffice/internal/server/httpapi"
)

// httpFlags is the part of serve that is about the HTTP API.
type httpFlags struct {
	addr, certFile, keyFile string
	limits                  httpapi.Limits
}

func (h *httpFlags) bind(f *pflag.FlagSet) {
	f.StringVar(&h.addr, "http", "", "serve the HTTP API at this `address`, such as 127.0.0.1:8080")
	f.StringVar(&h.certFile, "tls-cert", "", "the PEM `file` with its certificate chain, needed except on loopback")
	f.StringVar(&h.keyFile, "tls-key", "", "the PEM `file` with that certificate's private key")
	f.IntVar(&h.limits.PerMinute, "rate-limit", httpapi.DefaultLimits.PerMinute, "the `number` of calls that a token may make in a minute")
	f.IntVar(&h.limits.Streams, "max-streams", httpapi.DefaultLimits.Streams, "the `number` of event streams that a token may have open")
}

func (h *httpFlags) check(c *call) error {
	switch err := c.goWith("http", "tls-cert", "tls-key", "rate-limit", "max-streams"); {
	case err != nil:
		return err
	case (h.certFile == "") != (h.keyFile == ""):
		return usage("--tls-cert and --tls-key go together.")
	case h.limits.PerMinute < 1 || h.limits.Streams < 1:
		return usage("--rate-limit and --max-streams must be 1 or more.")
	}
	return nil
}

// listen opens the port. serve answers on it until its context ends.
func (h *httpFlags) listen(c *call, what served) (url string, serve func(context.Context) error, err error) {
	certificate, err := h.certificate(c)
	if err != nil {
		return "", nil, err
	}
	listener, err := httpapi.Listen(h.addr, certificate)
	return listener.URL + httpapi.Root, func(ctx context.Context) error {
		return httpapi.Serve(ctx, listener, what.venues, h.limits, what.log)
	}, err
}

func (h *httpFlags) certificate(c *call) (*tls.Certificate, error) {
	if h.certFile == "" {
		return nil, nil
	}
	chain, badChain := input.ReadText(h.certFile, c.Files.Open)
	key, badKey := input.ReadText(h.keyFile, c.Files.Open)
	if err := cmp.Or(badChain, badKey); err != nil {
		return nil, err
	}
	certificate, err := tls.X509KeyPair(chain, key)
	if err != nil {
		return nil, domain.Refuse(domain.ErrInvalidInput, "%s and %s are not a certificate and its key in PEM (%v).", h.certFile, h.keyFile, err)
	}
	return &certificate, nil
}
