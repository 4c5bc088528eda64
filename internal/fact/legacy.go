package fact

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/source"
)

// A Legacy is what a note leaves to the later notes of its course: its last general word on each name. All of it is open there.
type Legacy struct {
	definitions  map[string]*Value
	declarations map[string]*Declaration
}

// Legacy returns what is in force at v, which is the end of a note. where names a place of that note for a reader of another.
func (v View) Legacy(where func(source.Span) string) *Legacy {
	l := &Legacy{map[string]*Value{}, map[string]*Declaration{}}
	v.Case = nil
	from := func(at source.Span) Origin { return Origin{Footing: Guessed, Elsewhere: where(at)} }
	for name := range v.ledger.definitions.keys() {
		values := v.Definitions(name)
		if i := len(values) - 1; i >= 0 && values[i].Status == Introduced && !values[i].At.IsZero() {
			d := claim.Definition{Head: unplaced(values[i].Defines.Head), Body: unplaced(values[i].Defines.Body)}
			l.definitions[name] = &Value{Origin: from(values[i].At), Head: d.Head, Body: d.Body, Defines: &d}
		}
	}
	for name := range v.ledger.declarations.keys() {
		if d, ok := v.Declared(name); ok && (d.Kind != expr.AnyKind || d.Traits != 0) && !d.At.IsZero() {
			symbol := expr.Symbol{Kind: d.Kind, Traits: d.Traits &^ expr.Arbitrary, Shape: expr.Shape{Rows: unplaced(d.Shape.Rows), Cols: unplaced(d.Shape.Cols)}}
			l.declarations[name] = &Declaration{Origin: from(d.At), Name: name, Symbol: symbol}
		}
	}
	return l
}

// unplaced returns e without its spans, which would point into the wrong note.
func unplaced(e *expr.Expr) *expr.Expr {
	if e == nil {
		return nil
	}
	copied := *e
	copied.Span, copied.Var, copied.Args = source.Span{}, unplaced(e.Var), nil
	for _, a := range e.Args {
		copied.Args = append(copied.Args, unplaced(a))
	}
	return &copied
}

// Inherit gives the ledger the legacies of the earlier notes, the nearest last. They are asked for only when a step needs them.
func (l *Ledger) Inherit(earlier func() []*Legacy) { l.earlier = earlier }

// Inheriting returns the view in which the earlier notes speak for each name of which this one has said nothing.
func (v View) Inheriting() View {
	v.inherits = v.ledger.earlier != nil
	return v
}

func inherited[F Fact](v View, name string, of func(*Legacy) map[string]F) []F {
	if !v.inherits || v.since(name) > 0 {
		return nil
	}
	for _, legacy := range slices.Backward(v.ledger.legacies()) {
		if f, ok := of(legacy)[name]; ok {
			return []F{f}
		}
	}
	return nil
}
