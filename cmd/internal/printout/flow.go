package printout

// A strip is a line of text or the like, which is never split. It is drawn from its top left corner.
type strip struct {
	height float64
	draw   func(x, y float64)
}

func gap(height float64) strip { return strip{height: height, draw: func(_, _ float64) {}} }

// A block is strips that stay together, unless they are more than a column holds.
type block []strip

func (b block) height() (sum float64) {
	for _, s := range b {
		sum += s.height
	}
	return sum
}

const gutter = 6

// A flow fills the columns of a page from the left, and then those of new pages.
type flow struct {
	d              *document
	columns, width float64
	// column counts from 0. Top is where this page's columns begin, and y the top of what is free in this one.
	column, top, y float64
	// header starts each further column, as a table's does.
	header block
}

// columns divides the rest of the page.
func (d *document) columns(n float64) *flow {
	return &flow{d: d, columns: n, width: (d.width() - (n-1)*gutter) / n, top: d.y, y: d.y}
}

func (f *flow) hasRoom(height float64) bool { return f.y+height <= f.d.bottom() }

// fits reports whether blocks would all go on this page.
func (f flow) fits(blocks []block) bool {
	for _, b := range blocks {
		if !f.hasRoom(b.height()) {
			f.column, f.y = f.column+1, f.top
		}
		if f.column == f.columns || !f.hasRoom(b.height()) {
			return false
		}
		f.y += b.height()
	}
	return true
}

func (f *flow) place(blocks ...block) {
	for _, b := range blocks {
		if height := b.height(); !f.hasRoom(height) && margin+f.header.height()+height <= f.d.bottom() {
			f.turn()
		}
		for _, s := range b {
			if !f.hasRoom(s.height) {
				f.turn()
			}
			s.draw(margin+f.column*(f.width+gutter), f.y)
			f.y += s.height
		}
	}
}

// turn goes on to the next column or page.
func (f *flow) turn() {
	f.column++
	if f.column == f.columns {
		f.d.newPage(portrait)
		f.column, f.top = 0, margin
	}
	f.y = f.top
	f.place(f.header)
}
