package scope

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/cue"
)

// Special holds the traits that a note often grants for a while only.
const Special = expr.Symmetric | expr.Orthonormal | expr.Diagonal | expr.Idempotent

// Shaky returns the facts of p that the note may not mean here. They stay in force, but a proof must not rest on them.
func (v View) Shaky(p claim.Problem) []claim.Supposition {
	var shaky []claim.Supposition
	for _, d := range p.Definitions {
		values := v.Definitions(d.Head.Name)
		if i := slices.IndexFunc(values, func(value *Value) bool { return value.Span == d.Span }); i >= 0 && v.mayBeOver(values[i], d.Head.Name) {
			shaky = append(shaky, claim.Supposition{Span: d.Span})
		}
	}
	for _, name := range expr.Free(p.Exprs()...) {
		for _, c := range v.Conditions(name) {
			inPlay := slices.ContainsFunc(p.Hypotheses, func(h claim.Hypothesis) bool { return h.Span == c.Span })
			if inPlay && c.Standing && c.Relation == claim.Equal && v.isUnsure(c.Place) {
				shaky = append(shaky, claim.Supposition{Span: c.Span})
			}
		}
		shaky = append(shaky, v.shakyTraits(name)...)
	}
	return shaky
}

func (v View) isUnsure(p Place) bool {
	return p.Footing == Hedged || p.Footing == Passing && p.Paragraph < v.Paragraph
}

// mayBeOver reports whether a value is a special one from some way back, or words have since said something else of its name.
func (v View) mayBeOver(value *Value, name string) bool {
	_, declared := v.Declared(name)
	if value.Anew && (value.Case != nil || declared && value.Body.Op == expr.Sym) && v.isUnsure(value.Place) {
		return true
	}
	return slices.ContainsFunc(visible(v, v.timeline.declarations[name], memory), func(d *Declaration) bool {
		return d.Paragraph > value.Paragraph && d.Qualities.Has(cue.Tied|cue.Fixed)
	})
}

// shakyTraits returns the special traits of name that were hedged, or granted in passing after it was introduced.
func (v View) shakyTraits(name string) []claim.Supposition {
	var shaky []claim.Supposition
	var sure expr.Traits
	found := v.declarations(name)
	for _, d := range found {
		introduces := d.Sentence == found[len(found)-1].Sentence
		if d.Footing != Hedged && (introduces || !v.isUnsure(d.Place)) {
			sure |= d.Traits
		}
	}
	for _, d := range found {
		if traits := d.Traits & Special &^ sure; traits != 0 {
			shaky = append(shaky, claim.Supposition{Span: d.Source, Name: name, Traits: traits})
		}
	}
	return shaky
}
