package sheet

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env/internal/strict"
)

// A Need is the least that a roll must show, written 4+ or 4, or none.
type Need int

// None is the Need of a roll that cannot be made.
const None Need = 0

// UnmarshalText reads 4+, 4 or none.
func (n *Need) UnmarshalText(text []byte) error {
	word := compact(text)
	if word == "none" || word == "no" || word == "-" || word == "–" || word == "—" {
		*n = None
		return nil
	}
	least, ok := strict.Whole(strings.TrimSuffix(word, "+"))
	if !ok || least < 1 || least > 99 {
		return fmt.Errorf("expected a roll from 1+ to 99+, or none, but found %.40q", text)
	}
	*n = Need(least)
	return nil
}

func (n Need) String() string {
	if n == None {
		return "none"
	}
	return strconv.Itoa(int(n)) + "+"
}

// MarshalText writes 4+ or none.
func (n Need) MarshalText() ([]byte, error) { return []byte(n.String()), nil }

// A Length is a distance or a coordinate, in thousandths of an inch. It is
// written in inches, or with a unit, and may be negative.
type Length int

const (
	// Inch is one inch.
	Inch Length = 1000
	// longest keeps the product of two lengths far inside an int64.
	longest = 10_000 * Inch
)

var (
	lengthForm = regexp.MustCompile(`^([+-]?(?:\d{1,9}(?:\.\d{0,20})?|\.\d{1,20})(?:e[+-]?\d{1,3})?) ?([^\d.,/ ]*)\.?$`)
	// units gives each unit in inches.
	units = map[string]string{
		"": "1", `"`: "1", "”": "1", "“": "1", "″": "1", "''": "1", "in": "1", "inch": "1", "inches": "1",
		"'": "12", "’": "12", "′": "12", "ft": "12", "foot": "12", "feet": "12", "cm": "100/254", "mm": "10/254",
	}
)

// UnmarshalText reads 24, 2.5", 24 in, 6 ft, 25mm and the like, to the nearest thousandth of an inch.
func (l *Length) UnmarshalText(text []byte) error {
	parts := lengthForm.FindStringSubmatch(strings.ToLower(strings.Join(strings.Fields(string(text)), " ")))
	if parts == nil || units[parts[2]] == "" {
		return fmt.Errorf(`expected a length such as 24, 2.5" or 25mm, but found %.40q`, text)
	}
	amount, _ := new(big.Rat).SetString(parts[1])
	unit, _ := new(big.Rat).SetString(units[parts[2]])
	n, err := strconv.Atoi(amount.Mul(amount, unit).Mul(amount, big.NewRat(int64(Inch), 1)).FloatString(0))
	if err != nil || max(n, -n) > int(longest) {
		return fmt.Errorf("a length may be at most %v, not %s", longest, text)
	}
	*l = Length(n)
	return nil
}

// In returns the length in units of which an inch has perInch, to the nearest.
func (l Length) In(perInch int) int {
	if l < 0 {
		return -(-l).In(perInch)
	}
	return (int(l)*perInch + int(Inch)/2) / int(Inch)
}

func (l Length) inches() string { return strconv.FormatFloat(float64(l)/float64(Inch), 'f', -1, 64) }

func (l Length) String() string { return l.inches() + `"` }

// MarshalJSON writes a number of inches.
func (l Length) MarshalJSON() ([]byte, error) { return []byte(l.inches()), nil }

// Dice is Times separate rolls, each the sum of Count dice and Bonus. So 2xD6 is
// two rolls and 2D6 is one. The zero Dice is written none.
type Dice struct {
	Times, Count, Sides, Bonus int
}

var diceForm = regexp.MustCompile(`^(?:(\d{1,3})[x×*])?(\(?)(\d{0,3})d(\d{1,3})([+-]\d{1,3})?(\)?)$`)

// UnmarshalSheet reads D6, 2D6, D10+2, 2xD6, 4x(D6+1) or none. The brackets may be left out.
func (d *Dice) UnmarshalSheet(at Mark) error {
	if err := d.UnmarshalText([]byte(at.Text())); err != nil {
		return at.Errorf("%w", err)
	}
	return nil
}

// UnmarshalText is UnmarshalSheet for dice within a longer text.
func (d *Dice) UnmarshalText(text []byte) error {
	if compact(text) == "none" {
		*d = Dice{}
		return nil
	}
	parts := diceForm.FindStringSubmatch(compact(text))
	if parts == nil || len(parts[2]) != len(parts[6]) {
		return fmt.Errorf("expected dice such as D6, 2xD6, D10+2 or 4x(D6+1), but found %.40q", text)
	}
	number := func(digits, fallback string) int {
		n, _ := strconv.Atoi(cmp.Or(digits, fallback))
		return n
	}
	dice := Dice{Times: number(parts[1], "1"), Count: number(parts[3],
		"1"), Sides: number(parts[4], ""), Bonus: number(parts[5], "0")}
	if n := dice.Times * dice.Count; n < 1 || n > 100 || dice.Sides < 2 || dice.Sides > 100 {
		return fmt.Errorf("%s must be 1 to 100 dice, of 2 to 100 sides", text)
	}
	*d = dice
	return nil
}

func (d Dice) String() string {
	if d == (Dice{}) {
		return "none"
	}
	roll := "D" + strconv.Itoa(d.Sides)
	if d.Count > 1 {
		roll = strconv.Itoa(d.Count) + roll
	}
	if d.Bonus != 0 {
		roll += fmt.Sprintf("%+d", d.Bonus)
	}
	switch {
	case d.Times == 1:
		return roll
	case d.Bonus == 0:
		return fmt.Sprintf("%dx%s", d.Times, roll)
	}
	return fmt.Sprintf("%dx(%s)", d.Times, roll)
}

// MarshalText writes what UnmarshalText reads.
func (d Dice) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// compact returns text in lower case, without spaces.
func compact(text []byte) string {
	return strings.ToLower(strings.Join(strings.Fields(string(text)), ""))
}
