// Package course stands for the code that goes with a course's notes.
package course

// Level returns the mean and variance of a level with the prior N(mean, variance), after one reading.
func Level(mean, variance, reading, noise float64) (float64, float64) {
	gain := variance / (variance + noise)
	return mean + gain*(reading-mean), (1 - gain) * variance
}
