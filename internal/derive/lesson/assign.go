package lesson

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/numeric"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/symbol"
)

// A special case gives values to some symbols of a model.
type special struct {
	// equations are as the user wrote them, and news holds the symbols that they bring in.
	equations, news []*expr.Expr
	symbols         hand.Symbols
	// values is keyed by name; a member of a family is named as x_{1}.
	values map[string]*expr.Expr
	// totals gives the sum of a family, where the case has that or its mean.
	totals map[string]*expr.Expr
}

// readCase reads the equations of a special case. Their new symbols are reserved, so that no result takes their names.
func (w *writer) readCase(equations []string) (*special, error) {
	c := &special{symbols: maps.Clone(w.Symbols), values: map[string]*expr.Expr{}, totals: map[string]*expr.Expr{}}
	for _, text := range equations {
		left, right, err := sides(text, "=")
		if err != nil {
			return nil, fmt.Errorf(`cannot read %s as an equation such as \Sigma = I: %w`, text, err)
		}
		c.equations = append(c.equations, model.Relation(left, "=", right))
	}
	// An equation of the caller's replaces the note's for the same symbol.
	for _, e := range slices.Backward(w.Values) {
		if !slices.ContainsFunc(c.equations, func(own *expr.Expr) bool { return expr.Equal(own.Args[0], e.Args[0]) }) {
			c.equations = slices.Insert(c.equations, 0, e)
		}
	}
	// Sizes come first, since d = 1 makes room for scalars. A symbol that one equation brings in may be set by another.
	pending := slices.Clone(c.equations)
	rank := func(e *expr.Expr) int {
		if isCount(w.Model, baseOf(e.Args[0]).Name) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(pending, func(a, b *expr.Expr) int { return rank(a) - rank(b) })
	for len(pending) > 0 {
		i := max(0, slices.IndexFunc(pending, func(e *expr.Expr) bool { return c.knows(baseOf(e.Args[0]).Name) }))
		if err := c.assign(w.Model, pending[i]); err != nil {
			return nil, fmt.Errorf("cannot put %s: %w", expr.Unicode(pending[i]), err)
		}
		pending = slices.Delete(pending, i, i+1)
	}
	for _, e := range c.news {
		w.Symbols[e.Name] = c.symbols[e.Name]
		if c.symbols[e.Name].Traits.Has(expr.Definite) {
			w.Confine(e.Name, model.Definite)
		}
	}
	for _, f := range w.Factors {
		if err := c.inRange(f); err != nil && len(c.equations) > 0 {
			return nil, err
		}
	}
	return c, nil
}

// sides reads a relation whose left side is a symbol or its square.
func sides(text, sign string) (left, right *expr.Expr, err error) {
	text = strings.Trim(text, "$ ")
	at := strings.LastIndex(text, sign)
	if at < 0 {
		return nil, nil, fmt.Errorf("it has no %s", sign)
	}
	if left, err = lower.Expr(text[:at]); err != nil {
		return nil, nil, err
	}
	if baseOf(left).Op != expr.Sym && (left.Op != expr.Sum || left.Args[0].Op != expr.Member) {
		return nil, nil, errors.New("its left side must be a symbol, the square of one, or the sum of a family")
	}
	right, err = lower.Expr(text[at+len(sign):])
	return left, right, err
}

// baseOf returns σ for σ², and otherwise e.
func baseOf(e *expr.Expr) *expr.Expr {
	if e.Op == expr.Pow && e.Args[1].IsInt(2) {
		return e.Args[0]
	}
	return e
}

// isCount reports whether name is a size, or the end of a range.
func isCount(m *model.Model, name string) bool {
	return isSize(m.Symbols, name) || slices.ContainsFunc(m.Factors, func(f model.Factor) bool {
		return slices.ContainsFunc(f.Over, func(p hand.Plate) bool { return p.Last.Op != expr.Member && p.Last.Mentions(name) })
	})
}

func isSize(s hand.Symbols, name string) bool {
	for _, other := range s {
		if other.Shape.Rows != nil && (other.Shape.Rows.Mentions(name) || other.Shape.Cols.Mentions(name)) {
			return true
		}
	}
	return false
}

func (c *special) knows(name string) bool { _, ok := c.symbols[name]; return ok }

// assign records one equation, after checking that its value has the shape of its symbol.
func (c *special) assign(m *model.Model, equation *expr.Expr) error {
	left, right := equation.Args[0], equation.Args[1]
	if left.Op == expr.Sum {
		if _, ok := m.Variable(left.Args[0].Name); !ok || !right.IsConstant() {
			return errors.New("only the sum of a family of observations can be given, and only as a number")
		}
		c.totals[left.Args[0].Name] = right
		return nil
	}
	if square := model.Renamed(baseOf(left), func(n *symbol.Name) { n.Sup = "2" }); left.Op == expr.Pow && c.knows(square.Name) {
		left = square
	}
	name := baseOf(left).Name
	if err := c.admit(m, name); err != nil {
		return err
	}
	if isCount(m, name) {
		switch {
		case right.Op == expr.Sym && right.Name != name && isSize(m.Symbols, name) && isSize(m.Symbols, right.Name):
			right = c.apply(right)
		case right.Op != expr.Num || !right.Value.IsInt():
			return errors.New("it must be a whole number, or for a size another size")
		case right.IsZero() && isSize(m.Symbols, name):
			return errors.New("it is the size of a matrix; for no data, put the matrix that multiplies the unknown equal to 0")
		}
		c.set(name, right)
		return nil
	}
	value, err := c.typed(m, baseOf(left), right)
	if err != nil {
		return err
	}
	if value = c.apply(value); value.Mentions(name) || slices.ContainsFunc(m.Questions[0].Targets, value.Mentions) {
		return errors.New("its value must not depend on itself, or on the unknown")
	}
	if left.Op == expr.Pow {
		value = expr.Fn(expr.Sqrt, value)
	}
	c.set(name, value)
	return nil
}

// admit requires that name be a symbol of the model, a member of one of its families, or the mean of one.
func (c *special) admit(m *model.Model, name string) error {
	switch {
	case isUnobserved(m, name):
		return errors.New("that is the unknown")
	case c.values[name] != nil:
		return errors.New("it has a value already")
	case c.knows(name):
		return nil
	}
	own := symbol.Of(name)
	for _, family := range families(m) {
		plain := model.Subscripted(family, "").Name
		switch {
		case name == model.Accented(family, "bar").Name:
			c.symbols[name] = c.symbols[family.Name]
			c.useMean(m, family)
			return nil
		case model.Subscripted(expr.Name(name), "").Name != plain:
		case own.Sub != "" && strings.Trim(own.Sub, "0123456789") == "":
			c.symbols[name] = c.symbols[family.Name]
			return nil
		case own.Sub == family.Args[0].Name:
			return fmt.Errorf("give the members one at a time, as in %s_1", plain)
		}
	}
	return errors.New("the model has no such symbol")
}

// typed gives value the shape of a symbol. Symbols that are new are scalars if they can be.
func (c *special) typed(m *model.Model, name, value *expr.Expr) (*expr.Expr, error) {
	want := c.symbols.Shape(name)
	if value.Op == expr.Block && hand.IsArithmetic(value) {
		have := c.symbols.Shape(value)
		for _, pair := range [][2]*expr.Expr{{want.Rows, have.Rows}, {want.Cols, have.Cols}} {
			if size := c.apply(pair[0]); size.Op == expr.Sym {
				c.set(size.Name, pair[1])
			}
		}
		want = c.symbols.Shape(name)
	}
	for _, family := range families(m) {
		if mean := model.Accented(family, "bar").Name; value.Mentions(mean) && !c.knows(mean) {
			c.symbols[mean] = c.symbols[family.Name]
		}
	}
	if value.IsZero() {
		return hand.Zero(want), nil
	}
	misfit := fmt.Errorf("%s is %s", expr.Unicode(name), lexicon.Describe(c.symbols[name.Name]))
	if value.Has(expr.Identity) && want.Rows.Op == expr.Sym && want.Cols.Op == expr.Sym && want.Rows.Name != want.Cols.Name {
		// Only a square matrix can be a multiple of I.
		c.set(want.Rows.Name, want.Cols)
		c.equations = slices.Insert(c.equations, 0, model.Relation(want.Rows, "=", want.Cols))
		want.Rows = want.Cols
	}
	for _, mode := range []shape.Mode{shape.Scalars, shape.General} {
		p, clash := shape.Survey(nil).Infer(claim.Problem{Left: name, Right: value, Symbols: c.symbols}, source.Span{}, mode)
		if have := expr.ShapeOf(p.Right, p.Symbols); clash != nil || !expr.Equal(have.Rows, want.Rows) || !expr.Equal(have.Cols, want.Cols) {
			continue
		}
		for _, other := range expr.Free(p.Right) {
			if !c.knows(other) {
				added := expr.Symbol{Shape: p.Symbols[other].Shape}
				// What a covariance is built from is taken to be positive.
				if c.symbols[name.Name].Traits&(expr.Definite|expr.Positive) != 0 && expr.Equal(added.Shape.Rows, added.Shape.Cols) {
					added.Traits = definite(added.Shape)
				}
				c.symbols[other], c.news = added, append(c.news, model.Find(other, p.Right))
			}
		}
		return p.Right, nil
	}
	return nil, misfit
}

func definite(shape expr.Shape) expr.Traits {
	if shape.IsScalar() {
		return expr.Definite | expr.Positive
	}
	return expr.Definite | expr.Symmetric | expr.Square
}

// isUnobserved reports whether name is a variable that the question is not given.
func isUnobserved(m *model.Model, name string) bool {
	_, isVariable := m.Variable(name)
	return isVariable && !slices.Contains(m.Questions[0].Given, name) && !slices.Contains(m.Future, name)
}

// families returns one member of each family of the model that has one index, and is known or observed.
func families(m *model.Model) (members []*expr.Expr) {
	m.All().Walk(func(e *expr.Expr) bool {
		if e.Op == expr.Member && len(e.Args) == 1 && e.Args[0].Op == expr.Sym && !isUnobserved(m, e.Name) && model.Find(e.Name, members...) == nil {
			members = append(members, e)
		}
		return true
	})
	return members
}

// useMean has the sum of a family written as its count times its mean.
func (c *special) useMean(m *model.Model, family *expr.Expr) {
	for _, f := range m.Factors {
		if over := f.Over.Varying(family); len(over) == 1 {
			c.totals[family.Name] = expr.Times(over[0].Count(), model.Accented(family, "bar"))
		}
	}
}

// inRange requires that no value of the case put a parameter of a factor, or its variable, out of range. Only numbers can be ruled out.
func (c *special) inRange(f model.Factor) error {
	if f.Law == nil {
		return nil
	}
	family := model.FamilyOf(f.Law)
	for i, param := range append(slices.Clone(f.Law.Args), f.Of) {
		need := append(slices.Clone(family.Params), family.Support)[i]
		value := c.symbols.Tidy(c.apply(param))
		coefficient, word := c.symbols.Split(value)
		if need == model.Definite {
			if coefficient.IsZero() || c.symbols.IsNegative(coefficient) || hand.IsArithmetic(word) && !c.isDefinite(word) {
				return fmt.Errorf("the covariance %s would not be symmetric and positive definite; to send it to 0, use --limit", expr.Unicode(param))
			}
		} else if hand.IsArithmetic(value) && slices.ContainsFunc(slices.Concat(c.symbols.Exact(value)...), func(r *big.Rat) bool { return !need.Holds(r) }) {
			return fmt.Errorf("%s would be %s, which is out of range for a %s distribution", expr.Unicode(param), expr.Unicode(value), family.Title)
		}
	}
	return nil
}

func (c *special) isDefinite(e *expr.Expr) bool {
	m, err := numeric.Evaluate(claim.Problem{Left: e, Right: e, Symbols: c.symbols}, e, nil)
	return err == nil && mat.Equal(m, m.T()) && new(mat.Cholesky).Factorize(mat.NewSymDense(m.RawMatrix().Rows, m.RawMatrix().Data))
}
