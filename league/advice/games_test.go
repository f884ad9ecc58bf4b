package advice

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

func wargames() []*env.Rules {
	return slices.DeleteFunc(games.New().All(), func(r *env.Rules) bool { return r.LoadArmy == nil })
}

func realSetting(game, agent string, count int) Setting {
	s := Setting{Game: must(games.New().Open(game, nil)), Games: count, Seed: env.ParseSeed("1")}
	s.Player = must(agents.New(agent, s.Game.Rules, agents.Options{}))
	return s
}

func TestEveryStockArmyIsWrittenBackAsItWas(t *testing.T) {
	for _, rules := range wargames() {
		for _, file := range must(stockArmies(rules)) {
			list := must(rules.LoadList(file))
			again := must(rules.LoadList(must(writeArmy(list)).file))
			if !reflect.DeepEqual(TotalOf(list, env.Limits{}), TotalOf(again, env.Limits{})) {
				t.Errorf("%s is written as %v", file.Name, TotalOf(again, env.Limits{}).Units)
			}
		}
	}
}

func TestDrawnListsAreWhatTheGameFields(t *testing.T) {
	for _, rules := range wargames() {
		rng := env.Seed{}.Rand()
		for _, file := range must(stockArmies(rules)) {
			stock, legal := must(rules.LoadList(file)), 0
			stock.Cards[0].Points += 3
			b := &builder{army: army{List: stock}, budget: stock.Points()}
			for try := 0; try < draftTries && legal < 5; try++ {
				brief := b.brief(drawShares(rng, slices.Repeat([]float64{0.5}, len(stock.Cards))))
				brief.asWritten = float64(try%3) / 2
				list := newDrafter(stock, env.Limits{}).draw(rng, brief)
				read, err := rules.LoadList(must(writeArmy(list)).file)
				if err != nil {
					continue
				}
				legal++
				if list.Points() > b.budget || read.Points() != list.Points() {
					t.Errorf("%s: a list of %d points for %d is read as %d", file.Name, list.Points(), b.budget, read.Points())
				}
				for card, count := range list.Counts() {
					if name := list.Cards[card].Name; read.Taken(name) != count {
						t.Errorf("%s: %d x %s are read as %d", file.Name, count, name, read.Taken(name))
					}
				}
			}
			if legal < 5 {
				t.Errorf("%s: only %d lists are legal", file.Name, legal)
			}
		}
	}
}

func TestResizingComesNearItsTarget(t *testing.T) {
	for _, rules := range wargames() {
		stock := must(loadArmy(rules, must(stockArmies(rules))[0]))
		for _, percent := range []int{50, 90, 110, 180} {
			target := stock.Points() * percent / 100
			got := must(rules.LoadList(resize(rules, stock, target, env.Limits{}).file)).Points()
			if abs(got-target) > stock.Points()/20 {
				t.Errorf("%s is resized to %d points, not %d", stock.file.Name, got, target)
			}
		}
	}
}

// with adds keys to the JSON of a scenario or an army.
func with(text []byte, keys string) env.File {
	return env.File{Name: "mine.yaml", Text: fmt.Appendf(nil, "%s,\n%s}", text[:len(text)-1], keys)}
}

func TestEveryWargameKeepsItsLimits(t *testing.T) {
	for _, rules := range wargames() {
		name := games.Armies(rules)[len(games.Armies(rules))-1]
		army := must(games.ArmySheet(rules, name)).JSON
		list := must(rules.LoadList(env.File{Text: army}))
		card, taken := list.Cards[0].Name, list.Counts()[0]
		scenario := must(json.Marshal(must(games.New().Open(rules.Name, []string{name, name})).Scenario))
		for keys, want := range map[string]string{
			fmt.Sprintf(`"max_points": %d, "limits": {%q: %d}`, list.Points(), strings.ToUpper(card), taken): "",
			fmt.Sprintf(`"max_points": %d`, list.Points()-1):                                                 "mine.yaml:2: max_points: " + list.Name,
			fmt.Sprintf(`"limits": {%q: %d}`, card, taken-1):                                                 fmt.Sprintf("mine.yaml:2: limits: %s can field %d x", list.Name, taken),
			fmt.Sprintf(`"limits": {%q: -1}`, card):                                                          "a limit is 0 or more",
		} {
			files := []env.File{with(scenario, keys), with(army, keys)}
			if list.Money > 0 {
				files = files[:1] // A price list has keys of its own for both.
			}
			for _, file := range files {
				sheet, err := games.New().ReadSheet(env.File{Name: file.Name, Text: withRules(file.Text, rules)})
				if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
					t.Errorf("%s with %s: got %v, want %q", rules.Name, keys, err, want)
				}
				if err == nil && !strings.Contains(string(sheet.JSON), `"max_points"`) {
					t.Errorf("%s does not write its limits out", rules.Name)
				}
			}
		}
	}
}

func withRules(text []byte, rules *env.Rules) []byte {
	if strings.HasPrefix(string(text), `{"rules"`) {
		return text
	}
	return fmt.Appendf(nil, `{"rules": %q, %s`, rules.Name, text[1:])
}

func TestEveryWargameAnswersAlikeWithAnyWorkers(t *testing.T) {
	for _, rules := range wargames() {
		t.Run(rules.Name, func(t *testing.T) {
			var answers [2]string
			for i := range answers {
				s := realSetting(rules.Name, "scripted", 20)
				s.Workers = 1 + 2*i
				army := must(stockArmies(rules))[2]
				best := must(BestList{Setting: s, Army: army, Points: 500}.Ask(t.Context()))
				opening := must(Openings{Setting: s, Seats: []env.Seat{1}}.Ask(t.Context()))
				if _, ok := opening.Deployment(); !ok || best.Games == 0 {
					t.Error(opening, best)
				}
				answers[i] = string(must(json.Marshal([]any{best, opening})))
			}
			if answers[0] != answers[1] {
				t.Errorf("one worker gives\n%s\nand three\n%s", answers[0], answers[1])
			}
		})
	}
}

func TestEveryWargameSaysWhoWentFirst(t *testing.T) {
	for _, rules := range wargames() {
		answer := must(Balance{Setting: realSetting(rules.Name, "scripted", 16), VerdictOnly: true}.Ask(t.Context()))
		if answer.Order[0].Games != 16 || answer.SeatsFirst[0].Games == 0 || answer.SeatsFirst[1].Games == 0 {
			t.Error(answer, answer.SeatsFirst)
		}
	}
}

func TestALimitCountsRenamedUnitsAndSurvivesTheirLoss(t *testing.T) {
	const army = "{rules: acw, name: Guns, allegiance: union, limits: {%s}, units: " +
		"[{type: cannon}, {type: cannon, name: Old Bess}, {type: line, size: company}]}"
	rules := must(games.New().Rules("acw"))
	if _, err := rules.LoadList(armyFile(fmt.Sprintf(army, "cannon: 1"))); err == nil || !strings.Contains(err.Error(), "2 x cannon") {
		t.Error(err)
	}
	list := must(rules.LoadList(armyFile(fmt.Sprintf(army, "Old Bess: 1"))))
	list.Units = list.Units[2:]
	if _, err := rules.LoadList(must(writeArmy(list)).file); err != nil {
		t.Error(err)
	}
}

func TestPriceCopesWithACardThatCostsNextToNothing(t *testing.T) {
	s := realSetting("evolution", "random", 20)
	s.Game = must(games.New().Load(armyFile(`{rules: evolution, table: [20, 30], turns: 1, armies: {pool: [
		{name: Few, units: [{name: squad, models: [6 x regular]}]}]}}`), nil))
	q := must(newInquiry(s, PriceGames))
	p := must(newPricer(q, Price{Army: armyFile(`{name: Carts, models: {cart: {like: carrier, points: 1}},
		units: [{name: cart, models: [cart]}, {name: squad, models: [3 x regular]}]}`)}))
	if _, game, err := p.draw(s.Seed.Rand(), 0, 0, draftTries); err != nil || game.counts[0] < 2 {
		t.Error(game, err)
	}
}

func TestAnArmyOfAPoolIsFoundByItsNameInTheResults(t *testing.T) {
	for _, rules := range wargames() {
		j := &judge{inquiry: must(newInquiry(realSetting(rules.Name, "random", 20), 0))}
		j.answer.Lists = must(Totals(j.Game))
		if err := j.openPools(); err != nil {
			t.Fatal(err)
		}
		name := j.Game.Scenario.Draw(j.Seed.Rand()).Info().Armies[1]
		picked := j.named(name)
		found := slices.DeleteFunc(j.pools[1], func(a army) bool { return !picked(1, a) })
		if len(found) != 1 || !strings.HasPrefix(name, found[0].Name) {
			t.Errorf("%s: %q picks %d armies", rules.Name, name, len(found))
		}
	}
}
