package results

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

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

// WriteCSV writes games with the columns white, black and result. If the seats of some
// are unknown, a column "seats" says of which.
func WriteCSV(w io.Writer, games Source, seatsUnknown bool) error {
	out := csv.NewWriter(w)
	names := []string{"white", "black", "result"}
	if seatsUnknown {
		names = append(names, "seats")
	}
	if err := out.Write(names); err != nil {
		return err
	}
	err := games(func(g Result) error {
		return out.Write([]string{asText(g.White), asText(g.Black), g.Result, g.seats()}[:len(names)])
	})
	out.Flush()
	return errors.Join(err, out.Error())
}

func (g Result) seats() string {
	if g.SeatsUnknown {
		return unknownSeats
	}
	return ""
}

func (f *File) readCSV(text string) error {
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
		line, _ := reader.FieldPos(0)
		if err := f.addCells(&h, cells, h.line+line); err != nil {
			return fmt.Errorf("line %d: %w", h.line+line, err)
		}
	}
}

// date matches what a spreadsheet makes of a result that it takes for a date.
var date = regexp.MustCompile(`^(\pL{3,4}\.?[ -]\d+|\d+[ -]\pL{3,4}\.?|\d+[./-]\d+[./-]\d+|\d{5})$`)

// addCells takes a row. A header among the rows, as in files that were joined, holds from there on.
func (f *File) addCells(h *header, cells []string, line int) error {
	written := len(cells)
	for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	switch {
	case len(cells) == 0 || h.takeOver(cells):
		return nil
	case len(cells) > len(h.cells):
		return fmt.Errorf("it has %d cells, and the header only %d; a name with a %q needs quotes",
			len(cells), len(h.cells), h.separator)
	case !h.spansSafely(cells):
		return errors.New("a quote is not closed on its line")
	}
	for _, name := range h.needed() {
		if h.columns[name] >= written && len(cells) > 1 {
			return fmt.Errorf("it ends before the column %s", name)
		}
	}
	if written == 1 && holdsResult(cells[0]) {
		return fmt.Errorf("it has a result, but not the header's separator, %q", h.separator)
	}
	r := h.row(cells)
	r.line = line
	// Among results such as 1-0, a lone 1 is a slip, or the start of a line that is still being written.
	if h.wholeResults && (r.result == "1" || r.result == "0") {
		return fmt.Errorf("the result %q is not 1-0, 0-1 or 1/2-1/2, as those above it are", r.result)
	}
	h.wholeResults = h.wholeResults || isResult(h.cell(cells, "result"))
	err := f.add(r)
	if err != nil && date.MatchString(r.result) {
		return fmt.Errorf("%w; a spreadsheet may have turned it into a date, so format the column as text", err)
	}
	return err
}

// takeOver makes a row the header, if it is one.
func (h *header) takeOver(cells []string) bool {
	namesFirst := func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), h.needed()[0]) }
	if !slices.ContainsFunc(cells, namesFirst) {
		return false
	}
	next := asHeader(strings.Join(cells, string(h.separator)), h.separator)
	if !next.has(next.needed()...) {
		return false
	}
	h.cells, h.columns, h.wholeResults = next.cells, next.columns, false
	return true
}

func (h header) row(cells []string) row {
	cell := func(name string) string { return h.cell(cells, name) }
	r := row{
		white: fromText(cell("white")), black: fromText(cell("black")), result: cell("result"),
		seatsUnknown: strings.EqualFold(cell("seats"), unknownSeats), termination: cell("termination"),
		event: cell("event"), round: cell("round"), id: cell("id"), date: cell("date"),
	}
	// Without a date, a time may be the length of the game, or come again next week.
	if known(r.date) {
		r.time = cell("time")
	}
	if h.needed()[0] == "winner" {
		r.white, r.black, r.seatsUnknown = fromText(cell("winner")), fromText(cell("loser")), true
		isDraw := plainResult(r.result) == Texts[drawn] || slices.Contains(ticks, strings.ToLower(cell("draw")))
		r.result = Texts[2]
		if isDraw {
			r.result = Texts[drawn]
		}
	}
	return r
}

// ticks are the ways to say yes in the column draw.
var ticks = []string{"1", "x", "y", "yes", "true", "draw"}

// spansSafely reports whether any cells that run over several lines are remarks,
// and not games that an open quote has swallowed.
func (h header) spansSafely(cells []string) bool {
	for i, cell := range cells {
		_, rest, spans := strings.Cut(cell, "\n")
		if !spans {
			continue
		}
		holdsRow := strings.Count(rest, string(h.separator)) >= len(h.needed())-1 ||
			holdsResult(rest) && strings.ContainsRune(rest, h.separator)
		if slices.Contains(h.needed(), h.cells[i]) || holdsRow {
			return false
		}
	}
	return true
}

func holdsResult(text string) bool {
	return slices.ContainsFunc(Texts[:], func(result string) bool { return strings.Contains(text, result) })
}
