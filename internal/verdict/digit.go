package verdict

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/numeric"
)

// isWithinRounding reports whether the sides agree to a part in a thousand, and the left has a decimal that may stand for a longer one.
func (t *trial) isWithinRounding() bool {
	left, err := numeric.Evaluate(t.judged, t.Left, nil)
	right, other := numeric.Evaluate(t.judged, t.Right, nil)
	return err == nil && other == nil && t.Left.HasDecimals() && math.Abs(mat.Norm(right, 2)/mat.Norm(left, 2)-1) < 0.001 && left.At(0, 0)*right.At(0, 0) > 0
}

// isWorkedWrongly reports whether a display works numbers out, and misses by more than rounding along the way and not by a change of units.
func (t *trial) isWorkedWrongly() bool {
	left, err := numeric.Evaluate(t.judged, t.Left, nil)
	right, other := numeric.Evaluate(t.judged, t.Right, nil)
	if err != nil || other != nil || !t.step.Display || !t.step.Left.Expr().IsConstant() || !t.Left.Has(expr.Add, expr.Mul, expr.Div) || t.Relation == claim.Approx {
		return false
	}
	ratio := mat.Norm(right, 2) / mat.Norm(left, 2)
	return !mat.EqualApprox(left, right, 0.015) && 0.11 < ratio && ratio < 9 && t.Left.Size() > 3
}

// isNearMiss reports whether a written number is the value of the other side but for one digit, two that are swapped or the place of its decimal point,
// or is further from it than rounding leads and nearer than a misreading does.
func (t *trial) isNearMiss() bool {
	number, other := t.Right, t.Left
	if number.Op != expr.Num {
		number, other = other, number
	}
	worked, err := numeric.Evaluate(t.judged, other, nil)
	if number.Op != expr.Num || err != nil {
		return false
	}
	value, written := worked.At(0, 0), number.Value.FloatString(number.Decimals)
	asWritten, _ := number.Value.Float64()
	// A last digit that is off by one or two comes of rounding along the way.
	if number.Decimals > 0 && math.Abs(asWritten-value) < 2.5*math.Pow10(-number.Decimals) {
		return false
	}
	if right := strconv.FormatFloat(value, 'f', number.Decimals, 64); len(right) == len(written) && len(written) > 2 {
		differ := 0
		for i := range right {
			if right[i] != written[i] {
				differ++
			}
		}
		if differ == 1 || differ == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(right))), slices.Sorted(slices.Values([]byte(written)))) {
			return true
		}
	}
	// A hundredfold is more often a percentage.
	ratio := asWritten / value
	shifted := len(strings.TrimLeft(written, "0.")) > 1 && math.Abs(math.Abs(math.Log10(ratio))-1) < 0.01
	return shifted || 0.03 < math.Abs(ratio-1) && math.Abs(ratio-1) < 0.3
}
