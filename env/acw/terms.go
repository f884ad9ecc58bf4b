package acw

// The features of a menu entry. Those before scriptTerms are also the script's terms.
const (
	isHalt = iota
	isAdvance
	isDouble
	isSidestep
	isBack
	isFace
	isCharge
	isReserve
	isWait
	isHoldFire
	isSecond
	isPursue
	isRetire
	shotRout
	shotWaver
	shotWear
	meleeRout
	meleeWaver
	meleeWear
	silences
	targetNear
	targetHolds
	nextVolley
	nextCharge
	fireRisk
	chargeRisk
	flankRisk
	inCover
	inspires
	masksFriend
	facesEnemy
	footCloses
	deadClose
	horseCloses
	gunCloses
	officerCloses
	hurtCloses
	leaderCloses
	nearFriend
	offCentre
	objectivePull
	objectivePullLate
	objectiveInTime
	objectiveDeadline
	horsePull
	objectiveHeld
	objectiveHeldLast
	facesObjective
	reserveWorth
	massedShot
	massedCharge
	spoilsFire
	disarms
	freesObjective
	peril
	perilCharged
	leaderPeril
	decoy
	sureCharge
	outflanks
	outflanked
	friendsNear
	foesNear
	outnumbered
	claims
	claimsLate
	scoreGain
	scriptTerms
)

const (
	isPlacement = scriptTerms + iota
	endX
	endY
	endFacesRight
	endFacesForward
	distanceMoved
	pivotMade
	meanDamage
	isDoubtful
	isHindered
	inRough
	byOfficer
	fireDamage
	chargeDamage
	harmDealt
	harmThreatened
	harmRisked
	routsTarget
	routsActor
	onFlank
	exchange
	// These are how far the entry falls short of the menu's best.
	dealtShort
	riskShort
	exchangeShort
	claimShort
	scoreShort
	pullShort
	entryWidth
)

var entryFeatures = [entryWidth]string{
	"halt", "advance", "double", "sidestep", "back", "face", "charge", "reserve", "wait", "hold_fire", "second", "pursue", "retire",
	"shot_rout", "shot_waver", "shot_wear", "melee_rout", "melee_waver", "melee_wear", "silences", "target_near", "target_holds",
	"next_volley", "next_charge", "fire_risk", "charge_risk", "flank_risk", "cover", "inspires",
	"masks_friend", "faces_enemy", "foot_closes", "dead_close", "horse_closes", "gun_closes", "officer_closes", "hurt_closes",
	"leader_closes", "near_friend", "off_centre", "objective_pull", "objective_pull_late", "objective_in_time",
	"objective_deadline", "horse_pull", "objective_held", "objective_held_last", "faces_objective", "reserve_worth",
	"massed_shot", "massed_charge", "spoils_fire", "disarms", "frees_objective", "peril", "peril_charged", "leader_peril", "decoy",
	"sure_charge", "outflanks", "outflanked", "friends_near", "foes_near", "outnumbered", "claim", "claim_late", "score_gain",
	"placement", "x", "y", "faces_right", "faces_forward", "moved", "pivot", "damage", "doubtful", "hindered",
	"rough", "by_officer", "fire_damage", "charge_damage",
	"harm_dealt", "harm_threatened", "harm_risked", "routs_target", "routs_actor", "on_flank", "exchange",
	"dealt_short", "risk_short", "exchange_short", "claim_short", "score_short", "pull_short",
}

// verbFeatures gives the feature that marks each verb, counted from 1.
var verbFeatures = [len(grammar)]int{
	halt: 1 + isHalt, advance: 1 + isAdvance, double: 1 + isDouble, sidestep: 1 + isSidestep, back: 1 + isBack,
	face: 1 + isFace, charge: 1 + isCharge, reserve: 1 + isReserve, wait: 1 + isWait, hold: 1 + isHoldFire,
	second: 1 + isSecond, pursue: 1 + isPursue, retire: 1 + isRetire, deploy: 1 + isPlacement, rise: 1 + isPlacement,
}

type entryRow [entryWidth]float32

// compareEntries fills in how far each row of a menu falls short of the best, which a network that scores them one by one cannot see.
func compareEntries(rows []float32) {
	for _, c := range [...]struct {
		short, of int
		scale     float32
	}{
		{dealtShort, harmDealt, 4}, {riskShort, peril, -4}, {exchangeShort, exchange, 4},
		{claimShort, claims, 8}, {scoreShort, scoreGain, 8}, {pullShort, objectivePull, 8},
	} {
		best := c.scale * rows[c.of]
		for at := entryWidth; at < len(rows); at += entryWidth {
			best = max(best, c.scale*rows[at+c.of])
		}
		for at := 0; at < len(rows); at += entryWidth {
			rows[at+c.short] = 2 * squash((best-c.scale*rows[at+c.of])/2)
		}
	}
}

func (s *state) MenuTerms(rows []float32) []float32 {
	menu := s.entries()
	var fc forecast
	s.forecast(&fc)
	ap := s.appraise(&fc)
	var row entryRow
	for i := range menu {
		ap.describe(&menu[i], &row)
		rows = append(rows, row[:scriptTerms]...)
	}
	return rows
}
