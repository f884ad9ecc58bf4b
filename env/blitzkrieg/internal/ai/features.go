package ai

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

// Features names the columns of an observation, and Terms what the script weighs.
var (
	Features = env.Features{
		Globals: feature.Names[globalRow](), Entities: feature.Names[entityRow](), Menu: feature.Names[Row](),
	}
	Terms = env.Terms{Menu: feature.Names[Row](), Evaluation: feature.Names[evaluationRow]()}
)

// Glossary explains the features.
var Glossary = env.Glossary{
	Words: "Worth is points over 100, but a lead in worth among the globals is in quarters of an army. A shot is " +
		"the worth that it is expected to destroy. A lead is the deciding seat's figure less the enemy's. In the menu, " +
		"'it' is the entry's detachment, whose goal is the nearest objective that friends are not nearer to.",
	Globals:  feature.About[globalRow](),
	Entities: feature.About[entityRow](),
	Menu:     feature.About[Row](),
}

type globalRow struct {
	evaluationRow
	progress        float32 `about:"The share of the game that has been played."`
	lastTurn        float32 `about:"1 in the last turn."`
	ownMorale       float32 `about:"The own army's morale, over 20."`
	enemyMorale     float32 `about:"The enemy's morale, over 20."`
	ownCounters     float32 `about:"The own initiative counters in the cup, over 3."`
	enemyCounters   float32 `about:"The enemy's initiative counters in the cup, over 3."`
	wentFirst       float32 `about:"1 if the seat goes first in this phase."`
	markers         float32 `about:"The hidden set-up markers on the table, over 5."`
	ownAir          float32 `about:"1 if own flyers can attack this turn."`
	enemyAir        float32 `about:"1 if enemy flyers can attack this turn."`
	corner          float32 `about:"1 if the attack comes from a corner."`
	phaseStart      float32 `about:"1 in the Start phase."`
	phaseMovement   float32 `about:"1 in the Movement phase."`
	phaseShooting   float32 `about:"1 in the Shooting phase."`
	phaseAssault    float32 `about:"1 in the Assault phase."`
	phaseRally      float32 `about:"1 in the Rally phase."`
	askSetUp        float32 `about:"1 if the decision is part of the set-up."`
	askEntry        float32 `about:"1 if the decision is where a detachment comes on."`
	askOrders       float32 `about:"1 if the decision is a detachment's orders."`
	askMove         float32 `about:"1 if the decision is a move."`
	askShoot        float32 `about:"1 if the decision is a shot."`
	askRetreat      float32 `about:"1 if the decision is a retreat."`
	askReveal       float32 `about:"1 if the decision is whether to reveal a marker."`
	ownMoraleNext   float32 `about:"The own morale expected after the Rally phase, over 10."`
	enemyMoraleNext float32 `about:"The enemy's morale expected after the Rally phase, over 10."`
	ownAbsent       float32 `about:"The own worth that is hidden or in Reserves, over 5."`
	enemyAbsent     float32 `about:"The enemy's worth that is hidden or in Reserves, over 5."`
	pointsLead      float32 `about:"The lead in victory points as things stand, over 4."`
	askAssault      float32 `about:"1 if the decision is an assault move."`
	askFight        float32 `about:"1 if the decision is a combat, a re-roll or a victim."`
	askAir          float32 `about:"1 if the decision is an interception, a flyer's attack or flak."`
	holdsInitiative float32 `about:"1 if the seat holds the initiative."`
	ownCommander    float32 `about:"1 if the seat still has its Supreme Commander."`
	enemyCommander  float32 `about:"1 if the enemy still has its Supreme Commander."`
	optionRow
	groundRow
}

// An optionRow is the scenario's options, each as the share by which it is above the rulebook's figure.
type optionRow struct {
	commandRadius   float32 `about:"The command radius over 30 cm, less 1."`
	snapFireRange   float32 `about:"The range of Snap Fire over 10 cm, less 1."`
	firefightRange  float32 `about:"The range of a firefight over 15 cm, less 1."`
	objectiveRange  float32 `about:"The range that controls an objective over 15 cm, less 1."`
	revealRange     float32 `about:"The range that reveals a marker over 15 cm, less 1."`
	retreatMove     float32 `about:"The length of a retreat over 20 cm, less 1."`
	overwatchMove   float32 `about:"The move allowed on Overwatch over 5 cm, less 1."`
	marchMoves      float32 `about:"The moves of a March over 3, less 1."`
	startsOn        float32 `about:"The roll with which a defending detachment starts, over 6, less 1."`
	pointsPerMorale float32 `about:"The points that give one of morale over 50, less 1."`
	turns           float32 `about:"The game's turns over 6, less 1."`
}

// An entityRow is the features of a detachment, a marker or an objective.
type entityRow struct {
	placeRow
	blast         float32 `about:"Its Blast markers, over 4."`
	marker        float32 `about:"1 for a hidden set-up marker."`
	heldObjective float32 `about:"For an objective to be held, 1 if it is the seat's own and -1 if not."`
	capture       float32 `about:"1 for an objective to be captured."`
	bunker        float32 `about:"1 for a bunker."`
	present       float32 `about:"1 for a detachment on the table."`
	hidden        float32 `about:"1 for an own detachment that is hidden."`
	engine        float32 `about:"1 for war engines."`
	flyer         float32 `about:"1 for flyers."`
	units         float32 `about:"Its surviving units, over 10."`
	riders        float32 `about:"Its units aboard transports, over 10."`
	infantry      float32 `about:"The share of its units that are infantry."`
	worth         float32 `about:"Its worth, over 2."`
	cover         float32 `about:"The share of it that is in cover."`
	shortFire     float32 `about:"Its Firepower at less than its longest range, over 10."`
	longFire      float32 `about:"Its Firepower at its longest range, over 10."`
	antiTank      float32 `about:"Its Anti-Tank shots, over 5."`
	frailty       float32 `about:"The mean chance that a die hits it in the open."`
	assault       float32 `about:"The sum of its Assault values, over 15."`
	speed         float32 `about:"The speed of its slowest unit, over 20 cm."`
	broken        float32 `about:"1 if it is broken."`
	halved        float32 `about:"1 if it has fallen to half strength."`
	done          float32 `about:"1 if it has acted in this phase."`
	onAssault     float32 `about:"1 on Assault orders."`
	onMarch       float32 `about:"1 on March orders."`
	onOverwatch   float32 `about:"1 on Overwatch orders."`
	toHalf        float32 `about:"1 over the hits that would halve it, or 0 once it is halved."`
	moraleStakes  float32 `about:"The morale that halving it would cost, over 4."`
	pendingMove   float32 `about:"The move that it has yet to make this turn, over 30 cm."`
	bestShot      float32 `about:"Twice the worth that its fire can still take this turn."`
	control       float32 `about:"For an objective, 1 if the seat controls it and -1 if the enemy does."`
	reach         float32 `about:"Its longest range, over 60 cm."`
	templates     float32 `about:"Half the root of its number of weapons that use a template."`
	superHeavy    float32 `about:"Half the root of its number of super-heavy weapons."`
	reloading     float32 `about:"The share of its units that are reloading."`
	ordered       float32 `about:"1 if it has been given its orders this turn."`
	onFlak        float32 `about:"1 on flak orders."`
	bombarding    float32 `about:"1 if it is to make a preparatory bombardment."`
	dropping      float32 `about:"1 if it is to arrive in drop pods."`
	airborne      float32 `about:"1 if it is aboard flyers, or is flyers that carry troops."`
	commander     float32 `about:"1 if it has the Supreme Commander."`
	highGround    float32 `about:"1 if it stands on a hill."`
	entrenched    float32 `about:"The share of its units that stand in a trench."`
}

// A placeRow is an entity's side, and where it is.
type placeRow struct {
	side        float32 `about:"1 for an own detachment or marker, -1 for an enemy's and 0 for an objective."`
	depth       float32 `about:"Its distance from the halfway line, signed alike for both seats, over 60 cm."`
	across      float32 `about:"Its place along the halfway line, from the table's centre, over 60 cm."`
	toObjective float32 `about:"1 at a live objective, falling by 1 for each 60 cm."`
	toOwn       float32 `about:"1 at another own detachment, falling by 1 for each 60 cm."`
	toEnemy     float32 `about:"1 at another enemy detachment, falling by 1 for each 60 cm."`
}

// airThreat is 1 if a seat has flyers that can attack this turn.
func (s *State) airThreat(seat env.Seat) float32 {
	return feature.Flag(s.Find(seat, func(d int) bool {
		return s.Rosters[d].Class == rules.Flyer && s.Detachments[d].Status == rules.Fielded && s.ReadyFlyers(d) != 0
	}) != rules.None)
}

func (s *State) Observe(obs *env.Observation) {
	obs.Reset()
	obs.Globals = feature.Append(obs.Globals, new(s.globalRow()))
	s.observeEntities(obs)
	obs.Menu = s.appendMenu(obs.Menu, obs.Reads.Menu)
	for i := range s.menu {
		obs.Links = append(obs.Links, s.linkOf(&s.menu[i].Action))
	}
	feature.Bound(obs.Globals)
	feature.Bound(obs.Entities)
}

func (s *State) globalRow() globalRow {
	us, them, phase := s.ToPlay, s.ToPlay.Other(), s.Stage.Phase()
	evaluation := s.evaluate()
	inTheAir := s.Ask == rules.AskIntercept || s.Ask == rules.AskGunnery || s.Ask == rules.AskFlak
	return globalRow{
		evaluationRow:   evaluation,
		progress:        s.progress(),
		lastTurn:        feature.Flag(s.Turn == s.Turns),
		ownMorale:       float32(s.Morale[us]) / 20,
		enemyMorale:     float32(s.Morale[them]) / 20,
		ownCounters:     float32(s.Cup[us]) / 3,
		enemyCounters:   float32(s.Cup[them]) / 3,
		wentFirst:       feature.Flag(s.First == us),
		markers:         float32(s.MarkersUp()) / 5,
		ownAir:          s.airThreat(us),
		enemyAir:        s.airThreat(them),
		corner:          feature.Flag(s.Front.IsCorner()),
		phaseStart:      feature.Flag(phase == rules.StartPhase),
		phaseMovement:   feature.Flag(phase == rules.MovementPhase),
		phaseShooting:   feature.Flag(phase == rules.ShootingPhase),
		phaseAssault:    feature.Flag(phase == rules.AssaultPhase),
		phaseRally:      feature.Flag(phase == rules.RallyPhase),
		askSetUp:        feature.Flag(s.Ask <= rules.AskHide),
		askEntry:        feature.Flag(s.Ask == rules.AskEntry),
		askOrders:       feature.Flag(s.choosesOrders()),
		askMove:         feature.Flag(s.Ask == rules.AskMove && !s.choosesOrders()),
		askShoot:        feature.Flag(s.Ask == rules.AskShoot),
		askRetreat:      feature.Flag(s.Ask == rules.AskRetreat),
		askReveal:       feature.Flag(s.Ask == rules.AskOffer || s.Ask == rules.AskReveal),
		ownMoraleNext:   s.nextMorale(us) / 10,
		enemyMoraleNext: s.nextMorale(them) / 10,
		ownAbsent:       s.absentWorth(us) / 5,
		enemyAbsent:     s.absentWorth(them) / 5,
		pointsLead:      s.lead / 4,
		askAssault:      feature.Flag(s.Ask == rules.AskAssault),
		askFight:        feature.Flag(s.Ask == rules.AskFight || s.Ask == rules.AskReroll || s.Ask == rules.AskStrike),
		askAir:          feature.Flag(inTheAir),
		holdsInitiative: feature.Flag(s.Holder == us),
		ownCommander:    s.commands(us),
		enemyCommander:  s.commands(them),
		optionRow:       s.optionRow(),
		groundRow:       s.groundRow(),
	}
}

// commands is 1 if a seat has its Supreme Commander still.
func (s *State) commands(seat env.Seat) float32 {
	u := s.Sides[seat].Commander
	return feature.Flag(u != rules.None && s.Units[u].Place != rules.Lost)
}

func (s *State) optionRow() optionRow {
	return optionRow{
		commandRadius:   s.CommandRadius.Inches()/30 - 1,
		snapFireRange:   s.SnapRange.Inches()/10 - 1,
		firefightRange:  s.FirefightRange.Inches()/15 - 1,
		objectiveRange:  s.ObjectiveRange.Inches()/15 - 1,
		revealRange:     s.RevealRange.Inches()/15 - 1,
		retreatMove:     s.RetreatMove.Inches()/20 - 1,
		overwatchMove:   s.OverwatchMove.Inches()/5 - 1,
		marchMoves:      float32(s.MarchMoves)/3 - 1,
		startsOn:        float32(s.StartsOn)/6 - 1,
		pointsPerMorale: float32(s.PointsPerMorale)/50 - 1,
		turns:           float32(s.Turns)/6 - 1,
	}
}

func (s *State) observeEntities(obs *env.Observation) {
	line, reads := s.Halfway(), feature.Read[entityRow](obs.Reads.Entities)
	s.rows = s.rows[:0]
	s.axis = line.B.Sub(line.A)
	s.perAxis = 1 / (feature.Distance(line.A, line.B) * float32(60*rules.Cm*rules.Cm))
	next := func() int32 { return int32(len(feature.Rows[entityRow](obs.Entities))) }
	for d := range s.Detachments {
		s.rows = append(s.rows, env.NoEntity)
		if s.Detachments[d].Status < rules.WipedOut {
			s.rows[d] = next()
			obs.Entities = feature.Append(obs.Entities, new(s.detachmentRow(d, reads)))
		}
	}
	for _, m := range s.Markers {
		s.rows = append(s.rows, cond.If(m.Up, next(), env.NoEntity))
		if m.Up {
			row := entityRow{
				placeRow: s.placeRow(rules.Defender, m.At, rules.None), blast: float32(m.Blast) / 4, marker: 1,
			}
			obs.Entities = feature.Append(obs.Entities, &row)
		}
	}
	for i := range s.Objectives {
		if o := &s.Objectives[i]; o.Live() && o.Kind != rules.DestroyBunker {
			obs.Entities = feature.Append(obs.Entities, &entityRow{
				placeRow:      s.placeRow(env.Nobody, o.At, rules.None),
				heldObjective: s.favours(o.Owner) * feature.Flag(o.Kind.Held()),
				capture:       feature.Flag(o.Kind == rules.CaptureIt),
				control:       s.controls[i],
			})
		}
	}
}

// placeRow leaves one detachment out of the distance to its own side.
func (s *State) placeRow(seat env.Seat, at table.Point, but int) placeRow {
	offset := at.Sub(s.Table.Centre())
	return placeRow{
		side:        s.favours(seat),
		depth:       float32(s.axis.Cross(offset)) * s.perAxis,
		across:      float32(s.axis.Dot(offset)) * s.perAxis,
		toObjective: 1 - s.toObjective(at)/60,
		toOwn:       1 - toNearest(s.sites[s.ToPlay], at, but)/60,
		toEnemy:     1 - toNearest(s.sites[s.ToPlay.Other()], at, but)/60,
	}
}

// toNearest returns the distance to the nearest of some sites, but for one detachment.
func toNearest(sites []site, at table.Point, but int) float32 {
	least := (120 * rules.Cm).Squared()
	for i := range sites {
		if e := &sites[i]; int(e.detachment) != but {
			least = min(least, e.at.Dist2(at))
		}
	}
	return feature.Length(least)
}

func (s *State) detachmentRow(d int, reads *entityRow) entityRow {
	k, det := &s.summaries[d], &s.Detachments[d]
	hidden := s.ToPlay == rules.Defender && det.HiddenUnder != rules.NoMarker
	place := placeRow{side: s.favours(k.Seat)}
	if k.present || hidden && det.HiddenUnder >= 0 {
		place = s.placeRow(k.Seat, k.at, d)
	}
	reloading := 0
	for u := k.First; u < k.End && k.guns > 0 && k.Class != rules.Flyer && reads.reloading > 0; u++ {
		reloading += cond.Int(s.unitFigures[u].guns > 0 && s.Units[u].Place != rules.Lost && s.Reloading(u))
	}
	return entityRow{
		placeRow:     place,
		blast:        float32(k.blast) / 4,
		bunker:       feature.Flag(k.Class == rules.Bunker),
		present:      feature.Flag(k.present),
		hidden:       feature.Flag(hidden),
		engine:       feature.Flag(k.Class == rules.Engine),
		flyer:        feature.Flag(k.Class == rules.Flyer),
		units:        k.units / 10,
		riders:       k.riders / 10,
		infantry:     k.infantry,
		worth:        k.worth / 2,
		cover:        k.cover,
		shortFire:    k.shortFire / 10,
		longFire:     k.longFire / 10,
		antiTank:     k.antiTank / 5,
		frailty:      k.frailty[0],
		assault:      k.assault / 15,
		speed:        k.speed / 20,
		broken:       feature.Flag(det.Is(rules.Broken)),
		halved:       feature.Flag(det.Is(rules.Halved)),
		done:         feature.Flag(det.Is(rules.Done)),
		onAssault:    feature.Flag(det.Order == rules.Assault),
		onMarch:      feature.Flag(k.marching),
		onOverwatch:  feature.Flag(det.Order == rules.Overwatch),
		toHalf:       feature.Flag(k.spare > 0) / feature.Max(k.spare, 1),
		moraleStakes: k.stakes / 4,
		pendingMove:  k.pending / 30 * feature.Flag(k.present),
		bestShot:     2 * s.fireToCome(d),
		reach:        k.longRange / 60,
		templates:    feature.Root(float32(k.templates)) / 2,
		superHeavy:   feature.Root(float32(k.guns)) / 2,
		reloading:    float32(reloading) / feature.Max(k.units, 1),
		ordered:      feature.Flag(det.Is(rules.Ordered)),
		onFlak:       feature.Flag(det.Is(rules.OnFlak)),
		bombarding:   feature.Flag(det.Is(rules.Bombarding)),
		dropping:     feature.Flag(det.Is(rules.Dropping)),
		airborne:     feature.Flag(k.Lifter != rules.None && !k.present || k.Cargo != rules.None),
		commander:    feature.Flag(k.Abilities&rules.SupremeCommander != 0) * s.commands(k.Seat),
		highGround:   feature.Flag(k.present && reads.highGround > 0 && s.OnHill(k.at)),
		entrenched:   k.entrenched,
	}
}

func (s *State) linkOf(a *rules.Action) env.Link {
	link := env.Link{Actor: env.NoEntity, Target: env.NoEntity}
	for _, operand := range rules.Grammars[a.Verb].Operands {
		switch operand {
		case 'D', 'G':
			link.Actor = s.rows[a.Who]
		case 'T', 'M', 'U':
			link.Target = s.rows[int(a.Target)+cond.If(a.AtMarker, len(s.Detachments), 0)]
		}
	}
	if a.Verb == rules.DoReveal && s.Under(int(a.Target)) != rules.None {
		link.Actor = s.rows[s.Under(int(a.Target))]
	}
	return link
}
