package experiment

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

const (
	// mostVariants is as many as a figure can tell apart.
	mostVariants = 24
	// mostSnapshots is as many as one league rates, beside their opponent.
	mostSnapshots = 1999
)

// A Plan is an experiment's file. docs/experiments.md describes each key.
type Plan struct {
	sheet.Mark
	Game        string `json:"game" sheet:"required"`
	Games       int    `json:"games" sheet:"required,min=16,max=1000000000"`
	Seeds       int    `json:"seeds" sheet:"default=5,min=1,max=100"`
	Points      int    `json:"points" sheet:"default=8,min=1,max=100"`
	From        string `json:"from,omitempty"`
	Opponent    string `json:"opponent" sheet:"default=scripted"`
	RatingGames int    `json:"rating_games" sheet:"default=200,min=2,max=1000000"`
	Sims        int    `json:"sims" sheet:"min=0,max=1000000"`

	Settings *sheet.Mark `json:"settings,omitempty"`
	Variants *sheet.Mark `json:"variants,omitempty"`
	Grid     *sheet.Mark `json:"grid,omitempty"`

	file     string
	variants []variant
}

// A variant is one way to train.
type variant struct {
	name     string
	settings settings
}

// settings are those of a training run's file. A value is more settings, or anything else that YAML holds.
type settings = map[string]any

// Read reads an experiment's file.
func Read(file env.File) (*Plan, error) {
	p := &Plan{file: file.Name}
	if err := file.Decode("experiment", p); err != nil {
		return nil, err
	}
	if p.RatingGames%2 != 0 {
		return nil, p.At("rating_games").Errorf("rating_games must be even, as games are played in pairs")
	}
	if err := p.expand(); err != nil {
		return nil, err
	}
	if snapshots := len(p.variants) * p.Seeds * (p.Points + 1); snapshots > mostSnapshots {
		return nil, p.Errorf("the runs would have %d snapshots, and at most %d can be rated together: "+
			"give fewer points, seeds or variants", snapshots, mostSnapshots)
	}
	return p, p.checkNames()
}

// expand makes the variants: each of those that are named, with each combination of the grid's values.
func (p *Plan) expand() error {
	base, err := amended(settings{}, p.Settings)
	if err != nil {
		return err
	}
	p.variants = []variant{{settings: base}}
	names, err := keysOf(p.Variants)
	if err != nil {
		return err
	}
	err = p.multiply(len(names), func(i int, s settings) (string, settings, error) {
		s, err := amended(s, new(p.Variants.At(names[i])))
		return names[i], s, err
	})
	if err != nil {
		return err
	}
	keys, err := keysOf(p.Grid)
	for i := 0; i < len(keys) && err == nil; i++ {
		err = p.addAxis(keys[i], p.Grid.At(keys[i]))
	}
	if p.variants[0].name == "" {
		p.variants[0].name = "default"
	}
	return err
}

func (p *Plan) addAxis(key string, at sheet.Mark) error {
	var values []sheet.Mark
	if err := at.Decode(&values); err != nil {
		return err
	}
	if len(values) == 0 {
		return at.Errorf("%s needs at least one value", key)
	}
	return p.multiply(len(values), func(i int, s settings) (string, settings, error) {
		s, err := with(s, key, values[i])
		return key + "=" + label(values[i]), s, err
	})
}

// multiply replaces each variant by so many, unless that is none.
func (p *Plan) multiply(count int, vary func(i int, s settings) (name string, varied settings, err error)) error {
	if count == 0 {
		return nil
	}
	if count*len(p.variants) > mostVariants {
		return p.Errorf("an experiment may have at most %d variants", mostVariants)
	}
	var all []variant
	for _, v := range p.variants {
		for i := range count {
			name, varied, err := vary(i, v.settings)
			if err != nil {
				return err
			}
			all = append(all, variant{strings.TrimPrefix(v.name+", "+name, ", "), varied})
		}
	}
	p.variants = all
	return nil
}

// keysOf returns a mapping's keys, in the file's order. A mapping that is left out or blank has none.
func keysOf(m *sheet.Mark) (keys []string, err error) {
	var document yaml.Node
	if m == nil {
		return nil, nil
	}
	if m.IsList() || m.Text() != "" {
		return nil, m.Errorf("expected keys with values")
	}
	if err := decodeYAML(*m, &document); err != nil || !m.IsMapping() {
		return nil, err
	}
	for pair := range slices.Chunk(document.Content[0].Content, 2) {
		key := pair[0].Value
		if slices.ContainsFunc(keys, func(other string) bool { return sheet.Fold(other) == sheet.Fold(key) }) {
			return nil, m.Errorf("%q is given twice", key)
		}
		keys = append(keys, key)
	}
	return keys, nil
}

func decodeYAML(m sheet.Mark, into any) error {
	text, err := m.Marshal()
	if err == nil {
		err = yaml.Unmarshal(text, into)
	}
	if err != nil {
		return m.Errorf("%w", err)
	}
	return nil
}

// amended returns a copy of some settings with those of a mapping.
func amended(s settings, m *sheet.Mark) (settings, error) {
	keys, err := keysOf(m)
	for i := 0; i < len(keys) && err == nil; i++ {
		s, err = with(s, keys[i], m.At(keys[i]))
	}
	return s, err
}

// with returns a copy of some settings in which a key, such as "ppo.entropy", has a value.
func with(s settings, key string, value sheet.Mark) (_ settings, err error) {
	first, rest, dotted := strings.Cut(key, ".")
	if sheet.Fold(first) == "seed" {
		return nil, value.Errorf("the runs have the seeds 1, 2 and so on: give their number as seeds")
	}
	s, first = maps.Clone(s), canonical(first)
	inner, _ := s[first].(settings)
	if inner == nil {
		inner = settings{}
	}
	switch {
	case dotted:
		s[first], err = with(inner, rest, value)
	case value.IsMapping():
		s[first], err = amended(inner, &value)
	default:
		s[first], err = plainValue(value)
	}
	return s, err
}

// plainValue keeps a whole number as it is written, so that a run reads it as it would in a
// file of its own. To YAML's parser, 0100 is 64 and 500.000 is 500.
func plainValue(value sheet.Mark) (plain any, err error) {
	text := strings.TrimSpace(value.Text())
	number, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil:
		err = decodeYAML(value, &plain)
		return plain, err
	case number != math.Trunc(number):
		return number, nil
	case json.Valid([]byte(text)):
		return json.Number(text), nil
	}
	return text, nil
}

// canonical spells a key as the manual does, so that one setting has one key.
func canonical(key string) string {
	return strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(strings.TrimSpace(key)))
}

// label returns a value as it stands in a variant's name.
func label(value sheet.Mark) string {
	var plain any
	if value.Text() != "" || decodeYAML(value, &plain) != nil {
		return value.Text()
	}
	text, _ := json.Marshal(plain) // What JSON cannot hold is refused with the settings.
	return strings.ReplaceAll(string(text), `"`, "")
}

var (
	// A name that starts with a letter or a digit is no formula to a spreadsheet.
	soundName   = regexp.MustCompile(`^[\pL\pN][^\pC]*$`)
	notInFolder = regexp.MustCompile(`[^\pL\pN.]+`)
)

const longestFolder = 70

// folder returns the name of the folder that holds a variant's runs.
func (v variant) folder() string {
	return strings.Trim(notInFolder.ReplaceAllString(strings.ToLower(v.name), "-"), "-.")
}

func (p *Plan) checkNames() error {
	for i, v := range p.variants {
		if !soundName.MatchString(v.name) || len(v.folder()) > longestFolder {
			return p.Errorf("the variant %q needs a name of up to %d characters that starts with a letter or a digit: "+
				"name it under variants", v.name, longestFolder)
		}
		if j := slices.IndexFunc(p.variants, func(w variant) bool { return w.folder() == v.folder() }); j < i {
			return p.Errorf("the variants %q and %q are too alike in name", p.variants[j].name, v.name)
		}
	}
	return nil
}

// settingsFile returns a variant's settings as a training run reads them.
func (p *Plan) settingsFile(v variant) (env.File, error) {
	text, err := json.Marshal(v.settings)
	if _, odd := errors.AsType[*json.UnsupportedValueError](err); odd {
		err = errors.New("a number is not finite")
	}
	return env.File{Name: fmt.Sprintf("%s, in the variant %s", p.file, v.name), Text: text}, err
}
