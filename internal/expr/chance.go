package expr

import "slices"

// The signs of an Event that is made of others, or of a variable and a set. A complement is Sure without the event.
const (
	Both    = `\cap`
	Either  = `\cup`
	Without = `\setminus`
	In      = `\in`
	// Sure and Impossible name the two events that are not random.
	Sure       = `\Omega`
	Impossible = `\emptyset`
)

// WhiteNoise names the Tuple of a mean and a variance that WN(0, σ²) is read as.
const WhiteNoise = "white noise"

// TwoPoints names an Average over variables that are not normal, but take two values each.
const TwoPoints = "two points"

// IsCompound reports whether e is an event that is made of others.
func (e *Expr) IsCompound() bool {
	return e.Op == Event && slices.Contains([]string{Both, Either, Without}, e.Name)
}

// IsMoment reports whether e is a mean, a variance or a covariance.
func (e *Expr) IsMoment() bool { return e.Op == Expect || e.Op == Variance || e.Op == Covariance }

// ProbOf returns the probability or density name of some variables, given others.
func ProbOf(name string, of, given []*Expr) *Expr {
	return &Expr{Op: Prob, Name: name, Args: []*Expr{New(Tuple, of...), New(Tuple, given...)}}
}

// Variable returns the X of the event X = x, or else e.
func (e *Expr) Variable() *Expr {
	if e.Op == Event && e.Name == "=" {
		return e.Args[0]
	}
	return e
}

// Offset splits an index such as t − 1 into t and −1. The first is nil for a number.
func (e *Expr) Offset() (rest *Expr, by int64) {
	whole := func(n *Expr) bool { return n.Op == Num && n.Value.IsInt() && n.Value.Num().IsInt64() }
	switch {
	case whole(e):
		return nil, e.Value.Num().Int64()
	case e.Op == Neg && whole(e.Args[0]):
		return nil, -e.Args[0].Value.Num().Int64()
	case e.Op != Add:
		return e, 0
	}
	var terms []*Expr
	for _, term := range e.Args {
		rest, own := term.Offset()
		if by += own; rest != nil {
			terms = append(terms, rest)
		}
	}
	if len(terms) == 0 {
		return nil, by
	}
	return Plus(terms...), by
}

// Moved returns the index e + by, with its numbers folded.
func (e *Expr) Moved(by int64) *Expr {
	rest, own := e.Offset()
	number := Int(max(own+by, -own-by))
	if own+by < 0 {
		number = New(Neg, number)
	}
	switch {
	case rest == nil:
		return number
	case own+by == 0:
		return rest
	case rest.Op == Add:
		return Plus(append(slices.Clip(rest.Args), number)...)
	}
	return Plus(rest, number)
}

func (p printer) event(e *Expr) string {
	least := loosest
	if e.IsCompound() {
		least = open
	}
	return p.at(e.Args[0], least) + " " + p.command(e.Name) + " " + p.at(e.Args[1], least)
}

// HasLooseDots reports whether e has dots elsewhere than in a run of random variables, where they have a meaning.
func (e *Expr) HasLooseDots() bool {
	if e.Op == Prob || e.Op == Entropy {
		return false
	}
	if e.IsMoment() {
		return e.Args[0].HasLooseDots()
	}
	return e.Op == Dots || slices.ContainsFunc(e.Args, (*Expr).HasLooseDots)
}

// Varying returns the names in a list of outcomes, but for the indices, which say which variable is meant.
func (e *Expr) Varying() []string {
	return Free(e.Rewrite(func(n *Expr) *Expr {
		if n.Op == Member {
			return n.With()
		}
		return n
	}))
}
