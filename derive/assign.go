package derive

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/numeric"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/source"
)

// A special case gives values to some symbols of a model.
type special struct {
	// equations are as the user wrote them, and news holds the symbols that they bring in.
	equations, news []*expr.Expr
	symbols         symbols
	// values is keyed by name; a member of a family is named as x_{1}.
	values map[string]*expr.Expr
}

// readCase reads the equations of a special case. Their new symbols are reserved, so that no result takes their names.
func (w *writer) readCase(equations []string) (*special, error) {
	c := &special{symbols: maps.Clone(w.symbols), values: map[string]*expr.Expr{}}
	for _, text := range equations {
		left, right, err := sides(text, "=")
		if err != nil {
			return nil, fmt.Errorf(`cannot read %s as an equation such as \Sigma = I: %w`, text, err)
		}
		c.equations = append(c.equations, relation(left, "=", right))
	}
	// Sizes come first, since d = 1 makes room for scalars. A symbol that one equation brings in may be set by another.
	pending := slices.Clone(c.equations)
	rank := func(e *expr.Expr) int {
		if w.isCount(baseOf(e.Args[0]).Name) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(pending, func(a, b *expr.Expr) int { return rank(a) - rank(b) })
	for len(pending) > 0 {
		i := max(0, slices.IndexFunc(pending, func(e *expr.Expr) bool { return c.knows(baseOf(e.Args[0]).Name) }))
		if err := c.assign(&w.Model, pending[i]); err != nil {
			return nil, fmt.Errorf("cannot put %s: %w", expr.Unicode(pending[i]), err)
		}
		pending = slices.Delete(pending, i, i+1)
	}
	for _, e := range c.news {
		w.symbols[e.Name] = c.symbols[e.Name]
	}
	for _, f := range w.factors() {
		if !c.isCovariance(c.symbols.tidy(c.apply(f.covariance))) {
			return nil, fmt.Errorf("the covariance %s would not be symmetric and positive definite; to send it to 0, use --limit", expr.Unicode(f.covariance))
		}
	}
	return c, nil
}

// sides reads a relation whose left side is a symbol or its square.
func sides(text, sign string) (left, right *expr.Expr, err error) {
	before, after, found := strings.Cut(strings.Trim(text, "$ "), sign)
	if !found {
		return nil, nil, fmt.Errorf("it has no %s", sign)
	}
	if left, err = lower.Expr(before); err != nil {
		return nil, nil, err
	}
	if baseOf(left).Op != expr.Sym {
		return nil, nil, errors.New("its left side must be a symbol, or the square of one")
	}
	right, err = lower.Expr(after)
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
func (m *Model) isCount(name string) bool {
	return m.symbols.isSize(name) || slices.ContainsFunc(m.data, func(f factor) bool { return f.over != nil && f.over.last.Mentions(name) })
}

func (s symbols) isSize(name string) bool {
	for _, symbol := range s {
		if symbol.Shape.Rows != nil && (symbol.Shape.Rows.Mentions(name) || symbol.Shape.Cols.Mentions(name)) {
			return true
		}
	}
	return false
}

func (c *special) knows(name string) bool { _, ok := c.symbols[name]; return ok }

// assign records one equation, after checking that its value has the shape of its symbol.
func (c *special) assign(m *Model, equation *expr.Expr) error {
	left, right := equation.Args[0], equation.Args[1]
	name := baseOf(left).Name
	if err := c.admit(m, name); err != nil {
		return err
	}
	if m.isCount(name) {
		switch {
		case right.Op == expr.Sym && right.Name != name && m.symbols.isSize(name) && m.symbols.isSize(right.Name):
			right = c.apply(right)
		case right.Op != expr.Num || !right.Value.IsInt():
			return errors.New("it must be a whole number, or for a size another size")
		case isZero(right) && m.symbols.isSize(name):
			return errors.New("it is the size of a matrix; for no data, put the matrix that multiplies the unknown equal to 0")
		}
		c.set(name, right)
		return nil
	}
	value, err := c.typed(m, baseOf(left), right)
	if err != nil {
		return err
	}
	if value = c.apply(value); value.Mentions(name) || value.Mentions(m.unknown.Name) {
		return errors.New("its value must not depend on itself, or on the unknown")
	}
	if left.Op == expr.Pow {
		value = expr.Fn(expr.Sqrt, value)
	}
	c.set(name, value)
	return nil
}

// admit requires that name be a symbol of the model, a member of one of its families, or the mean of one.
func (c *special) admit(m *Model, name string) error {
	switch {
	case name == m.unknown.Name:
		return errors.New("that is the unknown")
	case c.values[name] != nil:
		return errors.New("it has a value already")
	case c.knows(name):
		return nil
	}
	for _, f := range m.data {
		for _, family := range expr.Free(f.density()) {
			member := find(family, f.density())
			if member.Op != expr.Member {
				continue
			}
			script := strings.TrimSuffix(strings.TrimPrefix(name, family+"_{"), "}")
			switch {
			case name == barred(f.of).Name && family == f.of.Name, script != "" && strings.Trim(script, "0123456789") == "":
				c.symbols[name] = c.symbols[family]
				return nil
			case script == f.over.index.Name:
				return fmt.Errorf("give the members one at a time, as in %s_1", family)
			}
		}
	}
	return errors.New("the model has no such symbol")
}

// typed gives value the shape of a symbol. Symbols that are new are scalars if they can be.
func (c *special) typed(m *Model, symbol, value *expr.Expr) (*expr.Expr, error) {
	want := c.symbols.shape(symbol)
	if value.Op == expr.Block && isArithmetic(value) {
		have := c.symbols.shape(value)
		for _, pair := range [][2]*expr.Expr{{want.Rows, have.Rows}, {want.Cols, have.Cols}} {
			if size := c.apply(pair[0]); size.Op == expr.Sym {
				c.set(size.Name, pair[1])
			}
		}
		want = c.symbols.shape(symbol)
	}
	for _, f := range m.data {
		if mean := barred(f.of).Name; f.over != nil && value.Mentions(mean) && !c.knows(mean) {
			c.symbols[mean] = c.symbols[f.of.Name]
		}
	}
	if isZero(value) {
		return zero(want), nil
	}
	misfit := fmt.Errorf("%s is %s", expr.Unicode(symbol), lexicon.Describe(c.symbols[symbol.Name]))
	if value.Has(expr.Identity) && want.Rows.Op == expr.Sym && want.Cols.Op == expr.Sym && want.Rows.Name != want.Cols.Name {
		// Only a square matrix can be a multiple of I.
		c.set(want.Rows.Name, want.Cols)
		c.equations = slices.Insert(c.equations, 0, relation(want.Rows, "=", want.Cols))
		want.Rows = want.Cols
	}
	for _, mode := range []shape.Mode{shape.Scalars, shape.General} {
		p, clash := shape.Survey(nil).Infer(claim.Problem{Left: symbol, Right: value, Symbols: c.symbols}, source.Span{}, mode)
		if have := expr.ShapeOf(p.Right, p.Symbols); clash != nil || !expr.Equal(have.Rows, want.Rows) || !expr.Equal(have.Cols, want.Cols) {
			continue
		}
		for _, name := range expr.Free(p.Right) {
			if !c.knows(name) {
				added := expr.Symbol{Shape: p.Symbols[name].Shape}
				// What a covariance is built from is taken to be positive.
				if c.symbols[symbol.Name].Traits&(expr.Definite|expr.Positive) != 0 && expr.Equal(added.Shape.Rows, added.Shape.Cols) {
					added.Traits = definite(added.Shape)
				}
				c.symbols[name], c.news = added, append(c.news, find(name, p.Right))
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

// isCovariance reports whether e could be one. Only a formula in numbers can be ruled out.
func (c *special) isCovariance(e *expr.Expr) bool {
	p := c.symbols.factor(e)
	if p.number.Sign() <= 0 {
		return false
	}
	if len(p.word) != 1 || !isArithmetic(p.word[0]) {
		return true
	}
	m, err := numeric.Evaluate(claim.Problem{Left: e, Right: e, Symbols: c.symbols}, p.word[0], nil)
	return err == nil && mat.Equal(m, m.T()) && new(mat.Cholesky).Factorize(mat.NewSymDense(m.RawMatrix().Rows, m.RawMatrix().Data))
}
