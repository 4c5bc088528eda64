package fact

import "slices"

// A Place is a moment in the reading of a note.
// Its counters pass over prose that has no formula, so such prose brings no two places nearer or farther.
type Place struct {
	// Time counts statements and links.
	Time, Sentence, Paragraph, Section int
	// Passage is where a fact is sure, and Case where it is in force.
	Passage *Passage
	Case    *Case
}

// A Passage is a section, a slide, a theorem with its proof, an example or an exercise.
type Passage struct {
	// Within is the passage whose lead-in this one shares, or nil.
	Within *Passage
}

// Encloses reports whether other is p, or lies within it.
func (p *Passage) Encloses(other *Passage) bool {
	for other != nil && other != p {
		other = other.Within
	}
	return other == p
}

// A Case is a stretch with suppositions of its own. The nil Case is the general one.
type Case struct {
	// Stage is set on an item of a proof that supposes nothing, and so is one stage of its argument.
	Stage bool
	// Within holds the cases whose facts this one shares: the one around it, and any that it reopens.
	Within []*Case
	// Reopened holds those that it reopens, whose facts are as sure here as where they were stated.
	Reopened []*Case
}

// Includes reports whether the facts of other hold in c.
func (c *Case) Includes(other *Case) bool {
	return other == nil || c == other || c != nil && slices.ContainsFunc(c.Within, func(w *Case) bool { return w.Includes(other) })
}

// reopens reports whether c, or a case around it, has brought the special case other back.
func (c *Case) reopens(other *Case) bool {
	return c != nil && (slices.Contains(c.Reopened, other) || len(c.Within) > 0 && c.Within[0].reopens(other))
}

// A Footing says how far from its place a fact stays sure.
type Footing uint8

const (
	// Firm is sure in its passage.
	Firm Footing = iota
	// Directed comes from a directive or the settings, and is sure wherever it is in force.
	Directed
	// Passing is sure for its paragraph, since prose can drop a supposition in any words.
	Passing
	// Brief is sure as far as its consequence: its own sentence and the next.
	Brief
	// Guessed is never sure: it is hedged, or comes from typeface or habit, or is yet to be proved.
	Guessed
)
