package rules

import (
	"cmp"
	"io/fs"
	"slices"
	"sync"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

const (
	// DetachmentCost is paid on top of a detachment's units.
	DetachmentCost = 25
	// A detachment of troops has an HQ, its main units and no more support units than those.
	fewestMain, mostMain = 3, 9
	MostUnits            = 1 + 2*mostMain
	MostFlyers           = 3
	mostEngines          = 2
	// mostPoints bounds an army, and with it the objectives and fortifications.
	mostPoints = 50_000
)

// An army is an army file.
type army struct {
	sheet.Mark
	Name        string    `json:"name" sheet:"required,min=1,max=80"`
	Strategy    int       `json:"strategy" sheet:"default=3,min=1,max=6"`
	Detachments []listing `json:"detachments" sheet:"required,min=1"`
	Units       []profile `json:"units,omitempty" sheet:"max=200"`
	env.Limits

	points int
	// formerPoints is what the standard units that it has gained used to cost, by name.
	formerPoints map[string]int
}

// A listing is a detachment in an army file. Its lists hold entries such as "6 line infantry".
type listing struct {
	sheet.Mark
	Name    string   `json:"name" sheet:"required,min=1,max=60"`
	HQ      string   `json:"hq,omitempty"`
	Main    []string `json:"main" sheet:"required,min=1"`
	Support []string `json:"support,omitempty"`
	// Reserves says that it has a Reserves rule of its own (Z5).
	Reserves bool `json:"reserves,omitempty"`
	// DropPods lets it drop whatever its units are (C16), and Carries names the infantry that flyers lift (C13).
	DropPods bool   `json:"drop_pods,omitempty"`
	Carries  string `json:"carries,omitempty"`

	// cards is the chain of command.
	cards  []*Card
	class  Class
	points int
	// cargo is the detachment that it carries, and lifted says that it is another's.
	cargo  int
	lifted bool
}

// check completes an army. It gains the standard units that it uses, so that it stands alone once written out.
func (a *army) check(standard standardUnits) error {
	if err := checkProfiles(a.Units); err != nil {
		return err
	}
	if len(a.Detachments) > sheet.MaxUnits {
		return a.At("detachments").Errorf("an army may have at most %d detachments", sheet.MaxUnits)
	}
	depot := cardFinder{army: a, profiles: slices.Concat(a.Units, standard.Units), own: len(a.Units), cards: map[int]*Card{}}
	for _, p := range depot.profiles {
		depot.names = append(depot.names, p.Name)
	}
	units := 0
	for i := range a.Detachments {
		l := &a.Detachments[i]
		if err := l.check(&depot); err != nil {
			return err
		}
		a.points += l.points
		units += len(l.cards)
		if units > sheet.MaxModels {
			return l.Errorf("an army may have at most %d units", sheet.MaxModels)
		}
		if a.points > mostPoints {
			return l.Errorf("an army may cost at most %d points", mostPoints)
		}
	}
	if err := a.checkLimits(&depot); err != nil {
		return err
	}
	a.formerPoints = map[string]int{}
	for _, p := range a.Units[depot.own:] {
		a.formerPoints[p.Name] = cmp.Or(standard.FormerPoints[p.Name], p.Points)
	}
	if len(a.Units) > sheet.MaxUnits {
		return a.At("units").Errorf("an army may have at most %d kinds of unit, with the standard ones that it uses",
			sheet.MaxUnits)
	}
	if err := cmp.Or(a.pairCargo(), a.checkCommanders()); err != nil {
		return err
	}
	if !slices.ContainsFunc(a.Detachments, func(l listing) bool { return l.class != Flyer && !l.lifted }) {
		return a.At("detachments").Errorf("an army of flyers alone cannot deploy, nor one of flyers and their cargo")
	}
	return nil
}

// pairCargo finds the detachment that each of flyers carries (C13).
func (a *army) pairCargo() error {
	for i := range a.Detachments {
		l := &a.Detachments[i]
		l.cargo = None
		if l.Carries == "" {
			continue
		}
		if l.class != Flyer || !slices.ContainsFunc(l.cards, func(c *Card) bool { return c.Transport > 0 }) {
			return l.At("carries").Errorf(`carries: only flyers with "transport" carry another detachment`)
		}
		l.cargo = slices.IndexFunc(a.Detachments, func(other listing) bool {
			return sheet.Fold(other.Name) == sheet.Fold(l.Carries) && !other.lifted
		})
		if l.cargo == None {
			return l.At("carries").Errorf("carries: there is no detachment %.60q left to carry", l.Carries)
		}
		cargo := &a.Detachments[l.cargo]
		if cargo.DropPods || slices.ContainsFunc(cargo.cards, func(c *Card) bool { return c.Class != Infantry }) {
			return l.At("carries").Errorf("carries: flyers carry only infantry, and none with drop pods")
		}
		cargo.lifted = true
	}
	return nil
}

func (a *army) checkCommanders() error {
	commanders := 0
	for _, l := range a.Detachments {
		for i, c := range l.cards {
			if !c.Has(SupremeCommander) {
				continue
			}
			commanders++
			if i > 0 || l.class == Flyer || commanders > 1 {
				return l.Errorf("C15: a Supreme Commander leads a detachment on the ground, and an army has only one")
			}
		}
	}
	return nil
}

// mayDrop reports whether a detachment has drop pods, or all its units have Deep Strike or ride in carriers that do.
func (l *listing) mayDrop() bool {
	seats := 0
	for _, c := range l.cards {
		switch {
		case c.Has(deepStrike):
			seats += c.Transport
		case c.Class == Infantry:
			seats--
		default:
			return l.DropPods
		}
	}
	return l.DropPods || seats >= 0 && l.class == Troops && !l.lifted
}

// A cardFinder finds the cards of one army: its own first, then the standard ones.
type cardFinder struct {
	army     *army
	profiles []profile
	names    []string
	own      int
	cards    map[int]*Card
}

func (d *cardFinder) card(name string, at sheet.Mark) (*Card, error) {
	i, err := sheet.Pick("unit", name, d.names)
	if err != nil {
		return nil, at.Errorf("%w", err)
	}
	if d.cards[i] == nil {
		d.cards[i] = d.profiles[i].card()
		if i >= d.own {
			d.army.Units = append(d.army.Units, d.profiles[i])
		}
	}
	return d.cards[i], nil
}

// list reads entries such as "6 line infantry", "6 x line infantry" and "carrier".
func (d *cardFinder) list(entries []string, at sheet.Mark) ([]*Card, error) {
	var cards []*Card
	for i, entry := range entries {
		count, name := sheet.Counted(entry)
		if count < 1 || len(cards)+count > mostMain {
			return nil, at.At(i).Errorf("%.40q: a list has from 1 to %d units", entry, mostMain)
		}
		c, err := d.card(name, at.At(i))
		if err != nil {
			return nil, err
		}
		cards = append(cards, slices.Repeat([]*Card{c}, count)...)
	}
	return cards, nil
}

func (l *listing) check(d *cardFinder) error {
	main, err := d.list(l.Main, l.At("main"))
	if err != nil {
		return err
	}
	support, err := d.list(l.Support, l.At("support"))
	if err != nil {
		return err
	}
	l.cards = nil
	if l.HQ != "" {
		hq, err := d.card(l.HQ, l.At("hq"))
		if err != nil {
			return err
		}
		l.cards = []*Card{hq}
	}
	l.cards, l.class, l.points = slices.Concat(l.cards, main, support), main[0].Class.group(), DetachmentCost
	for _, c := range l.cards {
		l.points += c.Points
		if c.Class.group() != l.class {
			return l.Errorf(
				"C1: a detachment is infantry and vehicles, or war engines, or flyers, so %q cannot join %q",
				c.Name, main[0].Name)
		}
	}
	return l.checkSize(len(main), len(support))
}

func (l *listing) checkSize(main, support int) error {
	switch {
	case l.class != Troops && (l.HQ != "" || support > 0):
		return l.Errorf(`flyers and war engines all go under "main", without "hq" or "support"`)
	case l.class != Troops && l.DropPods:
		return l.At("drop_pods").Errorf("drop_pods: only infantry and vehicles drop")
	case l.class == Flyer && (main < 2 || main > MostFlyers):
		return l.At("main").Errorf("main: flyers come in twos or threes, not %d", main)
	case l.class == Engine && main > mostEngines:
		return l.At("main").Errorf("main: war engines come alone or in twos, not %d", main)
	case l.class != Troops:
	case l.HQ == "":
		return l.Errorf(`"hq" is missing`)
	case main < fewestMain:
		return l.At("main").Errorf("main: a detachment has %d to %d main units, not %d", fewestMain, mostMain, main)
	case support > main:
		return l.At("support").Errorf("support: %d units are more than the %d main ones", support, main)
	}
	return nil
}

// group returns the class of the detachments that a unit may join.
func (c Class) group() Class {
	if c <= Vehicle {
		return Troops
	}
	return c
}

// ArmyChecker returns the check of an army that may field the standard units among some files.
func ArmyChecker(files fs.FS) func(*army) error {
	standard := sync.OnceValues(func() (standardUnits, error) { return readStandardUnits(files) })
	return func(a *army) error {
		known, err := standard()
		if err != nil {
			return err
		}
		return a.check(known)
	}
}

// size counts the army's units.
func (a *army) size() (units int) {
	for i := range a.Detachments {
		units += len(a.Detachments[i].cards)
	}
	return units
}
