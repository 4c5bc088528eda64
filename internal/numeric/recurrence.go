package numeric

import (
	"math"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// A recurrence is met by computing the terms that are asked for, and not by solving.
type recurrence struct {
	claim.Recurrence
	// order is how many terms are drawn freely.
	order int
	// places holds the indices at which the problem reads the family. It is nil if a sum runs over them, which starts it at 0.
	places []*expr.Expr
}

func recurrenceOf(h claim.Hypothesis, p claim.Problem) (recurrence, bool) {
	stated, ok := h.Recurrence()
	if !ok {
		return recurrence{}, false
	}
	r := recurrence{Recurrence: stated}
	h.Right.Walk(func(e *expr.Expr) bool {
		if e.Op == expr.Member && e.Name == r.Family {
			r.order = max(r.order, r.Ahead-int(expr.AffineOf(e.Args[0])[""]))
		}
		return true
	})
	for _, part := range p.Parts() {
		if part == h.Left || part == h.Right {
			continue
		}
		free := expr.Free(part)
		summed := part.Any(func(e *expr.Expr) bool {
			if e.Op != expr.Member || e.Name != r.Family {
				return false
			}
			r.places = append(r.places, e.Args[0])
			return !expr.Within(expr.Free(e.Args[0]), free) || part.Any(func(n *expr.Expr) bool { return e.Args[0].Mentions(n.Bound()) })
		})
		// Coupled recurrences read each other all the way down.
		if summed || slices.ContainsFunc(p.Hypotheses, func(other claim.Hypothesis) bool {
			_, recurs := other.Recurrence()
			return recurs && other.Right == part && part.Mentions(r.Family)
		}) {
			r.places = nil
			break
		}
	}
	return r, true
}

// recurring returns the value that a recurrence gives l, or nothing if l is to be drawn.
func (in *Instance) recurring(l leaf) Matrix {
	i := slices.IndexFunc(in.recurrences, func(r recurrence) bool { return r.Family == l.name })
	if i < 0 || l.count != 1 {
		return Matrix{}
	}
	if in.terms == nil || in.termsVersion != in.leaves.version {
		in.terms, in.termsVersion = map[leaf]Matrix{}, in.leaves.version
	}
	// What is recorded must reach the leaves that the term is made of.
	if known, ok := in.terms[l]; ok && (in.touched == nil || known.data == nil) {
		if known.data == nil {
			panic(Unsupported("no value: its recurrences go in a circle"))
		}
		return known
	}
	r, outer := in.recurrences[i], in.bound
	in.bound = nil
	defer func() { in.bound = outer }()
	switch start := in.start(r); {
	case l.indices[0] < start:
		panic(errUndefined)
	case l.indices[0] < start+r.order:
		return Matrix{}
	case l.indices[0] > start+maxCount:
		panic(errLong)
	}
	var value Matrix
	in.terms[l] = value
	defer func() {
		if delete(in.terms, l); value.data != nil {
			in.terms[l] = value
		}
	}()
	value = in.at(expr.Name(r.Index), scalarOf(in.constant(float64(l.indices[0]-r.Ahead))), r.Body)
	return value
}

// start returns the index of the first term. The fewer steps there are to take, the smaller the numbers stay.
func (in *Instance) start(r recurrence) int {
	if r.places == nil {
		return 0
	}
	first := math.MaxInt
	for _, place := range r.places {
		first = min(first, in.integer(place))
	}
	return first
}
