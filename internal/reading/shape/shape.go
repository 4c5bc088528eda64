// Package shape infers the shape of every symbol of a problem.
//
// Statements come first, then position and typeface (hints.go), then unification over use (walk.go).
// Sizes that nothing ties together stay different sizes.
package shape

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/source"
)

// A Mode says how to take the symbols whose shape is not stated.
type Mode uint8

const (
	// General gives them the most general shapes that their use suggests.
	General Mode = iota
	// Unguessed is General without the traits and sizes that letters have by habit.
	Unguessed
	Scalars
	// Alone is General without what the other formulas of the note suggest.
	Alone
)

// A Clash is a place where shapes do not fit. It is Certain if only stated shapes are involved.
type Clash struct {
	Span source.Span
	// Message words it, which most clashes never need.
	Message func() string
	Certain bool
}

// Infer returns p typed: every name has a full shape, and each product is grouped so that its factors conform.
func (u *Usage) Infer(p claim.Problem, at source.Span, mode Mode) (claim.Problem, *Clash) {
	if mode == Alone {
		u, mode = Survey(nil), General
	}
	var first *Clash
	// The note's other formulas may use a letter in another sense, and a law may be beside the point.
	for _, alone := range []bool{false, true} {
		for q := p; ; {
			t := newTyper(u, q, at, mode, alone)
			clash := t.run()
			if clash == nil {
				defer t.release(nil)
				return t.finish(), nil
			}
			law := t.law
			if t.release(clash); law < 0 {
				if first == nil {
					first = clash
				}
				break
			}
			q.Model.Laws = slices.Delete(slices.Clone(q.Model.Laws), law, law+1)
		}
		if first.Certain {
			break
		}
	}
	return p, first
}
