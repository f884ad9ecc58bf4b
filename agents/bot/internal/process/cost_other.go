//go:build !linux && !darwin

package process

import "time"

// Cost returns the time that some work takes. Here no thread has a clock fine enough to tell its CPU time.
func Cost(work func()) time.Duration {
	began := time.Now()
	work()
	return min(time.Since(began), stalledLap)
}
