package verdict

// A Route is a kind of evidence for a slip.
type Route struct {
	// Name is stable, and part of the JSON report. Cause says the same in words.
	Name, Cause string
	// Refutes is set while at least four of five of its refutations are right on notes never met before.
	// The others give no more than doubtful.
	Refutes bool
	// mends is set if its evidence is an edit that makes a true formula of its own.
	mends bool
}

var (
	oneEdit       = &Route{"one-edit", "one edit repairs it", true, true}
	wrongSymbol   = &Route{"wrong-symbol", "wrong symbol", true, true}
	arithmetic    = &Route{"arithmetic", "the numbers do not agree", true, false}
	selfContained = &Route{"self-contained", "every symbol is accounted for", true, false}
	shapeClash    = &Route{"shapes", "clash of shapes", true, false}
	miscopied     = &Route{"miscopied", "one edit makes it a copy", false, false}
	markedWrong   = &Route{"marked-wrong", "marked wrong, but holds", true, false}
)

// Routes lists them all.
var Routes = []*Route{oneEdit, wrongSymbol, arithmetic, selfContained, shapeClash, miscopied, markedWrong}
