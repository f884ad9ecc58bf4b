package cmd

import (
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A desk is a user's home and display, with a browser that only notes what it is to open.
type desk struct {
	*testing.T
	home string
}

func newDesk(t *testing.T) desk {
	d := desk{t, t.TempDir()}
	browser := "#!/bin/sh\necho \"$1\" >\"$HOME/opening\" && mv \"$HOME/opening\" \"$HOME/opened\"\n"
	if err := os.WriteFile(filepath.Join(d.home, "xdg-open"), []byte(browser), 0o755); err != nil {
		t.Fatal(err)
	}
	return d
}

func (d desk) command(display string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(d.Context(), 2*time.Minute)
	d.Cleanup(cancel)
	c := exec.CommandContext(ctx, "sandtable")
	c.Env = []string{"HOME=" + d.home, "PATH=" + d.home + ":" + os.Getenv("PATH"), "DISPLAY=" + display}
	return c
}

// doubleClick starts the program as a file manager does, and wants the browser to be sent to the page.
func (d desk) doubleClick() *exec.Cmd {
	c, opened := d.command(":0"), filepath.Join(d.home, "opened")
	_ = os.Remove(opened)
	if err := c.Start(); err != nil {
		d.Fatal(err)
	}
	d.Cleanup(func() { _ = c.Wait() })
	var url []byte
	for start := time.Now(); len(url) == 0; url, _ = os.ReadFile(opened) {
		if time.Sleep(10 * time.Millisecond); time.Since(start) > 2*time.Minute {
			d.Fatal("no browser is opened")
		}
	}
	answer, err := http.Get(strings.TrimSpace(string(url)))
	if err != nil {
		d.Fatal(err)
	}
	defer answer.Body.Close()
	if page, _ := io.ReadAll(answer.Body); !strings.Contains(string(page), "<title>Sandtable") {
		d.Errorf("the browser gets %s: %s", answer.Status, page)
	}
	return c
}

func TestDoubleClickOpensThePageAndTakesOverFromTheLast(t *testing.T) {
	d := newDesk(t)
	first := d.doubleClick()
	d.doubleClick()
	if _ = first.Wait(); !first.ProcessState.Exited() {
		t.Errorf("the first start ended with %v", first.ProcessState)
	}
}

func TestScriptsGetHelpAndNoPage(t *testing.T) {
	d := newDesk(t)
	log, err := os.Create(filepath.Join(d.home, "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	piped, err := d.command(":0").Output()
	if err != nil || !strings.Contains(string(piped), "Playing:") {
		t.Errorf("a pipe gets %q, with %v", piped, err)
	}
	headless := d.command("")
	headless.Stdout = log
	err = headless.Run()
	if logged, _ := os.ReadFile(log.Name()); err != nil || !strings.Contains(string(logged), "Playing:") {
		t.Errorf("without a display the log gets %q, with %v", logged, err)
	}
}
