package league

import (
	"fmt"
	"slices"
)

// maxAside is how many games a run sets aside before it stops. Past that, the
// table would say more about what fails than about who is stronger.
const maxAside = 100

// asideGames are those that workers kept failing to play. They stay booked, so the
// next run tries them again.
type asideGames struct {
	ids   []int64
	cause error
}

func (a *asideGames) add(fixtures []fixture, cause error) error {
	for _, f := range fixtures {
		a.ids = append(a.ids, f.id)
	}
	if a.cause = cause; len(a.ids) >= maxAside {
		return a.err()
	}
	return nil
}

// err reports the games, if there are any.
func (a *asideGames) err() error {
	if len(a.ids) == 0 {
		return nil
	}
	return fmt.Errorf("%d games were set aside, from game %d on, and the same command tries them again: %w", len(a.ids), slices.Min(a.ids), a.cause)
}
