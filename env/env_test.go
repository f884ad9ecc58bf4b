package env_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sandtable/sandtable/env"
)

func TestEnvEpisode(t *testing.T) {
	e := env.NewEnv(duelGame(1, 99), env.Options{Recording: true})
	if _, err := e.Step(0); !refused(err) {
		t.Errorf("a step before the reset gives %v", err)
	}
	if now := e.Reset(seed); now.Seat != 0 || !slices.Equal(now.ActionMask, []bool{true, true, false, false}) {
		t.Errorf("the start is %+v", now)
	}
	now, _ := e.Play("right")
	if now.Seat != 1 || now.Observation.Globals[1] != 0 || now.Done() {
		t.Errorf("seat 1 gets %+v", now)
	}
	before := fmt.Sprint(now)
	if now, err := e.Step(3); !refused(err) || fmt.Sprint(now) != before {
		t.Errorf("a masked entry gives %v and %+v", err, now)
	}
	now, _ = e.Step(1)
	if now.Rewards != [2]float32{1, -1} || !now.Terminated || now.Truncated || now.Seat != env.Nobody || slices.Contains(now.ActionMask, true) {
		t.Errorf("the end is %+v", now)
	}
	if _, err := e.Step(0); !refused(err) || len(readBack(t, e.Referee()).Entries) != 3 {
		t.Errorf("a step after the end gives %v", err)
	}
}

func TestEnvTruncates(t *testing.T) {
	e := env.NewEnv(duelGame(1, 2), env.Options{})
	e.Reset(seed)
	now, _ := e.Step(0)
	if !now.Truncated || now.Terminated || now.Rewards != [2]float32{} || now.Seat != 1 || len(now.Observation.Links) != 3 || slices.Contains(now.ActionMask, true) {
		t.Errorf("the end is %+v", now)
	}
}

func TestEnvStepsDoNotAllocate(t *testing.T) {
	batch, _ := env.NewBatch(duelGame(99, 999), 2, 1)
	batch.Reset(seed)
	entries := []int{0, 1}
	if n := testing.AllocsPerRun(50, func() { _ = batch.Step(entries) }); n > 0 {
		t.Errorf("a step allocates %v times", n)
	}
}

func padded[T any](values []T, length int, with T) []T {
	return slices.Concat(values, slices.Repeat([]T{with}, length-len(values)))
}

func TestBatchEqualsSingleEnvs(t *testing.T) {
	const size = 5
	for _, c := range []struct{ limit, workers int }{{99, 1}, {99, 3}, {5, 8}} {
		game, rng := duelGame(2, c.limit), seed.Rand()
		batch, _ := env.NewBatch(game, size, c.workers)
		batch.Reset(env.RandomSeed())
		batch.Reset(seed)
		var envs [size]*env.Env
		var nows [size]*env.Timestep
		var episodes [size]int
		entries := make([]int, size)
		for range 40 {
			for i := range size {
				if envs[i] == nil || nows[i].Done() {
					envs[i] = env.NewEnv(game, env.Options{})
					nows[i] = envs[i].Reset(seed.Derive("episode", episodes[i]*size+i))
					episodes[i]++
				} else {
					nows[i], _ = envs[i].Step(entries[i])
				}
				compareRow(t, batch, i, nows[i])
				if entries[i] = 99; !nows[i].Done() {
					entries[i] = rng.IntN(len(nows[i].Observation.Links))
				}
			}
			if bad := append(entries[:size-1:size-1], 3); !nows[size-1].Done() && !refused(batch.Step(bad)) {
				t.Fatal("a masked entry is taken")
			}
			if err := batch.Step(entries); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func compareRow(t *testing.T, b *env.Batch, i int, now *env.Timestep) {
	t.Helper()
	obs := now.Observation
	var links []int32
	for _, link := range obs.Links {
		links = append(links, link.Actor, link.Target)
	}
	got := fmt.Sprint(b.Seats[i], b.Rewards[i], b.Terminated[i], b.Truncated[i], b.ActionMask[4*i:][:4],
		b.Globals[2*i:][:2], b.Entities[6*i:][:6], b.EntityMask[3*i:][:3], b.Menu[4*i:][:4], b.MenuLinks[8*i:][:8])
	want := fmt.Sprint(now.Seat, now.Rewards, now.Terminated, now.Truncated, now.ActionMask,
		padded(obs.Globals, 2, 0), padded(obs.Entities, 6, 0), padded(slices.Repeat([]bool{true}, len(obs.Entities)/2), 3, false),
		padded(obs.Menu, 4, 0), padded(links, 8, env.NoEntity))
	if got != want {
		t.Fatalf("environment %d:\ngot  %s\nwant %s", i, got, want)
	}
}

func TestBatchRefusesWrongUse(t *testing.T) {
	if _, err := env.NewBatch(duelGame(1, 9), 0, 1); err == nil {
		t.Error("an empty batch is made")
	}
	batch, _ := env.NewBatch(duelGame(1, 9), 1, 1)
	if !refused(batch.Step([]int{0})) {
		t.Error("a step is taken before the reset")
	}
	if batch.Reset(seed); batch.Step(nil) == nil {
		t.Error("a step is taken without entries")
	}
}
