package battle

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
		2*abs(obstacleX*targetY-obstacleY*targetX) < abs(targetX)+abs(targetY)
}

const window = 2*maxReach + 1

// shadows holds, by an obstacle's row and column in the window around a viewer,
// the squares of that window that it screens.
var shadows = sync.OnceValue(func() *[window][window]board {
	table := new([window][window]board)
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
func (f *field) castShadows(reach int) {
	table := shadows()
	f.screened = make([]board, f.width*f.height)
	for obstacle := range f.obstacles.squares() {
		viewers := f.open.within(obstacle, reach)
		for viewer := range viewers.squares() {
			dx, dy := viewer.to(obstacle)
			shadow, screened := &table[dy+maxReach][dx+maxReach], f.screenedFrom(viewer)
			top, bottom := rowsAround(viewer, reach)
			if dy > 0 {
				top = int(obstacle.y)
			} else if dy < 0 {
				bottom = int(obstacle.y)
			}
			for y := top; y <= bottom; y++ {
				screened[y] |= uint32(uint64(shadow[y-int(viewer.y)+maxReach]) << uint8(viewer.x) >> maxReach)
			}
		}
	}
}

// screenedFrom returns the squares that ground fire from a square cannot reach for obstacles (B4).
func (f *field) screenedFrom(q square) *board { return &f.screened[int(q.y)*f.width+int(q.x)] }
