package claim

import (
	"testing"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/source"
)

func TestFingerprint(t *testing.T) {
	a, b := expr.Name("a"), expr.Name("b")
	of := func(change func(*Problem)) Fingerprint {
		p := Problem{Left: expr.Plus(a, expr.Int(2)), Right: b, Symbols: map[string]expr.Symbol{"a": {Shape: expr.ScalarShape()}}}
		change(&p)
		return p.Fingerprint()
	}
	plain := of(func(*Problem) {})
	for name, change := range map[string]func(*Problem){
		"a place":             func(p *Problem) { p.Right = &expr.Expr{Op: expr.Sym, Name: "b", Span: source.Span{Start: 1, End: 2}} },
		"an unused symbol":    func(p *Problem) { p.Symbols["c"] = expr.Symbol{Traits: expr.Positive} },
		"a layout for naught": func(p *Problem) { p.Layout = Numerator },
	} {
		if of(change) != plain {
			t.Errorf("%s changes the fingerprint", name)
		}
	}
	seen := map[Fingerprint]string{plain: "nothing"}
	for name, change := range map[string]func(*Problem){
		"a number":     func(p *Problem) { p.Left = expr.Plus(a, expr.Int(3)) },
		"the order":    func(p *Problem) { p.Left = expr.Plus(expr.Int(2), a) },
		"a name":       func(p *Problem) { p.Right = a },
		"the relation": func(p *Problem) { p.Relation = Less },
		"a variable":   func(p *Problem) { p.Wrt = []string{"a"} },
		"a limit":      func(p *Problem) { p.Limit = &Limit{Var: "a", To: expr.Int(0)} },
		"a trait":      func(p *Problem) { p.Symbols["a"] = expr.Symbol{Shape: expr.ScalarShape(), Traits: expr.Positive} },
		"a shape":      func(p *Problem) { p.Symbols["a"] = expr.Symbol{Shape: expr.Shape{Rows: b, Cols: b}} },
		"a definition": func(p *Problem) { p.Definitions = []Definition{{Head: a, Body: b}} },
		"a hypothesis": func(p *Problem) { p.Hypotheses = []Hypothesis{{Left: a, Right: b}} },
		"a class":      func(p *Problem) { p.Classes = []Class{{Name: "f", Form: Convex}} },
		"a table":      func(p *Problem) { p.Model.Table = Table{"x": {Name: "x"}} },
		"a parent": func(p *Problem) {
			p.Model.Table = Table{"x": {Name: "x", Parents: map[string][]Parent{"p": {{Variable: &Variable{Name: "y"}}}}}}
		},
	} {
		if other, same := seen[of(change)]; same {
			t.Errorf("%s gives the fingerprint that %s does", name, other)
		}
		seen[of(change)] = name
	}
}
