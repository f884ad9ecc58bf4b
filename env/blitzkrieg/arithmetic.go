package blitzkrieg

// ceilDiv divides and rounds up, as the rules do with every fraction (C1).
func ceilDiv(n, d int) int { return (n + d - 1) / d }

func half(n int) int { return ceilDiv(n, 2) }

// either picks one of two values.
func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
