// Package printout makes the PDF that two players take to a real table: a map with
// measurements, both rosters, unit cards and a quick reference.
//
// It prints what a game's scene and scenario file say. Only the quick references, in the
// folder references, are written for each game.
package printout

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

// A Paper is a size of page, and the value of a flag.
type Paper string

// The sizes of page.
const (
	A4     Paper = "a4"
	Letter Paper = "letter"
)

func (p *Paper) String() string { return string(*p) }

// Type names the flag's value.
func (p *Paper) Type() string { return "a4|letter" }

// Set reads a size in any letter case.
func (p *Paper) Set(text string) error {
	paper := Paper(strings.ToLower(text))
	if paper != A4 && paper != Letter {
		return fmt.Errorf("the paper is %s or %s", A4, Letter)
	}
	*p = paper
	return nil
}

// A Printout is a PDF.
type Printout struct {
	PDF   []byte `json:"pdf"`
	Pages int    `json:"pages"`
	// Warnings names the letters that no font has.
	Warnings []string `json:"warnings,omitempty"`
}

// NewSeed returns a random seed that is short enough to copy from a page. It draws a table, and no dice.
func NewSeed() string { return strings.ToLower(rand.Text()[:8]) }

// Draw settles what a scenario leaves to chance, as for the first game of a match with the seed.
func Draw(game env.Game, seed string) env.Scenario {
	return game.Scenario.Draw(env.ParseSeed(seed).PairedDeal(0).Setup.Rand())
}

// Make prints the scenario that [Draw] gives.
func Make(ctx context.Context, catalogue *games.Catalogue, game env.Game, seed string, paper Paper) (Printout, error) {
	b, err := gather(catalogue, game, seed)
	if err != nil {
		return Printout{}, err
	}
	sections, err := b.reference()
	if err != nil {
		return Printout{}, err
	}
	d, err := newDocument(paper, b.title, b.footer)
	if err != nil {
		return Printout{}, err
	}
	for _, part := range []func(*battle){d.printTable, d.printRosters, d.printCards} {
		part(b)
		if err := ctx.Err(); err != nil {
			return Printout{}, err
		}
	}
	d.printReference(sections)
	pages := d.pdf.PageCount()
	var file bytes.Buffer
	if err := d.pdf.Output(&file); err != nil {
		return Printout{}, err
	}
	return Printout{PDF: file.Bytes(), Pages: pages, Warnings: d.fonts.warnings()}, nil
}
