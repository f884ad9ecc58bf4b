//go:build cgo

package cmd

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nkeys"
)

// must is for the set-up of a test, which has no reason to fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A natsCluster is three NATS servers, each a process, that admit only those with credentials.
type natsCluster struct {
	urls, credentials string
	nodes             map[string]*exec.Cmd
	js                jetstream.JetStream
}

// enrol writes a user's credentials, and returns the settings of a server that knows the user's account.
func enrol(credentials string, diskBytes int64) string {
	operator, user := must(nkeys.CreateOperator()), must(nkeys.CreateUser())
	key := must(nkeys.CreateAccount())
	account := jwt.NewAccountClaims(must(key.PublicKey()))
	account.Limits.JetStreamLimits = jwt.JetStreamLimits{DiskStorage: diskBytes, Streams: 3, Consumer: jwt.NoLimit}
	system := jwt.NewAccountClaims(must(must(nkeys.CreateAccount()).PublicKey()))
	text := must(jwt.FormatUserConfig(must(jwt.NewUserClaims(must(user.PublicKey())).Encode(key)), must(user.Seed())))
	must(0, os.WriteFile(credentials, text, 0o600))
	return fmt.Sprintf("operator: %q\nsystem_account: %q\nresolver: MEMORY\nresolver_preload: {%q: %q, %q: %q}\n",
		must(jwt.NewOperatorClaims(must(operator.PublicKey())).Encode(operator)), system.Subject,
		system.Subject, must(system.Encode(operator)), account.Subject, must(account.Encode(operator)))
}

// freeAddresses returns some on loopback that all differ.
func freeAddresses(n int) (addresses []string) {
	for range n {
		listener := must(net.Listen("tcp", "127.0.0.1:0"))
		defer listener.Close()
		addresses = append(addresses, listener.Addr().String())
	}
	return addresses
}

func startCluster(t *testing.T, diskBytes int64) natsCluster {
	dir := t.TempDir()
	c := natsCluster{credentials: filepath.Join(dir, "user.creds"), nodes: map[string]*exec.Cmd{}}
	accounts := enrol(c.credentials, diskBytes)
	addresses := freeAddresses(6)
	clients, routes := addresses[:3], addresses[3:]
	for i := range clients {
		name := fmt.Sprint("node", i)
		settings := fmt.Sprintf("server_name: %s\nlisten: %q\njetstream: {store_dir: %q, max_file_store: 2GB}\n"+
			"cluster: {name: test, listen: %q, routes: [\"nats://%s\"]}\n",
			name, clients[i], filepath.Join(dir, name), routes[i], strings.Join(routes, `", "nats://`))
		path := filepath.Join(dir, name+".conf")
		must(0, os.WriteFile(path, []byte(settings+accounts), 0o600))
		node := exec.CommandContext(t.Context(), "nats-server", path)
		node.Stderr = t.Output()
		must(0, node.Start())
		t.Cleanup(func() { _ = node.Wait() })
		c.nodes[name] = node
	}
	c.urls = strings.Join(clients, ",")
	conn := must(nats.Connect(c.urls, nats.UserCredentials(c.credentials), nats.RetryOnFailedConnect(true),
		nats.MaxReconnects(-1), nats.ReconnectWait(100*time.Millisecond)))
	t.Cleanup(conn.Close)
	c.js = must(jetstream.New(conn, jetstream.WithDefaultTimeout(2*time.Second)))
	c.awaitAllNodes(t)
	return c
}

// awaitAllNodes returns once a stream can have a copy on each.
func (c natsCluster) awaitAllNodes(t *testing.T) {
	for start := time.Now(); ; time.Sleep(100 * time.Millisecond) {
		_, err := c.js.CreateStream(t.Context(), jetstream.StreamConfig{Name: "probe", Replicas: len(c.nodes)})
		if err == nil {
			if err = c.js.DeleteStream(t.Context(), "probe"); err == nil {
				return
			}
		}
		if time.Since(start) > 5*time.Minute {
			t.Fatal("the cluster does not form:", err)
		}
	}
}

func (c natsCluster) flags(workers string) []string {
	return []string{"--nats", c.urls, "--creds", c.credentials, "--workers", workers}
}

// killLeader kills the node that serves a stream.
func (c natsCluster) killLeader(t *testing.T, stream string) {
	for start := time.Now(); time.Since(start) < 5*time.Minute; time.Sleep(10 * time.Millisecond) {
		if s, err := c.js.Stream(t.Context(), stream); err == nil && s.CachedInfo().Cluster.Leader != "" {
			must(0, c.nodes[s.CachedInfo().Cluster.Leader].Process.Kill())
			return
		}
	}
	t.Fatal("no node serves", stream)
}

// The accounts here have the allowances that the manual asks for.

func TestLadderOutlastsAKilledNodeOfThree(t *testing.T) {
	t.Parallel()
	l, c := newLadder(t), startCluster(t, 4_500_000_000)
	for range 2 {
		l.start(append([]string{"worker"}, c.flags("1")...)...)
	}
	run := l.run(c.flags("0")...)
	l.await(40)
	c.killLeader(t, "sandtable-default-jobs")
	if l.pool().Games == ladderGames {
		t.Fatal("the ladder was over before the node died")
	}
	l.wantSame(run)
}

func TestSmallAccountOnAClusterGetsOneCopyOfTheQueue(t *testing.T) {
	t.Parallel()
	l, c := newLadder(t), startCluster(t, 1_500_000_000)
	l.start(append([]string{"worker"}, c.flags("1")...)...)
	l.run(c.flags("0")...)
	l.await(1)
}
