package web

import "testing"

func TestTheMouseInEvolution(t *testing.T) {
	playEveryKindOfDecision(t, "evolution", []drill{
		{`second`, "button Go second", ""},
		{`deploy (\d+) at (\S+)`, "unit $1; at $2; knob; confirm", `deploy $1 to \S+ facing`},
		{`deploy (\d+) in`, "unit $1; button Deploy aboard", ""},
		{`move (\d+) to (\S+)`, "drag $1 $2; confirm", `move $1 to`},
		// A unit that can make ready has several models.
		{`ready (\d+)`, "unit $1; tool models; nudge; confirm", `move $1: \d+ to`},
		{`shoot (\d+) at (\S+)$`, "unit $1; tool shoot; at $2; odds; confirm", `shoot $1 at`},
		{`charge (\d+) at (\d+)`, "unit $1; tool charge; on $2; confirm", ""},
		{`ready (\d+)`, "unit $1; button Ready", ""},
		{`leave (\d+) to (\S+)`, "unit $1; at $2; confirm", `leave $1 to`},
		{`decline (\d+)`, "button Decline", ""},
		{`place (\S+)`, "on $1; confirm", `place $1`},
		{`strike (\S+)`, "on $1; confirm", `strike $1`},
		{`lead (\S+)`, "on $1; confirm", ""},
	})
}

func TestTheMouseInWorldAtWar(t *testing.T) {
	playEveryKindOfDecision(t, "world-at-war", []drill{
		{`command`, "button Command", ""},
		{`activate (\d+)`, "unit $1; button Hold; warned", `hold $1`},
		{`shoot (\d+) at (\S+)$`, "unit $1; tool shoot; at $2; confirm", `shoot $1 at`},
	})
}

// patrol starts in its first turn, with seat 0 to act.
const patrol = `
rules: evolution
armies:
  - &army
    name: patrol
    weapons:
      rifle: {range: 48, dice: D6}
      grenade: {range: 48, dice: D10}
    models:
      man: {move: 4, target: 4, save: 5, kill: 6, points: 10, weapons: [rifle, grenade]}
      car: {size: 3, move: 8, target: 6, save: 4, kill: 9, points: 50, traits: [Armoured, Transport/3]}
    units: [{name: squad, models: [3 x man]}, {name: cars, models: [2 x car]}]
  - *army
setup:
  - {action: roll, dice: [6, 1]}
  - first
  - "deploy 1: 1 at 37,7; 2 at 37,9; 3 at 37,11"
  - "deploy 2: 1 at 40,9 facing 90; 2 at 45,9 facing 90"
  - deploy 3 at 20,40
  - deploy 4 at 40,42
`

func TestTheMouseInAPatrol(t *testing.T) {
	b := visit(launch(t), newSite(t))
	referee := refereeOf(patrol)
	b.drill(referee, "unit 1; tool each weapon; at 20,38; on 1.1; on 1.1; on 1.3; on 1.3; on 1.3; confirm",
		`shoot 1 at \S+: 1 grenade; 3 none$`)
	b.drill(referee, "unit 1; button Board", `board 1 in 2.1$`)
	b.drill(referee, "unit 2; tool models; nose 2.2 52,9; confirm", `move 2: 2 to 45,9 facing (0|1|359)$`)
}
