package terrain

import (
	"github.com/sandtable/sandtable/env/internal/scene"
	"github.com/sandtable/sandtable/env/internal/table"
)

// Items returns a layout that has nothing left to scatter as the page edits it,
// with each twin a piece of its own. The items' JSON reads back as a Layout.
func (l Layout) Items(size table.Point) (items []scene.Item) {
	for _, e := range l {
		items = append(items, e.item(func(p Pair) scene.Point { return scene.At(p.Point()) }))
		if e.Mirrored {
			items = append(items, e.item(func(p Pair) scene.Point { return scene.At(size.Sub(p.Point())) }))
		}
	}
	return items
}

func (e *Entry) item(place func(Pair) scene.Point) scene.Item {
	item := scene.Item{Kind: e.Kind, Angle: e.Angle, Round: e.Round}
	if e.At != nil {
		item.At, item.Size = new(place(*e.At)), new(scene.At(e.Size.Point()))
	}
	for _, corner := range e.Corners {
		item.Corners = append(item.Corners, place(corner))
	}
	return item
}
