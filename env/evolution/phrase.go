package evolution

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

func refuse(rule, format string, args ...any) error {
	return &env.Refusal{Rule: rule, Reason: fmt.Sprintf(format, args...)}
}

// A phrase is the words of an action, or of what it says about one model. It keeps its first fault.
type phrase struct {
	words []string
	err   error
}

func newPhrase(text string) *phrase {
	return &phrase{words: strings.Fields(strings.NewReplacer(", ", ",", " ,", ",").Replace(text))}
}

func (p *phrase) fail(format string, args ...any) {
	if p.err == nil {
		p.err = refuse("", format, args...)
	}
}

// next takes a word, which the message calls what if it is missing.
func (p *phrase) next(what string) string {
	if len(p.words) == 0 {
		p.fail("%s is missing", what)
		return ""
	}
	word := p.words[0]
	p.words = p.words[1:]
	return word
}

// accept takes the next word if it is one of these.
func (p *phrase) accept(words ...string) bool {
	found := slices.ContainsFunc(words, p.comes)
	if found {
		p.words = p.words[1:]
	}
	return found
}

func (p *phrase) expect(words ...string) {
	if !p.accept(words...) {
		p.fail("expected %q", words[0])
	}
}

func (p *phrase) point() point {
	at, err := table.ParsePoint(p.next("a point"))
	if err != nil {
		p.fail("%.100v", err)
	}
	return at
}

// facing takes a facing if one comes next.
func (p *phrase) facing(otherwise table.Angle) table.Angle {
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
func (p *phrase) rest() string {
	name := strings.Join(p.words, " ")
	p.words = nil
	return name
}

// end returns the phrase's fault, or complains of words left over.
func (p *phrase) end() error {
	if len(p.words) > 0 {
		p.fail("%.40q is not expected there", p.words[0])
	}
	return p.err
}

// comes reports whether a word is next.
func (p *phrase) comes(word string) bool {
	return len(p.words) > 0 && strings.EqualFold(p.words[0], word)
}
