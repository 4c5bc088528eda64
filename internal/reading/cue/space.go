package cue

import "github.com/mathvet/mathvet/internal/expr"

// spaces gives the traits of the members of each named set.
var spaces = map[string]expr.Traits{
	"R":   0,
	"R+":  expr.Positive,
	"C":   expr.Complex,
	"N":   expr.Integer | expr.Positive,
	"Z":   expr.Integer,
	"S":   expr.Square | expr.Symmetric,
	"S+":  expr.Square | expr.Symmetric | expr.Semidefinite,
	"S++": expr.Square | expr.Symmetric | expr.Definite,
}

// SymbolIn returns what is known of a member of the Space e, or of a matrix of the Size e.
func SymbolIn(e *expr.Expr) (expr.Symbol, bool) {
	traits, known := spaces[e.Name]
	if e.Op != expr.Size && (e.Op != expr.Space || !known) || len(e.Args) > 2 {
		return expr.Symbol{}, false
	}
	sizes := append(e.Args[:len(e.Args):len(e.Args)], expr.Int(1), expr.Int(1))
	if traits.Has(expr.Square) && len(e.Args) < 2 {
		if len(e.Args) == 0 {
			return expr.Symbol{Kind: expr.Matrix, Traits: traits}, true
		}
		sizes[1] = sizes[0]
	}
	s := expr.Symbol{Kind: expr.Matrix, Shape: expr.Shape{Rows: sizes[0], Cols: sizes[1]}, Traits: traits}
	switch {
	case s.Shape.IsScalar():
		s.Kind = expr.Scalar
	case s.Shape.Cols.IsInt(1):
		s.Kind = expr.Vector
	}
	return s, true
}
