package statement

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// An asked is a question as it is written.
type asked struct {
	of, given []*expr.Expr
	at        source.Span
	// open is set if it names only what is wanted, so that all the data are given. With holds, so is every other variable.
	open, holds bool
}

func (r *reader) askFor(p *expr.Expr, at source.Span) {
	bare := func(items []*expr.Expr) (out []*expr.Expr) {
		for _, e := range items {
			if e.Op == expr.Event {
				if e.Name != "=" {
					r.refuse(at, "%s is an event; only densities are derived, and only given values", show(e))
				}
				if e.Args[1].IsConstant() && !slices.Contains(p.Args[0].Args, e) {
					r.definitions = append(r.definitions, relation{e.Args[0], e.Args[1], "=", at})
				}
				e = e.Args[0]
			}
			if e.Op == expr.Set && len(e.Args) == 1 {
				e = e.Args[0]
			}
			out = append(out, e)
		}
		return out
	}
	a := asked{of: bare(drawnIn(p)), given: bare(conditionsIn(p)), at: at}
	if !slices.ContainsFunc(r.asked, func(b asked) bool {
		return slices.EqualFunc(a.of, b.of, expr.Equal) && slices.EqualFunc(a.given, b.given, expr.Equal)
	}) {
		r.asked = append(r.asked, a)
	}
}

// readRequest reads what a sentence asks for in words, and reports whether it asks for anything.
func (r *reader) readRequest(s sentence, hasDensity bool) bool {
	text := s.text()
	if says(text, asking+"|?|estimate|approximate|use") == "" {
		return false
	}
	for _, row := range slices.Backward(methods) {
		if says(text, row.phrases) != "" {
			r.Method = row.Method
		}
	}
	if hasDensity {
		return true
	}
	r.Evidence = r.Evidence || says(text, "evidence|marginal likelihood|prior predictive|normalising constant|normalizing constant") != ""
	r.Predictive = r.Predictive || says(strings.ReplaceAll(text, "prior predictive", ""), "predictive|predict") != ""
	q, conditions := asked{open: true}, false
	for i, f := range s.formulas {
		words := strings.Join(s.words[i], " ")
		conditions = conditions || q.of != nil && says(words, "given|conditional on|conditioned on|after|from") != ""
		switch names := expr.Names(f.subject); {
		case !f.isAlone() && !(conditions && f.subject != nil && f.Signs[0].Kind == tex.Equals) || names == nil || says(s.upTo(i), asking+"|estimate") == "":
		case conditions:
			q.given, q.open = append(q.given, names...), false
		case says(words, "of|for|over|on|estimate|infer") != "" && says(words, "in terms|predictive|evidence|marginal likelihood|function of") == "" || q.of != nil && says(words, "and|,") != "" && len(s.words[i]) == 1:
			q.of, q.at = append(q.of, names...), f.Span
		}
	}
	if q.of != nil {
		r.asked = append(r.asked, q)
	}
	return true
}

// override replaces the note's question by the caller's. Symbols alone keep a question that asks for just those.
func (r *reader) override(s *tex.Statement) {
	if s == nil {
		return
	}
	e, reason := r.tryLower(s.Sides[0])
	switch {
	case e == nil:
		fail("cannot read the unknown: %s", reason)
	case e.Op == expr.Prob || e.Op == expr.Given:
		r.asked = nil
		r.askFor(e, source.Span{})
	case len(expr.Names(e)) != len(model.Parts(e)):
		fail("the unknown must be a symbol, a list of symbols or a density, which %s is not", show(e))
	case len(r.asked) == 0 || !slices.EqualFunc(r.asked[0].of, expr.Names(e), expr.Equal):
		r.asked = []asked{{of: expr.Names(e), open: true, holds: true}}
	}
}

func (r *reader) isAsked(name string) bool {
	return slices.ContainsFunc(r.asked, func(a asked) bool {
		return expr.New(expr.Tuple, r.expanded(slices.Concat(a.of, a.given))...).Mentions(name)
	})
}

// ask settles the questions.
func (r *reader) ask() {
	for _, v := range r.Variables {
		if isFuture(v.Of.Name) && !r.IsParent(v.Of.Name) {
			r.Future = append(r.Future, v.Of.Name)
		}
	}
	for _, a := range r.asked {
		r.answerable(a)
	}
	if len(r.Questions) == 0 {
		r.askForTheUnknowns()
	}
	if r.All().Mentions(r.Letter) {
		r.Letter = "P"
	}
	for _, l := range r.laws {
		for _, g := range l.given {
			if list, ok := r.listOf(g); ok && !r.isFamily(list) && r.Context == nil {
				r.Context = r.earlier(list)
			}
		}
	}
}

// askForTheUnknowns asks for all that is not data: what has a prior, or else the parameters.
func (r *reader) askForTheUnknowns() {
	q := model.Question{Given: r.data()}
	for _, e := range r.flat {
		if e = r.asVariable(e); r.All().Mentions(e.Name) && !slices.Contains(r.known, e.Name) && r.lawOf(e.Name) == nil {
			r.addUnknown(e)
		}
	}
	for _, v := range r.Variables {
		if name := v.Of.Name; !slices.Contains(q.Given, name) && !isFuture(name) {
			q.Targets = append(q.Targets, name)
		}
	}
	if q.Targets == nil {
		// With no prior the question is for maximum likelihood, if for anything.
		r.NoPrior = true
		for _, e := range r.parameters() {
			q.Targets = append(q.Targets, e.Name)
			r.addUnknown(e)
		}
	}
	if q.Targets == nil {
		fail("no symbol has both a prior and observations that depend on it; state a prior, or name the unknown with --for")
	}
	r.Questions = append(r.Questions, q)
}

// parameters returns the symbols that could be estimated: those that are not called known, and are no input, count or coefficient matrix.
func (r *reader) parameters() (found []*expr.Expr) {
	for _, l := range r.laws {
		args := []*expr.Expr{l.Formula}
		if l.Law != nil {
			args = l.Law.Args
		}
		for i, arg := range args {
			arg.Walk(func(e *expr.Expr) bool {
				_, isVariable := r.Variable(e.Name)
				isInput := l.Is(model.Normal) && i == 0 && e != arg && isMatrixLike(e) || l.Law != nil && model.FamilyOf(l.Law).Params[i] == model.Size
				if e.Op == expr.Sym && !isVariable && !isInput && !r.plates.Has(e.Name) && !r.isCount(e.Name) && !slices.Contains(r.known, e.Name) && model.Find(e.Name, found...) == nil {
					found = append(found, e)
				}
				return e.Op != expr.Member && e.Op != expr.Call
			})
		}
	}
	for i, e := range found {
		found[i] = r.asVariable(e)
	}
	return found
}

func (r *reader) addUnknown(e *expr.Expr) {
	if _, ok := r.Variable(e.Name); !ok {
		r.Variables = append(r.Variables, model.Variable{Of: e, Over: r.platesOf(e)})
	}
}

// answerable adds a question, or refuses it.
func (r *reader) answerable(a asked) {
	var q model.Question
	for _, e := range a.of {
		names := r.variablesIn(e, a)
		if use := model.Find(baseOf(e).Name, r.All()); names == nil && use != nil && !r.plates.Has(use.Name) {
			e = r.asVariable(use)
			r.addUnknown(e)
			names = []string{e.Name}
		} else if names == nil && r.isNext(e) {
			r.Predictive, r.Next = true, e
			return
		} else if names == nil {
			r.refuse(a.at, "no distribution of the model mentions %s", show(r.expanded([]*expr.Expr{e})[0]))
		}
		q.Targets, q.Member = append(q.Targets, names...), len(a.of) == 1 && e.Op == expr.Member
	}
	for _, e := range a.given {
		names := r.variablesIn(e, a)
		if names == nil && !r.isKnown(e) && !r.isContext(e) {
			r.refuse(a.at, "no distribution of the model mentions %s", show(r.expanded([]*expr.Expr{e})[0]))
		}
		q.Given, q.Shown = append(q.Given, names...), append(q.Shown, r.shown(e, names)...)
	}
	for _, e := range a.given {
		if r.isPartOfTheRest(e, q) {
			r.refuse(a.at, "%s has no distribution in the model; give it one, or condition on the data themselves", show(e))
		}
	}
	if a.open {
		q.Given = r.data()
	}
	for _, v := range r.Variables {
		if name := v.Of.Name; a.holds && !isFuture(name) && !slices.Contains(q.Given, name) {
			q.Given = append(q.Given, name)
		}
	}
	if !a.open && slices.ContainsFunc(q.Given, func(name string) bool { return slices.Contains(q.Targets, name) }) {
		r.refuse(a.at, "it asks for something that it is also given")
	}
	q.Given = slices.DeleteFunc(slices.Compact(q.Given), func(name string) bool { return slices.Contains(q.Targets, name) })
	if a.holds {
		q.Held = slices.DeleteFunc(slices.Clone(q.Given), func(name string) bool { return slices.Contains(r.data(), name) })
	}
	isFamily := func(name string) bool { v, _ := r.Variable(name); return len(v.Over) > 0 }
	if data := r.data(); len(q.Given) == 0 && len(data) == len(q.Targets) && expr.Within(q.Targets, data) && (len(r.asked) > 1 || len(data) > 1 || slices.ContainsFunc(data, isFamily)) {
		r.Evidence = true
		return
	}
	r.Questions = append(r.Questions, q)
}

// isKnown reports whether a condition that is no variable has a place in the model: a symbol of it in any form, its inputs, or its name.
func (r *reader) isKnown(e *expr.Expr) bool {
	return !slices.ContainsFunc(expr.Free(r.expanded([]*expr.Expr{e})...), func(name string) bool {
		letter := symbol.Of(name).Capital().Letter()
		return !r.plates.Has(name) && !slices.Contains([]string{"X", "M", "H"}, letter) && r.aliases[name] == nil &&
			!slices.ContainsFunc(expr.Free(r.All()), func(own string) bool { return symbol.Of(own).Capital().Letter() == letter })
	})
}

// isPartOfTheRest reports whether a condition that no factor has, such as ȳ, is named after a variable that the question leaves out.
func (r *reader) isPartOfTheRest(e *expr.Expr, q model.Question) bool {
	isAlike := func(name string) bool { return symbol.Of(name).Letter() == symbol.Of(baseOf(e).Name).Letter() }
	return baseOf(e).Named() && !r.All().Any(func(n *expr.Expr) bool { return expr.Equal(n, e) || expr.Equal(n, baseOf(e)) }) &&
		slices.ContainsFunc(r.data(), isAlike) && !slices.ContainsFunc(slices.Concat(q.Targets, q.Given), isAlike)
}

// isContext reports whether e lists the earlier data on which a law is already conditioned.
func (r *reader) isContext(e *expr.Expr) bool {
	own, isList := r.listOf(e)
	return isList && slices.ContainsFunc(r.laws, func(l *law) bool {
		return slices.ContainsFunc(l.given, func(g *expr.Expr) bool {
			other, ok := r.listOf(g)
			return ok && tex.RowOf(other.names).String() == tex.RowOf(own.names).String() && other.last.String() == own.last.String()
		})
	})
}

// shown returns one condition of a question as the handout lists it.
func (r *reader) shown(e *expr.Expr, names []string) (list []*expr.Expr) {
	if use := model.Find(baseOf(e).Name, r.All()); names == nil && use != nil && use.Op == expr.Sym {
		return []*expr.Expr{e}
	}
	for _, name := range names {
		v, _ := r.Variable(name)
		if l, ok := r.listOf(e); ok && len(v.Of.Args) == 1 && len(v.Over) == 1 {
			v.Over = hand.Plates{{Index: v.Over[0].Index, First: r.lower(l.first), Last: v.Over[0].Last}}
		}
		list = append(list, v.Listed(r.platesOf(e))...)
	}
	return list
}

// isNext reports whether e names one more observation: x_{N+1}, x_* or x̃.
func (r *reader) isNext(e *expr.Expr) bool {
	n := symbol.Of(e.Name)
	return (isFuture(e.Name) || n.Primes > 0 || strings.HasSuffix(n.Sub, "+1") || n.Sub == "" && n.Sup == "") &&
		slices.ContainsFunc(r.data(), func(name string) bool { return symbol.Of(name).Letter() == n.Letter() })
}

func (r *reader) isFamily(l list) bool {
	return slices.ContainsFunc(r.Variables, func(v model.Variable) bool {
		return len(v.Over) > 0 && slices.ContainsFunc(l.names, func(n *tex.Node) bool { return n.String() == symbol.Ungrouped(v.Of.Name) })
	})
}

// earlier returns a list of past data as it is shown, up to the last that has no law in the model.
func (r *reader) earlier(l list) []*expr.Expr {
	name, first, last := r.lower(tex.RowOf(l.names[:1])), l.first.String(), l.last.String()
	if !strings.Contains(last, "-") {
		last += "-1"
	}
	return []*expr.Expr{model.Subscripted(name, first+":"+last)}
}

// isWanted reports whether a name is only ever asked for, and never given.
func (r *reader) isWanted(name string) bool {
	return r.isAsked(name) && !slices.ContainsFunc(r.asked, func(a asked) bool {
		return len(a.of) > 1 || expr.New(expr.Tuple, r.expanded(a.given)...).Mentions(name)
	})
}
