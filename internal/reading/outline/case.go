package outline

import (
	"slices"

	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/note"
)

func (o *Outline) in(c *fact.Case) fact.Place {
	p := o.Place
	p.Case = c
	return p
}

// General returns the present place, for a fact that outlasts every case.
func (o *Outline) General() fact.Place { return o.in(nil) }

// Enclosed returns the present place, for a fact that ends with its item, environment or section.
func (o *Outline) Enclosed() fact.Place { return o.in(o.enclosure().Case) }

// InCase returns the present place, for a fact that outlasts all but a named case.
func (o *Outline) InCase() fact.Place {
	if o.enclosure().named {
		return o.Enclosed()
	}
	return o.General()
}

// Supposing returns the place for something supposed in this mood, and marks its frame as special.
func (o *Outline) Supposing(mood lexicon.Mood) fact.Place {
	f := o.enclosure()
	if mood == lexicon.Supposed && o.Genre != lexicon.Theorem && !o.InList() {
		f = o.frames[len(o.frames)-1]
	}
	f.special, f.Stage = true, f.Stage && mood != lexicon.Supposed
	return o.in(f.Case)
}

// Concluding returns the place for a result: the innermost special case, if there is one.
func (o *Outline) Concluding() fact.Place {
	for _, f := range slices.Backward(o.frames) {
		if f.special {
			return o.in(f.Case)
		}
	}
	return o.General()
}

// Reopen brings the facts of a named case back, to the end of the enclosure. It reports whether there is such a case.
func (o *Outline) Reopen(name string) bool {
	c, ok := o.cases[name]
	if f := o.enclosure(); ok && !c.Includes(f.Case) {
		f.Within, f.Reopened, f.special = append(f.Within, c), append(f.Reopened, c), true
	}
	return ok
}

// HasCase reports whether a case of this name has been opened.
func (o *Outline) HasCase(name string) bool { return o.cases[name] != nil }

// OpenCase starts a named case, which lasts to the next one or the end of the enclosure.
func (o *Outline) OpenCase(name string) {
	o.popWhile(func(f *frame) bool { return f.kind == note.Paragraph || f.named })
	around := o.frames[len(o.frames)-1]
	f := o.push(around.kind, around.depth)
	f.special, f.named, o.cases[name] = true, true, f.Case
	o.push(note.Paragraph, around.depth)
}

// Branch starts a paragraph that is headed "Case …", unless it goes back to a case that has one of these names.
func (o *Outline) Branch(names []string) {
	if !slices.ContainsFunc(names, o.Reopen) {
		o.OpenCase("")
		o.enclosure().branch = true
	}
}

// Rejoin starts a paragraph that is past the last "Case …".
func (o *Outline) Rejoin() {
	if f := o.enclosure(); f.branch {
		o.popWhile(func(f *frame) bool { return f.kind == note.Paragraph || f.branch })
		o.push(note.Paragraph, f.depth)
	}
}

// Generalise ends what the paragraph and its section have supposed. A theorem, item or named case keeps its own.
func (o *Outline) Generalise() {
	first := len(o.frames) - 1
	if o.enclosure().kind == note.Heading && !o.enclosure().named {
		first--
	}
	old := slices.Clone(o.frames[first:])
	o.popWhile(func(f *frame) bool { return slices.Contains(old, f) })
	for _, f := range old {
		o.push(f.kind, f.depth)
	}
}
