package verdict

import (
	"math"
	"strconv"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/numeric"
)

// isOneDigitOff reports whether a written number is the value of the other side, but for one digit or the place of its decimal point.
func (t *trial) isOneDigitOff() bool {
	number, other := t.Right, t.Left
	if number.Op != expr.Num {
		number, other = other, number
	}
	worked, err := numeric.Evaluate(t.judged, other, nil)
	if number.Op != expr.Num || err != nil {
		return false
	}
	value, written := worked.At(0, 0), number.Value.FloatString(number.Decimals)
	if right := strconv.FormatFloat(value, 'f', number.Decimals, 64); len(right) == len(written) && len(written) > 2 {
		differ := 0
		for i := range right {
			if right[i] != written[i] {
				differ++
			}
		}
		if differ == 1 {
			return true
		}
	}
	// A hundredfold is more often a percentage.
	asWritten, _ := number.Value.Float64()
	return len(strings.Trim(written, "0.")) > 1 && math.Abs(math.Abs(math.Log10(asWritten/value))-1) < 0.01
}
