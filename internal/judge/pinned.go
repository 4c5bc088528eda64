package judge

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/numeric"
)

// A whole number cannot be solved for, so a condition on it is met by throwing draws away.
// If that leaves it one value, the claim was tried in a corner only: n = 1/n holds at 1.

// A census records the values that one whole number of the sides had on usable draws, and on the others.
type census struct {
	name         string
	kept, thrown []int
}

func (t *tester) censuses() (all []census) {
	for _, name := range expr.Free(t.Left, t.Right) {
		if s := t.Symbols[name]; s.Traits.Has(expr.Integer) && s.Shape.IsScalar() {
			all, t.counted = append(all, census{name: name}), append(t.counted, name)
		}
	}
	return all
}

// wholesOn reads the counted numbers off an instance, whose memory is then reused.
func (t *tester) wholesOn(in *numeric.Instance) (values map[string]int) {
	for _, name := range t.counted {
		if n, drawn := in.Whole(name); drawn && values == nil {
			values = map[string]int{name: n}
		} else if drawn {
			values[name] = n
		}
	}
	return values
}

func (c *census) count(o observation) {
	values := &c.thrown
	if o.answer == numeric.Yes {
		values = &c.kept
	}
	if n, drawn := o.wholes[c.name]; drawn && !slices.Contains(*values, n) {
		*values = append(*values, n)
	}
}

func (c census) isPinned() bool {
	return len(c.kept) == 1 && slices.ContainsFunc(c.thrown, func(n int) bool { return n != c.kept[0] })
}
