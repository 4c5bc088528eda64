package reading

import (
	"cmp"
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/tex"
)

// paraphrases each turn a side that has no value of its own into one that has, or return nil. Two sides agree if their paraphrases do.
var paraphrases = []func(*reader, *tex.Node) *expr.Expr{(*reader).bothSigns, (*reader).chanceOfSet}

// paraphrase gives an equation that could not be read two sides by which it may be verified. The ledger learns nothing from them.
func (r *reader) paraphrase(s *step.Step, left, right *tex.Node) {
	err := cmp.Or(s.Left.Err, s.Right.Err)
	if err == nil || left == nil || right == nil || left.Err != nil || right.Err != nil || s.Role == role.Definition || s.Sign.Kind != tex.Equals && s.Sign.Kind != tex.Approx {
		return
	}
	for _, say := range paraphrases {
		if a, b := say(r, left), say(r, right); a != nil && b != nil {
			if s.Role == role.Declaration && s.Previous != nil || s.Role == role.Declaration && s.Left.Err != nil {
				s.Role = role.Step
			}
			s.Left, s.Right = step.Side{Span: s.Left.Span, Variants: []lower.Variant{{Expr: a}}}, step.Side{Span: s.Right.Span, Variants: []lower.Variant{{Expr: b}}}
			s.Fault = step.Fault{Cause: err.Cause(), Reason: err.Message}
			return
		}
	}
}

// bothSigns reads a ± b as the column of a − b and a + b, and an interval as that of its ends.
func (r *reader) bothSigns(side *tex.Node) *expr.Expr {
	ends := []*expr.Expr{r.lowerSide(withSigns(side, "-", "+"), false).Expr(), r.lowerSide(withSigns(side, "+", "-"), false).Expr()}
	switch {
	case ends[0] == nil || ends[1] == nil:
		return nil
	case expr.Equal(ends[0], ends[1]):
		if ends[0].Op != expr.Interval && ends[0].Op != expr.Tuple || len(ends[0].Args) != 2 {
			return nil
		}
		ends = ends[0].Args
	}
	return &expr.Expr{Op: expr.Block, Cols: 1, Args: ends, Span: side.Span}
}

// withSigns returns n with one sign for each ± and the other for each ∓.
func withSigns(n *tex.Node, upper, lower string) *tex.Node {
	if n == nil {
		return nil
	}
	c := *n
	if n.Is(`\pm`) {
		c.Text = upper
	} else if n.Is(`\mp`) {
		c.Text = lower
	}
	c.Args = slices.Clone(n.Args)
	for i, a := range c.Args {
		c.Args[i] = withSigns(a, upper, lower)
	}
	return &c
}

// chanceOfSet reads a union, an intersection or a complement of named sets as its probability, which for random ones tells any two sets apart.
func (r *reader) chanceOfSet(side *tex.Node) *expr.Expr {
	p := r.lowerSide(tex.RowOf([]*tex.Node{
		{Kind: tex.Letter, Text: "P", Font: tex.Blackboard, Span: side.Span},
		{Kind: tex.Fence, Text: "(", Close: ")", Args: []*tex.Node{side}, Span: side.Span},
	}), false).Expr()
	if p == nil || p.Op != expr.Prob || len(p.Args[0].Args) != 1 || len(p.Args[1].Args) > 0 {
		return nil
	}
	if p.Args[0].Args[0].Any(func(e *expr.Expr) bool { return !e.IsCompound() && e.Op != expr.Sym }) {
		return nil
	}
	return p
}
