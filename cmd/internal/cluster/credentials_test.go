package cluster

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"
	"golang.org/x/text/encoding/unicode"
)

// enrol gives an operator a new account with JetStream, and returns the credentials file of its user.
func enrol(t *testing.T, operator nkeys.KeyPair, accounts server.AccountResolver) string {
	account, user := must(nkeys.CreateAccount()), must(nkeys.CreateUser())
	claims := jwt.NewAccountClaims(must(account.PublicKey()))
	// This is the allowance that the manual asks for.
	claims.Limits.JetStreamLimits = jwt.JetStreamLimits{DiskStorage: 1_500_000_000, Streams: 3, Consumer: jwt.NoLimit}
	if err := accounts.Store(claims.Subject, must(claims.Encode(operator))); err != nil {
		t.Fatal(err)
	}
	text := must(jwt.FormatUserConfig(must(jwt.NewUserClaims(must(user.PublicKey())).Encode(account)), must(user.Seed())))
	return saveAsPowerShell(t, text)
}

// saveAsPowerShell writes a file as Windows PowerShell's > may: in UTF-16, with a byte order mark, padding and CRLF.
func saveAsPowerShell(t *testing.T, text []byte) string {
	text = bytes.ReplaceAll(text, []byte("\n"), []byte(" \r\n"))
	text = must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text))
	path := filepath.Join(t.TempDir(), "file")
	return must(path, os.WriteFile(path, text, 0o600))
}

func TestCredentials(t *testing.T) {
	t.Parallel()
	operator, accounts := must(nkeys.CreateOperator()), new(server.MemAccResolver)
	system := jwt.NewAccountClaims(must(must(nkeys.CreateAccount()).PublicKey()))
	if err := accounts.Store(system.Subject, must(system.Encode(operator))); err != nil {
		t.Fatal(err)
	}
	s := serveWith(t, &server.Options{TrustedKeys: []string{must(operator.PublicKey())}, AccountResolver: accounts, SystemAccount: system.Subject})
	r, tasks := newRig(t, Settings{URL: s.ClientURL(), Credentials: enrol(t, operator, accounts)}), newTasks(2)

	junk := filepath.Join(t.TempDir(), "junk")
	for file, words := range map[string]string{
		"": "other credentials", enrol(t, must(nkeys.CreateOperator()), accounts): "other credentials",
		"absent.creds": "absent.creds", must(junk, os.WriteFile(junk, []byte("junk"), 0o600)): "nkey",
	} {
		wantError(t, r.startWorker(Worker{Settings: Settings{URL: s.ClientURL(), Queue: "test", Credentials: file}}, echo).wait(), words)
	}
	r.startWorker(Worker{Settings: r.settings}, echo)
	wantFate(t, r.start(t.Context(), 0, tasks), tasks, "accepted")
}
