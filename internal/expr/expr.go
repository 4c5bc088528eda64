// Package expr is the expression tree that every later stage shares.
//
// Trees are immutable once built and may share nodes. Every value is a matrix;
// a scalar is 1×1 and a vector is a column.
package expr

import (
	"math/big"

	"github.com/mathvet/mathvet/internal/source"
)

// An Expr is one node. Op says which other fields count.
type Expr struct {
	Op   Op
	Bold bool
	// Raised is set on a Member whose index is a superscript, and on a Transpose whose T may be a power.
	Raised bool
	// Natural is set on a logarithm whose spelling leaves no doubt of its base.
	Natural bool
	Args    []*Expr
	// Name is canonical TeX without boldface, such as \hat{\Sigma}_{0}, and identifies a symbol.
	Name string
	// Spelling is a symbol's TeX in the author's typeface, where that differs from Name.
	Spelling string
	Func     Func
	Value    *big.Rat
	// Decimals counts the digits written after the point of a number, which may be rounded there.
	Decimals int
	// Var is the variable that a binder binds in Args[0]: a Sym or, for Deriv, also a Member or Entry.
	Var *Expr
	// Cols is the number of blocks in each row of a Block.
	Cols int
	// Shape is set on Identity, Zeros, Ones and Deriv: where written (I_n), else by shape inference.
	Shape Shape
	Span  source.Span
}

// An Op is a kind of node.
type Op uint8

const (
	// None stands for an argument that was left out.
	None Op = iota
	Num     // Value, never negative when read from a note
	Sym     // Name
	Pi
	Infinity
	Identity
	Zeros
	Ones
	// Const is the "const" of "+ const".
	Const

	Add       // Args; a - b is Add(a, Neg(b))
	Neg       // Args[0]
	Mul       // Args in order. A run of factors that is 1×1 acts as a scalar.
	Div       // Args[0] over the scalar Args[1]
	Pow       // Args[0] to the scalar Args[1]; e^x is Apply(Exp, x)
	Inverse   // Args[0], scalar or square
	Transpose // Args[0]
	Apply     // Func of Args
	// Call is the note's own function Name of Args. With no definition it is an arbitrary smooth function.
	Call
	// Member is the member of the family Name at the integer indices Args: x_n, x^{(i)}.
	Member
	// Entry is Args[0] at row Args[1] and, for a matrix, column Args[2]. None selects a whole row or column.
	Entry
	// Block is a matrix of blocks or scalars, Args in row order.
	Block
	// Build is the column whose row Var, from Args[1] to Args[2], is Args[0]: (m_1, …, m_k)ᵀ.
	// Shape inference fills in an end that is None.
	Build
	// Cases has Args value, condition, value, condition, …; a condition is an Event, or None for "otherwise".
	Cases

	Sum      // of Args[0] for Var from Args[1] to Args[2]
	Product  // likewise
	Integral // of Args[0] in Var from Args[1] to Args[2]; both None for the whole domain
	Deriv    // of Args[0] in Var, at Var = Args[1]
	Limit    // of Args[0] as Var tends to Args[1]
	Where    // Args[0] with Args[1] for Var
	Min      // of Args[0] over Var, as Optimum describes; likewise the next three
	Max
	ArgMin
	ArgMax

	// Prob is the probability or density Name (p, q, \pi) of the Tuple Args[0] given the Tuple Args[1].
	Prob
	// Expect, Variance: of Args[0], given the Tuple Args[1], under Args[2] (the subscript, or None).
	Expect
	Variance
	// Covariance is of Args[0] and Args[1], given the Tuple Args[2].
	Covariance
	// Divergence is KL(Args[0] ‖ Args[1]); Entropy is of Args[0].
	Divergence
	Entropy
	// Distribution is the family Name of the lexicon with the parameters Args: N(m, S).
	Distribution
	// Density is the Distribution Args[1] at Args[0]: N(x | m, S).
	Density
	// Average is the mean of Args[0], a polynomial of at most the degree Args[3] in Var, where Var has the
	// mean Args[1] and covariance Args[2] and is normal. A Member stands for its whole family, independently.
	Average
	// Event is Args[0] Name Args[1], Name being =, \neq, <, \le, > or \ge.
	Event

	// The rest occur in declarations and have no value.

	Tuple // a list; a Dots element stands for "…"
	Dots
	Given    // the Tuple Args[0] | the Tuple Args[1], left of \sim
	Size     // Args[0] \times Args[1], alone in its formula
	Space    // Name is R, R+, N, Z, S, S+ or S++; Args are its sizes
	Interval // from Args[0] to Args[1]; Name is its two brackets, such as "(]"
	Set      // \{Args\}, or one that is known by its Name only
)

// A Func is a built-in function, spelled as in a Dump. These are the ones that code refers to; the lexicon has more.
type Func string

const (
	Log   Func = "log"
	Exp   Func = "exp"
	Sqrt  Func = "sqrt"
	Trace Func = "tr"
	Det   Func = "det"
	Abs   Func = "abs"
	// Bars is |x| until shape inference makes it Det, Abs or Norm.
	Bars Func = "bars"
	// Norm is Euclidean or Frobenius; a second argument is the p of another norm.
	Norm      Func = "norm"
	Inner     Func = "inner"
	Diag      Func = "diag" // of a column, of scalars or blocks, or of a square matrix
	Kronecker Func = "kron"
	Hadamard  Func = "hadamard"
	Vec       Func = "vec"
	Pinv      Func = "pinv"
	Cholesky  Func = "chol"
	Rank      Func = "rank"
	Gamma     Func = "gamma"
	Digamma   Func = "digamma"
	Beta      Func = "beta"
	Binomial  Func = "binom"
	Factorial Func = "factorial"
	Sin       Func = "sin"
	Cos       Func = "cos"
	Sigmoid   Func = "sigmoid"
	NormalCDF Func = "Φ"
	Softmax   Func = "softmax"
	Sign      Func = "sign"
	Larger    Func = "max"
	Smaller   Func = "min"
	Indicator Func = "indicator" // of an Event
	// DualNorm is the dual of the plain norm of a vector, and the nuclear norm of a matrix.
	DualNorm  Func = "dualnorm"
	LogSumExp Func = "logsumexp"
	// The extreme eigenvalues of a symmetric matrix, and singular values of any.
	LargestEigenvalue  Func = "λmax"
	SmallestEigenvalue Func = "λmin"
	LargestSingular    Func = "σmax"
	SmallestSingular   Func = "σmin"
	// Imaginary is i times its argument. Conjugate works entry by entry.
	Imaginary     Func = "imaginary"
	Conjugate     Func = "conj"
	RealPart      Func = "Re"
	ImaginaryPart Func = "Im"
	// Differential is the change of its argument to first order, as each symbol that stands alone under one changes.
	Differential Func = "d"
)
