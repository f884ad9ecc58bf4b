//go:build unix && !linux && !darwin

package process

// A census learns nothing here, so wall time stands for CPU time.
type census struct{}

func newCensus(_, _ int) *census { return nil }

func (*census) usage(bool) usage { return usage{} }
func (*census) members() []int   { return nil }
