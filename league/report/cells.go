package report

// A Column is one of the standings as they are printed.
type Column struct {
	Name string `json:"name"`
	// Words is set unless it holds figures.
	Words bool `json:"words"`
}

// Cells returns the standings as [Table.String] prints them, with a row for each of the entrants.
func (t *Table) Cells() (columns []Column, rows [][]string) {
	g := t.standingsGrid()
	for i, name := range g.Head {
		columns = append(columns, Column{Name: name, Words: g.Words(i)})
	}
	return columns, g.Rows
}
