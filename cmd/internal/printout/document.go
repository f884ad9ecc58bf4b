package printout

import (
	"strconv"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"

	"github.com/sandtable/sandtable/env"
)

// Lengths on paper are in millimetres, from the top left corner. Sizes of type are in points.
const (
	point = 25.4 / 72
	// margin is wide enough for any office printer. The footer lies within it.
	margin   = 14
	hairline = 0.15
	bodySize = 9
)

// The ways in which a page may lie.
const (
	portrait  = "P"
	landscape = "L"
)

type colour struct{ r, g, b int }

var (
	black     = colour{}
	white     = colour{255, 255, 255}
	darkGrey  = colour{90, 90, 90}
	lightGrey = colour{195, 195, 195}
	paleGrey  = colour{238, 238, 238}
	gold      = colour{214, 158, 20}

	seatColours = map[env.Seat]colour{env.Nobody: darkGrey, 0: {36, 89, 166}, 1: {184, 53, 43}}
)

// A document is a PDF that is being written, from the top of each page down.
type document struct {
	pdf   *fpdf.Fpdf
	fonts *fonts
	// size is that of an upright page.
	size   fpdf.SizeType
	footer string
	// y is the top of what is still free on the page.
	y float64
}

func newDocument(paper Paper, title, footer string) (*document, error) {
	fonts, err := newFonts()
	if err != nil {
		return nil, err
	}
	pdf := fpdf.New(portrait, "mm", string(paper), "")
	pdf.AddUTF8FontFromBytes(family, "", liberationsansregular.TTF)
	pdf.AddUTF8FontFromBytes(family, "B", liberationsansbold.TTF)
	pdf.SetAutoPageBreak(false, 0)
	// The library would put the count of pages in place of "{nb}" in a name. No printed text has a control character.
	pdf.AliasNbPages("\x01pages\x01")
	pdf.SetTitle(title, true)
	pdf.SetCreator("Sandtable", true)
	pdf.SetLang("en-GB")
	pdf.SetLineJoinStyle("round")
	d := &document{pdf: pdf, fonts: fonts, footer: footer}
	d.size.Wd, d.size.Ht = pdf.GetPageSize()
	return d, pdf.Error()
}

// width is that of the page between its margins.
func (d *document) width() float64 {
	width, _ := d.pdf.GetPageSize()
	return width - 2*margin
}

// bottom is where the page's lower margin begins.
func (d *document) bottom() float64 {
	_, height := d.pdf.GetPageSize()
	return height - margin
}

func (d *document) newPage(orientation string) {
	const numberRoom = 12
	d.pdf.AddPageFormat(orientation, d.size)
	small, y := style{size: 7, colour: darkGrey}, d.bottom()+3
	d.write(d.wrap(d.footer, d.width()-numberRoom, small)[0], margin, y, small)
	d.writeIn(strconv.Itoa(d.pdf.PageNo()), margin, y, d.width(), right, small)
	d.y = margin
}

// startPart begins a page with a title.
func (d *document) startPart(title string, orientation string) {
	d.newPage(orientation)
	d.pdf.Bookmark(title, 0, 0)
	d.add(append(d.paragraph(title, d.width(), style{size: 16, bold: true}), gap(2)))
}

// add places blocks across the whole page.
func (d *document) add(blocks ...block) {
	f := d.columns(1)
	f.place(blocks...)
	d.y = f.y
}

// subheading returns a heading with a line under it.
func (d *document) subheading(text string, width, size float64) block {
	line := strip{height: 1, draw: func(x, y float64) {
		d.pen(black, 2*hairline)
		d.pdf.Line(x, y+0.2, x+width, y+0.2)
	}}
	return append(d.paragraph(text, width, style{size: size, bold: true}), line)
}

// pen sets the colour and width of lines, and the lengths of their dashes and gaps, if any.
func (d *document) pen(c colour, width float64, dashes ...float64) {
	d.pdf.SetDrawColor(c.r, c.g, c.b)
	d.pdf.SetLineWidth(width)
	d.pdf.SetDashPattern(dashes, 0)
}

func (d *document) brush(c colour) { d.pdf.SetFillColor(c.r, c.g, c.b) }
