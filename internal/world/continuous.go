package world

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// The offers in this file read the notation of a first course in probability: F and f, the standard normal Z, and antiderivatives.

// between returns the variable that a probability confines, and its bounds, each perhaps nil. v is nil for any other expression.
func between(p *expr.Expr) (v, low, high *expr.Expr) {
	if p.Op != expr.Prob || len(p.Args[0].Args) != 1 || len(p.Args[1].Args) > 0 {
		return nil, nil, nil
	}
	events := p.Args[0].Args
	if events[0].Op == expr.Event && events[0].Name == expr.Both {
		events = events[0].Args
	}
	isVariable := func(e *expr.Expr) bool {
		return e.Op == expr.Sym && (symbol.Of(e.Name).IsCapital() || e.Name == "z")
	}
	for _, e := range events {
		if e.Op != expr.Event || !slices.Contains([]string{"<", `\le`, ">", `\ge`}, e.Name) {
			return nil, nil, nil
		}
		own, bound, below := e.Args[0], e.Args[1], e.Name == "<" || e.Name == `\le`
		if !isVariable(own) || own.Name == "z" && isVariable(bound) {
			own, bound, below = bound, own, !below
		}
		if own.Is(expr.Bars) || !isVariable(own) || v != nil && v.Name != own.Name || below && high != nil || !below && low != nil ||
			slices.ContainsFunc(expr.Free(bound), func(name string) bool { return symbol.Of(name).IsCapital() && name != "F" }) {
			return nil, nil, nil
		}
		if v = own; below {
			high = bound
		} else {
			low = bound
		}
	}
	return v, low, high
}

// rise returns F(high) − F(low) for a distribution function F. An end that is nil or infinite is that of the line.
func rise(F func(*expr.Expr) *expr.Expr, low, high *expr.Expr) *expr.Expr {
	upper := expr.Int(1)
	if high != nil && high.Op != expr.Infinity {
		upper = F(high)
	}
	if low == nil || low.Op == expr.Neg && low.Args[0].Op == expr.Infinity {
		return upper
	}
	return expr.Minus(upper, F(low))
}

// withStandardNormal reads the chance that Z lies between some bounds through Φ.
func (s poser) withStandardNormal(_ question, full World) []World {
	if full.Relation != claim.Equal && full.Relation != claim.Rounded {
		return nil
	}
	phi := func(e *expr.Expr) *expr.Expr { return expr.Fn(expr.NormalCDF, e) }
	found := false
	worlds := rewritten(full, "Z is standard normal", func(e *expr.Expr) *expr.Expr {
		if v, low, high := between(e); v != nil && strings.EqualFold(v.Name, "z") {
			found = true
			return rise(phi, low, high)
		}
		if e.Op == expr.Call && e.Name == `\Phi` && len(e.Args) == 1 {
			return phi(e.Args[0])
		}
		return e
	})
	if !found {
		return nil
	}
	return withoutLaws(worlds)
}

func withoutLaws(worlds []World) []World {
	for i, w := range worlds {
		if !w.Left.HasChance() && !w.Right.HasChance() {
			worlds[i].Model = claim.Model{}
		}
	}
	return worlds
}

// withDistributionFunctions gives a variable X an arbitrary smooth distribution function F or F_X, whose derivative is f or f_X.
func (s poser) withDistributionFunctions(q question, _ World) []World {
	var variables []string
	named := false
	note := func(name string) {
		if name != "" && !slices.Contains(variables, name) {
			variables = append(variables, name)
		}
	}
	isCalled := func(e *expr.Expr, letter string) bool {
		n := symbol.Of(e.Name)
		return e.Op == expr.Call && len(e.Args) == 1 && n.Base == letter && n.Accent == "" && n.Sup == "" && n.Primes == 0
	}
	// f_X(t) is read as the density p(X = t), and f_X(x) as p(x).
	densityAt := func(e *expr.Expr) (variable string, at *expr.Expr) {
		if isCalled(e, "f") {
			return symbol.Of(e.Name).Sub, e.Args[0]
		}
		if e.Op != expr.Prob || len(e.Args[0].Args) != 1 || len(e.Args[1].Args) > 0 {
			return "", nil
		}
		if of := e.Args[0].Args[0]; of.Op == expr.Event && of.Name == "=" && of.Args[0].Op == expr.Sym && of.Span.IsZero() {
			return of.Args[0].Name, of.Args[1]
		} else if of.Op == expr.Sym && len(of.Name) == 1 && !symbol.Of(of.Name).IsCapital() {
			return strings.ToUpper(of.Name), of
		}
		return "", nil
	}
	bounded := false
	q.Any(func(e *expr.Expr) bool {
		if v, _, _ := between(e); v != nil {
			note(v.Name)
			bounded = true
		} else if isCalled(e, "F") {
			note(symbol.Of(e.Name).Sub)
			named, bounded = true, true
		} else if variable, at := densityAt(e); at != nil {
			note(variable)
			named = true
		}
		return false
	})
	if !named || !bounded || q.Relation != claim.Equal {
		return nil
	}
	cdf := func(variable string) func(*expr.Expr) *expr.Expr {
		if variable == "" && len(variables) == 1 {
			variable = variables[0]
		}
		return func(at *expr.Expr) *expr.Expr {
			return &expr.Expr{Op: expr.Call, Name: `\check{F}_{` + variable + "}", Args: []*expr.Expr{at}}
		}
	}
	var read func(e *expr.Expr) *expr.Expr
	read = func(e *expr.Expr) *expr.Expr {
		if v, low, high := between(e); v != nil {
			return rise(cdf(v.Name), low, high).MapArgs(read)
		}
		if isCalled(e, "F") {
			return rise(cdf(symbol.Of(e.Name).Sub), nil, read(e.Args[0]))
		}
		if e.Op == expr.Integral && e.Args[1].Op != expr.None {
			if variable, at := densityAt(e.Args[0]); at != nil && expr.Equal(at, e.Var) {
				return rise(cdf(variable), e.Args[1], e.Args[2])
			}
		}
		if variable, at := densityAt(e); at != nil {
			u := expr.Name(`\xi'`)
			return expr.Bind(expr.Deriv, u, cdf(variable)(u), read(at))
		}
		return e.MapArgs(read)
	}
	if q.Left, q.Right = read(q.Left), read(q.Right); q.Left.HasChance() || q.Right.HasChance() {
		return nil
	}
	return []World{s.set(q, undefined, false).aside().Supposing(Guessed, "the variable is continuous, with the distribution function F and the density f")}
}

// withLetterDensities reads f(x) as a density, in a step that has a mean or another density.
func (s poser) withLetterDensities(q question, _ World) []World {
	if !q.Left.HasChance() && !q.Right.HasChance() {
		return nil
	}
	return rewritten(s.set(q, undefined, false), "f is a density", func(e *expr.Expr) *expr.Expr {
		if e.Op == expr.Call && e.Name == "f" && len(expr.Names(expr.New(expr.Tuple, e.Args...))) == len(e.Args) {
			return expr.ProbOf("p", e.Args, nil)
		}
		return e
	})
}

// withAntiderivatives differentiates an equation between integrals that have no limits.
func (s poser) withAntiderivatives(q question, _ World) []World {
	var x *expr.Expr
	isOpen := func(e *expr.Expr) bool { return e.Op == expr.Integral && e.Args[1].Op == expr.None }
	if !q.Any(func(e *expr.Expr) bool { x = e.Var; return isOpen(e) }) || x.Op != expr.Sym || q.Relation != claim.Equal && q.Relation != claim.UpToConstant ||
		q.Left.HasChance() || q.Right.HasChance() || !q.Left.Mentions(x.Name) && !q.Right.Mentions(x.Name) {
		return nil
	}
	var slope func(e *expr.Expr) *expr.Expr
	slope = func(e *expr.Expr) *expr.Expr {
		varies := func(f *expr.Expr) bool { return f.Mentions(x.Name) || f.Has(expr.Integral) }
		switch {
		case !varies(e):
			return expr.Int(0)
		case isOpen(e) && expr.Equal(e.Var, x):
			return e.Args[0]
		case e.Op == expr.Add || e.Op == expr.Neg:
			return e.MapArgs(slope)
		case e.Op == expr.Mul && !slices.ContainsFunc(e.Args[:len(e.Args)-1], varies):
			last := len(e.Args) - 1
			return e.With(append(slices.Clone(e.Args[:last]), slope(e.Args[last]))...)
		}
		return expr.Bind(expr.Deriv, x, e, x)
	}
	if q.Left, q.Right, q.Relation, q.Wrt = slope(q.Left), slope(q.Right), claim.Equal, nil; q.Any(isOpen) {
		return nil
	}
	return []World{s.set(q, undefined, false).aside().Supposing(Guessed, "an integral with no limits is an antiderivative")}
}
