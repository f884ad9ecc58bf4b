package dataset

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env/games"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newJob(game string, count int) Job {
	job := Job{Game: must(games.New().Open(game, nil)), Games: count, Workers: 2, Seed: "1", Progress: func(int) {}}
	for i, spec := range []string{"scripted", "random"} {
		job.Players[i] = must(agents.New(spec, job.Game.Rules, agents.Options{}))
	}
	return job
}

// readArray reads one with the standard library, which checks its size and checksum.
func readArray[T int8 | int32 | float32](t *testing.T, path, name, shape string) []T {
	t.Helper()
	archive := must(zip.OpenReader(path))
	defer archive.Close()
	content := must(io.ReadAll(must(archive.Open(name + ".npy"))))
	header, data, _ := bytes.Cut(content[10:], []byte("\n"))
	if !bytes.Contains(header, []byte("'shape': ("+shape+")")) || (len(content)-len(data))%64 != 0 {
		t.Errorf("%s has the header %s, want the shape %s", name, header, shape)
	}
	values := make([]T, len(data)/binary.Size(T(0)))
	must(binary.Decode(data, binary.LittleEndian, values))
	return values
}

func TestTheRowsAgreeWithOneAnother(t *testing.T) {
	job, path := newJob("battle", 3), filepath.Join(t.TempDir(), "games.npz")
	summary := must(job.Write(t.Context(), path))
	rows, width := fmt.Sprint(summary.Decisions, ","), job.Game.Scenario.Info().MaxMenu
	masks := readArray[int8](t, path, "action_mask", fmt.Sprint(rows, width, ","))
	policies := readArray[float32](t, path, "policy", fmt.Sprint(rows, width, ","))
	numbers, seats := readArray[int32](t, path, "game", rows), readArray[int8](t, path, "seat", rows)
	players, outcomes := readArray[int8](t, path, "agent", rows), readArray[float32](t, path, "outcome", rows)
	firstSeatScores := map[int32]float32{}
	for row, entry := range readArray[int32](t, path, "action", rows) {
		at := row*width + int(entry)
		if masks[at] != 1 || policies[at] != 1 || players[row] != seats[row]^int8(numbers[row]%2) {
			t.Fatalf("row %d: mask %d, policy %v, agent %d in seat %d", row, masks[at], policies[at], players[row], seats[row])
		}
		score := outcomes[row]
		if seats[row] == 1 {
			score = 1 - score
		}
		if known, ok := firstSeatScores[numbers[row]]; ok && known != score {
			t.Fatalf("game %d has two results", numbers[row])
		}
		firstSeatScores[numbers[row]] = score
	}
	if len(firstSeatScores) != 3 || !slices.IsSorted(numbers) {
		t.Errorf("the games are %v", slices.Compact(numbers))
	}
}

func TestAPartNeverReplacesAFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "games.npz")
	for _, want := range []string{"games.npz", "games.part1.npz", "games.part2.npz"} {
		ctx, stop := context.WithCancel(t.Context())
		job := newJob("pig", 1_000_000)
		job.Replace, job.Progress = true, func(int) { stop() }
		summary, err := job.Write(ctx, path)
		if !errors.Is(err, context.Canceled) || summary.File != filepath.Join(folder, want) {
			t.Fatalf("%+v, %v", summary, err)
		}
		numbers := readArray[int32](t, summary.File, "game", fmt.Sprint(summary.Decisions, ","))
		if int(numbers[len(numbers)-1]) != summary.Games-1 {
			t.Errorf("%d games end with number %d", summary.Games, numbers[len(numbers)-1])
		}
	}
	whole := newJob("pig", 2)
	whole.Replace = true
	if summary := must(whole.Write(t.Context(), path)); summary.File != path || len(must(os.ReadDir(folder))) != 3 {
		t.Errorf("the whole data set is %+v", summary)
	}
}

func TestChecksumsJoin(t *testing.T) {
	text := bytes.Repeat([]byte("sandtable\x00\xff"), 10_000)
	want := crc32.ChecksumIEEE(text)
	for _, cut := range []int{0, 1, 128, 44_465, len(text) - 1, len(text)} {
		first, second := crc32.ChecksumIEEE(text[:cut]), crc32.ChecksumIEEE(text[cut:])
		if got := joinChecksums(first, second, int64(len(text)-cut)); got != want {
			t.Errorf("cut at %d: got %x, want %x", cut, got, want)
		}
	}
}
