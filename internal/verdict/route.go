package verdict

import (
	"github.com/mathvet/mathvet/internal/flaw"
	"github.com/mathvet/mathvet/internal/world"
)

// A Route is a kind of evidence for a slip.
type Route struct {
	// Name is stable, and part of the JSON report. Cause says the same in words.
	Name, Cause string
	// Refutes is set on the routes that may refute; the others give no more than doubtful.
	// The aim is four right in five on notes never met before, and misreadings narrows a route towards it.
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
	dimension     = &Route{"dimension", "a size is lost or mistaken", false, true}
	detour        = &Route{"detour", "the chain holds without this side", false, false}
	rule          = &Route{"rule", "one edit from a rule of probability", false, true}
	scope         = &Route{"index", "an index is out of its scope", false, false}
	argument      = &Route{"argument", "a symbol has no counterpart", false, false}
	degenerate    = &Route{"degenerate", "a part cancels or repeats itself", false, false}
	undefined     = &Route{"undefined", "a side is nowhere defined", false, true}
	standard      = &Route{"standard", "one edit from a standard formula", false, true}
	theorem       = &Route{"theorem", "a theorem differs from its proof", false, true}
	gradient      = &Route{"gradient", "one edit from the derivative", false, true}
	analogue      = &Route{"analogue", "one edit from its form in other letters", false, true}
	nearMiss      = &Route{"near-miss", "one edit from what the formulas before it give", false, true}
	markedWrong   = &Route{"marked-wrong", "marked wrong, but holds", true, false}
)

// Routes lists them all.
var Routes = []*Route{oneEdit, wrongSymbol, arithmetic, selfContained, shapeClash, miscopied, dimension, scope, argument, degenerate, undefined, standard, theorem, gradient, analogue, nearMiss, detour, rule, markedWrong}

var flawRoutes = map[flaw.Kind]*Route{flaw.Index: scope, flaw.Argument: argument, flaw.Degenerate: degenerate}

var counterparts = map[world.Counterpart]*Route{world.Standard: standard, world.LastLine: theorem, world.Gradient: gradient, world.Analogue: analogue}
