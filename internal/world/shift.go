package world

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/symbol"
)

// shifted returns the definition of e_{k+1} or e_2 that follows from one of e_k, or nil.
// A recurrence gives none, since it has no end to unfold to.
func shifted(view fact.View, name string) *fact.Value {
	wanted, ok := symbol.Of(name).Term()
	if !ok {
		return nil
	}
	for index := range strings.SplitSeq(cmp.Or(wanted.Index, symbol.Counters), "") {
		general := symbol.Term{Sequence: wanted.Sequence, Index: index}
		values := view.Definitions(general.Name().Key())
		if general == wanted || len(values) == 0 || values[0].Section < view.Section-1 {
			continue
		}
		v := *values[0]
		if slices.ContainsFunc(expr.Free(v.Body), func(name string) bool {
			term, ok := symbol.Of(name).Term()
			return ok && term.Sequence == wanted.Sequence
		}) {
			return nil
		}
		v.Defines = &claim.Definition{Head: moved(v.Defines.Head, index, wanted), Body: moved(v.Defines.Body, index, wanted), Span: v.At}
		v.Head, v.Body = v.Defines.Head, v.Defines.Body
		return &v
	}
	return nil
}

// moved returns e with the place of to for index, as a symbol and in subscripts.
func moved(e *expr.Expr, index string, to symbol.Term) *expr.Expr {
	place := expr.Int(int64(max(to.Offset, -to.Offset)))
	if to.Offset < 0 {
		place = expr.New(expr.Neg, place)
	}
	if to.Index != "" {
		place = expr.Plus(expr.Name(to.Index), place)
	}
	return e.Substitute(map[string]*expr.Expr{index: place}).Rewrite(func(n *expr.Expr) *expr.Expr {
		t, ok := symbol.Of(n.Name).Term()
		if !ok || !n.Named() || t.Index != index {
			return n
		}
		renamed := *n
		renamed.Name, renamed.Spelling = symbol.Term{Sequence: t.Sequence, Index: to.Index, Offset: t.Offset + to.Offset}.Name().Key(), ""
		return &renamed
	})
}

// withShiftedDefinitions lets what is defined for the k-th term hold for the others.
func (s poser) withShiftedDefinitions(q question, full World) []World {
	w := s.set(q, s.besides(func(name string) *fact.Value { return shifted(s.View, name) }), true)
	if w.Complete = false; len(w.Definitions) == len(full.Definitions) {
		return nil
	}
	return []World{w.Supposing(Guessed, "a definition holds for every value of its subscript")}
}

// nextTerm sets what seems to define e_{k+1} against the definition of e_k.
func (s poser) nextTerm() []question {
	left := s.Left.Expr()
	t, _ := symbol.Of(left.Name).Term()
	v := shifted(s.View, left.Name)
	if v == nil || t.Index == "" || left.Op != expr.Sym {
		return nil
	}
	q := ask(v.Body, s.Right.Expr(), claim.Equal).restating(v)
	q.Complete = false
	return []question{q}
}
