package experiment

import (
	"math"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
)

func read(text string) (*Plan, error) { return Read(env.File{Name: "x.yaml", Text: []byte(text)}) }

func TestNamedVariantsMultiplyWithTheGrid(t *testing.T) {
	p, err := read(`
game: pig
games: 100
settings: {ppo: {reuse: 3, entropy: 0.1}}
variants:
  plain:
  wide: {network.trunk: 128}
grid:
  PPO.Entropy: [0, 0.50]
  against: [[self, past]]`)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, v := range p.variants {
		file, _ := p.settingsFile(v)
		got = append(got, v.name+" "+string(file.Text))
	}
	want := `plain, PPO.Entropy=0, against=[self,past] {"against":["self","past"],"ppo":{"entropy":0,"reuse":3}}
plain, PPO.Entropy=0.50, against=[self,past] {"against":["self","past"],"ppo":{"entropy":0.5,"reuse":3}}
wide, PPO.Entropy=0, against=[self,past] {"against":["self","past"],"network":{"trunk":128},"ppo":{"entropy":0,"reuse":3}}
wide, PPO.Entropy=0.50, against=[self,past] {"against":["self","past"],"network":{"trunk":128},"ppo":{"entropy":0.5,"reuse":3}}`
	if strings.Join(got, "\n") != want {
		t.Errorf("the variants are\n%s", strings.Join(got, "\n"))
	}
}

func TestARunIsGivenWholeNumbersAsTheyAreWritten(t *testing.T) {
	p, err := read("game: pig\ngames: 1e2\nsettings: {batch: 0100, earlier: '16', rate: '1e-3', settle: 500.000}")
	if err != nil {
		t.Fatal(err)
	}
	file, err := p.settingsFile(p.variants[0])
	if p.Games != 100 || string(file.Text) != `{"batch":"0100","earlier":16,"rate":0.001,"settle":500.000}` {
		t.Errorf("got %d games, %s and %v", p.Games, file.Text, err)
	}
}

func TestWrongPlansSayWhy(t *testing.T) {
	for text, want := range map[string]string{
		"grid: {rate: []}":                               "x.yaml:3: rate needs at least one value",
		"grid: [rate]":                                   "expected keys with values",
		"grid: {rate: [1, 1]}":                           "too alike",
		"grid: {rate: 1, Rate: 2}":                       "twice",
		"grid: {seed: [1, 2]}":                           "give their number as seeds",
		"variants: {=1+1: }":                             "starts with a letter or a digit",
		"rating_games: 3":                                "must be even",
		"seeds: 100\npoints: 100":                        "at most 1999",
		"grid: {a: [1, 2, 3, 4, 5], b: [1, 2, 3, 4, 5]}": "at most 24 variants",
	} {
		if _, err := read("game: pig\ngames: 100\n" + text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func TestTheInterquartileMeanDropsAQuarterAtEachEnd(t *testing.T) {
	for want, values := range map[float64][]float64{4: {9, 1, 2}, 2.5: {100, 2, 3, 0}, 4.5: {-90, 1, 3, 4, 5, 6, 7, 80}} {
		if got := estimateOf(values); got.mean != want || got.low > want || got.high < want {
			t.Errorf("%v gives %+v, want %g", values, got, want)
		}
	}
}

func TestIntervalsOverManySeedsMostlyHoldTheTruth(t *testing.T) {
	const trials, seeds = 100, 12
	rng, held, width := env.ParseSeed("1").Rand(), 0, 0.0
	for range trials {
		values := make([]float64, seeds)
		for i := range values {
			values[i] = rng.NormFloat64()
		}
		e := estimateOf(values)
		if width += (e.high - e.low) / trials; e.low < 0 && e.high > 0 {
			held++
		}
	}
	// An interquartile mean of normal values has about 1.1 times the error of their mean.
	if want := 2 * 1.96 * 1.1 / math.Sqrt(seeds); held < 87 || math.Abs(width/want-1) > 0.15 {
		t.Errorf("%d of %d intervals hold the truth, with a mean width of %.2f against %.2f", held, trials, width, want)
	}
}

func TestNamesStayTextInTheTables(t *testing.T) {
	r := &Report{Variants: []variantResult{{Name: `a|b & 5% \x_`}}}
	if !strings.Contains(r.String(), `a\|b & 5% \\x_`) || !strings.Contains(r.latex(), `a\textbar{}b \& 5\% \textbackslash{}x\_ &`) {
		t.Errorf("the tables are\n%s\n%s", r, r.latex())
	}
}

func FuzzRead(f *testing.F) {
	f.Add("game: pig\ngames: 100\nsettings: &a {ppo.reuse: 3}\nvariants: {x: *a, y: }\ngrid: {network: [{trunk: 16}]}")
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := read(text); err == nil && len(p.variants) == 0 {
			t.Error("a plan has no variants")
		}
	})
}
