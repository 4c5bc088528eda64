package verdict

import (
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/flaw"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/reading/step"
)

// A pass is a world, which the text supports, in which a step holds.
type pass struct {
	*trial
	proof judge.Proof
	// open holds the facts that it needs and that are not sure.
	open []fact.Fact
}

// A charge is positive evidence of a slip, in a step that holds in no world that the text supports.
type charge struct {
	// trial is the world in which it fails.
	*trial
	route *Route
	mends []mend
	// flaw is set if the form of the formula is the evidence. There is then no trial.
	flaw *flaw.Flaw
	// open holds the facts that it rests on and that are not sure, and those that could make the step right after all.
	open []fact.Fact
}

// isConfirmed reports whether the failure was replayed exactly, or is one of shapes.
func (c *charge) isConfirmed() bool {
	return c != nil && c.trial != nil && (c.Counter.IsSealed() || c.clash != nil || c.undefined)
}

// gate is the only source of a verdict on a step that was read. Either of p and c may be nil.
func gate(force step.Force, p *pass, c *charge) Verdict {
	switch {
	case force == step.Denied && p != nil && len(p.open) == 0:
		return Refuted
	case force == step.Denied && c.isConfirmed():
		return Tested
	case force == step.Denied:
		return Unchecked
	case p != nil && p.proof.IsSealed() && len(p.open) == 0:
		return Proved
	case p != nil:
		return Tested
	case force >= step.Offered && c.isConfirmed() && len(c.open) == 0 && c.route.Refutes:
		return Refuted
	case force >= step.Offered && c.isConfirmed():
		return Doubtful
	case force != step.Quoted && c != nil && c.flaw != nil:
		return Doubtful
	case force == step.Asserted || force == step.Unread:
		return Unchecked
	}
	return Given
}
