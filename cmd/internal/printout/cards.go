package printout

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
)

const (
	cardPadding = 2.5
	cardGap     = 4
	// leastCard is the height of a card with little on it, which is then still large enough to handle.
	leastCard = 32
)

// A unitCard stands for all of an army's units that are alike.
type unitCard struct {
	scene.Card
	titles []string
}

func distinct(cards []scene.Card) (found []unitCard) {
	places := map[string]int{}
	for _, card := range cards {
		key := fmt.Sprintf("%q %q %d %q", cmp.Or(card.Name, card.Title), card.Kind, card.Points, card.Profiles)
		if _, ok := places[key]; !ok {
			places[key], found = len(found), append(found, unitCard{Card: card})
		}
		found[places[key]].titles = append(found[places[key]].titles, card.Title)
	}
	return found
}

func (d *document) printCards(b *battle) {
	d.startPart("Unit cards", portrait)
	f := d.columns(2)
	for _, a := range b.armies {
		for _, card := range distinct(a.cards) {
			f.place(d.card(card, &a, f.width)...)
		}
	}
}

// card returns a framed card, or several if it has more than a page holds.
func (d *document) card(card unitCard, a *army, width float64) (cards []block) {
	const titleRoom = 12
	inner := width - 2*cardPadding
	head := d.cardHead(card, a, inner)
	room := d.bottom() - margin - titleRoom - 2*cardPadding - cardGap
	face := slices.Clone(head)
	for _, profile := range card.Profiles {
		more := d.profile(profile, inner)
		if len(face) > len(head) && face.height()+more.height() > room {
			cards, face = append(cards, d.frame(face, width, seatColours[card.Seat])), slices.Clone(head)
		}
		face = append(face, more...)
	}
	return append(cards, d.frame(face, width, seatColours[card.Seat]))
}

func (d *document) cardHead(card unitCard, a *army, width float64) block {
	points, small := phrase.Count(card.Points, "point"), style{size: 7.5, colour: darkGrey}
	title := style{size: 11, bold: true, colour: seatColours[card.Seat]}
	price := strip{draw: func(x, y float64) { d.writeIn(points, x, y+0.6, width, right, style{size: bodySize, bold: true}) }}
	name, units := cmp.Or(card.Name, card.Title), ""
	if len(card.titles) > 1 || card.Title != name {
		units = scene.Listed(card.titles)
	}
	return slices.Concat(
		block{price},
		d.paragraph(name, width-d.measure(points, title), title),
		d.paragraph(join(" · ", a.side.Name, card.Kind, units), width, small),
	)
}

func (d *document) profile(p scene.Profile, width float64) block {
	const size = 8
	b := block{gap(1.5)}
	if p.Name != "" {
		b = append(b, d.paragraph(p.Name, width, style{size: bodySize, bold: true})...)
	}
	if len(p.Figures) > 0 {
		var names, values []string
		for _, figure := range p.Figures {
			names, values = append(names, figure.Name), append(values, figure.Value)
		}
		b = slices.Concat(b, d.grid([][]string{names, values}, width, size), block{gap(0.7)})
	}
	for _, note := range p.Notes {
		b = append(b, d.paragraph(note, width, style{size: size})...)
	}
	return b
}

// frame draws a line to cut along round the face of a card.
func (d *document) frame(face block, width float64, c colour) block {
	height := max(face.height()+2*cardPadding, leastCard)
	b := block{{height: cardPadding, draw: func(x, y float64) {
		d.pen(c, 2*hairline)
		d.pdf.RoundedRect(x, y, width, min(height, d.bottom()-y), 2, "1234", "D")
	}}}
	for _, s := range face {
		b = append(b, strip{height: s.height, draw: func(x, y float64) { s.draw(x+cardPadding, y) }})
	}
	return append(b, gap(height-b.height()+cardGap))
}
