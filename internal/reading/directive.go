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
	"github.com/mathvet/mathvet/internal/reading/prose"
	"github.com/mathvet/mathvet/internal/reading/record"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

// A directive is a comment after its first word.
type directive struct {
	prose.Sentence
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
			r.pending.span = d.Directive
			set(&r.pending, d)
			return nil
		}}
	}
	directives = map[string]verb{
		"let":    {`let $A \in \mathbb{R}^{n\times n}$ be symmetric`, 1, (*reader).let},
		"assume": {`assume $Q^T Q = I$`, 1, (*reader).let},
		"forget": {`forget $S$`, 1, func(r *reader, d directive) error {
			names := forgotten(d)
			r.Forget(d.Directive, names)
			r.watchNames(d, names)
			return nil
		}},
		"read": {`read $\sigma_N^2$ as $\Sigma_N$`, 2, func(r *reader, d directive) error {
			r.watch(d)
			return needs(r.Alias(d.Directive, d.sides[0], d.sides[1]))
		}},
		"as": {`as $N \to \infty$`, 1, (*reader).as},
		"case": {`case NAME`, 0, func(r *reader, d directive) error {
			r.OpenCase(d.rest)
			return needs(d.rest != "")
		}},
		"in": {`in NAME`, 0, func(r *reader, d directive) error {
			name := d.rest
			if !r.HasCase(name) {
				name = strings.TrimPrefix(name, "case ")
			}
			if !r.HasCase(name) {
				return fmt.Errorf("no case before it is named %q", d.rest)
			}
			// It ends the named case that is open, whose values would be the newer ones.
			r.OpenCase("")
			r.Reopen(name)
			return nil
		}},
		"off": {`off`, 0, func(r *reader, d directive) error { r.off = d.Directive; return nil }},
		"on": {`on`, 0, func(r *reader, _ directive) error {
			if r.off.IsZero() {
				return errors.New("no off comes before it")
			}
			r.off = source.Span{}
			return nil
		}},
		"wrt":   next(`wrt $\mu$`, 1, func(o *order, d directive) { o.Wrt = expr.Free(d.sides...) }),
		"given": next(`given`, 0, func(o *order, _ directive) { o.Given = true }),
		"wrong": next(`wrong`, 0, func(o *order, _ directive) { o.Wrong = true }),
		"skip": next(`skip REASON`, 0, func(o *order, d directive) {
			o.Skip = strings.TrimSuffix("skipped by a directive: "+d.rest, ": ")
		}),
		"claim": next(`claim`, 0, func(o *order, d directive) {
			if o.Claimed = true; len(d.statements) > 0 {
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
func (r *reader) obey(s prose.Sentence) {
	r.Tone = record.Directed
	word, rest, _ := strings.Cut(strings.ToLower(s.Words()), " ")
	v, known := directives[word]
	if s.Shared && !known {
		v, known = directives["let"], true
	}
	d := directive{Sentence: s, rest: rest}
	var err error
	for _, t := range s.Tokens {
		if t.Statement != nil {
			side := r.lowerSide(t.Statement.Sides[0], true)
			if side.Err != nil {
				err = fmt.Errorf("its formula cannot be read: %v", side.Err)
			}
			d.statements, d.sides = append(d.statements, t.Statement), append(d.sides, side.Expr())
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

func (r *reader) complain(s prose.Sentence, message string) {
	if s.Shared {
		message = "in the notation of mathvet.toml: " + message
	}
	r.Problems = append(r.Problems, source.Error{Span: s.Directive, Message: message})
}

func (r *reader) let(d directive) error {
	facts := cue.Read(d.CueTokens(r.glance))
	if !slices.ContainsFunc(d.statements, func(s *tex.Statement) bool { return len(s.Signs) > 0 }) &&
		!slices.ContainsFunc(facts.Descriptions, cue.Description.SaysSomething) {
		return errors.New("it states no shape, property or equation that is known")
	}
	r.read(d.Sentence)
	r.watch(d)
	return nil
}

func (r *reader) as(d directive) error {
	s := d.statements[0]
	if len(s.Signs) != 1 || s.Signs[0].Kind != tex.Tends {
		return errUsage
	}
	r.pending.span, r.pending.Limit = d.Directive, claim.LimitOf(d.sides[0], r.lowerSide(s.Sides[1], false).Expr())
	return needs(r.pending.Limit != nil)
}

// forgotten returns the names that a directive frees: of xᵢ or f(x) the letter, and not its index or argument.
// A subscript may be an index here and part of the name elsewhere, so the name as written is freed too.
func forgotten(d directive) (names []string) {
	for _, side := range d.sides {
		side.Walk(func(e *expr.Expr) bool {
			if e.Named() {
				names = append(names, e.Name)
			}
			return !e.Named()
		})
	}
	for _, s := range d.statements {
		for _, n := range s.Sides[0].Args {
			if n.Kind == tex.Script && n.Sub != nil {
				names = append(names, (&tex.Node{Kind: tex.Script, Args: n.Args, Sub: n.Sub}).String())
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (r *reader) watch(d directive) { r.watchNames(d, expr.Free(d.sides...)) }

func (r *reader) watchNames(d directive, names []string) {
	if !d.Shared {
		r.about = append(r.about, subjectOf{d.Directive, names})
	}
}
