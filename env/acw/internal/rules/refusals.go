package rules

import "github.com/sandtable/sandtable/env"

// The refusals are fixed values, so that the menu can try an action without
// allocating. Play hands out copies.
var (
	errPhase    = env.Refuse("A2", "that is not an action of this phase")
	errOver     = env.Refuse("A2", "the game is over")
	ErrNotYours = env.Refuse("A2", "that unit is the enemy's")

	ErrDeployed   = env.Refuse("A1", "the unit is already deployed")
	ErrZone       = env.Refuse("A1", "the whole unit must be in your deployment zone")
	ErrHasRoom    = env.Refuse("A1", "there is room to deploy the unit")
	ErrOffTable   = env.Refuse("A1", "the whole unit must stay on the table")
	ErrAbsent     = env.Refuse("A3", "the unit is not on the table")
	ErrOrdered    = env.Refuse("A3", "the unit has had its order this turn")
	ErrTooFar     = env.Refuse("A3", "that is further than the order allows")
	ErrPivot      = env.Refuse("A3", "a pivot on the move is at most 90 degrees")
	ErrEnemyInWay = env.Refuse("A3", "an enemy unit is in the way")

	ErrNotEnemy      = env.Refuse("A4", "the target must be an enemy unit on the table")
	ErrChargeSight   = env.Refuse("A4", "the target is not in sight ahead: turn to face it, and charge next turn")
	ErrChargeMisses  = env.Refuse("A4", "that path does not end in contact with the target: point it at the enemy")
	ErrChargeRange   = env.Refuse("A4", "the charge cannot reach: the target must be within twice the unit's speed")
	ErrChargeBlocked = env.Refuse("A4", "another unit is in the way of the charge: move a friend aside first")
	ErrNoRoom        = env.Refuse("A4", "there is no room for every charger to form up")
	ErrChargersWay   = env.Refuse("A4", "the unit would be in the way of a charge that has been ordered")
	ErrChargeWaits   = env.Refuse("A4",
		"the unit is part of a charge that has yet to move; correct it after the Move phase")
	ErrOverlap    = env.Refuse("A5", "the unit would stand on another")
	ErrCrowded    = env.Refuse("A5", "the unit must end at least 1\" from every other")
	ErrEngine     = env.Refuse("A6", "a war engine cannot go At the Double or charge")
	ErrSlowed     = env.Refuse("A7", "difficult terrain halves the unit's speed")
	ErrObstacle   = env.Refuse("A7", "a unit cannot go At the Double over an obstacle")
	ErrImpassable = env.Refuse("A7", "impassable terrain is in the way")

	ErrDoubled      = env.Refuse("A3", "a unit that went At the Double cannot shoot")
	errUnarmed      = env.Refuse("A8", "the unit has nothing to shoot with")
	ErrFired        = env.Refuse("A8", "the unit has had its turn to shoot")
	ErrShotTarget   = env.Refuse("A8", "the target must be an enemy unit on the table")
	ErrRange        = env.Refuse("A8", "the target is out of range: pick one inside the outer arc")
	ErrShotSight    = env.Refuse("A9", "the target is not in sight ahead: pick one on the ground that is lit")
	ErrInCombat     = env.Refuse("A10", "nobody may shoot at a unit in combat")
	ErrChargerShoot = env.Refuse("A10", "a unit that charged does not shoot")
	ErrMauled       = env.Refuse("A10", "a unit that was charged last turn does not shoot")

	ErrNoCombat  = env.Refuse("A13", "that unit is not the target of a combat that is still to be fought")
	errNoRegroup = env.Refuse("A14", "only a charger that has just routed its target regroups, and only once")
	ErrWavering  = env.Refuse("A16", "a wavering unit cannot charge, go At the Double or shoot")

	ErrLiving      = env.Refuse("A19", "only zombies may be held in reserve")
	ErrReserveFull = env.Refuse("A19", "at most half of the army's points may be held in reserve")
	ErrNotSummoned = env.Refuse("A19", "the unit is not a reserve that passed its roll this turn")
	ErrOwnHalf     = env.Refuse("A19", "the whole unit must rise in your half of the table")
	ErrEnemyNear   = env.Refuse("A19", "the unit would rise too near the enemy")
	ErrJustArrived = env.Refuse("A19", "a unit cannot charge in the turn that it rises")

	ErrShambling = env.Refuse("A20", "a Shambling unit cannot go At the Double")
	ErrReload    = env.Refuse("A25", "a unit with Reload shoots only after Halt")
)
