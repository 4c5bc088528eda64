package world

import (
	"slices"
	"sync"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// maxStandards bounds the ways to put a note's symbols into the standard forms.
const maxStandards = 24

var standardForms = sync.OnceValue(func() map[*lexicon.Formula][]*expr.Expr {
	forms := map[*lexicon.Formula][]*expr.Expr{}
	for i, f := range lexicon.Formulas {
		for _, text := range f.Forms {
			e, err := lower.Expr(text)
			if err != nil {
				panic(text + ": " + err.Error())
			}
			forms[&lexicon.Formulas[i]] = append(forms[&lexicon.Formulas[i]], e.Rewrite(func(n *expr.Expr) *expr.Expr {
				unplaced := *n
				unplaced.Span = source.Span{}
				return &unplaced
			}))
		}
	}
	return forms
})

// standards sets a formula against each usual form of those that its prose names, in its own symbols, the most alike first.
func (s poser) standards() (qs []question) {
	left, right := s.Left.Expr(), s.Right.Expr()
	if s.Previous != nil && !left.IsChance() && left.Op != expr.Density || s.Relation() != claim.Equal || s.Sign.Kind != tex.Equals && s.Sign.Kind != tex.Defines {
		return nil
	}
	for _, f := range slices.Concat(s.Named, s.recognised(right)) {
		own := right
		if f.Equation {
			if own = left; !right.IsZero() {
				continue
			}
		} else if f.Density && !slices.Contains([]expr.Op{expr.Prob, expr.Call, expr.Density}, left.Op) {
			continue
		}
		if own.Op == expr.Cases {
			own = own.Args[0]
		}
		for _, form := range standardForms()[f] {
			if own.HasChance() || own.Has(expr.Call, expr.Density, expr.Distribution) || 2*own.Size() < form.Size() || own.Size() > 2*form.Size() {
				continue
			}
			for _, names := range renamings(expr.Free(form), expr.Free(own), left, f.Density) {
				q := matching(Standard, f.Name, renamed(form, names), own, claim.Equal)
				q.Unaided, q.Unclaimed = true, !slices.Contains(s.Named, f)
				qs = append(qs, q)
			}
		}
	}
	slices.SortStableFunc(qs, func(a, b question) int { return likeness(b.Left, b.Right) - likeness(a.Left, a.Right) })
	for i := range qs {
		qs[i].Central = i < 3
	}
	return qs[:min(len(qs), maxStandards)]
}

// marks holds what gives a density away, as √(2π) beside an exponential does.
var marks = []func(*expr.Expr) bool{
	func(e *expr.Expr) bool { return e.Op == expr.Pi },
	func(e *expr.Expr) bool { return e.Is(expr.Exp) },
	func(e *expr.Expr) bool { return e.Is(expr.Gamma) },
	func(e *expr.Expr) bool { return e.Is(expr.Factorial) },
	func(e *expr.Expr) bool { return e.Is(expr.Binomial) },
	func(e *expr.Expr) bool {
		return e.Op == expr.Pow && e.Args[0].Op == expr.Add && e.Args[1].Op != expr.Num
	},
}

// recognised returns the densities that no word has named, and that have the same marks as a formula: at least two.
func (s poser) recognised(own *expr.Expr) (found []*lexicon.Formula) {
	shown := slices.DeleteFunc(slices.Clone(marks), func(mark func(*expr.Expr) bool) bool { return !own.Any(mark) })
	for i := range lexicon.Formulas {
		f := &lexicon.Formulas[i]
		if len(shown) > 1 && f.Density && !slices.Contains(s.Named, f) && !slices.ContainsFunc(marks, func(mark func(*expr.Expr) bool) bool { return own.Any(mark) != standardForms()[f][0].Any(mark) }) {
			found = append(found, f)
		}
	}
	return found
}

// renamings returns the ways to give each symbol of a form one of the note's, of which one may be left over.
// Where the note has the form's own capitals they stay, and the variable of a density stands in its left side.
func renamings(symbols, own []string, left *expr.Expr, density bool) (all []map[string]string) {
	if spare := len(own) - len(symbols); spare < 0 || spare > 1 {
		return nil
	}
	var extend func(chosen []string)
	extend = func(chosen []string) {
		if len(chosen) == len(symbols) {
			names := map[string]string{}
			for i, name := range chosen {
				names[symbols[i]] = name
			}
			all = append(all, names)
			return
		}
		next := symbols[len(chosen)]
		isMatrix := symbol.Of(next).IsCapital()
		for _, name := range own {
			switch {
			case slices.Contains(chosen, name), isMatrix && !symbol.Of(name).IsCapital():
			case isMatrix && name != next && (slices.Contains(own, next) || slices.Contains(symbols, name)):
			case density && next == "x" && !left.Args[0].Mentions(name):
			default:
				extend(append(slices.Clip(chosen), name))
			}
		}
	}
	extend(nil)
	return all
}

func renamed(form *expr.Expr, names map[string]string) *expr.Expr {
	return form.Rewrite(func(e *expr.Expr) *expr.Expr {
		other := *e
		if name, ok := names[e.Name]; ok && e.Named() {
			other.Name, other.Spelling = name, ""
		}
		return &other
	})
}

// likeness counts the nodes of the parts of a that b has too.
func likeness(a, b *expr.Expr) (count int) {
	a.Walk(func(part *expr.Expr) bool {
		if b.Any(func(e *expr.Expr) bool { return expr.Equal(e, part) }) {
			count += part.Size()
		}
		return true
	})
	return count
}
