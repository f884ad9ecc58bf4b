package process

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

// ask sends a line, and waits for one.
func ask(t *testing.T, p *Process, budget Budget) (reply string, left Budget, err error) {
	left, err = p.Within(t.Context(), budget, func() error {
		p.Send([]byte("\n"))
		line, err := p.Receive()
		reply = string(line)
		return err
	})
	return reply, left, err
}

var ample = Budget{time.Minute, time.Minute}

func TestSleepCostsNoCPU(t *testing.T) {
	p := start(t, `read x; echo up; read x; sleep 0.5; echo done; read x`)
	_, _, _ = ask(t, p, ample)
	_, left, err := ask(t, p, Budget{200 * time.Millisecond, time.Minute})
	if err != nil || left.Waiting == time.Minute {
		t.Errorf("%+v is left, with %v", left, err)
	}
}

func TestEveryDescendantIsCharged(t *testing.T) {
	const spin = `while :; do :; done`
	for name, script := range map[string]string{
		"itself":      spin,
		"a child":     `(` + spin + `) & sleep 600`,
		"a daemon":    `(setsid sh -c '` + spin + `' &); sleep 600`,
		"brief forks": `while :; do sh -c 'i=0; while [ $i -lt 500 ]; do i=$((i+1)); done'; done`,
	} {
		_, left, err := ask(t, start(t, script), Budget{100 * time.Millisecond, time.Minute})
		if !errors.Is(err, ErrTimeout) || left.CPU > 0 {
			t.Errorf("%s leaves %+v, with %v", name, left, err)
		}
	}
}

func TestNothingRunsBetweenRequests(t *testing.T) {
	p := start(t, `setsid sh -c 'while :; do :; done' & while read x; do echo $!; done`)
	child, _, _ := ask(t, p, ample)
	state := func() string {
		text, _ := os.ReadFile("/proc/" + child + "/stat")
		return strings.Fields(string(text))[2]
	}
	for deadline := time.Now().Add(time.Minute); state() != "T"; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the child runs on")
		}
	}
	if again, _, err := ask(t, p, ample); again != child || err != nil {
		t.Errorf("after the pause it says %q, with %v", again, err)
	}
}

func TestWhatRunsDespiteThePauseIsCharged(t *testing.T) {
	p := start(t, `read x; echo up; i=0; while [ $i -lt 100000 ]; do i=$((i+1)); done; echo done; read x; echo again; read x`)
	_, _, _ = ask(t, p, ample)
	p.meter.release()
	if _, err := p.Receive(); err != nil {
		t.Fatal(err)
	}
	if _, left, _ := ask(t, p, ample); ample.CPU-left.CPU < 10*time.Millisecond {
		t.Errorf("its count to 100,000 cost %v", ample.CPU-left.CPU)
	}
}

func TestAProgramCannotOpenOurMemory(t *testing.T) {
	p := start(t, fmt.Sprintf(`read x; if (exec </proc/%d/mem) 2>/dev/null; then echo open; else echo shut; fi`, os.Getpid()))
	if reply, _, err := ask(t, p, ample); reply != "shut" {
		t.Errorf("it is %s, with %v", reply, err)
	}
}
