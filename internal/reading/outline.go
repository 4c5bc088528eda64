package reading

import (
	"slices"

	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/scope"
)

// asides are the environments whose suppositions end with them. A theorem's go on into its proof.
var asides = []string{"example", "exercise", "remark", "solution", "problem"}

// A frame is a section, list item, table row, aside or paragraph, and the case that ends with it.
type frame struct {
	kind  note.BlockKind
	depth int
	*scope.Case
	// special is set once something is supposed in it; results reached there then hold there only.
	special bool
	// named is set if a directive or "Case …" opened it. It then has the kind of the frame around it, and ends with that.
	named bool
	// branch is set if it was "Case …", which prose can end too.
	branch bool
}

// An ended is a special case that is over.
type ended struct {
	*scope.Case
	section int
}

// outline follows the structure of the note.
type outline struct {
	place   scope.Place
	heading string
	// topics are all that the section has had so far.
	topics cue.Topic
	frames []*frame // a section, what is nested in it, and last a paragraph
	cases  map[string]*scope.Case
	ended  []ended
	// theorem is set in the statement of a theorem, where "if" reaches beyond its paragraph.
	theorem bool
	// quiz is set in the lists and displays that follow a question such as "true or false?".
	quiz bool
}

func newOutline() outline {
	o := outline{cases: map[string]*scope.Case{}}
	o.push(note.Heading, 0)
	o.push(note.Paragraph, 0)
	return o
}

func (o *outline) push(kind note.BlockKind, depth int) *frame {
	f := &frame{kind: kind, depth: depth, Case: &scope.Case{}}
	if len(o.frames) > 0 {
		f.Within = []*scope.Case{o.frames[len(o.frames)-1].Case}
	}
	o.frames = append(o.frames, f)
	o.place.Case = f.Case
	return f
}

func (o *outline) popWhile(over func(*frame) bool) {
	for len(o.frames) > 0 && over(o.frames[len(o.frames)-1]) {
		if f := o.frames[len(o.frames)-1]; f.special {
			o.ended = append(o.ended, ended{f.Case, o.place.Section})
		}
		o.frames = o.frames[:len(o.frames)-1]
	}
}

// enter closes the frames that b ends, and opens its own.
func (o *outline) enter(b *note.Block, words string) {
	aside := slices.Contains(asides, b.Label)
	o.popWhile(func(f *frame) bool {
		switch f.kind {
		case note.Paragraph, note.Row:
			return true
		case note.Item:
			return b.Kind == note.Heading || f.depth > b.Depth || f.depth == b.Depth && b.Kind == note.Item
		case note.Begin:
			return b.Kind == note.Heading || b.Kind == note.End && aside
		}
		return b.Kind == note.Heading
	})
	switch b.Kind {
	case note.Heading:
		o.heading, o.topics, o.place.Task = words, 0, 0
		o.place.Section++
		if b.Depth == 1 {
			o.place.Chapter++
		}
		o.push(note.Heading, 0)
	case note.Item:
		if f := o.push(note.Item, b.Depth); b.Label != "" {
			o.cases[b.Label] = f.Case
		}
	case note.Row:
		o.push(note.Row, b.Depth)
	case note.Begin:
		if aside {
			o.push(note.Begin, b.Depth)
		}
	}
	if b.Kind == note.Begin || b.Kind == note.End || b.Kind == note.Heading {
		o.theorem = b.Kind == note.Begin && !aside && b.Label != "proof"
	}
	o.quiz = o.quiz && (b.Kind == note.Item || b.Kind == note.Row || b.Kind == note.Paragraph && b.Depth > 0)
	o.place.Paragraph++
	o.push(note.Paragraph, b.Depth)
}

// enclosure returns the innermost item, row, aside or section.
func (o *outline) enclosure() *frame { return o.frames[len(o.frames)-2] }

// footing returns how surely the suppositions of a sentence reach beyond it.
func (o *outline) footing(s sentence, topics cue.Topic) scope.Footing {
	switch f := o.enclosure(); {
	case s.isDirective():
		return scope.Firm
	case topics.Has(cue.Hedged | cue.Mistake):
		return scope.Hedged
	case topics.Has(cue.Standing), o.theorem, f.named, f.kind == note.Item, s.opens != nil && s.opens.Kind == note.Heading:
		return scope.Firm
	}
	return scope.Passing
}

// next returns the place of the next statement.
func (o *outline) next() scope.Place {
	o.place.Time++
	return o.place
}

// general returns the present place, for a fact that outlasts every case.
func (o *outline) general() scope.Place { return o.in(nil) }

func (o *outline) in(c *scope.Case) scope.Place {
	p := o.place
	p.Case = c
	return p
}

// supposing returns the place for something supposed in this mood, and marks its frame as special.
func (o *outline) supposing(mood cue.Mood) scope.Place {
	f := o.enclosure()
	if mood == cue.Supposed && !o.theorem && f.kind != note.Row && f.kind != note.Item {
		f = o.frames[len(o.frames)-1]
	}
	f.special = true
	return o.in(f.Case)
}

// concluding returns the place for a result: the innermost special case, if there is one.
func (o *outline) concluding() scope.Place {
	for _, f := range slices.Backward(o.frames) {
		if f.special {
			return o.in(f.Case)
		}
	}
	return o.general()
}

// reopen brings the facts of a named case back, to the end of the enclosure.
func (o *outline) reopen(name string) bool {
	c, ok := o.cases[name]
	if f := o.enclosure(); ok && !c.Includes(f.Case) {
		f.Within, f.special = append(f.Within, c), true
	}
	return ok
}

// openCase starts a named case, which lasts to the next one or the end of the enclosure.
func (o *outline) openCase(name string) {
	o.popWhile(func(f *frame) bool { return f.kind == note.Paragraph || f.named })
	around := o.frames[len(o.frames)-1]
	f := o.push(around.kind, around.depth)
	f.special, f.named, o.cases[name] = true, true, f.Case
	o.push(note.Paragraph, around.depth)
}

// branch starts a paragraph that is headed "Case …", unless it goes back to a case that has one of these names.
func (o *outline) branch(names []string) {
	if !slices.ContainsFunc(names, o.reopen) {
		o.openCase("")
		o.enclosure().branch = true
	}
}

// rejoin starts a paragraph that is past the last "Case …".
func (o *outline) rejoin() {
	if f := o.enclosure(); f.branch {
		o.popWhile(func(f *frame) bool { return f.kind == note.Paragraph || f.branch })
		o.push(note.Paragraph, f.depth)
	}
}

// inCase returns the present place, for a fact that outlasts all but a named case.
func (o *outline) inCase() scope.Place {
	if f := o.enclosure(); f.named {
		return o.in(f.Case)
	}
	return o.general()
}
