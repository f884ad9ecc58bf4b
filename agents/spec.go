package agents

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
)

// Options are the settings of a run that bear on its agents. The zero value gives the defaults.
type Options struct {
	// Clock is for outside bots. Its default is 10s+100ms.
	Clock Clock
	// Dir is the folder that relative paths in a spec start from, and in which
	// bots run. Its default is the working directory.
	Dir string
}

// A SpecError is a spec that is wrong as written, whatever files there are.
type SpecError struct {
	Spec, Reason string
}

func (e *SpecError) Error() string { return fmt.Sprintf("agent %q: %s", e.Spec, e.Reason) }

// New makes the player that a spec names, for a rule set.
func New(spec string, rules *env.Rules, options Options) (*Player, error) {
	if spec == "random" {
		identity := fmt.Sprintf("random menu=%d", rules.MenuVersion)
		return &Player{Spec: spec, Identity: identity, New: func() Agent { return new(random) }}, nil
	}
	return nil, &SpecError{spec, "no such agent"}
}
