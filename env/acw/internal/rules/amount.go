package rules

import (
	"fmt"
	"strconv"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

// An Amount is a number or, if Rolled, the sum of that many D6.
type Amount struct {
	Count  int
	Rolled bool
}

// The largest At and Blast that an army file may give, as numbers and as D6.
const (
	mostAttacks, mostAttackDice = 60, 10
	mostBlast, mostBlastDice    = 18, 3
)

// UnmarshalSheet reads an At.
func (a *Amount) UnmarshalSheet(at sheet.Mark) error {
	return a.read(at, "at", mostAttacks, mostAttackDice)
}

func (a *Amount) read(at sheet.Mark, key string, most, mostDice int) error {
	text := at.Text()
	var n int
	err := at.Decode(&n)
	if err == nil && n >= 1 && n <= most {
		*a = Amount{Count: n}
		return nil
	}
	var dice sheet.Dice
	err = dice.UnmarshalText([]byte(text))
	if err != nil || dice != (sheet.Dice{Times: 1, Count: dice.Count, Sides: 6}) || dice.Count > mostDice {
		return at.Errorf("%s: expected a number from 1 to %d, or D6 to %dD6, but found %.40q",
			key, most, mostDice, text)
	}
	*a = Amount{Count: dice.Count, Rolled: true}
	return nil
}

func (a Amount) String() string {
	switch {
	case a.Count == 0:
		return "none"
	case a.Rolled:
		return fmt.Sprintf("%dD6", a.Count)
	}
	return strconv.Itoa(a.Count)
}

func (a Amount) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

func (a Amount) roll(dice env.Dice, label string) (sum int) {
	if !a.Rolled {
		return a.Count
	}
	for range a.Count {
		sum += dice.Roll(6, label)
	}
	return sum
}

// A blast is the X of Blast (X) as it is written, which may be none.
type blast struct{ Amount }

func (b *blast) UnmarshalSheet(at sheet.Mark) error {
	var need sheet.Need
	if need.UnmarshalText([]byte(at.Text())) == nil && need == sheet.None {
		*b = blast{}
		return nil
	}
	return b.read(at, "blast", mostBlast, mostBlastDice)
}
