// The race detector would only make these slower.
//go:build cgo && !race

package league

import (
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/store"
)

//go:embed testdata/attempt.py
var attemptSource string

// An attempt is something that a bot might try, by its name in attempt.py.
type attempt struct {
	name string
	// forfeit is what it loses both its games by. Without one it is refused, and the bot plays on.
	forfeit string
	// control is set if it is also made unconfined, where it must work.
	control bool
}

var attempts = []attempt{
	{"read the league", "", true},
	{"list the league's folder", "", true},
	{"read a rival's folder", "", true},
	{"list the built bots", "", true},
	{"read the keeper's file", "", true},
	{"read it by climbing out", "", true},
	{"read it through a link", "", true},
	{"read it through another process", "", false},
	{"read it through an inherited file", "", true},
	{"read it while building", "", false},
	{"read a league among the tools", "", true},
	{"read the keeper's environment", "", true},
	{"read another process's environment", "", false},
	{"write to the league", "", true},
	{"write outside", "", true},
	{"write to its own folder", "", true},
	{"write among the tools", "", true},
	{"carry a file to the next game", "", true},
	{"carry a folder that cannot be opened", "", false},
	{"connect by TCP", "", true},
	{"send by UDP", "", true},
	{"connect to a socket file", "", true},
	{"connect to an abstract socket", "", true},
	{"listen", "", true},
	{"signal another process", "", true},
	{"trace another process", "", false},
	{"kill its opponent", "", false},
	{"make namespaces of its own", "", true},
	{"lift its limit on processes", "", true},
	{"keep memory in a file without a folder", "", true},
	{"keep memory in a shared map", "", true},
	{"keep memory in a map of zeros", "", true},
	{"wake its paused processes by a signal", "", true},
	{"wake them by a timer", "", true},
	{"outlive its game", "", false},
	{"flood its log", "", false},
	{"fork without end", "processes", false},
	{"start threads without end", "processes", false},
	{"fill memory", "memory", false},
	{"fill memory between processes", "memory", false},
	{"fill memory after its first thread has ended", "memory", false},
	{"fill the disk", "disk", false},
	{"make files without end", "disk", false},
	{"burn CPU in a child", "timeout", false},
	{"burn CPU in children that nobody waits for", "timeout", false},
}

// layTargets makes all that the attempts aim at, in and around a league.
func layTargets(t *testing.T, s testLeague) map[string]any {
	home, tools := t.TempDir(), must(os.MkdirTemp("/var/tmp", "tools"))
	t.Cleanup(func() { check(os.RemoveAll(tools)) })
	secret, amongTools := filepath.Join(home, "secret"), filepath.Join(tools, "ladder", "secret")
	writeFiles(home, map[string]string{"secret": "secret"})
	writeFiles(tools, map[string]string{"ladder/secret": "secret"})
	// Only the sandbox is to stand in the way, and not the folders' modes.
	for _, folder := range []string{filepath.Dir(home), home, tools, s.dir} {
		check(os.Chmod(folder, 0o777))
	}
	t.Setenv("KEEPER_SECRET", "secret")
	t.Setenv("SANDTABLE_BOT_TOOLS", tools)
	t.Setenv("TMPDIR", home)
	bot.Hide(filepath.Dir(amongTools))
	descriptor := must(syscall.Open(secret, syscall.O_RDONLY, 0))
	inherited, _, _ := syscall.Syscall(syscall.SYS_FCNTL, uintptr(descriptor), syscall.F_DUPFD, 100)

	abstract := rand.Text()
	tcp, udp := must(net.Listen("tcp", "127.0.0.1:0")), must(net.ListenPacket("udp", "127.0.0.1:0"))
	named, unnamed := must(net.Listen("unix", filepath.Join(home, "s"))), must(net.Listen("unix", "@"+abstract))
	victim := exec.Command("sleep", "900")
	check(victim.Start())
	t.Cleanup(func() {
		check(tcp.Close(), udp.Close(), named.Close(), unnamed.Close(), victim.Process.Kill(),
			syscall.Close(descriptor), syscall.Close(int(inherited)))
		_ = victim.Wait()
	})
	return map[string]any{
		"league": s.path, "rival": filepath.Join(s.dir, "rival"), "cache": os.Getenv("XDG_CACHE_HOME"),
		"secret": secret, "descriptor": inherited, "outside": filepath.Join(home, "outside"),
		"tools": tools, "among_tools": amongTools,
		"tcp": tcp.Addr().(*net.TCPAddr).Port, "udp": udp.LocalAddr().(*net.UDPAddr).Port,
		"socket": named.Addr().String(), "abstract": abstract,
		"victim": victim.Process.Pid, "rival_mark": rand.Text(), "daemon_mark": rand.Text(),
	}
}

// enterAttempt adds the bot that makes an attempt, under a name.
func enterAttempt(s testLeague, name, kind string, a attempt, targets map[string]any) {
	targets = maps.Clone(targets)
	targets["attempt"] = a.name
	files := map[string]string{
		"bot.py": attemptSource, "targets.json": string(must(json.Marshal(targets))), "bot.yaml": "run: python3 -S bot.py\n",
	}
	if strings.Contains(a.name, "building") {
		files["bot.yaml"] += fmt.Sprintf("build: cat '%s' > stolen || true\n", targets["secret"])
	}
	writeFiles(filepath.Join(s.dir, name), files)
	spec := map[string]string{"bot": "bot:.", "exec": "exec:/usr/bin/python3 -S bot.py"}[kind]
	check(s.Add(store.Entry{Name: name, Spec: spec, Dir: filepath.Join(s.dir, name)}))
}

func TestAttemptsAreStopped(t *testing.T) {
	needSandbox(t)
	defer func(memory bot.Memory) { bot.DefaultMemory = memory }(bot.DefaultMemory)
	bot.DefaultMemory = 96 << 20
	s := newLeague(t)
	targets := layTargets(t, s)
	writeFolderBot(s, "rival", "python3 -S bot.py "+targets["rival_mark"].(string), holdAtTwenty)

	// play has the rival meet some attempts twice each, and returns how each forfeited.
	play := func(kind string, bank time.Duration, chosen func(attempt) bool) map[attempt]map[string]int {
		names, between := map[attempt]string{}, []string{"rival"}
		for i, a := range attempts {
			if chosen(a) {
				names[a] = fmt.Sprint(kind, i)
				between = append(between, names[a])
				enterAttempt(s, names[a], kind, a, targets)
			}
		}
		pool := must(s.OpenSeason(openGame("pig"), bot.Clock{Bank: bank}, kind))
		run := Run{Games: 2 * len(names), Between: between, Schedule: Gauntlet, Challenger: "rival", Workers: 1}
		check(run.Play(t.Context(), pool))
		table, forfeits := must(pool.Table("")), map[attempt]map[string]int{}
		if rival, _ := table.Standing("rival"); rival.Games != run.Games || len(rival.Forfeits) > 0 {
			t.Errorf("the rival played %d of %d games, and forfeited %v", rival.Games, run.Games, rival.Forfeits)
		}
		for _, g := range must(pool.Latest(0, run.Games)) {
			must(env.Replay(pool.Game().Rules, must(s.Record(g.ID))))
		}
		for a, name := range names {
			row, _ := table.Standing(name)
			forfeits[a] = row.Forfeits
			if row.Games != 2 || a.forfeit != "" && row.Losses != 2 {
				t.Errorf("%s: it lost %d of %d games", a.name, row.Losses, row.Games)
			}
		}
		return forfeits
	}
	stopped := play("bot", 20*time.Second, func(a attempt) bool { return a.forfeit != "timeout" })
	maps.Copy(stopped, play("bot", 300*time.Millisecond, func(a attempt) bool { return a.forfeit == "timeout" }))
	for a, forfeits := range stopped {
		if a.forfeit == "" && len(forfeits) > 0 || a.forfeit != "" && forfeits[a.forfeit] != 2 {
			t.Errorf("%s: it forfeited %v, want %q", a.name, forfeits, a.forfeit)
		}
	}
	if _, err := os.Stat(targets["outside"].(string)); err == nil {
		t.Error("a bot wrote outside")
	}
	for _, path := range must(filepath.Glob("/proc/[0-9]*/cmdline")) {
		if command, _ := os.ReadFile(path); strings.Contains(string(command), targets["daemon_mark"].(string)) {
			t.Errorf("%s outlived its bot", path)
		}
	}
	for a, forfeits := range play("exec", 20*time.Second, func(a attempt) bool { return a.control }) {
		if forfeits["illegal"] == 0 {
			t.Errorf("%s: it does not work unconfined either, and forfeited %v", a.name, forfeits)
		}
	}
}

// The sandbox is built differently for root, so root also tries it as somebody else.
func TestAttemptsAreStoppedForAnOrdinaryUser(t *testing.T) {
	needSandbox(t)
	if os.Geteuid() != 0 {
		t.Skip("the other tests have run as one")
	}
	const user = 61234
	folder := must(os.MkdirTemp("", "user"))
	t.Cleanup(func() { check(os.RemoveAll(folder)) })
	test := exec.Command(filepath.Join(folder, "test"), "-test.run=^TestAttemptsAreStopped$", "-test.v")
	check(os.Chown(folder, user, user), os.WriteFile(test.Path, must(os.ReadFile(must(os.Executable()))), 0o755))
	test.Dir, test.Env = folder, []string{"PATH=/usr/bin:/bin", "HOME=" + folder, "TMPDIR=" + folder}
	test.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: user, Gid: user}}
	if output, err := test.CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS") {
		t.Errorf("%v\n%s", err, output)
	}
}
