package world

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
)

// maxVariables is how many single symbols are tried as the variable when nothing names one.
const maxVariables = 4

// A variable is one candidate for what a constant is constant in.
type variable struct {
	names []string
	rank  Rank
}

func (s poser) inEachVariable(q question) []question {
	var qs []question
	var tried [][]string
	variables := s.variables(q)
	named := slices.ContainsFunc(variables, func(v variable) bool { return v.rank == Likely })
	depends := func(name string) bool { return s.View.DependsOn(q.Left, name) || s.View.DependsOn(q.Right, name) }
	for _, v := range variables {
		names := slices.DeleteFunc(slices.Clone(v.names), func(name string) bool { return !depends(name) })
		if len(names) == 0 || slices.ContainsFunc(tried, func(t []string) bool { return slices.Equal(t, names) }) {
			continue
		}
		tried = append(tried, names)
		posed := q
		if len(qs) > 0 || v.rank != Likely {
			posed = q.supposing(v.rank, "the variable is "+expr.UnicodeNames(names))
			sense := posed.Basis[len(posed.Basis)-1].(*fact.Sense)
			sense.Settle, sense.Likeliest = "wrt $"+strings.Join(names, ", ")+"$", v.rank < FarFetched
			posed.Central = q.Central && (v.rank < FarFetched || len(qs) == 0 || !named)
		}
		// A likelihood that is proportional to N(m, S) is so as a density of its parameter.
		if p := claim.DensityIn(q.Left); p != nil && q.Right.Op == expr.Distribution && len(names) == 1 && !p.Args[0].Mentions(names[0]) {
			posed.Right = &expr.Expr{Op: expr.Density, Args: []*expr.Expr{expr.Name(names[0]), q.Right}, Span: q.Right.Span}
		}
		posed.Wrt = names
		qs = append(qs, posed)
	}
	return qs
}

// variables lists the candidates: the one that is named, else the argument before the bar, else the one after it.
func (s poser) variables(q question) []variable {
	if s.Wrt != nil {
		return []variable{{s.Wrt, Likely}}
	}
	var vs []variable
	own, other := Likely, FarFetched
	if s.Variable.Names != nil && (s.Variable.Sentence == s.View.Sentence || s.Variable.Sentence == s.View.Sentence-1 && s.Variable.Paragraph == s.View.Paragraph && !s.Chain.Subject.Expr().Has(expr.Prob, expr.Call)) {
		vs, own = append(vs, variable{s.Variable.Names, Likely}), FarFetched
	}
	subject := s.Chain.Subject.Expr()
	if subject != nil && subject.Is(expr.Log) {
		subject = subject.Args[0]
	}
	switch {
	case subject == nil:
	case subject.Op == expr.Prob:
		of, given := subject.Args[0].Varying(), subject.Args[1].Varying()
		inRight := slices.DeleteFunc(slices.Clone(of), func(name string) bool { return !q.Right.Mentions(name) })
		if s.Near(lexicon.Likelihood) && own == Likely || len(inRight) == 0 {
			other = Guessed
		}
		vs = append(vs, variable{of, own}, variable{inRight, max(own, Guessed)}, variable{given, other})
		if len(given) > 1 {
			vs = append(vs, variable{given[:1], other})
		}
	case subject.Op == expr.Call:
		vs = append(vs, variable{expr.Free(subject.Args...), own}, variable{expr.Free(subject.Args[:min(1, len(subject.Args))]...), max(own, Guessed)})
	case subject.Op == expr.Density:
		vs = append(vs, variable{expr.Free(subject.Args[0]), own}, variable{expr.Free(subject.Args[1]), other})
	}
	if own != Likely {
		return vs[:1]
	}
	if s.Variable.Names != nil && s.Variable.Section == s.View.Section {
		rank := Guessed
		if len(vs) == 0 {
			rank = Likely
		}
		vs = append(vs, variable{s.Variable.Names, rank})
	}
	if subject != nil && subject.Op == expr.Prob && (len(subject.Args[1].Args) > 0 || q.Relation != claim.Proportional) && slices.ContainsFunc(vs, func(v variable) bool { return v.rank == Likely && slices.ContainsFunc(v.names, q.Right.Mentions) }) {
		return vs
	}
	// Where no left side shows the variable, any that both sides have will do.
	rank := Guessed
	if subject != nil && slices.Contains([]expr.Op{expr.Prob, expr.Call, expr.Density}, subject.Op) {
		rank = FarFetched
	}
	common := slices.DeleteFunc(expr.Free(q.Right), func(name string) bool { return !q.Left.Mentions(name) || s.isCount(q.Left, name) })
	// A term that is free of a guessed variable would pass whatever it is.
	checksAll := func(name string) bool { return s.eachTermDependsOn(q.Right, name) }
	good := slices.DeleteFunc(slices.Clone(common), func(name string) bool { return !checksAll(name) })
	for _, name := range good[:min(len(good), maxVariables)] {
		vs = append(vs, variable{[]string{name}, rank})
	}
	vs = append(vs, variable{common, rank})
	for _, name := range slices.DeleteFunc(slices.Clone(common[:min(len(common), maxVariables)]), checksAll) {
		vs = append(vs, variable{[]string{name}, FarFetched})
	}
	return vs
}

// eachTermDependsOn reports whether each term of e, with its brackets multiplied out, depends on name.
func (s poser) eachTermDependsOn(e *expr.Expr, name string) bool {
	depends := func(a *expr.Expr) bool { return s.eachTermDependsOn(a, name) }
	switch {
	case e.Op == expr.Add:
		return !slices.ContainsFunc(e.Args, func(a *expr.Expr) bool { return !depends(a) })
	case e.Op == expr.Mul:
		return slices.ContainsFunc(e.Args, depends)
	case e.Op == expr.Neg || e.Op == expr.Sum || e.Is(expr.Exp):
		return depends(e.Args[0])
	}
	return s.View.DependsOn(e, name)
}
