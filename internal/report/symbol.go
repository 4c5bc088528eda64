package report

import (
	"cmp"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// A Symbol is what is known of one letter at one place.
type Symbol struct {
	Span source.Span
	Name string
	// Shape says what it is taken to be, or is empty if nothing suggests anything.
	Shape string
	// Guessed is set if typeface or habit had a say in that.
	Guessed bool
	// Sources holds what the note, or an earlier one, states of it.
	Sources []Fact
}

// SymbolAt returns the symbol at an offset of a note that has its Reading, if one stands there.
func (n *Note) SymbolAt(offset int) (Symbol, bool) {
	steps := n.AsRead()
	for _, s := range steps {
		if e := cmp.Or(namedAt(s.Right.Expr(), offset), namedAt(s.Left.Expr(), offset)); e != nil && s.Usage != nil {
			return n.inStep(s, e), true
		}
	}
	// Outside a relation, a letter is what the next one would take it for.
	letter := n.letterAt(offset)
	if letter == nil {
		return Symbol{}, false
	}
	view := n.Reading.End()
	if i := slices.IndexFunc(steps, func(s *step.Step) bool { return s.Span.Start > offset && s.Usage != nil }); i >= 0 {
		view = steps[i].View
	}
	for _, name := range []string{letter.String(), (&tex.Node{Kind: tex.Script, Args: []*tex.Node{letter.Base()}, Sub: letter.Sub}).String(), letter.Base().String()} {
		if found := n.stated(view, name, letter.Span); len(found.Sources) > 0 {
			return found, true
		}
	}
	return Symbol{}, false
}

func holds(at source.Span, offset int) bool { return at.Start <= offset && offset < at.End }

// namedAt returns the innermost symbol of e at an offset, or nil. Of a function, only the name counts.
func namedAt(e *expr.Expr, offset int) (found *expr.Expr) {
	if e == nil {
		return nil
	}
	e.Walk(func(n *expr.Expr) bool {
		inArguments := n.Op == expr.Call && len(n.Args) > 0 && offset >= n.Args[0].Span.Start
		if n.Named() && holds(n.Span, offset) && !inArguments && (found == nil || found.Span != n.Span) {
			found = n
		}
		return true
	})
	return found
}

// letterAt returns the letter at an offset, with its accent and scripts, or nil.
func (n *Note) letterAt(offset int) (found *tex.Node) {
	b, i := n.Document.FormulaAt(offset)
	if i < 0 {
		return nil
	}
	for _, s := range b.Parts[i].Formula.Statements {
		for _, side := range s.Sides {
			side.Walk(func(node *tex.Node) {
				if kind := node.Base().Kind; found == nil && holds(node.Base().Span, offset) && (kind == tex.Letter || kind == tex.Accent) {
					found = node
				}
			})
		}
	}
	return found
}

// stated returns what the ledger holds of a name.
func (n *Note) stated(view fact.View, name string, at source.Span) Symbol {
	found := Symbol{Span: at, Name: expr.UnicodeName(name)}
	add := func(f fact.Fact) {
		shown := Fact{Text: f.String(), Guessed: !view.IsSure(f)}
		if from := f.From(); from.Elsewhere != "" {
			shown.Text += " (" + from.Elsewhere + ")"
		} else if !from.At.IsZero() {
			shown.Place = PlaceOf(n.Document, from.At)
		}
		if !slices.Contains(found.Sources, shown) {
			found.Sources = append(found.Sources, shown)
		}
	}
	view = view.Inheriting()
	for _, d := range slices.Backward(view.Declarations(name)) {
		if d.Kind != expr.AnyKind || d.Traits != 0 {
			add(d)
		}
	}
	if d, _ := view.Declared(name); len(found.Sources) > 0 {
		found.Shape = lexicon.Describe(d.Symbol)
	}
	if value := view.Latest("")(name, view.Definitions(name)); value != nil {
		add(value)
	}
	return found
}

// inStep adds what the formulas suggest of a symbol of s, as its likeliest world has it.
func (n *Note) inStep(s *step.Step, e *expr.Expr) Symbol {
	found := n.stated(s.View, e.Name, e.Span)
	left, right := cmp.Or(s.Left.Expr(), s.Right.Expr()), cmp.Or(s.Right.Expr(), s.Left.Expr())
	for _, sides := range []claim.Problem{{Left: left, Right: right}, {Left: e, Right: e}} {
		if sides.Right.Has(expr.Space, expr.Size, expr.Set, expr.Interval) {
			// It is being declared, which is in force only after this step.
			after := s.View
			after.Time++
			return n.stated(after, e.Name, e.Span)
		}
		typed, clash := s.Usage.Wide.Infer(s.Unfolded(sides.Left, sides.Right), s.Span, shape.General)
		inferred, ok := typed.Symbols[e.Name]
		if member, apart := typed.Symbols[symbol.Grouped(e.Name)]; apart && e.Op == expr.Member {
			inferred, ok = member, true
		}
		if ok && clash == nil {
			found.Shape, found.Guessed = lexicon.Describe(inferred), inferred.ShapeGuessed || inferred.Guessed != 0
			break
		}
	}
	return found
}
