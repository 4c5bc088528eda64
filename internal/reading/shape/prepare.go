package shape

import (
	"maps"
	"sync"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/source"
)

// A typer infers the shapes of one problem, of which it holds a copy that it may change.
type typer struct {
	usage *Usage
	p     claim.Problem
	at    source.Span
	mode  Mode
	// alone is set if the rest of the note has no say in shapes.
	alone bool
	// flat is set if a matrix has been given a variance as its value, which puts the problem in one dimension.
	flat bool
	*hints
	forms map[string]form
	// names lists the keys of forms in order of first use, and keys gives the key that hints know each by.
	names []string
	keys  map[string]string
	sized map[string]*dim
	// values holds the definitions of symbols, and defined all the heads.
	values  map[string]*expr.Expr
	defined map[string]*expr.Expr
	// ranges holds the end of the range of each index that counts from 1.
	ranges map[string]*expr.Expr
	// bare holds the names that stand as symbols, the arguments of densities aside.
	bare  map[string]bool
	nodes []typedNode
	dims  []dim
	// law is the index of the law being typed, or -1.
	law int
}

// A typedNode is a node that depends on its final shape.
type typedNode struct {
	*expr.Expr
	form
}

// idle holds typers whose tables are empty. Every edit that is tried gets typed, and making tables would be most of that.
var idle = sync.Pool{New: func() any {
	return &typer{hints: newHints(), forms: map[string]form{}, keys: map[string]string{}, sized: map[string]*dim{}, values: map[string]*expr.Expr{},
		defined: map[string]*expr.Expr{}, ranges: map[string]*expr.Expr{}, bare: map[string]bool{}}
}}

// release ends the use of t. The message of its clash, if it met one, may still read its dims.
func (t *typer) release(clash *Clash) {
	if clash != nil {
		t.dims = t.dims[len(t.dims):]
	}
	*t.hints = hints{of: emptied(t.of), implied: emptied(t.implied)}
	*t = typer{hints: t.hints, forms: emptied(t.forms), keys: emptied(t.keys), sized: emptied(t.sized), values: emptied(t.values),
		defined: emptied(t.defined), ranges: emptied(t.ranges), bare: emptied(t.bare), names: t.names[:0], nodes: t.nodes[:0], dims: t.dims[:0]}
	idle.Put(t)
}

func emptied[V any](table map[string]V) map[string]V {
	clear(table)
	return table
}

func newTyper(u *Usage, p claim.Problem, at source.Span, mode Mode, alone bool) *typer {
	t := idle.Get().(*typer)
	t.usage, t.at, t.mode, t.alone, t.law = u, at, mode, alone, -1
	t.p = p
	t.p.Symbols = maps.Clone(p.Symbols)
	if t.p.Symbols == nil {
		t.p.Symbols = map[string]expr.Symbol{}
	}
	for _, d := range p.Definitions {
		t.defined[key(d.Head)] = d.Head
		t.flat = t.flat || d.Body.Op == expr.Pow && letter(d.Head.Name) == `\Sigma` && letter(d.Body.Args[0].Name) == `\sigma`
	}
	for _, e := range p.Exprs() {
		t.gather(e)
		e.Walk(func(n *expr.Expr) bool {
			if n.Op == expr.Sym {
				t.bare[n.Name] = true
			}
			return n.Op != expr.Prob
		})
	}
	t.p = t.p.Map(func(e *expr.Expr) *expr.Expr { return t.copyOf(e, p.Symbols) })
	for _, d := range t.p.Definitions {
		if d.Head.Op == expr.Sym {
			t.values[d.Head.Name] = d.Body
		} else {
			t.defined[d.Head.Name] = d.Head
		}
	}
	return t
}

// copyOf copies e, and decides for each x_i whether it is an entry of x or a member of a family.
func (t *typer) copyOf(e *expr.Expr, stated map[string]expr.Symbol) *expr.Expr {
	// Typing never changes these, which are half of all nodes.
	if e.Op == expr.Sym || e.Op == expr.None || e.Op == expr.Num && e.Decimals == 0 && !e.IsInt(0) {
		return e
	}
	c := e.Copy()
	for i, a := range c.Args {
		c.Args[i] = t.copyOf(a, stated)
	}
	if c.Var != nil {
		c.Var = t.copyOf(c.Var, stated)
	}
	if c.Op != expr.Member {
		return c
	}
	symbol, declared := stated[c.Name]
	grouped, ofMembers := key(e), t.usage.ofMembers[statement{c.Name, symbol.Source}]
	family, whole := t.of[grouped]|t.usage.of[grouped], t.of[c.Name]|t.usage.of[c.Name]
	entry := func(of expr.Expr, indices []*expr.Expr) *expr.Expr {
		return &expr.Expr{Op: expr.Entry, Args: append([]*expr.Expr{&of}, indices...), Span: e.Span}
	}
	sym := expr.Expr{Op: expr.Sym, Name: c.Name, Spelling: c.Spelling, Bold: c.Bold, Span: c.Span}
	wanted := map[int]expr.Kind{1: expr.Vector, 2: expr.Matrix}[len(c.Args)]
	switch {
	case len(c.Args) == 2 && (ofMembers && symbol.Kind == expr.Vector || c.Raised && family&(transposed|bold) != 0 && !c.Bold):
		return entry(*t.copyOf(e.With(e.Args[0]), stated), c.Args[1:])
	case t.defined[grouped] != nil || c.Raised || wanted == expr.AnyKind || ofMembers && symbol.Kind > expr.Scalar:
	case len(c.Args) == 1 && (c.Bold || family&(transposed|inMatrixPlace) != 0):
	case !ofMembers && symbol.Kind == wanted:
		return entry(sym, c.Args)
	case t.bare[c.Name] && (ofMembers || symbol.Kind == expr.AnyKind) && (len(t.usage.seen[c.Name]) > 0 || whole&(transposed|bold|inMatrixPlace) != 0) && isCapital(c.Name) == (wanted == expr.Matrix):
		if ofMembers {
			symbol.Kind, symbol.Shape = wanted, expr.Shape{}
			t.p.Symbols[c.Name] = symbol
		}
		return entry(sym, c.Args)
	}
	if t.bare[c.Name] {
		if c.Name = grouped; ofMembers {
			delete(t.p.Symbols, e.Name)
		}
	}
	if t.keys[c.Name] = grouped; ofMembers || declared && symbol.Kind == expr.AnyKind {
		t.p.Symbols[c.Name] = symbol
	} else {
		delete(t.p.Symbols, c.Name)
	}
	return c
}
