package derive

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/source"
)

// maxFactors keeps a derivation within what can be verified, and read.
const maxFactors = 12

var (
	// looseIndex matches a name such as t_i, whose index has been given no range.
	looseIndex = regexp.MustCompile(`_\{([ijn])\}$`)
	// starred matches the name of an observation that has not been made yet.
	starred = regexp.MustCompile(`[_^]\{(\*|\\star|\\ast|\\mathrm\{new\})\}`)
)

func read(doc *note.Document, settings config.Settings, unknown string) (*Model, error) {
	p, err := premises(doc, settings)
	if err != nil {
		return nil, err
	}
	if ranges := missingRanges(p); ranges != nil {
		settings.Notation = slices.Concat(settings.Notation, ranges)
		if p, err = premises(doc, settings); err != nil {
			return nil, err
		}
	}
	m := &Model{title: titleOf(doc), symbols: p.Symbols}
	if m.unknown, err = chooseUnknown(p.Model.Laws, unknown); err != nil {
		return nil, err
	}
	var others []*expr.Expr
	for _, law := range p.Model.Laws {
		if !slices.Contains(expr.Free(append(slices.Clone(law.Of), law.Value)...), m.unknown.Name) {
			others = append(others, law.Of...)
			continue
		}
		f, err := m.factorOf(law, p.Hypotheses)
		switch {
		case err != nil:
			return nil, err
		case f.isPrior:
			m.prior = &f
		case starred.MatchString(f.of.Name) && f.over == nil:
			m.future = &f
		default:
			m.data = append(m.data, f)
		}
	}
	m.held = slices.DeleteFunc(others, func(e *expr.Expr) bool {
		return !slices.ContainsFunc(m.factors(), func(f factor) bool { return f.density().Mentions(e.Name) })
	})
	if len(m.data) == 0 {
		return nil, fmt.Errorf("no observation depends on %s", expr.Unicode(m.unknown))
	}
	if len(m.data) > maxFactors {
		return nil, fmt.Errorf("the model has %d factors, and the limit is %d; give those that are alike an index", len(m.data), maxFactors)
	}
	m.forgetUnused()
	return m, nil
}

// forgetUnused frees the names that only the rest of the note has, so that results can take them.
func (m *Model) forgetUnused() {
	var uses []*expr.Expr
	for _, f := range m.factors() {
		uses = append(uses, f.density(), f.over.bind(expr.Sum, f.of))
	}
	if m.future != nil {
		uses = append(uses, m.future.density())
	}
	used := expr.Free(uses...)
	for _, name := range used {
		if shape := m.symbols[name].Shape; shape.Rows != nil {
			used = append(used, expr.Free(shape.Rows, shape.Cols)...)
		}
	}
	maps.DeleteFunc(m.symbols, func(name string, _ expr.Symbol) bool { return !slices.Contains(used, name) })
}

// premises returns the first law of each variable, typed and with definitions written out.
func premises(doc *note.Document, settings config.Settings) (claim.Problem, error) {
	if len(doc.Problems) > 0 {
		return claim.Problem{}, errors.New(doc.Problems[0].Message)
	}
	n := reading.Read(doc, settings)
	for _, c := range n.Steps {
		// A law that cannot be read would be left out, and the posterior would be another model's.
		if text := doc.Text[c.Span.Start:c.Span.End]; c.Force == step.Unread && (strings.Contains(text, `\sim`) || strings.Contains(text, `\mathcal{N}`)) {
			return claim.Problem{}, fmt.Errorf("cannot read %s: %s", text, c.Fault.Reason)
		}
	}
	stated := throughNoise(n.Context())
	p, clash := inferWidely(stated, func(p claim.Problem) (claim.Problem, *shape.Clash) {
		end := source.Span{Start: len(doc.Text), End: len(doc.Text)}
		if typed, clash := n.Usage.Infer(p, end, shape.General); clash != nil || len(typed.Model.Laws) == len(p.Model.Laws) {
			return typed, clash
		}
		// A law was dropped to suit shapes that were guessed one formula at a time, so start from no guesses.
		return shape.Survey(nil).Infer(p, end, shape.General)
	})
	switch {
	case clash != nil:
		return p, errors.New(clash.Message())
	case len(stated.Model.Laws) == 0:
		return p, errors.New(`the note states no distribution; write one as in $x \sim \mathcal{N}(\mu, \Sigma)$`)
	}
	for _, law := range stated.Model.Laws {
		if !slices.ContainsFunc(p.Model.Laws, func(l claim.Law) bool { return l.Span == law.Span }) {
			return p, fmt.Errorf("the shapes in %s do not fit", expr.Unicode(law.Value))
		}
	}
	var laws []claim.Law
	for _, law := range p.Model.Laws {
		if !slices.ContainsFunc(laws, func(l claim.Law) bool { return slices.EqualFunc(l.Of, law.Of, expr.Equal) }) {
			laws = append(laws, law)
		}
	}
	p.Model.Laws = laws
	return p.Unfold()
}

// throughNoise turns ε ~ N(0, R) and the definition y = g + ε into y ~ N(g, R).
func throughNoise(p claim.Problem) claim.Problem {
	for i, law := range p.Model.Laws {
		if len(law.Of) != 1 || !isNormal(law.Value) || !isZero(law.Value.Args[0]) {
			continue
		}
		for j, d := range p.Definitions {
			all := terms(d.Body)
			signal := slices.DeleteFunc(slices.Clone(all), func(t *expr.Expr) bool { return expr.Equal(t, law.Of[0]) })
			// A definition that another law draws on is a mean, not an observation.
			if len(signal) > 0 && len(signal) == len(all)-1 && !expr.Plus(signal...).Mentions(law.Of[0].Name) && !isParent(d.Head, p.Model.Laws) {
				law.Of, law.Value = []*expr.Expr{d.Head}, normal(expr.Plus(signal...), law.Value.Args[1])
				p.Model.Laws[i], p.Definitions = law, slices.Delete(p.Definitions, j, j+1)
				break
			}
		}
	}
	return p
}

func isNormal(e *expr.Expr) bool {
	return e.Op == expr.Distribution && e.Name == "normal" && len(e.Args) == 2
}

// missingRanges returns directives that give each loose index a count.
func missingRanges(p claim.Problem) (directives []string) {
	counts := slices.DeleteFunc([]string{"N", "M", "L", "J"}, func(name string) bool { _, used := p.Symbols[name]; return used })
	var seen []string
	for _, law := range p.Model.Laws {
		index := ""
		if of := law.Of[0]; of.Op == expr.Member && of.Args[0].Op == expr.Sym && spanOf(of, p.Hypotheses) == nil {
			index = of.Args[0].Name
		} else if match := looseIndex.FindStringSubmatch(of.Name); match != nil && !isParent(of, p.Model.Laws) {
			index = match[1]
		}
		if index != "" && !slices.Contains(seen, index) && len(seen) < len(counts) {
			directives = append(directives, fmt.Sprintf(`let $%s = 1, \dots, %s$`, index, counts[len(seen)]))
			seen = append(seen, index)
		}
	}
	return directives
}

// spanOf returns the range that the note gives for the index of a member, or nil.
func spanOf(member *expr.Expr, bounds []claim.Hypothesis) *span {
	r := span{index: member.Args[0]}
	for _, h := range bounds {
		if h.Relation == claim.LessEq && expr.Equal(h.Right, r.index) {
			r.first = h.Left
		} else if h.Relation == claim.LessEq && expr.Equal(h.Left, r.index) {
			r.last = h.Right
		}
	}
	if r.first == nil || r.last == nil || len(member.Args) > 1 {
		return nil
	}
	return &r
}

func isParent(e *expr.Expr, laws []claim.Law) bool {
	return slices.ContainsFunc(laws, func(l claim.Law) bool { return l.Of[0].Name != e.Name && l.Value.Mentions(e.Name) })
}

func chooseUnknown(laws []claim.Law, given string) (*expr.Expr, error) {
	if given != "" {
		name, err := lower.Expr(given)
		if err != nil || name.Op != expr.Sym {
			return nil, fmt.Errorf("the unknown must be one symbol, which %s is not", given)
		}
		for _, law := range laws {
			if e := find(name.Name, law.Of[0], law.Value); e != nil && e.Op == expr.Sym {
				return e, nil
			}
		}
		return nil, fmt.Errorf("no distribution of the model mentions %s", expr.Unicode(name))
	}
	var found *expr.Expr
	for _, law := range laws {
		if of := law.Of[0]; of.Op == expr.Sym && isParent(of, laws) {
			if found != nil {
				return nil, fmt.Errorf("the unknown could be %s or %s; name it with --for", expr.Unicode(found), expr.Unicode(of))
			}
			found = of
		}
	}
	if found == nil {
		return nil, errors.New("no symbol has both a prior and observations that depend on it; state a prior, or name the unknown with --for")
	}
	return found, nil
}

// find returns the first use of a name, in the author's typeface, or nil.
func find(name string, exprs ...*expr.Expr) (found *expr.Expr) {
	for _, e := range exprs {
		e.Walk(func(n *expr.Expr) bool {
			if found == nil && n.Named() && n.Name == name {
				found = n
			}
			return found == nil
		})
	}
	return found
}

func titleOf(doc *note.Document) string {
	for _, b := range doc.Blocks {
		if b.Kind == note.Heading && len(b.Parts) == 1 && b.Parts[0].Kind == note.Prose {
			return strings.Join(strings.Fields(b.Parts[0].Text), " ")
		}
	}
	return ""
}
