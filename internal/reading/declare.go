package reading

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/scope"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/source"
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
	var independent []string
	for _, d := range facts.Descriptions {
		for _, subject := range distinct(d.Subjects) {
			r.declare(subject, d)
			r.describeChance(subject, d)
		}
		r.declareRange(d.Subjects)
		if d.Qualities.Has(cue.Independent) {
			independent = append(independent, expr.Free(families(d.Subjects)...)...)
		}
	}
	if len(independent) > 0 {
		r.timeline.Separate(scope.Group{Place: r.general(), Names: independent})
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
	case subject.Op == expr.Pow:
		// What is said of σ² holds for σ as far as it is a positive scalar.
		d.Symbol = expr.Symbol{Kind: expr.Scalar, Traits: expr.Positive, Source: d.Source}
	case d.Qualities.Has(cue.Function) && subject.Op == expr.Sym:
		r.context.Functions[name] = true
		delete(r.context.Values, name)
	case d.Kind != expr.AnyKind && subject.Op == expr.Sym:
		r.context.Values[name] = true
		delete(r.context.Functions, name)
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
	if d.Mood == cue.Supposed && d.Traits&special != 0 {
		place = r.supposing(d.Mood)
	}
	r.timeline.Declare(name, scope.Declaration{Place: place, Symbol: d.Symbol, Qualities: d.Qualities, Anew: anew})
	r.uses = append(r.uses, shape.Use{Span: d.Source, Sides: []*expr.Expr{subject}, Stated: r.stated(subject)})
	if d.Qualities.Has(cue.Probability) && d.Kind <= expr.Scalar && subject.Op == expr.Sym {
		r.bound(expr.Int(0), subject, claim.LessEq, d.Source, place)
		r.bound(subject, expr.Int(1), claim.LessEq, d.Source, place)
	}
}

// special holds the traits that an "if" grants for a while only.
const special = expr.Symmetric | expr.Orthonormal | expr.Diagonal | expr.Idempotent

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
			Law: claim.Law{Of: head.Args[0].Args, Value: r.byConvention(d.Law), Span: d.Source}})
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

func (r *reader) bound(less, more *expr.Expr, relation claim.Relation, span source.Span, place scope.Place) {
	r.timeline.Suppose(scope.Condition{Place: place, Standing: true,
		Hypothesis: claim.Hypothesis{Left: less, Right: more, Relation: relation, Span: span}})
}

// declareBy records a relation that types or bounds its symbols.
func (r *reader) declareBy(s *step) {
	left, right := s.left.expr(), s.right.expr()
	if left == nil || right == nil {
		return
	}
	d := cue.Description{Mood: s.mood, Symbol: expr.Symbol{Source: s.span}}
	switch s.sign.Kind {
	case tex.In:
		r.declareIn(s, d)
	case tex.Succeeds, tex.SucceedsEq:
		d.Kind, d.Traits = expr.Matrix, expr.Square|expr.Symmetric|expr.Semidefinite
		if s.sign.Kind == tex.Succeeds {
			d.Traits |= expr.Definite
		}
		if role.IsConstant(right) {
			r.declareAll(left, d)
		}
	case tex.Independent:
		r.timeline.Separate(scope.Group{Place: r.general(), Names: expr.Free(left, right)})
	case tex.Equals:
		r.declareList(left, right, d)
	default:
		r.declareBound(s, d)
	}
}

func (r *reader) declareAll(subjects *expr.Expr, d cue.Description) {
	for _, subject := range distinct(cue.Names(subjects)) {
		r.declare(subject, d)
	}
}

func (r *reader) declareIn(s *step, d cue.Description) {
	subjects, set := s.left.expr(), s.right.expr()
	if s.previous != nil {
		subjects = s.chain.subject.expr()
	}
	if symbol, ok := cue.SymbolIn(set); ok {
		symbol.Source = d.Source
		d.Symbol = symbol
		r.declareAll(subjects, d)
		return
	}
	if set.Op != expr.Interval {
		r.declareList(subjects, set, d)
		return
	}
	d.Kind = expr.Scalar
	if set.Args[0].IsInt(0) && set.Name[0] != '[' {
		d.Traits = expr.Positive
	}
	r.declareAll(subjects, d)
	strictness := map[bool]claim.Relation{true: claim.LessEq, false: claim.Less}
	for _, subject := range cue.Names(subjects) {
		if !set.Args[0].Has(expr.Infinity) {
			r.bound(set.Args[0], subject, strictness[set.Name[0] == '['], d.Source, r.general())
		}
		if !set.Args[1].Has(expr.Infinity) {
			r.bound(subject, set.Args[1], strictness[set.Name[1] == ']'], d.Source, r.general())
		}
	}
}

// declareList records i = 1, …, n and k = 0, 1, 2, …. Of any other list or set, it notes that it ties its subject.
func (r *reader) declareList(subjects, list *expr.Expr, d cue.Description) {
	if !role.IsList(list) || len(list.Args) < 2 || list.Args[0].Op != expr.Num || !list.Has(expr.Dots) {
		d.Qualities = cue.Tied
		r.declareAll(subjects, d)
		if role.IsList(list) {
			r.declareRange(cue.Names(expr.New(expr.Tuple, list.Args...)))
		}
		return
	}
	first, last := list.Args[0], list.Args[len(list.Args)-1]
	d.Kind, d.Traits = expr.Scalar, expr.Integer|expr.Positive
	if first.IsInt(0) {
		d.Traits = expr.Integer | expr.NonNegative
	}
	for _, subject := range cue.Names(subjects) {
		declaration := scope.Declaration{Place: r.general(), Symbol: d.Symbol}
		if last.Op != expr.Dots {
			declaration.Range = [2]*expr.Expr{first, last}
			r.use(last)
		}
		r.timeline.Declare(cue.NameOf(subject), declaration)
	}
}

// signs gives the trait of a symbol that stands in each relation to zero.
var signs = map[claim.Relation]expr.Traits{claim.Less: expr.Positive, claim.LessEq: expr.NonNegative, claim.NotEqual: expr.NonZero}

// declareBound records 0 < λ, n > p and a, b ≥ 1.
func (r *reader) declareBound(s *step, d cue.Description) {
	less, more, relation := ordered(s.left.expr(), s.right.expr(), s.sign.Kind)
	if relation == claim.NotEqual && more.IsInt(0) {
		less, more = more, less
	}
	view := r.timeline.At(r.place)
	for _, a := range sidesOf(less) {
		for _, b := range sidesOf(more) {
			if a.IsInt(0) || a.Op == expr.Zeros {
				d.Traits = signs[relation]
				if old, _ := view.Declared(cue.NameOf(b)); old.Kind == expr.Matrix && relation != claim.NotEqual {
					d.Traits = expr.Square | expr.Symmetric | expr.Semidefinite
				}
				r.declare(b, d)
				continue
			}
			r.bound(a, b, relation, d.Source, r.general())
			for _, side := range []*expr.Expr{a, b} {
				r.declareAll(side, cue.Description{Symbol: expr.Symbol{Kind: expr.Scalar, Source: d.Source}})
			}
		}
	}
}

func sidesOf(e *expr.Expr) []*expr.Expr {
	if names := cue.Names(e); len(names) > 0 {
		return names
	}
	return []*expr.Expr{e}
}

// ordered returns an inequality with its lesser side first.
func ordered(left, right *expr.Expr, sign tex.SignKind) (less, more *expr.Expr, relation claim.Relation) {
	switch sign {
	case tex.Less:
		return left, right, claim.Less
	case tex.LessEq:
		return left, right, claim.LessEq
	case tex.Greater:
		return right, left, claim.Less
	case tex.GreaterEq:
		return right, left, claim.LessEq
	}
	return left, right, claim.NotEqual
}

// traitEquations gives the trait that an equation in one symbol, here called X, amounts to.
var traitEquations = map[[2]string]expr.Traits{
	{"(T X)", "X"}:            expr.Square | expr.Symmetric,
	{"(mul (T X) X)", "I"}:    expr.Orthonormal,
	{"(mul (T X) X)", "1"}:    expr.Orthonormal,
	{"(norm X)", "1"}:         expr.Orthonormal,
	{"(pow (norm X) 2)", "1"}: expr.Orthonormal,
	{"(inv X)", "(T X)"}:      expr.Square | expr.Orthonormal,
	{"(pow X 2)", "X"}:        expr.Square | expr.Idempotent,
	{"(mul X X)", "X"}:        expr.Square | expr.Idempotent,
}

// traitOf returns the symbol and trait that left = right states, if it is in the table.
func traitOf(left, right *expr.Expr) (*expr.Expr, expr.Traits) {
	names := expr.Free(left, right)
	if len(names) != 1 {
		return nil, 0
	}
	as := map[string]*expr.Expr{names[0]: expr.Name("X")}
	a, b := left.Substitute(as).String(), right.Substitute(as).String()
	return expr.Name(names[0]), traitEquations[[2]string{a, b}] | traitEquations[[2]string{b, a}]
}
