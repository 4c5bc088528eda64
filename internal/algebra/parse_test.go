package algebra

import (
	"maps"
	"math/big"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// testSymbols are the names that the tests share.
var testSymbols = func() map[string]expr.Symbol {
	symbols := map[string]expr.Symbol{}
	declare := func(names, rows, cols string, traits expr.Traits) {
		for name := range strings.FieldsSeq(names) {
			symbols[name] = expr.Symbol{Shape: expr.Shape{Rows: parse(rows), Cols: parse(cols)}, Traits: traits}
		}
	}
	declare("d n k N i j", "1", "1", expr.Positive|expr.Integer)
	declare("a b c f", "1", "1", 0)
	declare("s t", "1", "1", expr.Positive)
	declare("u v x m m0 xb", "d", "1", 0)
	declare("e", "d", "1", expr.Orthonormal)
	declare("y", "n", "1", 0)
	declare("A B C", "d", "d", 0)
	declare("G", "d", "d", expr.Invertible)
	declare("S P", "d", "d", expr.Definite)
	declare("D E", "d", "d", expr.Diagonal)
	declare("J", "d", "d", expr.Idempotent)
	declare("O", "d", "d", expr.Orthonormal|expr.Square)
	declare("R", "n", "n", expr.Definite)
	declare("M", "n", "n", 0)
	declare("U", "d", "n", 0)
	declare("V X H", "n", "d", 0)
	declare("Q", "n", "d", expr.Orthonormal)
	declare("W", "n", "k", 0)
	declare("Y", "k", "d", 0)
	return symbols
}()

// abbreviations stand for the definitions that a note would make.
var abbreviations = map[string]string{
	"mean": "(/ (sum i (at x i)) N)",
	"xi":   "(at x i)",
	"SN":   "(inv (+ (inv P) (* N (inv S))))",
	"SN1":  "(inv (+ (inv P) (q H (inv R))))",
	"lin":  "(+ (* (inv P) m0) (* N (inv S) xb))",
	"mN":   "(* SN lin)",
	"K":    "(* P (T H) (inv (+ (* H P (T H)) R)))",
	"hat":  "(* X (inv (* (T X) X)) (T X))",
	"iso":  "(inv (+ (inv (* (^ s 2) Id)) (* N Id)))",
	"w":    "(+ 1 (* N (^ s 2)))",
	"Sc":   "(inv (- M (* V (inv A) U)))",
}

var testOps = map[string]expr.Op{
	"+": expr.Add, "*": expr.Mul, "/": expr.Div, "^": expr.Pow, "inv": expr.Inverse, "T": expr.Transpose,
}

// parse reads prefix notation. (q x A) is xᵀAx, (sum i e) runs from 1 to N, and Id is the d×d identity.
func parse(text string) *expr.Expr {
	tokens := strings.Fields(strings.NewReplacer("(", " ( ", ")", " ) ").Replace(text))
	var next func() *expr.Expr
	next = func() *expr.Expr {
		token := tokens[0]
		if tokens = tokens[1:]; token != "(" {
			return leaf(token)
		}
		head := tokens[0]
		var args []*expr.Expr
		for tokens = tokens[1:]; tokens[0] != ")"; {
			args = append(args, next())
		}
		tokens = tokens[1:]
		return branch(head, args)
	}
	return next()
}

func leaf(token string) *expr.Expr {
	if value, ok := new(big.Rat).SetString(token); ok {
		return expr.Rat(value)
	}
	if text, ok := abbreviations[token]; ok {
		return parse(text)
	}
	if token == "Id" || token == "In" {
		return &expr.Expr{Op: expr.Identity, Shape: expr.Shape{Rows: leaf(token[1:]), Cols: leaf(token[1:])}}
	}
	return expr.Name(token)
}

func branch(head string, args []*expr.Expr) *expr.Expr {
	switch head {
	case "-":
		if len(args) == 1 {
			return expr.New(expr.Neg, args[0])
		}
		return expr.Minus(args[0], args[1])
	case "q":
		return expr.Times(expr.New(expr.Transpose, args[0]), args[1], args[0])
	case "outer":
		return expr.Times(args[0], expr.New(expr.Transpose, args[0]))
	case "sum", "prod":
		if len(args) == 2 {
			args = append(args, expr.Int(1), expr.Name("N"))
		}
		return expr.Bind(map[string]expr.Op{"sum": expr.Sum, "prod": expr.Product}[head], args[0], args[1:]...)
	case "at", "call":
		return &expr.Expr{Op: map[string]expr.Op{"at": expr.Member, "call": expr.Call}[head], Name: args[0].Name, Args: args[1:]}
	case "zeros", "ones":
		return &expr.Expr{Op: map[string]expr.Op{"zeros": expr.Zeros, "ones": expr.Ones}[head], Shape: expr.Shape{Rows: args[0], Cols: args[1]}}
	case "block1", "block2":
		return &expr.Expr{Op: expr.Block, Cols: int(head[5] - '0'), Args: args}
	}
	if op, ok := testOps[head]; ok {
		return expr.New(op, args...)
	}
	return expr.Fn(expr.Func(head), args...)
}

// problem asks whether left = right under hypotheses written "a = b" or "a != b".
func problem(left, right string, hypotheses ...string) claim.Problem {
	p := claim.Problem{Left: parse(left), Right: parse(right), Symbols: maps.Clone(testSymbols)}
	for _, h := range hypotheses {
		relation := claim.Equal
		a, b, ok := strings.Cut(h, " = ")
		if !ok {
			a, b, _ = strings.Cut(h, " != ")
			relation = claim.NotEqual
		}
		p.Hypotheses = append(p.Hypotheses, claim.Hypothesis{Left: parse(a), Right: parse(b), Relation: relation})
	}
	return p
}
