package claim

import (
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// A Table is a small joint distribution. It says which values each variable takes and what it depends on;
// the probabilities are drawn with each instance.
//
// In a problem that has one, each argument of a Prob is an Outcome, a Build of them or a Parameter.
// A Sum with no ends runs over the values of its variable. Its Var is an Outcome, or a Tuple of them and their Builds.
type Table map[string]*Variable

// A Variable is one random variable of a table, or a family of them.
type Variable struct {
	Name string
	// Family is set if it has members.
	Family bool
	// Points is the family whose members are its values, unless it takes the whole numbers from First to Last.
	Points      string
	First, Last *expr.Expr
	// Named holds values that it takes besides, or alone if Points is empty.
	Named []*expr.Expr
	// Roomy is set if the table is small enough for it to have a third point.
	Roomy bool
	// Continuous gives its points unequal widths, so that its probabilities are densities.
	Continuous bool
	// Alike is set if the members of a family share one conditional distribution.
	Alike bool
	// Parents gives what it depends on under each density.
	Parents map[string][]Parent
}

// A Parent is a variable that another depends on. If it is a family, Indices picks the member.
type Parent struct {
	*Variable
	Indices []Offset
}

// An Offset is the child's index at Position, plus By.
type Offset struct{ Position, By int }

// Outcome says that a variable of a table, or its member at some indices, has a value.
func Outcome(variable string, value *expr.Expr, indices ...*expr.Expr) *expr.Expr {
	return &expr.Expr{Op: expr.Tuple, Args: []*expr.Expr{value}, Var: &expr.Expr{Op: expr.Member, Name: variable, Args: indices}}
}

// Parameter is a condition that is no variable of the table. Every probability depends on it, in a way that its slot decides.
func Parameter(slot string, value *expr.Expr) *expr.Expr {
	return &expr.Expr{Op: expr.Tuple, Name: slot, Args: []*expr.Expr{value}}
}

// DensityNamed takes the parameters off the name of a density: q_φ is q, given φ.
func DensityNamed(key string) (name string, params []*expr.Expr) {
	n := symbol.Of(key)
	if n.Base == "P" || n.Base == `\mathbb{P}` {
		n.Base = "p"
	}
	parts := []string{n.Sub}
	if !strings.Contains(n.Sub, "{") {
		parts = strings.Split(n.Sub, ",")
	}
	for _, part := range parts {
		if param := symbol.Of(part); !param.IsGreek() || param.IsWord() || strings.ContainsAny(param.Letter()[1:], `\ |(`) {
			return n.Key(), nil
		}
		params = append(params, expr.Name(part))
	}
	n.Sub = ""
	return n.Key(), params
}
