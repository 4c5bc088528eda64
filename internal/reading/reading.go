// Package reading gives the formulas of a note their meaning. It proposes steps and facts, and never judges.
//
// The passes run one way. Package prose cuts the note into sentences. This package walks them: outline follows
// the structure, cue reads the words, lower the formulas, role says what each relation does, and record writes
// what all that says into the ledger. Last, assertion says how far the note commits itself to each step.
package reading

import (
	"slices"
	"sync"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading/assertion"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/prose"
	"github.com/mathvet/mathvet/internal/reading/record"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/source"
)

// A Note is a document as read.
type Note struct {
	// Steps lists every relation, in source order.
	Steps []*step.Step
	// Usage is what all its formulas suggest of shapes.
	Usage *shape.Usage
	// Problems holds mistyped and unused directives.
	Problems []source.Error
	// Displays counts the display formulas, and Parsed those that gave a whole syntax tree.
	Displays, Parsed int

	labels map[string]labelled
	ledger *fact.Ledger
	end    fact.View
	// names lists the symbols in order of first use, and mentions counts the sides in which each stands.
	names    []string
	mentions map[string]int
}

// IsStray reports whether a name stands in one side of one formula, and nowhere else in the note.
func (n *Note) IsStray(name string) bool { return n.mentions[name] == 1 }

// reader is the state of the walk.
type reader struct {
	*Note
	*record.Recorder
	notation
	orders
	vocabulary *lower.Vocabulary
	usage      *step.Usage
	// lead is what the prose has said since the last sentence with a formula, and topics all since the heading.
	lead   step.Setting
	topics lexicon.Topic
	// variable and limit are the last that a sentence named.
	variable step.Variable
	limit    *step.Limit
	// approximated holds the limit in which each left side was last approximated.
	approximated map[string]*claim.Limit
	// headed holds the standard formulas that an open heading names, and recent those of the sentence namedBefore.
	headed, recent           []*lexicon.Formula
	headedDepth, namedBefore int
	chain                    *chain
	classes                  []step.Class
}

// Read reads a document.
func Read(doc *note.Document, settings config.Settings) *Note {
	text := prose.Split(doc, settings.Notation)
	r := reader{
		Note:     &Note{Displays: text.Displays, Parsed: text.Parsed, Usage: shape.Survey(nil), labels: map[string]labelled{}, mentions: map[string]int{}},
		Recorder: record.New(), approximated: map[string]*claim.Limit{}, notation: notationOf(settings), vocabulary: lower.Survey(nil, lower.Conventions{}),
	}
	for _, section := range text.Sections() {
		r.readSection(section)
	}
	r.reportUnused()
	r.ledger, r.end = r.Ledger, r.Ledger.At(r.Next())
	for _, s := range r.Steps {
		weighSafely(s)
	}
	return r.Note
}

// weighSafely makes a bug cost one step only.
func weighSafely(s *step.Step) {
	defer func() {
		if failure := recover(); failure != nil {
			s.Force, s.Fault = step.Unread, bug(failure)
		}
	}()
	assertion.Weigh(s)
}

// Inherit lets the steps draw on the earlier notes of their course.
func (n *Note) Inherit(earlier func() []*fact.Legacy) { n.ledger.Inherit(sync.OnceValue(earlier)) }

// Legacy returns what the note leaves to later ones. where names its places.
func (n *Note) Legacy(where func(source.Span) string) *fact.Legacy { return n.end.Legacy(where) }

// readSection learns the notation of a section before it reads it, and its shapes after. No later section has a say in either.
func (r *reader) readSection(sentences []prose.Sentence) {
	r.vocabulary.Learn(r.survey(sentences))
	r.usage, r.topics, r.lead = &step.Usage{}, 0, step.Setting{}
	for _, s := range sentences {
		if r.Enter(s); s.IsDirective() {
			r.obey(s)
		} else {
			r.read(s)
		}
	}
	uses, wide := slices.Clip(r.Uses), r.Usage.Extended(r.Uses)
	r.Usage, r.Uses = wide, nil
	*r.usage = step.Usage{Wide: wide, Local: sync.OnceValue(func() *shape.Usage { return wide.Locally(uses) })}
}
