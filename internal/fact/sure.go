package fact

import (
	"slices"

	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/source"
)

// IsSure reports whether f can be relied on here. A fact that is in force and not sure is open.
func (v View) IsSure(f Fact) bool {
	o := f.From()
	switch {
	case slices.ContainsFunc(o.Parents, func(parent Fact) bool { return !v.IsSure(parent) }):
		return false
	case o.Footing == Directed || v.Cites(o.At):
		return true
	case o.Footing == Guessed, o.Footing == Passing && o.Paragraph < v.Paragraph, o.Footing == Brief && o.Sentence < v.Sentence-1:
		return false
	}
	value, isValue := f.(*Value)
	return !v.IsRecalled(o.Place) && !(isValue && v.isOvertaken(value))
}

// Cites reports whether the sentence or the sign refers to the formula that holds span.
func (v View) Cites(span source.Span) bool {
	return slices.ContainsFunc(v.Cited, func(formula source.Span) bool { return formula.Contains(span) })
}

// IsRecalled reports whether p lies in another passage, and in no case that was reopened.
func (v View) IsRecalled(p Place) bool {
	return !p.Passage.Encloses(v.Passage) && !v.Case.reopens(p.Case)
}

// IsOnlyRecalled reports whether f was stated in general, and would be sure if it stood in this passage.
func (v View) IsOnlyRecalled(f Fact) bool {
	o := f.From()
	value, isValue := f.(*Value)
	return o.Footing == Firm && o.Case == nil && o.Time <= v.Time && o.Parents == nil && !(isValue && v.isOvertaken(value))
}

// MayProve reports whether a proof may rest on f: it is sure, or a definition that is only recalled.
func (v View) MayProve(f Fact) bool {
	_, isValue := f.(*Value)
	return v.IsSure(f) || isValue && v.IsOnlyRecalled(f)
}

// isOvertaken reports whether a later paragraph has described a defined name in words, as if it were another symbol.
func (v View) isOvertaken(value *Value) bool {
	return value.Defines != nil && slices.ContainsFunc(visible(v, v.ledger.declarations.of(value.Defines.Head.Name), memory), func(d *Declaration) bool {
		return d.Paragraph > value.Paragraph && d.Qualities.Has(lexicon.Tied|lexicon.Fixed)
	})
}
