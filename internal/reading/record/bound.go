package record

import (
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

func (r *Recorder) bound(less, more *expr.Expr, relation claim.Relation, origin fact.Origin) {
	r.Ledger.Add(&fact.Condition{Origin: origin, Standing: true, Hypothesis: claim.Hypothesis{Left: less, Right: more, Relation: relation}})
}

// declareBy records a relation that types or bounds its symbols.
func (r *Recorder) declareBy(s *step.Step) {
	left, right := s.Left.Expr(), s.Right.Expr()
	if left == nil || right == nil {
		return
	}
	d := cue.Description{Mood: s.Mood, Symbol: expr.Symbol{Source: s.Span}}
	switch s.Sign.Kind {
	case tex.In:
		r.declareIn(s, d)
	case tex.Succeeds, tex.SucceedsEq:
		d.Kind, d.Traits = expr.Matrix, expr.Square|expr.Symmetric|expr.Semidefinite
		if s.Sign.Kind == tex.Succeeds {
			d.Traits |= expr.Definite
		}
		if right.IsConstant() {
			r.declareAll(left, d)
		} else {
			r.leaveUnread(s.Span, "", expr.Free(left, right)...)
		}
	case tex.Independent:
		r.Ledger.Add(&fact.Group{Origin: r.stated(r.General(), s.Span), Names: expr.Free(left, right)})
		// The same sign says that two vectors are at right angles.
		r.leaveUnread(s.Span, "", expr.Free(left, right)...)
	case tex.Equals:
		r.declareList(left, right, d)
	default:
		r.declareBound(s, d)
	}
}

func (r *Recorder) declareIn(s *step.Step, d cue.Description) {
	subjects, set := s.Left.Expr(), s.Right.Expr()
	if s.Previous != nil {
		subjects = s.Chain.Subject.Expr()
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
	strictness := map[byte]claim.Relation{'[': claim.LessEq, '(': claim.Less, ']': claim.LessEq, ')': claim.Less}
	for _, subject := range expr.Names(subjects) {
		if !set.Args[0].Has(expr.Infinity) {
			r.bound(set.Args[0], subject, strictness[set.Name[0]], r.stated(r.General(), d.Source))
		}
		if !set.Args[1].Has(expr.Infinity) {
			r.bound(subject, set.Args[1], strictness[set.Name[len(set.Name)-1]], r.stated(r.General(), d.Source))
		}
	}
}

// declareList records i = 1, …, n and k = 0, 1, 2, …. Of any other list or set, it notes that it ties its subject.
func (r *Recorder) declareList(subjects, list *expr.Expr, d cue.Description) {
	if !list.IsList() || len(list.Args) < 2 || list.Args[0].Op != expr.Num || !list.Has(expr.Dots) {
		r.tie(subjects, d.Source)
		if list.IsList() {
			r.declareRange(expr.Names(expr.New(expr.Tuple, list.Args...)))
		}
		return
	}
	first, last := list.Args[0], list.Args[len(list.Args)-1]
	d.Kind, d.Traits = expr.Scalar, expr.Integer|expr.Positive
	if first.IsInt(0) {
		d.Traits = expr.Integer | expr.NonNegative
	}
	for _, subject := range expr.Names(subjects) {
		declaration := &fact.Declaration{Origin: r.stated(r.General(), d.Source), Name: expr.NameOf(subject), Symbol: d.Symbol}
		if last.Op != expr.Dots {
			declaration.Range = [2]*expr.Expr{first, last}
			r.Use(last)
		}
		r.Ledger.Add(declaration)
	}
}

// signs gives the trait of a symbol that stands in each relation to zero.
var signs = map[claim.Relation]expr.Traits{claim.Less: expr.Positive, claim.LessEq: expr.NonNegative, claim.NotEqual: expr.NonZero}

// declareBound records 0 < λ, n > p and a, b ≥ 1.
func (r *Recorder) declareBound(s *step.Step, d cue.Description) {
	less, more, relation := step.Ordered(s.Left.Expr(), s.Right.Expr(), s.Sign.Kind)
	if relation == claim.NotEqual && more.IsZero() {
		less, more = more, less
	}
	for _, a := range sidesOf(less) {
		for _, b := range sidesOf(more) {
			if a.IsZero() {
				d.Traits = signs[relation]
				switch old, _ := s.View.Declared(expr.NameOf(b)); {
				case old.Kind <= expr.Scalar || relation == claim.NotEqual:
				case old.Recalled && s.Mood == lexicon.Chosen && !symbol.Of(expr.NameOf(b)).IsCapital():
					d.Kind = expr.Scalar
				case old.Kind == expr.Matrix:
					d.Traits = expr.Square | expr.Symmetric | expr.Semidefinite
				}
				r.declare(b, d)
				continue
			}
			r.bound(a, b, relation, r.stated(r.InCase(), d.Source))
			// Vectors can differ, but only scalars are ordered.
			if relation == claim.NotEqual && !a.IsConstant() && !b.IsConstant() {
				continue
			}
			for _, side := range []*expr.Expr{a, b} {
				r.declareAll(side, cue.Description{Symbol: expr.Symbol{Kind: expr.Scalar, Source: d.Source}})
			}
		}
	}
}

func sidesOf(e *expr.Expr) []*expr.Expr {
	if names := expr.Names(e); len(names) > 0 {
		return names
	}
	return []*expr.Expr{e}
}
