package cmd

import (
	"crypto/x509"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/cmd/internal/host"
	"github.com/sandtable/sandtable/cmd/internal/keyfile"
)

// addAuthor adds the flags by which an author reaches a contest, and returns what makes the client for a URL.
func (a *app) addAuthor(c *cobra.Command) func(url string) (*host.Client, error) {
	tokenFile := c.Flags().String("token-file", "",
		"a `file` that holds your token from the keeper (default: $"+tokenVariable+")")
	authority := c.Flags().String("tls-ca", "", "trust only a site whose certificate this PEM `file` signed")
	return func(url string) (*host.Client, error) {
		token, err := readToken(*tokenFile)
		if err != nil {
			return nil, err
		}
		if token == "" {
			return nil, wrongf("%s needs --token-file, with the token that the keeper gave you", c.Name())
		}
		var authorities *x509.CertPool
		if *authority != "" {
			if authorities, err = keyfile.Authorities(*authority); err != nil {
				return nil, fmt.Errorf("--tls-ca: %w", err)
			}
		}
		client, err := host.NewClient(url, token, authorities, a.log)
		if err != nil {
			return nil, wrongCall{err}
		}
		return client, nil
	}
}

// printableLines keeps the lines of a text from another machine from steering the terminal.
func printableLines(text string) string {
	var lines strings.Builder
	for line := range strings.Lines(text) {
		lines.WriteString(printable(strings.TrimRight(line, "\r\n")) + "\n")
	}
	return lines.String()
}
