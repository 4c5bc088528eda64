package cue

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/symbol"
)

// A group is a run of symbols named together: "A, B and C".
type group struct {
	names []*expr.Expr
	span  source.Span
	end   int // the mark after it
}

// groupAt returns the group that starts at marks[i]; it is empty if none does.
func groupAt(marks []marked, i int) group {
	g := group{end: i}
	for ; i < len(marks); i++ {
		m := marks[i]
		if m.is(lexicon.Conjunction|lexicon.Pause) && len(g.names) > 0 {
			continue
		}
		if m.math == nil {
			break
		}
		names := expr.Names(m.math.Subject)
		if len(names) == 0 || i > g.end && opensClause(marks, g, i) {
			break
		}
		g.names, g.span, g.end = append(g.names, names...), g.span.Join(m.math.Span), i+1
		if m.math.Relates && !m.math.Declares {
			break
		}
	}
	return g
}

// opensClause reports whether the symbol at marks[i] is a new subject rather than one more of g:
// the second A of "… a vector x, and A is …".
func opensClause(marks []marked, g group, i int) bool {
	m := marks[i].math
	if m.Display || m.Relates && !m.Declares {
		return true
	}
	// "H ∈ ℝᵐˣⁿ, and P and Q are …": a list that gives spaces gives one to each member.
	if marks[g.end-1].math.Declares && !m.Declares && i == g.end+2 {
		return true
	}
	singular := i+1 < len(marks) && slices.Contains([]string{"is", "has", "a", "an"}, marks[i+1].word)
	return singular || marks[g.end-1].math.Declares && i+1 < len(marks) && marks[i+1].word == "with"
}

// A describer walks a sentence and ties each run of describing words to the symbols after it
// ("a symmetric matrix A") or else to the subject before it ("A is symmetric").
type describer struct {
	marks []marked
	moods []lexicon.Mood
	found []Description
	// subject indexes the description that predicates add to, and topic the first subject of the sentence.
	subject, topic int
	// predicate is set between a subject and the end of what is said of it.
	predicate, negated bool
	named              []*expr.Expr
}

func describe(marks []marked, moods []lexicon.Mood) []Description {
	d := describer{marks: marks, moods: moods, subject: -1, topic: -1}
	var before Description
	for i := 0; i < len(marks); i++ {
		m := marks[i]
		if g := groupAt(marks, i); len(g.names) > 0 {
			d.open(g, before, i)
			before, i = Description{}, g.end-1
			if d.subject == len(d.found)-1 && opensRelativeClause(marks[g.end:]) {
				d.predicate, i = true, g.end
			}
			continue
		}
		if d.point(i); d.subject >= 0 && m.is(lexicon.Relative) && restricts(marks[i-1], marks[i:]) {
			d.found[d.subject].Qualities |= lexicon.Tied
		}
		switch {
		case !describing(m):
			d.step(m, i)
		case d.negated || d.moods[m.index] == lexicon.Disclaimed:
			d.deny(m)
		case d.qualifiesNext(i):
			before.add(m)
		case d.predicate:
			d.found[d.subject].add(m)
		}
		if !describing(m) && !d.qualifiesNext(i) {
			before = Description{}
		}
	}
	for i := range d.found {
		d.found[i].settle()
	}
	noteLeftovers(marks, d.found)
	return d.found
}

// deny notes that the subject is not said to have the property that m names.
func (d *describer) deny(m marked) {
	switch {
	case d.subject < 0 || !d.predicate && d.moods[m.index] != lexicon.Disclaimed:
	case m.Property != nil:
		d.found[d.subject].Lacks |= m.Property.Own
	case m.Qualities.Has(lexicon.Orthogonal):
		d.found[d.subject].Lacks |= expr.Orthonormal
	}
}

// restricts reports whether a relative phrase narrows the values of its subject. "whose rows are xᵢ" only names its parts.
func restricts(before marked, phrase []marked) bool {
	if phrase[0].word != "whose" {
		// "The matrix of its row sums" does, and "the covariance of its error" does not.
		return before.Kind != expr.AnyKind || before.math != nil
	}
	for _, m := range phrase[1:] {
		switch {
		case m.is(lexicon.Restriction) || m.Traits != 0 || m.Qualities.Has(lexicon.Tied|lexicon.Centred|lexicon.SumsToOne):
			return true
		case m.is(lexicon.Pause | lexicon.Stop):
			return false
		}
	}
	return false
}

// opensRelativeClause reports whether marks go on to describe the symbol before them: "that sum to one".
func opensRelativeClause(marks []marked) bool {
	return len(marks) > 1 && (marks[0].word == "that" || marks[0].word == "which") && marks[1].describes()
}

func describing(m marked) bool {
	return m.describes() || m.math != nil && m.math.Subject != nil && !m.math.Relates &&
		slices.Contains([]expr.Op{expr.Size, expr.Space, expr.Distribution}, m.math.Subject.Op)
}

// open starts the description of a group, which becomes the subject.
func (d *describer) open(g group, before Description, i int) {
	before.Subjects, before.Source, before.Mood = g.names, g.span, d.moods[d.marks[i].index]
	before.start, before.end = i, g.end
	before.spaced = d.marks[g.end-1].math.Kind
	d.found = append(d.found, before)
	d.named = append(d.named, g.names...)
	// In "X has n > p and full rank" and "ε is independent of θ", the subject stays.
	object := d.predicate && i > 0 && (d.marks[i-1].is(lexicon.Copula) || d.marks[i-1].Qualities.Has(lexicon.Independent))
	if object && d.marks[i-1].Qualities.Has(lexicon.Independent) {
		d.found[len(d.found)-1].Qualities |= lexicon.Independent
	}
	if !object {
		d.subject, d.negated = len(d.found)-1, false
		counts := d.counts(g, i)
		if counts {
			d.found[d.subject].add(marked{Effect: lexicon.Effect{Kind: expr.Scalar, Traits: expr.Integer | expr.Positive}})
		}
		d.predicate = !counts && g.end < len(d.marks) && (describing(d.marks[g.end]) || d.marks[g.end].word == "|" ||
			slices.Contains([]string{"a", "an"}, d.marks[g.end].word) || d.marks[g.end].word == "the" && d.omitsCopula(i))
	}
	if d.topic < 0 {
		d.topic = d.subject
	}
}

// countLetters are those that may count things.
const countLetters = "bdjklmnpqrstBCDJKLMNST"

// counts reports whether the symbol at marks[i] is the number of the things after it, which do not describe it: "of n random vectors".
func (d *describer) counts(g group, i int) bool {
	if name := g.names[0]; len(g.names) > 1 || name.Op != expr.Sym || name.Bold || !strings.Contains(countLetters, symbol.Of(name.Name).Base) {
		return false
	}
	// Elsewhere a word in s may be a verb: "A commutes".
	afterDeterminer := i > 0 && slices.Contains([]string{"of", "the", "all", "over", "from", "are", "have"}, d.marks[i-1].word)
	for _, m := range d.marks[g.end:] {
		if !m.describes() {
			break
		}
		if m.plural && (m.Kind != expr.AnyKind || afterDeterminer) {
			return true
		}
	}
	return false
}

// omitsCopula reports whether the symbol at marks[i] shares the verb of an earlier one: "Let P be …, H the …".
func (d *describer) omitsCopula(i int) bool {
	return i > 0 && d.marks[i-1].is(lexicon.Pause|lexicon.Conjunction) && slices.ContainsFunc(d.marks[:i], func(m marked) bool { return m.is(lexicon.Copula) })
}

// step moves past a word that describes nothing.
func (d *describer) step(m marked, at int) {
	switch {
	case m.is(lexicon.Anaphor) && len(d.named) > 0:
		d.found = append(d.found, Description{Subjects: d.matrices(), Symbol: expr.Symbol{Source: d.found[d.subject].Source}, start: at, end: at + 1})
		d.subject = len(d.found) - 1
	case m.is(lexicon.Negation | lexicon.Disclaimer):
		d.negated = true
	case m.is(lexicon.Copula):
		d.predicate = d.subject >= 0 && d.follows(m)
	case m.is(lexicon.Restriction) && d.predicate:
		d.found[d.subject].Qualities |= lexicon.Tied
	case m.is(lexicon.Preposition | lexicon.Stop):
		d.predicate, d.negated = false, d.negated && !m.is(lexicon.Stop)
	case m.is(lexicon.Pause) || m.word == ")" || m.word == "but":
		d.negated = false
	}
}

// matrices returns the symbols named so far that have a description, which is what "both" points to.
func (d *describer) matrices() []*expr.Expr {
	var names []*expr.Expr
	for _, f := range d.found {
		if f.Kind != expr.AnyKind || f.Shape.Rows != nil || f.Traits != 0 {
			names = append(names, f.Subjects...)
		}
	}
	return names
}

// follows reports whether a copula belongs to the last subject: no other noun has come between.
func (d *describer) follows(copula marked) bool {
	i := slices.IndexFunc(d.marks, func(m marked) bool { return m.index == copula.index })
	for i--; i >= 0; i-- {
		switch m := d.marks[i]; {
		case m.math != nil && len(expr.Names(m.math.Subject)) > 0:
			return !d.isObject(i)
		case m.is(lexicon.Anaphor), m.is(lexicon.Conjunction) && d.predicate:
			return true
		case m.word == "already" || m.is(lexicon.Filler|lexicon.Pause|lexicon.Negation|lexicon.Disclaimer) || m.Grammar == copula.Grammar || m.word == "been":
		default:
			return false
		}
	}
	return false
}

// isObject reports whether the symbol at marks[i] follows "of": "the trace of A is positive" says nothing of A.
func (d *describer) isObject(i int) bool {
	// So does the B of "the sum of A and B".
	if i > 2 && d.marks[i-1].word == "and" && d.marks[i-2].math != nil && d.marks[i-3].word == "of" {
		return true
	}
	return i > 0 && d.marks[i-1].word == "of" && d.marks[i-1].is(lexicon.Preposition)
}

// qualifiesNext reports whether the words from marks[i] lead straight to a symbol, as in "a positive step size α".
func (d *describer) qualifiesNext(i int) bool {
	unknown := 0
	for j := i; j < len(d.marks); j++ {
		switch m := d.marks[j]; {
		case describing(m):
			if m.Qualities.Has(lexicon.Independent) && d.predicate || m.word == "number" && m.Traits != 0 && d.predicate {
				return false
			}
		case m.math != nil:
			return len(expr.Names(m.math.Subject)) > 0 && (!m.math.Display || !d.predicate)
		case m.is(lexicon.Pause) && j+1 < len(d.marks) && d.marks[j+1].describes() && !d.predicate:
		case m.Grammar&^(lexicon.Determiner|lexicon.Plain|lexicon.Filler|lexicon.Pronoun|lexicon.Branch|lexicon.Denial) != 0 || m.Mood != lexicon.Stated || m.Points == lexicon.ToVariable:
			return false
		case !m.known || m.Grammar == lexicon.Plain:
			if unknown++; unknown > 2 {
				return false
			}
		}
	}
	return false
}

// point reads "with mean μ" and "variance σ²" as moments of the sentence's first subject.
func (d *describer) point(i int) {
	if d.topic < 0 || i == 0 || i+1 == len(d.marks) || d.negated {
		return
	}
	next, before := d.marks[i+1].math, d.marks[i-1]
	of := &d.found[d.topic]
	for j := range d.found {
		// A later symbol that is called random takes over: "… and the noise n has covariance R".
		if own := &d.found[j]; own.Qualities.Has(lexicon.Random) && len(own.Subjects) > 0 && !d.isObject(own.start) {
			of = own
		}
	}
	switch m := d.marks[i]; {
	case m.math != nil && m.math.Subject != nil && m.math.Subject.Op == expr.Distribution && before.word == "from":
		of.Law = m.math.Subject
	case next == nil || next.Relates || next.Subject == nil || before.word != "with" && before.word != "of" && !before.is(lexicon.Conjunction|lexicon.Copula|lexicon.Pause):
	case next.Subject.Op == expr.Tuple:
		// A list gives each subject a value of its own.
	case m.Points == lexicon.ToMean:
		of.Mean = next.Subject
	case m.Points == lexicon.ToSpread && (of.Mean != nil || of.Qualities.Has(lexicon.Random|lexicon.Centred)):
		of.Spread = next.Subject
	}
}

// add takes in one describing word or size. The first noun of shape wins: "a matrix of column vectors".
func (d *Description) add(m marked) {
	d.Kind = cmp.Or(d.Kind, m.Kind)
	d.Traits |= m.Traits
	d.Qualities |= m.Qualities
	if m.Property != nil && m.Property.NeedsEquation() {
		d.Properties = append(d.Properties, m.Property)
	}
	if m.math == nil {
		return
	}
	switch e := m.math.Subject; e.Op {
	case expr.Distribution:
		d.Law = e
	default:
		if s, ok := SymbolIn(e); ok && d.Shape.Rows == nil {
			d.Kind, d.Shape, d.Traits = s.Kind, s.Shape, d.Traits|s.Traits
		}
	}
}

// settle resolves the words whose sense depends on the noun.
func (d *Description) settle() {
	if d.Qualities.Has(lexicon.RealValued) && d.Kind == expr.AnyKind && !d.Qualities.Has(lexicon.Function) {
		d.Kind = expr.Scalar
	}
	if d.Qualities.Has(lexicon.Orthogonal) {
		// Only a matrix is orthogonal by itself.
		alone := len(d.Subjects) == 1 && symbol.Of(d.Subjects[0].Name).IsCapital() && symbol.Of(d.Subjects[0].Name).Sub == "" && d.Subjects[0].Op == expr.Sym
		if d.Kind == expr.Matrix || d.spaced == expr.Matrix || alone && d.Kind == expr.AnyKind && d.spaced == expr.AnyKind {
			d.Traits |= expr.Orthonormal
			if d.Shape.Rows == nil && d.spaced == expr.AnyKind {
				d.Traits |= expr.Square
			}
		} else {
			d.Qualities |= lexicon.Tied
		}
	}
	// Beside "triangular", "diagonal" can only be the noun.
	if d.Traits&(expr.LowerTriangular|expr.UpperTriangular) != 0 {
		d.Traits &^= expr.Diagonal | expr.Symmetric
	}
	d.Qualities &^= lexicon.RealValued | lexicon.Orthogonal
}

// SaysSomething reports whether any cue was tied to the subjects.
func (d Description) SaysSomething() bool {
	return d.Kind != expr.AnyKind || d.Traits|d.Lacks != 0 || d.Qualities != 0 || d.Law != nil || d.Mean != nil
}
