package advice

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/internal/logistic"
)

// Opposition says whom an army's lists play.
type Opposition struct {
	// Against holds the enemies. Without any, they are the scenario's armies or, where it makes those up, the game's own.
	Against []env.File
	// Seats holds the seats that the lists take. Without any, they take both.
	Seats []env.Seat
}

// An army is a list with its file.
type army struct {
	env.List
	file env.File
}

func loadArmy(rules *env.Rules, file env.File) (army, error) {
	switch {
	case rules.LoadArmy == nil:
		return army{}, fmt.Errorf("%s has no armies", rules.Name)
	case rules.LoadList == nil:
		return army{}, fmt.Errorf("%s does not say what cards its armies are made of", rules.Name)
	}
	list, err := rules.LoadList(file)
	return army{list, file}, err
}

func loadArmies(rules *env.Rules, files []env.File) ([]army, error) {
	armies := make([]army, len(files))
	for i, file := range files {
		var err error
		armies[i], err = loadArmy(rules, file)
		if err != nil {
			return nil, err
		}
	}
	return armies, nil
}

// writeArmy gives a list its file. That has no limits on units that the list lacks, which would name nothing.
func writeArmy(list env.List) (army, error) {
	list.Limits.MostOf = maps.Clone(list.Limits.MostOf)
	maps.DeleteFunc(list.Limits.MostOf, func(name string, _ int) bool {
		return len(list.Named(name)) == 0 && list.Taken(name) == 0
	})
	text, err := list.Write(list)
	return army{list, env.File{Name: list.Name, Text: text}}, err
}

// An opponent is an enemy army, and the seat that plays against it.
type opponent struct {
	army
	ourSeat env.Seat
}

// A field is the opponents of a question, on its table.
type field struct {
	opponents []opponent
	rearm     func([2]env.File) (env.Game, error)
}

func newField(game env.Game, o Opposition) (*field, error) {
	pools, err := game.Armies()
	if err != nil {
		return nil, err
	}
	switch {
	case len(o.Against) > 0:
		pools = [2][]env.File{o.Against, o.Against}
	case len(pools[0]) == 0:
		pools[0], err = stockArmies(game.Rules)
		pools[1] = pools[0]
	}
	if err != nil {
		return nil, err
	}
	f := new(field)
	for seat := range env.Seat(2) {
		if len(o.Seats) > 0 && !slices.Contains(o.Seats, seat) {
			continue
		}
		enemies, err := loadArmies(game.Rules, pools[seat.Other()])
		if err != nil {
			return nil, err
		}
		for _, enemy := range enemies {
			f.opponents = append(f.opponents, opponent{enemy, seat})
		}
	}
	if len(f.opponents) == 0 {
		return nil, fmt.Errorf("%s has no armies to play against: name an enemy", game.Name)
	}
	f.rearm, err = game.Rearm()
	return f, err
}

func stockArmies(rules *env.Rules) (files []env.File, err error) {
	if rules.Files == nil {
		return nil, nil
	}
	paths, _ := fs.Glob(rules.Files, "armies/*.yaml") // Only a bad pattern fails.
	for _, path := range paths {
		text, err := fs.ReadFile(rules.Files, path)
		if err != nil {
			return nil, err
		}
		files = append(files, env.File{Name: rules.Name + "/" + path, Text: text})
	}
	return files, nil
}

// meet returns the game of an army against an opponent, or why the scenario refuses it.
func (f *field) meet(ours army, o opponent) (trial, error) {
	var armies [2]env.File
	armies[o.ourSeat], armies[o.ourSeat.Other()] = ours.file, o.file
	game, err := f.rearm(armies)
	t := trial{seat: o.ourSeat}
	t.Game = game
	return t, err
}

// names returns those of the different enemies, and each opponent's place among them.
// Enemies that share a name are told apart by a number.
func (f *field) names() (names []string, places []int) {
	known, namesakes := map[string]int{}, map[string]int{}
	for _, o := range f.opponents {
		text := string(o.file.Text)
		if _, ok := known[text]; !ok {
			name := o.Name
			namesakes[name]++
			if namesakes[name] > 1 {
				name = fmt.Sprintf("%s (%d)", name, namesakes[name])
			}
			known[text], names = len(names), append(names, name)
		}
		places = append(places, known[text])
	}
	return names, places
}

// opponentTerms returns the terms of a regression that tell the nth of so many opponents from their mean.
// They take a column fewer than there are opponents, from a first.
func opponentTerms(n, opponents, first int) (terms []logistic.Term) {
	if n < opponents-1 {
		return []logistic.Term{{Column: first + n, Value: 1}}
	}
	for other := range opponents - 1 {
		terms = append(terms, logistic.Term{Column: first + other, Value: -1})
	}
	return terms
}
