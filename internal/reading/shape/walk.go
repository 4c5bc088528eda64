package shape

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
)

// run unifies over the whole problem.
func (t *typer) run() (clash *Clash) {
	defer func() {
		if r := recover(); r != nil {
			var ok bool
			if clash, ok = r.(*Clash); !ok {
				panic(r)
			}
		}
	}()
	p := t.p
	for _, d := range p.Definitions {
		body := t.walk(d.Body)
		t.same(t.walk(d.Head), body, d.Head, d.Body, false)
	}
	for i, law := range p.Model.Laws {
		t.law = i
		t.walkLaw(law)
	}
	t.law = -1
	for _, m := range p.Model.Moments {
		if of, value := t.walk(m.Of), t.walk(m.Value); !value.isScalar() {
			t.same(of, value, m.Of, m.Value, false)
		}
	}
	left, right := t.walk(p.Left), t.walk(p.Right)
	if p.Left.Op == expr.Prob && p.Right.Op == expr.Distribution {
		t.walkLaw(claim.Law{Of: p.Left.Args[0].Args, Value: p.Right})
	} else {
		t.same(left, right, p.Left, p.Right, p.Relation == claim.Equal || p.Relation == claim.UpToConstant)
	}
	if p.Relation == claim.Less || p.Relation == claim.LessEq {
		t.narrow(left)
	}
	for _, c := range p.Classes {
		t.class(c)
	}
	for _, h := range p.Hypotheses {
		t.same(t.walk(h.Left), t.walk(h.Right), h.Left, h.Right, false)
	}
	if p.Limit != nil {
		t.walk(expr.Name(p.Limit.Var))
		t.walk(p.Limit.To)
	}
	// Nobody speaks of the column rank of a matrix that has to be square.
	for _, name := range t.names {
		if s, f := p.Symbols[name], t.forms[name]; s.Traits&(expr.FullColumnRank|expr.FullRowRank) != 0 && !s.Traits.Has(expr.Square) && s.Shape.Rows == nil && f.rows.root() == f.cols.root() {
			t.fail(func() string { return expr.UnicodeName(name) + " would have to be square" }, false, p.Right)
		}
	}
	return nil
}

// class gives all calls of a function, and its optimiser, one shape of argument.
func (t *typer) class(c claim.Class) {
	arguments := []*expr.Expr{c.Optimiser}
	t.p.Any(func(e *expr.Expr) bool {
		if e.Op == expr.Call && e.Name == c.Name {
			arguments = append(arguments, e.Args[len(e.Args)-1])
		}
		return false
	})
	arguments = slices.DeleteFunc(arguments, func(e *expr.Expr) bool { return e == nil || !e.Named() })
	for _, argument := range arguments {
		t.same(t.formOf(arguments[0]), t.formOf(argument), arguments[0], argument, false)
	}
	for _, part := range c.Parts() {
		if part == c.Optimiser {
			continue
		}
		if t.scalarAt(part); part != c.Optimum {
			t.imply(part, expr.Positive)
		}
	}
}

func (t *typer) walkLaw(law claim.Law) {
	value := t.walk(law.Value)
	for _, e := range slices.Concat(law.Of, law.Given) {
		f := t.walk(e)
		if law.Value.Op == expr.Distribution && len(law.Of) == 1 && e == law.Of[0] && e.Op != expr.Event {
			t.same(f, value, e, law.Value, false)
			t.support(e, law.Value)
		}
	}
}

func (t *typer) support(of, distribution *expr.Expr) {
	if family, _ := lexicon.FamilyOf(distribution.Name); of.Named() {
		t.implied[of.Name] |= rangeTraits[family.Support]
	}
}

func (t *typer) later(e *expr.Expr, f form) form {
	t.nodes = append(t.nodes, typedNode{e, f})
	return f
}

func (t *typer) walkAll(exprs []*expr.Expr) {
	for _, e := range exprs {
		t.walk(e)
	}
}

func (t *typer) walk(e *expr.Expr) form {
	switch e.Op {
	case expr.Num:
		if e.IsInt(0) {
			return t.later(e, t.free())
		}
	case expr.Sym:
		return t.formOf(e)
	case expr.Member:
		for _, index := range e.Args {
			t.index(index)
		}
		t.tieToMatrix(e)
		return t.formOf(e)
	case expr.Call:
		head := t.defined[e.Name]
		for i, arg := range e.Args {
			if f := t.walk(arg); head != nil && head.Op == expr.Call && len(head.Args) == len(e.Args) {
				t.same(t.parameter(head, i), f, head.Args[i], arg, false)
			}
		}
		return t.formOf(e)
	case expr.Identity, expr.Zeros, expr.Ones:
		return t.later(e, t.filled(e))
	case expr.Add:
		return t.sum(e)
	case expr.Neg:
		return t.walk(e.Args[0])
	case expr.Mul:
		return t.product(e)
	case expr.Div:
		t.scalarAt(e.Args[1])
		return t.walk(e.Args[0])
	case expr.Pow:
		if t.scalarAt(e.Args[1]); e.Args[1].Has(expr.Sym) && !e.Args[1].Has(expr.Div) {
			return t.later(e, t.squareAt(e.Args[0], false))
		}
		return t.squareAt(e.Args[0], false)
	case expr.Inverse:
		return t.squareAt(e.Args[0], true)
	case expr.Transpose:
		f := t.walk(e.Args[0])
		if e.Raised && f.isOpen() {
			*e = expr.Expr{Op: expr.Pow, Args: []*expr.Expr{e.Args[0], expr.Name("T")}, Span: e.Span}
			return t.walk(e)
		}
		return f.transposed()
	case expr.Apply:
		return t.applied(e)
	case expr.Entry:
		return t.entry(e)
	case expr.Block:
		return t.block(e)
	case expr.Cases:
		f := t.walk(e.Args[0])
		for i := 2; i < len(e.Args); i += 2 {
			t.same(f, t.walk(e.Args[i]), e.Args[0], e.Args[i], false)
		}
		for i := 1; i < len(e.Args); i += 2 {
			t.walk(e.Args[i])
		}
		return f
	case expr.Expect:
		t.conditions(e)
		return t.walk(e.Args[0])
	case expr.Variance:
		t.conditions(e)
		rows := t.columnAt(e.Args[0])
		return form{rows, rows}
	case expr.Covariance:
		t.walk(e.Args[2])
		return form{t.columnAt(e.Args[0]), t.columnAt(e.Args[1])}
	case expr.Distribution:
		return t.variate(e)
	case expr.Density:
		t.same(t.walk(e.Args[0]), t.walk(e.Args[1]), e.Args[0], e.Args[1], false)
		t.support(e.Args[0], e.Args[1])
	case expr.Divergence, expr.Event:
		t.compared(e)
	default:
		if e.Var != nil {
			return t.binder(e)
		}
		t.walkAll(e.Args)
	}
	return t.scalar()
}

// parameter types one parameter of a definition. The head is set aside meanwhile, since heads may call each other: f(g(x)), g(f(x)).
func (t *typer) parameter(head *expr.Expr, i int) form {
	delete(t.defined, head.Name)
	defer func() { t.defined[head.Name] = head }()
	return t.walk(head.Args[i])
}

func (t *typer) index(e *expr.Expr) {
	t.scalarAt(e)
	var room [4]string
	for _, name := range expr.AppendFree(room[:0], e) {
		t.implied[name] |= expr.Integer | expr.Positive
	}
}

// spread makes a vector of a number that is added to one which is worked on entry by entry, as in 1 − h ⊙ h.
func (t *typer) spread(term *expr.Expr, over form) *expr.Expr {
	ones := &expr.Expr{Op: expr.Ones}
	t.later(ones, over)
	return &expr.Expr{Op: expr.Mul, Args: []*expr.Expr{term, ones}, Span: term.Span}
}

func (t *typer) sum(e *expr.Expr) form {
	f := t.walk(e.Args[0])
	for i, term := range e.Args[1:] {
		g := t.walk(term)
		switch isNumber := func(e *expr.Expr) bool { return e.IsInt(1) || e.Op == expr.Neg && e.Args[0].IsInt(1) }; {
		case !t.entrywise || t.mode == Scalars:
		case i == 0 && isNumber(e.Args[0]) && g.rows.root().width == wide && g.cols.isOpen():
			e.Args[0], f = t.spread(e.Args[0], g), g
		case isNumber(term) && f.rows.root().width == wide && f.cols.isOpen():
			e.Args[i+1], g = t.spread(term, f), f
		}
		// Adding a scalar to every entry of a vector, or one row to every row, is common shorthand.
		spreads := func(a, b form) bool {
			return a.isScalar() && b.rows.root() != b.cols.root() || !a.isScalar() && (a.rows.isOne() && a.cols.root() == b.cols.root() || a.cols.isOne() && (a.rows.root() == b.rows.root() || !b.rows.isOne() && a.rows.root() == b.cols.root()))
		}
		t.same(f, g, e.Args[0], term, !spreads(f, g) && !spreads(g, f))
	}
	return f
}
