package reading

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/scope"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/tex"
)

// maxSubject is the longest side, in bytes, that prose may be describing.
const maxSubject = 200

// glance reads as much of a statement as the cues need.
func (r *reader) glance(t token) *cue.Math {
	s := t.statement
	m := &cue.Math{Display: t.display, Span: s.Span, Relates: len(s.Signs) > 0}
	m.Declares = m.Relates && slices.Contains([]tex.SignKind{tex.In, tex.Less, tex.LessEq, tex.Greater, tex.GreaterEq}, s.Signs[0].Kind)
	for _, n := range s.Sides[:min(2, len(s.Sides))] {
		if n == nil || n.Span.End-n.Span.Start > maxSubject {
			break
		}
		// In 0 < λ < 1 the subject comes second.
		if m.Subject = r.lowerSide(n, true).expr(); !m.Declares || !role.IsConstant(m.Subject) {
			break
		}
	}
	if m.Declares && s.Signs[0].Kind == tex.In && s.Sides[1] != nil {
		if space := r.lowerSide(s.Sides[1], false).expr(); space != nil {
			symbol, _ := cue.SymbolIn(space)
			m.Kind = symbol.Kind
		}
	}
	return m
}

// describe records what the words of a sentence say of its symbols.
func (r *reader) describe(facts cue.Facts) {
	r.next()
	group := scope.Group{Place: r.general()}
	for _, d := range facts.Descriptions {
		for _, subject := range distinct(d.Subjects) {
			r.declare(subject, d)
			r.describeChance(subject, d)
		}
		r.declareRange(d.Subjects)
		if d.Qualities.Has(cue.Independent) {
			group.Names = append(group.Names, expr.Free(families(d.Subjects)...)...)
			group.Uncorrelated = group.Uncorrelated || d.Qualities.Has(cue.Uncorrelated)
		}
	}
	if len(group.Names) > 0 {
		r.timeline.Separate(group)
	}
}

// distinct keeps one mention of each name.
func distinct(subjects []*expr.Expr) []*expr.Expr {
	return slices.CompactFunc(slices.Clone(subjects), func(a, b *expr.Expr) bool { return cue.NameOf(a) == cue.NameOf(b) })
}

// families returns the subjects as bare names.
func families(subjects []*expr.Expr) []*expr.Expr {
	var names []*expr.Expr
	for _, s := range subjects {
		names = append(names, expr.Name(cue.NameOf(s)))
	}
	return names
}

// declare records one description of one symbol.
func (r *reader) declare(subject *expr.Expr, d cue.Description) {
	name := cue.NameOf(subject)
	switch {
	case d.Qualities.Has(cue.EulersNumber):
		delete(r.context.Values, name)
		return
	case !d.SaysSomething():
		return
	case d.Qualities.Has(cue.Operator):
		r.context.Operators[name] = true
	case subject.Op == expr.Pow:
		// What is said of σ² holds for σ as far as it is a positive scalar.
		d.Symbol = expr.Symbol{Kind: expr.Scalar, Traits: expr.Positive, Source: d.Source}
	case d.Qualities.Has(cue.Function) && subject.Op == expr.Sym:
		r.context.Functions[name] = true
		delete(r.context.Values, name)
	case d.Kind != expr.AnyKind && subject.Op == expr.Sym:
		r.context.Values[name] = true
		delete(r.context.Functions, name)
		delete(r.context.Operators, name)
	case d.Kind != expr.AnyKind && subject.Op == expr.Member:
		r.context.Members[name] = !d.Qualities.Has(cue.Function)
	}
	for _, size := range []*expr.Expr{d.Shape.Rows, d.Shape.Cols} {
		if size != nil {
			r.use(size)
		}
	}
	anew := r.isNewMeaning(name, d)
	// "Let A be a matrix" says all that there is to say of A.
	if d.Mood == cue.Chosen && d.Kind != expr.AnyKind && !d.Qualities.Has(cue.Tied) {
		d.Traits |= expr.Arbitrary
	}
	place := r.general()
	if d.Mood == cue.Supposed && d.Traits&scope.Special != 0 {
		place = r.supposing(d.Mood)
	} else if d.Mood.Assumes() && d.Kind == expr.AnyKind {
		place = r.inCase()
	}
	r.timeline.Declare(name, scope.Declaration{Place: place, Symbol: d.Symbol, Qualities: d.Qualities, Anew: anew})
	r.uses = append(r.uses, shape.Use{Span: d.Source, Sides: []*expr.Expr{subject}, Stated: r.stated(subject)})
	if d.Qualities.Has(cue.Probability) && d.Kind <= expr.Scalar && subject.Op == expr.Sym {
		r.bound(expr.Int(0), subject, claim.LessEq, d.Source, place)
		r.bound(subject, expr.Int(1), claim.LessEq, d.Source, place)
	}
}

// isNewMeaning reports whether d gives name a new meaning, rather than adding to the one that it has.
func (r *reader) isNewMeaning(name string, d cue.Description) bool {
	view := r.timeline.At(r.place)
	view.Time++
	old, declared := view.Declared(name)
	values := view.Definitions(name)
	switch {
	case d.Kind == expr.AnyKind && (d.Mood != cue.Chosen || !d.Traits.Has(expr.Arbitrary)) || declared && old.Sentence >= r.place.Sentence-1:
		return false
	case declared && old.Kind != expr.AnyKind && d.Kind != expr.AnyKind && (old.Kind == expr.Scalar) != (d.Kind == expr.Scalar):
		return true
	case d.Traits.Has(expr.Arbitrary):
		return declared || d.Kind == expr.AnyKind || len(values) > 0 && values[0].Paragraph < r.place.Paragraph
	}
	elsewhere := declared && old.Section < r.place.Section || len(values) > 0 && values[0].Section < r.place.Section
	return d.Mood == cue.Chosen && elsewhere
}

// describeChance records "with mean μ", "centred" and "drawn from N(μ, Σ)".
func (r *reader) describeChance(subject *expr.Expr, d cue.Description) {
	if subject.Op == expr.Member && len(subject.Args) == 1 && (len(d.Subjects) > 1 || subject.Args[0].Op != expr.Sym) {
		subject = subject.With(expr.Name("i"))
	}
	if d.Law != nil {
		head := chanceOf(subject)
		r.timeline.Distribute(scope.Law{Place: r.general(), Key: scope.Key(head), Anew: true,
			Law: claim.Law{Of: head.Args[0].Args, Value: d.Law, Span: d.Source}})
	}
	if d.Qualities.Has(cue.Centred) && d.Mean == nil {
		d.Mean = expr.Int(0)
	}
	for op, value := range []*expr.Expr{d.Mean, d.Spread} {
		if value != nil {
			of := expr.New([]expr.Op{expr.Expect, expr.Variance}[op], subject, expr.New(expr.Tuple), expr.Absent())
			r.timeline.Expect(scope.Moment{Place: r.general(), Moment: claim.Moment{Of: of, Value: value, Span: d.Source}})
		}
	}
}

// declareRange notes the length of a family named as x₁, …, x_N.
func (r *reader) declareRange(subjects []*expr.Expr) {
	if len(subjects) < 2 {
		return
	}
	first, last := subjects[0], subjects[len(subjects)-1]
	if first.Op == expr.Member && last.Op == expr.Member && first.Name == last.Name && !role.IsConstant(last.Args[0]) {
		r.use(last.Args[0])
		r.timeline.Declare(first.Name, scope.Declaration{Place: r.general(), Range: [2]*expr.Expr{first.Args[0], last.Args[0]}})
	}
}
