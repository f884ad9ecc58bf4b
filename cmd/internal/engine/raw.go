package engine

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/raw"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A rawFormat is how a game is observed without its features.
type rawFormat struct {
	form *raw.Form
	// rows and columns are those of the terrain's raster.
	rows, columns int
	// blank stands for the raster of a game that is over.
	blank []byte
}

// A rawLayout tells Python the parts of a raw observation, and the verbs of an order.
type rawLayout struct {
	Models    []string `json:"models"`
	Terrain   []string `json:"terrain"`
	Verbs     []string `json:"verbs"`
	MaxModels int      `json:"max_models"`
	Raster    [2]int   `json:"raster"`
}

// newFormat returns a game's format, which is raw if a raster is given.
func newFormat(game env.Game, raster *[2]int) (format, error) {
	if raster == nil {
		return format{rules: game.Rules}, nil
	}
	form := raw.FormOf(game)
	if form == nil {
		return format{}, fmt.Errorf("%s has no raw observations or numeric actions", game.Rules.Name)
	}
	rows, columns := raster[0], raster[1]
	return format{game.Rules, &rawFormat{form, rows, columns, make([]byte, len(form.Terrain)*rows*columns)}}, nil
}

func (f *rawFormat) layout(info env.Info) *rawLayout {
	if f == nil {
		return nil
	}
	names, _ := f.form.Columns()
	l := &rawLayout{
		Models: names, Terrain: f.form.Terrain,
		MaxModels: max(info.MaxModels, info.MaxEntities), Raster: [2]int{f.rows, f.columns},
	}
	for _, verb := range f.form.AllVerbs() {
		l.Verbs = append(l.Verbs, verb.Name)
	}
	return l
}

// A rawSight is the raw part of a timestep.
type rawSight struct {
	table  raw.Table
	models []float32
	// raster is of the terrain that was last painted, which seldom changes within a game.
	raster      []byte
	painted     []scene.Shape
	paintedSize scene.Point
}

func (r *rawSight) clear() {
	r.table.Reset()
	r.models = r.models[:0]
}

func (f *rawFormat) observe(view env.State, r *rawSight) {
	t := &r.table
	view.(raw.Observer).ObserveRaw(t)
	r.models = t.AppendRows(r.models, view.Seat())
	if t.Size != r.paintedSize || !reflect.DeepEqual(t.Terrain, r.painted) {
		r.raster, r.painted, r.paintedSize = t.Raster(f.form, f.rows, f.columns), slices.Clone(t.Terrain), t.Size
	}
}

func (f *rawFormat) arrays(r *rawSight) (size, models, raster []byte) {
	size = bytesOf([]float32{float32(r.table.Size[0]), float32(r.table.Size[1])})
	if r.table.Size == (scene.Point{}) {
		return size, nil, f.blank
	}
	return size, bytesOf(r.models), r.raster
}

// An order is a numeric action. Its point and facing are on the scales of a model's row.
type order struct {
	Unit, Verb int
	Point      [2]float32
	Facing     float64
}

// action returns what an order stands for in the deciding seat's view.
func (f format) action(view env.State, o *order) (action, error) {
	if f.raw == nil {
		return action{}, errors.New("a numeric action names a row of models, and so needs raw=True")
	}
	var t raw.Table
	observer, verbs := view.(raw.Observer), f.raw.form.AllVerbs()
	observer.ObserveRaw(&t)
	switch {
	case o.Verb < 0 || o.Verb >= len(verbs):
		return action{}, env.Refuse("", "there is no verb %d among %d", o.Verb, len(verbs))
	case verbs[o.Verb] == raw.FirstEntry:
		return action{Text: new(view.Text(0))}, nil
	case o.Unit < 0 || o.Unit >= len(t.Models):
		return action{}, env.Refuse("", "there is no row %d among %d models", o.Unit, len(t.Models))
	}
	var at scene.Point
	for axis, x := range o.Point {
		at[axis] = t.Size[axis] * float64(feature.Clamp(x, -1, 1)+1) / 2
	}
	facing := table.Angle(math.Round(180 * math.Remainder(o.Facing, 2))).Normal()
	return action{Text: new(observer.OrderText(t.Order(o.Unit, verbs[o.Verb].Name, at, facing)))}, nil
}
