package reading

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/scope"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

// An order is what directives say of the next formula.
type order struct {
	span                  source.Span
	given, claimed, wrong bool
	skip                  string
	left                  *tex.Statement
	wrt                   []string
	limit                 *claim.Limit
}

// orders is the state that directives keep.
type orders struct {
	pending, active order
	// ordered is the formula to which the active order applies.
	ordered source.Span
	// off is the directive that switched checking off, while it is off.
	off source.Span
	// about holds the directives that speak of symbols, to report those that no formula uses.
	about []subjectOf
}

type subjectOf struct {
	span  source.Span
	names []string
}

// A directive is a comment after its first word.
type directive struct {
	sentence
	rest       string
	statements []*tex.Statement
	// sides holds the first side of each statement.
	sides []*expr.Expr
}

// directives maps each first word to its usage and its effect.
var directives map[string]verb

type verb struct {
	usage string
	// formulas is the least number that it takes.
	formulas int
	run      func(*reader, directive) error
}

var errUsage = errors.New("usage")

func init() {
	next := func(usage string, formulas int, set func(*order, directive)) verb {
		return verb{usage, formulas, func(r *reader, d directive) error {
			r.pending.span = d.directive
			set(&r.pending, d)
			return nil
		}}
	}
	directives = map[string]verb{
		"let":    {`let $A \in \mathbb{R}^{n\times n}$ be symmetric`, 1, (*reader).let},
		"assume": {`assume $Q^T Q = I$`, 1, (*reader).let},
		"forget": {`forget $S$`, 1, (*reader).forget},
		"read":   {`read $\sigma_N^2$ as $\Sigma_N$`, 2, (*reader).alias},
		"as":     {`as $N \to \infty$`, 1, (*reader).as},
		"case": {`case NAME`, 0, func(r *reader, d directive) error {
			r.openCase(d.rest)
			return needs(d.rest != "")
		}},
		"in": {`in NAME`, 0, func(r *reader, d directive) error {
			name := d.rest
			if r.cases[name] == nil {
				name = strings.TrimPrefix(name, "case ")
			}
			if r.cases[name] == nil {
				return fmt.Errorf("no case before it is named %q", d.rest)
			}
			// It ends the named case that is open, whose values would be the newer ones.
			r.openCase("")
			r.reopen(name)
			return nil
		}},
		"off": {`off`, 0, func(r *reader, d directive) error { r.off = d.directive; return nil }},
		"on": {`on`, 0, func(r *reader, _ directive) error {
			if r.off.IsZero() {
				return errors.New("no off comes before it")
			}
			r.off = source.Span{}
			return nil
		}},
		"wrt":   next(`wrt $\mu$`, 1, func(o *order, d directive) { o.wrt = expr.Free(d.sides...) }),
		"given": next(`given`, 0, func(o *order, _ directive) { o.given = true }),
		"wrong": next(`wrong`, 0, func(o *order, _ directive) { o.wrong = true }),
		"skip": next(`skip REASON`, 0, func(o *order, d directive) {
			o.skip = strings.TrimSuffix("skipped by a directive: "+d.rest, ": ")
		}),
		"claim": next(`claim`, 0, func(o *order, d directive) {
			if o.claimed = true; len(d.statements) > 0 {
				o.left = d.statements[0]
			}
		}),
	}
}

func needs(ok bool) error {
	if !ok {
		return errUsage
	}
	return nil
}

// obey carries out a directive, or reports why it cannot.
func (r *reader) obey(s sentence) {
	word, rest, _ := strings.Cut(strings.ToLower(s.words()), " ")
	v, known := directives[word]
	if s.shared && !known {
		v, known = directives["let"], true
	}
	d := directive{sentence: s, rest: rest}
	var err error
	for _, t := range s.tokens {
		if t.statement != nil {
			side := r.lowerSide(t.statement.Sides[0], true)
			if side.err != nil {
				err = fmt.Errorf("its formula cannot be read: %v", side.err)
			}
			d.statements, d.sides = append(d.statements, t.statement), append(d.sides, side.expr())
		}
	}
	switch {
	case !known:
		err = fmt.Errorf("%q is no directive; the directives are %s", word, strings.Join(slices.Sorted(maps.Keys(directives)), ", "))
	case err != nil:
	case len(d.sides) < v.formulas || slices.Contains(d.sides, nil):
		err = errUsage
	default:
		err = v.run(r, d)
	}
	if err == errUsage {
		err = fmt.Errorf("write it like this: %s", v.usage)
	}
	if err != nil {
		r.complain(s, "directive not understood: "+err.Error())
	}
}

func (r *reader) complain(s sentence, message string) {
	if s.shared {
		message = "in the notation of mathvet.toml: " + message
	}
	r.Problems = append(r.Problems, source.Error{Span: s.directive, Message: message})
}

func (r *reader) let(d directive) error {
	facts := cue.Read(d.cueTokens(r.glance))
	if !slices.ContainsFunc(d.statements, func(s *tex.Statement) bool { return len(s.Signs) > 0 }) &&
		!slices.ContainsFunc(facts.Descriptions, cue.Description.SaysSomething) {
		return errors.New("it states no shape, property or equation that is known")
	}
	r.read(d.sentence)
	r.watch(d)
	return nil
}

func (r *reader) forget(d directive) error {
	place := r.next()
	place.Case = r.enclosure().Case
	for _, name := range expr.Free(d.sides...) {
		r.timeline.Declare(name, scope.Declaration{Place: place, Anew: true})
		delete(r.context.Values, name)
		delete(r.context.Members, name)
		delete(r.used, name)
	}
	r.watch(d)
	return nil
}

// alias makes one side stand for the other. The one that has no value yet is the one that gets one.
func (r *reader) alias(d directive) error {
	view := r.timeline.At(r.next())
	alias, meaning := d.sides[0], d.sides[1]
	if alias.Op != expr.Sym && meaning.Op == expr.Sym && len(view.Definitions(meaning.Name)) == 0 {
		alias, meaning = meaning, alias
	}
	definition := define(alias, meaning, d.directive)
	if definition == nil {
		return errUsage
	}
	r.timeline.Give(&scope.Value{Place: r.supposing(cue.Chosen), Head: alias, Body: meaning, Span: d.directive, Defines: definition, Anew: true})
	r.watch(d)
	return nil
}

func (r *reader) as(d directive) error {
	s := d.statements[0]
	if len(s.Signs) != 1 || s.Signs[0].Kind != tex.Tends {
		return errUsage
	}
	r.pending.span, r.pending.limit = d.directive, limitOf(d.sides[0], r.lowerSide(s.Sides[1], false).expr())
	return needs(r.pending.limit != nil)
}

func (r *reader) watch(d directive) {
	if !d.shared {
		r.about = append(r.about, subjectOf{d.directive, expr.Free(d.sides...)})
	}
}

// orderFor returns what directives say of a statement. An order waits for a formula that can use it.
func (r *reader) orderFor(t token) order {
	if t.formula == r.ordered {
		return r.active
	}
	if r.pending.span.IsZero() || t.formula.Start < r.pending.span.Start || len(t.statement.Signs) == 0 && (r.pending.left == nil || len(cue.Names(r.glance(t).Subject)) > 0) {
		return order{}
	}
	r.active, r.pending, r.ordered = r.pending, order{}, t.formula
	return r.active
}

func (r *reader) reportUnused() {
	if !r.pending.span.IsZero() {
		r.Problems = append(r.Problems, source.Error{Span: r.pending.span, Message: "unused directive: no relation follows it"})
	}
	for _, d := range r.about {
		if !slices.ContainsFunc(d.names, func(name string) bool { return r.mentions[name] > 0 }) {
			r.Problems = append(r.Problems, source.Error{Span: d.span, Message: "unused directive: no formula has the symbols that it names"})
		}
	}
	slices.SortStableFunc(r.Problems, func(a, b source.Error) int { return a.Span.Start - b.Span.Start })
}
