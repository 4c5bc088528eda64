package reading

import (
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/pick"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/scope"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

func (r *reader) bound(less, more *expr.Expr, relation claim.Relation, span source.Span, place scope.Place) {
	r.timeline.Suppose(scope.Condition{Place: place, Standing: true,
		Hypothesis: claim.Hypothesis{Left: less, Right: more, Relation: relation, Span: span}})
}

// declareBy records a relation that types or bounds its symbols.
func (r *reader) declareBy(s *step) {
	left, right := s.left.expr(), s.right.expr()
	if left == nil || right == nil {
		return
	}
	d := cue.Description{Mood: s.mood, Symbol: expr.Symbol{Source: s.span}}
	switch s.sign.Kind {
	case tex.In:
		r.declareIn(s, d)
	case tex.Succeeds, tex.SucceedsEq:
		d.Kind, d.Traits = expr.Matrix, expr.Square|expr.Symmetric|expr.Semidefinite
		if s.sign.Kind == tex.Succeeds {
			d.Traits |= expr.Definite
		}
		if role.IsConstant(right) {
			r.declareAll(left, d)
		}
	case tex.Independent:
		r.timeline.Separate(scope.Group{Place: r.general(), Names: expr.Free(left, right)})
	case tex.Equals:
		r.declareList(left, right, d)
	default:
		r.declareBound(s, d)
	}
}

func (r *reader) declareAll(subjects *expr.Expr, d cue.Description) {
	for _, subject := range distinct(cue.Names(subjects)) {
		r.declare(subject, d)
	}
}

func (r *reader) declareIn(s *step, d cue.Description) {
	subjects, set := s.left.expr(), s.right.expr()
	if s.previous != nil {
		subjects = s.chain.subject.expr()
	}
	if symbol, ok := cue.SymbolIn(set); ok {
		symbol.Source = d.Source
		d.Symbol = symbol
		r.declareAll(subjects, d)
		return
	}
	if set.Op != expr.Interval {
		r.declareList(subjects, set, d)
		return
	}
	d.Kind = expr.Scalar
	if set.Args[0].IsInt(0) && set.Name[0] != '[' {
		d.Traits = expr.Positive
	}
	r.declareAll(subjects, d)
	strictness := func(closed bool) claim.Relation { return pick.If(closed, claim.LessEq, claim.Less) }
	for _, subject := range cue.Names(subjects) {
		if !set.Args[0].Has(expr.Infinity) {
			r.bound(set.Args[0], subject, strictness(set.Name[0] == '['), d.Source, r.general())
		}
		if !set.Args[1].Has(expr.Infinity) {
			r.bound(subject, set.Args[1], strictness(set.Name[1] == ']'), d.Source, r.general())
		}
	}
}

// declareList records i = 1, …, n and k = 0, 1, 2, …. Of any other list or set, it notes that it ties its subject.
func (r *reader) declareList(subjects, list *expr.Expr, d cue.Description) {
	if !role.IsList(list) || len(list.Args) < 2 || list.Args[0].Op != expr.Num || !list.Has(expr.Dots) {
		d.Qualities = cue.Tied
		r.declareAll(subjects, d)
		if role.IsList(list) {
			r.declareRange(cue.Names(expr.New(expr.Tuple, list.Args...)))
		}
		return
	}
	first, last := list.Args[0], list.Args[len(list.Args)-1]
	d.Kind, d.Traits = expr.Scalar, expr.Integer|expr.Positive
	if first.IsInt(0) {
		d.Traits = expr.Integer | expr.NonNegative
	}
	for _, subject := range cue.Names(subjects) {
		declaration := scope.Declaration{Place: r.general(), Symbol: d.Symbol}
		if last.Op != expr.Dots {
			declaration.Range = [2]*expr.Expr{first, last}
			r.use(last)
		}
		r.timeline.Declare(cue.NameOf(subject), declaration)
	}
}

// signs gives the trait of a symbol that stands in each relation to zero.
var signs = map[claim.Relation]expr.Traits{claim.Less: expr.Positive, claim.LessEq: expr.NonNegative, claim.NotEqual: expr.NonZero}

// declareBound records 0 < λ, n > p and a, b ≥ 1.
func (r *reader) declareBound(s *step, d cue.Description) {
	less, more, relation := ordered(s.left.expr(), s.right.expr(), s.sign.Kind)
	if relation == claim.NotEqual && more.IsInt(0) {
		less, more = more, less
	}
	view := r.timeline.At(r.place)
	for _, a := range sidesOf(less) {
		for _, b := range sidesOf(more) {
			if a.IsInt(0) || a.Op == expr.Zeros {
				d.Traits = signs[relation]
				if old, _ := view.Declared(cue.NameOf(b)); old.Kind == expr.Matrix && relation != claim.NotEqual {
					d.Traits = expr.Square | expr.Symmetric | expr.Semidefinite
				}
				r.declare(b, d)
				continue
			}
			r.bound(a, b, relation, d.Source, r.inCase())
			// Vectors can differ, but only scalars are ordered.
			if relation == claim.NotEqual && !role.IsConstant(a) && !role.IsConstant(b) {
				continue
			}
			for _, side := range []*expr.Expr{a, b} {
				r.declareAll(side, cue.Description{Symbol: expr.Symbol{Kind: expr.Scalar, Source: d.Source}})
			}
		}
	}
}

func sidesOf(e *expr.Expr) []*expr.Expr {
	if names := cue.Names(e); len(names) > 0 {
		return names
	}
	return []*expr.Expr{e}
}

// ordered returns an inequality with its lesser side first.
func ordered(left, right *expr.Expr, sign tex.SignKind) (less, more *expr.Expr, relation claim.Relation) {
	switch sign {
	case tex.Less:
		return left, right, claim.Less
	case tex.LessEq:
		return left, right, claim.LessEq
	case tex.Greater:
		return right, left, claim.Less
	case tex.GreaterEq:
		return right, left, claim.LessEq
	}
	return left, right, claim.NotEqual
}

// traitEquations gives the trait that an equation in one symbol, here called X, amounts to.
var traitEquations = map[[2]string]expr.Traits{
	{"(T X)", "X"}:            expr.Square | expr.Symmetric,
	{"(mul (T X) X)", "I"}:    expr.Orthonormal,
	{"(mul (T X) X)", "1"}:    expr.Orthonormal,
	{"(norm X)", "1"}:         expr.Orthonormal,
	{"(pow (norm X) 2)", "1"}: expr.Orthonormal,
	{"(inv X)", "(T X)"}:      expr.Square | expr.Orthonormal,
	{"(pow X 2)", "X"}:        expr.Square | expr.Idempotent,
	{"(mul X X)", "X"}:        expr.Square | expr.Idempotent,
}

// traitOf returns the symbol and trait that left = right states, if it is in the table.
func traitOf(left, right *expr.Expr) (*expr.Expr, expr.Traits) {
	names := expr.Free(left, right)
	if len(names) != 1 {
		return nil, 0
	}
	as := map[string]*expr.Expr{names[0]: expr.Name("X")}
	a, b := left.Substitute(as).String(), right.Substitute(as).String()
	return expr.Name(names[0]), traitEquations[[2]string{a, b}] | traitEquations[[2]string{b, a}]
}
