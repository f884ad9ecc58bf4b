package train

import (
	"slices"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

// upgrade fits a run to the rules and features that its game has now. The
// weights carry over. The optimiser and the replay buffer, which cannot, start afresh.
func (r *run) upgrade(rules *env.Rules) (err error) {
	had, has := r.model.Features, rules.Features
	if r.RulesVersion == rules.Version && slices.Equal(had.Globals, has.Globals) &&
		slices.Equal(had.Entities, has.Entities) && slices.Equal(had.Menu, has.Menu) {
		return nil
	}
	r.RulesVersion, r.Optimiser, r.replay, r.Next = rules.Version, nil, nil, storedPlan{}
	for i, file := range r.Past {
		model, err := nn.Read(file)
		if err != nil {
			return err
		}
		if model, err = model.For(rules); err != nil {
			return err
		}
		if r.Past[i], err = model.Bytes(); err != nil {
			return err
		}
	}
	if r.model, err = r.model.For(rules); err != nil {
		return err
	}
	r.average, err = r.average.For(rules)
	return err
}

// shippedHash identifies a game's built-in scenarios and armies, as this release reads them.
func shippedHash(rules *env.Rules) (string, error) {
	var all []byte
	for _, name := range games.Scenarios(rules) {
		game, err := games.New(rules).Open(rules.Name+"/"+name, nil)
		if err != nil {
			return "", err
		}
		text, err := game.Scenario.MarshalJSON()
		if err != nil {
			return "", err
		}
		all = append(all, text...)
	}
	for _, name := range games.Armies(rules) {
		army, err := games.ArmySheet(rules, name)
		if err != nil {
			return "", err
		}
		all = append(all, army.JSON...)
	}
	return fingerprint(all, nil)
}

// scenarioChanged reports whether the user has changed a scenario. Any scenario can
// change with the built-in ones or their armies, so after those have, its name must do.
func (c *checkpoint) scenarioChanged(now curriculum) bool {
	if c.Shipped != now.shipped {
		return !slices.Equal(c.Names, now.names)
	}
	return !slices.Equal(c.Scenarios, now.hashes)
}

// opponentChanged reports whether an opponent of the user's own, a file or a bot,
// has another identity than it had. The built-in ones may improve with a release.
func (c curriculum) opponentChanged(before []string) bool {
	specs := slices.DeleteFunc(slices.Clone(c.opponents), func(p *agents.Player) bool { return p.Identity == "" })
	return !slices.EqualFunc(specs, before, func(p *agents.Player, identity string) bool {
		return p.Identity == identity || len(p.Files) == 0 && !p.Clocked
	})
}
