package train

import (
	"bytes"
	"fmt"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sandtable/sandtable/env/atomicfile"
	"github.com/sandtable/sandtable/league/rating"
)

// ratings are points with error bars.
type ratings struct {
	plotter.XYs
	plotter.YErrors
}

// boundKinds says how a rating that is only a bound is marked, apart from the curve.
var boundKinds = []struct {
	bound  rating.Bound
	glyph  draw.GlyphDrawer
	legend string
}{
	{rating.AtLeast, draw.TriangleGlyph{}, "at least this"},
	{rating.AtMost, draw.CrossGlyph{}, "at most this"},
	{rating.Loose, draw.RingGlyph{}, "not yet placed"},
}

var boundWords = map[rating.Bound]string{rating.AtLeast: ", at least", rating.AtMost: ", at most", rating.Loose: ", not yet placed"}

// snapshotRatings returns the ratings that are values, and apart from them those that are bounds.
func snapshotRatings(snapshots []snapshot, r *rater) (points ratings, bounds map[rating.Bound]plotter.XYs) {
	bounds = map[rating.Bound]plotter.XYs{}
	for _, s := range snapshots {
		standing, ok := r.table.Standing(s.name())
		at := plotter.XY{X: float64(s.Games), Y: standing.Elo}
		switch {
		case !ok || s.Games == 0 && len(snapshots) >= 3:
			// The untrained network is so far below that it would flatten the rest.
		case standing.Bound != "":
			bounds[standing.Bound] = append(bounds[standing.Bound], at)
		default:
			points.XYs = append(points.XYs, at)
			points.YErrors = append(points.YErrors, struct{ Low, High float64 }{standing.Error, standing.Error})
		}
	}
	return points, bounds
}

// writeCurve plots the snapshots' ratings against their games, over those of the yardsticks.
func writeCurve(path, game string, snapshots []snapshot, r *rater) error {
	points, bounds := snapshotRatings(snapshots, r)
	line, dots, err := plotter.NewLinePoints(points)
	if err != nil {
		return err
	}
	bars, err := plotter.NewYErrorBars(points)
	if err != nil {
		return err
	}
	blue := color.RGBA{R: 0x1f, G: 0x5f, B: 0xa8, A: 0xff}
	line.Color, line.Width, dots.Color, dots.Shape, bars.Color = blue, vg.Points(1.5), blue, draw.CircleGlyph{}, blue
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = nil, color.Gray{Y: 0xe4}

	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = "Self-play on "+game, "Training games", "Elo, with 95% intervals"
	p.X.Tick.Marker, p.Legend.Padding = wholeTicks{}, vg.Points(3)
	p.Add(grid, bars, line, dots)
	p.Legend.Add("the network, without search", line, dots)
	for _, kind := range boundKinds {
		if len(bounds[kind.bound]) == 0 {
			continue
		}
		marks, err := plotter.NewScatter(bounds[kind.bound])
		if err != nil {
			return err
		}
		marks.Color, marks.Shape, marks.Radius = blue, kind.glyph, vg.Points(4)
		p.Add(marks)
		p.Legend.Add(kind.legend, marks)
	}
	p.X.Min, p.X.Max = 0, max(p.X.Max*1.03, 1)
	for i, yardstick := range r.yardsticks {
		standing, ok := r.table.Standing(yardstick.Name)
		// So is random, unless it is the zero of the scale.
		if !ok || i > 0 && yardstick.Spec == "random" {
			continue
		}
		level, err := plotter.NewLine(plotter.XYs{{X: 0, Y: standing.Elo}, {X: p.X.Max, Y: standing.Elo}})
		if err != nil {
			return err
		}
		level.Color, level.Dashes = color.Gray{Y: 0x50}, plotutil.Dashes(i+1)
		p.Add(level)
		p.Legend.Add(yardstick.Spec+boundWords[standing.Bound], level)
	}
	// This leaves room for the legend under the curve.
	span := max(p.Y.Max-p.Y.Min, 1)
	p.Y.Min, p.Y.Max = p.Y.Min-0.22*span, p.Y.Max+0.04*span

	picture, err := p.WriterTo(20*vg.Centimeter, 12*vg.Centimeter, "svg")
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if _, err := picture.WriteTo(&file); err != nil {
		return err
	}
	return atomicfile.Write(path, file.Bytes(), 0o666)
}

// wholeTicks labels an axis of counts without exponents.
type wholeTicks struct{}

func (wholeTicks) Ticks(low, high float64) []plot.Tick {
	ticks := plot.DefaultTicks{}.Ticks(low, high)
	for i, tick := range ticks {
		if !tick.IsMinor() {
			ticks[i].Label = fmt.Sprintf("%.0f", tick.Value)
		}
	}
	return ticks
}
