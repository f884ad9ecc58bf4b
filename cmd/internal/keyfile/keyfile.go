// Package keyfile reads the files that hold tokens, credentials, keys and certificates.
package keyfile

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnd = regexp.MustCompile(`[ \t]*(\r\n?|\n)`)

// Read returns a file's text, without the byte order mark and the line ends that editors and pasting add.
func Read(path string) ([]byte, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	return lineEnd.ReplaceAll(text, []byte("\n")), err
}

// Pair reads a certificate and its key from PEM files.
func Pair(certPath, keyPath string) (tls.Certificate, error) {
	cert, err := Read(certPath)
	if err != nil {
		return tls.Certificate{}, err
	}
	key, err := Read(keyPath)
	if err != nil {
		return tls.Certificate{}, err
	}
	pair, err := tls.X509KeyPair(cert, key)
	if err != nil {
		return tls.Certificate{}, fmt.Errorf("%s and %s are not a certificate and its key, in PEM: %w", certPath, keyPath, err)
	}
	return pair, nil
}

// Authorities reads the certificates to trust from a PEM file.
func Authorities(path string) (*x509.CertPool, error) {
	text, err := Read(path)
	if err != nil {
		return nil, err
	}
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("%s holds no certificate in PEM", path)
	}
	return pool, nil
}
