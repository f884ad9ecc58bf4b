package envtest

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sandtable/sandtable/env"
)

// checkScenario checks that a scenario and a draw of it load back, and returns the draw.
func checkScenario(game env.Game, seed env.Seed) (env.Scenario, error) {
	before := toJSON(game.Scenario)
	loaded, err := loadBack(game.Rules, game.Scenario)
	if err != nil {
		return nil, fmt.Errorf("the scenario %w", err)
	}
	drawn := game.Scenario.Draw(seed.Rand())
	text := toJSON(drawn)
	switch again := toJSON(loaded.Draw(seed.Rand())); {
	case text != again:
		return nil, fmt.Errorf("the same seed draws another set-up (%s)", contrast(text, again))
	case toJSON(game.Scenario) != before:
		return nil, errors.New("drawing changes the scenario")
	}
	if loaded, err = loadBack(game.Rules, drawn); err != nil {
		return nil, fmt.Errorf("the drawn scenario %w", err)
	}
	loaded = loaded.Draw(seed.Derive("another draw", 0).Rand())
	if again := toJSON(loaded); again != text {
		return nil, fmt.Errorf("the drawn scenario still leaves something to draw (%s)", contrast(text, again))
	}
	start, restart := drawn.Start(), loaded.Start()
	if a, b := toJSON(start.View()), toJSON(restart.View()); a != b {
		return nil, fmt.Errorf("the drawn scenario starts differently once loaded back (%s)", contrast(a, b))
	}
	return drawn, nil
}

func loadBack(rules *env.Rules, scenario env.Scenario) (env.Scenario, error) {
	text := toJSON(scenario)
	if !strings.HasPrefix(text, `{"rules":`+toJSON(rules.Name)) {
		return nil, fmt.Errorf("does not open with its rules: %.60s", text)
	}
	loaded, err := rules.Load(env.Source{File: env.File{Name: "its JSON", Text: []byte(text)}})
	if err != nil {
		return nil, fmt.Errorf("does not load back: %w", err)
	}
	if again := toJSON(loaded); again != text {
		return nil, fmt.Errorf("loads back as another (%s)", contrast(text, again))
	}
	return loaded, nil
}

// checkRecord has the referee run one game twice, and replays its record.
func checkRecord(game env.Game, seed env.Seed) error {
	var texts [2]string
	var referee *env.Referee
	for i := range texts {
		deal := seed.Deal(0)
		referee = env.NewReferee(game, deal, env.Options{Recording: true})
		for rng := deal.Agents[0].Rand(); referee.Seat() != env.Nobody; {
			if err := referee.Step(rng.IntN(referee.View(referee.Seat()).Menu())); err != nil {
				return err
			}
		}
		record, err := referee.Record([2]string{})
		if err != nil {
			return err
		}
		texts[i] = toJSON(record)
		toJSON(referee.View(env.Nobody).View()) // An onlooker's view can be read.
	}
	if texts[0] != texts[1] {
		return fmt.Errorf("the same seed gives another record (%s)", contrast(texts[0], texts[1]))
	}
	record, err := env.ReadRecord(strings.NewReader(texts[0]))
	if err == nil {
		_, err = env.Replay(game.Rules, record)
	}
	if err != nil {
		return fmt.Errorf("a record does not replay: %w", err)
	}
	return nil
}
