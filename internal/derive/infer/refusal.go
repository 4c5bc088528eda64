package infer

import (
	"fmt"

	"github.com/mathvet/mathvet/internal/expr"
)

// NotConjugate reports a term that is not linear in the statistics of any family.
type NotConjugate struct{ X, Factor, Term *expr.Expr }

func (e NotConjugate) Error() string {
	from := ""
	if e.Factor != nil {
		from = " of " + expr.Unicode(e.Factor)
	}
	return fmt.Sprintf("the log%s has the term %s, which is not linear in the statistics of %s that any family has", from, expr.Unicode(e.Term), expr.Unicode(e.X))
}

// NoFamily reports statistics that no family has together on the range of the unknown.
type NoFamily struct {
	X          *expr.Expr
	Statistics []*expr.Expr
	Range      string
}

func (e NoFamily) Error() string {
	if len(e.Statistics) == 0 {
		return fmt.Sprintf("no observation depends on %s", expr.Unicode(e.X))
	}
	return fmt.Sprintf("the log posterior of %s is linear in %s, and no family %s has just those statistics, so the prior is not conjugate",
		expr.Unicode(e.X), expr.Unicode(expr.New(expr.Tuple, e.Statistics...)), e.Range)
}

// Coupled reports a factor that ties several members of a family together.
type Coupled struct{ X, By *expr.Expr }

func (e Coupled) Error() string {
	return fmt.Sprintf("%s is tied to other members of its family through %s; state them as one vector, or ask for one step of the chain", expr.Unicode(e.X), expr.Unicode(e.By))
}

// Confined reports a factor that cuts the range of the unknown short.
type Confined struct{ X, Factor *expr.Expr }

func (e Confined) Error() string {
	return fmt.Sprintf("%s is zero for some values of %s, so the result is truncated and in no family", expr.Unicode(e.Factor), expr.Unicode(e.X))
}
