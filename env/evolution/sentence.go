package evolution

import (
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A sentence is the words of an action, or of what it says about one model. It keeps its first fault.
type sentence struct {
	words []string
	err   error
}

func newSentence(text string) *sentence {
	return &sentence{words: strings.Fields(strings.NewReplacer(", ", ",", " ,", ",").Replace(text))}
}

func (p *sentence) fail(format string, args ...any) {
	if p.err == nil {
		p.err = phrase.Refuse("", format, args...)
	}
}

// next takes a word, which the message calls what if it is missing.
func (p *sentence) next(what string) string {
	if len(p.words) == 0 {
		p.fail("%s is missing", what)
		return ""
	}
	word := p.words[0]
	p.words = p.words[1:]
	return word
}

// accept takes the next word if it is one of these.
func (p *sentence) accept(words ...string) bool {
	found := slices.ContainsFunc(words, p.comes)
	if found {
		p.words = p.words[1:]
	}
	return found
}

func (p *sentence) expect(words ...string) {
	if !p.accept(words...) {
		p.fail("expected %q", words[0])
	}
}

func (p *sentence) point() point {
	at, err := table.ParsePoint(p.next("a point"))
	if err != nil {
		p.fail("%.100v", err)
	}
	return at
}

// facing takes a facing if one comes next.
func (p *sentence) facing(otherwise table.Angle) table.Angle {
	if !p.accept("facing") {
		return otherwise
	}
	angle, err := table.ParseAngle(p.next("an angle"))
	if err != nil {
		p.fail("%.100v", err)
	}
	return angle.Normal()
}

// rest takes all the words that are left, as a name.
func (p *sentence) rest() string {
	name := strings.Join(p.words, " ")
	p.words = nil
	return name
}

// end returns the sentence's fault, or complains of words left over.
func (p *sentence) end() error {
	if len(p.words) > 0 {
		p.fail("%.40q is not expected there", p.words[0])
	}
	return p.err
}

// comes reports whether a word is next.
func (p *sentence) comes(word string) bool {
	return len(p.words) > 0 && strings.EqualFold(p.words[0], word)
}
