package algebra

import (
	"slices"

	"github.com/mathvet/mathvet/internal/algebra/ring"
	"github.com/mathvet/mathvet/internal/expr"
)

// A Term is one product of an expression that has been multiplied out.
type Term struct{ expr *expr.Expr }

// Expr returns the term, under a Neg if its sign is minus.
func (t Term) Expr() *expr.Expr { return t.expr }

// Expand multiplies out the typed expression e and merges like terms; zero has no terms.
// Indexed sums are split. Functions and the inverses of sums stay as they are written.
func Expand(e *expr.Expr, symbols map[string]expr.Symbol) ([]Term, error) {
	t := newTranslator(symbols, printing)
	var terms []Term
	err := ring.Try(func() {
		p := t.reduced(t.poly(e))
		for _, term := range slices.Backward(p.Terms) {
			for _, s := range slices.Backward(term.Coef.Num) {
				coef := term.Coef.With(s)
				terms = append(terms, Term{t.restoreIndices(t.expressTerm(ring.Term{Coef: coef, Word: term.Word}, p.Rows))})
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return terms, nil
}
