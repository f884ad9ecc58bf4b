package strict

import (
	"math/big"
	"regexp"
	"strconv"
)

// wholeForm leaves out 1.000 and 1,000, which are one to some people and a thousand to others.
var wholeForm = regexp.MustCompile(`^[+-]?\d{1,40}(_\d{3}){0,6}(\.00?|(\.\d{1,20})?[eE][+-]?\d\d?)?$`)

// Whole reads a whole number, also as programs write one: 12, 12.0, 5e5 or 500_000.
func Whole(text string) (n int64, ok bool) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, true
	}
	if !wholeForm.MatchString(text) {
		return 0, false
	}
	value, ok := new(big.Rat).SetString(text)
	if !ok || !value.IsInt() || !value.Num().IsInt64() {
		return 0, false
	}
	return value.Num().Int64(), true
}
