package cluster

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"
)

func TestCheck(t *testing.T) {
	for _, c := range []struct {
		Settings
		words string
	}{
		{Settings{Listen: "localhost:4222"}, ""},
		{Settings{Listen: "[::1]:4222"}, ""},
		{Settings{Listen: "0.0.0.0:4222", Token: "hunter2"}, ""},
		{Settings{Listen: ":4222", Cert: "c", Key: "k", CA: "a"}, ""},
		{Settings{URL: "nats://user:hunter2@a:1, tls://hunter2@b,c:3"}, ""},
		{Settings{Listen: ":4222"}, "needs a token"},
		{Settings{Listen: "0.0.0.0:4222", Cert: "c", Key: "k"}, "needs a token"},
		{Settings{Listen: "4222"}, "HOST:PORT"},
		{Settings{Listen: "hunter2@localhost:4222"}, "HOST:PORT"},
		{Settings{Listen: "localhost:4222", Credentials: "file"}, "existing cluster"},
		{Settings{URL: "a", Cert: "c"}, "go together"},
		{Settings{}, "takes a URL"},
		{Settings{URL: "http://a"}, "takes a URL"},
		{Settings{URL: "nats://hunter2%@a"}, "takes a URL"},
		{Settings{URL: "nats://hunter2/rest@a"}, "takes a URL"},
		{Settings{URL: "nats://hunter2,rest@a"}, "takes a URL"},
	} {
		c.Queue = "default"
		if err := c.Check(); c.words != "" {
			wantError(t, err, c.words)
		} else if err != nil {
			t.Errorf("%+v: %v", c.Settings, err)
		}
		if shown, _ := c.servers(); strings.Contains(errors.Join(errors.New(shown.String()), c.Check()).Error(), "hunter2") {
			t.Errorf("%+v shows its secret", c.Settings)
		}
	}
	wantError(t, Settings{URL: "a", Queue: "a.>"}.Check(), "name of a queue")
}

// certify writes a certificate for loopback that is its own authority, and its key.
func certify(t *testing.T) (certFile, keyFile string) {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true}
	write := func(kind string, content []byte) string {
		return saveAsPowerShell(t, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}))
	}
	return write("CERTIFICATE", must(x509.CreateCertificate(rand.Reader, template, template, public, private))),
		write("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(private)))
}

func TestTokenAndTLS(t *testing.T) {
	t.Parallel()
	cert, key := certify(t)
	r, tasks := newRig(t, Settings{Listen: "127.0.0.1:0", Token: "hunter2", Cert: cert, Key: key, CA: cert}), newTasks(2)
	good := Settings{URL: r.settings.URL, Queue: "test", Token: "hunter2", Cert: cert, Key: key, CA: cert}
	otherCert, otherKey := certify(t)
	for what, spoil := range map[string]func(*Settings){
		"no token":            func(s *Settings) { s.Token = "" },
		"a wrong token":       func(s *Settings) { s.Token, s.URL = "", strings.Replace(s.URL, "//", "//hunter22@", 1) },
		"another authority":   func(s *Settings) { s.CA = otherCert },
		"another certificate": func(s *Settings) { s.Cert, s.Key = otherCert, otherKey },
	} {
		bad := good
		spoil(&bad)
		if err := r.startWorker(Worker{Settings: bad}, echo).wait(); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("a worker with %s ended with the error %v", what, err)
		}
	}
	r.startWorker(Worker{Settings: good}, echo)
	if wantFate(t, r.start(t.Context(), 0, tasks), tasks, "accepted"); strings.Contains(r.journal.String(), "hunter2") {
		t.Errorf("the log shows the token:\n%s", r.journal)
	}

	_, err := Coordinate(t.Context(), Settings{Listen: r.server.Addr().String(), Queue: "test"}, zerolog.Nop())
	wantError(t, err, "the server cannot start")
}
