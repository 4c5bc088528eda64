package infer

import (
	"slices"

	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
)

// A Statistic is a function of the unknown x. Its comment is the term that a coefficient c makes with it.
type Statistic uint8

const (
	Square        Statistic = iota // −½ xᵀcx
	Log                            // c log x, c log det x, or Σₖ c log xₖ with the index in c
	LogComplement                  // c log(1 − x)
	Linear                         // xᵀc, or tr(cx)
	Reciprocal                     // c/x, or tr(cx⁻¹)
	statistics
)

// A Part is a linear combination of statistics. A coefficient that is zero is nil, and Rest is free of the unknown.
type Part struct {
	Coefficients [statistics]*expr.Expr
	Rest         *expr.Expr
}

// A collector adds terms up by statistic.
type collector struct {
	hand.Symbols
	Unknown
	x     *expr.Expr
	terms [statistics][]*expr.Expr
	rest  []*expr.Expr
}

// Collect writes the sum of e over some plates as a Part. If it cannot, it returns the term at fault.
func Collect(s hand.Symbols, u Unknown, e *expr.Expr, over hand.Plates) (p Part, culprit *expr.Expr) {
	c := collector{Symbols: s, Unknown: u, x: u.X(), rest: []*expr.Expr{expr.Int(0)}}
	if culprit = c.add(e, expr.Int(1), over); culprit != nil {
		return p, culprit
	}
	for statistic, terms := range c.terms {
		if len(terms) > 0 {
			if sum := s.Merge(expr.Plus(terms...)); !sum.IsZero() {
				p.Coefficients[statistic] = sum
			}
		}
	}
	p.Rest = s.Plus(c.rest...)
	return p, nil
}

// Total adds parts.
func Total(s hand.Symbols, parts ...Part) (total Part) {
	total.Rest = expr.Int(0)
	for _, p := range parts {
		for statistic, c := range p.Coefficients {
			if sofar := total.Coefficients[statistic]; c != nil && sofar != nil {
				total.Coefficients[statistic] = s.NumberLast(s.Merge(expr.Plus(s.Spread(sofar), s.Spread(c))))
			} else if c != nil {
				total.Coefficients[statistic] = c
			}
		}
		total.Rest = s.Plus(total.Rest, p.Rest)
	}
	return total
}

// Map applies change to the coefficients and the rest.
func (p Part) Map(change func(*expr.Expr) *expr.Expr) Part {
	for statistic, c := range p.Coefficients {
		if c != nil {
			p.Coefficients[statistic] = change(c)
		}
	}
	p.Rest = change(p.Rest)
	return p
}

// Of returns the coefficient of a statistic of x, which is zero if the part has none.
func (p Part) Of(s hand.Symbols, statistic Statistic, x *expr.Expr) *expr.Expr {
	switch shape := s.Shape(x); {
	case p.Coefficients[statistic] != nil:
		return p.Coefficients[statistic]
	case statistic == Square:
		return hand.Zero(expr.Shape{Rows: shape.Rows, Cols: shape.Rows})
	case statistic == Linear || statistic == Reciprocal:
		return hand.Zero(shape)
	}
	return expr.Int(0)
}

// Kernel returns the terms of the part that depend on x.
func (p Part) Kernel(s hand.Symbols, x *expr.Expr) *expr.Expr {
	terms := []*expr.Expr{expr.Int(0)}
	for statistic, c := range p.Coefficients {
		if c != nil {
			terms = append(terms, Statistic(statistic).term(s, c, x))
		}
	}
	return s.Plus(terms...)
}

func (statistic Statistic) term(s hand.Symbols, c, x *expr.Expr) *expr.Expr {
	isMatrix, isScalar := !s.Shape(x).Cols.IsInt(1), s.IsScalar(x)
	if statistic == Square {
		return s.MinusHalf(s.Form(x, c, x))
	}
	// A coefficient whose terms are all negative, or all halved, gives that up.
	number, c := s.CommonNumber(c)
	switch {
	case statistic == Log && !isMatrix && !isScalar:
		k := model.Entries(s, x)
		return s.Sum(hand.Plates{k}, s.Times(number, c, hand.Log(model.Entry(s, x, k.Index))))
	case statistic == Log:
		return s.Beside(s.Times(number, c), model.LogVolume(s, x))
	case statistic == LogComplement:
		return s.Beside(s.Times(number, c), hand.Log(expr.Minus(expr.Int(1), x)))
	case statistic == Reciprocal:
		x = s.Inverse(x)
	}
	if isMatrix {
		return s.Times(number, expr.Fn(expr.Trace, s.Times(c, x)))
	}
	return s.Times(number, s.Form(x, expr.Int(1), c))
}

func (c *collector) put(statistic Statistic, coefficient *expr.Expr, over hand.Plates) {
	if slices.ContainsFunc(model.Parts(coefficient), func(e *expr.Expr) bool { return !e.IsZero() }) {
		c.terms[statistic] = append(c.terms[statistic], c.SumEach(over, coefficient))
	}
}

// add takes in weight·e summed over the plates, for a weight that is free of the unknown.
func (c *collector) add(e, weight *expr.Expr, over hand.Plates) (culprit *expr.Expr) {
	for _, t := range hand.Terms(e) {
		factors, free := c.Apart(t, c.In)
		if culprit = c.addProduct(factors, c.Times(weight, free), over); culprit != nil {
			return culprit
		}
	}
	return nil
}

func (c *collector) addProduct(factors []hand.Power, weight *expr.Expr, over hand.Plates) (culprit *expr.Expr) {
	if len(factors) == 0 {
		c.rest = append(c.rest, c.Sum(over, weight))
		return nil
	}
	base, exponent := factors[0].Base, factors[0].Exponent
	if len(factors) == 1 && exponent == 1 {
		return c.addFactor(base, weight, over)
	}
	// 1/(σ²/κ + σ²/N) is a multiple of 1/σ².
	for i, f := range factors {
		if shared, rest := c.Gather(f.Base, c.In); f.Base.Op == expr.Add && !c.In(rest) {
			return c.add(c.Times(product(slices.Delete(slices.Clone(factors), i, i+1)), product([]hand.Power{{Base: c.Times(shared, rest), Exponent: f.Exponent}})), weight, over)
		}
	}
	switch {
	case len(factors) == 1 && exponent == -1 && expr.Equal(base, c.x):
		c.put(Reciprocal, weight, over)
		return nil
	case len(factors) == 1 && exponent == 2:
		return c.addForm(base, expr.Int(1), base, weight, over)
	case len(factors) == 2 && exponent == 1 && factors[1].Exponent == 1:
		return c.addForm(base, expr.Int(1), factors[1].Base, weight, over)
	}
	return c.Times(product(factors))
}

func product(factors []hand.Power) *expr.Expr {
	var all []*expr.Expr
	for _, f := range factors {
		all = append(all, expr.New(expr.Pow, f.Base, expr.Int(max(f.Exponent, -f.Exponent))))
		if f.Exponent < 0 {
			all[len(all)-1] = expr.New(expr.Inverse, all[len(all)-1])
		}
	}
	return expr.Times(all...)
}

// addFactor takes in weight·e, where e is one scalar that depends on the unknown.
func (c *collector) addFactor(e, weight *expr.Expr, over hand.Plates) (culprit *expr.Expr) {
	switch {
	case e.Op == expr.Add:
		return c.add(e, weight, over)
	case e.Op == expr.Sum:
		return c.add(e.Args[0], weight, append(slices.Clone(over), hand.PlateOf(e)))
	case e.Is(expr.Log):
		return c.addLog(e, weight, over)
	case !c.Shape(c.x).Cols.IsInt(1) && e.Is(expr.Trace):
		_, word := c.Word(e.Args[0])
		if split := c.Trace(e.Args[0]); !expr.Equal(split, e) {
			return c.add(split, weight, over)
		}
		return c.addTrace(e, word, weight, over)
	case e.Op == expr.Mul:
		return c.addWord(e, weight, over)
	}
	return c.addForm(e, expr.Int(1), expr.Int(1), weight, over)
}

func (c *collector) addLog(e, weight *expr.Expr, over hand.Plates) (culprit *expr.Expr) {
	if split := c.Logs(e.Args[0], c.In); !expr.Equal(split, e) {
		return c.add(split, weight, over)
	}
	switch arg := e.Args[0]; {
	case expr.Equal(arg, c.x), arg.Is(expr.Det) && expr.Equal(arg.Args[0], c.x):
		c.put(Log, weight, over)
	case expr.Equal(arg, expr.Minus(expr.Int(1), c.x)):
		c.put(LogComplement, weight, over)
	case arg.Op == expr.Entry && expr.Equal(arg.Args[0], c.x) && over.Has(arg.Args[1].Name):
		own := model.Entries(c.Symbols, c.x).Index
		c.put(Log, Replace(weight, arg.Args[1], own), over.Without(hand.Plates{{Index: arg.Args[1]}}))
	default:
		return e
	}
	return nil
}

// addTrace takes in the trace of a word in which the unknown matrix, or its inverse, stands once.
func (c *collector) addTrace(whole *expr.Expr, word []*expr.Expr, weight *expr.Expr, over hand.Plates) (culprit *expr.Expr) {
	i := slices.IndexFunc(word, c.In)
	statistic, x := Linear, word[i]
	if x.Op == expr.Inverse {
		statistic, x = Reciprocal, x.Args[0]
	}
	if !expr.Equal(x, c.x) || slices.ContainsFunc(word[i+1:], c.In) {
		return whole
	}
	around := slices.Concat(word[i+1:], word[:i])
	c.put(statistic, c.Times(append(around, weight, hand.Identity(c.Shape(x).Rows))...), over)
	return nil
}

// addWord takes in a product of vectors and matrices that is a scalar.
func (c *collector) addWord(e, weight *expr.Expr, over hand.Plates) (culprit *expr.Expr) {
	word := e.Args
	// (σ²A + σ²B)⁻¹ is a multiple of 1/σ².
	for i, m := range word {
		if m.Op == expr.Inverse && m.Args[0].Op == expr.Add {
			if shared, rest := c.Gather(m.Args[0], c.In); !c.In(rest) && c.In(shared) {
				return c.add(c.Times(slices.Concat(word[:i], []*expr.Expr{c.Inverse(c.Times(shared, rest))}, word[i+1:])...), weight, over)
			}
		}
	}
	i := slices.IndexFunc(word, c.In)
	j := len(word) - 1
	for !c.In(word[j]) {
		j--
	}
	switch {
	case !c.Shape(c.x).Cols.IsInt(1):
		if i == 0 || j == len(word)-1 {
			return e
		}
		// xᵀΛx is tr(xxᵀΛ). The two ends of the word meet in an outer product.
		return c.addTrace(e, word, weight, over)
	case i == j:
		return c.addForm(e, expr.Int(1), expr.Int(1), weight, over)
	case slices.ContainsFunc(word[i+1:j], c.In):
		return e
	}
	left, right := c.Transpose(c.Times(word[:i+1]...)), c.Times(word[j:]...)
	return c.addForm(left, c.Times(word[i+1:j]...), right, weight, over)
}

// addForm takes in weight · leftᵀ M right, whose two ends must be affine in the unknown.
func (c *collector) addForm(left, m, right, weight *expr.Expr, over hand.Plates) (culprit *expr.Expr) {
	l, culprit := AffineIn(c.Symbols, c.Unknown, left)
	if culprit != nil {
		return culprit
	}
	// by returns weight · aᵀ M b, in which a scalar on the left may be a row on the right.
	by := func(number int64, a, b *expr.Expr) *expr.Expr {
		return c.Times(expr.Int(number), weight, c.Form(a, m, b))
	}
	n := len(l.Slopes)
	if !c.In(right) {
		c.put(Linear, hand.Blocks(n, 1, func(i, _ int) *expr.Expr { return by(1, l.Slopes[i], right) }), over)
		c.rest = append(c.rest, c.Sum(over, by(1, l.Offset, right)))
		return nil
	}
	if expr.Equal(left, right) {
		if !c.IsNegative(l.Slopes[slices.IndexFunc(l.Slopes, func(e *expr.Expr) bool { return !e.IsZero() })]) {
			l.Offset = c.Minus(hand.Zero(c.Shape(l.Offset)), l.Offset)
		} else {
			for i, slope := range l.Slopes {
				l.Slopes[i] = c.Negate(slope)
			}
		}
		// The form is now that of z − Hx.
		c.put(Square, hand.Blocks(n, n, func(i, j int) *expr.Expr { return by(-2, l.Slopes[i], l.Slopes[j]) }), over)
		c.put(Linear, hand.Blocks(n, 1, func(i, _ int) *expr.Expr { return by(-2, l.Slopes[i], l.Offset) }), over)
		c.rest = append(c.rest, c.Sum(over, by(1, l.Offset, l.Offset)))
		return nil
	}
	r, culprit := AffineIn(c.Symbols, c.Unknown, right)
	if culprit != nil || len(r.Slopes) != n {
		return expr.Times(c.Transpose(left), m, right)
	}
	c.put(Square, hand.Blocks(n, n, func(i, j int) *expr.Expr {
		return c.Merge(expr.Plus(by(-1, l.Slopes[i], r.Slopes[j]), c.Transpose(by(-1, l.Slopes[j], r.Slopes[i]))))
	}), over)
	c.put(Linear, hand.Blocks(n, 1, func(i, _ int) *expr.Expr {
		return c.Plus(by(1, l.Slopes[i], r.Offset), c.Transpose(by(1, l.Offset, r.Slopes[i])))
	}), over)
	c.rest = append(c.rest, c.Sum(over, by(1, l.Offset, r.Offset)))
	return nil
}

// An Affine is Σ Slopes[i]·xᵢ + Offset, with one slope for each part of an unknown, or one for them all.
type Affine struct {
	Slopes []*expr.Expr
	Offset *expr.Expr
}

// Slope returns the slopes side by side.
func (a Affine) Slope() *expr.Expr {
	return hand.Blocks(1, len(a.Slopes), func(_, j int) *expr.Expr { return a.Slopes[j] })
}

// AffineIn writes the column e as an affine function of u. If it cannot, it returns the term at fault.
func AffineIn(s hand.Symbols, u Unknown, e *expr.Expr) (a Affine, culprit *expr.Expr) {
	parts := u.Variables
	if whole := expr.Name("the stack"); len(parts) > 1 && !u.In(Replace(e, u.X(), whole)) {
		s[whole.Name] = expr.Symbol{Shape: s.Shape(u.X())}
		defer delete(s, whole.Name)
		e, parts = Replace(e, u.X(), whole), []*expr.Expr{whole}
	}
	a.Offset = e
	for _, x := range parts {
		var slope *expr.Expr
		if slope, a.Offset, culprit = s.Affine(a.Offset, x); culprit != nil {
			return a, culprit
		}
		if u.In(slope) {
			return a, e
		}
		a.Slopes = append(a.Slopes, slope)
	}
	return a, nil
}

// Map applies change to each slope.
func (a Affine) Map(change func(*expr.Expr) *expr.Expr) Affine {
	a.Slopes = expr.New(expr.Tuple, a.Slopes...).MapArgs(change).Args
	return a
}
