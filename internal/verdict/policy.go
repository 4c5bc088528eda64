package verdict

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/judge"
)

// A ruling is one row of the policy.
type ruling struct {
	// cause is the kind of reason, for counting.
	cause   string
	verdict Verdict
	applies func(*evidence) bool
	explain func(*checker, *Finding, *evidence)
}

// policy is tried in order, and the first row that applies gives the verdict.
// Only the first rows can verify, and each row that refutes rests on positive evidence of a slip.
var policy = []ruling{
	{"marked wrong, but holds", Refuted, func(e *evidence) bool { return e.Stance == claim.Denied && e.holds(claim.Plain) }, (*checker).heldThoughDenied},
	{"marked wrong", Tested, func(e *evidence) bool { return e.Stance == claim.Denied && e.failed != nil }, (*checker).failedAsDenied},
	{"holds", Tested, func(e *evidence) bool { return e.holds(claim.Plain) }, (*checker).verified},
	{"holds on a guess", Tested, func(e *evidence) bool { return e.holds(claim.Guessed) || e.holds(claim.Recalled) && !e.repaired() }, (*checker).verifiedOnGuess},
	{"quoted", Given, func(e *evidence) bool { return e.Stance == claim.Quoted }, (*checker).quoted},
	{"clash of shapes", Refuted, (*evidence).clashes, (*checker).failedStep},
	{"unstated hypothesis", Doubtful, func(e *evidence) bool { return e.excused() && e.excuse.customary && e.accounted() }, (*checker).failedStep},
	{"holds on a guess", Tested, func(e *evidence) bool { return e.excused() && e.excuse.customary }, (*checker).verifiedIfExcused},
	{"may differ on purpose", Given, func(e *evidence) bool { return e.Wavering != "" && e.Stance == claim.Tentative }, (*checker).taken},
	{"may differ on purpose", Doubtful, func(e *evidence) bool { return e.Wavering != "" && e.repaired() }, (*checker).failedStep},
	{"unstated hypothesis", Doubtful, func(e *evidence) bool { return e.repaired() && e.excused() && !e.accounted() }, (*checker).failedStep},
	{"may differ on purpose", Doubtful, func(e *evidence) bool { return e.repaired() && e.failed.Borrowed != "" }, (*checker).failedStep},
	{"one edit repairs it", Refuted, (*evidence).repaired, (*checker).failedStep},
	{"every symbol is accounted for", Refuted, func(e *evidence) bool { return e.certain() && e.accounted() }, (*checker).failedStep},
	{"wrong symbol", Refuted, func(e *evidence) bool { return e.certain() && e.misnamed() }, (*checker).failedStep},
	{"holds on a far-fetched reading", Unchecked, func(e *evidence) bool { return e.held != nil && e.Stance != claim.Tentative }, (*checker).heldIfStretched},
	{"taken as given", Given, func(e *evidence) bool { return e.Stance == claim.Tentative || e.undetermined() }, (*checker).taken},
	{"does not follow from what is known", Unchecked, func(e *evidence) bool { return e.failed != nil }, (*checker).unexplained},
	{"undecided", Unchecked, func(*evidence) bool { return true }, (*checker).undecided},
}

func rulingFor(e *evidence) ruling {
	return policy[slices.IndexFunc(policy, func(row ruling) bool { return row.applies(e) })]
}

func (c *checker) conclude(f *Finding, e *evidence) {
	row := rulingFor(e)
	f.Verdict, f.Cause = row.verdict, row.cause
	row.explain(c, f, e)
}

func (e *evidence) holds(grade claim.Grade) bool { return e.held != nil && e.held.Grade <= grade }

func (e *evidence) excused() bool { return e.excuse != nil && !e.excuse.barred }

// certain reports whether the note surely asserts the relation as it was read.
func (e *evidence) certain() bool { return e.Stance == claim.Asserted && e.Wavering == "" }

// undetermined reports whether the claim is the first word on its left side, and so a premise.
func (e *evidence) undetermined() bool {
	return e.first(func(t *trial) bool { return t.undetermined }) != nil &&
		e.first(func(t *trial) bool { return t.Outcome == judge.Fails }) == nil && e.Previous < 0
}
