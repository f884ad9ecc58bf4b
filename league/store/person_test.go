//go:build cgo

package store_test

import (
	"math"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/store"
)

func ladderOfTwo(t *testing.T) *store.Pool {
	s := newLeague(t)
	check(s.Add(store.Entry{Name: "yardstick", Spec: "scripted"}))
	check(s.Add(store.Entry{Name: "dice", Spec: "random"}))
	pool := poolOf(s, "pig/short")
	check(play(t.Context(), pool, league.Run{Games: 60, Workers: 1}))
	return pool
}

func TestAPersonJoinsTheScaleOfTheAgentThatTheyPlay(t *testing.T) {
	pool, game := ladderOfTwo(t), openGame("pig/short")
	player := must(agents.New("scripted", game.Rules, agents.Options{}))
	for loser := range env.Seat(2) {
		referee := env.NewReferee(game, env.Seed{}.Deal(0), env.Options{Recording: true})
		referee.Forfeit(loser, &env.Forfeit{Kind: "resigned"})
		// The person's name is an entry's, which must not be replaced.
		played := store.PersonGame{Person: "dice", Agent: "scripted", Spec: player.Spec, Identity: player.Identity, Record: must(referee.Record([2]string{}))}
		if names := must(pool.AddPersonGame(played)); names != [2]string{"dice (guest)", "yardstick"} {
			t.Fatal(names)
		}
		_, err := poolOf(pool.Store(), "connect4").AddPersonGame(played)
		wantError(t, err, "a game of pig cannot be rated in the pool connect4")
	}
	check(play(t.Context(), pool, league.Run{Games: 66, Workers: 1}))
	table := must(pool.Table(""))
	person, _ := table.Standing("dice (guest)")
	if person.Games != 2 || person.Group != 1 || math.Abs(person.Elo) > 0.01 || person.Status != "" || len(table.Entrants) != 3 {
		t.Errorf("a win and a loss against the anchor gave:\n%v", table)
	}
}

func TestHistoryEndsAtTheTable(t *testing.T) {
	pool := ladderOfTwo(t)
	table := must(pool.Table(""))
	history := must(pool.History("", 4))
	dice, _ := table.Standing("dice")
	if len(history) != 4 || history[0].Games != 15 || math.Abs(history[3].Elo["dice"]-dice.Elo) > 0.01 || dice.Elo == 0 {
		t.Errorf("the table has %v, and the history is %v", dice.Elo, history)
	}
	if latest := must(pool.Latest(1, 2)); len(latest) != 2 || latest[0].ID != 59 || !latest[0].Recorded {
		t.Errorf("the latest games but one are %v", latest)
	}
}
