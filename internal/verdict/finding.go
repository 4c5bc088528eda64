// Package verdict tries the readings and repairs of each claim and gives it a verdict.
package verdict

import (
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/source"
)

// A Verdict is the outcome for one relation of a note.
type Verdict string

const (
	Proved    Verdict = "proved"
	Tested    Verdict = "tested"
	Given     Verdict = "given"
	Unchecked Verdict = "unchecked"
	Doubtful  Verdict = "doubtful"
	Refuted   Verdict = "refuted"
)

// A Finding is the verdict on one relation, with all that a report may show. Its strings are plain Unicode text.
type Finding struct {
	// Span covers the two sides, or the new side alone. Sign is the relation sign, if one is written.
	Span, Sign source.Span
	// Against is the earlier formula that this one was compared with, if any.
	Against source.Span
	Heading string
	Verdict Verdict
	// Reason is one sentence. Cause is its kind in a few fixed words, for counting.
	Reason, Cause string
	// Rule names the rule that gave the relation its role.
	Rule string
	// Read shows the relation as it was understood.
	Read string
	// Facts lists how each symbol was read, and each definition and hypothesis in play.
	Facts []Fact
	// Witness is the counterexample of a refuted or doubtful step, and Condition says what it
	// violates where that is not plain equality: "the two sides must differ by a constant in μ".
	Witness   *claim.Witness
	Condition string
	// Difference is left minus right in the author's notation, if that is short.
	Difference string
	// Repairs holds the single edits that make the step hold, best first.
	Repairs []Repair
	// Missing is a hypothesis under which the step holds: "A is symmetric".
	Missing string
	// Directive would settle a doubtful or unchecked step. It lacks the comment marks and "mathvet:".
	Directive string
	// Gaps traces a limit's convergence.
	Gaps []claim.Gap
}

// A Fact is one thing that the reading took from the note.
type Fact struct {
	Text    string
	Span    source.Span
	Guessed bool
	// Used is set if the proof rests on it.
	Used bool
}

// A Repair is one small edit.
type Repair struct {
	// Span is the guilty term, and Advice says what to do there: "with + here".
	Span   source.Span
	Advice string
	// Edit is the stretch to overwrite with the TeX Replacement. It is zero if the
	// edit cannot be written there, as inside a macro.
	Edit        source.Span
	Replacement string
	// Proved is set if the repaired step is proved, not only tested.
	Proved bool
}
