package cluster

import (
	"crypto/ed25519"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// A token admits a worker to an embedded server, and also proves that server to the
// worker: the server's TLS key is derived from it. So a worker knows whom it has
// reached before it sends the token or takes a job, and nobody needs a certificate.

const (
	// derivedName marks a certificate whose key comes from a token.
	derivedName = "sandtable token"
	// keyRounds makes it slow to guess a short token from the certificate.
	keyRounds = 200_000
)

var (
	errOtherToken = errors.New("the server has another token")
	errNotDerived = errors.New("the server has a certificate of its own")
)

// userToken returns the token of this user's runs and workers, which it makes on first use.
func userToken() (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "sandtable", "worker-token")
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	// A run and its workers may start at the same moment.
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if token := strings.TrimSpace(string(text)); token != "" {
		return token, nil
	}
	token := rand.Text()
	return token, os.WriteFile(path, []byte(token+"\n"), 0o600)
}

func deriveKey(token string) (ed25519.PrivateKey, error) {
	seed, err := pbkdf2.Key(sha256.New, token, []byte(derivedName), keyRounds, ed25519.SeedSize)
	if err != nil {
		return nil, err
	}
	return ed25519.NewKeyFromSeed(seed), nil
}

// derivedServerTLS is for an embedded server that was given no certificate.
func derivedServerTLS(token string) (*tls.Config, error) {
	key, err := deriveKey(token)
	if err != nil {
		return nil, err
	}
	// Workers compare the key alone, so the dates mean nothing.
	template := &x509.Certificate{Subject: pkix.Name{CommonName: derivedName}, NotAfter: time.Now().AddDate(100, 0, 0)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return &tls.Config{
		Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: key}},
		MinVersion:   tls.VersionTLS13,
	}, err
}

// derivedClientTLS accepts only a server that holds the key which the token gives.
func derivedClientTLS(token string) (*tls.Config, error) {
	key, err := deriveKey(token)
	if err != nil {
		return nil, err
	}
	public := key.Public().(ed25519.PublicKey)
	return &tls.Config{
		// This skips the search for an authority. The handshake still proves that the server holds its key.
		InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			switch server := state.PeerCertificates[0]; {
			case public.Equal(server.PublicKey):
				return nil
			case server.Subject.CommonName == derivedName:
				return errOtherToken
			}
			return errNotDerived
		},
	}, nil
}
