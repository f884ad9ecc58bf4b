package league

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

var csvColumns = []string{"white", "black", "result"}

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes
// first. Where its separator is the semicolon, a cell also starts after one of those.
var (
	formula     = regexp.MustCompile(`(^|;)('*[=+\-@])`)
	safeFormula = regexp.MustCompile(`(^|;)'('*[=+\-@])`)
)

// asText makes a cell that a spreadsheet takes for text.
func asText(cell string) string {
	if !strings.ContainsAny(cell, "=+-@") {
		return cell
	}
	return formula.ReplaceAllString(cell, "$1'$2")
}

// fromText undoes asText.
func fromText(cell string) string {
	if !strings.Contains(cell, "'") {
		return cell
	}
	return safeFormula.ReplaceAllString(cell, "$1$2")
}

func writeCSV(w io.Writer, games gameSource) error {
	out := csv.NewWriter(w)
	if err := out.Write(csvColumns); err != nil {
		return err
	}
	err := games(func(g storedGame) error { return out.Write([]string{asText(g.White), asText(g.Black), g.Result}) })
	out.Flush()
	return errors.Join(err, out.Error())
}

// A csvHeader is the line that names the columns.
type csvHeader struct {
	// line counts from 1, and end is where the next starts in the text.
	line, end int
	separator rune
	// columns has the place of each of csvColumns, and width is the number of all.
	columns [3]int
	width   int
}

func newCSVReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	// A stray quote in a name is kept. One that swallows lines leaves a name that is refused.
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

// findHeader skips titles and empty rows.
func findHeader(text string) (csvHeader, error) {
	const latestHeader = 1000
	var h csvHeader
	for line := range strings.Lines(text) {
		h.line, h.end = h.line+1, h.end+len(line)
		for _, h.separator = range ",;\t|" {
			cells, _ := newCSVReader(strings.ToLower(line), h.separator).Read() // What cannot be read is no header.
			for i := range cells {
				cells[i] = strings.TrimSpace(cells[i])
			}
			h.width = len(cells)
			for i, name := range csvColumns {
				h.columns[i] = slices.Index(cells, name)
			}
			switch {
			case !slices.Contains(h.columns[:], -1):
				return h, h.checkUnique(cells)
			case len(cells) >= len(csvColumns) && slices.ContainsFunc(cells, func(c string) bool { return slices.Contains(resultTexts[:], c) }):
				return h, fmt.Errorf("line %d has a result, but no line above it names the columns white, black and result", h.line)
			}
		}
		if h.line == latestHeader {
			break
		}
	}
	return h, errors.New("it is not PGN, and no line names the columns white, black and result")
}

func (h csvHeader) checkUnique(cells []string) error {
	for i, name := range csvColumns {
		if slices.Contains(cells[h.columns[i]+1:], name) {
			return fmt.Errorf("line %d: there are two columns called %s", h.line, name)
		}
	}
	return nil
}

func (r *Results) readCSV(text string) error {
	h, err := findHeader(text)
	if err != nil {
		return err
	}
	reader := newCSVReader(text[h.end:], h.separator)
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := r.addRow(h, cells); err != nil {
			line, _ := reader.FieldPos(0)
			return fmt.Errorf("line %d: %w", h.line+line, err)
		}
	}
}

// date matches what a spreadsheet makes of a result that it takes for a date.
var date = regexp.MustCompile(`^(\pL{3,}\.?[ -]\d+|\d+[./-]\d+[./-]\d+|\d{5})$`)

func (r *Results) addRow(h csvHeader, cells []string) error {
	for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	switch {
	case len(cells) == 0:
		return nil
	case len(cells) > h.width:
		return fmt.Errorf("it has %d cells, and the header only %d; a name with a %q needs quotes", len(cells), h.width, h.separator)
	case slices.ContainsFunc(cells, func(c string) bool { return strings.Contains(c, "\n") }) && !h.spansSafely(cells):
		return errors.New("a quote is not closed on its line")
	}
	var row [3]string
	repeatsHeader := true
	for i, column := range h.columns {
		if column >= len(cells) {
			return fmt.Errorf("the column %s is empty", csvColumns[i])
		}
		row[i] = strings.TrimSpace(cells[column])
		repeatsHeader = repeatsHeader && strings.EqualFold(row[i], csvColumns[i])
	}
	if repeatsHeader {
		return nil
	}
	err := r.add(fromText(row[0]), fromText(row[1]), row[2])
	if err != nil && date.MatchString(row[2]) {
		return fmt.Errorf("%w; a spreadsheet may have turned it into a date, so format the column as text", err)
	}
	return err
}

// spansSafely reports whether the cells that run over several lines are remarks,
// and not games that an open quote has swallowed.
func (h csvHeader) spansSafely(cells []string) bool {
	for i, cell := range cells {
		_, rest, spans := strings.Cut(cell, "\n")
		holdsResult := slices.ContainsFunc(resultTexts[:], func(result string) bool { return strings.Contains(rest, result) })
		if spans && (slices.Contains(h.columns[:], i) || holdsResult && strings.ContainsRune(rest, h.separator)) {
			return false
		}
	}
	return true
}
