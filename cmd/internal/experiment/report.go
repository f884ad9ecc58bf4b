package experiment

import (
	"encoding/json"
	"fmt"
	"math"
	"path"
	"path/filepath"
	"slices"

	"github.com/sandtable/sandtable/env/atomicfile"
	"github.com/sandtable/sandtable/league/report"
)

// A Report is the result of an experiment. Its scores are against the opponent, from 0 to 1.
type Report struct {
	Format      string `json:"format"`
	Version     int    `json:"version"`
	Game        string `json:"game"`
	Games       int    `json:"games"`
	Seeds       int    `json:"seeds"`
	Opponent    string `json:"opponent"`
	RatingGames int    `json:"rating_games"`
	Sims        int    `json:"sims"`
	// Variants is in the plan's order.
	Variants []variantResult `json:"variants"`
	// Notes says what a reader must know to trust the figures.
	Notes []string `json:"notes"`
}

// A point is a variant after about so many games of training.
type point struct {
	Games   int     `json:"games"`
	Score   float64 `json:"score"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	Elo     float64 `json:"elo"`
	EloLow  float64 `json:"elo_low"`
	EloHigh float64 `json:"elo_high"`
}

// A variantResult has the figures of its curve's last point.
type variantResult struct {
	Name string `json:"name"`
	point
	Settings settings    `json:"settings"`
	Curve    []point     `json:"curve"`
	Runs     []runResult `json:"runs"`
}

// A runResult has an element in each list for each point of the curve.
type runResult struct {
	Seed int `json:"seed"`
	// Model is the path of the last snapshot, within the experiment's folder.
	Model  string    `json:"model"`
	Games  []int     `json:"games"`
	Scores []float64 `json:"scores"`
	Elos   []float64 `json:"elos"`
}

// fewSeeds is the number below which Agarwal et al. found percentile intervals too narrow.
const fewSeeds = 10

func (e *Experiment) report(runs []*run, table *report.Table) *Report {
	r := &Report{
		Format: "sandtable-experiment-results", Version: 1, Game: e.Game.Name, Games: e.Games, Seeds: e.Seeds,
		Opponent: e.Opponent, RatingGames: e.RatingGames, Sims: e.Sims, Notes: []string{},
	}
	for _, v := range e.variants {
		result := variantResult{Name: v.name, Settings: v.settings}
		for _, one := range runs {
			if one.name == v.name {
				result.Runs = append(result.Runs, resultOf(one, table))
			}
		}
		for i := range e.Points + 1 {
			result.Curve = append(result.Curve, pointOf(result.Runs, i))
		}
		result.Curve, result.point = slices.Compact(result.Curve), result.Curve[e.Points]
		r.Variants = append(r.Variants, result)
	}
	if e.Seeds == 1 {
		r.Notes = append(r.Notes, "One seed gives no interval: these figures cannot tell the variants apart.")
	} else if e.Seeds < fewSeeds {
		// This is two standard errors of an even score, in points.
		luck := 100 / math.Sqrt(float64(e.RatingGames))
		r.Notes = append(r.Notes, fmt.Sprintf("With fewer than %d seeds, such intervals tend to be too narrow: "+
			"luck alone moves one run's score by up to %.0f points either way.", fewSeeds, luck))
	}
	if slices.ContainsFunc(runs, func(one *run) bool {
		last, _ := table.Standing(one.entrant(e.Points))
		return last.Bound != ""
	}) {
		r.Notes = append(r.Notes, "A run won or lost all its games, so its Elo is only a bound.")
	}
	return r
}

func resultOf(r *run, table *report.Table) runResult {
	result := runResult{Seed: r.seed, Model: path.Join(r.dir(), "model.safetensors"), Games: r.snapshots}
	opponent, _ := table.Standing(opponentName)
	for point := range r.snapshots {
		standing, _ := table.Standing(r.entrant(point))
		met := slices.IndexFunc(standing.Opponents, func(e report.Encounter) bool { return e.Name == opponent.Name })
		result.Scores = append(result.Scores, standing.Opponents[met].Score)
		result.Elos = append(result.Elos, standing.Elo)
	}
	return result
}

func pointOf(runs []runResult, i int) point {
	var scores, elos []float64
	games := 0
	for _, r := range runs {
		scores, elos, games = append(scores, r.Scores[i]), append(elos, r.Elos[i]), games+r.Games[i]
	}
	score, elo := estimateOf(scores), estimateOf(elos)
	return point{games / len(runs), score.mean, score.low, score.high, elo.mean, elo.low, elo.high}
}

// outputs are the files of a report.
var outputs = []struct {
	name    string
	content func(*Report) ([]byte, error)
}{
	{"results.json", func(r *Report) ([]byte, error) { return json.MarshalIndent(r, "", "  ") }},
	{"results.csv", (*Report).csv},
	{"table.md", func(r *Report) ([]byte, error) { return []byte(r.String()), nil }},
	{"table.tex", func(r *Report) ([]byte, error) { return []byte(r.latex()), nil }},
	{"figure.pdf", func(r *Report) ([]byte, error) { return r.figure("pdf") }},
	{"figure.svg", func(r *Report) ([]byte, error) { return r.figure("svg") }},
	{"figure.png", func(r *Report) ([]byte, error) { return r.figure("png") }},
}

func (r *Report) write(dir string) error {
	for _, output := range outputs {
		content, err := output.content(r)
		if err == nil {
			err = atomicfile.Write(filepath.Join(dir, output.name), content, 0o666)
		}
		if err != nil {
			return fmt.Errorf("writing %s: %w", output.name, err)
		}
	}
	return nil
}
