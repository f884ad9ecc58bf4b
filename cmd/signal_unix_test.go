//go:build unix

package cmd

import (
	"os"
	"os/exec"
	ossignal "os/signal"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"
)

// stopDataset sends a signal to an endless 'dataset --force' once it is well under way,
// and returns the files that it leaves beside the games.npz that it was to replace.
func stopDataset(t *testing.T, signal syscall.Signal) []string {
	folder, mark := t.TempDir(), filepath.Join(t.TempDir(), "starts")
	out := filepath.Join(folder, "games.npz")
	if err := os.WriteFile(out, []byte("whole"), 0o666); err != nil {
		t.Fatal(err)
	}
	// This bot leaves a mark and forfeits, and is started again for each game.
	bot := filepath.Join(t.TempDir(), "bot.sh")
	script := `read hello; echo '{"id":1,"name":"quitter"}'; echo >> ` + mark
	if err := os.WriteFile(bot, []byte(script), 0o666); err != nil {
		t.Fatal(err)
	}
	command := exec.Command("sandtable", "dataset", "pig", "exec:sh "+bot, "random", "--games", "1000000000",
		"--workers", "1", "--out", out, "--force")
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	const gamesUnderWay = 8 // More than a worker may run ahead.
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if starts, _ := os.ReadFile(mark); len(starts) > gamesUnderWay {
			break
		}
	}
	_ = command.Process.Signal(signal)
	_ = command.Wait()
	if content, _ := os.ReadFile(out); string(content) != "whole" {
		t.Errorf("after %v, a part has replaced the whole file", signal)
	}
	files, _ := os.ReadDir(folder)
	var names []string
	for _, file := range files {
		names = append(names, file.Name())
	}
	return names
}

func TestAStoppedDatasetLosesNothingAndLeavesNoSpool(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGKILL} {
		want := []string{"games.npz", "games.part1.npz"}
		if signal == syscall.SIGKILL {
			want = want[:1]
		}
		if signal == syscall.SIGHUP && ossignal.Ignored(signal) {
			continue // The tests run under nohup, which the command respects.
		}
		if got := stopDataset(t, signal); !slices.Equal(got, want) {
			t.Errorf("after %v the folder holds %v, want %v", signal, got, want)
		}
	}
}
