package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

func (s *site) setUpOnATable(scenario string) *match {
	game := must(catalogue.Load(env.File{Name: "the scenario", Text: []byte(scenario)}, nil))
	return s.open(must(s.Start(game, Seating{Seats: [2]string{Person, Person}, Tabletop: true})))
}

// ordered returns the words of a frame's orders.
func (m *match) ordered() string {
	var words []string
	for _, order := range m.Table.Orders {
		for _, c := range order.Changes {
			words = append(words, c.Piece+": "+c.Words)
		}
	}
	return strings.Join(words, "\n")
}

// rollAll has every die show one face, until a decision comes.
func (m *match) rollAll(face int) {
	for m.Table.Throw != nil {
		m.roll(fmt.Sprint(face))
	}
}

func TestASavedSetUpHasItsOrders(t *testing.T) {
	m := newSite(t).setUpOnATable(patrol)
	if orders := m.ordered(); strings.Count(orders, "Put the") != 10 || !strings.Contains(orders, `2.2: Put the car at 27.0" from east`) {
		t.Error(orders)
	}
}

func TestGoingBackRestoresTheTableAndKeepsCorrections(t *testing.T) {
	m := newSite(t).setUpOnATable(patrol)
	m.do("play", "move 1: 3 to 37,14")
	if m.do("undo", ""); m.ordered() != `1.3: Move the man 3.0" to 35.0" from east and 11.0" from south` {
		t.Error("after an undo:", m.ordered())
	}
	m.do("play", "shoot 1 at 20,40: 2 none; 3 none")
	m.rollAll(6)
	m.do("correct", "place 2.2 50,9")
	if m.do("take-back", ""); !strings.HasPrefix(m.ordered(), "3.") || !strings.Contains(m.ordered(), "Put the") || strings.Contains(m.ordered(), "2.2") {
		t.Error("after a roll is taken back:", m.ordered())
	}
	m.rollAll(1)
	if car := new(measurements{*m.Scene}).piece("2.2"); car.At != (scene.Point{50, 9}) {
		t.Error("the correction is dropped: the car is at", car.At)
	}
	if _, err := env.Replay(must(catalogue.Rules("evolution")), m.saved()); err != nil {
		t.Error(err)
	}
}

func TestOrdersGiveDamageThatCannotYetRout(t *testing.T) {
	before := measurements{scene.Scene{Cards: []scene.Card{{ID: "veteran1", Strength: 1}}}}
	view := newSite(t).after("acw/volley", 2)
	hurt := *new(measure(view)).card("militia2")
	hurt.ID, hurt.Strength = "veteran1", 1
	if found := changes(before, measurements{scene.Scene{Cards: []scene.Card{hurt}}}); len(found) != 1 || !strings.Contains(found[0].Words, "4 damage") {
		t.Error(found)
	}
}
