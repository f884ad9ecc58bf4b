package results

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxTitleLines is how far into a file the header may be.
const maxTitleLines = 1000

// columnNames has the columns that are read, by the names that they go by.
var columnNames = map[string]string{
	"white": "white", "black": "black", "result": "result", "winner": "winner", "loser": "loser", "draw": "draw",
	"seats": "seats", "termination": "termination", "event": "event", "round": "round",
	"date": "date", "time": "time", "id": "id", "gameid": "id", "game id": "id", "game_id": "id",
}

// A header is the line of a CSV file that names the columns.
type header struct {
	// line counts from 1, and end is where the next starts in the text.
	line, end int
	separator rune
	// cells has the names in lower case, and columns the place of each that is read.
	cells   []string
	columns map[string]int
	// wholeResults is set once a row below it has given both players' points.
	wholeResults bool
}

// needed returns the columns that a game cannot do without.
func (h header) needed() []string {
	if h.has("winner", "loser") && !h.has("white", "black", "result") {
		return []string{"winner", "loser"}
	}
	return []string{"white", "black", "result"}
}

func (h header) has(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		_, ok := h.columns[name]
		return !ok
	})
}

// cell returns a row's value in a column, which is empty if either lacks it.
func (h header) cell(cells []string, name string) string {
	if column, ok := h.columns[name]; ok && column < len(cells) {
		return strings.TrimSpace(cells[column])
	}
	return ""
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
func findHeader(text string) (header, error) {
	number, end := 0, 0
	for line := range strings.Lines(text) {
		number, end = number+1, end+len(line)
		for _, separator := range ",;\t|" {
			h := asHeader(line, separator)
			h.line, h.end = number, end
			if h.has(h.needed()...) {
				return h, h.checkUnique()
			}
			if len(h.cells) >= len(h.needed()) && slices.ContainsFunc(h.cells, isResult) {
				return h, fmt.Errorf("line %d has a result, but no line above it names %s", number, neededColumns)
			}
		}
		if number == maxTitleLines {
			break
		}
	}
	return header{}, errors.New("it is not PGN, and no line names " + neededColumns)
}

const neededColumns = "the columns white, black and result, or winner and loser"

func isResult(text string) bool { return slices.Contains(Texts[:], text) }

func asHeader(line string, separator rune) header {
	h := header{separator: separator, columns: map[string]int{}}
	h.cells, _ = newCSVReader(strings.ToLower(line), separator).Read() // What cannot be read is no header.
	for i := range slices.Backward(h.cells) {
		h.cells[i] = strings.TrimSpace(h.cells[i])
		if name, ok := columnNames[h.cells[i]]; ok {
			h.columns[name] = i
		}
	}
	return h
}

func (h header) checkUnique() error {
	for _, name := range h.needed() {
		if slices.Contains(h.cells[h.columns[name]+1:], name) {
			return fmt.Errorf("line %d: there are two columns called %s", h.line, name)
		}
	}
	return nil
}
