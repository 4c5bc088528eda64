// Package reading gives the formulas of a note their meaning.
//
// It works in two passes. The first walks the note sentence by sentence: prose cues (package cue)
// and the role of each relation (package role) add facts to a timeline (package scope). The second
// runs on demand for each claim: it poses the questions that the relation may stand for, and sets
// each in the contexts that the timeline offers. Reading never judges, so no verdict can sway it.
package reading

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/scope"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

// A Note is a document as read.
type Note struct {
	// Claims lists every relation, in source order.
	Claims []claim.Claim
	// Usage types the problems of this note.
	Usage *shape.Usage
	// Problems holds mistyped and unused directives.
	Problems []source.Error
	// Displays counts the display formulas, and Parsed those that gave a whole syntax tree.
	Displays, Parsed int

	labels map[string]labelled
	end    scope.View
	names  []string
	// mentions counts the sides in which each name stands.
	mentions map[string]int
}

// HasLaw reports whether the note gives the density p a distribution, at any place.
func (n *Note) HasLaw(p *expr.Expr) bool {
	return slices.ContainsFunc(n.end.Laws(), func(l *scope.Law) bool {
		return l.Key == scope.Key(p) && l.Value.Op == expr.Distribution && l.Value.Name != "uniform"
	})
}

// IsStray reports whether a name stands in one side of one formula, and nowhere else in the note.
func (n *Note) IsStray(name string) bool { return n.mentions[name] == 1 }

// reader is the state of the first pass.
type reader struct {
	*Note
	vocabulary *lower.Vocabulary
	context    lower.Context
	timeline   *scope.Timeline
	outline
	orders
	conventions

	// before is what the sentence before says, and wrt comes from the last sentence that named a variable.
	before cue.Facts
	wrt    named
	limit  passage
	chain  *chain
	// primeSection is the section whose prose said what a prime means.
	primeSection int
	// used holds the names that stand in a relation so far.
	used  map[string]bool
	uses  []shape.Use
	steps []*step
}

// Read reads a document.
func Read(doc *note.Document, settings config.Settings) *Note {
	text := split(doc, settings.Notation)
	topics := topicsOf(text.sentences)
	r := reader{
		Note:        &Note{Displays: text.displays, Parsed: text.parsed, labels: map[string]labelled{}, mentions: map[string]int{}},
		vocabulary:  lower.Survey(text.formulas, notationOf(text.sentences, topics, settings)),
		context:     lower.Context{Values: map[string]bool{}, Functions: map[string]bool{}, Members: map[string]bool{}, Operators: map[string]bool{}},
		timeline:    scope.New(),
		outline:     newOutline(),
		conventions: conventions{normal: settings.Conventions.Normal, layout: settings.Conventions.Layout, bits: topics.Has(cue.Bits), binary: twoValued(text.formulas)},
		used:        map[string]bool{},
	}
	for _, s := range text.sentences {
		if s.opens != nil {
			r.enter(s.opens, s.words())
			if cue.HeadsTask(s.cueTokens(nil)) || s.opens.Kind == note.Begin && cue.HeadsTask([]cue.Token{{Word: s.opens.Label}}) {
				r.place.Task = r.place.Paragraph
			}
		}
		r.place.Sentence++
		if s.isDirective() {
			r.place.Footing = scope.Firm
			r.obey(s)
		} else {
			r.read(s)
		}
	}
	r.reportUnused()
	r.end = r.timeline.At(r.next())
	r.Usage = shape.Survey(r.uses)
	r.Claims = make([]claim.Claim, len(r.steps))
	for i, s := range r.steps {
		r.Claims[i] = s.claim()
	}
	return r.Note
}

// read takes in one sentence: first what its words say, then its formulas in order.
func (r *reader) read(s sentence) {
	if r.off.IsZero() {
		r.adopt(cue.Topics(s.cueTokens(nil)))
	}
	facts := cue.Read(s.cueTokens(r.glance))
	if !r.off.IsZero() {
		facts = cue.Facts{Moods: facts.Moods, Continues: facts.Continues}
	}
	if r.quiz = r.quiz || facts.Topics.Has(cue.Quiz); r.quiz || s.retracted {
		facts.Topics |= cue.Mistake
	}
	switch opensParagraph := s.opens != nil && s.opens.Kind == note.Paragraph; {
	case opensParagraph && facts.Branches:
		r.branch(facts.Cases)
	case opensParagraph && facts.Topics.Has(cue.Rejoins):
		r.rejoin()
	default:
		for _, name := range facts.Cases {
			r.reopen(name)
		}
	}
	if len(facts.Wrt) > 0 {
		r.wrt = named{facts.Wrt, r.place}
	}
	r.place.Footing = r.footing(s, facts.Topics)
	r.describe(facts)
	r.topics |= facts.Topics
	if facts.Topics.Has(cue.Local) {
		r.supposing(cue.Supposed)
	}
	for i, t := range s.tokens {
		if t.statement == nil {
			continue
		}
		mood := facts.Moods[i]
		if s.isDirective() {
			mood = cue.Chosen
		} else if r.isPremise(s.tokens[i:]) {
			mood = cue.Supposed
		}
		r.state(t, setting{
			mood: mood, topics: facts.Topics, lead: r.before.Topics, section: r.topics, hinted: facts.Traits | r.before.Traits,
			continues: facts.Continues[i], hidden: s.isDirective(),
		})
	}
	r.before = facts
}

// isPremise reports whether tokens[0] gives a function or a law only to say what follows from it: f(x) = eˣ ⟹ f′(x) = eˣ.
func (r *reader) isPremise(tokens []token) bool {
	s := tokens[0].statement
	if len(tokens) < 2 || tokens[1].statement == nil || tokens[1].statement.Joint != tex.Implies || len(s.Signs) != 1 || s.Joint >= tex.Implies {
		return false
	}
	subject := r.glance(tokens[0]).Subject
	return s.Signs[0].Kind == tex.Distributed || subject != nil && subject.Op == expr.Call
}

// named holds the variables that a sentence named.
type named struct {
	names []string
	scope.Place
}

// A passage is the limit that a sentence takes.
type passage struct {
	*claim.Limit
	scope.Place
}
