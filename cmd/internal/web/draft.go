package web

import (
	"cmp"
	"context"
	"errors"
	"math"
	"regexp"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// A draft is the answer to a gesture, or to an action that is being considered.
type draft struct {
	Sketch  *scene.Sketch  `json:"sketch,omitempty"`
	Preview *env.Preview   `json:"preview,omitempty"`
	Trace   *scene.Trace   `json:"trace,omitempty"`
	Caution *scene.Caution `json:"caution,omitempty"`
	// AtOnce is set for a simple move that could be undone, which needs no confirming once it has been previewed.
	AtOnce bool `json:"atOnce,omitempty"`
	// Instead is something that would work, in place of an action that is refused.
	Instead *option `json:"instead,omitempty"`
}

func (g *liveGame) sketch(_ context.Context, o gameRequest) (any, error) {
	var d draft
	view := g.view()
	if drawer, ok := view.(scene.Drawer); ok && o.Gesture != nil {
		if err := o.Gesture.Check(); err != nil {
			return nil, err
		}
		o.Gesture.Deciding = g.deciding()
		d.Sketch = new(drawer.Sketch(*o.Gesture))
		o.Action = cmp.Or(o.Action, d.Sketch.Action)
	}
	if o.Action == "" || !g.deciding() {
		return d, nil
	}
	d.Preview = new(env.Try(view, o.Action))
	if !d.Preview.Legal {
		d.Preview.Refusal = plainRefusal(view, d.Preview.Refusal)
		if o.Gesture != nil && g.Exercise.cue() == nil {
			d.Instead = alternative(view, o.Action, *o.Gesture)
		}
		return d, nil
	}
	_, d.Trace = describe(view, o.Action)
	d.Caution = new(cautionOf(view, o.Action))
	d.AtOnce = d.Sketch != nil && d.Sketch.Simple && d.Caution.Warnings == nil && !g.Exercise.scripted() &&
		!g.Record.Tabletop && keepsTheMove(view, o.Action)
	// A puzzle's answer is judged only once it is played.
	if refusal := g.Exercise.judge(view, o.Action); refusal != nil && !g.Exercise.isPuzzle() {
		d.Preview = &env.Preview{Action: o.Action, Refusal: refusal}
	}
	return d, nil
}

// keepsTheMove reports whether a legal action rolls no dice, and leaves the same seat a choice.
func keepsTheMove(view env.State, action string) bool {
	trial, dice := view.Copy(nil), new(env.FixedDice)
	if secretive, ok := trial.(env.Secretive); ok {
		secretive.Sample(env.Seed{}.Rand())
	}
	return trial.Play(action, dice, nil) == nil && dice.Err() == nil && trial.Seat() == view.Seat() && trial.Menu() > 1
}

func cautionOf(view env.State, action string) scene.Caution {
	if adviser, ok := view.(scene.Adviser); ok {
		return adviser.Caution(action)
	}
	return scene.Caution{}
}

// plain returns an event or a refusal with its units by name.
func plain(state env.State, text string) string {
	if narrator, ok := state.(scene.Narrator); ok {
		return narrator.Plain(text)
	}
	return text
}

// plainRefusal words a rule's refusal for a player. One that cites no rule is about text, and is left alone.
func plainRefusal(state env.State, refusal *env.Refusal) *env.Refusal {
	if refusal.Rule == "" {
		return refusal
	}
	return &env.Refusal{Rule: refusal.Rule, Reason: plain(state, refusal.Reason)}
}

// inPlainWords is plainRefusal for any error.
func inPlainWords(state env.State, err error) error {
	if refusal, ok := errors.AsType[*env.Refusal](err); ok {
		return plainRefusal(state, refusal)
	}
	return err
}

// siteOf returns where an action happens: where it strikes, or else where its pieces end.
func siteOf(trace *scene.Trace) (at scene.Point, found bool) {
	for _, shape := range trace.Shapes {
		if n := len(shape.Points); n > 0 && (shape.Style == scene.Blast || shape.Style == scene.Shot) {
			return shape.Points[n-1], true
		}
	}
	for _, ghost := range trace.Ghosts {
		at[0] += ghost.At[0] / float64(len(trace.Ghosts))
		at[1] += ghost.At[1] / float64(len(trace.Ghosts))
	}
	return at, len(trace.Ghosts) > 0
}

func distance(a, b scene.Point) float64 { return math.Hypot(a[0]-b[0], a[1]-b[1]) }

var verbPattern = regexp.MustCompile(`[a-z]{3,}`)

// verbOf returns the first word of an action that is no unit's number.
func verbOf(action string) string { return verbPattern.FindString(action) }

// nearestEntry returns the menu's action that a card takes nearest to a point, among those that pass a test.
func nearestEntry(view env.State, card string, at scene.Point, passes func(action string) bool) (*option, float64) {
	var nearest *option
	least := math.Inf(1)
	for entry := range view.Menu() {
		action := view.Text(entry)
		if !passes(action) {
			continue
		}
		words, trace := describe(view, action)
		if trace == nil || trace.Card != card && trace.Card != "" {
			continue
		}
		if there, found := siteOf(trace); found && distance(at, there) < least {
			nearest, least = &option{action, words}, distance(at, there)
		}
	}
	return nearest, least
}

// alternative finds a legal action near a refused one: of the same kind, if there is one.
func alternative(view env.State, refused string, gesture scene.Gesture) *option {
	mark, marked := gesture.Mark(scene.Main)
	if !marked {
		return nil
	}
	alike, _ := nearestEntry(view, gesture.Card, mark.At, func(a string) bool { return verbOf(a) == verbOf(refused) })
	if alike != nil {
		return alike
	}
	other, _ := nearestEntry(view, gesture.Card, mark.At, func(string) bool { return true })
	return other
}
