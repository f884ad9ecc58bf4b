package wild_test

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/battle/internal/wild"
	"github.com/sandtable/sandtable/env/games"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// play returns the record of a game between scripted agents.
func play(b *testing.B, game env.Game, deal env.Deal) *env.Record {
	player := must(agents.New("scripted", game.Rules, agents.Options{}))
	arena := agents.NewArena(game, player, player)
	defer arena.Close()
	return must(must(arena.Play(b.Context(), deal, 0, true)).Referee.Record([2]string{}))
}

// BenchmarkPriceFit plays a game in each of many draws, with Blue's money a little off, and reports the
// weights that would have evened the results. Put them in Traits, and run it again until they settle:
//
//	go test ./env/battle/internal/wild -run - -bench PriceFit -benchtime 4000x
func BenchmarkPriceFit(b *testing.B) {
	catalogue, seed := games.New(), env.ParseSeed("price fit")
	var rows, scores []float64
	for n := 0; b.Loop(); n++ {
		rng := seed.Derive("draw", n).Rand()
		keys := wild.Draw(rng)
		lists := keys["armies"].([2]*rules.Army)
		blue, handicap := *lists[0], 0.6*(rng.Float64()-0.5)
		blue.Money = int(float64(blue.Money) * math.Exp(handicap))
		keys["rules"], keys["armies"] = "battle", [2]*rules.Army{&blue, lists[1]}
		game, err := catalogue.Load(env.File{Name: "drawn", Text: must(json.Marshal(keys))}, nil)
		if err != nil {
			continue
		}
		record := play(b, game, seed.Deal(n))
		rows = append(append(rows, traitLeads(record, lists)...), handicap)
		scores = append(scores, record.Result.Scores[0]-0.5)
	}
	var effects mat.VecDense
	money := len(wild.Traits)
	n := len(scores)
	if n < 10*money || effects.SolveVec(mat.NewDense(n, money+1, rows), mat.NewVecDense(n, scores)) != nil {
		b.Skip("too few games to fit")
	}
	for i, t := range wild.Traits {
		b.ReportMetric(t.Weight+effects.AtVec(i)/effects.AtVec(money), strings.ReplaceAll(t.Name, " ", "-"))
	}
}

// traitLeads returns how much more of each trait Blue bought than Red, as a share of its money.
func traitLeads(record *env.Record, lists [2]*rules.Army) []float64 {
	leads := make([]float64, len(wild.Traits))
	for _, entry := range record.Entries {
		list := lists[entry.Seat]
		i := slices.IndexFunc(list.Units, func(c rules.Card) bool { return entry.Action == "buy "+rules.Slug(c.Name) })
		for k := 0; i >= 0 && k < len(leads); k++ {
			c := &list.Units[i]
			leads[k] += float64(1-2*int(entry.Seat)) * wild.Traits[k].Of(c) * float64(c.Cost) / float64(list.Money)
		}
	}
	return leads
}
