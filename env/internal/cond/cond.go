// Package cond turns a condition into a value, within an expression.
package cond

// If returns yes if a condition holds, and otherwise no. Both are evaluated.
func If[T any](holds bool, yes, no T) T {
	if holds {
		return yes
	}
	return no
}

// Int returns 1 if a condition holds, and otherwise 0.
func Int(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
