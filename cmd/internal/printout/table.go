package printout

import "slices"

const cellPadding = 0.6

type column struct {
	title string
	width float64
	align alignment
	bold  bool
}

type table struct {
	columns []column
	size    float64
}

// row returns the cells of a row, each wrapped to its column, over a line.
func (d *document) row(t table, cells []string, shaded bool) block {
	lines, most, width := make([][]string, len(cells)), 0, 0.0
	styles := make([]style, len(cells))
	for i, cell := range cells {
		styles[i] = style{size: t.size, bold: shaded || t.columns[i].bold}
		lines[i] = d.wrap(cell, t.columns[i].width-2*cellPadding, styles[i])
		most, width = max(most, len(lines[i])), width+t.columns[i].width
	}
	leading, padding := style{size: t.size}.leading(), cellPadding*t.size/bodySize
	b := block{{height: padding, draw: func(x, y float64) {
		if shaded {
			d.brush(paleGrey)
			d.pdf.Rect(x, y, width, float64(most)*leading+2*padding, "F")
		}
	}}}
	for n := range most {
		b = append(b, strip{height: leading, draw: func(x, y float64) {
			for i, c := range t.columns[:len(cells)] {
				if n < len(lines[i]) {
					d.writeIn(lines[i][n], x+cellPadding, y, c.width-2*cellPadding, c.align, styles[i])
				}
				x += c.width
			}
		}})
	}
	return append(b, strip{height: padding, draw: func(x, y float64) {
		d.pen(lightGrey, hairline)
		d.pdf.Line(x, y+padding, x+width, y+padding)
	}})
}

func (d *document) rows(t table, rows [][]string) (blocks []block) {
	for _, cells := range rows {
		blocks = append(blocks, d.row(t, cells, false))
	}
	return blocks
}

// addTable adds a table across the page, under a lead that stays with its first row. The columns' widths are shares.
func (d *document) addTable(lead block, columns []column, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	t := table{columns: slices.Clone(columns), size: bodySize - 0.5}
	var titles []string
	for i, c := range columns {
		t.columns[i].width *= d.width()
		titles = append(titles, c.title)
	}
	f, header, blocks := d.columns(1), d.row(t, titles, true), d.rows(t, rows)
	f.place(slices.Concat(lead, header, blocks[0]))
	f.header = header
	f.place(blocks[1:]...)
	d.y = f.y + 5
}

// grid returns a small table under its header, with each column's share of a width as its longest cell needs.
func (d *document) grid(rows [][]string, width, size float64) block {
	t := table{columns: make([]column, len(rows[0])), size: size}
	var needed float64
	for i := range t.columns {
		for _, cells := range rows {
			t.columns[i].width = max(t.columns[i].width, d.measure(cells[i], style{size: size, bold: true}))
		}
		needed += t.columns[i].width
	}
	free := width - 2*cellPadding*float64(len(t.columns))
	if needed > free {
		t.size *= free / needed
	}
	for i := range t.columns {
		// A whisker more keeps rounding from wrapping the longest cell.
		t.columns[i].width = t.columns[i].width*free/needed + 2*cellPadding + 0.01
		t.columns[i].align = centre
	}
	return slices.Concat(append([]block{d.row(t, rows[0], true)}, d.rows(t, rows[1:])...)...)
}
