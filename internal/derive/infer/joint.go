package infer

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// A Split writes a joint Gaussian as the marginal of its observed part times the conditional of the rest, by the Schur complement.
type Split struct {
	Joint, Marginal, Conditional model.Factor
	Named                        []claim.Definition
}

// A Margin drops some variables from a joint Gaussian.
type Margin struct {
	Joint, Result model.Factor
	Dropped       []*expr.Expr
}

func (*Split) step()  {}
func (*Margin) step() {}

// blocks picks the rows and columns of a matrix of blocks.
func blocks(e *expr.Expr, rows, cols []int) *expr.Expr {
	return hand.Blocks(len(rows), len(cols), func(i, j int) *expr.Expr { return hand.Cell(e, rows[i], cols[j]) })
}

// partition returns the places of the variables of a joint factor that pass the test, and of the others.
func partition(f model.Factor, test func(name string) bool) (in, out []int) {
	for i, name := range givenBy(f) {
		if test(name) {
			in = append(in, i)
		} else {
			out = append(out, i)
		}
	}
	return in, out
}

func isJoint(f model.Factor) bool { return f.Is(model.Normal) && f.Of.Op == expr.Block }

// marginOf returns the law of some of the variables of a joint Gaussian.
func (w *Work) marginOf(f model.Factor, kept, dropped []int) model.Factor {
	s, column := w.Symbols, []int{0}
	mean, spread := f.Law.Args[0], f.Law.Args[1]
	out := model.Factor{Of: blocks(f.Of, kept, column), Over: f.Over, Given: f.Given}
	switch {
	case mean.Op == expr.Block && spread.Op == expr.Block:
		out.Law = model.Normal.Law(blocks(mean, kept, column), blocks(spread, kept, kept))
	case mean.Op == expr.Block && spread.Op == expr.Inverse && spread.Args[0].Op == expr.Block:
		p := spread.Args[0]
		out.Law = model.Normal.Law(blocks(mean, kept, column), s.Reciprocal(w.schur(p, kept, dropped)))
	default:
		// The moments have names, so rows of I pick their parts.
		pick := hand.Blocks(len(kept), len(f.Of.Args), func(i, j int) *expr.Expr {
			if kept[i] == j {
				return hand.Identity(s.Shape(f.Of.Args[j]).Rows)
			}
			return hand.Zero(expr.Shape{Rows: s.Shape(f.Of.Args[kept[i]]).Rows, Cols: s.Shape(f.Of.Args[j]).Rows})
		})
		out.Law = model.Normal.Law(s.Times(pick, mean), s.Times(pick, spread, s.Transpose(pick)))
	}
	return out
}

func (w *Work) schur(m *expr.Expr, a, b []int) *expr.Expr {
	s := w.Symbols
	return s.Merge(s.Minus(blocks(m, a, a), s.Times(blocks(m, a, b), s.Inverse(blocks(m, b, b)), blocks(m, b, a))))
}

// splitJoints conditions each joint Gaussian on its observed part.
func (w *Work) splitJoints() {
	s, column := w.Symbols, []int{0}
	for i, f := range w.live {
		if !isJoint(f) {
			continue
		}
		a, b := partition(f, func(name string) bool { return slices.Contains(w.open, name) })
		if a == nil || b == nil {
			continue
		}
		split := &Split{Joint: f, Marginal: w.marginOf(f, b, a)}
		mean, spread := f.Law.Args[0], f.Law.Args[1]
		residual := s.Minus(blocks(f.Of, b, column), blocks(mean, b, column))
		var gain, covariance *expr.Expr
		if spread.Op == expr.Inverse {
			spread = spread.Args[0]
			covariance = s.Inverse(blocks(spread, a, a))
			gain = s.Times(minusOne, covariance, blocks(spread, a, b))
		} else {
			gain, covariance = s.Times(blocks(spread, a, b), s.Inverse(blocks(spread, b, b))), w.schur(spread, a, b)
		}
		of, centre := blocks(f.Of, a, column), blocks(mean, a, column)
		letter := func(like *expr.Expr, usual string) []*expr.Expr {
			if like.Op != expr.Sym || symbol.Of(like.Name).Sub == "" {
				like = model.Letter(usual, f.Of.Args[0])
			}
			return []*expr.Expr{model.Subscripted(like, `\mathrm{cond}`)}
		}
		spreadLetter := map[bool]string{true: "v", false: `\Sigma`}[s.IsScalar(of)]
		covariance = w.Define(&split.Named, covariance, model.Definite, f.Over, letter(covariance, spreadLetter)...)
		centre = w.Define(&split.Named, s.Plus(centre, s.Times(gain, residual)), model.Real, f.Over, letter(centre, `\mu`)...)
		split.Conditional = model.Factor{Of: of, Law: model.Normal.Law(centre, covariance), Over: f.Over}
		w.Steps, w.live[i] = append(w.Steps, split), split.Conditional
		w.live = append(w.live, split.Marginal)
	}
}

// dropBarren removes each hidden variable on which nothing depends, since its density integrates to one.
func (w *Work) dropBarren(targets []string) {
	isBarren := func(name string) bool {
		return slices.Contains(w.open, name) && !slices.Contains(targets, name) &&
			!slices.ContainsFunc(w.live, func(f model.Factor) bool { return w.dependsOn(f, name) && (!f.Gives(name) || f.Loose) })
	}
	for i, f := range w.live {
		dropped, kept := partition(f, isBarren)
		switch {
		case dropped == nil || kept != nil && !isJoint(f):
			continue
		case kept == nil:
			w.live = slices.Delete(w.live, i, i+1)
		default:
			w.live[i] = w.marginOf(f, kept, dropped)
			w.Steps = append(w.Steps, &Margin{f, w.live[i], model.Parts(blocks(f.Of, dropped, []int{0}))})
		}
		for _, at := range dropped {
			w.open = without(w.open, givenBy(f)[at])
		}
		w.dropBarren(targets)
		return
	}
	w.open = slices.DeleteFunc(w.open, isBarren)
}
