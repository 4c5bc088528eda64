// Package outline follows the structure of a note: which passage a sentence is in, and which suppositions are in force.
package outline

import (
	"slices"

	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/prose"
)

// A frame is a section, environment, list item, table row or paragraph, and the case that ends with it.
type frame struct {
	kind  note.BlockKind
	depth int
	*fact.Case
	// special is set once something is supposed in it; results reached there then hold there only.
	special bool
	// named is set if a directive or "Case …" opened it. It then has the kind of the frame around it, and ends with that.
	named bool
	// branch is set if it was "Case …", which prose can end too.
	branch bool
	// passage is that of an environment.
	passage *fact.Passage
	genre   lexicon.Genre
}

// A section is an open heading.
type section struct {
	depth int
	*fact.Passage
}

// An Outline is the state of a walk through a note.
type Outline struct {
	fact.Place
	Heading string
	// Genre is that of the environment that the walk is in.
	Genre lexicon.Genre
	// Ended holds the special cases that are over, the newest last.
	Ended []*fact.Case
	// Quiz is set in the lists and displays that follow a question such as "true or false?".
	Quiz     bool
	sections []section
	frames   []*frame // a section, what is nested in it, and last a paragraph
	cases    map[string]*fact.Case
	// fresh is set until the paragraph has had a formula.
	fresh bool
	// pastQuiz is set while the next formula would end a quiz, since it stands in a paragraph of its own.
	pastQuiz bool
	// titled is set if a title, which nothing closes, gave the genre.
	titled bool
}

// New returns the outline at the start of a note.
func New() *Outline {
	o := &Outline{cases: map[string]*fact.Case{}, sections: []section{{0, &fact.Passage{}}}}
	o.Passage = o.sections[0].Passage
	o.push(note.Heading, 0)
	o.push(note.Paragraph, 0)
	return o
}

// Enter moves on to a sentence.
func (o *Outline) Enter(s prose.Sentence) {
	if b := s.Opens; b != nil {
		genre := cue.Titles(s.CueTokens(nil))
		if b.Kind == note.Begin || b.Kind == note.End {
			genre = lexicon.GenreOf(b.Label)
		}
		o.close(b, genre)
		o.open(b, genre, s.Words())
	}
	if s.HasFormula() {
		o.Quiz, o.pastQuiz = o.Quiz && !o.pastQuiz, false
		if o.Sentence++; o.fresh {
			o.Paragraph, o.fresh = o.Paragraph+1, false
		}
	}
}

// close ends the frames that b ends. A theorem's stays open after it, for a proof that is not marked as one.
func (o *Outline) close(b *note.Block, genre lexicon.Genre) {
	title := b.Kind == note.Paragraph && b.Depth == 0 && genre != lexicon.Text
	starts := (b.Kind == note.Begin || title) && genre != lexicon.Proof && genre != lexicon.Solution && genre != lexicon.Text
	o.popWhile(func(f *frame) bool {
		switch f.kind {
		case note.Paragraph, note.Row:
			return true
		case note.Item:
			return b.Kind == note.Heading || f.depth > b.Depth || f.depth == b.Depth && b.Kind == note.Item
		case note.Begin:
			return b.Kind == note.Heading || starts && o.Genre != lexicon.Proof || starts && title || b.Kind == note.End && genre == lexicon.Remark && f.genre == genre
		}
		return b.Kind == note.Heading
	})
}

func (o *Outline) open(b *note.Block, genre lexicon.Genre, words string) {
	switch {
	case b.Kind == note.Heading:
		o.sections = slices.DeleteFunc(o.sections, func(s section) bool { return s.depth >= max(b.Depth, 1) })
		o.sections = append(o.sections, section{b.Depth, &fact.Passage{Within: o.sections[len(o.sections)-1].Passage}})
		o.Heading, o.Section = words, o.Section+1
		o.leave()
		o.push(note.Heading, 0)
	case b.Kind == note.Item:
		f := o.push(note.Item, b.Depth)
		if f.Stage = o.Genre == lexicon.Proof; b.Label != "" {
			o.cases[b.Label] = f.Case
		}
	case b.Kind == note.Row:
		o.push(note.Row, b.Depth)
	case genre == lexicon.Text || b.Kind == note.Paragraph && b.Depth > 0:
		if o.titled && b.Depth == 0 {
			o.Genre = lexicon.Text
		}
	case b.Kind == note.End:
		o.leave()
	default:
		o.begin(genre, b.Depth)
		o.titled = b.Kind == note.Paragraph
	}
	o.Quiz = o.Quiz && (b.Kind == note.Item || b.Kind == note.Row || b.Kind == note.Paragraph)
	o.pastQuiz = b.Kind == note.Paragraph && b.Depth == 0
	o.fresh = true
	o.push(note.Paragraph, b.Depth)
}

func (o *Outline) leave() { o.Passage, o.Genre = o.sections[len(o.sections)-1].Passage, lexicon.Text }

// begin opens an environment. A proof or a solution goes on with the passage that it belongs to, and a definition is part of its section.
func (o *Outline) begin(genre lexicon.Genre, depth int) {
	o.leave()
	o.Genre = genre
	switch last := o.enclosure(); {
	case genre == lexicon.Definition:
	case (genre == lexicon.Proof || genre == lexicon.Solution) && last.passage != nil:
		o.Passage = last.passage
	default:
		o.frames = slices.DeleteFunc(o.frames, func(f *frame) bool { return f.kind == note.Paragraph })
		f := o.push(note.Begin, depth)
		f.passage, f.genre = &fact.Passage{Within: o.Passage}, genre
		o.Passage = f.passage
	}
}

func (o *Outline) push(kind note.BlockKind, depth int) *frame {
	f := &frame{kind: kind, depth: depth, Case: &fact.Case{}}
	if len(o.frames) > 0 {
		f.Within = []*fact.Case{o.frames[len(o.frames)-1].Case}
	}
	o.frames = append(o.frames, f)
	o.Case = f.Case
	return f
}

func (o *Outline) popWhile(over func(*frame) bool) {
	for len(o.frames) > 0 && over(o.frames[len(o.frames)-1]) {
		if f := o.frames[len(o.frames)-1]; f.special {
			o.Ended = append(o.Ended, f.Case)
		}
		o.frames = o.frames[:len(o.frames)-1]
	}
}

// enclosure returns the innermost item, row, environment or section.
func (o *Outline) enclosure() *frame {
	for _, f := range slices.Backward(o.frames) {
		if f.kind != note.Paragraph {
			return f
		}
	}
	panic("a section is always open")
}

// InList reports whether the walk is in a list item or a table row.
func (o *Outline) InList() bool {
	return o.enclosure().kind == note.Item || o.enclosure().kind == note.Row
}

// IsHeld reports whether the structure itself keeps up what is supposed here: a theorem, an item or a named case.
func (o *Outline) IsHeld() bool {
	return o.Genre == lexicon.Theorem || o.enclosure().named || o.enclosure().kind == note.Item
}

// Ask starts a quiz.
func (o *Outline) Ask() { o.Quiz, o.pastQuiz = true, false }

// Next returns the place of the next statement.
func (o *Outline) Next() fact.Place {
	o.Time++
	return o.Place
}
