package web

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestUndoTakesTheOtherPersonsDecisionOnlyIfTheyAgree(t *testing.T) {
	m := newSite(t).begin("connect4/empty-board", Person, Person)
	m.do("play", "4")
	for _, agreed := range []bool{false, true} {
		m.send(m.path+"/undo", gameRequest{Token: m.Token, Agreed: agreed})
		if undone := len(m.saved().Entries) == 0; undone != agreed {
			t.Errorf("with agreed %v, undone is %v", agreed, undone)
		}
	}
}

func TestOneSeatCannotReachTheOthersSecretDecisions(t *testing.T) {
	m := newSite(t).begin("battle", Person, Person)
	m.do("play", "buy rifleman")
	m.do("play", "done")
	for _, verb := range []string{"undo", "set-up"} {
		status, _ := m.send(m.path+"/"+verb, gameRequest{Token: m.Token, Agreed: true, Seat: 0})
		if status == http.StatusOK || m.Undo != nil || len(m.saved().Entries) != 2 {
			t.Errorf("%s: status %d", verb, status)
		}
	}
}

func TestNoKeyReachesBeneathTheCover(t *testing.T) {
	b := visit(launch(t), newSite(t))
	m := b.begin("battle", Person, Person)
	m.do("play", "buy rifleman")
	b.goTo("#/game/" + m.id())
	b.shows(".cover", "Blue is next")
	for range 4 {
		b.do(chromedp.KeyEvent(kb.Tab))
		if focused := b.text(`document.activeElement.closest(".stage > :not(.cover)")?.className`); focused != "" {
			t.Error("Tab reaches", focused)
		}
	}
	b.do(chromedp.KeyEvent("z", chromedp.KeyModifiers(kb.ModifierCtrl)), chromedp.KeyEvent("h"))
	b.press(".lift", "Blue")
	b.press(`.bar [data-action="done"]`, "")
	b.press(".confirm", "")
	b.shows(".cover", "Red is next")
	if entries := m.saved().Entries; len(entries) != 2 {
		t.Errorf("the game has the steps %v", entries)
	}
}

func TestEachPersonHasTheirOwnSetUpDone(t *testing.T) {
	b := visit(launch(t), newSite(t, seeded))
	b.openNew(b.begin("acw", Person, Person).id())
	b.press(".set-up", "")
	b.press(".set-up", "")
	b.shows(".clock", "Turn 1")
}
