// Package pick is a conditional expression, for the places where a branch would bury a short formula.
package pick

// If returns yes if the condition holds, and otherwise no. Both are evaluated.
func If[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
