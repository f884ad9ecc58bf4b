package connect4

import (
	"fmt"
	"math/bits"

	"github.com/sandtable/sandtable/env"
)

// An observation shows the board turned so that its heavier half is on the left,
// which makes a position and its mirror image one thing to learn. Columns in the
// names of features are those of the turned board.

// A named is a feature's name with the sentence that explains it.
type named struct{ name, about string }

func names(all []named) (names []string) {
	for _, f := range all {
		names = append(names, f.name)
	}
	return names
}

func sentences(all []named) (sentences []string) {
	for _, f := range all {
		sentences = append(sentences, f.about)
	}
	return sentences
}

func globalFeatures() (all []named) {
	for _, plane := range []named{
		{"own_disc", "an own disc"}, {"their_disc", "the other's disc"},
		{"own_threat", "an own threat"}, {"their_threat", "the other's threat"},
	} {
		for cell := range columns * rows {
			c, r := cell/rows+1, cell%rows+1
			all = append(all, named{
				fmt.Sprintf("%s_c%dr%d", plane.name, c, r), fmt.Sprintf("1 for %s in column %d, row %d.", plane.about, c, r),
			})
		}
	}
	return append(all, standingFeatures()...)
}

func menuFeatures() (all []named) {
	for c := 1; c <= columns; c++ {
		all = append(all, named{fmt.Sprintf("column_%d", c), fmt.Sprintf("1 if the disc lands in column %d.", c)})
	}
	for r := 1; r <= rows; r++ {
		all = append(all, named{fmt.Sprintf("row_%d", r), fmt.Sprintf("1 if the disc lands in row %d.", r)})
	}
	return append(all, dropFeatures...)
}

func features() env.Features {
	return env.Features{Globals: names(globalFeatures()), Menu: names(menuFeatures())}
}

func glossary() env.Glossary {
	return env.Glossary{
		Words: "The board is mirrored so that its heavier half is on the left, and rows count from the bottom. A threat " +
			"is a free cell that would complete a line. The odd rows favour the first player, and the even ones the " +
			"second. A one or a two is a line of four cells with so many of a side's discs, and none of the other's.",
		Globals: sentences(globalFeatures()),
		Menu:    sentences(menuFeatures()),
	}
}

func (s *state) Observe(obs *env.Observation) {
	obs.Reset()
	own, all := s.own, s.all
	turned := s.leansRight()
	if turned {
		own, all = own.mirrored(), all.mirrored()
	}
	var v survey
	v.take(own, all)
	for _, plane := range [...]cells{v.own.discs, v.their.discs, v.own.threats, v.their.threats} {
		obs.Globals = appendPlane(obs.Globals, plane)
	}
	obs.Globals = v.appendStanding(obs.Globals)
	for entry := range s.Menu() {
		c := s.column(entry)
		if turned {
			c = columns - 1 - c
		}
		cell := v.landings & column(c)
		_, r := cell.place()
		var place [columns + rows]float32
		place[c], place[columns+r] = 1, 1
		obs.Menu = v.appendDrop(append(obs.Menu, place[:]...), cell)
		obs.Links = append(obs.Links, env.Link{Actor: env.NoEntity, Target: env.NoEntity})
	}
}

// leansRight reports whether the discs' weight is right of the centre. Of a
// balanced position and its mirror image, it picks one.
func (s *state) leansRight() bool {
	moment := 0
	for c := range columns {
		moment += (c - columns/2) * (s.all & column(c)).count()
	}
	if moment == 0 {
		return s.own+s.all > s.own.mirrored()+s.all.mirrored()
	}
	return moment > 0
}

func appendPlane(row []float32, set cells) []float32 {
	var plane [columns * rows]float32
	for ; set != 0; set &= set - 1 {
		bit := bits.TrailingZeros64(uint64(set))
		plane[bit-bit/stride] = 1
	}
	return append(row, plane[:]...)
}

func (s *state) MenuTerms(terms []float32) []float32 {
	var v survey
	v.take(s.own, s.all)
	for entry := range s.Menu() {
		terms = v.appendDrop(terms, v.landings&column(s.column(entry)))
	}
	return terms
}

func (s *state) EvaluationTerms(terms []float32) []float32 {
	var v survey
	v.take(s.own, s.all)
	return v.appendStanding(terms)
}
