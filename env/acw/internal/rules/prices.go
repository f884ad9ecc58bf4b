package rules

import (
	"encoding/json"
	"io/fs"
	"slices"
	"sync"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

// A Loader reads scenarios and armies, at the prices that the game ships.
type Loader struct {
	prices func() (map[string]int, error)
}

// NewLoader takes the files with prices.yaml. Without that, cards cost what [StandardCard] says.
func NewLoader(files fs.FS) *Loader {
	return &Loader{sync.OnceValues(func() (map[string]int, error) {
		var list struct {
			Points map[string]int `json:"points"`
		}
		err := sheet.Shipped(files, RulesName, "prices.yaml", &list)
		return list.Points, err
	})}
}

// checkArmy writes a price into each entry that has none, so that the army keeps it in a record.
func (l *Loader) checkArmy(a *army) error {
	prices, err := l.prices()
	if err != nil {
		return err
	}
	for i := range a.Units {
		e := &a.Units[i]
		standard := StandardCard(e.Type, e.Size)
		if e.Points != nil || standard == nil || prices[standard.Title()] == 0 {
			continue
		}
		e.Points = new(prices[standard.Title()])
		if e.Zouaves {
			*e.Points += zouavePoints
		}
	}
	return a.check()
}

// checker returns the check of a source's armies. In a self-contained scenario, as in a record, shipped
// prices play no part: an entry without points was played at those of its standard card.
func (l *Loader) checker(source env.Source) func(*army) error {
	if source.OpenArmy == nil && len(source.Armies) == 0 {
		return (*army).check
	}
	return l.checkArmy
}

// LoadArmy writes no prices in, so that an entry whose type or size is then changed gets the right one.
func (l *Loader) LoadArmy(file env.File) (json.RawMessage, error) {
	return sheet.ArmyLoader(RulesName, func(a *army) error {
		priced := *a
		priced.Units = slices.Clone(a.Units)
		return l.checkArmy(&priced)
	})(file)
}

func (l *Loader) LoadList(file env.File) (env.List, error) {
	return sheet.ListLoader(RulesName, l.checkArmy, (*army).list)(file)
}
