// Package tex parses LaTeX mathematics into syntax trees with source spans. It knows no shapes.
package tex

import "github.com/mathvet/mathvet/internal/source"

// A Formula is the content of one inline or display formula.
type Formula struct {
	Span       source.Span
	Statements []Statement
}

// Fault returns why the first side that could not be parsed could not, or nil.
func (f *Formula) Fault() *source.Error {
	for _, s := range f.Statements {
		for _, side := range s.Sides {
			if side != nil && side.Err != nil {
				return side.Err
			}
		}
	}
	return nil
}

// A Joint says how a statement is tied to the one before it in its formula.
type Joint int

const (
	// First opens the formula.
	First Joint = iota
	// Beside follows a comma, a wide space, a column break or words in the same row.
	Beside
	// Below opens a row, with a left side of its own.
	Below
	// Implies and Iff follow an arrow, which may also open the formula.
	Implies
	Iff
)

// A Statement is a chain of relations, a = b ≤ c, or a lone expression.
type Statement struct {
	Span  source.Span
	Joint Joint
	// Before and After hold prose beside the chain: "where", "for all", "(by symmetry)", "subject to".
	Before, After string
	// Sides has one more element than Signs. Sides[0] is nil if the formula opens with a relation.
	// A side that could not be parsed is a node whose Err is set.
	Sides []*Node
	Signs []Sign
	// Labels holds the arguments of \label and \tag.
	Labels []string
	Boxed  bool
	// System is set if it is one of several relations that a brace holds together.
	System bool
	// Spliced is set if it reads as it does only because some of its layout was dropped.
	Spliced bool
	// Caption is set if the statement only gives the symbol under a brace to what stands over it.
	Caption bool
}

// A Sign is one relation sign of a chain.
type Sign struct {
	Kind SignKind
	Span source.Span
	// Note is the TeX set over the sign, as in \overset{c}{=} or \stackrel{!}{=}.
	Note string
}

// A SignKind is the meaning of a relation sign, whatever its spelling.
type SignKind int

const (
	Equals     SignKind = iota
	Defines             // :=, \triangleq, \overset{def}{=}
	DefinedAs           // =:
	Equivalent          // \equiv
	NotEqual
	Approx
	Proportional
	Distributed // \sim
	Less
	LessEq
	Greater
	GreaterEq
	Tends   // \to
	Assigns // \leftarrow
	In
	Succeeds   // \succ
	SucceedsEq // \succeq
	Precedes   // \prec
	PrecedesEq // \preceq
	Independent
	OtherSign // \subset, \mapsto, \gg and the rest
)
