// Package notation reads action text, such as "move 3 to 12.5,30 facing 90".
package notation

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A Reader takes the words of an action in turn, blind to letter case. It keeps
// its first fault, as an [*env.Refusal], and reads on with zeros. So a game reads
// a whole action, and then calls [Reader.End] before it relies on any of it.
type Reader struct {
	words []string
	err   error
}

// A point may be typed with a space beside its comma.
var commas = strings.NewReplacer(" , ", ",", ", ", ",", " ,", ",")

// Read returns a reader of a text.
func Read(text string) *Reader { return &Reader{words: strings.Fields(commas.Replace(text))} }

// Fail notes a fault, unless there is one already.
func (r *Reader) Fail(format string, args ...any) {
	if r.err == nil {
		r.err = env.Refuse("", format, args...)
	}
}

// Note is [Reader.Fail] for an error that may be nil.
func (r *Reader) Note(err error) {
	if err != nil {
		r.Fail("%v", err)
	}
}

// Err returns the first fault so far, or nil.
func (r *Reader) Err() error { return r.err }

// End returns the first fault, which may be that words are left over, or nil.
func (r *Reader) End() error {
	if len(r.words) > 0 {
		r.Fail("%.40q is not expected there", r.words[0])
	}
	return r.err
}

// Left returns the words that are yet to be taken.
func (r *Reader) Left() []string { return r.words }

// More reports whether any word is left.
func (r *Reader) More() bool { return len(r.words) > 0 }

// Word takes any word. What says what is wanted, such as "a unit", in case there is none.
func (r *Reader) Word(what string) string {
	if len(r.words) == 0 {
		r.Fail("%s is missing", what)
		return ""
	}
	word := r.words[0]
	r.words = r.words[1:]
	return word
}

// Rest takes all the words that are left, as a name.
func (r *Reader) Rest() string {
	name := strings.Join(r.words, " ")
	r.words = nil
	return name
}

// Comes reports whether the next word is one of these.
func (r *Reader) Comes(words ...string) bool {
	return r.More() && slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, r.words[0]) })
}

// Accept takes the next word if it is one of these, and reports whether it did.
func (r *Reader) Accept(words ...string) bool {
	found := r.Comes(words...)
	if found {
		r.words = r.words[1:]
	}
	return found
}

// Expect takes the next word, which must be one of these.
func (r *Reader) Expect(words ...string) {
	if !r.Accept(words...) {
		r.Fail("expected %q", words[0])
	}
}

// OneOf takes one of the known names of a kind of thing, such as "action", and
// returns its index. The fault for any other word gives the nearest name.
func (r *Reader) OneOf(kind string, known []string) int {
	i, err := sheet.Pick(kind, r.Word("the "+kind), known)
	r.Note(err)
	return max(i, 0)
}

// Index takes a number from 1 to most, and returns it counted from 0.
func (r *Reader) Index(what string, most int) int { return r.IndexIn(r.Word(what), what, most) }

// IndexIn is [Reader.Index] for a part of a word that has been taken.
func (r *Reader) IndexIn(text, what string, most int) int {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > most {
		r.Fail("%.40q is not %s: they are numbered from 1 to %d", text, what, most)
		return 0
	}
	return n - 1
}

// Length takes a distance, such as 4.5 or 4.5".
func (r *Reader) Length() table.Length {
	length, err := table.ParseLength(r.Word("a distance"))
	r.Note(err)
	if length < 0 {
		r.Fail("a distance cannot be negative")
	}
	return max(length, 0)
}

// Angle takes whole degrees, with their sign.
func (r *Reader) Angle() table.Angle {
	angle, err := table.ParseAngle(strings.TrimSuffix(r.Word("an angle"), "°"))
	r.Note(err)
	return angle
}

// Point takes a point, such as 12.5,30.
func (r *Reader) Point() table.Point {
	at, err := table.ParsePoint(r.Word("a point"))
	r.Note(err)
	return at
}

// Facing takes "facing" and an angle if they come next, and otherwise returns the angle that it is given.
func (r *Reader) Facing(otherwise table.Angle) table.Angle {
	if r.Accept("facing") {
		return r.Angle().Normal()
	}
	return otherwise
}
