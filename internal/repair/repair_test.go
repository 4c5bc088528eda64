package repair_test

import (
	"slices"
	"testing"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/repair"
)

var (
	scalar  = expr.Symbol{Kind: expr.Scalar, Shape: expr.ScalarShape()}
	square  = expr.Symbol{Kind: expr.Matrix, Shape: expr.Shape{Rows: expr.Name("n"), Cols: expr.Name("n")}}
	symbols = map[string]expr.Symbol{
		"a": scalar, "b": scalar, `\mu`: scalar, "A": square, "C": square,
		"S": {Kind: expr.Matrix, Shape: square.Shape, Traits: expr.Square | expr.Symmetric | expr.Definite},
	}
)

func parse(t *testing.T, src string) *expr.Expr {
	t.Helper()
	e, err := lower.Expr(src)
	if err != nil {
		t.Fatalf("%s: %v", src, err)
	}
	return e
}

func edits(t *testing.T, src string) []repair.Edit {
	context := repair.Context{Text: src, Symbols: symbols, Names: []*expr.Expr{expr.Name("b"), expr.Name(`\mu`), expr.Name("S")}}
	e := parse(t, src)
	return slices.AppendSeq(slices.Collect(repair.Edits(e, context, true)), repair.Edits(e, context, false))
}

// written returns src with the edit made, or "" if it cannot be written.
func written(src string, e repair.Edit) string {
	if e.Edit.IsZero() {
		return ""
	}
	return src[:e.Edit.Start] + e.Replacement + src[e.Edit.End:]
}

var cases = []struct {
	kind                 repair.Kind
	src, advice, written string
}{
	{repair.Sign, `a - b`, "with + here", `a + b`},
	{repair.Sign, `a + b`, "with − here", `a - b`},
	{repair.Sign, `-a b`, "without this minus", `a b`},
	{repair.Sign, `a + b`, "with a minus before this", `-\left(a + b\right)`},
	{repair.Inverse, `A^{-1}C`, "without this inverse", `A C`},
	{repair.Inverse, `(A + C) S`, "with this inverted", `(A + C)^{-1} S`},
	{repair.Inverse, `\frac{a}{b}`, "with this fraction upside down", `\frac{b}{a}`},
	{repair.Inverse, `\frac{1}{b}`, "with this multiplying, not dividing", ``},
	{repair.Factor, `\frac{1}{2} a`, "without this factor", ` a`},
	{repair.Factor, `\frac{a}{2}`, "without this divisor", ``},
	{repair.Factor, `a b`, "with a factor ½ here", `\frac{1}{2} a b`},
	{repair.Factor, `3 a`, "with a factor 2 here", `2 \cdot 3 a`},
	{repair.Power, `\mu^{2}a`, "without this square", `\mu a`},
	{repair.Power, `\sqrt{a}`, "without this root", ``},
	{repair.Power, `a b`, "with this squared", `a b^2`},
	{repair.Power, `(1 - a)^2`, "with the square inside the brackets", ``},
	{repair.Power, `1 + a^2`, "with the square outside the brackets", ``},
	{repair.Transpose, `A^{\mathsf{T}} C`, "without this transpose", `A C`},
	{repair.Transpose, `AC`, "with this transposed", `A^\top C`},
	{repair.Order, `A^T C`, "with Aᵀ and C swapped", `C A^T`},
	{repair.Symbol, `a + 2`, "with 3 here", `a + 3`},
	{repair.Symbol, `2 a`, "with b here", `2 b`},
	{repair.Symbol, `a b`, "without this", `a `},
	{repair.Symbol, `a`, "with a factor μ here", `\mu a`},
	{repair.Symbol, `a`, "with this divided by b", ``},
	{repair.Matrix, `A C`, "without this", `A `},
	{repair.Matrix, `A C`, "with S⁻¹ before this", `A S^{-1} C`},
}

func TestEachRuleProposesItsEdit(t *testing.T) {
	for _, c := range cases {
		var got []string
		for _, e := range edits(t, c.src) {
			if e.Kind == c.kind && e.Advice == c.advice {
				got = append(got, written(c.src, e))
			}
		}
		if !slices.Contains(got, c.written) {
			t.Errorf("%s, %s: got %q, want %q", c.src, c.advice, got, c.written)
		}
	}
}

func TestEditsThatCannotMatterAreNotProposed(t *testing.T) {
	for _, c := range []struct {
		src  string
		kind repair.Kind
	}{{`a b`, repair.Transpose}, {`S`, repair.Transpose}, {`a A`, repair.Order}, {`A A`, repair.Order}, {`0`, repair.Sign}, {`p(a \mid b)`, repair.Matrix}} {
		for _, e := range edits(t, c.src) {
			if e.Kind == c.kind {
				t.Errorf("%s: proposed %s", c.src, e.Expr)
			}
		}
	}
}

func TestHypotheses(t *testing.T) {
	p := claim.Problem{Left: parse(t, `a A`), Right: parse(t, `C S`), Symbols: symbols}
	got := map[string]repair.Hypothesis{}
	for h := range repair.Hypotheses(p) {
		got[h.String()] = h
	}
	for text, want := range map[string]bool{
		"A is symmetric": true, "A, C are symmetric": true, "a is positive": true, "C is positive definite": true,
		"A is orthonormal": true, "S is diagonal": true, "A is idempotent": true,
		"S is symmetric": false, "S is idempotent": false, "a is symmetric": false, "A is positive": false, "b is positive": false,
	} {
		if _, ok := got[text]; ok != want {
			t.Errorf("%q proposed: %v, want %v", text, ok, want)
		}
	}
	h := got["A is symmetric"]
	if h.Directive() != "let $A$ be symmetric" || h.Symbols["A"].Traits != expr.Symmetric || h.Symbols["C"].Traits != 0 || symbols["A"].Traits != 0 {
		t.Errorf("want A alone symmetric, and in a copy of the symbols; got %+v", h)
	}
}
