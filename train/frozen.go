package train

import (
	"context"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/script"
	"github.com/sandtable/sandtable/league/jobs"
)

// The opponent [Past] is one of the last frozenModels models, frozen each time that the
// run has grown by one part in frozenSpacing. So they reach back to about a third of its length.
const frozenModels, frozenSpacing = 6, 5

// A frozenModel is a model of the opponent [Past], with its file.
type frozenModel struct {
	*nn.Model
	file jobs.File
}

func readFrozen(files [][]byte) (models []frozenModel, err error) {
	for _, file := range files {
		model, err := nn.Read(file)
		if err != nil {
			return nil, err
		}
		models = append(models, frozenModel{model, jobs.NewFile(file)})
	}
	return models, nil
}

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
	r.Past = append(r.Past[max(len(r.Past)+1-frozenModels, 0):], model)
	r.PastDue = r.Iterations + r.Iterations/frozenSpacing + 1
	r.frozen, err = readFrozen(r.Past)
	return err
}

// A frozen opponent plays a model's first choice. Its model borrows the weights for each game.
type frozen struct {
	model nn.Model
	judge *nn.Judge
}

func newFrozen(design *nn.Model) *frozen {
	f := &frozen{model: *design}
	f.judge = f.model.Judge()
	return f
}

func (f *frozen) Act(_ context.Context, decision agents.Decision) (agents.Choice, error) {
	logits, _ := f.judge.Evaluate(decision.View)
	return agents.Choice{Entry: script.Best(logits)}, nil
}

func (f *frozen) Start(context.Context, agents.Seating) error { return nil }
func (f *frozen) End(context.Context, float64) error          { return nil }
func (f *frozen) Close() error                                { return nil }
