package acw

import "github.com/sandtable/sandtable/env"

// The refusals are fixed values, so that the menu can try an action without
// allocating. Play hands out copies.
var (
	errPhase    = refusal("A2", "that is not an action of this phase")
	errOver     = refusal("A2", "the game is over")
	errNotYours = refusal("A2", "that unit is the enemy's")

	errDeployed   = refusal("A1", "the unit is already deployed")
	errZone       = refusal("A1", "the whole unit must be on your side, at least 12\" from the centre line")
	errHasRoom    = refusal("A1", "there is room to deploy the unit")
	errOffTable   = refusal("A1", "the whole unit must stay on the table")
	errAbsent     = refusal("A3", "the unit is not on the table")
	errOrdered    = refusal("A3", "the unit has had its order this turn")
	errTooFar     = refusal("A3", "that is further than the order allows")
	errPivot      = refusal("A3", "a pivot on the move is at most 90 degrees")
	errEnemyInWay = refusal("A3", "an enemy unit is in the way")

	errNotEnemy      = refusal("A4", "the target must be an enemy unit on the table")
	errChargeSight   = refusal("A4", "the target is not in the champion's sight")
	errChargeMisses  = refusal("A4", "that path does not end in contact with the target")
	errChargeRange   = refusal("A4", "the target is further from the champion than twice the unit's speed")
	errChargeBlocked = refusal("A4", "another unit is in the way of the charge")
	errNoRoom        = refusal("A4", "there is no room for every charger to form up")
	errChargersWay   = refusal("A4", "the unit would be in the way of a charge that has been ordered")
	errChargeWaits   = refusal("A4", "the unit is part of a charge that has yet to move; correct it after the Move phase")
	errOverlap       = refusal("A5", "the unit would stand on another")
	errCrowded       = refusal("A5", "the unit must end at least 1\" from every other")
	errEngine        = refusal("A6", "a war engine cannot go At the Double or charge")
	errSlowed        = refusal("A7", "difficult terrain halves the unit's speed")
	errObstacle      = refusal("A7", "a unit cannot go At the Double over an obstacle")
	errImpassable    = refusal("A7", "impassable terrain is in the way")

	errDoubled      = refusal("A3", "a unit that went At the Double cannot shoot")
	errUnarmed      = refusal("A8", "the unit has nothing to shoot with")
	errFired        = refusal("A8", "the unit has had its turn to shoot")
	errShotTarget   = refusal("A8", "the target must be an enemy unit on the table")
	errRange        = refusal("A8", "the target is out of range")
	errShotSight    = refusal("A9", "the target is not in the champion's sight")
	errInCombat     = refusal("A10", "nobody may shoot at a unit in combat")
	errChargerShoot = refusal("A10", "a unit that charged does not shoot")
	errMauled       = refusal("A10", "a unit that was charged last turn does not shoot")

	errNoCombat  = refusal("A13", "that unit is not the target of a combat that is still to be fought")
	errNoRegroup = refusal("A14", "only a charger that has just routed its target regroups, and only once")
	errWavering  = refusal("A16", "a wavering unit cannot charge, go At the Double or shoot")

	errLiving      = refusal("A19", "only zombies may be held in reserve")
	errReserveFull = refusal("A19", "at most half of the army's points may be held in reserve")
	errNotSummoned = refusal("A19", "the unit is not a reserve that rolled 5+ this turn")
	errOwnHalf     = refusal("A19", "the whole unit must rise in your half of the table")
	errEnemyNear   = refusal("A19", "the unit must rise at least 6\" from the enemy")
	errJustArrived = refusal("A19", "a unit cannot charge in the turn that it rises")
)

func refusal(rule, reason string) *env.Refusal { return &env.Refusal{Rule: rule, Reason: reason} }
