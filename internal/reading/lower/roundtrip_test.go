package lower_test

import (
	"flag"
	"math/big"
	"os"
	"testing"

	"pgregory.net/rapid"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

// TestMain seeds rapid, unless the command line does.
func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.checks", "2000")
	os.Exit(m.Run())
}

// A shape is two sizes, each d, n or 1.
type shape [2]byte

var (
	scalar  = shape{'1', '1'}
	symbols = map[shape][]string{
		scalar:     {"a", "b", `\lambda`, `\sigma_{0}`},
		{'d', '1'}: {"u", `\mu_{0}`, `\bar{x}`},
		{'n', '1'}: {"y", `\hat{y}`},
		{'d', 'd'}: {"A", `\Sigma`, `\hat{\Sigma}_{0}`},
		{'n', 'n'}: {"C", `\Lambda`},
		{'d', 'n'}: {"U", `\Phi`},
	}
)

// A generator draws well-shaped expressions. indices holds those of the sums around the place being filled.
type generator struct {
	*rapid.T
	indices []string
}

func pick[T any](g generator, from ...T) T { return rapid.SampledFrom(from).Draw(g.T, "choice") }

func (g generator) leaf(s shape) *expr.Expr {
	if symbols[s] == nil {
		return expr.New(expr.Transpose, g.leaf(shape{s[1], s[0]}))
	}
	var leaves []*expr.Expr
	for _, name := range symbols[s] {
		leaves = append(leaves, expr.Name(name))
	}
	switch s {
	case scalar:
		leaves = append(leaves, expr.Int(2), expr.Int(10), expr.New(expr.Pi), &expr.Expr{Op: expr.Num, Value: big.NewRat(1, 4), Decimals: 2})
	case shape{'d', 'd'}:
		leaves = append(leaves, expr.New(expr.Identity))
	case shape{'d', '1'}:
		for _, i := range g.indices {
			leaves = append(leaves, &expr.Expr{Op: expr.Member, Name: "z", Args: []*expr.Expr{expr.Name(i)}})
		}
	}
	return pick(g, leaves...)
}

func (g generator) expr(s shape, depth int) *expr.Expr {
	if depth == 0 {
		return g.leaf(s)
	}
	of := func(s shape) *expr.Expr { return g.expr(s, depth-1) }
	k := pick[byte](g, 'd', 'n', '1')
	forms := []func() *expr.Expr{
		func() *expr.Expr { return g.leaf(s) },
		func() *expr.Expr { return expr.Plus(of(s), of(s)) },
		func() *expr.Expr { return expr.Minus(of(s), of(s)) },
		func() *expr.Expr { return expr.New(expr.Neg, of(s)) },
		func() *expr.Expr { return expr.Times(of(shape{s[0], k}), of(shape{k, s[1]})) },
		func() *expr.Expr { return expr.Times(of(scalar), of(shape{s[0], k}), of(shape{k, s[1]})) },
		func() *expr.Expr { return expr.New(expr.Div, of(s), of(scalar)) },
		func() *expr.Expr { return expr.New(expr.Transpose, of(shape{s[1], s[0]})) },
		func() *expr.Expr {
			index := string("ijklmr"[len(g.indices)])
			inner := generator{g.T, append(g.indices, index)}
			return expr.Bind(expr.Sum, expr.Name(index), inner.expr(s, depth-1), expr.Int(1), expr.Name("N"))
		},
	}
	if s[0] == s[1] {
		forms = append(forms,
			func() *expr.Expr { return expr.New(expr.Inverse, of(s)) },
			func() *expr.Expr { return expr.New(expr.Pow, of(s), pick(g, expr.Int(2), expr.Frac(1, 2))) })
	}
	if s == scalar {
		forms = append(forms,
			func() *expr.Expr { return expr.Fn(pick(g, expr.Trace, expr.Det, expr.Bars), of(shape{k, k})) },
			func() *expr.Expr { return expr.Fn(expr.Norm, of(shape{k, '1'})) },
			func() *expr.Expr { return expr.Fn(expr.Inner, of(shape{k, '1'}), of(shape{k, '1'})) },
			func() *expr.Expr { return expr.Fn(pick(g, expr.Log, expr.Exp, expr.Sqrt, expr.Sin), of(s)) })
	}
	return pick(g, forms...)()
}

// read takes the symbols as declared. Without that, σ(a + b) is rightly read as a call.
func read(text string) (*expr.Expr, *source.Error) {
	values := map[string]bool{}
	for _, names := range symbols {
		for _, name := range names {
			values[name] = true
		}
	}
	f := tex.Parse(text, 0, tex.NewMacros())
	if len(f.Statements) != 1 || len(f.Statements[0].Sides) != 1 {
		return nil, &source.Error{Message: "not a single expression"}
	}
	variants, err := lower.Survey(f.Statements, lower.Conventions{}).Side(f.Statements[0].Sides[0], lower.Context{Values: values})
	if err != nil {
		return nil, err
	}
	return variants[0].Expr, nil
}

func TestPrintingThenParsingIsTheIdentity(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := generator{T: t}
		e := g.expr(shape{pick[byte](g, '1', 'd', 'n'), pick[byte](g, '1', 'd', 'n')}, pick(g, 1, 2, 3, 4))
		text := expr.TeX(e)
		if back, err := read(text); err != nil || !expr.Equal(back, e) {
			t.Fatalf("%s\nprints as %s\nand reads as %s (error: %v)", e, text, back, err)
		}
	})
}
