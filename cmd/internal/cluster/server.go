package cluster

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/sandtable/sandtable/cmd/internal/keyfile"
)

// maxMessage lets a job's samples travel as one message, which costs less than an object.
const maxMessage = 8 << 20

// An embedded server is a NATS server in this process. It keeps its streams in
// memory, since it does not outlive the coordinator that could use them again.
type embedded struct {
	*server.Server
	// dir is the folder that JetStream wants even so.
	dir string
	url string
}

func embed(s Settings) (_ *embedded, err error) {
	host, port, err := s.address()
	if err != nil {
		return nil, err
	}
	options := &server.Options{
		Host: host, Port: cmp.Or(port, server.RANDOM_PORT), Authorization: s.Token, NoSigs: true,
		MaxPayload: maxMessage,
		TLSTimeout: requestTime.Seconds(), AuthTimeout: requestTime.Seconds(),
		JetStream: true, JetStreamMaxMemory: jobBytes + resultBytes + objectBytes,
	}
	if s.Cert != "" {
		options.TLSVerify = s.CA != ""
		options.TLSConfig, err = s.serverTLS()
	} else {
		// Workers always use TLS. NATS's own tools cannot verify this certificate, and may do without.
		options.AllowNonTLS = true
		options.TLSConfig, err = derivedServerTLS(s.Token)
	}
	if err != nil {
		return nil, err
	}
	if options.StoreDir, err = os.MkdirTemp("", "sandtable-nats-"); err != nil {
		return nil, err
	}
	e := &embedded{dir: options.StoreDir}
	if e.Server, err = server.NewServer(options); err != nil {
		return nil, errors.Join(err, os.RemoveAll(e.dir))
	}
	fatal := make(fatalLog, 1)
	e.SetLogger(fatal, false, false)
	// Start returns once it listens, or has logged why it cannot.
	e.Start()
	select {
	case err = <-fatal:
	default:
		if e.ReadyForConnections(time.Minute) {
			e.url = "nats://" + net.JoinHostPort(options.Host, strconv.Itoa(e.Addr().(*net.TCPAddr).Port))
			return e, nil
		}
		err = errors.New("it took too long")
	}
	return nil, errors.Join(fmt.Errorf("the server cannot start on %s: %w", s.Listen, err), e.close())
}

// serverTLS serves the user's certificate. With an authority, it admits only the clients that it signed.
func (s Settings) serverTLS() (*tls.Config, error) {
	pair, err := keyfile.Pair(s.Cert, s.Key)
	if err != nil {
		return nil, err
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12, Certificates: []tls.Certificate{pair}}
	if s.CA != "" {
		config.ClientAuth = tls.RequireAndVerifyClientCert
		config.ClientCAs, err = keyfile.Authorities(s.CA)
	}
	return config, err
}

func (e *embedded) close() error {
	e.Shutdown()
	e.WaitForShutdown()
	return os.RemoveAll(e.dir)
}

// A fatalLog keeps the server's first fatal error, and drops the rest of its log.
type fatalLog chan error

func (f fatalLog) Fatalf(format string, v ...any) {
	select {
	case f <- fmt.Errorf(format, v...):
	default:
	}
}

func (fatalLog) Noticef(string, ...any) {}
func (fatalLog) Warnf(string, ...any)   {}
func (fatalLog) Errorf(string, ...any)  {}
func (fatalLog) Debugf(string, ...any)  {}
func (fatalLog) Tracef(string, ...any)  {}
