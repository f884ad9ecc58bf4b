package host

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/league/store"
)

const (
	// maxAnswer bounds what a client reads from a host at once.
	maxAnswer = 64 << 20
	// retryPause is the wait before a client asks again, and outage how long it does so of a host that has gone.
	retryPause = time.Second
	outage     = 2 * time.Minute
)

// A Client is an author's end of a contest.
type Client struct {
	// api is the address that the API's paths follow.
	api   string
	token string
	http  *http.Client
	log   zerolog.Logger
}

// NewClient returns one for the site at an address. Authorities, unless nil, are trusted in place of the system's.
func NewClient(address, token string, authorities *x509.CertPool, log zerolog.Logger) (*Client, error) {
	site, err := url.Parse(strings.TrimSpace(address))
	if err != nil || site.Host == "" || site.Scheme != "http" && site.Scheme != "https" {
		return nil, fmt.Errorf("%q is not a contest's address, such as https://ladder.example.org", address)
	}
	if site.Scheme == "http" && site.Hostname() != "localhost" && !net.ParseIP(site.Hostname()).IsLoopback() {
		return nil, fmt.Errorf("%w, or your token could be read on its way: write https://", ErrNeedsTLS)
	}
	// The address may be that of a page, from a browser.
	site.Path = strings.TrimSuffix(strings.TrimSuffix(site.Path, "index.html"), "author.html")
	site.RawQuery, site.Fragment = "", ""
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.TLSClientConfig = &tls.Config{RootCAs: authorities}
	transport.ExpectContinueTimeout = 10 * time.Second
	// The token goes to no other address.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{site.JoinPath("api").String() + "/", token, &http.Client{Transport: transport, CheckRedirect: stay}, log}, nil
}

func (c *Client) header() http.Header { return http.Header{"Authorization": {"Bearer " + c.token}} }

// call sends a request, with a body unless that is nil, and reads the JSON of its answer.
func (c *Client) call(ctx context.Context, path string, body []byte, answer any) error {
	method, header, limit := http.MethodGet, c.header(), requestTime
	if body != nil {
		method, limit = http.MethodPost, uploadTime+requestTime
		header.Set("Expect", "100-continue") // A refusal then costs no upload.
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, c.api+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header = header
	response, err := c.http.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return refusalIn(response)
	}
	if err := json.NewDecoder(io.LimitReader(response.Body, maxAnswer)).Decode(answer); err != nil {
		return fmt.Errorf("%s did not answer as a contest does: %w", c.api, err)
	}
	return nil
}

func refusalIn(response *http.Response) error {
	refusal := &Refusal{Status: response.StatusCode}
	_ = json.NewDecoder(io.LimitReader(response.Body, 64<<10)).Decode(refusal) // A proxy's refusal is no JSON.
	refusal.Reason = cmp.Or(refusal.Reason, "the host answered "+response.Status)
	return refusal
}

// passing reports whether an error may be gone at the next try.
func passing(err error) bool {
	refusal, refused := errors.AsType[*Refusal](err)
	return !refused || refusal.Status >= http.StatusBadGateway
}

// insist is call for a host that has answered before, and so may only be restarting.
func (c *Client) insist(ctx context.Context, path string, body []byte, answer any) error {
	for start := time.Now(); ; {
		err := c.call(ctx, path, body, answer)
		if err == nil || !passing(err) || time.Since(start) > outage {
			return err
		}
		if err := pause(ctx, retryPause); err != nil {
			return err
		}
	}
}

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
	return ctx.Err()
}

// Account returns the author's.
func (c *Client) Account(ctx context.Context) (account Account, err error) {
	err = c.call(ctx, "account", nil, &account)
	return account, err
}

// Logs returns those of the author's bot, the newest first.
func (c *Client) Logs(ctx context.Context) (logs []store.Log, err error) {
	err = c.call(ctx, "logs", nil, &logs)
	return logs, err
}

// Submit uploads a bot, and returns once the host has checked it.
func (c *Client) Submit(ctx context.Context, archive *bot.Archive) (s store.Submission, err error) {
	if _, err := c.Account(ctx); err != nil {
		return s, err
	}
	if err := c.insist(ctx, "submissions?request="+rand.Text(), archive.Zip, &s); err != nil {
		return s, err
	}
	c.log.Info().Str("version", archive.Hash[:12]).Msg("the host has the bot, and checks it")
	for s.Status == store.Waiting {
		var account Account
		if err := cmp.Or(pause(ctx, retryPause/2), c.insist(ctx, "account", nil, &account)); err != nil {
			return s, err
		}
		i := slices.IndexFunc(account.Submissions, func(other store.Submission) bool { return other.ID == s.ID })
		if i < 0 {
			return s, errors.New("the host no longer lists the upload")
		}
		s = account.Submissions[i]
	}
	return s, nil
}
