package printout

import (
	"bytes"
	"embed"
	"slices"
	"strings"
	"text/template"

	"go.yaml.in/yaml/v4"

	"github.com/sandtable/sandtable/env/kit/phrase"
)

// A game's reference is a template, which the keys of a scenario's file turn into the YAML of a referenceFile.
//
//go:embed references
var references embed.FS

type referenceFile struct {
	// Options says what each key of a scenario means.
	Options  map[string]string
	Sections []section
}

// A section is a part of the quick reference.
type section struct {
	Title string
	// Rules holds pairs of a catchword and a rule.
	Rules [][]string
	// Tables follow the rules. The first row of each is its header.
	Tables [][][]string
	// remarks are paragraphs, and changes the house rules.
	remarks []string
	changes [][]string
}

// readReference returns the game's reference with the scenario's figures in it. It is empty for a game that has none.
func (b *battle) readReference() (file referenceFile, err error) {
	all, err := template.New("").Option("missingkey=error").Funcs(template.FuncMap{"fields": b.fields}).
		ParseFS(references, "references/*")
	if err != nil {
		return file, err
	}
	own := all.Lookup(b.rules.Name + ".tmpl")
	if own == nil {
		return file, nil
	}
	var text bytes.Buffer
	if err := own.Execute(&text, b.keys); err != nil {
		return file, err
	}
	return file, yaml.Load(text.Bytes(), &file)
}

// fields reports whether any unit's card names a trait.
func (b *battle) fields(trait string) bool {
	for _, card := range b.start.Cards {
		for _, profile := range card.Profiles {
			if strings.Contains(strings.Join(profile.Notes, "\n"), trait) {
				return true
			}
		}
	}
	return false
}

func (b *battle) reference() ([]section, error) {
	file, err := b.readReference()
	if err != nil {
		return nil, err
	}
	house := section{Title: "House rules", changes: houseRules(b.keys, b.usual, file.Options)}
	house.remarks = []string{"This scenario changes these figures. The rules below follow it."}
	if len(house.changes) == 0 {
		house.remarks = []string{"This scenario has none: it plays by the rulebook's figures."}
	}
	sections := []section{house}
	if b.start.Standing != nil {
		sections = append(sections, section{Title: "How to win", remarks: b.start.Standing.Goals})
	}
	sections = append(sections, file.Sections...)
	if effects := b.terrainEffects(); len(effects) > 0 {
		sections = append(sections, section{Title: "Terrain on this table", Rules: effects})
	}
	return sections, nil
}

// terrainEffects says what each kind of terrain on the table does.
func (b *battle) terrainEffects() (rows [][]string) {
	for _, shape := range b.ground() {
		name, effect, ok := strings.Cut(shape.Label, ": ")
		if ok && !slices.ContainsFunc(rows, func(row []string) bool { return strings.EqualFold(row[0], name) }) {
			rows = append(rows, []string{phrase.Title(name), phrase.Title(effect) + "."})
		}
	}
	return rows
}

// The reference is set in the largest of these sizes, in points, at which it fits one page.
const largestReference, smallestReference, referenceStep = 10, 5, 0.25

func (d *document) printReference(sections []section) {
	d.startPart("Quick reference", portrait)
	f := d.columns(2)
	var blocks []block
	for size := float64(largestReference); size >= smallestReference; size -= referenceStep {
		blocks = nil
		for _, s := range sections {
			blocks = append(blocks, d.section(s, f.width, size)...)
		}
		if f.fits(blocks) {
			break
		}
	}
	f.place(blocks...)
}

func (d *document) section(s section, width, size float64) []block {
	// A catchword has room for about twelve letters.
	catchword := 7 * size * point
	var blocks []block
	for _, remark := range s.remarks {
		blocks = append(blocks, append(d.paragraph(remark, width, style{size: size}), gap(cellPadding)))
	}
	changes := table{size: size, columns: []column{{width: 0.72 * width}, {width: 0.28 * width, bold: true, align: right}}}
	rules := table{size: size, columns: []column{{width: catchword, bold: true}, {width: width - catchword}}}
	blocks = slices.Concat(blocks, d.rows(changes, s.changes), d.rows(rules, s.Rules))
	for _, rows := range s.Tables {
		blocks = append(blocks, append(block{gap(1)}, d.grid(rows, width, size)...))
	}
	if len(blocks) == 0 {
		return nil
	}
	blocks[0] = append(d.subheading(s.Title, width, size+1.5), blocks[0]...)
	last := len(blocks) - 1
	blocks[last] = append(blocks[last], gap(size*point*0.7))
	return blocks
}
