package statement

import (
	"slices"

	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// isAllData reports whether e is a customary name for all the data.
func isAllData(e *expr.Expr) bool {
	return e.Op == expr.Sym && slices.Contains([]string{"D", "data"}, symbol.Of(e.Name).Letter())
}

// findVariables makes the factors, and a variable of each symbol that has a law.
func (r *reader) findVariables() {
	for _, l := range r.laws {
		l.Over = r.platesOf(l.Of)
		for _, p := range r.plates.Without(l.Over).Varying(l.Density()) {
			r.refuse(l.at, "its parameters depend on %s, and %s does not", show(p.Index), show(l.Of))
		}
		for _, e := range model.Parts(l.Of) {
			if slices.ContainsFunc(e.Args, func(a *expr.Expr) bool { return a.Op != expr.Sym }) {
				r.refuse(l.at, "write the law for %s at its plain index", expr.UnicodeName(e.Name))
			}
			if l.Law != nil && l.Law.Any(func(n *expr.Expr) bool { return expr.Equal(n, e) }) {
				r.refuse(l.at, "the distribution of %s depends on %[1]s itself", show(e))
			}
			if _, ok := r.Variable(e.Name); !ok {
				r.Variables = append(r.Variables, model.Variable{Of: e, Over: r.platesOf(e)})
			}
		}
		r.Factors = append(r.Factors, l.Factor)
	}
	for _, l := range r.laws {
		if r.isAncestor(l, l, 0) {
			r.refuse(l.at, "the distributions depend on each other in a circle, so they are no prior and likelihood")
		}
	}
}

func (r *reader) isAncestor(l, of *law, depth int) bool {
	return depth < len(r.laws) && slices.ContainsFunc(r.laws, func(parent *law) bool {
		depends := slices.ContainsFunc(model.Parts(parent.Of), func(e *expr.Expr) bool { return !of.Gives(e.Name) && of.Mentions(e.Name) })
		return depends && (parent == l || r.isAncestor(l, parent, depth+1))
	})
}

// isFuture reports whether a name is that of an observation that has not been made yet.
func isFuture(name string) bool {
	n := symbol.Of(name)
	marks := []string{"*", `\star`, `\ast`, `\mathrm{new}`, "new", `\mathrm{test}`, `\mathrm{pred}`}
	return n.Accent == "tilde" || slices.Contains(marks, n.Sub) || slices.Contains(marks, n.Sup)
}

// data returns the variables that are observed unless a question says otherwise.
func (r *reader) data() (names []string) {
	for _, v := range r.Variables {
		name := v.Of.Name
		if l := r.lawOf(name); l != nil && !l.Loose && !r.IsParent(name) && !isFuture(name) || slices.Contains(r.known, name) {
			names = append(names, name)
		}
	}
	return names
}

// variablesIn returns the variables that one argument of a density stands for.
func (r *reader) variablesIn(e *expr.Expr, a asked) (names []string) {
	if _, ok := r.Variable(e.Name); ok && e.Named() {
		return []string{e.Name}
	}
	if list, ok := r.listOf(e); ok {
		return r.variablesOfList(list, a)
	}
	if items := r.aliases[e.Name]; items != nil {
		for _, item := range items {
			if item.Name != e.Name {
				names = append(names, r.variablesIn(item, a)...)
			}
		}
		return names
	}
	if e.Op == expr.Block || e.Op == expr.Tuple {
		for _, item := range e.Args {
			names = append(names, r.variablesIn(item, a)...)
		}
		return names
	}
	if e.Is(expr.Sqrt) {
		r.refuse(a.at, "the model gives the distribution of %s, so ask for that and not for its root", show(e.Args[0]))
	}
	if !baseOf(e).Named() {
		r.refuse(a.at, "%s is no symbol of the model", show(e))
	}
	// The letter of a family stands for all its members, in bold or as a capital too.
	n := symbol.Of(e.Name)
	for _, v := range r.Variables {
		own := symbol.Of(v.Of.Name)
		sameLetter := own.Letter() == n.Letter() || own.Capital().Letter() == n.Letter() && !r.All().Mentions(e.Name)
		switch term, isTerm := n.Term(); {
		case !sameLetter || r.All().Mentions(e.Name) && model.Find(e.Name, r.All()).Op == expr.Sym || own.Accent != n.Accent || isFuture(v.Of.Name):
		case n.Sub == "" && n.Sup == "" && n.Primes == 0 && (len(v.Over) > 0 || own.Sub != "" && !r.IsParent(v.Of.Name)) && (len(a.given) == 0 || !slices.Contains(a.of, e) || r.IsParent(v.Of.Name)):
			names = append(names, v.Of.Name)
		case isTerm && len(v.Over) > 0 && term.Index == "" && term.Offset > 0:
			r.refuse(a.at, "it names single members of %s; ask for the whole family, and give its size with --with", show(v.Of))
		}
	}
	// A small letter that the model lacks is a value of its capital.
	if capital := n.Capital().Key(); names == nil && capital != e.Name && r.All().Mentions(capital) && e.Op == expr.Sym && !r.All().Mentions(e.Name) {
		return r.variablesIn(expr.Name(capital), a)
	}
	if names == nil && isAllData(e) && !r.All().Mentions(e.Name) {
		return r.data()
	}
	return names
}

func (r *reader) variablesOfList(l list, a asked) (names []string) {
	if l.last == nil {
		return nil
	}
	for _, v := range r.Variables {
		for _, letter := range l.names {
			name := r.lower(tex.RowOf([]*tex.Node{letter}))
			own := symbol.Of(v.Of.Name)
			switch {
			case own.Letter() != symbol.Of(name.Name).Letter() || own.Accent != symbol.Of(name.Name).Accent:
			case len(v.Over) == 1 && own.Sub == "" && len(v.Of.Args) == 1:
				first, plate := r.lower(l.first), v.Over[0]
				if !expr.Equal(r.lower(l.last), plate.Last) || !expr.Equal(first, plate.First) && !first.IsInt(0) && !first.IsInt(1) {
					r.refuse(a.at, "it lists only some of the %s, which run from %s to %s", show(v.Of), show(plate.First), show(plate.Last))
				}
				fallthrough
			case len(v.Of.Args) > 1, own.Sub == l.last.String(), v.Of.Name == name.Name:
				names = append(names, v.Of.Name)
			}
		}
	}
	return names
}
