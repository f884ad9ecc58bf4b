package cluster

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/rs/zerolog"

	"github.com/sandtable/sandtable/league/jobs"
)

var runsBots = jobs.Site{AllowBots: true}

func TestLoopbackNeedsTheUsersToken(t *testing.T) {
	t.Parallel()
	r, tasks := newRig(t, listen), newTasks(2)
	_, err := nats.Connect(r.settings.URL)
	wantError(t, err, "Authorization")
	stranger := Settings{URL: r.settings.URL, Queue: "test", Token: "another"}
	wantError(t, r.startWorker(Worker{Settings: stranger}, echo).wait(), "another token")

	r.startWorker(Worker{Site: runsBots}, echo)
	wantFate(t, r.start(t.Context(), 0, tasks), tasks, "accepted")
	token := must(userToken())
	must(nats.Connect(r.settings.URL, nats.Token(token))).Close()
	if strings.Contains(r.journal.String(), token) {
		t.Error("the log shows the token")
	}
	file := must(os.Stat(filepath.Join(must(os.UserConfigDir()), "sandtable", "worker-token")))
	if runtime.GOOS != "windows" && file.Mode().Perm() != 0o600 {
		t.Errorf("the token's file has the mode %v", file.Mode())
	}
}

// impostor answers as a NATS server of some version without TLS, and notes all that it is sent.
func impostor(t *testing.T, version string) (url string, heard *journal) {
	listener, heard := must(net.Listen("tcp", "127.0.0.1:0")), new(journal)
	t.Cleanup(func() { _ = listener.Close() })
	answer := func(conn net.Conn) {
		defer conn.Close()
		if version != "" {
			fmt.Fprintf(conn, "INFO {\"version\":%q,\"auth_required\":true,\"max_payload\":4096}\r\n", version)
		}
		fmt.Fprintln(heard, "a caller")
		for lines := bufio.NewScanner(io.TeeReader(conn, heard)); lines.Scan(); {
			if lines.Text() == "PING" {
				fmt.Fprint(conn, "PONG\r\n")
			}
		}
	}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go answer(conn)
		}
	}()
	return listener.Addr().String(), heard
}

func TestAWorkerWithBotsVerifiesItsServer(t *testing.T) {
	t.Parallel()
	work := func(s Settings) error {
		s.Queue = "test"
		_, err := Worker{Settings: s, Threads: 1, Site: runsBots}.Work(t.Context())
		return err
	}
	url, heard := impostor(t, "2.12.0")
	wantError(t, work(Settings{URL: url, Token: "hunter2"}), "must prove who it is")
	wantError(t, work(Settings{URL: url}), "must prove who it is")
	if strings.Contains(heard.String(), "CONNECT") {
		t.Errorf("a server that proved nothing was sent %q", heard)
	}

	cert, key := certify(t)
	secure := func(token string) string {
		config := must(Settings{Cert: cert, Key: key}.serverTLS())
		return serveWith(t, &server.Options{TLSConfig: config, TLSTimeout: 60, Authorization: token}).ClientURL()
	}
	wantError(t, work(Settings{URL: secure(""), CA: cert}), "admits anyone")
	url = secure("hunter2")
	wantError(t, work(Settings{URL: url, Token: "hunter2"}), "must prove who it is")
	r, tasks := newRig(t, Settings{URL: url, Token: "hunter2", CA: cert}), newTasks(2)
	r.startWorker(Worker{Site: runsBots}, echo)
	wantFate(t, r.start(t.Context(), 0, tasks), tasks, "accepted")
}

func TestAnOldServerIsNamedAndNeverSeesTheUsersToken(t *testing.T) {
	t.Parallel()
	url, heard := impostor(t, "2.9.25")
	s := Settings{URL: url, Queue: "test"}
	_, err := Coordinate(t.Context(), s, zerolog.Nop())
	wantError(t, err, "NATS 2.9.25, and the queue needs 2.10 or later")
	_, err = Worker{Settings: s, Threads: 1}.Work(t.Context())
	wantError(t, err, "needs 2.10 or later")
	if text := heard.String(); !strings.Contains(text, "CONNECT") || strings.Contains(text, "auth_token") {
		t.Errorf("the server was sent %q", text)
	}
}

func TestStoppingEndsTheWaitForAGreeting(t *testing.T) {
	t.Parallel()
	url, heard := impostor(t, "")
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		_, err := (&dialler{Settings: Settings{URL: url}}).dial(ctx)
		ended <- err
	}()
	heard.await(t, "a caller")
	cancel()
	wantError(t, <-ended, net.ErrClosed.Error())
}

func TestTheManualsSubjectsAreEnough(t *testing.T) {
	t.Parallel()
	_, section, _ := strings.Cut(string(must(os.ReadFile("../../../docs/cluster.md"))), "## On the server")
	var subjects []string
	for _, match := range regexp.MustCompile("`(\\S+\\.>)`").FindAllStringSubmatch(section, -1) {
		subjects = append(subjects, strings.ReplaceAll(match[1], "QUEUE", "test"))
	}
	only := &server.SubjectPermission{Allow: append(subjects, "nothing")}
	user := &server.User{Username: "u", Password: "p", Permissions: &server.Permissions{Publish: only, Subscribe: only}}
	s := serveWith(t, &server.Options{Users: []*server.User{user}})
	r, tasks := newRig(t, Settings{URL: "u@" + s.Addr().String(), Token: "p"}), newTasks(2)
	tasks[0].order.Body = noise(3 << 20)
	r.startWorker(Worker{Settings: Settings{URL: "u:p@" + s.Addr().String(), Queue: "test"}}, echo)
	wantFate(t, r.start(t.Context(), 0, tasks), tasks, "accepted")
	if strings.Contains(r.journal.String(), "objects") {
		t.Errorf("the server objects:\n%s", r.journal)
	}
}
