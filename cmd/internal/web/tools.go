package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/league/advice"
)

// A question is the form of any tool that answers by playing games.
type question struct {
	tableForm
	// Agent is the ID of the opponent that plays both sides.
	Agent string `json:"agent"`
	Games int    `json:"games"`
	// Army is the one whose cards are asked about, and Against its enemy. Without that, the scenario's armies are.
	Army    file       `json:"army"`
	Against []file     `json:"against"`
	Seats   []env.Seat `json:"seats"`
	// Cards are those to price. Points and WholeUnits bound the best list.
	Cards      []string `json:"cards"`
	Points     int      `json:"points"`
	WholeUnits bool     `json:"wholeUnits"`
}

// findings are an answer, with what the page needs to draw and keep it.
type findings struct {
	Answer any `json:"answer,omitempty"`
	// YAML is the army or scenario that it proposes.
	YAML string `json:"yaml,omitempty"`
	// Maps has the table after each choice of each question about an opening, where that shows anything.
	Maps [][]*scene.Scene `json:"maps,omitempty"`
}

// A tool answers a question, and tells an inquiry what it has as it goes.
type tool struct {
	// games is how many it usually plays.
	games int
	ask   func(context.Context, *inquiry, question, advice.Setting) error
}

var tools = map[string]tool{
	"price":     {advice.PriceGames, askPrice},
	"best-list": {advice.BestListGames, askBestList},
	"openings":  {advice.OpeningsGames, askOpenings},
	"balance":   {advice.BalanceGames, askBalance},
}

func (s *Server) topicOf(r *http.Request) (topic, *env.Rules, error) {
	rules, err := s.rulesWithArmies(r)
	if err != nil {
		return topic{}, nil, err
	}
	about := topic{game: rules.Name, tool: r.PathValue("tool")}
	if _, ok := tools[about.tool]; !ok {
		return about, nil, failf(http.StatusNotFound, "there is no tool %.40q", about.tool)
	}
	return about, rules, nil
}

// toolbox returns who may play a game's questions, and how many games each tool usually takes.
func (s *Server) toolbox(r *http.Request) (any, error) {
	rules, err := s.rulesWithArmies(r)
	if err != nil {
		return nil, err
	}
	usual := map[string]int{}
	for name, t := range tools {
		usual[name] = t.games
	}
	untimed := slices.DeleteFunc(slices.Clone(s.opponents[rules.Name]()), func(o opponent) bool { return o.Timed })
	return map[string]any{"agents": untimed, "games": usual}, nil
}

func (s *Server) showInquiry(r *http.Request) (any, error) {
	about, _, err := s.topicOf(r)
	if err != nil {
		return nil, err
	}
	return s.inquiries.view(about)
}

func (s *Server) stopInquiry(r *http.Request) (any, error) {
	about, _, err := s.topicOf(r)
	if err != nil {
		return nil, err
	}
	q, _ := s.inquiries.find(about)
	q.halt()
	return s.inquiries.view(about)
}

func (s *Server) startInquiry(r *http.Request) (any, error) {
	about, rules, err := s.topicOf(r)
	if err != nil {
		return nil, err
	}
	var asked question
	if err := decode(r, &asked); err != nil {
		return nil, err
	}
	setting, err := s.settingOf(rules, asked)
	if err != nil {
		return nil, err
	}
	err = s.inquiries.start(about, func(ctx context.Context, q *inquiry) error {
		return tools[about.tool].ask(ctx, q, asked, setting)
	})
	if err != nil {
		return nil, err
	}
	return s.inquiries.view(about)
}

func (s *Server) settingOf(rules *env.Rules, asked question) (setting advice.Setting, err error) {
	setting = advice.Setting{Games: asked.Games, Seed: env.RandomSeed(), Workers: s.Workers, Runner: s.Runner}
	if asked.Seed != "" {
		setting.Seed = env.ParseSeed(asked.Seed)
	}
	if err := advice.CheckGames(asked.Games); err != nil {
		return setting, err
	}
	if len(asked.Seats) > 1 || slices.ContainsFunc(asked.Seats, func(seat env.Seat) bool { return seat != 0 && seat != 1 }) {
		return setting, errors.New("a question is about seat 0, seat 1 or both")
	}
	if setting.Game, err = s.loadTable(rules, asked.tableForm); err != nil {
		return setting, err
	}
	agent, err := s.opponent(rules, asked.Agent)
	if err != nil {
		return setting, err
	}
	if agent.Timed {
		return setting, fmt.Errorf("%s takes too long over thousands of games", agent.Name)
	}
	setting.Player, err = agent.player(rules, 0)
	return setting, err
}

// armyFile returns a built-in army or the player's own. A name is never taken for a path.
func armyFile(rules *env.Rules, army file) (env.File, error) {
	switch {
	case len(army.Text) > 0:
		return env.File(army), nil
	case !slices.Contains(games.Armies(rules), army.Name):
		return env.File{}, fmt.Errorf("%s has no army %.60q", rules.Name, army.Name)
	}
	return games.ArmyFile(rules, army.Name)
}

func (asked question) sides(rules *env.Rules) (army env.File, opposition advice.Opposition, err error) {
	opposition.Seats = asked.Seats
	for _, enemy := range asked.Against {
		if army, err = armyFile(rules, enemy); err != nil {
			return army, opposition, err
		}
		opposition.Against = append(opposition.Against, army)
	}
	army, err = armyFile(rules, asked.Army)
	return army, opposition, err
}

// relay has a question's progress and its answer told to an inquiry, which views them only when it is asked.
func relay[A any](q *inquiry, view func(*A) (findings, error)) func(*A) {
	return func(answer *A) {
		if answer == nil {
			q.tell(nil) // The question has been refused after all.
			return
		}
		q.tell(func() (findings, error) { return view(answer) })
	}
}

// proposing returns an answer with an army or a scenario, which may be nil.
func proposing(answer any, rules *env.Rules, sheet json.RawMessage) (findings, error) {
	if sheet == nil {
		return findings{Answer: answer}, nil
	}
	text, err := games.Sheet{Rules: rules, JSON: sheet}.YAML()
	return findings{Answer: answer, YAML: string(text)}, err
}

func askPrice(ctx context.Context, q *inquiry, asked question, setting advice.Setting) (err error) {
	price := advice.Price{Setting: setting, Cards: asked.Cards}
	if price.Army, price.Opposition, err = asked.sides(setting.Game.Rules); err != nil {
		return err
	}
	price.Progress = relay(q, func(answer *advice.Prices) (findings, error) { return findings{Answer: answer}, nil })
	answer, err := price.Ask(ctx)
	price.Progress(answer)
	return err
}

func askBestList(ctx context.Context, q *inquiry, asked question, setting advice.Setting) (err error) {
	best := advice.BestList{Setting: setting, Points: asked.Points, WholeUnits: asked.WholeUnits}
	if best.Army, best.Opposition, err = asked.sides(setting.Game.Rules); err != nil {
		return err
	}
	best.Progress = relay(q, func(answer *advice.Best) (findings, error) {
		return proposing(answer, setting.Game.Rules, answer.File)
	})
	answer, err := best.Ask(ctx)
	best.Progress(answer)
	return err
}

func askOpenings(ctx context.Context, q *inquiry, asked question, setting advice.Setting) error {
	openings := advice.Openings{Setting: setting, Seats: asked.Seats}
	openings.Progress = relay(q, func(answer *advice.Opening) (findings, error) {
		return findings{Answer: answer, Maps: mapsOf(answer)}, nil
	})
	answer, err := openings.Ask(ctx)
	openings.Progress(answer)
	return err
}

func mapsOf(answer *advice.Opening) [][]*scene.Scene {
	maps := make([][]*scene.Scene, len(answer.Questions))
	for i, asked := range answer.Questions {
		if asked.Topic == env.OrderOfPlay || asked.Topic == env.Purchases {
			continue
		}
		for _, choice := range asked.Choices {
			maps[i] = append(maps[i], sceneOf(choice.Position.Copy(nil)))
		}
	}
	return maps
}

func askBalance(ctx context.Context, q *inquiry, _ question, setting advice.Setting) error {
	balance := advice.Balance{Setting: setting}
	balance.Progress = relay(q, func(answer *advice.Fairness) (findings, error) {
		if !answer.Fix.Passed() {
			return findings{Answer: answer}, nil
		}
		return proposing(answer, setting.Game.Rules, answer.Fix.Scenario)
	})
	answer, err := balance.Ask(ctx)
	balance.Progress(answer)
	return err
}
