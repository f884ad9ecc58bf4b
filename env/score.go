package env

// ScoreFor turns seat 0's score into a seat's, or a seat's into seat 0's.
func ScoreFor[F float32 | float64](seat Seat, score F) F {
	if seat == 1 {
		return 1 - score
	}
	return score
}
