package judge

import "github.com/mathvet/mathvet/internal/claim"

// Go lets anyone write Proof{}, so the zero values of these two types show nothing. Only this package seals one.

// A Proof records that the kernel accepted a certificate, after the hypotheses were met with all sizes different.
type Proof struct {
	sealed bool
	// Uses lists the axioms that it drew on.
	Uses []string
}

// IsSealed reports whether p is a proof.
func (p Proof) IsSealed() bool { return p.sealed }

// A Counterexample records a failure that was replayed as exactly as its problem allows.
type Counterexample struct {
	sealed  bool
	witness func() *claim.Witness
}

// IsSealed reports whether c is a counterexample.
func (c Counterexample) IsSealed() bool { return c.sealed }
