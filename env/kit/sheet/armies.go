package sheet

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/env"
)

// Armies is the "armies" of a scenario, for a game whose army is an A: a list
// with an entry for each seat, or one {pool: [...]} that both draw from. An entry
// is an army, the name or path of one, or {pool: [...]} of these.
type Armies[A any] struct {
	// Pools holds what each seat may field, once Open has run. Seats that draw
	// from one pool share its armies.
	Pools   [2][]*A
	written Mark
}

// UnmarshalSheet notes where the armies are written, for Open.
func (a *Armies[A]) UnmarshalSheet(at Mark) error {
	a.written = at
	return nil
}

// Open fills the pools, from the source's own armies if it has any. It calls
// check, unless that is nil, once on each army, which it may also complete.
func (a *Armies[A]) Open(source env.Source, rules string, check func(*A) error) error {
	r := armyReader[A]{source: source, rules: rules, check: check, opened: map[string]*A{}}
	var err error
	switch {
	case len(source.Armies) > 0:
		if len(source.Armies) != len(a.Pools) {
			return fmt.Errorf("a game takes two armies, one for each seat, not %d", len(source.Armies))
		}
		for seat := 0; seat < len(a.Pools) && err == nil; seat++ {
			a.Pools[seat] = make([]*A, 1)
			a.Pools[seat][0], err = readArmy(source.Armies[seat], rules, check)
		}
	case a.written == Mark{}:
		return fmt.Errorf("%s:1: \"armies\" is missing", source.Name)
	case a.written.Has("pool"):
		a.Pools[0], err = r.pool(a.written)
		a.Pools[1] = a.Pools[0]
	default:
		var seats [2]Mark
		err = a.written.Decode(&seats)
		if !a.written.IsList() {
			return a.written.Errorf("armies: expected a list of two, one for each seat, or a pool for both")
		}
		for seat := 0; seat < len(a.Pools) && err == nil; seat++ {
			a.Pools[seat], err = r.pool(seats[seat])
		}
	}
	return err
}

// Draw returns armies with one choice for each seat.
func (a Armies[A]) Draw(setup *rand.Rand) Armies[A] {
	for seat, pool := range a.Pools {
		a.Pools[seat] = []*A{pool[setup.IntN(len(pool))]}
	}
	return a
}

// Fixed reports whether nothing is left to draw.
func (a Armies[A]) Fixed() bool { return len(a.Pools[0]) == 1 && len(a.Pools[1]) == 1 }

// Of returns a seat's army, once drawn.
func (a Armies[A]) Of(seat env.Seat) *A { return a.Pools[seat][0] }

// Most returns the greatest value of a figure among the armies that a seat may field.
func (a Armies[A]) Most(seat env.Seat, figure func(*A) int) int {
	most := figure(a.Pools[seat][0])
	for _, army := range a.Pools[seat][1:] {
		most = max(most, figure(army))
	}
	return most
}

// MarshalJSON writes every army out in full.
func (a Armies[A]) MarshalJSON() ([]byte, error) {
	var seats [2]any
	for seat, pool := range a.Pools {
		seats[seat] = map[string]any{"pool": pool}
		if len(pool) == 1 {
			seats[seat] = pool[0]
		}
	}
	if len(a.Pools[0]) > 1 && slices.Equal(a.Pools[0], a.Pools[1]) {
		return json.Marshal(seats[0])
	}
	return json.Marshal(seats)
}

// readArmy reads an army file and checks it.
func readArmy[A any](file env.File, rules string, check func(*A) error) (*A, error) {
	army := new(A)
	if err := file.Decode(rules, army); err != nil {
		return nil, err
	}
	return army, checked(army, check)
}

func checked[A any](army *A, check func(*A) error) error {
	if check == nil {
		return nil
	}
	return check(army)
}

// ArmyLoader returns a function for [env.Rules.LoadArmy]. Its check is as for [Armies.Open].
func ArmyLoader[A any](rules string, check func(*A) error) func(env.File) (json.RawMessage, error) {
	return func(file env.File) (json.RawMessage, error) {
		army, err := readArmy(file, rules, check)
		if err != nil {
			return nil, err
		}
		return json.Marshal(army)
	}
}

// An armyReader gathers the armies of one scenario.
type armyReader[A any] struct {
	source env.Source
	rules  string
	check  func(*A) error
	opened map[string]*A
}

// mostInPool bounds the work of checking every pairing of two pools.
const mostInPool = 64

// pool reads one seat's entry.
func (r *armyReader[A]) pool(at Mark) ([]*A, error) {
	entry := struct {
		Pool []Mark `json:"pool" sheet:"min=1"`
	}{[]Mark{at}}
	if at.Has("pool") {
		if err := at.Decode(&entry); err != nil {
			return nil, err
		}
	}
	if len(entry.Pool) > mostInPool {
		return nil, at.Errorf("a pool may have at most %d armies, not %d", mostInPool, len(entry.Pool))
	}
	pool := make([]*A, len(entry.Pool))
	for i, member := range entry.Pool {
		var err error
		if pool[i], err = r.army(member); err != nil {
			return nil, err
		}
	}
	return pool, nil
}

func (r *armyReader[A]) army(at Mark) (*A, error) {
	name := at.Text()
	switch {
	case at.IsMapping():
		army := new(A)
		if err := at.DecodeSheet(r.rules, army); err != nil {
			return nil, err
		}
		return army, checked(army, r.check)
	case name == "":
		return nil, at.Errorf("expected an army, or its name or path; several to draw from go under \"pool\"")
	case r.source.OpenArmy == nil:
		return nil, at.Errorf("the army %.60q must be written out here, as this scenario cannot refer to others", name)
	case r.opened[name] != nil:
		return r.opened[name], nil
	}
	file, err := r.source.OpenArmy(name)
	if err != nil {
		return nil, at.Errorf("%w", err)
	}
	r.opened[name], err = readArmy(file, r.rules, r.check)
	return r.opened[name], err
}
