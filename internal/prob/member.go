package prob

import (
	"maps"
	"regexp"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/symbol"
)

// place matches a subscript that may be an index although no sum runs over it: 2, t, t+h−1.
var place = regexp.MustCompile(`^(?:\d|[` + symbol.Counters + `sTN](?:[-+](?:\d\d?|[a-z]))*)$`)

// withMembers reads W_t and W_{t−1} as members of one family, where a law or a probability treats them so,
// and θ_k as an entry of the column θ that has a law.
func withMembers(p claim.Problem) claim.Problem {
	families, columns := map[string]string{}, map[string]bool{}
	var random []*expr.Expr
	for _, law := range p.Model.Laws {
		random = append(random, law.Of...)
		if of := law.Of[0]; of.Op == expr.Sym && law.Value.Op == expr.Distribution && !p.Symbols[of.Name].Shape.IsScalar() {
			columns[of.Name] = true
		}
	}
	for _, m := range p.Model.Moments {
		random = append(random, m.Of.Args[0])
	}
	p.Any(func(e *expr.Expr) bool {
		if e.Op == expr.Prob {
			random = slices.Concat(random, e.Args[0].Args, e.Args[1].Args)
		}
		return false
	})
	for _, v := range random {
		switch v = v.Variable(); v.Op {
		case expr.Member:
			families[symbol.Ungrouped(v.Name)] = v.Name
		case expr.Sym:
			if term, ok := symbol.Of(v.Name).Term(); ok && term.Index != "" && families[term.Sequence.Key()] == "" {
				families[term.Sequence.Key()] = symbol.Grouped(term.Sequence.Key())
			}
		}
	}
	// The parameters of a law move with its index.
	for _, law := range p.Model.Laws {
		if own, ok := symbol.Of(law.Of[0].Name).Term(); ok && own.Index != "" {
			for _, name := range expr.Free(law.Value) {
				if term, ok := symbol.Of(name).Term(); ok && term.Index == own.Index && families[term.Sequence.Key()] == "" {
					families[term.Sequence.Key()] = symbol.Grouped(term.Sequence.Key())
				}
			}
		}
	}
	if len(families)+len(columns) == 0 {
		return p
	}
	symbols, renamed := maps.Clone(p.Symbols), map[string]bool{}
	var member func(e *expr.Expr) *expr.Expr
	member = func(e *expr.Expr) *expr.Expr {
		if e.Var != nil && e.Var.Op == expr.Sym && (isMarginal(e) || e.Op == expr.Sum) {
			return expr.Bind(e.Op, member(e.Var), e.MapArgs(member).Args...)
		}
		if whole := symbol.Ungrouped(e.Name); e.Op == expr.Member && len(e.Args) == 1 && columns[whole] && !e.Bold && !e.Raised && symbols[e.Name].Shape.IsScalar() && !slices.ContainsFunc(random, func(v *expr.Expr) bool { return v.Op == expr.Member && v.Name == e.Name }) {
			return expr.New(expr.Entry, expr.Name(whole), e.Args[0])
		}
		if e.Op != expr.Sym || len(e.Name) < len("x_{t}") {
			return e.MapArgs(member)
		}
		name := symbol.Of(e.Name)
		sub := name.Sub
		name.Sub = ""
		family := families[name.Key()]
		if family == "" || !place.MatchString(sub) || p.Any(func(n *expr.Expr) bool { return n.Op == expr.Deriv && n.Var.Name == e.Name }) {
			return e
		}
		index, _ := lower.Expr(sub)
		if _, known := symbols[family]; !known {
			symbols[family] = symbols[e.Name]
		}
		for _, counter := range expr.Free(index) {
			symbols[counter] = expr.Symbol{Kind: expr.Scalar, Shape: expr.ScalarShape(), Traits: expr.Integer | expr.Positive}
		}
		renamed[e.Name] = true
		return &expr.Expr{Op: expr.Member, Name: family, Args: []*expr.Expr{index}, Span: e.Span}
	}
	q := p.Map(member)
	// A variable of ∝ is varied by its name, which a member does not have.
	if q.Symbols = symbols; slices.ContainsFunc(p.Wrt, func(name string) bool { return renamed[name] }) {
		return p
	}
	rename := func(names []string) []string {
		names = slices.Clone(names)
		for i, name := range names {
			if term, ok := symbol.Of(name).Term(); ok && families[term.Sequence.Key()] != "" {
				names[i] = term.Sequence.Key()
			}
		}
		return names
	}
	q.Model.Random, q.Model.Uncorrelated, q.Model.Independent = rename(p.Model.Random), rename(p.Model.Uncorrelated), nil
	for _, names := range p.Model.Independent {
		q.Model.Independent = append(q.Model.Independent, rename(names))
	}
	return q
}

// withParentsApart renames the μ of μₖ | μ, which is another variable and not the list of them.
func withParentsApart(p claim.Problem) claim.Problem {
	for _, law := range p.Model.Laws {
		name := nameOf(law.Of[0])
		if law.Of[0].Op != expr.Member || law.Of[0].Name == name || law.Value.Op != expr.Distribution || !law.Value.Mentions(name) || p.Defines(name) {
			continue
		}
		apart := expr.Name(`\grave{` + name + "}")
		p.Symbols = maps.Clone(p.Symbols)
		p.Symbols[apart.Name] = p.Symbols[name]
		var rename func(e *expr.Expr) *expr.Expr
		rename = func(e *expr.Expr) *expr.Expr {
			switch {
			case e.Op == expr.Sym && e.Name == name:
				return apart
			case e.Var != nil:
				renamed := *e.MapArgs(rename)
				renamed.Var = rename(e.Var)
				return &renamed
			}
			return e.MapArgs(rename)
		}
		if p = p.Map(rename); slices.Contains(p.Wrt, name) {
			p.Wrt = slices.Clone(p.Wrt)
			p.Wrt[slices.Index(p.Wrt, name)] = apart.Name
		}
	}
	return p
}

// withSignedLags lets a lag that a case speaks of, such as the h of "if h = 0", be zero or negative.
func withSignedLags(p claim.Problem) claim.Problem {
	p.Any(func(e *expr.Expr) bool {
		if e.Op != expr.Event || !e.Args[1].IsConstant() {
			return false
		}
		for _, name := range expr.Free(e) {
			isLag := func(m *expr.Expr) bool {
				return m.Op == expr.Member && m.Args[0].Mentions(name) && len(expr.Free(m.Args[0])) > 1
			}
			if s := p.Symbols[name]; s.Traits.Has(expr.Integer) && p.Any(isLag) {
				s.Traits &^= expr.Positive | expr.NonNegative
				p.Symbols = maps.Clone(p.Symbols)
				p.Symbols[name] = s
			}
		}
		return false
	})
	return p
}

// withCopies reads X as one more of the Xᵢ, in a world where these are a sample.
func withCopies(p claim.Problem) claim.Problem {
	if p.Model.Supposed.Kind != claim.Sampled || p.Any(func(e *expr.Expr) bool { return e.Op == expr.Prob }) {
		return p
	}
	copies := map[string]*expr.Expr{}
	p.Any(func(e *expr.Expr) bool {
		if e.Op == expr.Member && len(e.Args) == 1 && e.Name != nameOf(e) && expr.Equal(p.Symbols[e.Name].Shape.Rows, p.Symbols[nameOf(e)].Shape.Rows) {
			copies[nameOf(e)] = e
		}
		return false
	})
	at := func(index *expr.Expr) func(*expr.Expr) *expr.Expr {
		values := map[string]*expr.Expr{}
		for name, member := range copies {
			values[name] = member.With(index)
		}
		return func(e *expr.Expr) *expr.Expr { return e.Substitute(values) }
	}
	model := claim.Problem{Left: p.Left, Right: p.Right, Model: p.Model}.Map(at(expr.Name(counter))).Model
	p = p.Map(at(expr.Int(0)))
	p.Model = model
	return p
}

// withFitsAsVariables reads f̂(x) in a moment as a random variable, where the step has it at one point only.
func withFitsAsVariables(p claim.Problem) claim.Problem {
	points := map[string][]*expr.Expr{}
	split := func(call *expr.Expr) (indices, point []*expr.Expr) {
		if len(call.Args) > 1 && subset(expr.Free(call.Args[0]), p.Counts()) || len(call.Args) > 1 && p.Symbols[call.Args[0].Name].Traits.Has(expr.Integer) {
			return call.Args[:1], call.Args[1:]
		}
		return nil, call.Args
	}
	p.Any(func(e *expr.Expr) bool {
		if e.Op == expr.Call && symbol.Of(e.Name).Accent == "hat" {
			_, point := split(e)
			points[e.Name] = append(points[e.Name], expr.New(expr.Tuple, point...))
		}
		return false
	})
	if len(points) == 0 || p.Any(func(e *expr.Expr) bool {
		return e.Op == expr.Prob || e.Var != nil && e.Op != expr.Sum || e.IsMoment() && (len(e.Conditions().Args) > 0 || e.Op != expr.Covariance && e.Args[2].Op != expr.None)
	}) {
		return p
	}
	return p.Map(func(e *expr.Expr) *expr.Expr {
		return e.Rewrite(func(n *expr.Expr) *expr.Expr {
			if all := points[n.Name]; n.Op != expr.Call || len(all) == 0 || slices.ContainsFunc(all, func(point *expr.Expr) bool { return !expr.Equal(point, all[0]) || point.Has(expr.Member) }) {
				return n
			}
			if indices, _ := split(n); indices != nil {
				return &expr.Expr{Op: expr.Member, Name: n.Name, Args: indices}
			}
			return expr.Name(n.Name)
		})
	})
}
