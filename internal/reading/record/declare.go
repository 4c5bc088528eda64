package record

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/source"
)

// Describe records what the words of a sentence say of its symbols.
func (r *Recorder) Describe(descriptions []cue.Description) {
	if len(descriptions) == 0 {
		return // and no time passes, so that a new sentence of prose leaves the later steps as they were
	}
	r.Next()
	group := &fact.Group{Origin: r.stated(r.General(), source.Span{})}
	for _, d := range descriptions {
		for _, subject := range distinct(d.Subjects) {
			r.declare(subject, d)
			r.describeChance(subject, d)
			if d.Leftover != "" {
				r.leaveUnread(d.Source, d.Leftover, expr.NameOf(subject))
			}
			if d.Qualities.Has(lexicon.Independent) && !slices.Contains(group.Names, expr.NameOf(subject)) {
				group.Names, group.At = append(group.Names, expr.NameOf(subject)), group.At.Join(d.Source)
				group.Uncorrelated = group.Uncorrelated || d.Qualities.Has(lexicon.Uncorrelated)
			}
		}
		r.declareRange(d.Subjects)
	}
	if len(group.Names) > 0 {
		r.Ledger.Add(group)
	}
}

// distinct keeps one mention of each name.
func distinct(subjects []*expr.Expr) []*expr.Expr {
	return slices.CompactFunc(slices.Clone(subjects), func(a, b *expr.Expr) bool { return expr.NameOf(a) == expr.NameOf(b) })
}

func (r *Recorder) declareAll(subjects *expr.Expr, d cue.Description) {
	for _, subject := range distinct(expr.Names(subjects)) {
		r.declare(subject, d)
	}
}

// tie notes that a formula which was not understood narrows the values of some symbols.
func (r *Recorder) tie(subjects *expr.Expr, at source.Span) {
	r.declareAll(subjects, cue.Description{Qualities: lexicon.Tied, Symbol: expr.Symbol{Source: at}})
	for _, subject := range distinct(expr.Names(subjects)) {
		r.leaveUnread(at, "", expr.NameOf(subject))
	}
}

// declare records one description of one symbol.
func (r *Recorder) declare(subject *expr.Expr, d cue.Description) {
	name := expr.NameOf(subject)
	switch {
	case d.Qualities.Has(lexicon.EulersNumber):
		delete(r.Notation.Values, name)
		return
	case !d.SaysSomething():
		return
	case subject.Op == expr.Pow:
		// What is said of σ² holds for σ as far as it is a positive scalar.
		d.Symbol = expr.Symbol{Kind: expr.Scalar, Traits: expr.Positive, Source: d.Source}
	default:
		r.respell(subject, d)
	}
	r.Use(d.Shape.Rows, d.Shape.Cols)
	anew := r.isNewMeaning(name, d)
	_, known := r.View().Declared(name)
	// "Let A be a matrix" says all that there is to say of A.
	if d.Mood == lexicon.Chosen && d.Kind != expr.AnyKind && !d.Qualities.Has(lexicon.Tied) {
		d.Traits |= expr.Arbitrary
	}
	origin, special := r.stated(r.General(), d.Source), d.Traits&expr.Special != 0 || d.Properties != nil
	switch {
	case d.Mood == lexicon.Supposed && special && !d.Traits.Has(expr.Arbitrary):
		origin = r.supposed(r.Supposing(d.Mood), d.Source, d.Mood)
	case special && (known && !anew || r.Tone == Hedged):
		origin = r.supposed(r.General(), d.Source, d.Mood)
	case d.Mood.Assumes() && d.Kind == expr.AnyKind:
		origin.Place = r.InCase()
	}
	r.Ledger.Add(&fact.Declaration{Origin: origin, Name: name, Symbol: d.Symbol, Qualities: d.Qualities, Anew: anew})
	r.Sight(d.Source, subject)
	for _, p := range d.Properties {
		e := p.Equations(subject)[0]
		r.Ledger.Add(&fact.Condition{Origin: origin, Hypothesis: claim.Hypothesis{Left: e.Left, Right: e.Right}, Standing: true})
	}
	if d.Qualities.Has(lexicon.Probability) && d.Kind <= expr.Scalar && subject.Op == expr.Sym {
		r.bound(expr.Int(0), subject, claim.LessEq, origin)
		r.bound(subject, expr.Int(1), claim.LessEq, origin)
	}
}

// respell tells later formulas whether a name is a value, a function or an operator.
func (r *Recorder) respell(subject *expr.Expr, d cue.Description) {
	switch n, name := r.Notation, subject.Name; {
	case d.Qualities.Has(lexicon.Operator):
		n.Operators[name] = true
	case d.Qualities.Has(lexicon.Function) && subject.Op == expr.Sym:
		n.Functions[name] = true
		delete(n.Values, name)
	case d.Kind != expr.AnyKind && subject.Op == expr.Sym:
		n.Values[name] = true
		delete(n.Functions, name)
		delete(n.Operators, name)
	case d.Kind != expr.AnyKind && subject.Op == expr.Member:
		n.Members[name] = !d.Qualities.Has(lexicon.Function)
	}
}

// isNewMeaning reports whether d gives name a new meaning, rather than adding to the one that it has.
func (r *Recorder) isNewMeaning(name string, d cue.Description) bool {
	view := r.View()
	old, declared := view.Declared(name)
	values := view.Definitions(name)
	switch {
	case d.Kind == expr.AnyKind && (d.Mood != lexicon.Chosen || !d.Traits.Has(expr.Arbitrary)) || declared && old.Sentence >= r.Sentence-1 && old.Passage == r.Passage:
		return false
	case declared && old.Kind != expr.AnyKind && d.Kind != expr.AnyKind && (old.Kind == expr.Scalar) != (d.Kind == expr.Scalar):
		return true
	case d.Traits.Has(expr.Arbitrary):
		return declared || d.Kind == expr.AnyKind || len(values) > 0 && values[0].Paragraph < r.Paragraph
	}
	elsewhere := declared && old.Passage != r.Passage || len(values) > 0 && values[0].Passage != r.Passage
	return d.Mood == lexicon.Chosen && elsewhere
}

// Quantifies reports whether a sentence speaks of every value of a symbol that has a special one: "for every x".
func (r *Recorder) Quantifies(descriptions []cue.Description) bool {
	return slices.ContainsFunc(descriptions, func(d cue.Description) bool {
		return d.Traits.Has(expr.Arbitrary) && slices.ContainsFunc(d.Subjects, func(subject *expr.Expr) bool {
			values := r.View().Definitions(expr.NameOf(subject))
			return len(values) > 0 && values[0].Case != nil && values[0].Body.IsConstant()
		})
	})
}

// declareRange notes the length of a family named as x₁, …, x_N.
func (r *Recorder) declareRange(subjects []*expr.Expr) {
	if len(subjects) < 2 {
		return
	}
	first, last := subjects[0], subjects[len(subjects)-1]
	if first.Op == expr.Member && last.Op == expr.Member && first.Name == last.Name && !last.Args[0].IsConstant() {
		r.Use(last.Args[0])
		r.Ledger.Add(&fact.Declaration{Origin: r.stated(r.General(), source.Span{}), Name: first.Name, Range: [2]*expr.Expr{first.Args[0], last.Args[0]}})
	}
}
