package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/verdict"
)

const maxCauses, maxAdvice = 12, 5

// stats prints how much was understood, and the commonest reasons for the rest.
func (t *terminal) stats(r *report.Report) {
	sum := r.Summary()
	t.line(fmt.Sprintf("display formulas parsed: %d of %d (%s)", sum.Parsed, sum.Displays, percent(sum.Parsed, sum.Displays)))
	t.line(fmt.Sprintf("steps verified: %d of %d (%s)", sum.Verified(), sum.Steps, percent(sum.Verified(), sum.Steps)))
	count, first := map[string]int{}, map[string]*report.Step{}
	for s := range r.Steps() {
		if s.Verdict == verdict.Unchecked {
			cause := cmp.Or(s.Cause, "other")
			count[cause]++
			first[cause] = cmp.Or(first[cause], s)
		}
	}
	causes := slices.SortedFunc(maps.Keys(count), func(a, b string) int { return cmp.Or(count[b]-count[a], cmp.Compare(a, b)) })
	if len(causes) > 0 {
		t.line("commonest reasons for unchecked:")
	}
	for _, cause := range causes[:min(len(causes), maxCauses)] {
		t.line(fmt.Sprintf("%7d  %s (first at %s)", count[cause], cause, first[cause].In(first[cause].File)))
	}
	advice := r.Advice()
	if len(advice) > 0 {
		t.line("what would get most of them checked:")
	}
	for _, a := range advice[:min(len(advice), maxAdvice)] {
		t.line(fmt.Sprintf("%7d  %s", a.Steps, Advice(a)))
	}
	t.line("")
}
