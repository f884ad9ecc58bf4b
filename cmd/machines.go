package cmd

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/cmd/internal/cluster"
	"github.com/sandtable/sandtable/cmd/internal/keyfile"
)

// tokenVariable holds the token, which on a command line any user could read.
const tokenVariable = "SANDTABLE_TOKEN"

// serverFlags are --nats and the flags that go with it.
type serverFlags struct {
	cluster.Settings
	tokenFile string
}

var serverFlagNames = []string{"queue", "token-file", "creds", "tls-cert", "tls-key", "tls-ca"}

func addServer(c *cobra.Command) *serverFlags {
	f, flags := new(serverFlags), c.Flags()
	flags.StringVar(&f.URL, "nats", "", "the `URL` of a NATS server with JetStream, or several with commas")
	flags.StringVar(&f.Queue, "queue", "default", "the queue's `name`, where runs share a NATS server")
	flags.StringVar(&f.tokenFile, "token-file", "",
		"a `file` that holds the server's token (default: $"+tokenVariable+")")
	flags.StringVar(&f.Credentials, "creds", "", "a NATS credentials `file`")
	flags.StringVar(&f.Cert, "tls-cert", "", "this machine's TLS certificate, a PEM `file`")
	flags.StringVar(&f.Key, "tls-key", "", "the certificate's key, a PEM `file`")
	flags.StringVar(&f.CA, "tls-ca", "", "the authority that signed the other side's certificate, a PEM `file`")
	return f
}

// readToken returns the token in a file or, if none is named, in the environment. It may be empty there.
func readToken(file string) (string, error) {
	token := os.Getenv(tokenVariable)
	// Bots inherit the environment.
	if err := os.Unsetenv(tokenVariable); err != nil || file == "" {
		return token, err
	}
	text, err := keyfile.Read(file)
	if err != nil {
		return "", fmt.Errorf("--token-file: %w", err)
	}
	if token = strings.TrimSpace(string(text)); token == "" || strings.ContainsAny(token, "\r\n") {
		return "", fmt.Errorf("%s must hold the token alone, on one line", file)
	}
	return token, nil
}

// read completes the settings with the token, and checks them.
func (f *serverFlags) read() (err error) {
	if f.Token, err = readToken(f.tokenFile); err != nil {
		return err
	}
	if err := f.Check(); err != nil {
		return wrongCall{err}
	}
	return nil
}

// machinesFlags are those of a command that can share its games with workers.
type machinesFlags struct {
	*serverFlags
	command *cobra.Command
	workers *workersFlag
}

func addMachines(c *cobra.Command, workers *workersFlag) *machinesFlags {
	f := &machinesFlags{addServer(c), c, workers}
	c.Flags().StringVar(&f.Listen, "listen", "",
		"share the games with workers, through a NATS server of our own on `HOST:PORT`")
	c.MarkFlagsMutuallyExclusive("listen", "nats")
	workers.least = 0
	c.Flags().Lookup("workers").Usage += " here; with --listen or --nats, 0 leaves them all to other machines"
	return f
}

func (f *machinesFlags) given() bool {
	return f.command.Flags().Changed("listen") || f.command.Flags().Changed("nats")
}

func (f *machinesFlags) check() error {
	if f.command.Flags().Changed("listen") && f.Listen == "" {
		return wrongf("--listen needs HOST:PORT")
	}
	if f.given() {
		return f.read()
	}
	if f.workers.n == 0 {
		return wrongf("--workers 0 needs --listen or --nats")
	}
	for _, name := range serverFlagNames {
		if f.command.Flags().Changed(name) {
			return wrongf("--%s needs --listen or --nats", name)
		}
	}
	return nil
}
