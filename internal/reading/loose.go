package reading

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/cue"
)

// maxVariables is how many single symbols are tried as the variable when nothing names one.
const maxVariables = 4

// A variable is one candidate for what a constant is constant in.
type variable struct {
	names []string
	grade claim.Grade
}

// loosenings returns q, with a variable if it needs one, and the looser things that its sign may mean.
// log is set if the sides are the logarithm of a density.
func (s *step) loosenings(q question, log bool) []question {
	if q.Relation != claim.Equal {
		qs := s.inEachVariable(q)
		if q.Relation == claim.Proportional && (log || q.Right.Op == expr.Add) {
			q.Relation = claim.UpToConstant
			qs = append(qs, s.inEachVariable(q.graded(claim.Plain, "∝ between logarithms drops an added constant"))...)
		}
		return qs
	}
	// A chain that opens with ∝ may end by naming the distribution, with = for ∝.
	if s.previous != nil && s.chain.tie == claim.Proportional && q.Right.Op == expr.Density && !q.Left.Has(expr.Density, expr.Prob) {
		scaled := q.graded(claim.Guessed, "= stands for ∝ here")
		scaled.Relation, q.Whole = claim.Proportional, false
		return append([]question{q}, s.inEachVariable(scaled)...)
	}
	qs := s.numerals(q)
	loose := q
	loose.Relation = claim.UpToConstant
	left, right := s.withoutNamedConstant(q.Left, log), s.withoutNamedConstant(q.Right, log)
	switch subject := s.chain.subject.expr(); {
	case left != q.Left || right != q.Right:
		loose.Left, loose.Right = left, right
		qs[0].Whole = false
		return append(qs, s.inEachVariable(loose)...)
	case log && q.Right.Has(expr.Pi) && !s.topics.Has(cue.Loose):
		// An author who keeps 2π has dropped nothing.
	case q.Left.Op == expr.Deriv:
		// A constant that was dropped from a function is no part of its derivative.
	case log || s.topics.Has(cue.Loose) || subject != nil && subject.Op == expr.Call && q.Against != s.span && !q.Against.IsZero():
		for _, v := range s.inEachVariable(loose) {
			if v.Grade != claim.Plain && !s.topics.Has(cue.Loose) {
				v.Grade = claim.Stretched
			}
			grade := claim.Guessed
			// A side that keeps its normaliser, or any constant term if it is no log density, is meant exactly.
			// Words such as "dropping" overrule that, unless the variable is a guess too.
			keeps := s.keepsNormaliser(v.Right, v.Wrt) || !log && s.keepsConstant(v.Right, v.Wrt)
			if keeps && (!s.topics.Has(cue.Loose) || v.Grade != claim.Plain && !log) {
				grade = claim.Stretched
			} else if log {
				grade = claim.Plain
			}
			v = v.graded(grade, "")
			v.Guess = "terms free of " + expr.UnicodeNames(v.Wrt) + " are left out"
			v.Central = v.Central && v.Grade == claim.Plain
			qs = append(qs, v)
		}
		loose.Wrt = slices.DeleteFunc(expr.Free(q.Right), func(name string) bool { return s.isCount(q.Right, name) })
		if log {
			qs = append(qs, loose.graded(claim.Plain, "a number such as log 2π is left out"))
		} else if s.topics.Has(cue.Loose) && len(loose.Wrt) > 0 {
			loose.Central = false
			qs = append(qs, loose.graded(claim.Guessed, "terms free of all its symbols are left out"))
		}
	}
	return qs
}

// isCount reports whether name is declared a whole number, or ends a sum in e.
func (s *step) isCount(e *expr.Expr, name string) bool {
	d, _ := s.view.Declared(name)
	return d.Traits.Has(expr.Integer) || e.Any(func(n *expr.Expr) bool { return n.Op == expr.Sum && n.Args[2].Mentions(name) })
}

// keepsNormaliser reports whether e has a logarithm that is free of the variables.
func (s *step) keepsNormaliser(e *expr.Expr, wrt []string) bool {
	return e.Any(func(n *expr.Expr) bool {
		return n.Is(expr.Log) && !n.Has(expr.Prob) && !slices.ContainsFunc(wrt, func(name string) bool { return s.view.DependsOn(n, name) })
	})
}

func (s *step) keepsConstant(e *expr.Expr, wrt []string) bool {
	if e.Op != expr.Add {
		return densityIn(e) != nil || e.Is(expr.Log)
	}
	return slices.ContainsFunc(e.Args, func(term *expr.Expr) bool {
		return !slices.ContainsFunc(wrt, func(name string) bool { return s.view.DependsOn(term, name) })
	})
}

// withoutNamedConstant takes off the C of "… + C", a lone term that has no value and stands nowhere else in the side.
func (s *step) withoutNamedConstant(e *expr.Expr, log bool) *expr.Expr {
	if e.Op != expr.Add {
		return e
	}
	for _, term := range e.Args {
		rest := without(e, func(a *expr.Expr) bool { return a == term })
		if term.Op != expr.Sym || rest.Mentions(term.Name) || len(s.view.Definitions(term.Name)) > 0 {
			continue
		}
		d, _ := s.view.Declared(term.Name)
		if log || d.Qualities.Has(cue.Fixed) && d.Sentence >= s.view.Sentence || strings.HasPrefix(term.Name, "C") && d.Kind <= expr.Scalar && !term.Bold {
			return rest
		}
	}
	return e
}

func (s *step) inEachVariable(q question) []question {
	var qs []question
	var tried [][]string
	depends := func(name string) bool { return s.view.DependsOn(q.Left, name) || s.view.DependsOn(q.Right, name) }
	for _, v := range s.variables(q) {
		names := slices.DeleteFunc(slices.Clone(v.names), func(name string) bool { return !depends(name) })
		if len(names) == 0 || slices.ContainsFunc(tried, func(t []string) bool { return slices.Equal(t, names) }) {
			continue
		}
		tried = append(tried, names)
		posed := q
		if len(qs) > 0 || v.grade != claim.Plain {
			posed = q.graded(v.grade, "the variable is "+expr.UnicodeNames(names))
			posed.Central = q.Central && (v.grade < claim.Stretched || len(qs) == 0)
		}
		// A likelihood that is proportional to N(m, S) is so as a density of its parameter.
		if p := densityIn(q.Left); p != nil && q.Right.Op == expr.Distribution && len(names) == 1 && !p.Args[0].Mentions(names[0]) {
			posed.Right = &expr.Expr{Op: expr.Density, Args: []*expr.Expr{expr.Name(names[0]), q.Right}, Span: q.Right.Span}
		}
		posed.Wrt = names
		qs = append(qs, posed)
	}
	return qs
}

// variables lists the candidates: the one that is named, else the argument before the bar, else the one after it.
func (s *step) variables(q question) []variable {
	if s.order.wrt != nil {
		return []variable{{s.order.wrt, claim.Plain}}
	}
	var vs []variable
	own, other := claim.Plain, claim.Stretched
	if s.wrt.names != nil && s.wrt.Sentence == s.view.Sentence {
		vs, own = append(vs, variable{s.wrt.names, claim.Plain}), claim.Stretched
	}
	subject := s.chain.subject.expr()
	if subject != nil && subject.Is(expr.Log) {
		subject = subject.Args[0]
	}
	switch {
	case subject == nil:
	case subject.Op == expr.Prob:
		of, given := expr.Free(subject.Args[0]), expr.Free(subject.Args[1])
		inRight := slices.DeleteFunc(slices.Clone(of), func(name string) bool { return !q.Right.Mentions(name) })
		if s.near(cue.Likelihood) && own == claim.Plain || len(inRight) == 0 {
			other = claim.Guessed
		}
		vs = append(vs, variable{of, own}, variable{inRight, max(own, claim.Guessed)}, variable{given, other})
		if len(given) > 1 {
			vs = append(vs, variable{given[:1], other})
		}
	case subject.Op == expr.Call:
		vs = append(vs, variable{expr.Free(subject.Args...), own}, variable{expr.Free(subject.Args[:min(1, len(subject.Args))]...), max(own, claim.Guessed)})
	case subject.Op == expr.Density:
		vs = append(vs, variable{expr.Free(subject.Args[0]), own}, variable{expr.Free(subject.Args[1]), other})
	}
	if own != claim.Plain {
		return vs[:1]
	}
	if s.wrt.names != nil && s.wrt.Section == s.view.Section {
		grade := claim.Guessed
		if len(vs) == 0 {
			grade = claim.Plain
		}
		vs = append(vs, variable{s.wrt.names, grade})
	}
	if subject != nil && subject.Op == expr.Prob && (len(subject.Args[1].Args) > 0 || q.Relation != claim.Proportional) && slices.ContainsFunc(vs, func(v variable) bool { return v.grade == claim.Plain && slices.ContainsFunc(v.names, q.Right.Mentions) }) {
		return vs
	}
	// Where no left side shows the variable, any that both sides have will do.
	grade := claim.Guessed
	if subject != nil && slices.Contains([]expr.Op{expr.Prob, expr.Call, expr.Density}, subject.Op) {
		grade = claim.Stretched
	}
	common := slices.DeleteFunc(expr.Free(q.Right), func(name string) bool { return !q.Left.Mentions(name) || s.isCount(q.Left, name) })
	for _, name := range common[:min(len(common), maxVariables)] {
		vs = append(vs, variable{[]string{name}, grade})
	}
	return vs
}
