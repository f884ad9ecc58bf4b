// Package table is the geometry of the free-measure games: lengths, points,
// angles, segments and convex shapes. It knows no rule set.
//
// Every answer comes from integer arithmetic, so that a record made on one kind
// of processor replays on another. Nothing overflows while all the points of a
// question lie in a square of side [MaxLength].
package table

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Length is in hundredths of an inch, or of whatever else a game measures in.
type Length int32

const (
	// Inch is the unit in which lengths are read and written.
	Inch Length = 100
	// MaxLength bounds the side of a table and every length that is parsed.
	MaxLength = 300 * Inch
)

// FromInches returns the length nearest to a number of inches.
func FromInches(inches float64) Length { return Length(math.Round(inches * float64(Inch))) }

// ParseLength reads inches, such as 12, 4.25 or 24", to the nearest hundredth.
func ParseLength(text string) (Length, error) {
	inches, err := strconv.ParseFloat(strings.TrimSuffix(text, `"`), 64)
	if err != nil || !(math.Abs(inches) <= float64(MaxLength/Inch)) {
		return 0, fmt.Errorf("%.40q is not a length up to %v", text, MaxLength)
	}
	return FromInches(inches), nil
}

// Inches is for features and other estimates, never for a rule.
func (l Length) Inches() float32 { return float32(l) * (1 / float32(Inch)) }

// String writes inches with no more digits than needed.
func (l Length) String() string { return strconv.FormatFloat(float64(l)/float64(Inch), 'f', -1, 64) }

// MarshalJSON writes the length as a number of inches.
func (l Length) MarshalJSON() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalJSON reads what MarshalJSON writes, up to a few times [MaxLength]. The game checks the rest.
func (l *Length) UnmarshalJSON(text []byte) error {
	const longest = 10 * MaxLength
	inches, err := strconv.ParseFloat(string(text), 64)
	if err != nil || math.Abs(inches) > float64(longest/Inch) {
		return fmt.Errorf("%.40s is not a length up to %v", text, longest)
	}
	*l = FromInches(inches)
	return nil
}

// Squared is for comparing with [Point.Dist2].
func (l Length) Squared() int64 { return int64(l) * int64(l) }

// Abs returns the length without its sign.
func (l Length) Abs() Length { return max(l, -l) }

// Root returns the square root of a squared length, rounded up, so that
// Root(d2) <= l exactly when d2 <= l.Squared().
func Root(squared int64) Length {
	// IEEE 754 fixes the square root's every bit, and these squares fit its mantissa.
	root := Length(math.Sqrt(float64(squared)))
	return root - Length((root.Squared()-squared)>>63)
}

// divide returns n/d to the nearest whole number, halves away from zero. d is positive.
func divide(n, d int64) Length {
	sign := n >> 63
	return Length((n + ((d/2 ^ sign) - sign)) / d)
}
