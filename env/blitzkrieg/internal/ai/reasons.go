package ai

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/table"
)

// An explainer gathers the phrases that speak for a menu entry.
type explainer struct {
	*State
	a *rules.Action
	// terms is the entry's, and staying those of the menu's first, which is to hold or to pass.
	terms, staying *Row
	phrase.Reasons
}

func (s *State) Reasons(entry int) []string {
	rows := feature.Rows[Row](s.MenuTerms(nil))
	p := explainer{State: s, a: &s.menu[entry].Action, terms: &rows[entry], staying: &rows[0]}
	switch p.a.Verb {
	case rules.DoHold, rules.DoMove, rules.DoBoard, rules.DoCharge, rules.DoClose, rules.DoEnter:
		p.forMove()
	case rules.DoShoot:
		p.forShot(s.menu[entry].volley)
	case rules.DoOrder:
		p.forOrder()
	case rules.DoReveal:
		p.forReveal()
	case rules.DoEdge, rules.DoDraw, rules.DoObjective, rules.DoMarker,
		rules.DoDeploy, rules.DoTrench, rules.DoWire, rules.DoHide:
		p.forSetUp()
	default:
		p.forOther()
	}
	return p.Phrases
}

// outcome returns the position in which the entry's move ends, if nothing befalls it. It shows no secret.
func (p *explainer) outcome() *rules.State {
	if p.a.Verb == rules.DoEnter {
		return &p.State.State
	}
	return p.Foresee(p.a)
}

func (p *explainer) forMove() {
	d, r, after := int(p.a.Who), p.terms, p.outcome()
	if p.Rosters[d].Class == rules.Flyer {
		p.Add(true, "stays out of the flak, and is ready next turn")
		return
	}
	before, _ := p.Survivors(d)
	left, _ := after.Survivors(d)
	if p.Detachments[d].Is(rules.Broken) {
		p.Add(left == before, "no unit is cut off")
		p.Add(left < before && left > 0, "%d of %d units get away", left, before)
	}
	p.forObjectives(after)
	if melee := after.Opposed(d, true); p.Ask == rules.AskAssault && r.FightOdds != 0 {
		p.Add(true, "%s to win the %s", phrase.Percent((r.FightOdds+1)/2), cond.If(melee, "close combat", "firefight"))
	}
	p.Add(r.fireOrdered > 0.1, "can shoot about %.0f points off the enemy", 50*r.fireOrdered)
	p.Add(r.coming == 0 && p.staying.coming > 0.1, "out of the enemy's fire")
	p.Add(p.a.Verb != rules.DoEnter && r.coming > 0 && r.coming < p.staying.coming/2,
		"under half the fire that it faces now")
	sheltered := 0
	for _, u := range after.Units[p.Rosters[d].First:p.Rosters[d].End] {
		sheltered += cond.Int(u.Place == rules.Standing && u.Shelter > 0)
	}
	p.Add(2*sheltered >= left && sheltered > 0, "%d of %d units in cover", sheltered, left)
	p.Add(p.a.Modifiers&rules.Dismounting != 0, "the infantry get out to fight")
	p.Add(p.a.Modifiers&rules.Mounting != 0 || p.a.Verb == rules.DoBoard, "the infantry ride")
	if p.a.Verb == rules.DoEnter {
		p.Add(true, "comes on %.0f cm from an objective", p.toObjective(p.a.At))
	} else if left > 0 {
		gain := p.summaries[d].toObjective - p.toObjective(after.Centre(d))
		p.Add(gain >= 3, "%.0f cm nearer to an objective", gain)
	}
	p.Add(p.a.Verb == rules.DoHold && !p.Compelled(d) && p.Detachments[d].Blast > 0, "needs no Leadership test")
	p.Add(len(p.Phrases) == 0, "%s", cond.If(p.a.Verb == rules.DoHold, "keeps its ground", "changes its ground"))
}

// forObjectives names what a move does for the control of objectives.
func (p *explainer) forObjectives(after *rules.State) {
	for i := range p.Objectives {
		switch o := &p.Objectives[i]; {
		case o.Kind == rules.CaptureIt && o.Live():
			p.Add(after.Touched(o) && p.ToPlay == rules.Attacker &&
				after.Nearest(rules.Attacker, o.At, p.ObjectiveRange) == after.NearestOf(int(p.a.Who), o.At),
				"reaches the Capture")
		case o.Kind.Held() && after.Controller(o) == p.ToPlay:
			p.Add(p.Controller(o) != p.ToPlay, "takes the %v", o.Kind)
			holder := p.Owners[after.Nearest(p.ToPlay, o.At, p.ObjectiveRange)]
			p.Add(p.Controller(o) == p.ToPlay && holder == int(p.a.Who), "holds the %v", o.Kind)
		case o.Kind.Held():
			p.Add(p.Controller(o) == p.ToPlay.Other() && after.Controller(o) == env.Nobody, "contests the %v", o.Kind)
		}
	}
}

func (p *explainer) forShot(v rules.Volley) {
	f := p.Aim(p.a, v)
	c := p.forecast(p.a, &f)
	if p.a.AtMarker {
		p.Add(true, "%.1f expected Blast markers on whatever is hidden there", c.blast)
		return
	}
	target := int(p.a.Target)
	r := &p.Rosters[target]
	wipes, halves := p.chanceToReduce(&f, &c, target, 0), p.chanceToReduce(&f, &c, target, r.Strength/2)
	// The chances leave out critical hits.
	roughly := cond.If(r.Class == rules.Troops, "about", "at least")
	p.Add(wipes >= 0.1, "%s %s to destroy %s", roughly, phrase.Percent(wipes), r.Name)
	p.Add(halves >= 0.1 && r.Class != rules.Bunker,
		"%s %s to halve it, for %d morale", roughly, phrase.Percent(halves), r.Value)
	p.Add(true, "%.1f expected hits, worth about %.0f points", c.dice*c.perDie+c.hits, c.worth)
	p.Add(p.terms.splash > 0, "the barrage falls on another enemy too")
	p.Add(p.a.Weapons != 0, "keeps its other weapons for another target")
	p.Add(p.fireToCome(target) > 0, "%s has yet to shoot", r.Name)
	p.Add(r.Class != rules.Bunker && c.blast >= 0.5, "%.1f expected Blast markers", c.blast)
}

func (p *explainer) forOrder() {
	r := p.terms
	p.Add(r.marchGain > 0.1, "up to %.0f cm further towards an objective", 30*r.marchGain)
	p.Add(r.marchIdle > 0, "it has nothing to shoot at this turn")
	p.Add(r.assaultOrderProspect > 0.05, "a weaker enemy is within reach of an assault")
	p.Add(r.overwatchFire > 0.05, "the enemy is already in range")
	p.Add(r.airDefence > 0, "the enemy's flyers are ready")
	p.Add(true, "%s", lowered(rules.OrderEffects[p.a.Word]))
}

func lowered(sentence string) string { return string(sentence[0]|0x20) + sentence[1:] }

func (p *explainer) forReveal() {
	if p.Under(int(p.a.Target)) == rules.None {
		p.Add(true, "%s",
			cond.If(p.Ask == rules.AskReveal, "the enemy has found the dummy", "shows the dummy for what it is"))
		return
	}
	p.Add(p.terms.revealsClaims > 0, "a hidden detachment controls no objective")
	p.Add(p.terms.revealsFire > 0.02, "an enemy is in range of the ambush")
	p.Add(p.Stage <= rules.ChoosingMover, "it can then move this turn")
	p.forOrder()
}

func (p *explainer) forSetUp() {
	at := p.a.At
	switch p.a.Verb {
	case rules.DoEdge:
		trial := p.Foresee(p.a)
		p.Add(true, "the Attacker has %.0f cm to go to the middle", trial.Depth(p.Table.Centre()).Inches())
		return
	case rules.DoDraw:
		p.Add(true, "leaves the kind to a D3")
		return
	case rules.DoObjective:
		p.Add(true, "%s", [...]string{
			"2 victory points, and D3 morale a turn", "1 victory point and D6 morale, for one touch",
			"1 victory point and D6 morale, once destroyed", "2 victory points, and 1 morale a turn",
		}[p.a.Word])
		p.Add(true, "%.0f cm from the Attacker's edge", p.Depth(at).Inches())
	case rules.DoTrench:
		p.Add(true, "+2 Armour for infantry, and impassable to vehicles")
	case rules.DoWire:
		p.Add(true, "stops those on March or Assault orders")
	case rules.DoHide:
		at = p.Markers[p.a.Target].At
	}
	p.Add(p.a.Verb != rules.DoObjective, "%.0f cm from an objective", p.toObjective(at))
	p.Add(p.GroundAt(at)&rules.GivesCover != 0, "in cover")
}

func (p *explainer) forOther() {
	r := p.terms
	switch p.a.Verb {
	case rules.DoFly:
		p.Add(r.damage > 0, "can shoot about %.0f points off the enemy", 100*r.damage)
		p.Add(r.unloads > 0, "lands its cargo %.0f cm from an objective", p.toObjective(p.a.At))
		dice := p.FlakOnLine(p.ToPlay.Other(), table.Segment{A: p.a.From, B: p.a.At})
		p.Add(true, "at most %s of flak at the leading flyer", phrase.Count(dice, "roll"))
	case rules.DoDeal:
		p.Add(true, "destroys %.0f points", 100*feature.Abs(r.damage))
	case rules.DoFlak:
		p.Add(true, "%.1f expected hits on %s", p.flakHits(p.a), p.Cards[p.a.Unit].Name)
		p.Add(r.flakKeeps > 0, "keeps the rest for another target")
	case rules.DoStrike:
		p.Add(true, "%s, of %d points", p.Cards[p.a.Unit].Name, p.Cards[p.a.Unit].Points)
		p.Add(r.victimLeads > 0, "it is the HQ")
	case rules.DoReroll:
		win, _ := p.chancesOnReroll()
		p.Add(true, "%s to win on the new die", phrase.Percent(win))
	case rules.DoFight:
		p.Add(true, "%s to win, at %+d on the roll", phrase.Percent(r.stake+0.5), p.CombatEdge(int(p.a.Who)))
	case rules.DoCapture:
		seat := cond.If(p.a.Word == rules.Raise, rules.Attacker, rules.Defender)
		p.Add(true, "the %s's morale is %d", rules.RoleNames[seat], p.Morale[seat])
	case rules.DoTrap:
		p.Add(true, "%s to hit %s", phrase.Percent(rules.ChanceOf(rules.TrapNeeds, false)),
			p.Cards[p.Markers[p.Trap].Tripper].Name)
	default:
		p.Add(true, "%s", map[rules.Verb]string{
			rules.DoFirst: cond.If(p.Stage == rules.ChoosingMover,
				"takes the ground before the enemy can", "picks the fights before the enemy can"),
			rules.DoSecond: "sees the enemy's moves first", rules.DoIntercept: "attacks the flyers before they shoot",
			rules.DoDrop:      "can land anywhere on the table, once it arrives",
			rules.DoMinefield: "attacks every enemy unit that moves in it, each turn",
			rules.DoPass:      cond.If(passReasons[p.Ask] == "", "there is nothing more to do", passReasons[p.Ask]),
		}[p.a.Verb])
	}
}

var passReasons = map[rules.Question]string{
	rules.AskOrders: "leaves the detachments free to move",
	rules.AskDrop:   "starts the game as the others do", rules.AskFlak: "keeps its dice for a later mission",
	rules.AskReroll: "keeps the die that it has",
	rules.AskShoot:  "holds its fire", rules.AskOffer: "the markers keep their secret",
	rules.AskIntercept: "keeps the interceptors for a later attack",
}
