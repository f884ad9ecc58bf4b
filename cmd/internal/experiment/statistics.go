package experiment

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/sandtable/sandtable/env"
)

// resamples is how often the bootstrap draws the seeds again.
const resamples = 10_000

// An estimate is an interquartile mean over seeds, with its 95% percentile bootstrap
// interval (Agarwal et al., 2021).
type estimate struct{ mean, low, high float64 }

// interquartileMean sorts some values, and returns the mean of all but a quarter, rounded down, at each end.
func interquartileMean(values []float64) float64 {
	slices.Sort(values)
	cut := len(values) / 4
	return stat.Mean(values[cut:len(values)-cut], nil)
}

func estimateOf(values []float64) estimate {
	rng := env.Seed{}.Rand()
	drawn, means := make([]float64, len(values)), make([]float64, resamples)
	for i := range means {
		for j := range drawn {
			drawn[j] = values[rng.IntN(len(values))]
		}
		means[i] = interquartileMean(drawn)
	}
	slices.Sort(means)
	return estimate{
		mean: interquartileMean(slices.Clone(values)),
		low:  stat.Quantile(0.025, stat.Empirical, means, nil),
		high: stat.Quantile(0.975, stat.Empirical, means, nil),
	}
}
