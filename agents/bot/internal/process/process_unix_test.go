//go:build unix

package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// TestMain lets the test binary play the parts that a shell cannot.
func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case "host":
		host(os.Args[1])
	case "daemon":
		daemon := exec.Command("sleep", "60")
		daemon.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		if daemon.Start() == nil {
			fmt.Println(daemon.Process.Pid)
		}
	default:
		m.Run()
	}
}

// host runs a script on a clock of one second, and prints each of its lines until one is "done".
func host(script string) {
	p, err := Start(shell(script))
	if err == nil {
		_, err = p.Within(context.Background(), Budget{time.Second, time.Second}, func() error {
			for {
				line, err := p.Receive()
				if err != nil || string(line) == "done" {
					return err
				}
				fmt.Println(string(line))
			}
		})
	}
	fmt.Println(err)
}

func shell(script string) Command {
	return Command{Path: "/bin/sh", Args: []string{"-c", script, os.Args[0]}}
}

func start(t *testing.T, script string) *Process {
	t.Helper()
	p, err := Start(shell(script))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.Stop() })
	return p
}

func startHost(t *testing.T, script string) (*os.Process, io.Reader) {
	t.Helper()
	cmd := exec.Command(os.Args[0], script, "host")
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	return cmd.Process, out
}

func receivePID(t *testing.T, p *Process) int {
	t.Helper()
	line, _ := p.Receive()
	pid, err := strconv.Atoi(string(line))
	if err != nil {
		t.Fatal(err)
	}
	return pid
}

func awaitDeath(t *testing.T, pid int) {
	t.Helper()
	for range 1000 {
		if syscall.Kill(pid, 0) != nil {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	_ = syscall.Kill(pid, syscall.SIGKILL)
	t.Errorf("process %d lives on", pid)
}

func TestLinesAsOtherSystemsWriteThem(t *testing.T) {
	p := start(t, `printf '\357\273\277one\r\n\r\n \n two \nthr'`)
	for _, want := range []string{"one <nil>", "two <nil>", "thr " + ErrClosed.Error(), " " + ErrClosed.Error()} {
		line, err := p.Receive()
		if got := fmt.Sprintf("%s %v", line, err); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLongestLine(t *testing.T) {
	for _, c := range []struct {
		bytes int
		end   string
		want  error
	}{{MaxLine, `\r\n`, nil}, {MaxLine + 1, `\n`, ErrTooLong}, {3 * MaxLine, ``, ErrTooLong}} {
		p := start(t, fmt.Sprintf(`head -c %d /dev/zero; printf '%s'; cat`, c.bytes, c.end))
		if line, err := p.Receive(); !errors.Is(err, c.want) || err == nil && len(line) != c.bytes {
			t.Errorf("a line of %d bytes gives %d and %v", c.bytes, len(line), err)
		}
	}
}

func TestFloodOnStandardErrorKeepsItsEnd(t *testing.T) {
	p := start(t, `head -c 20000000 /dev/zero >&2; echo last words >&2; exit 3`)
	if status, err := p.Wait(time.Minute); status != "exit status 3" || err != nil {
		t.Errorf("it ended with %q, %v", status, err)
	}
	if stderr := p.Stop(); len(stderr) != tailBytes || !strings.HasSuffix(stderr, "last words\n") {
		t.Errorf("%d bytes are kept", len(stderr))
	}
}

func TestProgramThatNeverReadsRunsOutOfTime(t *testing.T) {
	p := start(t, `sleep 60`)
	_, err := p.Within(t.Context(), Budget{time.Minute, 30 * time.Millisecond}, func() error {
		p.Send(make([]byte, 8*MaxLine))
		return nil
	})
	if status, _ := p.Wait(time.Minute); !errors.Is(err, ErrTimeout) || status != "signal: killed" {
		t.Errorf("got %v and %q", err, status)
	}
}

func TestChildrenEndWithTheProgram(t *testing.T) {
	scripts := map[string]string{"exits": `sleep 60 & echo $!`, "is stopped": `trap '' HUP TERM; sleep 60 & echo $!; wait`}
	if runtime.GOOS == "linux" {
		scripts["has a daemon"] = `"$0" daemon; sleep 60`
	}
	for name, script := range scripts {
		t.Run(name, func(t *testing.T) {
			p := start(t, script)
			child := receivePID(t, p)
			if name != "exits" {
				p.Stop()
			}
			awaitDeath(t, child)
		})
	}
}

func TestNothingOutlivesAKilledHost(t *testing.T) {
	host, out := startHost(t, `trap '' HUP TERM PIPE; sleep 60 & echo $$ $!; wait`)
	var program, child int
	if _, err := fmt.Fscan(out, &program, &child); err != nil {
		t.Fatal(err)
	}
	if err := host.Kill(); err != nil {
		t.Fatal(err)
	}
	awaitDeath(t, program)
	awaitDeath(t, child)
}

func TestEndedKeeperIsNotTheProgramsFault(t *testing.T) {
	p := start(t, `echo $$; echo $PPID; sleep 60`)
	program, keeper := receivePID(t, p), receivePID(t, p)
	if err := syscall.Kill(keeper, syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if status, err := p.Wait(time.Minute); err == nil {
		t.Errorf("the program is said to have ended with %q", status)
	}
	awaitDeath(t, program)
}

func TestStoppedHostChargesNoTime(t *testing.T) {
	host, out := startHost(t, `echo ready; sleep 0.3; echo done; sleep 60`)
	var word string
	if _, err := fmt.Fscan(out, &word); err != nil || host.Signal(syscall.SIGSTOP) != nil {
		t.Fatal("the host did not get going:", err)
	}
	time.Sleep(1500 * time.Millisecond)
	if err := host.Signal(syscall.SIGCONT); err != nil {
		t.Fatal(err)
	}
	if rest, _ := io.ReadAll(out); strings.TrimSpace(string(rest)) != "<nil>" {
		t.Errorf("the host says %q", rest)
	}
}
