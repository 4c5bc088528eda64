// Package verdict tries the worlds and repairs of each step, and passes what it finds through one gate.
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

// IsVerified reports whether v is Proved or Tested.
func (v Verdict) IsVerified() bool { return v == Proved || v == Tested }

// IsFlagged reports whether v is Refuted or Doubtful.
func (v Verdict) IsFlagged() bool { return v == Refuted || v == Doubtful }

// A Finding is the verdict on one relation, with all that a report may show. Its strings are plain Unicode text.
type Finding struct {
	// Span covers the two sides, or the new side alone. Sign is the relation sign, if one is written.
	Span, Sign source.Span
	// Guilty is the part that is at fault, where no repair shows it.
	Guilty source.Span
	// Against is the earlier formula that this one was compared with, if any.
	Against source.Span
	// Rests holds the places of all the facts that were used.
	Rests   []source.Span
	Heading string
	Verdict Verdict
	// Reason is one sentence. Cause is its kind in a few fixed words, for counting.
	Reason, Cause string
	// Route is the name of the route to a refuted or doubtful verdict.
	Route string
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
	// doubt is the end of the reason of a doubtful step, which names its open fact.
	doubt string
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
	// Sure is set if it is the single repair, rests on sure facts alone, and lies in the step itself.
	Sure bool
}
