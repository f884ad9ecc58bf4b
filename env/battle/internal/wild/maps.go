package wild

import (
	"math/rand/v2"

	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/internal/wild"
)

// drawSize returns a map's size for armies of a size, in hundredths of the usual one.
func drawSize(rng *rand.Rand, armySize int) (width, height int) {
	width = wild.Between(rng, 10+armySize/50, rules.MaxSide)
	return width, wild.Between(rng, max(width/2, 8), width)
}

// wallPercent is how often a wall with a pass divides the map.
const wallPercent = 15

// drawMap returns a map from bare to crowded.
func drawMap(rng *rand.Rand, width, height int) wild.Keys {
	obstaclesPerThousandSquares := wild.Pick(rng, 0, 5, 15, 30, 40, 40, 60, 120)
	keys := wild.Keys{"width": width, "height": height, "scatter": width * height * obstaclesPerThousandSquares / 1000}
	left, right := rules.StartMargin, width-1-rules.StartMargin
	top, bottom := rules.StartMargin, height-1-rules.StartMargin
	corners := []rules.Square{at(left, top), at(right, bottom), at(left, bottom), at(right, top)}
	edges := []rules.Square{at(width/2, top), at(width/2, bottom), at(left, height/2), at(right, height/2)}
	// Without any, the loader draws two near the short edges.
	starts := wild.Pick(rng, nil, nil, nil, corners[:2], corners, edges[:2], edges)
	if starts != nil {
		keys["starts"] = starts
	} else if wild.Percent(rng, wallPercent) {
		keys["obstacles"] = drawWall(rng, width/2, height)
	}
	return keys
}

// drawWall returns a column of obstacles with a pass through it.
func drawWall(rng *rand.Rand, column, height int) []rules.Block {
	passWidth := wild.Between(rng, 1, 3)
	pass := wild.Between(rng, 1, height-1-passWidth)
	return []rules.Block{
		{First: at(column, 0), Last: at(column, pass-1)},
		{First: at(column, pass+passWidth), Last: at(column, height-1)},
	}
}

func at(x, y int) rules.Square { return rules.Square{X: int8(x), Y: int8(y)} }
