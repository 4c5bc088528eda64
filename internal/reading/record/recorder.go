// Package record turns what sentences and relations say into facts of the ledger.
package record

import (
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/outline"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/source"
)

// A Recorder writes the ledger of one note.
type Recorder struct {
	*outline.Outline
	Ledger *fact.Ledger
	Tone   Tone
	// Notation is what the facts so far say of how formulas are to be read.
	Notation lower.Context
	// Used holds the names that stand in a relation so far.
	Used map[string]bool
	// Uses holds what shape inference is still to learn from.
	Uses []shape.Use
}

// A Tone is how surely a sentence states what it supposes.
type Tone uint8

const (
	Ordinary Tone = iota
	// Directed is that of a directive, and Lasting that of "throughout" or a heading.
	Directed
	Lasting
	Hedged
)

// New returns the recorder of an empty ledger.
func New() *Recorder {
	return &Recorder{
		Outline: outline.New(), Ledger: fact.NewLedger(), Used: map[string]bool{},
		Notation: lower.Context{Values: map[string]bool{}, Functions: map[string]bool{}, Members: map[string]bool{}, Operators: map[string]bool{}},
	}
}

// View returns the view that has all that has been recorded.
func (r *Recorder) View() fact.View {
	view := r.Ledger.At(r.Place)
	view.Time++
	return view
}

// stated returns the origin of a definition, a law or a shape, which lasts.
func (r *Recorder) stated(place fact.Place, at source.Span) fact.Origin {
	o := fact.Origin{Place: place, At: at}
	if r.Tone == Directed {
		o.Footing = fact.Directed
	}
	return o
}

// supposed returns the origin of a special value, a condition or a special property, which prose can drop again.
func (r *Recorder) supposed(place fact.Place, at source.Span, mood lexicon.Mood) fact.Origin {
	o := r.stated(place, at)
	switch {
	case r.Tone == Hedged:
		o.Footing = fact.Guessed
	case r.Tone != Ordinary || r.IsHeld() || r.InList():
	case mood == lexicon.Supposed:
		o.Footing = fact.Brief
	default:
		o.Footing = fact.Passing
	}
	return o
}

// Use notes that the names in exprs have stood in a relation.
func (r *Recorder) Use(exprs ...*expr.Expr) {
	for _, e := range exprs {
		if e != nil {
			for _, name := range expr.Free(e) {
				r.Used[name] = true
			}
		}
	}
}

// Sight keeps some expressions of one shape for shape inference.
func (r *Recorder) Sight(at source.Span, sides ...*expr.Expr) {
	if len(sides) == 0 {
		return
	}
	view, symbols := r.View(), map[string]expr.Symbol{}
	for _, name := range expr.Free(sides...) {
		if d, ok := view.Declared(name); ok {
			symbols[name] = d.Symbol
		}
	}
	r.Uses = append(r.Uses, shape.Use{Span: at, Sides: sides, Stated: symbols})
}

// Forget cancels all that was said of some names, to the end of the enclosure.
func (r *Recorder) Forget(at source.Span, names []string) {
	r.Next()
	for _, name := range names {
		r.Ledger.Add(&fact.Declaration{Origin: r.stated(r.Enclosed(), at), Name: name, Anew: true})
		delete(r.Notation.Values, name)
		delete(r.Notation.Members, name)
		delete(r.Used, name)
	}
}

// Alias makes one side stand for the other, and reports whether it can. The one that has no value yet is the one that gets one.
func (r *Recorder) Alias(at source.Span, alias, meaning *expr.Expr) bool {
	r.Next()
	if alias.Op != expr.Sym && meaning.Op == expr.Sym && len(r.View().Definitions(meaning.Name)) == 0 {
		alias, meaning = meaning, alias
	}
	definition := claim.Define(alias, meaning, at)
	if definition != nil {
		r.Ledger.Add(&fact.Value{Origin: r.stated(r.Supposing(lexicon.Chosen), at), Head: alias, Body: meaning, Defines: definition, Anew: true})
	}
	return definition != nil
}

// leaveUnread notes that something about some names was not understood.
func (r *Recorder) leaveUnread(at source.Span, words string, names ...string) {
	for _, name := range names {
		r.Ledger.Add(&fact.Unread{Origin: r.stated(r.General(), at), Name: name, Words: words})
	}
}
