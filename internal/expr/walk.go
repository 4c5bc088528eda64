package expr

import "slices"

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
	return test(e) || slices.ContainsFunc(e.Args, func(a *Expr) bool { return a.Any(test) })
}

// Has reports whether e holds a node with one of these ops.
func (e *Expr) Has(ops ...Op) bool {
	return e.Any(func(n *Expr) bool { return slices.Contains(ops, n.Op) })
}

// MapArgs returns e with f applied to each argument, and e itself if none changes.
func (e *Expr) MapArgs(f func(*Expr) *Expr) *Expr {
	var args []*Expr
	for i, a := range e.Args {
		if b := f(a); b != a {
			if args == nil {
				args = slices.Clone(e.Args)
			}
			args[i] = b
		}
	}
	if args == nil {
		return e
	}
	return e.With(args...)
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
	var names, bound []string
	var visit func(*Expr)
	visit = func(e *Expr) {
		if e.Named() && !slices.Contains(bound, e.Name) && !slices.Contains(names, e.Name) {
			names = append(names, e.Name)
		}
		for i, a := range e.Args {
			if i == 0 && e.Bound() != "" {
				bound = append(bound, e.Bound())
				visit(a)
				bound = bound[:len(bound)-1]
			} else {
				visit(a)
			}
		}
	}
	for _, e := range exprs {
		visit(e)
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
		(a.Op != Num || a.Value.Cmp(b.Value) == 0) && Equal(a.Var, b.Var) && slices.EqualFunc(a.Args, b.Args, Equal)
}

// Size counts the nodes of e. A conjugate transpose is one.
func (e *Expr) Size() (size int) {
	e.Walk(func(n *Expr) bool {
		if !n.Is(Conjugate) || n.Args[0].Op != Transpose {
			size++
		}
		return true
	})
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
