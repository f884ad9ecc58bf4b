package ai

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// Features names the columns of an observation, and Terms what the script weighs.
var (
	Features = env.Features{
		Globals:  feature.Names[globalRow](),
		Entities: feature.Names[entityRow](),
		Menu:     slices.Concat(feature.Names[menuRow](), productNames, feature.Names[liftRow]()),
	}
	Terms = env.Terms{Menu: termNames, Evaluation: feature.Names[evaluationRow]()}
)

type globalRow struct {
	buying, choosing, deploying, startOfTurn, goesFirst, lateness, lastRound, moneyLeft, ownOutstanding float32
	enemyOutstanding, yetToAct, behind, urgency, enemyReplies, ownLastLegs, enemyLastLegs               float32
	evaluationRow
	optionRow
}

// An optionRow is how far the scenario's options are from the rulebook's.
type optionRow struct {
	deploymentShift, attackShift, damageShift, crewShift, freeAttackShift, blastShift float32
}

func newOptionRow(o *rules.Options) optionRow {
	usual := rules.DefaultOptions()
	shift := func(by, scale float32) float32 { return feature.Cap(by/scale, 2) }
	return optionRow{
		deploymentShift: shift(float32(o.DeploymentPercent-usual.DeploymentPercent), 50),
		attackShift:     shift(rules.MeanOf(o.AttackRoll)+feature.Flag(o.EqualHits)-rules.MeanOf(usual.AttackRoll), 4),
		damageShift:     shift(rules.MeanOf(o.DamageRoll)-rules.MeanOf(usual.DamageRoll), 4),
		crewShift:       shift(float32(o.FullCrew-usual.FullCrew), 1),
		freeAttackShift: shift(float32(o.FreeAttacks-usual.FreeAttacks), 1),
		blastShift:      shift(float32(o.BlastRadius-usual.BlastRadius), 1),
	}
}

func (s *State) globalRow(standing *evaluationRow) globalRow {
	k := &s.work.stakes
	var units, fresh float32
	for i := range s.Units {
		if u := &s.Units[i]; u.Side() == s.ToPlay && isActive(u) {
			units, fresh = units+1, fresh+feature.Flag(u.Done&^rules.Transferred == 0)
		}
	}
	unspent := float32(s.Money(s.ToPlay)) / float32(s.Armies[s.ToPlay].Money)
	return globalRow{
		buying:           feature.Flag(s.Phase == rules.Buying),
		choosing:         feature.Flag(s.Phase > rules.Buying && s.Phase < rules.Deploying),
		deploying:        feature.Flag(s.Phase == rules.Deploying),
		startOfTurn:      feature.Flag(s.Phase == rules.Arriving || s.Phase == rules.Boarding),
		goesFirst:        feature.Flag(s.First == s.ToPlay) - feature.Flag(s.First == s.ToPlay.Other()),
		lateness:         s.lateness(),
		lastRound:        feature.Flag(s.Round == s.Rounds),
		moneyLeft:        feature.Flag(s.Phase == rules.Buying) * unspent,
		ownOutstanding:   float32(s.outstanding(s.ToPlay)) / s.matchup.money,
		enemyOutstanding: float32(s.outstanding(s.ToPlay.Other())) / s.matchup.money,
		yetToAct:         fresh / max(units, 1),
		behind:           feature.Flag(k.lead <= 0),
		urgency:          k.urgency(),
		enemyReplies:     feature.Flag(k.replies > 0),
		ownLastLegs:      s.lastLegs(s.ToPlay),
		enemyLastLegs:    s.lastLegs(s.ToPlay.Other()),
		evaluationRow:    *standing,
		optionRow:        s.matchup.options,
	}
}

// An entityRow is the features of a unit, or of a card: each card of both price lists
// is an entity while the seat buys, and afterwards each in its reserve.
type entityRow struct {
	cardRow
	card, inReserve float32
	// Only a deployed unit has the rest.
	aboard, riders, freeSeats, crew, canMove, canAttack, forward, wide, nearestEnemy, fromActor, danger float32
	prospect, punch, lossChance, aimedLossChance, airlifted, freeAttacksLeft                            float32
	// Only a card has these.
	seats, deploymentRange float32
}

type cardRow struct {
	side, infantry, vehicle, hovering, flyby, worth, defence, speed, reach, power, antiAir, blast float32
	hitPoints, health                                                                             float32
}

func (s *State) cardRow(seat env.Seat, c *rules.Card, hp int) cardRow {
	return cardRow{
		side:      feature.Side(seat, s.ToPlay),
		infantry:  feature.Flag(c.Kind == rules.Infantry),
		vehicle:   feature.Flag(c.Kind == rules.Vehicle),
		hovering:  feature.Flag(c.Kind == rules.Hovering),
		flyby:     feature.Flag(c.Kind == rules.Flyby),
		worth:     s.matchup.worth[seat][c.Index],
		defence:   feature.Clamp(float32(c.Defence-8)/4, -1, 1),
		speed:     min(float32(c.Speed)/8, 2),
		reach:     float32(c.GroundReach) / 8,
		power:     min(float32(c.Power)/5, 2),
		antiAir:   feature.Flag(c.AirReach > 0),
		blast:     feature.Flag(c.Blast),
		hitPoints: min(float32(hp)/32, 2),
		health:    float32(hp) / float32(c.HitPoints),
	}
}

func (s *State) unitRow(u *rules.Unit, o *summary, actor rules.Square) entityRow {
	at := u.Stop()
	if u.Place == rules.Aboard {
		at = s.Units[u.Carrier].Stop()
	}
	var forward, wide, fromActor float32
	if at != rules.Nowhere {
		// These are measured along and across the line from the seat's start to the other's.
		lineX, lineY := s.Sides[s.ToPlay].Start.To(s.Sides[s.ToPlay.Other()].Start)
		x, y := s.Sides[s.ToPlay].Start.To(at)
		length := float32(lineX*lineX + lineY*lineY)
		forward = 2 * feature.Clamp(float32(x*lineX+y*lineY)/length-0.5, -1, 1)
		wide = 2 * feature.Clamp(float32(y*lineX-x*lineY)/length, -1, 1)
		fromActor = feature.Flag(actor != rules.Nowhere) * float32(at.Distance(actor)) / 16
	}
	ready := u.Side() == s.ToPlay && isActive(u)
	return entityRow{
		cardRow:         s.cardRow(u.Side(), u.Card, int(u.HP)),
		aboard:          feature.Flag(u.Place == rules.Aboard),
		riders:          min(float32(u.Riders)/3, 2),
		freeSeats:       min(float32(u.Seats-int(u.Riders))/3, 2),
		crew:            float32(u.Crew()) / rules.FullCrew,
		canMove:         feature.Flag(ready && u.CanMove()),
		canAttack:       feature.Flag(ready && u.CanAttack()),
		forward:         forward,
		wide:            wide,
		nearestEnemy:    feature.Flag(u.Place == rules.OnMap) * float32(o.nearest) / 16,
		fromActor:       fromActor,
		danger:          min(o.danger/2, 1.5),
		prospect:        2 * o.prospect,
		punch:           3 * o.punch,
		lossChance:      o.incoming.Disables(u),
		aimedLossChance: o.aimed.Disables(u),
		airlifted:       feature.Flag(s.Airlifted(u)),
		freeAttacksLeft: float32(min(u.FreeAttacks-u.FreeAttacksMade, 2)),
	}
}

// appendEntities adds the rows of units and cards. It notes those of units in
// the workspace, and returns those of the deciding seat's cards.
func (s *State) appendEntities(obs *env.Observation, summaries []summary) (cardRows [rules.MaxCards]int32) {
	next := func() int32 { return int32(len(feature.Rows[entityRow](obs.Entities))) }
	actor := rules.Nowhere
	if last := s.Entries[len(s.Entries)-1]; last.Verb >= rules.Act && last.Unit != rules.NoUnit {
		actor = s.Units[last.Unit].At
	}
	for i := range s.Units {
		if u := &s.Units[i]; u.Place != rules.Disabled {
			s.work.rows[i] = next()
			obs.Entities = feature.Append(obs.Entities, new(s.unitRow(u, &summaries[i], actor)))
		}
	}
	for _, seat := range [2]env.Seat{s.ToPlay, s.ToPlay.Other()} {
		for i := range s.Armies[seat].Units {
			var held uint8
			if seat == s.ToPlay {
				held, cardRows[i] = s.Sides[seat].Reserve[i], next()
			}
			if c := &s.Armies[seat].Units[i]; held > 0 || s.Phase == rules.Buying {
				row := entityRow{cardRow: s.cardRow(seat, c, c.HitPoints), card: 1, inReserve: min(float32(held)/4, 2)}
				row.seats, row.deploymentRange = min(float32(c.Seats)/3, 2), min(float32(c.DeploymentRange)/4, 2)
				obs.Entities = feature.Append(obs.Entities, &row)
			}
		}
	}
	return cardRows
}

func (s *State) Observe(obs *env.Observation) {
	obs.Reset()
	s.Menu()
	summaries := s.scan()
	standing := s.evaluate(summaries)
	common := s.commonRow(&standing)
	obs.Globals = feature.Append(obs.Globals, new(s.globalRow(&standing)))
	cardRows := s.appendEntities(obs, summaries)
	for i := range s.Entries {
		r := common
		e, link := &s.Entries[i], env.Link{Actor: env.NoEntity, Target: env.NoEntity}
		s.describe(&r, e, summaries)
		if e.Verb == rules.Buy || e.Verb == rules.Deploy {
			link.Actor = cardRows[e.Card]
		} else if e.Unit != rules.NoUnit {
			link.Actor = s.work.rows[e.Unit]
		}
		if e.Verb == rules.Leave {
			link.Target = s.work.rows[s.Units[e.Unit].Carrier]
		} else if e.Target != rules.NoUnit {
			link.Target = s.work.rows[e.Target]
		}
		obs.Menu = r.appendTerms(feature.Append(obs.Menu, &r.menuRow), productFactors)
		obs.Menu = feature.Append(obs.Menu, &r.liftRow)
		obs.Links = append(obs.Links, link)
	}
}
