package blitzkrieg

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/reason"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A plea gathers the phrases that speak for a menu entry.
type plea struct {
	*state
	a *action
	// terms is the entry's, and staying those of the menu's first, which is to hold or to pass.
	terms, staying *row
	reason.List
}

func (s *state) Reasons(entry int) []string {
	rows := s.MenuTerms(nil)
	p := plea{state: s, a: &s.menu[entry].action, terms: (*row)(rows[entry*termCount:]), staying: (*row)(rows)}
	switch p.a.verb {
	case doHold, doMove, doCharge, doClose, doEnter:
		p.forMove()
	case doShoot:
		p.forShot(s.menu[entry].volley)
	case doOrder:
		p.forOrder()
	case doReveal:
		p.forReveal()
	case doEdge, doDraw, doObjective, doMarker, doDeploy, doTrench, doWire, doHide:
		p.forSetUp()
	default:
		p.forOther()
	}
	return p.Phrases
}

// outcome returns the position in which the entry's move ends, if nothing befalls it. It shows no secret.
func (p *plea) outcome() *state {
	if p.a.verb == doEnter {
		return p.state
	}
	return p.foresee(p.a)
}

func (p *plea) forMove() {
	d, r, after := int(p.a.who), p.terms, p.outcome()
	if p.rosters[d].class == flyer {
		p.Add(true, "stays out of the flak, and is ready next turn")
		return
	}
	before, _ := p.survivors(d)
	left, _ := after.survivors(d)
	if p.detachments[d].is(broken) {
		p.Add(left == before, "no unit is cut off")
		p.Add(left < before && left > 0, "%d of %d units get away", left, before)
	}
	p.forObjectives(after)
	if melee := after.opposed(d, true); p.ask == askAssault && r[tFightOdds] != 0 {
		p.Add(true, "%s to win the %s", reason.Percent((r[tFightOdds]+1)/2), either(melee, "close combat", "firefight"))
	}
	p.Add(r[tFireOrdered] > 0.1, "can shoot about %.0f points off the enemy", 50*r[tFireOrdered])
	p.Add(r[tComing] == 0 && p.staying[tComing] > 0.1, "out of the enemy's fire")
	p.Add(p.a.verb != doEnter && r[tComing] > 0 && r[tComing] < p.staying[tComing]/2, "under half the fire that it faces now")
	sheltered := 0
	for _, u := range after.units[p.rosters[d].first:p.rosters[d].end] {
		sheltered += either(u.place == standing && u.shelter > 0, 1, 0)
	}
	p.Add(2*sheltered >= left && sheltered > 0, "%d of %d units in cover", sheltered, left)
	p.Add(p.a.style&dismounting != 0, "the infantry get out to fight")
	p.Add(p.a.style&mounting != 0, "the infantry ride")
	if p.a.verb == doEnter {
		p.Add(true, "comes on %.0f cm from an objective", p.toObjective(p.a.at))
	} else if left > 0 {
		gain := p.summaries[d].toObjective - p.toObjective(after.centre(d))
		p.Add(gain >= 3, "%.0f cm nearer to an objective", gain)
	}
	p.Add(p.a.verb == doHold && !p.compelled(d) && p.detachments[d].blast > 0, "needs no Leadership test")
	p.Add(len(p.Phrases) == 0, "%s", either(p.a.verb == doHold, "keeps its ground", "changes its ground"))
}

// forObjectives names what a move does for the control of objectives.
func (p *plea) forObjectives(after *state) {
	for i := range p.objectives {
		switch o := &p.objectives[i]; {
		case o.kind == captureIt && o.live():
			p.Add(after.touched(o) && p.seat == attacker && after.nearest(attacker, o.at, near) == after.nearestOf(int(p.a.who), o.at), "reaches the Capture")
		case o.kind.held() && after.controller(o) == p.seat:
			p.Add(p.controller(o) != p.seat, "takes the %v", o.kind)
			p.Add(p.controller(o) == p.seat && p.owners[after.nearest(p.seat, o.at, near)] == int(p.a.who), "holds the %v", o.kind)
		case o.kind.held():
			p.Add(p.controller(o) == p.seat.Other() && after.controller(o) == env.Nobody, "contests the %v", o.kind)
		}
	}
}

func (p *plea) forShot(v volley) {
	f := p.aim(p.a, v)
	c := p.forecast(p.a, &f)
	if p.a.atMarker {
		p.Add(true, "puts %s on whatever is hidden there", blastMarkers(f.blastFor(false, false)))
		return
	}
	target := int(p.a.target)
	r := &p.rosters[target]
	wipes, halves := p.chanceToReduce(&f, target, 0), p.chanceToReduce(&f, target, r.strength/2)
	// The chances leave out critical hits.
	roughly := either(r.class == troops, "about", "at least")
	p.Add(wipes >= 0.1, "%s %s to destroy %s", roughly, reason.Percent(wipes), r.name)
	p.Add(halves >= 0.1 && r.class != bunker, "%s %s to halve it, for %d morale", roughly, reason.Percent(halves), r.value)
	perDie, perShot := f.chances()
	p.Add(true, "%.1f expected hits, worth about %.0f points", float64(f.dice)*perDie+float64(f.shots)*perShot, c.worth)
	p.Add(p.fireToCome(target) > 0, "%s has yet to shoot", r.name)
	p.Add(r.class != bunker && c.blast >= 0.5, "%.1f expected Blast markers", c.blast)
}

func (p *plea) forOrder() {
	r := p.terms
	p.Add(r[tMarchGain] > 0.1, "up to %.0f cm further towards an objective", 30*r[tMarchGain])
	p.Add(r[tMarchIdle] > 0, "it has nothing to shoot at this turn")
	p.Add(r[tAssaultProspect] > 0.05, "a weaker enemy is within reach of an assault")
	p.Add(r[tOverwatchFire] > 0.05, "the enemy is already in range")
	p.Add(r[tAirDefence] > 0, "the enemy's flyers are ready")
	p.Add(true, "%s", lowered(orderEffects[p.a.word]))
}

func lowered(sentence string) string { return string(sentence[0]|0x20) + sentence[1:] }

func (p *plea) forReveal() {
	if p.under(int(p.a.target)) == none {
		p.Add(true, "%s", either(p.ask == askReveal, "the enemy has found the dummy", "shows the dummy for what it is"))
		return
	}
	p.Add(p.terms[tRevealsClaims] > 0, "a hidden detachment controls no objective")
	p.Add(p.terms[tRevealsFire] > 0.02, "an enemy is in range of the ambush")
	p.Add(p.stage <= choosingMover, "it can then move this turn")
	p.forOrder()
}

func (p *plea) forSetUp() {
	at := p.a.at
	switch p.a.verb {
	case doEdge:
		trial := p.foresee(p.a)
		p.Add(true, "the Attacker has %.0f cm to go to the middle", trial.depth(p.table().Centre()).Inches())
		return
	case doDraw:
		p.Add(true, "leaves the kind to a D3")
		return
	case doObjective:
		p.Add(true, "%s", [...]string{
			"2 victory points, and D3 morale a turn", "1 victory point and D6 morale, for one touch",
			"1 victory point and D6 morale, once destroyed", "2 victory points, and 1 morale a turn",
		}[p.a.word])
		p.Add(true, "%.0f cm from the Attacker's edge", p.depth(at).Inches())
	case doTrench:
		p.Add(true, "+2 Armour for infantry, and impassable to vehicles")
	case doWire:
		p.Add(true, "stops those on March or Assault orders")
	case doHide:
		at = p.markers[p.a.target].at
	}
	p.Add(p.a.verb != doObjective, "%.0f cm from an objective", p.toObjective(at))
	p.Add(p.groundAt(at)&givesCover != 0, "in cover")
}

func (p *plea) forOther() {
	r := p.terms
	switch p.a.verb {
	case doFly:
		p.Add(r[tDamage] > 0, "can shoot about %.0f points off the enemy", 100*r[tDamage])
		dice, _ := p.gauntlet(p.seat.Other(), table.Segment{A: p.a.from, B: p.a.at})
		p.Add(true, "%s of flak at the leading flyer", phrase.Count(dice, "roll"))
	case doDeal:
		p.Add(true, "destroys %.0f points", 100*r[tDamage])
	case doFight:
		p.Add(true, "%s to win, at %+d on the roll", reason.Percent(r[tStake]+0.5), p.combatEdge(int(p.a.who)))
	case doCapture:
		seat := either(p.a.word == raise, attacker, defender)
		p.Add(true, "the %s's morale is %d", roleNames[seat], p.morale[seat])
	case doTrap:
		p.Add(true, "%s to hit %s", reason.Percent(chanceOf(trapNeeds, false)), p.cards[p.markers[p.trap].tripper].name)
	default:
		p.Add(true, "%s", map[verb]string{
			doFirst:  either(p.stage == choosingMover, "takes the ground before the enemy can", "picks the fights before the enemy can"),
			doSecond: "sees the enemy's moves first", doIntercept: "attacks the flyers before they shoot",
			doMinefield: "attacks every enemy unit that moves in it, each turn",
			doPass:      either(passReasons[p.ask] == "", "there is nothing more to do", passReasons[p.ask]),
		}[p.a.verb])
	}
}

var passReasons = map[question]string{
	askOrders: "the rest Advance, with one move and full fire", askShoot: "holds its fire", askOffer: "the markers keep their secret",
	askIntercept: "keeps the interceptors for a later attack",
}
