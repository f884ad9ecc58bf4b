package experiment

import (
	"bytes"
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// palette is Okabe and Ito's, which readers with any colour vision tell apart.
var palette = []color.NRGBA{
	{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xcc, 0x79, 0xa7, 0xff},
	{0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0x00, 0x00, 0x00, 0xff},
}

const (
	// figureWidth is a page's width of text, and pngDots the dots in an inch.
	figureWidth = 7 * vg.Inch
	pngDots     = 200
	labelSize   = 9
	bandAlpha   = 0x30
)

// A look is how a variant is drawn. Its glyph tells it apart in print without colour.
type look struct {
	line  draw.LineStyle
	glyph draw.GlyphStyle
	band  color.Color
}

func lookOf(variant int) look {
	ink := palette[variant%len(palette)]
	shapes := []draw.GlyphDrawer{
		draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.CrossGlyph{}, draw.RingGlyph{},
	}
	return look{
		line:  draw.LineStyle{Color: ink, Width: 1.2, Dashes: plotutil.Dashes(variant / len(palette))},
		glyph: draw.GlyphStyle{Color: ink, Radius: 2.2, Shape: shapes[variant%len(shapes)]},
		band:  color.NRGBA{ink.R, ink.G, ink.B, bandAlpha},
	}
}

// figure draws the learning curves beside the final scores, whose rows serve as the legend.
func (r *Report) figure(format string) ([]byte, error) {
	const leastHeight, rowHeight, margin = 2.7 * vg.Inch, 0.2 * vg.Inch, 6
	height := max(leastHeight, vg.Length(len(r.Variants)+4)*rowHeight)
	page, err := draw.NewFormattedCanvas(figureWidth, height, format)
	if err != nil {
		return nil, err
	}
	if format == "png" {
		page = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(figureWidth, height), vgimg.UseDPI(pngDots))}
	}
	whole := draw.New(page)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	curves, finals := r.curves(), r.finals()
	// Long names take their room from both panels.
	var names vg.Length
	for _, v := range r.Variants {
		names = max(names, finals.Y.Tick.Label.Width(v.Name))
	}
	split := 0.6 * (figureWidth - names)
	curves.Draw(draw.Crop(whole, margin, split-figureWidth-margin, margin, -margin))
	finals.Draw(draw.Crop(whole, split+margin, -2*margin, margin, -margin))
	var file bytes.Buffer
	_, err = page.WriteTo(&file)
	return file.Bytes(), err
}

func newPanel(title string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.Title.TextStyle.Font.Size, p.Title.Padding = title, labelSize+1, 4
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font.Size, axis.Tick.Label.Font.Size = labelSize, labelSize-1
		axis.Tick.Length, axis.Tick.Marker = 3, plainTicks{}
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 0xe8}, color.Gray{Y: 0xe8}
	p.Add(grid)
	return p
}

func (r *Report) scoreLabel() string { return fmt.Sprintf("Score against %.30s (%%)", r.Opponent) }

func (r *Report) curves() *plot.Plot {
	p := newPanel("Learning " + r.Game)
	p.X.Label.Text, p.Y.Label.Text = "Training games", r.scoreLabel()
	var lines []plot.Plotter
	for i, v := range r.Variants {
		var middle, lows, highs plotter.XYs
		for _, at := range v.Curve {
			x := float64(at.Games)
			middle = append(middle, plotter.XY{X: x, Y: 100 * at.Score})
			lows, highs = append(lows, plotter.XY{X: x, Y: 100 * at.Low}), append(highs, plotter.XY{X: x, Y: 100 * at.High})
		}
		slices.Reverse(highs)
		l := lookOf(i)
		p.Add(&plotter.Polygon{XYs: []plotter.XYs{append(lows, highs...)}, Color: l.band})
		lines = append(lines,
			&plotter.Line{XYs: middle, LineStyle: l.line}, &plotter.Scatter{XYs: middle, GlyphStyle: l.glyph})
	}
	p.Add(lines...)
	return p
}

func (r *Report) finals() *plot.Plot {
	const intervalWidth, seedsBelow = 7, 0.28
	p := newPanel("At the end, with each seed")
	p.X.Label.Text = r.scoreLabel()
	seedGlyph := draw.GlyphStyle{Color: color.Gray{Y: 0x60}, Radius: 1, Shape: draw.CircleGlyph{}}
	var rows plot.ConstantTicks
	for i, v := range r.Variants {
		l, y := lookOf(i), -float64(i)
		var seeds plotter.XYs
		for _, run := range v.Runs {
			seeds = append(seeds, plotter.XY{X: 100 * run.Scores[len(run.Scores)-1], Y: y - seedsBelow})
		}
		interval := plotter.XYs{{X: 100 * v.Low, Y: y}, {X: 100 * v.High, Y: y}}
		p.Add(
			&plotter.Line{XYs: interval, LineStyle: draw.LineStyle{Color: l.band, Width: intervalWidth}},
			&plotter.Line{XYs: interval, LineStyle: l.line},
			&plotter.Scatter{XYs: plotter.XYs{{X: 100 * v.Score, Y: y}}, GlyphStyle: l.glyph},
			&plotter.Scatter{XYs: seeds, GlyphStyle: seedGlyph},
		)
		rows = append(rows, plot.Tick{Value: y, Label: v.Name})
	}
	p.Y.Tick.Marker, p.Y.Min, p.Y.Max = rows, 0.4-float64(len(r.Variants)), 0.5
	p.X.Min, p.X.Max = max(p.X.Min-1, 0), min(p.X.Max+1, 100)
	return p
}

// plainTicks labels an axis without exponents or minor ticks.
type plainTicks struct{}

func (plainTicks) Ticks(low, high float64) []plot.Tick {
	ticks := slices.DeleteFunc(plot.DefaultTicks{}.Ticks(low, high), plot.Tick.IsMinor)
	for i, tick := range ticks {
		ticks[i].Label = fmt.Sprintf("%.10g", tick.Value)
	}
	return ticks
}
