package rules

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// An armoury is cards as written, by name.
type armoury struct {
	Weapons map[string]weaponSheet `json:"weapons,omitempty" sheet:"max=1000"`
	Models  map[string]modelSheet  `json:"models,omitempty" sheet:"max=1000"`
}

type weaponSheet struct {
	sheet.Mark
	Range  sheet.Length `json:"range" sheet:"required,min=0.1,max=300"`
	Dice   sheet.Dice   `json:"dice" sheet:"required"`
	Ready  sheet.Dice   `json:"ready,omitzero"`
	Facing []string     `json:"facing,omitempty" sheet:"oneof=front|left|rear|right"`
	Traits []string     `json:"traits,omitempty"`
}

// A modelSheet takes what it leaves out from the model that it is Like.
type modelSheet struct {
	sheet.Mark
	Like        string        `json:"like,omitempty"`
	Size        int           `json:"size,omitempty" sheet:"min=1,max=10"`
	Base        sheet.Length  `json:"base,omitempty" sheet:"min=0.5,max=10"`
	Move        *sheet.Length `json:"move,omitempty" sheet:"min=0,max=60"`
	CloseCombat *sheet.Dice   `json:"close_combat,omitempty"`
	Target      sheet.Need    `json:"target,omitempty" sheet:"min=1,max=30"`
	Save        *sheet.Need   `json:"save,omitempty" sheet:"max=6"`
	Kill        sheet.Need    `json:"kill,omitempty" sheet:"min=1,max=30"`
	Hits        int           `json:"hits,omitempty" sheet:"min=1,max=20"`
	Points      int           `json:"points,omitempty" sheet:"min=1,max=100000"`
	Weapons     []string      `json:"weapons,omitempty" sheet:"max=8"`
	Traits      []string      `json:"traits,omitempty"`
}

// A cardBuilder makes the cards of one army from their sheets, each once.
type cardBuilder struct {
	weaponIndex cardIndex[weaponSheet]
	modelIndex  cardIndex[modelSheet]
	weapons     map[string]*Weapon
	cards       map[string]*Card
	// used holds the sheets of the cards made so far, complete, and made the models among them in order.
	used armoury
	made []*Card
}

func newCardBuilder(own, stock armoury) (f *cardBuilder, err error) {
	f = new(cardBuilder)
	if f.weaponIndex, err = newCardIndex("weapon", own.Weapons, stock.Weapons); err != nil {
		return nil, err
	}
	if f.modelIndex, err = newCardIndex("model", own.Models, stock.Models); err != nil {
		return nil, err
	}
	// A mistake is reported even in a card that no unit uses.
	f.startAfresh()
	for _, name := range slices.Sorted(maps.Keys(own.Weapons)) {
		if _, err := f.weapon(name, sheet.Mark{}); err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(own.Models)) {
		if _, err := f.card(name, sheet.Mark{}); err != nil {
			return nil, err
		}
	}
	f.startAfresh()
	return f, nil
}

func (f *cardBuilder) startAfresh() {
	f.weapons, f.cards, f.made = map[string]*Weapon{}, map[string]*Card{}, nil
	f.used = armoury{map[string]weaponSheet{}, map[string]modelSheet{}}
}

func (f *cardBuilder) hasModel(name string) bool { return f.modelIndex.names[sheet.Fold(name)] != "" }

// weapon returns the weapon that is named at a mark.
func (f *cardBuilder) weapon(name string, at sheet.Mark) (*Weapon, error) {
	name, err := f.weaponIndex.spelling(name, at)
	if err != nil || f.weapons[name] != nil {
		return f.weapons[name], err
	}
	s := f.weaponIndex.sheets[name]
	w := &Weapon{Name: name, label: name + " damage", Reach: terrain.Length(s.Range), Arcs: AllArcs}
	if w.Dice, err = rollOf(s.Dice, s.At("dice")); err != nil {
		return nil, err
	}
	if w.Dice.Count == 0 {
		return nil, s.At("dice").Errorf("a weapon needs dice; one that fires only when Ready has the trait Ready")
	}
	if w.ReadyDice, err = rollOf(cmp.Or(s.Ready, s.Dice), s.At("ready")); err != nil {
		return nil, err
	}
	if len(s.Facing) > 0 {
		w.Arcs = 0
	}
	for arc := range table.Right + 1 {
		w.Arcs |= uint8(cond.Int(slices.Contains(s.Facing, arc.String()))) << arc
	}
	traits, err := readTraits(s.Traits, s.At("traits"), "Piercing/", "Ready", "Slow", "Double Suppression")
	if err != nil {
		return nil, err
	}
	w.Piercing, w.NeedsReady, w.Slow, w.Double = traits[0], traits[1] > 0, traits[2] > 0, traits[3] > 0
	f.weapons[name], f.used.Weapons[name] = w, s
	return w, nil
}

// card returns the model that is named at a mark.
func (f *cardBuilder) card(name string, at sheet.Mark) (*Card, error) {
	name, err := f.modelIndex.spelling(name, at)
	if err != nil || f.cards[name] != nil {
		return f.cards[name], err
	}
	s, err := f.complete(f.modelIndex.sheets[name])
	if err != nil {
		return nil, err
	}
	traits, err := readTraits(s.Traits, s.At("traits"), "Armoured", "Transport/", "Hits/", "Unshakeable")
	if err != nil {
		return nil, err
	}
	c := &Card{
		Name: name, Size: s.Size, Radius: cmp.Or(terrain.Length(s.Base), table.Length(s.Size)*inch) / 2,
		Move:   terrain.Length(*s.Move),
		Target: int(s.Target), Save: cmp.Or(int(*s.Save), NoSave),
		Kill: int(s.Kill), Hits: cmp.Or(s.Hits, traits[2], 1),
		Points: s.Points, Armoured: traits[0] > 0, Seats: traits[1], Unshakeable: traits[3] > 0,
	}
	if c.Melee, err = rollOf(*s.CloseCombat, s.At("close_combat")); err != nil {
		return nil, err
	}
	if c.Kill < c.Target {
		return nil, s.At("kill").Errorf("Kill is %d, which is below the Target of %d", c.Kill, c.Target)
	}
	for i, name := range s.Weapons {
		w, err := f.weapon(name, s.At("weapons", i))
		if err != nil {
			return nil, err
		}
		// Action text and saved positions tell a model's weapons apart by their names.
		if slices.Contains(c.Weapons, w) {
			return nil,
				s.At("weapons", i).Errorf(
					"%q is listed twice; a model fires one weapon at a time, and a second of a kind needs a name of its own", name)
		}
		c.Weapons, c.Readies = append(c.Weapons, w), c.Readies || w.NeedsReady || w.ReadyDice != w.Dice
	}

	f.cards[name], f.used.Models[name] = c, s
	f.made = append(f.made, c)
	return c, nil
}

// complete fills a sheet in from those that it is like, and then with the defaults.
func (f *cardBuilder) complete(s modelSheet) (modelSheet, error) {
	const mostLikes = 10
	for from, n := s, 0; from.Like != ""; n++ {
		name, err := f.modelIndex.spelling(from.Like, from.At("like"))
		if err != nil {
			return s, err
		}
		if n == mostLikes {
			return s, s.At("like").Errorf("\"like\" goes round in a circle, or through more than %d models", mostLikes)
		}
		from = f.modelIndex.sheets[name]
		s.inherit(from)
	}
	s.Like = ""
	s.inherit(modelSheet{Size: 1, CloseCombat: &sheet.Dice{Times: 1, Count: 1, Sides: 6}, Save: new(sheet.None)})
	for i, missing := range []bool{s.Move == nil, s.Target == 0, s.Kill == 0, s.Points == 0} {
		if missing {
			return s, s.Errorf("%q is missing", []string{"move", "target", "kill", "points"}[i])
		}
	}
	return s, nil
}

func (s *modelSheet) inherit(from modelSheet) {
	s.Size, s.Base, s.Move = cmp.Or(s.Size, from.Size), cmp.Or(s.Base, from.Base), cmp.Or(s.Move, from.Move)
	s.Target, s.Save, s.Kill = cmp.Or(s.Target, from.Target), cmp.Or(s.Save, from.Save), cmp.Or(s.Kill, from.Kill)
	s.CloseCombat, s.Points = cmp.Or(s.CloseCombat, from.CloseCombat), cmp.Or(s.Points, from.Points)
	// The trait Hits/X is another way to give them.
	if !slices.ContainsFunc(s.Traits, func(trait string) bool {
		return strings.HasPrefix(sheet.Fold(trait), "hits/")
	}) {
		s.Hits = cmp.Or(s.Hits, from.Hits)
	}
	if s.Weapons == nil {
		s.Weapons = from.Weapons
	}
	if s.Traits == nil {
		s.Traits = from.Traits
	}
}

func rollOf(d sheet.Dice, at sheet.Mark) (Roll, error) {
	const most = 20
	switch {
	case d.Count > 1:
		return Roll{}, at.Errorf("each die is read on its own, never added: write %dxD%d", d.Times*d.Count, d.Sides)
	case d.Times > most || d.Sides > most || d.Bonus > most || d.Bonus < -1:
		return Roll{},
			at.Errorf("%v is too much: at most %d dice of %d sides, with a bonus from -1 to %d", d, most, most, most)
	}
	return Roll{d.Times, d.Sides, d.Bonus}, nil
}

// readTraits returns a number for each known trait: X for one whose name ends
// in a slash, else 1, and 0 if it is absent.
func readTraits(written []string, at sheet.Mark, known ...string) ([]int, error) {
	const most = 20
	names, values := make([]string, len(known)), make([]int, len(known))
	for i, name := range known {
		names[i] = strings.TrimSuffix(name, "/")
	}
	for n, trait := range written {
		name, figure, hasFigure := strings.Cut(trait, "/")
		i, err := sheet.Pick("trait", name, names)
		if err != nil {
			return nil, at.At(n).Errorf("%w", err)
		}
		values[i] = 1
		if names[i] == known[i] {
			if hasFigure {
				return nil, at.At(n).Errorf("the trait %s takes no number", names[i])
			}
			continue
		}
		if values[i], err = strconv.Atoi(strings.TrimSpace(figure)); err != nil || values[i] < 1 || values[i] > most {
			return nil, at.At(n).Errorf("the trait %s needs a number from 1 to %d, as in %s2", names[i], most, known[i])
		}
	}
	return values, nil
}
