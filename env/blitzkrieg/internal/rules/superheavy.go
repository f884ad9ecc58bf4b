package rules

import (
	"cmp"

	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/table"
)

// The rolls with which super-heavy weapons hit, and with which each is fired when Firepower is halved (C5).
const (
	AntiTankNeeds = 4
	DeathRayNeeds = 2
	DisruptNeeds  = 4
	SteadyNeeds   = 4
)

// Shaky reports whether a unit's super-heavy weapons each need a roll to fire.
func (s *State) Shaky(f *Fire, u int) bool { return f.Unsteady || s.willUnload(u) }

// each calls fire with each weapon of some kinds that is not silenced, and passes any roll that it needs.
func (t *shot) each(fire func(u int, g Gun), kinds ...GunKind) {
	t.EachGun(t.a, &t.Fire, func(u int, g Gun) {
		if !t.Shaky(&t.Fire, u) || t.d6("fire on the move") >= SteadyNeeds {
			fire(u, g)
		} else if t.Log != nil {
			t.tell("shot", "%s fails to fire its %s", t.UnitID(u), GunNames[g.Kind])
		}
	}, kinds...)
}

func (t *shot) hits(needs int, label string) bool { return t.rollToHit(&t.Fire, needs, label) >= needs }

// score hits a unit. The first hit on the target places the Blast marker that a few super-heavy weapons need one for.
func (t *shot) score(u int, b blow) {
	if !t.scored && !t.a.AtMarker && t.Owners[u] == int(t.a.Target) {
		t.scored = true
		t.blastTarget(t.BlastFor(false, true) - t.BlastFor(false, false))
	}
	t.Hit(u, b, int(t.a.Who))
}

// inRay returns the target's units that one of a unit's weapons bears on.
func (s *State) inRay(a *Action, u int, weapons WeaponSet) (valid UnitSet) {
	var rooms [2]UnitBuffer
	var t aim
	t.between = s.screensIn(&rooms, s.aimAt(&t, a))
	s.bearing(u, weapons, &t, &valid)
	return valid
}

// RayTargets returns the units that any Death Ray of a volley may pick.
func (s *State) RayTargets(a *Action, v *Volley) (valid UnitSet) {
	if v.Guns[DeathRay] == 0 {
		return 0
	}
	rays := s.batteryOf(a, v, DeathRay)
	for i, weapons := range rays.weapons {
		if weapons != 0 {
			valid |= s.inRay(a, rays.first+i, weapons)
		}
	}
	return valid
}

// RayVictim returns the unit that a Death Ray picks, or none: the dearest that the action names, or else of all.
func (s *State) RayVictim(a *Action, u int, g Gun) int {
	valid, first, best := s.inRay(a, u, 1<<g.Weapon), s.Rosters[a.Target].First, None
	valid = cmp.Or(valid&a.Picks, valid)
	for i := 0; valid>>i != 0; i++ {
		if valid.Has(i) && (best == None || s.Cards[first+i].Points > s.Cards[best].Points) {
			best = first + i
		}
	}
	return best
}

func (t *shot) fireDeathRays() {
	if t.a.AtMarker {
		return
	}
	t.each(func(u int, g Gun) {
		for range g.Shots {
			victim := t.RayVictim(t.a, u, g)
			if victim == None {
				return
			}
			hits := t.hits(DeathRayNeeds, "death ray")
			if t.Log != nil {
				t.tell("shot", "A Death Ray %s %s", cond.If(hits, "hits", "misses"), t.UnitID(victim))
			}
			if hits {
				t.score(victim, ray)
			}
		}
	}, DeathRay)
}

func (t *shot) fireMegaCannon() {
	nth := 0
	t.each(func(u int, g Gun) {
		for range g.Shots {
			if middle, found := t.CannonTemplate(t.a, &t.Volley, u, g, nth); found {
				t.shell(middle)
			}
			nth++
		}
	}, MegaCannon)
}

// shell resolves one Mega Cannon template, on whatever is under it.
func (t *shot) shell(middle table.Point) {
	var rooms [2]UnitBuffer
	under, hit := t.UnderTemplate(&rooms[0], middle), rooms[1][:0]
	for _, u := range under {
		if t.hits(t.Cards[u].Armour, "mega cannon") {
			hit = append(hit, u)
		}
	}
	if t.Log != nil {
		t.tell("shot", "A Mega Cannon at %v covers %s, and hits %d", middle, phrase.Count(len(under), "unit"), len(hit))
	}
	for i, u := range under {
		if i == 0 || t.Owners[u] != t.Owners[under[i-1]] {
			t.blastAloud(t.Owners[u], 1)
		}
	}
	for m := range t.Markers {
		t.blastMarker(m, cond.Int(t.markerUnder(m, middle)))
	}
	for _, u := range hit {
		t.score(int(u), Shot)
	}
}

func (s *State) markerUnder(m int, middle table.Point) bool {
	return s.Markers[m].Up && s.Markers[m].At.Within(middle, TemplateRadius)
}

// antiTankShots returns a gun's, and rolls for those of a Pulsar.
func (s *State) antiTankShots(u int, g Gun) int {
	if g.Kind != Pulsar {
		return g.Shots
	}
	dice := s.Cards[u].Weapons[g.Weapon].Pulsar
	shots := dice.Bonus
	for range dice.Count {
		shots += s.roll(dice.Sides, "pulsar")
	}
	return shots
}

// AntiTankTargets returns the victims that Anti-Tank hits go to: those of the
// type named, or the rest if there are none.
func (s *State) AntiTankTargets(victims UnitList, wantsInfantry bool) (named UnitList) {
	for _, u := range victims.List() {
		if (s.Cards[u].Class == Infantry) == wantsInfantry {
			named.add(u)
		}
	}
	return cond.If(named.Count > 0, named, victims)
}

func (t *shot) fireAntiTank() {
	named := t.AntiTankTargets(t.stillStanding(&t.Victims), t.a.Modifiers&AtInfantry != 0)
	if named.Count == 0 {
		return
	}
	shots, hits := 0, 0
	t.each(func(u int, g Gun) {
		for range t.antiTankShots(u, g) {
			shots, hits = shots+1, hits+cond.Int(t.hits(AntiTankNeeds, "anti-tank"))
		}
	}, AntiTank, Pulsar)
	if t.Log != nil && shots > 0 {
		t.tell("shot", "%s: %s on %d+", phrase.Count(shots, "Anti-Tank shot"), phrase.Count(hits, "hit"), AntiTankNeeds)
	}
	for i := range hits {
		t.score(int(named.Units[i%named.Count]), Shot)
	}
}

func (t *shot) fireDisrupt() {
	shots, hits := 0, 0
	t.each(func(_ int, g Gun) {
		for range g.Shots {
			shots, hits = shots+1, hits+cond.Int(t.hits(DisruptNeeds, "disrupt"))
		}
	}, Disrupt)
	if t.Log != nil && shots > 0 {
		t.tell("shot", "%s: %d on %d+", phrase.Count(shots, "Disrupt shot"), hits, DisruptNeeds)
	}
	t.blastTarget(hits)
}

// reload stops a unit until the end of the next turn, if it has fired a Heavy Barrage and is no war engine.
func (s *State) reload(u int, g Gun) {
	if g.Kind == HeavyBarrage && s.Cards[u].Class <= Vehicle {
		s.Units[u].Ready = int8(s.Turn + 2)
	}
}

// A splash is a barrage that has yet to attack the other detachments under its template.
type splash struct {
	at table.Point
	// salvo is its Firepower for each unit covered, or zero if there is no splash. Blast markers go by the unmodified.
	salvo, unmodified int
	// next is the first detachment still to be looked at, and target the one that was shot at, or none.
	next, target int
}

// fireBarrage returns the Firepower, for each unit covered, of the guns that fire. It leaves the splash to follow.
func (t *shot) fireBarrage() (salvo int) {
	if t.Beneath == 0 {
		return 0
	}
	t.each(func(u int, g Gun) {
		salvo += g.Salvo()
		t.reload(u, g)
	}, Barrage, HeavyBarrage)
	if salvo == 0 {
		return 0
	}
	unmodified := (t.Firepower - t.Ordinary) / t.Beneath
	for m := range t.Markers {
		if t.markerUnder(m, t.Template) && (!t.a.AtMarker || m != int(t.a.Target)) {
			t.blastMarker(m, blastForFirepower(unmodified, false))
		}
	}
	target := cond.If(t.a.AtMarker, None, int(t.a.Target))
	t.splash = splash{at: t.Template, salvo: salvo, unmodified: unmodified, target: target}
	return salvo
}

// splashOthers has a barrage attack each other detachment under it, until dice wait to be dealt.
func (s *State) splashOthers() {
	for p := &s.splash; p.salvo > 0 && s.Kept.Dice == 0; {
		var room UnitBuffer
		d, covered := None, UnitSet(0)
		for _, u := range s.UnderTemplate(&room, p.at) {
			if owner := s.Owners[u]; owner >= p.next && owner != p.target && (d == None || d == owner) {
				d, covered = owner, covered|1<<(int(u)-s.Rosters[owner].First)
			}
		}
		if d == None {
			*p = splash{}
			return
		}
		p.next = d + 1
		f := Fire{Column: s.columnFor(d, covered), Reroll: s.Detachments[s.Active].Order == Overwatch}
		f.Victims = s.nearestFirst(s.Active, s.shooters(), d, covered)
		f.Needs, f.Firepower = s.lowestArmour(&f.Victims), p.unmodified*f.Victims.Count
		s.blastAloud(d, f.BlastFor(false, false))
		s.rollFirepower(d, &f, p.salvo*f.Victims.Count)
	}
}

// shooters returns the units of the active detachment that have fired.
func (s *State) shooters() (units UnitSet) {
	for i, unit := range s.Units[s.Rosters[s.Active].First:s.Rosters[s.Active].End] {
		units |= UnitSet(cond.Int(unit.Is(fired) || unit.Used != 0)) << i
	}
	return units
}
