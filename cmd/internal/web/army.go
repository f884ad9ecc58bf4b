package web

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// A roster is an army as the builder holds it. The page edits the JSON as a tree
// of values, and learns what they mean from the scene's cards.
type roster struct {
	Army json.RawMessage `json:"army"`
	YAML string          `json:"yaml"`
	// Scene has the army in seat 0 of a built-in scenario. Warning says why that is not the default one.
	Scene   *scene.Scene `json:"scene,omitempty"`
	Warning string       `json:"warning,omitempty"`
	// Blanks holds the keys that may be added, as empty values, by the key that their card is under.
	Blanks json.RawMessage `json:"blanks,omitempty"`
	tally
}

func (s *Server) rulesWithArmies(r *http.Request) (*env.Rules, error) {
	rules, err := s.Catalogue.Rules(r.PathValue("game"))
	if err == nil && rules.LoadArmy == nil {
		err = fmt.Errorf("%s has no armies", rules.Name)
	}
	return rules, err
}

// armies returns a game's built-in armies, whose units are the builder's cards.
func (s *Server) armies(r *http.Request) (any, error) {
	rules, err := s.rulesWithArmies(r)
	if err != nil {
		return nil, err
	}
	rosters := []roster{}
	for _, name := range games.Armies(rules) {
		sheet, err := games.ArmySheet(rules, name)
		if err != nil {
			return nil, err
		}
		next, err := s.roster(sheet)
		if err != nil {
			return nil, err
		}
		rosters = append(rosters, next)
	}
	return rosters, nil
}

// An armyForm is the text of an army, and any scenario whose limits it must keep to.
type armyForm struct {
	file
	Scenario *file `json:"scenario"`
}

// checkArmy checks an army, and adds it up.
func (s *Server) checkArmy(r *http.Request) (any, error) {
	rules, err := s.rulesWithArmies(r)
	if err != nil {
		return nil, err
	}
	var form armyForm
	if err := decode(r, &form); err != nil {
		return nil, err
	}
	var allowed env.Limits
	if form.Scenario != nil {
		game, err := s.loadTable(rules, tableForm{Scenario: *form.Scenario})
		if err != nil {
			return nil, err
		}
		allowed = game.Scenario.Info().Limits
	}
	army, exceeded, err := loadOverLimits(rules, env.File(form.file))
	if err != nil {
		return nil, err
	}
	checked, err := s.roster(games.Sheet{Rules: rules, JSON: army})
	if err != nil {
		return nil, err
	}
	if checked.tally, err = tallyOf(rules, army, exceeded, allowed); err != nil || exceeded == nil {
		return checked, err
	}
	checked.YAML = ""
	checked.Army, err = withLimits(army, *exceeded)
	return checked, err
}

func (s *Server) roster(sheet games.Sheet) (roster, error) {
	text, err := sheet.YAML()
	if err != nil {
		return roster{}, err
	}
	r, army := roster{Army: sheet.JSON, YAML: string(text)}, env.File{Name: "the army", Text: text}
	if sheet.Rules.Files != nil {
		r.Blanks, _ = fs.ReadFile(sheet.Rules.Files, "blanks.json") // A game need not ship any.
	}
	field := func(scenario string) error {
		game, err := s.Catalogue.Load(env.File{Name: scenario}, []env.File{army, army})
		if err != nil {
			return err
		}
		r.Scene = sceneOf(game.Scenario.Draw(env.Seed{}.Rand()).Start())
		return nil
	}
	if err := field(sheet.Rules.Name); err != nil {
		r.Warning = fmt.Sprintf("It does not fit the default scenario: %v.", err)
		others := games.Scenarios(sheet.Rules)
		fits := func(name string) bool { return field(sheet.Rules.Name+"/"+name) == nil }
		if i := slices.IndexFunc(others, fits); i >= 0 {
			r.Warning += fmt.Sprintf(" It fits %s.", others[i])
		}
	}
	return r, nil
}
