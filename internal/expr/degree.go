package expr

// Degree returns a bound on the degree of e in the named nodes that pass the test, and whether e is a polynomial in them.
func (e *Expr) Degree(variable func(*Expr) bool) (degree int, polynomial bool) {
	depends := func(n *Expr) bool { return n.Any(func(n *Expr) bool { return n.Named() && variable(n) }) }
	polynomial = true
	var of func(e *Expr) int
	most := func(args []*Expr) (degree int) {
		for _, a := range args {
			degree = max(degree, of(a))
		}
		return degree
	}
	of = func(e *Expr) (degree int) {
		switch {
		case e.Named() && variable(e):
			return 1
		case !depends(e):
			return 0
		case e.Op == Mul || e.Is(Inner) || e.Is(Hadamard) || e.Is(Kronecker):
			for _, a := range e.Args {
				degree += of(a)
			}
			return degree
		case e.Op == Pow && e.Args[1].Op == Num && e.Args[1].Value.IsInt() && e.Args[1].Value.Num().BitLen() < 5:
			power, base := int(e.Args[1].Value.Num().Int64()), e.Args[0]
			if power%2 == 0 && (base.Is(Norm) || base.Is(Abs)) && len(base.Args) == 1 {
				base = base.Args[0]
			}
			return power * of(base)
		case e.Op == Average && variable(e.Var):
			return 0
		case e.Op == Average:
			return of(e.Args[0]) + int(e.Args[3].Value.Num().Int64())*most(e.Args[1:3])
		case e.Op == Add || e.Op == Block || e.Is(Diag):
			return most(e.Args)
		case e.Op == Neg || e.Op == Transpose || e.Op == Sum || e.Op == Build || e.Op == Entry || e.Op == Div && !depends(e.Args[1]) || e.Is(Trace) || e.Is(Vec):
			return of(e.Args[0])
		}
		polynomial = false
		return 0
	}
	degree = of(e)
	return degree, polynomial
}

// IsDisplacement reports whether e is x − a.
func (e *Expr) IsDisplacement() bool {
	return e.Op == Add && len(e.Args) == 2 && e.Args[0].Op == Sym && e.Args[1].Op == Neg && !e.Args[1].Mentions(e.Args[0].Name)
}
