package advice

import (
	"maps"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/prob"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
	"github.com/mathvet/mathvet/internal/world"
)

// The limits on the quick look at one step. The budget is in the evaluator's operations.
const (
	maxNames  = 6
	maxWorlds = 3
	budget    = 150000
)

// A proposal is a directive, with the problems that a step would pose under it.
type proposal struct {
	words string
	// formula is set if it applies to that one alone.
	formula  source.Span
	problems []claim.Problem
}

// A subject is an unchecked step, with its likeliest worlds and its first few symbols.
type subject struct {
	*step.Step
	worlds []world.World
	names  []string
}

// proposers has a row for each thing that prose often leaves open.
var proposers = []func(subject) []proposal{subject.shapes, subject.namesakes, subject.variables, subject.limits}

// promising returns the directives under which a step looks true. A bug that it meets costs that advice only.
func promising(read *step.Step, s *report.Step) (found []proposal) {
	defer func() { _ = recover() }()
	if read.Force < step.Offered {
		return nil
	}
	if s.Missing != "" { // the check itself has tried the properties
		found = append(found, proposal{words: s.DirectiveWords})
	}
	names := expr.Free(read.Left.Expr(), read.Right.Expr())
	if read.Sign.Kind == tex.Tends { // the variable may stand in a definition only
		names = read.Unfolded(read.Left.Expr(), read.Right.Expr()).Free()
	}
	sub := subject{read, likeliest(read), names[:min(len(names), maxNames)]}
	left := judge.Budget(budget)
	looksTrue := func(p claim.Problem) bool {
		if left <= 0 {
			return false
		}
		typed, clash := read.Usage.Wide.Infer(p, read.Span, shape.General)
		if clash != nil {
			return false
		}
		readings, _ := prob.Resolve(typed)
		return slices.ContainsFunc(readings, func(r prob.Reading) bool { return left.Plausible(r.Problem) })
	}
	// What looks true as it stands is unchecked for a reason that a quick look cannot see.
	if slices.ContainsFunc(problemsOf(sub.worlds), looksTrue) {
		return found
	}
	for _, propose := range proposers {
		for _, p := range propose(sub) {
			if p.words != s.DirectiveWords && slices.ContainsFunc(p.problems, looksTrue) {
				found = append(found, p)
			}
		}
	}
	return found
}

func likeliest(s *step.Step) (worlds []world.World) {
	for w := range world.Of(s) {
		if w.Rank == world.Likely && w.Ask != world.WellFormed {
			worlds = append(worlds, w)
		}
		if len(worlds) == maxWorlds {
			break
		}
	}
	return worlds
}

func problemsOf(worlds []world.World) (problems []claim.Problem) {
	for _, w := range worlds {
		problems = append(problems, w.Problem)
	}
	return problems
}

// let proposes a kind for some names.
func (s subject) let(kind expr.Kind, names ...string) proposal {
	p := proposal{words: "let $" + strings.Join(names, ", ") + "$ be " + lexicon.Adjectives(expr.Symbol{Kind: kind}), problems: problemsOf(s.worlds)}
	for i := range p.problems {
		symbols := maps.Clone(p.problems[i].Symbols)
		for _, name := range names {
			known := symbols[name]
			if known.Kind = kind; kind == expr.Scalar {
				known.Shape = expr.ScalarShape()
			}
			symbols[name] = known
		}
		p.problems[i].Symbols = symbols
	}
	return p
}

// shapes gives each kind to each symbol that has none, and then makes scalars of all that may be.
func (s subject) shapes() (proposals []proposal) {
	unstated := slices.DeleteFunc(slices.Clone(s.names), func(name string) bool {
		d, _ := s.View.Declared(name)
		return d.Kind != expr.AnyKind
	})
	scalars := slices.DeleteFunc(slices.Clone(unstated), s.looksLarge)
	for _, name := range unstated {
		if slices.Contains(scalars, name) {
			proposals = append(proposals, s.let(expr.Scalar, name))
		}
		proposals = append(proposals, s.let(expr.Vector, name), s.let(expr.Matrix, name))
	}
	if len(scalars) > 1 {
		proposals = append(proposals, s.let(expr.Scalar, scalars...))
	}
	return proposals
}

// looksLarge reports whether a symbol is written as only a vector or a matrix would be.
// Much that is false holds for scalars, so to call it one would hide a slip.
func (s subject) looksLarge(name string) bool {
	return s.Any(func(e *expr.Expr) bool {
		large := e.Op == expr.Transpose && !e.Raised || e.Op == expr.Apply && slices.Contains([]expr.Func{expr.Trace, expr.Det, expr.Norm, expr.Inner, expr.Kronecker}, e.Func)
		return e.Name == name && e.Bold || large && e.Mentions(name)
	})
}

// namesakes frees a symbol of what other sections have said, or this one only suggests of it.
func (s subject) namesakes() (proposals []proposal) {
	for _, name := range s.names {
		p := proposal{words: "forget $" + name + "$"}
		for _, w := range s.worlds {
			recalled := slices.DeleteFunc(slices.Clone(w.Facts), func(f fact.Fact) bool {
				return nameOf(f) != name || s.View.IsSure(f) && f.From().Section == s.View.Section
			})
			if len(recalled) > 0 {
				p.problems = append(p.problems, w.Without(recalled...).Problem)
			}
		}
		proposals = append(proposals, p)
	}
	return proposals
}

// nameOf returns the name that a fact declares or defines, or "".
func nameOf(f fact.Fact) string {
	switch f := f.(type) {
	case *fact.Declaration:
		return f.Name
	case *fact.Value:
		if f.Defines != nil {
			return f.Defines.Head.Name
		}
	}
	return ""
}

// order proposes a directive that applies to the step's own formula.
func (s subject) order(words string, set func(*step.Order)) proposal {
	ordered := *s.Step
	set(&ordered.Order)
	return proposal{words, s.Formula, problemsOf(likeliest(&ordered))}
}

// variables names each symbol of both sides as the one that a constant is free of.
func (s subject) variables() (proposals []proposal) {
	for _, name := range s.names {
		if s.Relation() != claim.Equal && s.Wrt == nil && s.Right.Expr().Mentions(name) {
			proposals = append(proposals, s.order("wrt $"+name+"$", func(o *step.Order) { o.Wrt = []string{name} }))
		}
	}
	return proposals
}

// limits sends each symbol to infinity, and to zero.
func (s subject) limits() (proposals []proposal) {
	if s.Sign.Kind != tex.Tends && s.Sign.Kind != tex.Approx || s.Limit != nil {
		return nil
	}
	left, ends := s.Left.Expr(), []*expr.Expr{expr.Int(0), expr.New(expr.Infinity)}
	// A function that the note does not give does what it likes far away.
	if s.Any(func(e *expr.Expr) bool { return e.Op == expr.Call && len(s.View.Definitions(e.Name)) == 0 }) {
		ends = ends[:1]
	}
	for _, name := range s.names {
		// A limit is free of its variable, and ‖x‖ → ∞ takes one rather than states one.
		if s.Sign.Kind == tex.Tends && (s.Right.Expr().Mentions(name) || left.Size() <= 2 && left.Mentions(name)) {
			continue
		}
		for _, to := range ends {
			proposals = append(proposals, s.order("as $"+name+` \to `+expr.TeX(to)+"$", func(o *step.Order) { o.Limit = &claim.Limit{Var: name, To: to} }))
		}
	}
	return proposals
}
