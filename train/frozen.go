package train

import (
	"context"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/league/jobs"
)

// The opponent [Past] is one of the last frozenModels models, taken each time that
// the run has grown by a fifth. So they reach back to about a third of its length.
const frozenModels = 6

// freezeOpponent adds the played model to the past opponents if that is due. It goes by
// iterations, as the rated snapshots also depend on where the run was stopped.
func (r *run) freezeOpponent() error {
	isPast := func(spec string) bool { return strings.EqualFold(spec, Past) }
	if r.Iterations < r.PastDue || !slices.ContainsFunc(r.Recipe.Against, isPast) {
		return nil
	}
	model, err := r.played()
	if err != nil {
		return err
	}
	r.Past, r.PastDue = append(r.Past[max(len(r.Past)+1-frozenModels, 0):], model), r.Iterations+r.Iterations/5+1
	return r.selfPlay.setFrozen(r.Past)
}

func (p *selfPlay) setFrozen(files [][]byte) error {
	p.frozen, p.frozenFiles = make([]*nn.Model, len(files)), nil
	for i, file := range files {
		var err error
		if p.frozen[i], err = nn.Read(file); err != nil {
			return err
		}
		p.frozenFiles = append(p.frozenFiles, jobs.NewFile(file))
	}
	return nil
}

// A frozen opponent plays each game as one of some models, by its first choice.
type frozen struct {
	models *[]*nn.Model
	judge  *nn.Judge
}

func (g *frozen) Start(_ context.Context, seating agents.Seating) error {
	g.judge = (*g.models)[seating.Seed.Rand().IntN(len(*g.models))].Judge()
	return nil
}

func (g *frozen) Act(_ context.Context, decision agents.Decision) (agents.Choice, error) {
	logits, _ := g.judge.Evaluate(decision.View)
	return agents.Choice{Entry: slices.Index(logits, slices.Max(logits))}, nil
}

func (g *frozen) End(context.Context, float64) error { return nil }
func (g *frozen) Close() error                       { return nil }
