package web

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// A plan is a scenario as the layout editor holds it.
type plan struct {
	Layout scene.Layout `json:"layout"`
	Armies []file       `json:"armies"`
	// Options holds the scenario's other keys, which the page edits as a tree of values.
	Options map[string]any `json:"options"`
	deployment
}

// editorOf returns the editor of a drawn scenario without a set-up.
func editorOf(game env.Game) (scene.Editor, error) {
	if editor, ok := game.Scenario.(scene.Editor); ok {
		return editor, nil
	}
	return nil, fmt.Errorf("%s has no table to lay out", game.Rules.Name)
}

// loadKeys reads a scenario that the server has put together.
func (s *Server) loadKeys(keys map[string]any, armies []env.File) (env.Game, error) {
	text, err := json.Marshal(keys)
	if err != nil {
		return env.Game{}, err
	}
	return s.Catalogue.Load(env.File{Name: "the layout", Text: text}, armies)
}

// openLayout turns a scenario into a plan, with whatever it leaves to chance drawn.
func (s *Server) openLayout(r *http.Request) (any, error) {
	var scenario file
	if err := decode(r, &scenario); err != nil {
		return nil, err
	}
	game, err := s.Catalogue.Load(env.File(scenario), nil)
	if err != nil {
		return nil, err
	}
	var p plan
	var written struct {
		Armies []json.RawMessage `json:"armies"`
		SetUp  []env.Step        `json:"setup"`
	}
	drawn := game.Scenario.Draw(s.deal().Setup.Rand())
	if err := recode(drawn, &p.Options, &written); err != nil {
		return nil, err
	}
	delete(p.Options, "setup")
	if game, err = s.loadKeys(p.Options, nil); err != nil {
		return nil, err
	}
	editor, err := editorOf(game)
	if err != nil {
		return nil, err
	}
	p.Layout = editor.Layout()
	p.Layout.Items = append([]scene.Item{}, p.Layout.Items...) // The page wants a list, even an empty one.
	keys := editor.Keys(p.Layout)
	maps.DeleteFunc(p.Options, func(key string, _ any) bool {
		_, laidOut := keys[key]
		return laidOut || key == "rules" || key == "armies"
	})
	for seat, army := range written.Armies {
		p.Armies = append(p.Armies, file{Name: drawn.Info().Armies[seat] + ", from the scenario", Text: army})
	}
	p.deployment = deploymentOf(written.SetUp)
	return map[string]any{"rules": game.Rules.Name, "kinds": editor.Kinds(), "plan": &p}, nil
}

// recode reads a value's JSON into others.
func recode(value any, into ...any) error {
	text, err := json.Marshal(value)
	for i := 0; i < len(into) && err == nil; i++ {
		err = json.Unmarshal(text, into[i])
	}
	return err
}

// readPlan returns a request's plan, and its game before any set-up.
func (s *Server) readPlan(r *http.Request) (p plan, game env.Game, err error) {
	if err = decode(r, &p); err != nil {
		return p, game, err
	}
	if game, err = s.Catalogue.Load(env.File{Name: r.PathValue("game")}, nil); err != nil {
		return p, game, err
	}
	editor, err := editorOf(game)
	if err != nil {
		return p, game, err
	}
	if err := p.Layout.Check(editor.Kinds()); err != nil {
		return p, game, err
	}
	keys := map[string]any{}
	maps.Copy(keys, p.Options)
	maps.Copy(keys, editor.Keys(p.Layout))
	keys["rules"] = game.Rules.Name
	var armies []env.File
	for _, army := range p.Armies {
		armies = append(armies, env.File(army))
	}
	game, err = s.loadKeys(keys, armies)
	if err == nil {
		game.Scenario = game.Scenario.Draw(env.Seed{}.Rand())
	}
	return p, game, err
}

// A verdict is what the rules make of a plan whose table and armies they allow.
type verdict struct {
	Scene    *scene.Scene `json:"scene"`
	Warnings []string     `json:"warnings,omitempty"`
	// Next is the seat that decides first. If the set-up does not hold, Fault says why, and the rest is without it.
	Next  env.Seat `json:"next"`
	Fault string   `json:"fault,omitempty"`
	YAML  string   `json:"yaml"`
}

// checkLayout holds a plan to the rules, and writes its scenario file.
func (s *Server) checkLayout(r *http.Request) (any, error) {
	p, game, err := s.readPlan(r)
	if err != nil {
		return nil, err
	}
	v := verdict{Warnings: game.Scenario.Info().Warnings}
	if deployed, err := s.deploy(game, p.deployment); err != nil {
		v.Fault = err.Error()
	} else {
		game = deployed
	}
	sheet, err := games.ScenarioSheet(game.Rules, game.Scenario)
	if err != nil {
		return nil, err
	}
	text, err := sheet.YAML()
	state := game.Scenario.Start()
	v.Scene, v.Next, v.YAML = sceneOf(state), state.Seat(), string(text)
	return v, err
}
