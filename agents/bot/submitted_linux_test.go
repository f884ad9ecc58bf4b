package bot

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sandtable/sandtable/env"
)

func submit(t testing.TB, archive *Archive, err error) *Program {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	program, err := Submitted(archive.Hash, 0, func() (*Archive, error) { return archive, nil })
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestAFailedBuildSaysWhy(t *testing.T) {
	for build, words := range map[string]string{
		"echo no such header > /dev/stderr; false": "exit status 1\nno such header",
		"truncate -s 1T sparse":                    "too large",
	} {
		archive, err := ReadZip(zipOf(t, "bot.yaml", "run: ./bot\nbuild: "+build))
		err = submit(t, archive, err).NewAgent(Clock{}).Start(t.Context(), Seating{})
		if _, own := errors.AsType[*StartError](err); !own || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: got %v, want %q", build, err, words)
		}
		if left, _ := filepath.Glob(os.Getenv("XDG_CACHE_HOME") + "/sandtable/bots/*/*"); len(left) > 0 {
			t.Errorf("%s: it left %v", build, left)
		}
	}
}

func TestAConfinedBotIsPausedBetweenRequests(t *testing.T) {
	const counts = "import json, sys, threading, time\n" +
		"def count():\n  while True: time.sleep(0.001); print(file=sys.stderr, flush=True)\n" +
		"threading.Thread(target=count, daemon=True).start()\n" +
		"for line in sys.stdin: print(json.dumps({'id': json.loads(line)['id']}), flush=True)\n"
	archive, err := ReadZip(zipOf(t, "bot.yaml", "run: python3 bot.py", "bot.py", counts))
	agent := submit(t, archive, err).NewAgent(Clock{})
	defer agent.Close()
	if err := agent.Start(t.Context(), Seating{Game: env.NewReferee(pigForBots(t), env.Seed{}.Deal(0), env.Options{}).Game()}); err != nil {
		t.Fatal(err)
	}
	for quiet, deadline := 0, time.Now().Add(time.Minute); quiet < 10; time.Sleep(20 * time.Millisecond) {
		if quiet++; agent.Log() != "" {
			quiet = 0
		}
		if time.Now().After(deadline) {
			t.Fatal("it runs on")
		}
	}
	if err := agent.End(t.Context(), 1); err != nil {
		t.Errorf("it does not wake: %v", err)
	}
}

// treeCPU returns the CPU time of a process and its living descendants.
func treeCPU(pid int) time.Duration {
	var own unix.Timespec
	_ = unix.ClockGettime(int32(^pid<<3|2), &own) // The clock of clock_getcpuclockid(3).
	total := time.Duration(own.Nano())
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(text)) {
			pid, _ := strconv.Atoi(child)
			total += treeCPU(pid)
		}
	}
	return total
}

// BenchmarkConfinement has the C starter start and play Pig, by turns as a plain program and confined.
// It reports medians of the CPU time of all processes together, and of a start's wall time.
func BenchmarkConfinement(b *testing.B) {
	path := filepath.Join(b.TempDir(), "bot")
	if output, err := exec.Command("cc", "-O2", "-o", path, "../../docs/starters/c/bot.c").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	plain, err := Find(path, "")
	if err != nil {
		b.Fatal(err)
	}
	archive, err := Pack("../../docs/starters/c")
	programs := map[string]*Program{"plain": plain, "confined": submit(b, archive, err)}
	figures := map[string][]float64{}
	note := func(unit string, value float64) { figures[unit] = append(figures[unit], value) }
	for b.Loop() {
		for name, program := range programs {
			before, began := treeCPU(os.Getpid()), time.Now()
			conn, err := program.launch(b.Context(), startUpTime)
			if err != nil {
				b.Fatal(err)
			}
			note(name+"-wall-ms/start", time.Since(began).Seconds()*1e3)
			started := treeCPU(os.Getpid())
			note(name+"-ms/start", (started-before).Seconds()*1e3)
			agent := &Agent{program: program, clock: Clock{}.orDefault(), conn: conn}
			for n := range 20 {
				if _, forfeit := playBot(b, agent, n); forfeit != nil {
					b.Fatal(forfeit)
				}
			}
			note(name+"-µs/exchange", (treeCPU(os.Getpid())-started).Seconds()*1e6/float64(conn.id))
			agent.Close()
		}
	}
	for unit, values := range figures {
		b.ReportMetric(slices.Sorted(slices.Values(values))[len(values)/2], unit)
	}
}
