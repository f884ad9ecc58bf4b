package web

import (
	"bytes"
	"fmt"
	"net/http"

	"github.com/sandtable/sandtable/cmd/internal/printout"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

// A tableForm is a scenario, any armies in place of its own, and the seed that draws what it leaves to chance.
type tableForm struct {
	Scenario file   `json:"scenario"`
	Armies   []file `json:"armies"`
	Seed     string `json:"seed"`
}

func (s *Server) loadTable(rules *env.Rules, form tableForm) (env.Game, error) {
	var armies []env.File
	for _, army := range form.Armies {
		armies = append(armies, env.File(army))
	}
	game, err := s.Catalogue.Load(env.File(form.Scenario), armies)
	if err == nil && game.Rules.Name != rules.Name {
		err = fmt.Errorf("%s is a scenario for %s", form.Scenario.Name, game.Rules.Name)
	}
	return game, err
}

type printForm struct {
	tableForm
	Paper string `json:"paper"`
}

func (s *Server) readPrintForm(r *http.Request) (form printForm, game env.Game, err error) {
	rules, err := s.rulesWithArmies(r)
	if err != nil {
		return form, game, err
	}
	if err := decode(r, &form); err != nil {
		return form, game, err
	}
	game, err = s.loadTable(rules, form.tableForm)
	return form, game, err
}

// previewPrint returns the table that would be printed, as a scene and as a scenario.
func (s *Server) previewPrint(r *http.Request) (any, error) {
	form, game, err := s.readPrintForm(r)
	if err != nil {
		return nil, err
	}
	drawn := printout.Draw(game, form.Seed)
	sheet, err := games.ScenarioSheet(game.Rules, drawn)
	if err != nil {
		return nil, err
	}
	written, err := game.Scenario.MarshalJSON()
	if err != nil {
		return nil, err
	}
	text, err := sheet.YAML()
	return map[string]any{
		"scene": printout.PublicScene(drawn.Start()), "yaml": string(text), "armies": drawn.Info().Armies,
		"warnings": drawn.Info().Warnings, "drawn": !bytes.Equal(written, sheet.JSON),
	}, err
}

func (s *Server) print(r *http.Request) (any, error) {
	form, game, err := s.readPrintForm(r)
	if err != nil {
		return nil, err
	}
	var paper printout.Paper
	if err := paper.Set(form.Paper); err != nil {
		return nil, err
	}
	return printout.Make(r.Context(), s.Catalogue, game, form.Seed, paper)
}
