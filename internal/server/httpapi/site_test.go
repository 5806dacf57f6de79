package httpapi_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"

	"boxoffice/domain"
	"boxoffice/internal/server/httpapi"
	"boxoffice/internal/testing/officetest"
	"boxoffice/internal/testing/servertest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// contract is openapi.yaml, made strict so that a field it does not describe fails a test.
var contract = sync.OnceValue(func() *openapi3.T {
	doc := must(openapi3.NewLoader().LoadFromFile("openapi.yaml"))
	var tighten func(*openapi3.SchemaRef)
	tighten = func(schema *openapi3.SchemaRef) {
		if schema == nil {
			return
		}
		schema.Value.AdditionalProperties.Has = new(false)
		tighten(schema.Value.Items)
		for _, property := range schema.Value.Properties {
			tighten(property)
		}
	}
	for _, schema := range doc.Components.Schemas {
		tighten(schema)
	}
	return doc
})

// router also validates the contract itself.
var router = sync.OnceValue(func() routers.Router { return must(legacy.NewRouter(contract())) })

// site is an office with its API on a loopback port.
type site struct {
	*officetest.Office
	t    *testing.T
	url  string
	http *http.Client
	stop func() // returns once Serve has
}

func newSite(t *testing.T, options ...officetest.Option) *site {
	return serve(t, officetest.New(t, options...), must(httpapi.Listen("127.0.0.1:0", nil)), httpapi.DefaultLimits)
}

func serve(t *testing.T, o *officetest.Office, listener httpapi.Listener, limits httpapi.Limits) *site {
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		ended <- httpapi.Serve(ctx, listener, servertest.One(o.Office), limits, slog.New(slog.DiscardHandler))
	}()
	s := &site{Office: o, t: t, url: listener.URL, http: &http.Client{Transport: &http.Transport{}}}
	s.stop = sync.OnceFunc(func() {
		s.http.CloseIdleConnections()
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(s.stop)
	return s
}

// client calls the API with one token, and perhaps one key.
type client struct {
	*site
	secret, key, nonce string
}

func (s *site) token(token domain.Token) client {
	token.Scope = cmp.Or(token.Scope, domain.MaySell)
	return client{site: s, secret: must(s.Tokens.Add(officetest.Manager, token))}
}

func (s *site) seller() client { return s.token(domain.Token{Name: "web"}) }

func (c client) keyed(key string) client {
	c.key = key
	return c
}

// open sends a call written as "GET /shows".
func (c client) open(call, body string) *http.Response {
	method, path, _ := strings.Cut(call, " ")
	request := must(http.NewRequest(method, c.url+httpapi.Root+path, strings.NewReader(body)))
	request.Header.Set("Content-Type", "application/json")
	if c.secret != "" {
		request.Header.Set("Authorization", "Bearer "+c.secret)
	}
	if c.key != "" {
		request.Header.Set("Idempotency-Key", c.key)
	}
	if c.nonce != "" {
		request.Header.Set("Request-Nonce", c.nonce)
	}
	return must(c.http.Do(request))
}

// answer is a reply that has been checked against the contract.
type answer struct {
	*http.Response
	t    *testing.T
	body string
}

func (c client) do(call, body string, args ...any) answer {
	c.t.Helper()
	body = fmt.Sprintf(body, args...)
	response := c.open(call, body)
	defer response.Body.Close()
	a := answer{response, c.t, string(must(io.ReadAll(response.Body)))}
	request := response.Request.Clone(context.Background())
	request.URL.Scheme, request.URL.Host, request.Body = "", "", io.NopCloser(strings.NewReader(body))
	route, parameters, err := router().FindRoute(request)
	if err != nil {
		if a.StatusCode != http.StatusNotFound && a.StatusCode != http.StatusMethodNotAllowed {
			c.t.Errorf("%s is answered, but is not in the contract", call)
		}
		return a
	}
	options := &openapi3filter.Options{IncludeResponseStatus: true, AuthenticationFunc: openapi3filter.NoopAuthenticationFunc}
	input := &openapi3filter.RequestValidationInput{Request: request, PathParams: parameters, Route: route, Options: options}
	if a.StatusCode < http.StatusBadRequest {
		err = openapi3filter.ValidateRequest(context.Background(), input)
	}
	if err = cmp.Or(err, openapi3filter.ValidateResponse(context.Background(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: input, Status: a.StatusCode, Header: a.Header, Body: io.NopCloser(strings.NewReader(a.body)), Options: options,
	})); err != nil {
		c.t.Errorf("%s breaks the contract: %v", call, err)
	}
	return a
}

func (c client) get(path string) answer {
	c.t.Helper()
	return c.do("GET "+path, "")
}

// is ends the test unless the answer has the status and all the fragments.
func (a answer) is(status int, fragments ...string) answer {
	a.t.Helper()
	matches := a.StatusCode == status
	for _, fragment := range fragments {
		matches = matches && strings.Contains(a.body, fragment)
	}
	if !matches {
		a.t.Fatalf("got %d %s\nwant %d with %s", a.StatusCode, a.body, status, fragments)
	}
	return a
}

func (a answer) refused(status int, code domain.ErrorCode) answer {
	a.t.Helper()
	return a.is(status, `"error":"`+string(code)+`"`)
}

// sale is what the tests need of a hold or a booking.
type sale struct {
	ID, Quote string
	Tickets   []struct{ Code string }
}

func (a answer) sale() (s sale) {
	if err := json.Unmarshal([]byte(a.body), &s); err != nil {
		a.t.Fatal(err)
	}
	return s
}

func (c client) hold(seats ...string) sale {
	c.t.Helper()
	return c.do("POST /booking-holds", `{"show": "eve", "seats": %s}`, must(json.Marshal(seats))).is(http.StatusCreated).sale()
}

// post sends the hold's quote, and any other members, to one of its actions.
func (c client) post(hold sale, action string, members ...string) answer {
	c.t.Helper()
	return c.do("POST /booking-holds/"+hold.ID+"/"+action, "{%s}", strings.Join(append(members, `"quote": "`+hold.Quote+`"`), ", "))
}

func (c client) buy(seats ...string) sale {
	c.t.Helper()
	return c.post(c.hold(seats...), "confirm", `"card": "ok"`).is(http.StatusOK).sale()
}
