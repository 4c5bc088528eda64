package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/algebra"
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
)

// maxDifference is the length, in characters, of the longest difference worth showing.
const maxDifference = 100

// show records how a trial read its step, and each fact in it. open holds those that the verdict names as not sure.
func (c *checker) show(f *Finding, t *trial, open []fact.Fact) {
	f.Against, f.Read = t.Against, t.Problem.String()
	f.Rests = append(f.Rests, t.Against)
	for _, x := range slices.Concat(t.Basis, t.Facts) {
		f.Rests = append(f.Rests, x.From().At)
	}
	add := func(x fact.Fact) {
		shown := Fact{Text: worded(x), Span: x.From().At, Guessed: !t.View.IsSure(x) || slices.Contains(open, x)}
		if !slices.ContainsFunc(f.Facts, func(known Fact) bool { return known.Text == shown.Text }) {
			f.Facts = append(f.Facts, shown)
		}
	}
	for _, x := range t.Basis {
		if _, isSense := x.(*fact.Sense); isSense {
			add(x)
		}
	}
	for _, name := range t.Free() {
		if s, ok := t.typed.Symbols[name]; ok && t.clash == nil {
			f.Facts = append(f.Facts, Fact{Text: expr.UnicodeName(name) + " as " + lexicon.Describe(s), Span: s.Source, Guessed: s.ShapeGuessed || s.Guessed != 0 || s.Recalled})
		}
	}
	for _, x := range t.Facts {
		if _, isDeclaration := x.(*fact.Declaration); !isDeclaration || t.clash != nil {
			add(x)
		}
	}
	for _, x := range open {
		add(x)
	}
}

// difference returns left minus right, without the terms that a constant may absorb, if that is short.
func difference(p claim.Problem) string {
	if p.Relation != claim.Equal && p.Relation != claim.UpToConstant || p.Left.Op == expr.Distribution {
		return ""
	}
	shortest := ""
	unfolded, err := p.Unfold()
	for _, form := range []claim.Problem{p, unfolded} {
		terms, expandErr := algebra.Expand(expr.Minus(form.Left, form.Right), form.Symbols)
		if err != nil || expandErr != nil {
			continue
		}
		var kept []*expr.Expr
		for _, term := range terms {
			if e := term.Expr(); p.Relation == claim.Equal || slices.ContainsFunc(p.Wrt, e.Mentions) {
				kept = append(kept, e)
			}
		}
		if text := expr.Unicode(expr.Plus(kept...)); len(kept) > 0 && len([]rune(text)) <= maxDifference && (shortest == "" || len(text) < len(shortest)) {
			shortest = text
		}
	}
	return shortest
}
