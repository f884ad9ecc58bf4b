package wild

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/wild"
)

type detachment struct {
	hq                 *card
	main, support      []*card
	reserves, dropPods bool
	// lifts says that these flyers carry the next detachment, which is lifted.
	lifts, lifted bool
}

func (d *detachment) cards() []*card {
	if d.hq == nil {
		return d.main
	}
	return slices.Concat([]*card{d.hq}, d.main, d.support)
}

func (d *detachment) points() int {
	points := rules.DetachmentCost
	for _, c := range d.cards() {
		points += c.Points
	}
	return points
}

type army struct {
	strategy    int
	detachments []detachment
}

func (a *army) points() (points int) {
	for i := range a.detachments {
		points += a.detachments[i].points()
	}
	return points
}

func several(rng *rand.Rand, kinds []*card, least, most int) []*card {
	return slices.Repeat([]*card{wild.Pick(rng, kinds...)}, wild.Between(rng, least, most))
}

// drawTroops returns a detachment of some kinds of unit, perhaps with others in support.
func drawTroops(rng *rand.Rand, kinds, supports []*card, most int) detachment {
	d := detachment{main: several(rng, kinds, 3, most)}
	d.hq = wild.Pick(rng, d.main[0], d.main[0], wild.Pick(rng, kinds...))
	if wild.Percent(rng, 60) {
		d.support = several(rng, supports, 1, len(d.main)*2/3)
	}
	return d
}

// drawGroup returns a detachment, or flyers and their cargo. The first of an army starts on the ground.
func (p *depot) drawGroup(rng *rand.Rand, first bool) []detachment {
	var d detachment
	switch roll := rng.IntN(100); {
	case roll < 40:
		d = drawTroops(rng, p.infantry, slices.Concat(p.infantry, p.vehicles), 9)
	case roll < 75 || first:
		d = drawTroops(rng, p.vehicles, p.vehicles, 6)
	case roll < 90:
		d = detachment{main: several(rng, p.engines, 1, 2)}
	default:
		d = detachment{main: several(rng, p.flyers, 2, 3)}
		cargo := drawTroops(rng, p.infantry, p.infantry, 9)
		mounted := slices.ContainsFunc(cargo.cards(), func(c *card) bool { return c.has("cavalry") })
		if d.main[0].Transport > 0 && !mounted {
			d.lifts, cargo.lifted = true, true
			return []detachment{d, cargo}
		}
		return []detachment{d}
	}
	d.reserves, d.dropPods = !first && wild.Percent(rng, 5), !first && d.hq != nil && wild.Percent(rng, 6)
	return []detachment{d}
}

// drawArmy returns one of about some points, or a little less.
func (p *depot) drawArmy(rng *rand.Rand, points int) army {
	const mostMisses = 6
	a := army{strategy: wild.Between(rng, 1, 6), detachments: p.drawGroup(rng, true)}
	if wild.Percent(rng, 20) {
		a.detachments[0].hq = p.commander
	}
	left := points - a.points()
	for misses := 0; misses < mostMisses && len(a.detachments) < mostDetachments-1; {
		group := army{detachments: p.drawGroup(rng, false)}
		if group.points() > left {
			misses++
			continue
		}
		a.detachments, left = append(a.detachments, group.detachments...), left-group.points()
	}
	return a
}

func (a *army) keys(name string) wild.Keys {
	var listings []wild.Keys
	var units []*card
	called := func(i int) string { return fmt.Sprint("Detachment ", i+1) }
	counted := func(cards []*card) string { return fmt.Sprint(len(cards), " ", cards[0].Name) }
	for i, d := range a.detachments {
		listing := wild.Keys{
			"name": called(i), "main": counted(d.main), "reserves": d.reserves, "drop_pods": d.dropPods,
		}
		if d.hq != nil {
			listing["hq"] = d.hq.Name
		}
		if len(d.support) > 0 {
			listing["support"] = counted(d.support)
		}
		if d.lifts {
			listing["carries"] = called(i + 1)
		}
		listings = append(listings, listing)
		for _, c := range d.cards() {
			if !slices.Contains(units, c) {
				units = append(units, c)
			}
		}
	}
	return wild.Keys{"name": name, "strategy": a.strategy, "detachments": listings, "units": units}
}
