package rules

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// Cm is a centimetre, as the kit counts hundredths of whatever a game measures in.
const Cm = table.Inch

// A measure is a length in a file: centimetres, unless it names another unit.
type measure table.Length

// UnmarshalText reads 30, 30cm, 25 mm, 12" and the like.
func (m *measure) UnmarshalText(text []byte) error {
	var written sheet.Length
	if written.UnmarshalText(text) != nil {
		return fmt.Errorf("expected a length such as 30, 2.5 cm or 25mm, but found %.40q", text)
	}
	*m = measure(metric(written, string(text)))
	return nil
}

func (m measure) String() string { return table.Length(m).String() + " cm" }

// MarshalJSON writes a number of centimetres.
func (m measure) MarshalJSON() ([]byte, error) { return table.Length(m).MarshalJSON() }

// metric converts a length that package sheet has read from a text. That package
// leaves a bare number alone, and turns any other into inches.
func metric(written sheet.Length, text string) table.Length {
	const perInch = 254
	if _, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err != nil {
		return table.Length(written.In(perInch))
	}
	return table.Length(written.In(int(Cm)))
}

// metricLayout does the same, in place, for every length in a scenario's terrain.
func metricLayout(layout terrain.Layout) {
	convert := func(pair *terrain.Pair, at sheet.Mark) {
		if pair != nil {
			*pair = terrain.PairOf(table.Point{
				X: metric(pair[0], at.At(0).Text()), Y: metric(pair[1], at.At(1).Text()),
			})
		}
	}
	for i := range layout {
		e := &layout[i]
		convert(e.At, e.Mark.At("at"))
		convert(e.Size, e.Mark.At("size"))
		convert(e.MaxSize, e.Mark.At("max_size"))
		for j := range e.Corners {
			convert(&e.Corners[j], e.Mark.At("corners", j))
		}
		for j := 0; e.Within != nil && j < len(e.Within); j++ {
			convert(&e.Within[j], e.Mark.At("within", j))
		}
	}
}
