package report

import (
	_ "embed" // For the page.
	"html/template"
	"io"
)

//go:embed page.html
var pageSource string

// WritePage writes the table as a page of HTML that needs no other file.
func (t *Table) WritePage(w io.Writer) error {
	page, err := template.New("page").Parse(pageSource)
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{
		"Pool": t.Pool, "Summary": t.summary(), "Notes": t.Notes,
		"Standings": t.standingsGrid(), "Details": t.detailGrids(pageCrossEntrants),
	})
}
