package reading

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/scope"
)

// A term is a name whose subscript is a place in a sequence: x_k, x_{k+1} or x_2. It is no Member, since no sum binds k.
type term struct {
	stem string
	// index is "" if the subscript is just a number.
	index  string
	offset int
}

// counters are the letters that count the terms of a sequence.
const counters = "ijklnt"

var termName = regexp.MustCompile(`^(.+)_\{(?:([` + counters + `])([+-]\d)?|(\d))\}$`)

func termOf(name string) (term, bool) {
	m := termName.FindStringSubmatch(name)
	if m == nil {
		return term{}, false
	}
	offset, _ := strconv.Atoi(m[3] + m[4])
	return term{m[1], m[2], offset}, true
}

func (t term) name() string {
	switch {
	case t.index == "":
		return fmt.Sprintf("%s_{%d}", t.stem, t.offset)
	case t.offset == 0:
		return t.stem + "_{" + t.index + "}"
	}
	return fmt.Sprintf("%s_{%s%+d}", t.stem, t.index, t.offset)
}

// shifted returns the definition of e_{k+1} or e_2 that follows from one of e_k, or nil.
// A recurrence gives none, since it has no end to unfold to.
func shifted(view scope.View, name string) *scope.Value {
	wanted, ok := termOf(name)
	if !ok {
		return nil
	}
	for index := range strings.SplitSeq(cmp.Or(wanted.index, counters), "") {
		general := term{wanted.stem, index, 0}
		values := view.Definitions(general.name())
		if general == wanted || len(values) == 0 || view.IsRemote(values[0].Place) {
			continue
		}
		v := *values[0]
		if slices.ContainsFunc(expr.Free(v.Body), func(name string) bool { return strings.HasPrefix(name, wanted.stem+"_") }) {
			return nil
		}
		v.Defines = &claim.Definition{Head: moved(v.Defines.Head, index, wanted), Body: moved(v.Defines.Body, index, wanted), Span: v.Span}
		v.Head, v.Body = v.Defines.Head, v.Defines.Body
		return &v
	}
	return nil
}

// moved returns e with the place of to for index, as a symbol and in subscripts.
func moved(e *expr.Expr, index string, to term) *expr.Expr {
	place := expr.Int(int64(max(to.offset, -to.offset)))
	if to.offset < 0 {
		place = expr.New(expr.Neg, place)
	}
	if to.index != "" {
		place = expr.Plus(expr.Name(to.index), place)
	}
	return e.Substitute(map[string]*expr.Expr{index: place}).Rewrite(func(n *expr.Expr) *expr.Expr {
		t, ok := termOf(n.Name)
		if !ok || !n.Named() || t.index != index {
			return n
		}
		renamed := *n
		renamed.Name, renamed.Spelling = term{t.stem, to.index, t.offset + to.offset}.name(), ""
		return &renamed
	})
}

// withShiftedDefinitions lets what is defined for the k-th term hold for the others.
func (s *step) withShiftedDefinitions(q question, full claim.Reading) []claim.Reading {
	now := latest(s.view, s.subjectName())
	r := s.set(q.graded(claim.Guessed, "a definition holds for every value of its subscript"), s.view, func(name string, values []*scope.Value) *scope.Value {
		if v := now(name, values); v != nil {
			return v
		}
		return shifted(s.view, name)
	}, true)
	if r.Whole = false; len(r.Definitions) == len(full.Definitions) {
		return nil
	}
	return []claim.Reading{r}
}

// nextTerm sets what seems to define e_{k+1} against the definition of e_k.
func (s *step) nextTerm() []question {
	left := s.left.expr()
	t, _ := termOf(left.Name)
	v := shifted(s.view, left.Name)
	if v == nil || t.index == "" || left.Op != expr.Sym {
		return nil
	}
	q := question{main: true, Reading: claim.Reading{Against: v.Span, Central: true}}
	q.Left, q.Right = v.Body, s.right.expr()
	return []question{q}
}
