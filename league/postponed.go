package league

import (
	"fmt"
	"slices"
)

// maxPostponed is how many games a run puts off before it stops. Past that, the
// table would say more about what fails than about who is stronger.
const maxPostponed = 100

// postponedGames are those that workers kept failing to play. They stay scheduled, so the
// next run tries them again.
type postponedGames struct {
	ids   []int64
	cause error
}

func (p *postponedGames) add(fixtures []fixture, cause error) error {
	for _, f := range fixtures {
		p.ids = append(p.ids, f.id)
	}
	p.cause = cause
	if len(p.ids) >= maxPostponed {
		return p.err()
	}
	return nil
}

// err reports the games, if there are any.
func (p *postponedGames) err() error {
	if len(p.ids) == 0 {
		return nil
	}
	return fmt.Errorf("%d games were set aside, from game %d on, and the same command tries them again: %w",
		len(p.ids), slices.Min(p.ids), p.cause)
}
