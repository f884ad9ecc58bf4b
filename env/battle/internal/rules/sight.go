package rules

import "sync"

// maxReach bounds Sight, and with it every attack.
const maxReach = 15

// crosses reports whether the line between the centres of the origin and a
// target crosses the inside of an obstacle's square. Touching a corner does not.
func crosses(obstacleX, obstacleY, targetX, targetY int) bool {
	between := func(n, end int) bool { return min(0, end) <= n && n <= max(0, end) }
	if obstacleX == 0 && obstacleY == 0 || obstacleX == targetX && obstacleY == targetY {
		return false
	}
	return between(obstacleX, targetX) && between(obstacleY, targetY) &&
		2*Abs(obstacleX*targetY-obstacleY*targetX) < Abs(targetX)+Abs(targetY)
}

const window = 2*maxReach + 1

// shadows holds, by an obstacle's row and column in the window around a viewer,
// the squares of that window that it screens.
var shadows = sync.OnceValue(func() *[window][window]Board {
	table := new([window][window]Board)
	for obstacle := range window * window {
		x, y := obstacle%window, obstacle/window
		for target := range window * window {
			if crosses(x-maxReach, y-maxReach, target%window-maxReach, target/window-maxReach) {
				table[y][x][target/window] |= 1 << (target % window)
			}
		}
	}
	return table
})

// castShadows fills in what obstacles screen from each open square, as far as a reach.
func (f *Field) castShadows(reach int) {
	table := shadows()
	f.Screened = make([]Board, f.Width*f.Height)
	for obstacle := range f.Obstacles.Squares() {
		viewers := f.Open.Within(obstacle, reach)
		for viewer := range viewers.Squares() {
			dx, dy := viewer.To(obstacle)
			shadow, screened := &table[dy+maxReach][dx+maxReach], f.ScreenedFrom(viewer)
			top, bottom := rowsAround(viewer, reach)
			if dy > 0 {
				top = int(obstacle.Y)
			} else if dy < 0 {
				bottom = int(obstacle.Y)
			}
			for y := top; y <= bottom; y++ {
				screened[y] |= uint32(uint64(shadow[y-int(viewer.Y)+maxReach]) << uint8(viewer.X) >> maxReach)
			}
		}
	}
}

// ScreenedFrom returns the squares that ground fire from a square cannot reach for obstacles (B4).
func (f *Field) ScreenedFrom(q Square) *Board { return &f.Screened[int(q.Y)*f.Width+int(q.X)] }
