package claim

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// maxUnfolded bounds the nodes of the trees that unfolding writes out.
const maxUnfolded = 20000

// ErrTooLarge reports definitions that unfold past the limit.
var ErrTooLarge = fmt.Errorf("its definitions unfold past the limit of %d terms", maxUnfolded)

// Unfold returns p with every defined name replaced by its value in the sides, limit, hypotheses and model.
// Definitions are kept, with unfolded bodies, for the traits of the symbols that they define.
//
// A definition follows its variables: where S is defined by μ, the S in f(0), ∂S/∂μ or Σ_μ S has
// that other μ. Wrt and the limit's variable are coordinates and are never unfolded, nor are the
// variables of a Prob or a Law. A function named without arguments stands at its own parameters.
func (p Problem) Unfold() (Problem, error) {
	if len(p.Definitions) == 0 {
		return p, nil
	}
	u := unfolder{definitions: p.Definitions, symbols: p.Symbols}
	top := bindings{}
	for _, name := range p.Wrt {
		top[name] = expr.Name(name)
	}
	if p.Limit != nil {
		top[p.Limit.Var] = expr.Name(p.Limit.Var)
		p.Limit = &Limit{p.Limit.Var, u.unfold(p.Limit.To, top), p.Limit.Order}
	}
	p.Classes = mapped(p.Classes, func(c Class) Class { return c.mapped(func(e *expr.Expr) *expr.Expr { return u.unfold(e, top) }) })
	p.Left, p.Right = u.unfold(p.Left, top), u.unfold(p.Right, top)
	p.Hypotheses = slices.Clone(p.Hypotheses)
	for i, h := range p.Hypotheses {
		p.Hypotheses[i].Left, p.Hypotheses[i].Right = u.unfold(h.Left, top), u.unfold(h.Right, top)
	}
	p.Model.Laws = slices.Clone(p.Model.Laws)
	for i, law := range p.Model.Laws {
		own := maps.Clone(top)
		for _, name := range expr.Free(slices.Concat(law.Of, law.Given)...) {
			own[name] = expr.Name(name)
		}
		p.Model.Laws[i].Value = u.unfold(law.Value, own)
	}
	p.Model.Moments = slices.Clone(p.Model.Moments)
	for i, m := range p.Model.Moments {
		p.Model.Moments[i].Of, p.Model.Moments[i].Value = u.unfold(m.Of, top), u.unfold(m.Value, top)
	}
	p.Definitions = nil
	for _, d := range u.definitions {
		if d.Head.Op == expr.Sym && top[d.Head.Name] == nil && p.Symbols[d.Head.Name].Traits != 0 {
			p.Definitions = append(p.Definitions, Definition{d.Head, u.unfold(d.Head, top), d.Span})
		}
	}
	p.Symbols = u.symbols
	return p, u.err
}

// bindings gives the current value of each parameter, coordinate and bound variable.
type bindings map[string]*expr.Expr

type unfolder struct {
	definitions []Definition
	symbols     map[string]expr.Symbol
	open        []int // the definitions being written out
	nodes       int
	err         error
}

func (u *unfolder) unfold(e *expr.Expr, env bindings) *expr.Expr {
	if u.nodes++; u.nodes > maxUnfolded {
		u.err = ErrTooLarge
	}
	switch {
	case u.err != nil:
		return e
	case e.Op == expr.Prob:
		return e.MapArgs(func(list *expr.Expr) *expr.Expr { return u.outcomes(list, env) })
	case e.Op == expr.Entropy && e.Args[0].Op == expr.Given:
		return e.With(e.Args[0].MapArgs(func(list *expr.Expr) *expr.Expr { return u.outcomes(list, env) }))
	case e.Op == expr.Expect && e.Args[2].Op == expr.Sym:
		return e.With(u.unfold(e.Args[0], env), u.unfold(e.Args[1], env), e.Args[2])
	case e.Op == expr.Sym && env[e.Name] != nil:
		return u.reuse(env[e.Name], e)
	case e.Var != nil:
		return u.binder(e, env)
	}
	if inner := e.MapArgs(func(a *expr.Expr) *expr.Expr { return u.unfold(a, env) }); inner != e {
		if undone := undo(e, inner); undone != nil {
			return undone
		}
		e = inner
	}
	if value := env[memberKey(e, env)]; value != nil {
		return value
	}
	if !e.Named() || e.Op == expr.Member && env[e.Name] != nil {
		return e
	}
	for i, d := range u.definitions {
		if d.Head.Name != e.Name || slices.Contains(u.open, i) {
			continue
		}
		if inner, ok := match(d.Head, e, env); ok {
			u.open = append(u.open, i)
			body := u.unfold(d.Body, inner)
			u.open = u.open[:len(u.open)-1]
			return body
		}
	}
	return e
}

// outcomes puts the values of parameters into the arguments of a probability, and leaves its variables their names:
// where f(z) = p(z), f(k) is p(z = k).
func (u *unfolder) outcomes(list *expr.Expr, env bindings) *expr.Expr {
	indexed := func(v *expr.Expr) *expr.Expr {
		if v.Op != expr.Member {
			return v
		}
		return v.MapArgs(func(index *expr.Expr) *expr.Expr { return u.index(index, env) })
	}
	return list.MapArgs(func(e *expr.Expr) *expr.Expr {
		v := indexed(e.Variable())
		value := env[v.Name]
		switch {
		case e.Op == expr.Tuple || e.Op == expr.Build:
			// It is resolved already.
			return u.unfold(e, env)
		case e != e.Variable():
			return e.With(v, e.Args[1].Substitute(env))
		case v.Op == expr.Member:
			value = env[memberKey(v, env)]
		case v.Op != expr.Sym:
			return e.Substitute(env)
		}
		if value == nil || expr.Equal(value, v) {
			return v
		}
		return &expr.Expr{Op: expr.Event, Name: "=", Args: []*expr.Expr{v, value}}
	})
}

// index unfolds an index and folds its numbers, so that (t − 1) + 1 is t.
func (u *unfolder) index(e *expr.Expr, env bindings) *expr.Expr {
	if moved := e.Substitute(env); moved != e {
		return moved.Moved(0)
	}
	return e
}

// memberKey returns the name under which a member is bound as a parameter, or "" if no member of its family is.
func memberKey(e *expr.Expr, env bindings) string {
	if e.Op != expr.Member || env[e.Name+"#"] == nil {
		return ""
	}
	return e.MapArgs(func(index *expr.Expr) *expr.Expr { return index.Moved(0) }).String()
}

// undo cancels the root or exponential by which σ² = v and log f = g define σ and f,
// so that a rational claim stays rational. It returns nil if there is nothing to cancel.
func undo(written, e *expr.Expr) *expr.Expr {
	if len(written.Args) == 0 || !written.Args[0].Named() {
		return nil
	}
	switch arg := e.Args[0]; {
	case e.Is(expr.Log) && arg.Is(expr.Exp):
		return arg.Args[0]
	case e.Op == expr.Pow && arg.Is(expr.Sqrt):
		for _, half := range []int64{1, 2, 3} {
			power := arg.Args[0]
			if half > 1 {
				power = expr.New(expr.Pow, power, expr.Int(half))
			}
			if e.Args[1].IsInt(2 * half) {
				return power
			}
			if e.Args[1].Op == expr.Neg && e.Args[1].Args[0].IsInt(2*half) {
				return expr.New(expr.Inverse, power)
			}
		}
	}
	return nil
}

// reuse returns the value of a parameter, counting its nodes, since each use will be walked again.
func (u *unfolder) reuse(value, use *expr.Expr) *expr.Expr {
	if value.Op == expr.Sym && value.Name == use.Name {
		return use
	}
	value.Walk(func(*expr.Expr) bool { u.nodes++; return u.nodes <= maxUnfolded })
	return value
}

func (u *unfolder) binder(e *expr.Expr, env bindings) *expr.Expr {
	c, inner := *e, env
	if name := e.Bound(); name != "" {
		c.Var = u.uncaptured(e.Var, env)
		inner = maps.Clone(env)
		inner[name] = c.Var
	} else {
		c.Var = e.Var.MapArgs(func(a *expr.Expr) *expr.Expr { return u.unfold(a, env) })
	}
	c.Args = []*expr.Expr{u.unfold(e.Args[0], inner)}
	for _, a := range e.Args[1:] {
		c.Args = append(c.Args, u.unfold(a, env))
	}
	return &c
}

// uncaptured returns v, renamed if the value of some other parameter mentions it.
func (u *unfolder) uncaptured(v *expr.Expr, env bindings) *expr.Expr {
	captures := func(name string) bool {
		for param, value := range env {
			if param != v.Name && value.Mentions(name) {
				return true
			}
		}
		return false
	}
	name := v.Name
	for captures(name) {
		name += "''"
	}
	if name == v.Name {
		return v
	}
	if u.symbols != nil {
		u.symbols = maps.Clone(u.symbols)
		u.symbols[name] = u.symbols[v.Name]
	}
	return expr.Name(name)
}

// match binds the parameters of head to the arguments of use.
func match(head, use *expr.Expr, env bindings) (bindings, bool) {
	if use.Op == expr.Sym {
		return env, head.Op != expr.Member
	}
	if head.Op != use.Op || len(head.Args) != len(use.Args) {
		return nil, false
	}
	inner := maps.Clone(env)
	for i, param := range head.Args {
		if bind(param, use.Args[i], inner) != nil {
			return nil, false
		}
	}
	return inner, true
}

var errNoMatch = errors.New("the argument does not fit the parameter")

// bind fits one parameter, which may be a square (σ²), a shifted index (k + 1) or a column of symbols, to its argument.
func bind(param, arg *expr.Expr, env bindings) error {
	switch {
	case param.Op == expr.Sym:
		env[param.Name] = arg
	case param.Op == expr.Pow && param.Args[1].IsInt(2) && param.Args[0].Op == expr.Sym:
		if arg.Op == expr.Pow && arg.Args[1].IsInt(2) {
			return bind(param.Args[0], arg.Args[0], env)
		}
		env[param.Args[0].Name] = expr.Fn(expr.Sqrt, arg)
	case param.Op == expr.Block && param.Cols == 1:
		for i, p := range param.Args {
			entry := expr.New(expr.Entry, arg, expr.Int(int64(i+1)))
			if err := bind(p, entry, env); err != nil {
				return err
			}
		}
	case param.Op == expr.Member && arg.Op == expr.Member && param.Name == arg.Name && slices.ContainsFunc(expr.Free(param.Args...), func(index string) bool { return env[index] != nil }):
		// In αₜ(zₜ), the first parameter says which member the second is.
		member := param.Substitute(env)
		env[param.Name+"#"] = member
		env[memberKey(member, env)] = arg
	case param.Op == expr.Add && len(param.Args) == 2 && param.Args[0].Op == expr.Sym && param.Args[1].IsConstant() && expr.AffineOf(param) != nil && expr.AffineOf(arg) != nil:
		env[param.Args[0].Name] = expr.AffineOf(arg).Plus(expr.AffineOf(param.Args[1]), -1).Expr()
	case !expr.Equal(param, arg):
		return errNoMatch
	}
	return nil
}
