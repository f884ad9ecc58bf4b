package cluster

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"slices"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nkeys"
	"github.com/rs/zerolog"

	"github.com/sandtable/sandtable/cmd/internal/keyfile"
)

// oldestServer is the first version of NATS whose streams have metadata and a first sequence number.
var oldestServer = []int{2, 10}

var errUnverified = errors.New("with --allow-exec the server must prove who it is: " +
	"join a run that has --listen and the same token, or a cluster that has TLS")

var errOpenServer = errors.New("the server admits anyone, so with --allow-exec anyone could run programs here: " +
	"have it ask for a token, credentials or a certificate")

// A dialler connects to the server that its settings name.
type dialler struct {
	Settings
	log zerolog.Logger
	// own, if set, is the server to connect to, within this process.
	own *embedded
	// runsPrograms refuses a server that is not verified, or that admits anyone.
	runsPrograms bool

	// defaultToken is the user's own. It is sent only to a server that is verified.
	defaultToken string
	// derived, if set, recognises a run that listens with our token.
	derived *tls.Config
}

// expectEmbedded prepares a worker for a server that a run has embedded.
func (d *dialler) expectEmbedded() (err error) {
	servers, _ := d.servers() // Check has passed them.
	if d.Token == "" && d.Credentials == "" && servers.onLoopback() && servers.token() == "" {
		// A cluster on this machine may need no token, so a user without a home folder goes on.
		d.defaultToken, _ = userToken()
	}
	token := cmp.Or(d.Token, servers.token(), d.defaultToken)
	if token != "" && d.CA == "" && !servers.overWebSocket() {
		d.derived, err = derivedClientTLS(token)
	}
	return err
}

// dial returns as soon as ctx ends.
func (d *dialler) dial(ctx context.Context) (*connection, error) {
	l := &connection{names: names(d.Queue), log: d.log}
	l.unbroken, l.sever = context.WithCancel(context.Background())
	var err error
	l.conn, err = d.connect(append(l.options(), nats.SetCustomDialer(&interruptible{ctx})))
	if errors.Is(err, nats.ErrAuthorization) || errors.Is(err, errOtherToken) {
		err = errors.New("the server wants another token or other credentials")
	}
	if err != nil {
		servers, _ := d.servers()
		return nil, fmt.Errorf("cannot connect to %s: %w", cmp.Or(d.Listen, servers.String()), err)
	}
	err = checkVersion(l.conn.ConnectedServerVersion())
	if err == nil {
		l.js, err = jetstream.New(l.conn)
	}
	if err != nil {
		l.conn.Close()
		return nil, err
	}
	return l, nil
}

func (d *dialler) connect(options []nats.Option) (*nats.Conn, error) {
	urls := d.URL
	if servers, _ := d.servers(); d.own == nil && d.Token != "" && servers.namesOnlyAUser() {
		urls, options = servers.String(), append(options, nats.UserInfo(servers.token(), d.Token))
	} else if d.Token != "" {
		options = append(options, nats.Token(d.Token))
	}
	if d.Credentials != "" {
		options = append(options, credentials(d.Credentials))
	}
	if d.own != nil {
		return nats.Connect("", append(options, nats.InProcessServer(d.own.Server))...)
	}
	verified := slices.Clone(options)
	if d.defaultToken != "" {
		verified = append(verified, nats.Token(d.defaultToken))
	}
	if d.derived != nil {
		conn, err := nats.Connect(urls, append(verified, nats.Secure(d.derived))...)
		if !errors.Is(err, nats.ErrSecureConnWanted) && !errors.Is(err, errNotDerived) {
			return conn, err
		}
	}
	var authorities nats.RootCAsHandler
	if d.CA != "" {
		authorities = func() (*x509.CertPool, error) { return keyfile.Authorities(d.CA) }
		options = append(verified, nats.ClientTLSConfig(nil, authorities))
	}
	if d.Cert != "" {
		pair := func() (tls.Certificate, error) { return keyfile.Pair(d.Cert, d.Key) }
		options = append(options, nats.ClientTLSConfig(pair, authorities))
	}
	if !d.runsPrograms {
		return nats.Connect(urls, options...)
	}
	conn, err := nats.Connect(urls, append(options, nats.Secure())...)
	_, unknown := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case errors.Is(err, nats.ErrSecureConnWanted):
		return nil, errUnverified
	case unknown:
		return nil, fmt.Errorf("%w (%w)", errUnverified, err)
	case err == nil && !conn.AuthRequired() && d.Cert == "":
		conn.Close()
		return nil, errOpenServer
	}
	return conn, err
}

// credentials reads its file at each connection, so that renewed ones are taken up.
// The client asks for the JWT before it asks for a signature.
func credentials(path string) nats.Option {
	var key nkeys.KeyPair
	return nats.UserJWT(func() (string, error) {
		text, err := keyfile.Read(path)
		if err != nil {
			return "", err
		}
		if key, err = nkeys.ParseDecoratedUserNKey(text); err != nil {
			return "", fmt.Errorf("%s holds no NATS credentials: %w", path, err)
		}
		return nkeys.ParseDecoratedJWT(text)
	}, func(nonce []byte) ([]byte, error) { return key.Sign(nonce) })
}

func checkVersion(version string) error {
	var major, minor int
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err != nil {
		return nil // The server's own answers must notify.
	}
	if slices.Compare([]int{major, minor}, oldestServer) < 0 {
		return fmt.Errorf("the server is NATS %s, and the queue needs %d.%d or later",
			printable(version, maxName), oldestServer[0], oldestServer[1])
	}
	return nil
}

// interruptible makes connections that give up, once a context ends, on a server that has not yet greeted them.
type interruptible struct{ ctx context.Context }

func (i *interruptible) Dial(network, address string) (net.Conn, error) {
	conn, err := (&net.Dialer{Timeout: requestTime}).DialContext(i.ctx, network, address)
	if err != nil {
		return nil, err
	}
	return &ungreeted{conn, context.AfterFunc(i.ctx, func() { _ = conn.Close() })}, nil
}

type ungreeted struct {
	net.Conn
	keep func() bool
}

func (c *ungreeted) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.keep()
	return n, err
}
