package printout

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

type style struct {
	size   float64
	bold   bool
	colour colour
}

// leading is the height of a line.
func (s style) leading() float64 { return 1.22 * s.size * point }

// An alignment is the share of a line's spare room that lies before it.
type alignment float64

const (
	centre alignment = 0.5
	right  alignment = 1
)

// tidy joins accents to their letters, and has one space in place of any others and of control characters.
func tidy(text string) string {
	parts := strings.FieldsFunc(norm.NFC.String(text), func(r rune) bool {
		return r == ' ' || unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp)
	})
	return numberedFromTheRight.ReplaceAllString(strings.Join(parts, " "), "$1\u200e$2")
}

// numberedFromTheRight matches the end of a right-to-left name and the unit's number, which needs a mark to stay apart.
var numberedFromTheRight = regexp.MustCompile(`([\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}]\pM*)( \d)`)

// measure returns the width of a line.
func (d *document) measure(line string, s style) (width float64) {
	for _, r := range d.fonts.runs(line, s.bold) {
		width += r.width
	}
	return width * s.size * point
}

// wrap breaks text into lines where its script allows, and anywhere in a word that is wider than a line.
func (d *document) wrap(text string, width float64, s style) []string {
	var lines []string
	line, word, state := "", "", -1
	fits := func(text string) bool { return d.measure(strings.TrimRight(text, " "), s) <= width }
	extend := func(more string) {
		if line != "" && !fits(line+more) {
			lines, line = append(lines, strings.TrimRight(line, " ")), ""
		}
		line += more
	}
	for rest := tidy(text); rest != ""; {
		word, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
		if fits(word) {
			extend(word)
			continue
		}
		for letters := uniseg.NewGraphemes(word); letters.Next(); {
			extend(letters.Str())
		}
	}
	return append(lines, line)
}

func (d *document) paragraph(text string, width float64, s style) (b block) {
	for _, line := range d.wrap(text, width, s) {
		b = append(b, strip{height: s.leading(), draw: func(x, y float64) { d.write(line, x, y, s) }})
	}
	return b
}

// writeIn is write within a width.
func (d *document) writeIn(line string, x, y, width float64, align alignment, s style) {
	d.write(line, x+float64(align)*(width-d.measure(line, s)), y, s)
}

// write draws a tidy line from its top left corner.
func (d *document) write(line string, x, y float64, s style) {
	const ascent = 0.93
	em := s.size * point
	y += ascent * em
	d.brush(s.colour)
	for _, r := range d.fonts.runs(line, s.bold) {
		if r.shaped != nil {
			d.drawGlyphs(r.shaped, []rune(line), x, y, s)
		} else {
			d.pdf.SetFont(family, map[bool]string{true: "B"}[s.bold], s.size)
			d.pdf.SetTextColor(s.colour.r, s.colour.g, s.colour.b)
			d.pdf.Text(x, y, r.text)
		}
		x += r.width * em
	}
}
