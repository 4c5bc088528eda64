package expr

// An Optimum is a Min, Max, ArgMin or ArgMax taken apart.
//
// In the node, each constraint is a Cases around the objective that has no other case. After that
// argument may come a Set that is known by name only, or the first and last value of an index.
type Optimum struct {
	*Expr
	Objective *Expr
	// Constraints are Events.
	Constraints []*Expr
	Set         string
	First, Last *Expr
}

// IsOptimum reports whether e is an extreme value, or the place of one.
func (e *Expr) IsOptimum() bool { return e.Op == Min || e.Op == Max || e.IsOptimiser() }

// IsOptimiser reports whether e is the place of an extreme value.
func (e *Expr) IsOptimiser() bool { return e.Op == ArgMin || e.Op == ArgMax }

// OptimumOf takes e apart.
func OptimumOf(e *Expr) Optimum {
	o := Optimum{Expr: e, Objective: e.Args[0]}
	for o.Objective.Op == Cases && len(o.Objective.Args) == 2 && o.Objective.Args[1].Op == Event {
		o.Objective, o.Constraints = o.Objective.Args[0], append(o.Constraints, o.Objective.Args[1])
	}
	switch len(e.Args) {
	case 2:
		o.Set = e.Args[1].Name
	case 3:
		o.First, o.Last = e.Args[1], e.Args[2]
	}
	return o
}

// Maximises reports whether more is better.
func (o Optimum) Maximises() bool { return o.Op == Max || o.Op == ArgMax }

// IsAbstract reports whether the set or a function of the variable is not given, so that there is no optimum to compute.
func (o Optimum) IsAbstract() bool {
	return o.First == nil && (o.Set != "" || o.Args[0].Any(func(e *Expr) bool { return e.Op == Call && (e.Mentions(o.Var.Name) || e.Name == o.Var.Name) }))
}

// SubjectTo returns the optimum e under one more constraint.
func (e *Expr) SubjectTo(event *Expr) *Expr {
	return e.With(append([]*Expr{New(Cases, e.Args[0], event)}, e.Args[1:]...)...)
}

// Compare returns the Event a sign b.
func Compare(a *Expr, sign string, b *Expr) *Expr {
	return &Expr{Op: Event, Name: sign, Args: []*Expr{a, b}}
}
