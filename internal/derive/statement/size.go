package statement

import (
	"maps"
	"slices"

	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// A size is a node of a union-find forest. The root holds the value, if one is known.
type size struct {
	parent *size
	value  *expr.Expr
}

func (s *size) root() *size {
	for s.parent != nil {
		s = s.parent
	}
	return s
}

// dims are rows and columns. Nil stands for 1.
type dims [2]*size

// A sizer ties together the sizes that the laws make equal.
type sizer struct {
	*reader
	kinds assignment
	dims  map[string]dims
	// filled holds the sizes of each I, 0 and 1, which are nodes of their own.
	filled map[*expr.Expr]dims
	law    *law
}

func (z *sizer) fresh(k kinds, stated expr.Shape) (d dims) {
	if k&(column|matrix) != 0 {
		d[0] = &size{value: stated.Rows}
	}
	if k&(row|matrix) != 0 {
		d[1] = &size{value: stated.Cols}
	}
	return d
}

func (z *sizer) tie(a, b *size) {
	if a == nil || b == nil {
		return
	}
	a, b = a.root(), b.root()
	switch {
	case a == b:
	case a.value == nil:
		a.parent = b
	case b.value == nil || expr.Equal(a.value, b.value):
		b.parent = a
	default:
		z.refuse(z.law.at, "it needs the sizes %s and %s to be equal", show(a.value), show(b.value))
	}
}

// want ties e to these dims, and returns a copy of e in which a 0 has become a vector or matrix where it must.
func (z *sizer) want(e *expr.Expr, d dims) *expr.Expr {
	if e.IsZero() {
		if d == (dims{}) {
			return expr.Int(0)
		}
		e = &expr.Expr{Op: expr.Zeros, Spelling: e.Spelling}
		z.filled[e] = d
		return e
	}
	e, own := z.walk(e)
	z.tie(own[0], d[0])
	z.tie(own[1], d[1])
	if e.Op == expr.Block && !slices.ContainsFunc(e.Args, func(cell *expr.Expr) bool { return !cell.IsZero() }) {
		return z.want(expr.Int(0), d)
	}
	return e
}

func (z *sizer) walk(e *expr.Expr) (*expr.Expr, dims) {
	e = e.With(slices.Clone(e.Args)...)
	all := make([]dims, len(e.Args))
	if e.Op != expr.Member {
		for i, a := range e.Args {
			e.Args[i], all[i] = z.walk(a)
		}
	}
	switch e.Op {
	case expr.Sym, expr.Member, expr.Call:
		return e, z.dims[e.Name]
	case expr.Identity, expr.Ones:
		d := z.fresh(z.kinds.of(e), e.Shape)
		z.tie(d[0], d[1])
		z.filled[e] = d
		return e, d
	case expr.Add:
		e.Args = slices.DeleteFunc(e.Args, (*expr.Expr).IsZero)
		widest := all[max(0, slices.IndexFunc(all, func(d dims) bool { return d != dims{} }))]
		for _, d := range all {
			z.tie(d[0], widest[0])
			z.tie(d[1], widest[1])
		}
		return expr.Plus(e.Args...), widest
	case expr.Mul:
		d := all[0]
		for _, next := range all[1:] {
			if d == (dims{}) {
				d = next
			} else if next != (dims{}) {
				z.tie(d[1], next[0])
				d[1] = next[1]
			}
		}
		return e, d
	case expr.Inverse:
		z.tie(all[0][0], all[0][1])
		return e, all[0]
	case expr.Neg, expr.Div, expr.Sum:
		return e, all[0]
	case expr.Transpose:
		return e, dims{all[0][1], all[0][0]}
	case expr.Block:
		if slices.ContainsFunc(all, func(d dims) bool { return d != dims{} }) {
			z.refuse(z.law.at, "blocks are read only in a joint Gaussian whose variable, mean and covariance are all in blocks")
		}
		return e, z.fresh(z.kinds.of(e), expr.Shape{Rows: expr.Int(int64(len(e.Args) / e.Cols)), Cols: expr.Int(int64(e.Cols))})
	case expr.Apply:
		switch {
		case e.Is(expr.Diag) && len(e.Args) > 1:
			return z.walk(hand.Symbols{}.BlockDiagonal(e.Args))
		case e.Is(expr.Diag):
			return e, dims{all[0][0], all[0][0]}
		case e.Is(expr.Softmax):
			return e, all[0]
		case e.Is(expr.Bars):
			e.Func = map[kinds]expr.Func{scalar: expr.Abs, column: expr.Norm, row: expr.Norm, matrix: expr.Det}[z.kinds.of(e.Args[0])]
		case e.Is(expr.Norm) && len(e.Args) == 1:
			return expr.Fn(expr.Sqrt, expr.Times(expr.New(expr.Transpose, e.Args[0]), e.Args[0])), dims{}
		}
	}
	return e, dims{}
}

func (z *sizer) walkLaw(l *law) {
	z.law = l
	if l.Law == nil {
		l.Formula, _ = z.walk(l.Formula)
		return
	}
	if l.Of.Op == expr.Block {
		z.walkJoint(l)
		return
	}
	if l.Is(model.Categorical) && z.kinds.of(l.Of) == column {
		// A one-hot vector counts the outcomes of one trial.
		l.Law = model.Multinomial.Law(expr.Int(1), l.Law.Args[0])
	}
	x, params := z.dims[l.Of.Name], slices.Clone(l.Law.Args)
	z.tie(x[0], x[1])
	if l.Is(model.Normal) && x[0] != nil && z.kinds.of(params[1]) == scalar {
		params[1] = expr.Times(params[1], expr.New(expr.Identity))
	}
	for i, r := range model.FamilyOf(l.Law).Params {
		d := map[model.Range]dims{model.Real: x, model.Definite: {x[0], x[0]}, model.Simplex: {x[0]}, model.Positive: {x[0]}}[r]
		params[i] = z.want(params[i], d)
	}
	l.Law = l.Law.With(params...)
}

func (z *sizer) walkJoint(l *law) {
	mean, spread, ok := blocksOf(l)
	if !ok {
		z.refuse(l.at, "write its mean and covariance in blocks, one for each variable")
	}
	n := spread.Cols
	rows := func(i int) *size { return z.dims[l.Of.Args[i].Name][0] }
	centre := hand.Blocks(n, 1, func(i, _ int) *expr.Expr {
		if mean == nil {
			return z.want(expr.Int(0), dims{rows(i)})
		}
		return z.want(mean.Args[i], dims{rows(i)})
	})
	blocks := hand.Blocks(n, n, func(i, j int) *expr.Expr { return z.want(hand.Cell(spread, i, j), dims{rows(i), rows(j)}) })
	if spread != l.Law.Args[1] {
		blocks = expr.New(expr.Inverse, blocks)
	}
	l.Law = model.Normal.Law(centre, blocks)
}

// inferShapes gives every symbol its shape, and names the sizes that the note does not.
func (r *reader) inferShapes() {
	z := &sizer{reader: r, kinds: r.inferKinds(), dims: map[string]dims{}, filled: map[*expr.Expr]dims{}}
	for name, k := range z.kinds {
		z.dims[name] = z.fresh(k, r.stated[name].Shape)
	}
	for _, l := range r.laws {
		z.walkLaw(l)
	}
	z.sizeLabels()
	shapeOf := func(d dims) expr.Shape { return expr.Shape{Rows: z.named(d[0]), Cols: z.named(d[1])} }
	// The unknowns name their sizes first.
	for _, name := range slices.Concat(r.Questions[0].Targets, expr.Free(r.all()), slices.Sorted(maps.Keys(z.dims))) {
		r.Symbols[name] = expr.Symbol{Shape: shapeOf(z.dims[name]), Traits: r.Symbols[name].Traits}
	}
	for e, d := range z.filled {
		e.Shape = shapeOf(d)
	}
	for i, l := range r.laws {
		if l.Law == nil {
			l.Formula = r.Symbols.Tidy(l.Formula)
			l.Log = r.Symbols.Tidy(r.Symbols.Logs(l.Formula, func(*expr.Expr) bool { return true }))
		} else {
			l.Law = l.Law.MapArgs(r.Symbols.Tidy)
		}
		r.Factors[i] = l.Factor
	}
}

// sizeLabels ties the length of a vector of probabilities to the number of components that its label picks from.
func (z *sizer) sizeLabels() {
	for _, l := range z.laws {
		if !l.Is(model.Categorical) && !l.Is(model.Multinomial) && !l.Is(model.Dirichlet) {
			continue
		}
		z.law = l
		_, d := z.walk(l.Law.Args[len(l.Law.Args)-1])
		for _, v := range z.Variables {
			picked := func(e *expr.Expr) bool {
				return e.Op == expr.Member && e.Name == v.Of.Name && e.Args[0].Name == l.Of.Name
			}
			if len(v.Over) == 1 && z.all().Any(picked) {
				z.tie(d[0], &size{value: v.Over[0].Last})
			}
		}
		if root := d[0].root(); root.value == nil && z.isUnused("K") {
			root.value = expr.Name("K")
			z.Symbols["K"] = expr.Symbol{Shape: expr.ScalarShape()}
		}
	}
}

func (z *sizer) isUnused(letter string) bool {
	_, isSize := z.Symbols[letter]
	return !isSize && !z.isCount(letter) && !slices.ContainsFunc(slices.Collect(maps.Keys(z.dims)), func(name string) bool {
		term, _ := symbol.Of(name).Term()
		return name == letter || term.Index == letter
	})
}

// named returns the value of a size, which is a new letter if nothing has given it one.
func (z *sizer) named(s *size) *expr.Expr {
	if s == nil {
		return expr.Int(1)
	}
	root := s.root()
	if root.value == nil {
		letters := []string{"d", "k", "m", "n", "r", "l", "D", "M", "L", "d_{1}", "d_{2}", "d_{3}", "d_{4}", "d_{5}", "d_{6}", "d_{7}", "d_{8}", "d_{9}"}
		i := slices.IndexFunc(letters, z.isUnused)
		if i < 0 {
			fail("the model has too many sizes; state those that are equal")
		}
		root.value = expr.Name(letters[i])
	}
	for _, name := range expr.Free(root.value) {
		z.Symbols[name] = expr.Symbol{Shape: expr.ScalarShape()}
		z.Confine(name, model.Size)
	}
	return root.value
}
