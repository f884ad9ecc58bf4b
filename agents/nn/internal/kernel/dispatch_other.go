//go:build !amd64

package kernel

func multiply(p *product) { multiplyPortable(p) }

func affineRow(dst, x, w, base []float32, relu bool) int {
	return affineRowPortable(dst, x, w, base, relu)
}

func addDots(dst, x, w []float32) { addDotsPortable(dst, x, w) }

func add(dst, src []float32) { addPortable(dst, src) }

func gate(dst, gradient, output []float32) { gatePortable(dst, gradient, output) }

func transpose(dst, x []float32, rows, cols int) { transposePortable(dst, x, rows, cols) }

func mix(dst, src []float32, moves []Move, width int) { mixPortable(dst, src, moves, width) }

func unmix(dst, src []float32, moves []Move, width int) { unmixPortable(dst, src, moves, width) }

func pool(dst, x []float32, groups []int32, width int) { poolPortable(dst, x, groups, width) }

func unpool(dst, x, pooled, gradient []float32, groups []int32, width int) {
	unpoolPortable(dst, x, pooled, gradient, groups, width)
}

func adam(weights, mean, square, gradient []float32, step *AdamStep) {
	adamPortable(weights, mean, square, gradient, step)
}

func spin(rounds int) int { return spinPortable(rounds) }
