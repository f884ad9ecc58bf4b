package position

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

// A Tactic is a small position with one clearly right answer.
type Tactic struct {
	Name, About string
	// Right holds the patterns of the right answers, and entries the steps that lead to the position.
	Right   []string
	entries []env.Entry
	game    env.Game
	// view is the position as its deciding seat knows it.
	view  env.State
	right []*regexp.Regexp
}

// Tactics reads the positions in the folder "tactics" of a rule set's files.
func Tactics(rules *env.Rules) ([]Tactic, error) {
	if rules.Files == nil {
		return nil, nil
	}
	names, err := fs.Glob(rules.Files, "tactics/*.yaml")
	if err != nil {
		return nil, err
	}
	tactics := make([]Tactic, len(names))
	for i, name := range names {
		if err := tactics[i].read(rules, name); err != nil {
			return nil, fmt.Errorf("%s/%s: %w", rules.Name, name, err)
		}
	}
	return tactics, nil
}

// ReadTactic reads the position of a name.
func ReadTactic(rules *env.Rules, name string) (*Tactic, error) {
	t := new(Tactic)
	return t, t.read(rules, "tactics/"+name+".yaml")
}

// A tacticFile is read as a scenario is, which also checks its "version".
type tacticFile struct {
	About    string       `json:"about"`
	Scenario *sheet.Mark  `json:"scenario" sheet:"required"`
	Steps    []tacticStep `json:"steps"`
	Right    []string     `json:"right"`
}

type tacticStep env.Step

// UnmarshalSheet also takes an action's text alone.
func (s *tacticStep) UnmarshalSheet(at sheet.Mark) error {
	type fields tacticStep
	if at.IsMapping() {
		return at.Decode((*fields)(s))
	}
	return at.Decode(&s.Action)
}

func (t *Tactic) read(rules *env.Rules, name string) error {
	text, err := fs.ReadFile(rules.Files, name)
	if err != nil {
		return err
	}
	var file tacticFile
	if err := (env.File{Name: name, Text: text}).Decode(rules.Name, &file); err != nil {
		return err
	}
	t.Name, t.About = strings.TrimSuffix(path.Base(name), ".yaml"), strings.TrimSpace(file.About)
	t.Right = file.Right
	for _, pattern := range file.Right {
		whole, err := regexp.Compile("^(?:" + pattern + ")$")
		if err != nil {
			return err
		}
		t.right = append(t.right, whole)
	}
	text, err = file.Scenario.Marshal()
	if err != nil {
		return err
	}
	scenario, err := rules.Load(env.Source{File: env.File{Name: "its scenario", Text: text}})
	if err != nil {
		return err
	}
	rng := env.Seed{}.Rand()
	t.game = env.Game{Name: t.Name, Rules: rules, Scenario: scenario.Draw(rng)}
	t.view = t.game.Scenario.Start()
	dice := env.RandomDice(rng)
	var steps []env.Step
	for _, step := range file.Steps {
		steps = append(steps, env.Step(step))
	}
	p := &player{state: t.view, seeded: dice}
	if err := p.play(steps); err != nil {
		return err
	}
	for t.view.Menu() == 1 {
		if err := p.take(env.Step{Action: t.view.Text(0)}); err != nil {
			return err
		}
	}
	t.entries = p.entries
	if secretive, ok := t.view.(env.Secretive); ok && t.view.Seat() != env.Nobody {
		secretive.Hide(t.view.Seat())
	}
	return t.checkMenu()
}

// checkMenu refuses a position that no agent could get right, or none wrong.
func (t *Tactic) checkMenu() error {
	var menu []string
	for entry := range t.view.Menu() {
		menu = append(menu, t.view.Text(entry))
	}
	if wrong := slices.DeleteFunc(slices.Clone(menu), t.IsRight); len(wrong) == 0 || len(wrong) == len(menu) {
		return fmt.Errorf("the menu must have right and wrong answers, and %d of these are wrong: %q", len(wrong), menu)
	}
	return nil
}

// IsRight judges an action's text.
func (t *Tactic) IsRight(action string) bool {
	return slices.ContainsFunc(t.right, func(pattern *regexp.Regexp) bool { return pattern.MatchString(action) })
}

// Answer returns the first right entry of the menu.
func (t *Tactic) Answer() string {
	entry := 0
	for !t.IsRight(t.view.Text(entry)) {
		entry++
	}
	return t.view.Text(entry)
}

// Record returns the steps to the position, for a game to go on from by [env.Record.Fork].
func (t *Tactic) Record() (*env.Record, error) {
	record, err := env.NewTabletop(t.game, env.Deal{}).Record([2]string{})
	if err != nil {
		return nil, err
	}
	record = record.Cut(0)
	record.Entries, record.Position = t.entries, nil
	return record, nil
}

// Ask returns an agent's answer.
func (t *Tactic) Ask(ctx context.Context, agent agents.Agent, seed env.Seed) (action string, err error) {
	choice, err := Ask(ctx, agent, t.game, t.view.Copy(nil), seed)
	return choice.Action, err
}

// Ask puts one view to an agent, as a game of its own. The choice has its action's text.
func Ask(ctx context.Context, agent agents.Agent, game env.Game, view env.State, seed env.Seed) (agents.Choice, error) {
	if err := agent.Start(ctx, agents.Seating{Game: game, Seat: view.Seat(), Seed: seed}); err != nil {
		return agents.Choice{}, err
	}
	choice, err := agent.Act(ctx, agents.Decision{View: view, News: []env.Event{}, Appraise: true})
	if err = errors.Join(err, ctx.Err()); err != nil {
		return agents.Choice{}, err
	}
	if choice.Action == "" {
		choice.Action = view.Text(choice.Entry)
	}
	return choice, agent.End(ctx, choice.Value)
}
