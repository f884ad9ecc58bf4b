package printout

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// family is the font in the PDF. It has Latin, Greek and Cyrillic, which the PDF library sets as text. That library
// neither joins letters nor writes from the right, so other scripts are shaped here and drawn as outlines.
const family = "sandtable"

// shapingSize is large, so that rounding to a 64th of a unit costs nothing.
const shapingSize = 1000

// fonts finds the glyphs of any text: in the PDF's font, or else in those of this computer.
type fonts struct {
	// own holds the PDF's faces, by whether they are bold.
	own map[bool]*font.Face
	// all is made when a text first needs it, as that takes a look through the computer's fonts.
	all       *fontscan.FontMap
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
	wrapper   shaping.LineWrapper
	// missing lists the letters that were printed as boxes, and example is the first line that had one.
	missing []rune
	example string
}

func newFonts() (*fonts, error) {
	regular, errRegular := font.ParseTTF(bytes.NewReader(liberationsansregular.TTF))
	bold, errBold := font.ParseTTF(bytes.NewReader(liberationsansbold.TTF))
	return &fonts{own: map[bool]*font.Face{false: regular, true: bold}}, cmp.Or(errRegular, errBold)
}

// A run is a stretch of a line: text in the PDF's font, or else shaped glyphs. Its width is in ems.
type run struct {
	text   string
	shaped *shaping.Output
	width  float64
}

// plain returns the run of a text that needs no shaping.
func (f *fonts) plain(text string, bold bool) (run, bool) {
	face, width := f.own[bold], 0.0
	for _, r := range text {
		glyph, ok := face.NominalGlyph(r)
		if !ok || r > unicode.MaxASCII && unicode.In(r, unicode.Hebrew, unicode.Mark, unicode.Cf) {
			return run{}, false
		}
		width += float64(face.HorizontalAdvance(glyph))
	}
	return run{text: text, width: width / float64(face.Upem())}, true
}

// runs returns a line from left to right.
func (f *fonts) runs(line string, bold bool) (runs []run) {
	if whole, ok := f.plain(line, bold); ok {
		return []run{whole}
	}
	letters := []rune(line)
	for _, shaped := range f.shape(letters, bold) {
		r, ok := f.plain(string(letters[shaped.Runes.Offset:][:shaped.Runes.Count]), bold)
		if !ok || shaped.Direction != di.DirectionLTR {
			r = run{shaped: &shaped, width: ems(shaped.Advance)}
		}
		runs = append(runs, r)
	}
	return runs
}

func ems(length fixed.Int26_6) float64 { return float64(length) / float64(fixed.I(shapingSize)) }

func (f *fonts) shape(letters []rune, bold bool) shaping.Line {
	weight := font.WeightNormal
	if bold {
		weight = font.WeightBold
	}
	all := f.fontMap()
	all.SetQuery(fontscan.Query{Families: []string{family, fontscan.SansSerif}, Aspect: font.Aspect{Weight: weight}})
	input := shaping.Input{Text: letters, RunEnd: len(letters), Size: fixed.I(shapingSize)}
	var shaped []shaping.Output
	for _, part := range f.segmenter.Split(input, all) {
		shaped = append(shaped, f.shaper.Shape(part))
	}
	// The wrapper has room for all in one line, and is here to put the runs in order.
	config := shaping.WrapConfig{DisableTrailingWhitespaceTrim: true}
	lines, _ := f.wrapper.WrapParagraphF(config, math.MaxInt32/2, letters, shaping.NewSliceIterator(shaped))
	line := slices.Concat(lines...)
	slices.SortStableFunc(line, func(a, b shaping.Output) int { return int(a.VisualIndex - b.VisualIndex) })
	return line
}

func (f *fonts) fontMap() *fontscan.FontMap {
	if f.all != nil {
		return f.all
	}
	f.all = fontscan.NewFontMap(log.New(io.Discard, "", 0))
	for _, weight := range []font.Weight{font.WeightNormal, font.WeightBold} {
		aspect := font.Aspect{Style: font.StyleNormal, Weight: weight, Stretch: font.StretchNormal}
		where := fontscan.Location{File: fmt.Sprint(family, weight)}
		f.all.AddFace(f.own[weight == font.WeightBold], where, font.Description{Family: family, Aspect: aspect})
	}
	if cache, err := os.UserCacheDir(); err == nil {
		_ = f.all.UseSystemFonts(filepath.Join(cache, "sandtable")) // Without them, the warnings name what is missing.
	}
	return f.all
}

// drawGlyphs draws a run of a line, from a point on its baseline.
func (d *document) drawGlyphs(shaped *shaping.Output, line []rune, x, y float64, s style) {
	em := s.size * point
	for _, g := range shaped.Glyphs {
		outline, ok := shaped.Face.GlyphDataOutline(g.GlyphID)
		letter := line[g.TextIndex()]
		switch blank := unicode.IsSpace(letter) || unicode.In(letter, unicode.Cf, unicode.Variation_Selector); {
		case g.GlyphID != 0 && ok && len(outline.Segments) > 0:
			d.fillOutline(outline, x+ems(g.XOffset)*em, y-ems(g.YOffset)*em, em/float64(shaped.Face.Upem()))
		case !blank && (g.GlyphID == 0 || g.Advance != 0 && g.GlyphsCount() == 1):
			// No font has it, or only as a coloured picture.
			d.fonts.noteMissing(letter, string(line))
			d.pen(s.colour, hairline)
			d.pdf.Rect(x+0.1*em, y-0.7*em, max(ems(g.Advance)-0.2, 0.3)*em, 0.7*em, "D")
		}
		x += ems(g.Advance) * em
	}
}

func (d *document) fillOutline(outline font.GlyphOutline, x, y, scale float64) {
	var last [2]float64
	for _, segment := range outline.Segments {
		var p [3][2]float64
		for i, arg := range segment.Args {
			p[i] = [2]float64{x + float64(arg.X)*scale, y - float64(arg.Y)*scale}
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			d.pdf.MoveTo(p[0][0], p[0][1])
		case opentype.SegmentOpLineTo:
			d.pdf.LineTo(p[0][0], p[0][1])
		case opentype.SegmentOpQuadTo:
			// A PDF has only cubic curves.
			towards := func(end [2]float64, axis int) float64 { return (end[axis] + 2*p[0][axis]) / 3 }
			d.pdf.CurveBezierCubicTo(towards(last, 0), towards(last, 1), towards(p[1], 0), towards(p[1], 1), p[1][0], p[1][1])
		case opentype.SegmentOpCubeTo:
			d.pdf.CurveBezierCubicTo(p[0][0], p[0][1], p[1][0], p[1][1], p[2][0], p[2][1])
		}
		last = p[len(segment.ArgsSlice())-1]
	}
	d.pdf.DrawPath("F")
}

func (f *fonts) noteMissing(letter rune, line string) {
	if !slices.Contains(f.missing, letter) {
		f.missing, f.example = append(f.missing, letter), cmp.Or(f.example, line)
	}
}

func (f *fonts) warnings() []string {
	const mostNamed = 5
	if len(f.missing) == 0 {
		return nil
	}
	var names []string
	for _, letter := range f.missing[:min(len(f.missing), mostNamed)] {
		names = append(names, fmt.Sprintf("%#U", letter))
	}
	if more := len(f.missing) - mostNamed; more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return []string{fmt.Sprintf("some letters are printed as boxes, as in %q, because no font on this computer has "+
		"their outlines (%s): install one that does, such as Noto Sans for that script, and print again",
		f.example, strings.Join(names, ", "))}
}
