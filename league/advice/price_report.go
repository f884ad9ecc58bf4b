package advice

import (
	"fmt"
	"math"
	"strings"
	"text/tabwriter"

	"github.com/sandtable/sandtable/env/kit/phrase"
)

// Prices is the answer to a [Price].
type Prices struct {
	Head
	Army    string   `json:"army"`
	Against []string `json:"against"`
	// Cards is empty until the games show that points matter.
	Cards []CardPrice `json:"cards"`
}

// A Worth is a fair price, with its 95% interval and the games behind it.
type Worth struct {
	Fair  float64 `json:"fair"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	Games int     `json:"games"`
}

// A CardPrice is what a card costs, and what it should in lists with other cards.
type CardPrice struct {
	Name   string `json:"name"`
	Points int    `json:"points"`
	Worth
	Verdict Verdict `json:"verdict"`
	// Alone is its worth in a list of nothing else, if there can be one. Depends is set if that is shown to differ.
	Alone   *Worth `json:"alone,omitempty"`
	Depends bool   `json:"depends"`
	// Note says in words what else there is to know.
	Note string `json:"note,omitempty"`
}

// A Verdict compares a card's points with its worth.
type Verdict string

// The verdicts.
const (
	// AboutRight means that the points are within the interval, or within a tenth of the fair price.
	AboutRight Verdict = "about right"
	TooCheap   Verdict = "too cheap"
	TooDear    Verdict = "too dear"
	// Worthless means that the card is too dear, and not shown to be worth anything.
	Worthless Verdict = "worthless"
	// Unclear means that the interval is wider than the price.
	Unclear Verdict = "unclear"
)

func (p *pricer) answer() *Prices {
	answer := &Prices{Head: p.head(), Army: p.army.Name, Cards: []CardPrice{}}
	answer.Against, _ = p.field.names()
	m := p.model
	for card, c := range p.army.Cards {
		if !p.wanted[card] || m.estimates == nil {
			continue
		}
		price := CardPrice{Name: c.Name, Points: c.Points, Worth: m.worth(card), Depends: m.depends[card]}
		if m.fielded[card+m.cards] > 0 {
			price.Alone = new(m.worth(card + m.cards))
		}
		price.judge()
		answer.Cards = append(answer.Cards, price)
	}
	answer.Summary = answer.summary()
	return answer
}

func (m *priceModel) worth(column int) Worth {
	tenths := func(x float64) float64 { return math.Round(10*max(x, 0)) / 10 }
	e := m.estimates[column]
	return Worth{Fair: tenths(e.value), Low: tenths(e.low), High: tenths(e.high), Games: m.fielded[column]}
}

func (c *CardPrice) judge() {
	const nearEnough = 0.1
	points := float64(c.Points)
	off := math.Abs(points-c.Fair) > nearEnough*c.Fair
	switch {
	case c.Games == 0:
		c.Verdict, c.Note = Unclear, "no legal list that was drawn had it, so it has no price"
	case c.Low == 0 && c.High < points:
		c.Verdict, c.Note = Worthless, "it has no price: lists with more of it were not shown to score more"
	case off && points < c.Low:
		c.Verdict = TooCheap
	case off && points > c.High:
		c.Verdict = TooDear
	case c.High-c.Low > max(c.Fair, points):
		c.Verdict, c.Note = Unclear, "it takes more games to price it"
	default:
		c.Verdict = AboutRight
	}
	switch {
	case !c.Depends || c.Note != "":
	case c.Alone.Fair > c.Fair:
		c.Note = fmt.Sprintf("it is worth more the more are taken: charge %.0f, or limit it", c.Alone.Fair)
	default:
		c.Note = fmt.Sprintf("it is worth less the more are taken, down to %.0f in a list of nothing else", c.Alone.Fair)
	}
}

func (p *Prices) summary() string {
	if len(p.Cards) == 0 {
		return "There are too few games yet to price any card."
	}
	var sentences []string
	for _, verdict := range []Verdict{TooCheap, TooDear, Worthless, Unclear} {
		var names []string
		for _, c := range p.Cards {
			if c.Verdict == verdict {
				names = append(names, c.Name)
			}
		}
		if len(names) > 0 {
			sentences = append(sentences, phrase.Title(string(verdict))+": "+strings.Join(names, ", ")+".")
		}
	}
	if len(sentences) == 0 {
		return "No card is shown to be more than a tenth from its fair price."
	}
	return strings.Join(sentences, " ")
}

func (w *Worth) text() string {
	if w == nil || w.Games == 0 {
		return "-"
	}
	const wholeFrom = 30
	if w.High < wholeFrom {
		return fmt.Sprintf("%.1f (%.1f to %.1f)", w.Fair, w.Low, w.High)
	}
	return fmt.Sprintf("%.0f (%.0f to %.0f)", w.Fair, w.Low, w.High)
}

// String returns the answer as lines of text.
func (p *Prices) String() string {
	var text strings.Builder
	p.open(&text, "the cards of "+p.Army+" against "+strings.Join(p.Against, ", "))
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	if len(p.Cards) > 0 {
		fmt.Fprintln(w, "\nCard\tPoints\tFair (95%)\tVerdict\tAlone (95%)")
	}
	var notes []string
	for _, c := range p.Cards {
		fmt.Fprintf(w, "%s\t%d\t%s\t%s\t%s\n", c.Name, c.Points, c.text(), c.Verdict, c.Alone.text())
		if c.Note != "" {
			notes = append(notes, c.Name+": "+c.Note+".\n")
		}
	}
	_ = w.Flush() // A strings.Builder never fails.
	if len(notes) > 0 {
		text.WriteString("\n" + strings.Join(notes, ""))
	}
	p.close(&text)
	return text.String()
}
