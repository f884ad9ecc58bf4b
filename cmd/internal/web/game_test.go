package web

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

func TestAStaleMoveIsNotPlayed(t *testing.T) {
	m := newSite(t).begin("connect4/empty-board", Person, Person)
	stale := gameRequest{Token: m.Token, Action: "4"}
	m.do("play", "4")
	if status, _ := m.send(m.path+"/play", stale); status != http.StatusConflict || len(m.saved().Entries) != 1 {
		t.Errorf("the same request again gave status %d and %d steps", status, len(m.saved().Entries))
	}
}

func TestAPersonCannotMoveForTheAgent(t *testing.T) {
	m := newSite(t).begin("connect4/empty-board", "scripted", Person)
	if status, _ := m.send(m.path+"/play", gameRequest{Token: m.Token, Action: "1"}); status != http.StatusConflict {
		t.Errorf("status %d", status)
	}
}

func TestARefusalNamesItsRule(t *testing.T) {
	m := newSite(t).begin("battle", Person, "scripted")
	status, answer := m.send(m.path+"/play", gameRequest{Token: m.Token, Action: "end"})
	if status != http.StatusUnprocessableEntity || !bytes.Contains(answer, []byte(`"rule":"B1"`)) {
		t.Errorf("status %d: %s", status, answer)
	}
}

func TestAGameGoesOnAfterARestartWithTheSameDice(t *testing.T) {
	whole, broken := newSite(t, seeded).begin("pig/short", Person, Person), newSite(t, seeded).begin("pig/short", Person, Person)
	whole.finish()
	for broken.Result == nil {
		token := broken.Token
		if broken = serve(t, broken.Config).open(broken.id()); broken.Token != token {
			t.Fatal("an open page would not know the position again")
		}
		broken.step()
	}
	if !reflect.DeepEqual(whole.saved(), broken.saved()) {
		t.Error("the games differ")
	}
}

func TestASecondProgramSeesTheMovesOfTheFirst(t *testing.T) {
	first := newSite(t).begin("connect4/empty-board", Person, Person)
	second := serve(t, first.Config).open(first.id())
	first.do("play", "4")
	if status, _ := second.send(second.path+"/play", gameRequest{Token: second.Token, Action: "1"}); status != http.StatusConflict {
		t.Errorf("status %d", status)
	}
}

func TestUndoStopsAtARoll(t *testing.T) {
	m := newSite(t, seeded).begin("pig", Person, Person)
	m.do("play", "roll")
	before := m.Token
	m.do("play", "roll")
	if status, _ := m.send(m.path+"/undo", gameRequest{Token: m.Token}); m.Undo != nil || status == http.StatusOK || m.Token == before {
		t.Errorf("a roll could be taken back: status %d", status)
	}
}

func TestUndoStopsAtAReveal(t *testing.T) {
	m := newSite(t).begin("battle", Person, Person)
	start := m.Token
	m.do("play", "buy rifleman")
	if m.do("undo", ""); m.Token != start {
		t.Error("a purchase was not taken back")
	}
	m.do("play", "buy rifleman")
	m.do("play", "done")
	if m.do("play", "buy rifleman"); m.Undo == nil {
		t.Error("Red cannot take its own purchase back")
	}
	for m.Viewer == 1 && len(m.saved().Entries) < 4 {
		m.do("play", "done")
	}
	if m.Undo != nil {
		t.Error("the roll-off can be taken back")
	}
}

func TestOnlyGamesWithoutHelpAreRated(t *testing.T) {
	s := newSite(t)
	helped := s.begin("connect4/empty-board", Person, "scripted")
	helped.step()
	helped.step()
	if !helped.Undo.Answered {
		t.Error("the page is not told that an undo would leave the game unrated")
	}
	helped.do("undo", "")
	if helped.finish(); !strings.Contains(helped.Rating, "not rated") || len(must(s.League.Pools())) != 0 {
		t.Errorf("after an undo: %q", helped.Rating)
	}
	fair := s.begin("connect4/empty-board", "scripted", Person)
	fair.finish()
	resigned := s.begin("connect4/empty-board", Person, "scripted")
	if resigned.do("resign", ""); !strings.Contains(resigned.Rating, "with scripted at zero (you have scored 0 of 2)") {
		t.Errorf("after two losses: %q", resigned.Rating)
	}
	l := ask[struct {
		Latest []struct{ Players [2]string }
	}](s, "league", nil)
	if len(l.Latest) != 2 || l.Latest[0].Players != [2]string{"Ann", "scripted"} {
		t.Errorf("the league has %v", l.Latest)
	}
	if f := ask[frame](s, "records/league-1?step=999", nil); *f.Result != *fair.Result {
		t.Errorf("the stored game ended %v, not %v", f.Result, fair.Result)
	}
}

func TestTheSeedIsKeptUntilTheEndAndThenBearsTheDiceOut(t *testing.T) {
	m := newSite(t).begin("pig/short", Person, "scripted")
	seed, commitment := m.saved().Dice.Seed, m.Commitment
	for m.Result == nil {
		for _, path := range []string{m.path, m.path + "/record", "records/game-" + m.id(), "games"} {
			if _, answer := m.send(path, nil); bytes.Contains(answer, []byte(seed.String())) {
				t.Fatalf("%s gives the seed away", path)
			}
		}
		m.step()
	}
	if m.Seed != seed.String() || fmt.Sprintf("%x", sha256.Sum256(seed[:])) != commitment {
		t.Errorf("the seed %s does not match %s", m.Seed, commitment)
	}
	record := ask[env.Record](m.site, m.path+"/record", nil)
	if _, err := env.Replay(must(catalogue.Rules("pig")), &record); err != nil || record.Dice == nil {
		t.Errorf("the record does not hold: %v", err)
	}
}

// seenBy returns all that the server sends one seat's page, of a game in which
// some actions have been played.
func seenBy(t *testing.T, seat env.Seat, game string, play func(*match)) string {
	m := newSite(t, seeded).begin(game, Person, Person)
	play(m)
	b := must(m.liveGame(m.id()))
	b.Seats[seat.Other()] = "scripted"
	_, page := m.send(m.path, nil)
	_, record := m.send(m.path+"/record", nil)
	return string(page) + string(record)
}

func TestSecretsDoNotReachTheBrowser(t *testing.T) {
	buy := func(actions ...string) func(*match) {
		return func(m *match) {
			for _, action := range actions {
				m.do("play", action)
			}
		}
	}
	one, other := buy("buy rifleman", "done"), buy("buy mg-team", "buy rifleman", "buy rifleman", "done")
	if seenBy(t, 1, "battle", one) != seenBy(t, 1, "battle", other) {
		t.Error("Red can tell what Blue bought")
	}
	if seenBy(t, 0, "battle", one) == seenBy(t, 0, "battle", other) {
		t.Error("Blue cannot tell what it bought")
	}

	hide := func(entry int) func(*match) {
		return func(m *match) {
			for !strings.HasPrefix(m.Menu[0].Action, "hide") {
				m.step()
			}
			for m.do("play", m.Menu[entry].Action); m.Seat == 1; {
				m.step()
			}
		}
	}
	seen := seenBy(t, 0, "blitzkrieg", hide(0))
	if seen != seenBy(t, 0, "blitzkrieg", hide(1)) || strings.Contains(seen, "disposition") {
		t.Error("the Attacker can tell what the markers hide")
	}
}

// A fakeAgent acts as it is told to.
type fakeAgent struct {
	agents.Agent
	act func(context.Context) (agents.Choice, error)
}

func (a fakeAgent) Act(ctx context.Context, _ agents.Decision) (agents.Choice, error) {
	return a.act(ctx)
}

func (m *match) replaceAgent(act func(context.Context) (agents.Choice, error)) {
	b := must(m.liveGame(m.id()))
	b.agents[0] = &seatedAgent{player: new(agents.Player), agent: fakeAgent{must(agents.New("random", b.rules, agents.Options{})).New(), act}}
}

func TestTheGameGoesOnWhenAnAgentFails(t *testing.T) {
	for name, act := range map[string]func(context.Context) (agents.Choice, error){
		"crash":      func(context.Context) (agents.Choice, error) { return agents.Choice{}, &env.Forfeit{Kind: "crash"} },
		"broke down": func(context.Context) (agents.Choice, error) { panic("broke down") },
		"column":     func(context.Context) (agents.Choice, error) { return agents.Choice{Action: "9"}, nil },
	} {
		m := newSite(t).begin("connect4/empty-board", "random", Person)
		m.replaceAgent(act)
		if m.step(); !strings.Contains(m.Notice, name) || m.Seat != 1 {
			t.Errorf("seat %d is next, and the player is told %q", m.Seat, m.Notice)
		}
		if m.finish(); !strings.Contains(m.Rating, "not rated") {
			t.Errorf("%s: %q", name, m.Rating)
		}
	}
}

func TestMoveNowEndsASearch(t *testing.T) {
	m := newSite(t).begin("connect4/empty-board", "random", Person)
	m.replaceAgent(func(ctx context.Context) (agents.Choice, error) {
		go m.send(m.path+"/hurry", struct{}{})
		<-ctx.Done()
		return agents.Choice{Action: "3"}, nil
	})
	if m.step(); m.saved().Entries[0].Action != "3" {
		t.Errorf("the agent's best so far was not played: %v", m.saved().Entries)
	}
}

func TestStoppingTheProgramInASearchCostsTheGameNothing(t *testing.T) {
	m := newSite(t).begin("connect4/empty-board", "random", Person)
	m.replaceAgent(func(ctx context.Context) (agents.Choice, error) {
		go m.Close()
		<-ctx.Done()
		return agents.Choice{Action: "3"}, nil
	})
	m.send(m.path+"/advance", gameRequest{Token: m.Token})
	if later := serve(t, m.Config).open(m.id()); !later.Rated || later.Token != m.Token {
		t.Errorf("rated is %v, after %v", later.Rated, m.saved().Entries)
	}
}

func TestStoppingTheProgramLetsARequestFinish(t *testing.T) {
	m := newSite(t).begin("pig", Person, "scripted")
	b := must(m.liveGame(m.id()))
	b.mu.Lock()
	defer b.mu.Unlock()
	go m.Close()
	for !b.closed.Load() {
		runtime.Gosched()
	}
	if !m.games.mu.TryLock() {
		t.Fatal("the server stays locked while it waits for a game, whose request may need it")
	}
	m.games.mu.Unlock()
}

func TestAGameWaitsForAnOpponentThatWasNamedOnTheCommandLine(t *testing.T) {
	named := newSite(t, func(c *Config) { c.Agents = []string{"mcts:sims=2"} })
	m, without := named.begin("connect4/empty-board", "mcts:sims=2", Person), named.Config
	without.Agents = nil
	if status, answer := serve(t, without).send(m.path+"/advance", gameRequest{Token: m.Token}); !bytes.Contains(answer, []byte("--vs")) {
		t.Fatalf("status %d: %.200s", status, answer)
	}
	if m.step(); !m.Rated || m.Seat != 1 {
		t.Errorf("rated is %v, and seat %d is next", m.Rated, m.Seat)
	}
}

func TestADeletedGameIsNoLongerShown(t *testing.T) {
	m := newSite(t).begin("connect4/empty-board", "random", "random")
	m.finish()
	ask[frame](m.site, "records/game-"+m.id(), nil)
	m.request(http.MethodDelete, m.path, nil)
	for _, path := range []string{m.path, "records/game-" + m.id()} {
		if status, _ := m.send(path, nil); status != http.StatusNotFound {
			t.Errorf("%s has status %d", path, status)
		}
	}
}

func TestATurnKeepsToItsBudgetAndUsesMostOfIt(t *testing.T) {
	const budget = 3 * time.Second
	p := newTimeManager(usualDecisions)
	for turn, decisions := range []int{12, 14, 40, 5, 1, 1, 1, 1} {
		var spent time.Duration
		for range decisions {
			share := p.allot(turn, budget)
			spent, p.left = spent+share, p.left-share
		}
		usual := turn < 2 || turn == 7
		if spent > budget+time.Duration(decisions)*minThinking || usual && spent < budget*2/3 {
			t.Errorf("turn %d spent %v on %d decisions", turn, spent, decisions)
		}
	}
}

// The game comes from a catalogue of its own, as it does in the play command.
func TestTheTimedOpponentPlays(t *testing.T) {
	s := newSite(t)
	m := s.open(must(s.Start(must(games.New().Open("pig/short", nil)), Seating{Seats: [2]string{Strongest, Person}, Seconds: 0.005})))
	if m.finish(); m.Players[0] != "Strongest" || !strings.Contains(m.Rating, "Your rating is") {
		t.Errorf("against %s: %q", m.Players[0], m.Rating)
	}
}

func TestASavedGameNeverStartsTheAgentThatItNames(t *testing.T) {
	m := newSite(t).begin("connect4/empty-board", "random", Person)
	path, trace := m.savePath(m.id()), m.Saves+"/started"
	text := bytes.Replace(must(os.ReadFile(path)), []byte(`"random"`), fmt.Appendf(nil, "%q", "exec:touch "+trace), 1)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	m.frame = ask[frame](m.site, m.path+"/advance", gameRequest{Token: m.Token, StandIn: true})
	if _, err := os.Stat(trace); err == nil || !strings.Contains(m.Notice, "offers no opponent") {
		t.Errorf("the player is told %q", m.Notice)
	}
}

func TestARecordThatNoLongerHoldsIsStillToldInFull(t *testing.T) {
	m := newSite(t).begin("connect4/empty-board", "random", "random")
	m.finish()
	record := m.saved()
	record.Entries[2].Action = "9"
	id := ask[map[string]string](m.site, "records", record)["id"]
	if f := ask[frame](m.site, "records/"+id, nil); len(f.Log) != len(record.Entries) || !strings.Contains(f.Notice, "step 3") {
		t.Errorf("%d of %d steps, and the notice %q", len(f.Log), len(record.Entries), f.Notice)
	}
}

// A step that today's rules refuse stands in for a change to them.
func TestASavedGameGoesOnFromItsPositionAfterARuleChange(t *testing.T) {
	m := newSite(t, seeded).begin("evolution", Person, "scripted")
	for len(m.saved().Entries) < 20 || m.Seat != 0 {
		m.step()
	}
	b := must(m.liveGame(m.id()))
	b.Record.Entries[3].Action = "a move that is no longer allowed"
	if err := b.write(); err != nil {
		t.Fatal(err)
	}
	later := serve(t, m.Config).open(m.id())
	if !reflect.DeepEqual(later.Scene, m.Scene) || later.Rated || later.Undo != nil || !strings.Contains(later.Notice, "last position") {
		t.Errorf("the position differs, or the player is told %q", later.Notice)
	}
	later.step()
	if again := serve(t, m.Config).open(m.id()); again.Token != later.Token || again.Notice != "" || len(again.Log) <= len(b.Record.Entries) {
		t.Errorf("the game did not go on: %q", again.Notice)
	}
}
