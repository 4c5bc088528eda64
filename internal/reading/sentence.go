package reading

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/prose"
	"github.com/mathvet/mathvet/internal/reading/record"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/tex"
)

// read takes in one sentence: first what its words say, then its formulas in order.
func (r *reader) read(s prose.Sentence) {
	if r.off.IsZero() {
		r.adopt(cue.Topics(s.CueTokens(nil)), r.Section, &r.Notation)
	}
	said := cue.Read(s.CueTokens(r.glance))
	if !r.off.IsZero() {
		said = cue.Facts{Moods: said.Moods, Continues: said.Continues, Links: said.Links}
	}
	if said.Topics.Has(lexicon.Quiz) {
		r.Ask()
	}
	if r.Quiz && s.HasFormula() || s.Retracted {
		said.Topics |= lexicon.Mistake
	}
	r.followCases(s, said)
	if len(said.Wrt) > 0 {
		r.variable = step.Variable{Names: said.Wrt, Place: r.Place}
	}
	r.Tone, r.topics = toneOf(s, said.Topics), r.topics|said.Topics
	r.Describe(said.Descriptions)
	if r.off.IsZero() {
		r.classify(s)
	}
	if said.Topics.Has(lexicon.Local) {
		r.Supposing(lexicon.Supposed)
	}
	in := setting{hidden: s.IsDirective(), cites: said.Cites}
	in.Setting = step.Setting{Topics: said.Topics, Lead: r.lead.Topics, Section: r.topics, Genre: r.Genre, Special: said.Special || r.lead.Special, Ground: said.Reason}
	in.Named = r.named(s, said.Formulas)
	for i, t := range s.Tokens {
		if t.Statement == nil {
			continue
		}
		in.spoken, in.rest = r.spokenAt(s.Tokens, i, said), s.Tokens[i+1:]
		in.afterWords = slices.ContainsFunc(s.Tokens[max(0, i-2):i], func(t prose.Token) bool {
			return strings.ContainsFunc(t.Word, func(c rune) bool { return unicode.In(c, unicode.Letter, unicode.Digit) })
		})
		if in.Mood, in.continues = said.Moods[i], said.Continues[i]; s.IsDirective() {
			in.Mood = lexicon.Chosen
		} else if r.isPremise(s.Tokens[i:]) {
			in.Mood = lexicon.Supposed
		} else if t.Statement.System && in.Mood == lexicon.Stated {
			in.Mood = lexicon.Required
		}
		r.stateSafely(t, in)
		in.Conditional = in.Conditional || in.Mood == lexicon.Supposed && len(t.Statement.Signs) > 0 && t.Statement.Signs[0].Kind != tex.In
	}
	if s.HasFormula() {
		r.lead = step.Setting{}
	}
	r.lead.Topics, r.lead.Special = r.lead.Topics|said.Topics, r.lead.Special || said.Special
}

// named returns the standard formulas that a sentence names, and then those of its paragraph and its heading.
func (r *reader) named(s prose.Sentence, own []*lexicon.Formula) []*lexicon.Formula {
	if s.Heads(note.Heading) {
		if r.recent = nil; len(own) > 0 || s.Opens.Depth <= r.headedDepth {
			r.headed, r.headedDepth = own, s.Opens.Depth
		}
	} else if s.Opens != nil && r.namedBefore < r.Sentence-2 {
		r.recent = nil
	}
	if len(own) > 0 {
		r.recent, r.namedBefore = own, r.Sentence
	}
	if len(r.recent) > 0 {
		return r.recent
	}
	return r.headed
}

// stateSafely takes in one statement. A bug that it meets costs that statement only, and is reported.
func (r *reader) stateSafely(t prose.Token, in setting) {
	defer func() {
		if failure := recover(); failure != nil {
			r.chain = nil
			r.list(&step.Step{Span: t.Statement.Span, Rule: "formula", Force: step.Unread, Fault: bug(failure)})
		}
	}()
	r.state(t, in)
}

func bug(failure any) step.Fault {
	return step.Fault{Cause: "mathvet bug", Reason: fmt.Sprint("mathvet bug: ", failure)}
}

func (r *reader) followCases(s prose.Sentence, said cue.Facts) {
	switch {
	case s.Heads(note.Paragraph) && said.Branches:
		r.Branch(said.Cases)
	case s.Heads(note.Paragraph) && said.Topics.Has(lexicon.Rejoins):
		r.Rejoin()
	case said.Topics.Has(lexicon.Generalises) || r.Quantifies(said.Descriptions):
		r.Generalise()
	default:
		for _, name := range said.Cases {
			r.Reopen(name)
		}
	}
}

func toneOf(s prose.Sentence, topics lexicon.Topic) record.Tone {
	switch {
	case s.IsDirective():
		return record.Directed
	case topics.Has(lexicon.Hedged | lexicon.Mistake | lexicon.Wary):
		return record.Hedged
	case topics.Has(lexicon.Standing) || s.Heads(note.Heading):
		return record.Lasting
	}
	return record.Ordinary
}

// isPremise reports whether tokens[0] gives a function or a law only to say what follows from it: f(x) = eˣ ⟹ f′(x) = eˣ.
func (r *reader) isPremise(tokens []prose.Token) bool {
	s := tokens[0].Statement
	if len(tokens) < 2 || tokens[1].Statement == nil || tokens[1].Statement.Joint != tex.Implies || len(s.Signs) != 1 || s.Joint >= tex.Implies {
		return false
	}
	subject := r.glance(tokens[0]).Subject
	return s.Signs[0].Kind == tex.Distributed || subject != nil && subject.Op == expr.Call
}
