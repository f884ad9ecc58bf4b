package printout

import (
	"fmt"
	"slices"
)

// mostOnFirstPage is how many tags a map may have and still share its page.
const mostOnFirstPage = 40

var (
	featureColumns = []column{
		{title: "No.", width: 0.05, bold: true},
		{title: "Piece", width: 0.2},
		{title: "Where", width: 0.41},
		{title: "Size", width: 0.17},
		{title: "Turned", width: 0.17},
	}
	squareColumns = []column{
		{title: "No.", width: 0.05, bold: true},
		{title: "Piece", width: 0.2},
		{title: "Squares", width: 0.75},
	}
	deploymentColumns = []column{
		{title: "No.", width: 0.06, bold: true},
		{title: "Unit", width: 0.29},
		{title: "Where", width: 0.65},
	}
)

// printTable prints the scenario's title, its map, and the lists that measure what is on it.
func (d *document) printTable(b *battle) {
	features, units := b.features(), b.deployment()
	tagged := slices.DeleteFunc(slices.Concat(features, units), func(f feature) bool { return f.tag == "" })
	crowded, size := len(tagged) > mostOnFirstPage, b.start.Size
	if crowded && size[0] > size[1] {
		d.startPart(b.title, landscape)
	} else {
		d.startPart(b.title, portrait)
	}
	introduction := fmt.Sprintf("%s. %s. The table is %s from west to east, and %s from south to north. %.1000s",
		b.armies[0].title(), b.armies[1].title(), b.length(size[0]), b.length(size[1]), words(b.keys["description"]))
	d.add(append(d.paragraph(introduction, d.width(), style{size: bodySize}), gap(2)))

	height := d.bottom() - d.y
	if !crowded {
		height *= 0.6
	}
	d.y += d.drawMap(b, tagged, height, !crowded) + 3
	if crowded {
		d.newPage(portrait)
	}

	columns, how := featureColumns, "Measure to the dot at each piece's centre. "+
		"Lay it with its first length from west to east, and then turn it as seen from above."
	if b.start.Grid {
		columns, how = squareColumns, "A square is named by its column and its row."
	}
	var rows [][]string
	for _, f := range features {
		rows = append(rows, []string{f.tag, f.name, f.place, f.size, f.turn}[:len(columns)])
	}
	d.addTable(d.lead("Laying out the table", how), columns, rows)
	rows = nil
	for _, f := range units {
		rows = append(rows, []string{f.tag, f.name, f.place})
	}
	d.addTable(d.lead("Deployment", "Measure to the centre of the base that has the dot."), deploymentColumns, rows)
}

// lead returns the heading of a table, and a line on how to read it.
func (d *document) lead(title, how string) block {
	return slices.Concat(
		d.paragraph(title, d.width(), style{size: 12, bold: true}),
		d.paragraph(how, d.width(), style{size: bodySize - 0.5}),
		block{gap(1.5)},
	)
}
