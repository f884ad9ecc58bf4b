// Package envtest checks a game against the contract of package env.
package envtest

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/sandtable/sandtable/env"
)

// Check plays each of the games at random so many times, and returns the first
// breach of the contract that it finds, or nil. The same call always checks the
// same positions. Give it several scenarios of a rule set at once, so that it
// can copy a state of one into a state of another. It counts allocations, so a
// parallel test must not call it.
//
// It checks that:
//   - a scenario, also as drawn, loads back from its JSON;
//   - every menu entry is legal, and its text does just what its index does, with or without a log;
//   - a refused action changes nothing, and previews agree with play;
//   - a copy continues alike and leaves its original alone;
//   - observations and script terms have their declared shapes and scale;
//   - equal hashes mean equal menus and observations;
//   - dice and secrets are declared;
//   - games end, the same seed gives the same record, and records replay;
//   - nothing that search calls allocates once warm;
//   - a seat's view tells nothing of the other's secrets, and the worlds sampled from it vary;
//   - a restored position continues alike, and a damaged one is refused or can be played;
//   - a correction leaves a sound position, or is refused and changes nothing;
//   - reasons keep secrets, units keep their indices, and none loses more than its strength.
func Check(playouts int, games ...env.Game) error {
	if playouts < 1 || len(games) == 0 {
		return errors.New("nothing to check: give a game and at least one playout")
	}
	shared := map[*env.Rules]*findings{}
	for _, game := range games {
		if shared[game.Rules] == nil {
			shared[game.Rules] = new(findings)
		}
	}
	for n := range playouts {
		for _, game := range games {
			if err := checkPlayout(game, n, shared[game.Rules]); err != nil {
				return fmt.Errorf("%s, playout %d: %w", game.Name, n+1, err)
			}
		}
	}
	for _, game := range games {
		if game.Rules.Secrets && !shared[game.Rules].worldsVary {
			return fmt.Errorf("%s: the worlds that Sample draws never vary", game.Name)
		}
	}
	return nil
}

// findings is what the playouts of one rule set hand on to each other.
type findings struct {
	// leftover is a state of an earlier playout, to copy into.
	leftover   env.State
	worldsVary bool
}

func checkPlayout(game env.Game, n int, found *findings) (err error) {
	p := &playout{rules: game.Rules, info: game.Scenario.Info(), found: found, seed: env.ParseSeed(game.Name).Derive("playout", n)}
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%s: panic: %v\n%s", p.place(), fault, debug.Stack())
		}
	}()
	if err := checkNames(game.Rules); err != nil {
		return err
	}
	drawn, err := checkScenario(game, p.seed)
	if err != nil {
		return err
	}
	if err := p.run(drawn); err != nil {
		return fmt.Errorf("%s: %w", p.place(), err)
	}
	if err := p.checkAllocations(drawn); err != nil {
		return err
	}
	return checkRecord(game, p.seed)
}

func checkNames(rules *env.Rules) error {
	f := rules.Features
	switch {
	case rules.Name == "" || rules.Version < 1:
		return errors.New("the rules need a name, and a version from 1")
	case len(f.Menu) == 0:
		return errors.New("there are no menu features, so a network cannot tell entries apart")
	case len(f.Entities) > 0 && f.Entities[0] != "side":
		return fmt.Errorf("the first entity feature is %q, not \"side\"", f.Entities[0])
	}
	g := rules.Glossary
	for _, pair := range [][2][]string{{f.Globals, g.Globals}, {f.Entities, g.Entities}, {f.Menu, g.Menu}} {
		if names, sentences := len(pair[0]), len(pair[1]); sentences != 0 && sentences != names {
			return fmt.Errorf("the glossary has %d sentences for %d features", sentences, names)
		}
	}
	for _, names := range [][]string{f.Globals, f.Entities, f.Menu, rules.Terms.Menu, rules.Terms.Evaluation} {
		if name, ok := repeatedOrEmpty(names); ok {
			return fmt.Errorf("the name %q of a feature or term is repeated or empty", name)
		}
	}
	return nil
}

func repeatedOrEmpty(texts []string) (string, bool) {
	seen := map[string]bool{"": true}
	for _, text := range texts {
		if seen[text] {
			return text, true
		}
		seen[text] = true
	}
	return "", false
}
