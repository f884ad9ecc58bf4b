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

// Glossary explains the features.
var Glossary = env.Glossary{
	Words: "Worth is cost, as a share of the dearest card's. An attack's gain is the worth of the share of its " +
		"target that it is expected to take, and a unit's punch is its mean gain on all enemies. A lead is the " +
		"deciding seat's figure less the enemy's, over an army's money; a ratio is that difference over their sum. " +
		"Most figures are capped at 2 or 3.",
	Globals:  feature.About[globalRow](),
	Entities: feature.About[entityRow](),
	Menu:     slices.Concat(feature.About[menuRow](), aboutProducts(), feature.About[liftRow]()),
}

type globalRow struct {
	buying           float32 `about:"1 while armies are bought."`
	choosing         float32 `about:"1 while the first turn and the starting squares are chosen."`
	deploying        float32 `about:"1 during deployment."`
	startOfTurn      float32 `about:"1 while reserves arrive or troops board, at the start of a turn."`
	goesFirst        float32 `about:"1 if the seat has the first turn, -1 if the other has, or else 0."`
	lateness         float32 `about:"The share of the rounds that have begun."`
	lastRound        float32 `about:"1 in the last round."`
	moneyLeft        float32 `about:"While buying, the share of the money that is unspent."`
	ownOutstanding   float32 `about:"The price of own units yet to deploy, over an army's money."`
	enemyOutstanding float32 `about:"The money that the enemy has not yet shown, over an army's money."`
	yetToAct         float32 `about:"The share of own active units that have done nothing this turn."`
	behind           float32 `about:"1 unless the seat leads in surviving cost."`
	urgency          float32 `about:"Rises to 1 as the enemy's turns run out."`
	enemyReplies     float32 `about:"1 if the enemy has another turn."`
	ownLastLegs      float32 `about:"1 over the number of units that keep the seat in the game."`
	enemyLastLegs    float32 `about:"1 over the number of units that keep the enemy in the game."`
	evaluationRow
	optionRow
}

// An optionRow is how far the scenario's options are from the rulebook's.
type optionRow struct {
	deploymentShift float32 `about:"The percentage of Speed that sets deployment range, less 50, over 50."`
	attackShift     float32 `about:"The mean attack roll less the usual, over 4; ties that hit add 1 to it."`
	damageShift     float32 `about:"The mean damage roll less the usual, over 4."`
	crewShift       float32 `about:"The size of a full crew, less the usual."`
	freeAttackShift float32 `about:"The free attacks that a unit has, less the usual."`
	blastShift      float32 `about:"The radius of a blast, less the usual."`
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
	card      float32 `about:"1 for a card of a price list, and 0 for a unit."`
	inReserve float32 `about:"The copies of this card in the own reserve, over 4."`

	// Only a deployed unit has the rest.
	aboard          float32 `about:"1 if it is in a carrier."`
	riders          float32 `about:"The troops that it carries, over 3."`
	freeSeats       float32 `about:"Its empty seats, over 3."`
	crew            float32 `about:"Its crew, as a share of a full one."`
	canMove         float32 `about:"1 for an own unit that can still move this turn."`
	canAttack       float32 `about:"1 for an own unit that can still attack this turn."`
	forward         float32 `about:"Its place from the own starting square, at -1, to the enemy's, at 1."`
	wide            float32 `about:"Its place to the side of that line, on the same scale."`
	nearestEnemy    float32 `about:"Its distance from the nearest enemy, over 16 squares."`
	fromActor       float32 `about:"Its distance from the unit that the menu is about, over 16 squares."`
	danger          float32 `about:"Half the share of its hit points lost if every enemy that can attacks."`
	prospect        float32 `about:"Twice the gain of its best attack."`
	punch           float32 `about:"Three times its mean gain on all enemies, near or far."`
	lossChance      float32 `about:"The chance that every attack still possible on it disables it."`
	aimedLossChance float32 `about:"The same, from only the enemies whose best target it is."`
	airlifted       float32 `about:"1 if it is aboard a flyby aircraft."`
	freeAttacksLeft float32 `about:"The free attacks that it has left, up to 2."`

	// Only a card has these.
	seats           float32 `about:"A card's seats, over 3."`
	deploymentRange float32 `about:"A card's deployment range, over 4 squares."`
}

type cardRow struct {
	side      float32 `about:"1 for an own unit or card, and -1 for an enemy's."`
	infantry  float32 `about:"1 for infantry."`
	vehicle   float32 `about:"1 for a vehicle."`
	hovering  float32 `about:"1 for a hovering aircraft."`
	flyby     float32 `about:"1 for a flyby aircraft."`
	worth     float32 `about:"Its cost, as a share of the dearest card's."`
	defence   float32 `about:"Its Defence less 8, over 4."`
	speed     float32 `about:"Its Speed, over 8."`
	reach     float32 `about:"Its longest range against the ground, over 8."`
	power     float32 `about:"Its strongest weapon's power, over 5."`
	antiAir   float32 `about:"1 if it can attack aircraft."`
	blast     float32 `about:"1 if it has a weapon with a blast."`
	hitPoints float32 `about:"The hit points that it has left, over 32."`
	health    float32 `about:"The share of its hit points that it has left."`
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
	s.work.reads = *feature.Read[liftRow](obs.Reads.Menu)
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
