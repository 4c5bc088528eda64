package expr

import "github.com/mathvet/mathvet/internal/source"

// A Shape gives rows and columns as whole-number expressions in size symbols: 1, d, p + q.
// A nil size is not known yet. Shape inference leaves none nil.
type Shape struct{ Rows, Cols *Expr }

// ScalarShape returns the shape 1×1.
func ScalarShape() Shape { return Shape{unit, unit} }

var unit = Int(1)

// IsScalar reports whether s is known to be 1×1.
func (s Shape) IsScalar() bool { return s.Rows.IsInt(1) && s.Cols.IsInt(1) }

// A Kind is what is known of a shape without its sizes.
type Kind uint8

const (
	AnyKind Kind = iota
	Scalar
	Vector
	Matrix
)

// Traits is a set of properties of a symbol's value.
type Traits uint32

const (
	// Positive and NonNegative hold entry by entry (on the diagonal, with Diagonal).
	Positive Traits = 1 << iota
	NonNegative
	NonZero
	Integer
	Square
	Symmetric
	// Definite is symmetric positive definite; for a scalar, positive.
	Definite
	Semidefinite
	Invertible
	// Orthonormal means orthonormal columns: with Square an orthogonal matrix, for a vector unit length.
	Orthonormal
	Diagonal
	Idempotent
	LowerTriangular
	UpperTriangular
	FullColumnRank
	FullRowRank
	// Arbitrary marks a symbol that the note calls general: it has no traits beyond those stated.
	Arbitrary
	// Complex entries make Symmetric mean Hermitian, and Orthonormal unitary.
	Complex
	// OneHot has one entry 1, and the others 0.
	OneHot
)

// Special holds the traits that a note often grants for a while only.
const Special = Symmetric | Orthonormal | Diagonal | Idempotent

// Has reports whether t holds all of want.
func (t Traits) Has(want Traits) bool { return t&want == want }

// A Symbol is what is known of one name. For a family or a function it describes each value.
// A size is a symbol too, with the traits Positive and Integer.
type Symbol struct {
	Kind   Kind
	Shape  Shape
	Traits Traits
	// Lacks holds the traits that the note denies it, or declines to assume.
	Lacks Traits
	// Guessed is the part of Traits that the note neither states nor implies.
	Guessed Traits
	// ShapeGuessed is set when only typeface or habit chose between scalar, vector and matrix.
	ShapeGuessed bool
	// Recalled is set if its shape is stated in another passage, and so may be that of a namesake.
	Recalled bool
	// Source is where the note states these facts.
	Source source.Span
}
