package web

import (
	"bytes"
	"encoding/json"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/agents/coach"
	"github.com/sandtable/sandtable/env"
)

func (m *match) hint() []suggestion {
	return ask[[]suggestion](m.site, m.path+"/hint", gameRequest{Token: m.Token})
}

func TestAHintLeavesTheGameUnratedForGood(t *testing.T) {
	m := newSite(t).begin("pig/short", Person, "scripted")
	for m.Seat != 0 {
		m.step()
	}
	if hints := m.hint(); !m.Rated || len(hints) != 2 || hints[0].Chance < hints[1].Chance {
		t.Errorf("the hints are %+v", hints)
	}
	m = serve(t, m.Config).open(m.id())
	if m.finish(); m.Rated || !strings.Contains(m.Rating, "not rated, as a hint") {
		t.Errorf("after a hint: %q", m.Rating)
	}
}

func TestNoHintIsGivenForTheAgentsDecision(t *testing.T) {
	m := newSite(t).begin("battle", "scripted", Person)
	if status, answer := m.send(m.path+"/hint", gameRequest{Token: m.Token}); status != http.StatusConflict {
		t.Errorf("status %d: %s", status, answer)
	}
}

func TestAGameThatGoesOnIsNeitherReviewedNorTakenOver(t *testing.T) {
	m := newSite(t).begin("battle", Person, "scripted")
	m.step()
	_, review := m.send("records/game-"+m.id()+"/review", nil)
	_, fork := m.send("records/game-"+m.id()+"/take-over", map[string]int{"seat": 1})
	for _, answer := range [][]byte{review, fork} {
		if !bytes.Contains(answer, []byte("still going on")) {
			t.Errorf("the answer is %s", answer)
		}
	}
}

func TestAReviewTellsItsProgressAndAGameTakenOverHasFreshDice(t *testing.T) {
	m := newSite(t).begin("pig/short", Person, "scripted")
	m.finish()
	path, old := "records/game-"+m.id(), m.saved()
	_, events := m.send(path+"/review", nil)
	progress, text, _ := bytes.Cut(events, []byte("event: review\ndata: "))
	var r review
	if err := json.Unmarshal(text, &r); err != nil || bytes.Count(progress, []byte("event: progress")) < 2 {
		t.Fatalf("%v: %s", err, events)
	}
	if sum := r.Start + r.Luck + r.Decisions[0] + r.Decisions[1]; math.Abs(sum-m.Result.Scores[0]) > 1e-6 {
		t.Errorf("the review adds up to %v", sum)
	}

	fork := m.open(ask[map[string]string](m.site, path+"/take-over", map[string]int{"step": 1, "seat": 1})["id"])
	fork.finish()
	record := fork.saved()
	if record.Dice.Seed == old.Dice.Seed || !slices.Equal(record.Entries[0].Dice, old.Entries[0].Dice) {
		t.Errorf("it has the old seed, or not the old first step: %+v", record.Entries[0])
	}
	if _, err := env.Replay(must(catalogue.Rules("pig")), record); err != nil || fork.Players != [2]string{"Script", "Ann"} || !strings.Contains(fork.Rating, "not rated") {
		t.Errorf("%v: %v, %q", err, fork.Players, fork.Rating)
	}
}

func TestThePagePlaysAHintAndReviewsABlunder(t *testing.T) {
	b := visit(launch(t), newSite(t))
	// The script sees this much, and is quicker than the network.
	b.coaches["connect4"] = func() (*coach.Coach, error) { return coach.New(must(catalogue.Rules("connect4")), "mcts") }
	m := b.begin("connect4/empty-board", Person, Person)
	// Blue passes over a win, and then loses.
	for column := range strings.SplitSeq("1 2 1 2 1 2 7", " ") {
		m.do("play", column)
	}
	b.goTo("#/game/" + m.id())
	b.press(".ask", "")
	b.shows(".option.rank0", "100%")
	b.press(".option.rank0", "2")
	b.shows(".cover", "Red (Player 2) wins")

	b.press(".cover a", "Review")
	b.shows(".account", "Result0%")
	b.press(`.mistake[data-entry="6"]`, "Better: Play “1”")
	b.shows(".option.played", "7")
	listed := b.text(`document.querySelector('.mistake[data-entry="6"] b:last-child').textContent`)
	logged := b.text(`document.querySelector(".log .step:nth-child(7) .swing.side0").textContent`)
	if logged+"%" != "Blue's mistakes "+listed {
		t.Errorf("the decision costs %s in the list, and has %q in the log", listed, logged)
	}
	b.shows(".graph", "")
	b.press(".take-over", "Blue")
	b.press(`.bar [data-action="1"]`, "")
	b.shows(".cover", "Victory")
}

func TestThePageDrawsAHintOnTheTable(t *testing.T) {
	b := visit(launch(t), newSite(t))
	b.openAMove("evolution")
	id := b.gameID()
	before := len(must(readSave(b.savePath(id))).Record.Entries)
	b.press(".ask", "")
	b.shows(".option.rank1", "to win")
	words := b.text(`(window.shown = document.querySelector(".option.rank0 strong")).textContent`)
	b.press(".flag.rank0", "%")
	await[bool](b, `!shown.isConnected`)
	if played := must(b.liveGame(id)).timeline.steps[before].words; played != words {
		t.Errorf("the hint was %q, and %q was played", words, played)
	}
}

// outpost has so few options that a hint shows them all.
const outpost = `
rules: evolution
armies:
  - &army
    name: post
    models: {sentry: {like: regular, move: 0, weapons: [SMG]}}
    units: [{name: picket, models: [sentry]}, {name: runner, models: [regular]}]
  - *army
setup: [{action: roll, dice: [6, 1]}, first, "deploy 1 at 10,2", "deploy 2 at 20,2", "deploy 3 at 50,46", "deploy 4 at 60,46"]
`

func TestAHintThatPicksAUnitGoesOnToItsAction(t *testing.T) {
	b := visit(launch(t), newSite(t))
	b.openPosition(refereeOf(outpost))
	b.press(".ask", "")
	b.press(".option", "is activated")
	b.shows(".prompt", "2 actions left")
	await[bool](b, `!document.querySelector(".option.rank0").textContent.includes("is activated")`)
}
