package blitzkrieg

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env/internal/sheet"
)

const (
	// detachmentCost is paid on top of a detachment's units.
	detachmentCost = 25
	// A detachment of troops has an HQ, its main units and no more support units than those.
	fewestMain, mostMain = 3, 9
	mostUnits            = 1 + 2*mostMain
	mostFlyers           = 3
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

	points int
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

	// cards is the chain of command.
	cards  []*card
	class  class
	points int
}

// check completes an army. It gains the standard units that it uses, so that it stands alone once written out.
func (a *army) check(standard []profile) error {
	if err := checkProfiles(a.Units); err != nil {
		return err
	}
	if len(a.Detachments) > sheet.MaxUnits {
		return a.At("detachments").Errorf("an army may have at most %d detachments", sheet.MaxUnits)
	}
	depot := depot{army: a, profiles: slices.Concat(a.Units, standard), own: len(a.Units), cards: map[int]*card{}}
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
	if len(a.Units) > sheet.MaxUnits {
		return a.At("units").Errorf("an army may have at most %d kinds of unit, with the standard ones that it uses", sheet.MaxUnits)
	}
	if !slices.ContainsFunc(a.Detachments, func(l listing) bool { return l.class != flyer }) {
		return a.At("detachments").Errorf("an army of flyers alone cannot deploy")
	}
	return nil
}

// A depot finds the cards of one army: its own first, then the standard ones.
type depot struct {
	army     *army
	profiles []profile
	names    []string
	own      int
	cards    map[int]*card
}

func (d *depot) card(name string, at sheet.Mark) (*card, error) {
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

var counted = regexp.MustCompile(`^(\d{1,9})(?: ?[xX×])? +(.+)$`)

// list reads entries such as "6 line infantry", "6 x line infantry" and "carrier".
func (d *depot) list(entries []string, at sheet.Mark) ([]*card, error) {
	var cards []*card
	for i, entry := range entries {
		count, name := 1, strings.TrimSpace(entry)
		if parts := counted.FindStringSubmatch(name); parts != nil {
			count, _ = strconv.Atoi(parts[1])
			name = parts[2]
		}
		if count < 1 || len(cards)+count > mostMain {
			return nil, at.At(i).Errorf("%.40q: a list has from 1 to %d units", entry, mostMain)
		}
		c, err := d.card(name, at.At(i))
		if err != nil {
			return nil, err
		}
		cards = append(cards, slices.Repeat([]*card{c}, count)...)
	}
	return cards, nil
}

func (l *listing) check(d *depot) error {
	main, err := d.list(l.Main, l.At("main"))
	if err != nil {
		return err
	}
	support, err := d.list(l.Support, l.At("support"))
	if err != nil {
		return err
	}
	if l.HQ != "" {
		hq, err := d.card(l.HQ, l.At("hq"))
		if err != nil {
			return err
		}
		l.cards = []*card{hq}
	}
	l.cards, l.class, l.points = slices.Concat(l.cards, main, support), main[0].class.group(), detachmentCost
	for _, c := range l.cards {
		l.points += c.points
		if c.class.group() != l.class {
			return l.Errorf("C1: a detachment is infantry and vehicles, or war engines, or flyers, so %q cannot join %q", c.name, main[0].name)
		}
	}
	return l.checkSize(len(main), len(support))
}

func (l *listing) checkSize(main, support int) error {
	switch {
	case l.class != troops && (l.HQ != "" || support > 0):
		return l.Errorf(`flyers and war engines all go under "main", without "hq" or "support"`)
	case l.class == flyer && (main < 2 || main > mostFlyers):
		return l.At("main").Errorf("main: flyers come in twos or threes, not %d", main)
	case l.class == engine && main > mostEngines:
		return l.At("main").Errorf("main: war engines come alone or in twos, not %d", main)
	case l.class != troops:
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
func (c class) group() class {
	if c <= vehicle {
		return troops
	}
	return c
}
