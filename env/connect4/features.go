package connect4

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/sandtable/sandtable/env"
)

// An observation shows the board turned so that its heavier half is on the left,
// which makes a position and its mirror image one thing to learn. Columns in the
// names of features are those of the turned board.

func features() env.Features {
	var planes, places []string
	for _, plane := range []string{"own_disc", "their_disc", "own_threat", "their_threat"} {
		for cell := range columns * rows {
			planes = append(planes, fmt.Sprintf("%s_c%dr%d", plane, cell/rows+1, cell%rows+1))
		}
	}
	for c := range columns {
		places = append(places, fmt.Sprintf("column_%d", c+1))
	}
	for r := range rows {
		places = append(places, fmt.Sprintf("row_%d", r+1))
	}
	return env.Features{Globals: slices.Concat(planes, standingNames()), Menu: slices.Concat(places, dropNames)}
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
