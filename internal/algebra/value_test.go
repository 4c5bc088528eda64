package algebra

import (
	"flag"
	"fmt"
	"os"
	"testing"

	"pgregory.net/rapid"

	"github.com/mathvet/mathvet/internal/algebra/ring"
	"github.com/mathvet/mathvet/internal/expr"
)

// TestMain fixes the seed; the command line can still choose another.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "400", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// leaves lists expressions by their rows and columns, with %s for an index.
var leaves = map[string][]string{
	"11": {"a", "s", "N", "2", "-1/3", "(at b %s)"},
	"d1": {"u", "v", "(at x %s)"},
	"n1": {"y", "(at y %s)"},
	"dd": {"A", "G", "S", "Id", "(at B %s)"},
	"nn": {"M", "R", "In"},
	"nd": {"X", "V"},
}

// random draws a well-shaped expression in the notation of parse. Any of indices may occur in it.
func random(t *rapid.T, rows, cols string, depth int, indices []string) string {
	sub := func(rows, cols string) string { return random(t, rows, cols, depth-1, indices) }
	if depth == 0 {
		if leaves[rows+cols] == nil {
			return "(T " + random(t, cols, rows, 0, indices) + ")"
		}
		text := rapid.SampledFrom(leaves[rows+cols]).Draw(t, "leaf")
		if text[0] == '(' {
			return fmt.Sprintf(text, rapid.SampledFrom(indices).Draw(t, "index"))
		}
		return text
	}
	via := rapid.SampledFrom([]string{"d", "1", "n"}).Draw(t, "size")
	switch op := rapid.SampledFrom([]string{"*", "+", "inv", "sum", "-", "T", "scale", "/", "tr", "det", "leaf"}).Draw(t, "op"); {
	case op == "+" || op == "-":
		return fmt.Sprintf("(%s %s %s)", op, sub(rows, cols), sub(rows, cols))
	case op == "scale":
		return fmt.Sprintf("(* %s %s)", sub("1", "1"), sub(rows, cols))
	case op == "/":
		return fmt.Sprintf("(/ %s %s)", sub(rows, cols), sub("1", "1"))
	case op == "T":
		return "(T " + sub(cols, rows) + ")"
	case op == "sum":
		index := rapid.SampledFrom([]string{"i", "j"}).Draw(t, "index")
		return fmt.Sprintf("(sum %s %s)", index, random(t, rows, cols, depth-1, append([]string{index}, indices...)))
	case op == "inv" && rows == cols:
		return "(inv " + sub(rows, cols) + ")"
	case (op == "tr" || op == "det") && rows+cols == "11":
		return fmt.Sprintf("(%s %s)", op, sub(via, via))
	case op == "leaf":
		return random(t, rows, cols, 0, indices)
	}
	return fmt.Sprintf("(* %s %s)", sub(rows, via), sub(via, cols))
}

// normalForm returns e as a proof would see it, after a few rounds of completion that the kernel checks.
func normalForm(e *expr.Expr) (normal *expr.Expr, checked bool, err error) {
	t := newTranslator(testSymbols, proving)
	err = ring.Try(func() {
		t.reduced(t.poly(e))
		for i := 0; i < 5 && t.search.Grow(); i++ {
		}
		normal = t.restoreIndices(t.express(t.reduced(t.poly(e))))
		t.r.Limit *= 10
		_, checked = t.theory.Check(t.search.Certificate, t.owed...)
	})
	return normal, checked, err
}

func TestNormalisingKeepsTheValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.SampledFrom([]string{"1", "d", "n"})
		e := parse(random(t, size.Draw(t, "rows"), size.Draw(t, "cols"), 4, []string{"1"}))
		in := newInstance(rapid.Uint64().Draw(t, "seed"))
		want := fmt.Sprint(in.eval(e))
		if *in.singular {
			t.Skip("not defined here")
		}
		same := func(what string, form *expr.Expr) {
			if got := fmt.Sprint(in.eval(form)); got != want || *in.singular {
				t.Fatalf("%s of %v\nis %v\nwith value %s, want %s", what, e, form, got, want)
			}
		}
		same("the tidy form", Simplify(e, testSymbols))
		if sum, err := expanded(e); err == nil && !sum.IsInt(0) {
			same("the expansion", sum)
		}
		if normal, checked, err := normalForm(e); err == nil {
			same("the normal form", normal)
			if !checked {
				t.Fatalf("the kernel rejects the reduction of %v", e)
			}
		}
	})
}
