package expr

import (
	"math/big"
	"slices"
)

// Walk calls visit on e and, where it returns true, on the arguments below.
func (e *Expr) Walk(visit func(*Expr) bool) {
	if visit(e) {
		for _, a := range e.Args {
			a.Walk(visit)
		}
	}
}

// Any reports whether some node of e passes the test.
func (e *Expr) Any(test func(*Expr) bool) bool {
	if test(e) {
		return true
	}
	for _, a := range e.Args {
		if a.Any(test) {
			return true
		}
	}
	return false
}

// Has reports whether e holds a node with one of these ops.
func (e *Expr) Has(ops ...Op) bool {
	if slices.Contains(ops, e.Op) {
		return true
	}
	for _, a := range e.Args {
		if a.Has(ops...) {
			return true
		}
	}
	return false
}

// MapArgs returns e with f applied to each argument, and e itself if none changes.
func (e *Expr) MapArgs(f func(*Expr) *Expr) *Expr {
	c := e
	for i, a := range e.Args {
		if b := f(a); b != a {
			if c == e {
				c = e.Copy()
			}
			c.Args[i] = b
		}
	}
	return c
}

// Rewrite applies f to every node, leaves first.
func (e *Expr) Rewrite(f func(*Expr) *Expr) *Expr {
	return f(e.MapArgs(func(a *Expr) *Expr { return a.Rewrite(f) }))
}

// Named reports whether e refers to one of the note's symbols, families or functions.
func (e *Expr) Named() bool { return e.Op == Sym || e.Op == Member || e.Op == Call }

// Bound returns the name that e binds in Args[0], or "".
func (e *Expr) Bound() string {
	if e.Var != nil && e.Var.Op == Sym {
		return e.Var.Name
	}
	return ""
}

// Free returns the names of the free symbols, families and functions, in order of first use.
func Free(exprs ...*Expr) []string {
	var room [24]string
	if names := AppendFree(room[:0], exprs...); len(names) > 0 {
		return append(make([]string, 0, len(names)), names...)
	}
	return nil
}

// AppendFree adds to names those of Free that it lacks.
func AppendFree(names []string, exprs ...*Expr) []string {
	var bound [8]string
	for _, e := range exprs {
		names = e.appendFree(names, bound[:0])
	}
	return names
}

func (e *Expr) appendFree(names, bound []string) []string {
	if e.Named() && !slices.Contains(bound, e.Name) && !slices.Contains(names, e.Name) {
		names = append(names, e.Name)
	}
	for i, a := range e.Args {
		if i == 0 && e.Bound() != "" {
			names = a.appendFree(names, append(bound, e.Bound()))
		} else {
			names = a.appendFree(names, bound)
		}
	}
	return names
}

// Mentions reports whether name is free in e.
func (e *Expr) Mentions(name string) bool {
	if e.Named() && e.Name == name {
		return true
	}
	for i, a := range e.Args {
		if (i > 0 || e.Bound() != name) && a.Mentions(name) {
			return true
		}
	}
	return false
}

// Substitute replaces each free Sym that has a value. It does not rename binders,
// so no value may mention a name that e binds around the place where it goes.
func (e *Expr) Substitute(values map[string]*Expr) *Expr {
	if v, ok := values[e.Name]; ok && e.Op == Sym {
		return v
	}
	if _, hidden := values[e.Bound()]; !hidden || e.Var == nil {
		return e.MapArgs(func(a *Expr) *Expr { return a.Substitute(values) })
	}
	inner := make(map[string]*Expr, len(values))
	for name, v := range values {
		if name != e.Bound() {
			inner[name] = v
		}
	}
	args := []*Expr{e.Args[0].Substitute(inner)}
	for _, a := range e.Args[1:] {
		args = append(args, a.Substitute(values))
	}
	return e.With(args...)
}

// Equal reports whether a and b are the same tree, spans, typefaces and inferred shapes aside.
func Equal(a, b *Expr) bool {
	if a == b || a == nil || b == nil {
		return a == b
	}
	return a.Op == b.Op && a.Name == b.Name && a.Func == b.Func && a.Cols == b.Cols &&
		(a.Op != Num || sameValue(a.Value, b.Value)) && Equal(a.Var, b.Var) && slices.EqualFunc(a.Args, b.Args, Equal)
}

// sameValue spares whole numbers the products that Cmp allocates.
func sameValue(a, b *big.Rat) bool {
	return a == b || a.Num().Cmp(b.Num()) == 0 && (a.IsInt() && b.IsInt() || a.Cmp(b) == 0)
}

// Size counts the nodes of e. A conjugate transpose is one.
func (e *Expr) Size() (size int) {
	if !e.Is(Conjugate) || e.Args[0].Op != Transpose {
		size++
	}
	for _, a := range e.Args {
		size += a.Size()
	}
	return size
}

// IsChance reports whether e is a probability or a moment.
func (e *Expr) IsChance() bool {
	return e.Op == Prob || e.Op == Expect || e.Op == Variance || e.Op == Covariance || e.Op == Divergence || e.Op == Entropy
}

// HasChance reports whether e speaks of probabilities or moments.
func (e *Expr) HasChance() bool { return e.Any((*Expr).IsChance) }

// Indices returns the indices of a Member or an Entry.
func (e *Expr) Indices() []*Expr {
	if e.Op == Entry {
		return e.Args[1:]
	}
	return e.Args
}

// Conditions returns the Tuple that a probability or a moment is given.
func (e *Expr) Conditions() *Expr {
	if e.Op == Covariance {
		return e.Args[2]
	}
	return e.Args[1]
}
