package record

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/tex"
)

// describeChance records "with mean μ", "centred" and "drawn from N(μ, Σ)".
func (r *Recorder) describeChance(subject *expr.Expr, d cue.Description) {
	if subject.Op == expr.Member && len(subject.Args) == 1 && (len(d.Subjects) > 1 || subject.Args[0].Op != expr.Sym) {
		subject = subject.With(expr.Name("i"))
	}
	origin := r.stated(r.General(), d.Source)
	if d.Law != nil {
		head := claim.ChanceOf(subject)
		r.Ledger.Add(&fact.Law{Origin: origin, Key: fact.Key(head), Anew: true, Law: claim.Law{Of: head.Args[0].Args, Value: d.Law}})
	}
	if d.Qualities.Has(lexicon.Centred) && d.Mean == nil {
		d.Mean = expr.Int(0)
	}
	for op, value := range []*expr.Expr{d.Mean, d.Spread} {
		if value != nil {
			r.Use(value)
			of := expr.New([]expr.Op{expr.Expect, expr.Variance}[op], subject, expr.New(expr.Tuple), expr.Absent())
			r.Ledger.Add(&fact.Moment{Origin: origin, Moment: claim.Moment{Of: of, Value: value}})
		}
	}
}

// recordChance records a law or a moment.
func (r *Recorder) recordChance(l link) {
	subject, value := l.subject, l.right
	if subject == nil || value == nil || l.broken {
		return
	}
	if value.HasChance() {
		r.recordFactorisation(l)
		return
	}
	if p := claim.DensityIn(subject); p != nil && l.Sign.Kind == tex.Distributed && len(p.Args[0].Args) == 1 {
		r.recordIndependence(l, p.Args[0].Args[0])
	}
	if slices.Contains([]expr.Op{expr.Expect, expr.Variance, expr.Covariance}, subject.Op) && l.Previous == nil && isBasic(l.View, subject.Args[0]) {
		r.Ledger.Add(&fact.Moment{Origin: r.stated(r.General(), l.Span), Moment: claim.Moment{Of: subject, Value: value}})
	}
	p := claim.DensityIn(subject)
	if p == nil && l.Previous != nil {
		subject, p = l.left, claim.DensityIn(l.left)
	}
	if p == nil || l.hasLaw || value.Has(expr.Integral) || len(p.Args[0].Args) == 0 {
		return
	}
	if (value.Op == expr.Tuple || value.Op == expr.Interval) && len(value.Args) == 2 {
		r.describeChance(p.Args[0].Args[0], cue.Description{Mean: value.Args[0], Spread: value.Args[1], Symbol: expr.Symbol{Source: l.Span}})
		return
	}
	law := claim.Law{Name: p.Name, Of: p.Args[0].Args, Given: p.Args[1].Args, Value: value, Unnormalised: l.Thread.Tie != claim.Equal}
	if subject != p {
		// A log density may leave its constant out.
		law.Value, law.Unnormalised = expr.Fn(expr.Exp, value), law.Unnormalised || !value.Has(expr.Pi)
	}
	if value.Op == expr.Density && (len(law.Of) == 1 && expr.Equal(value.Args[0], law.Of[0]) || expr.Equal(value.Args[0], p.Args[0])) {
		law.Value = value.Args[1]
	}
	if l.Sign.Kind == tex.Distributed {
		law.Name = ""
	}
	l.hasLaw = true
	origin := r.stated(r.Concluding(), l.Span)
	if l.Mood == lexicon.Supposed {
		origin.Place = r.Supposing(l.Mood)
	} else if len(l.View.Forms(subject)) == 0 {
		origin.Place = r.General()
	}
	r.Ledger.Add(&fact.Law{Origin: origin, Law: law, Key: fact.Key(p), Anew: l.Mood.Assumes() || l.Mood == lexicon.Defined})
}

// recordFactorisation records a joint density that is given as a product of conditional ones.
func (r *Recorder) recordFactorisation(l link) {
	p, factors := l.subject, claim.Factors(l.right)
	if p.Op != expr.Prob || l.Previous != nil || l.Thread.Tie != claim.Equal || len(factors) == 0 || len(p.Args[0].Args) < 2 {
		return
	}
	// p(x, y) = p(x) p(y) is more often what independence means than a model.
	if !l.right.Has(expr.Product) && !slices.ContainsFunc(factors, func(f *expr.Expr) bool { return len(f.Args[1].Args) > len(p.Args[1].Args) }) {
		return
	}
	origin := r.stated(r.Concluding(), l.Span)
	if l.Mood == lexicon.Supposed {
		origin.Place = r.Supposing(l.Mood)
	}
	r.Ledger.Add(&fact.Law{Origin: origin, Law: claim.Law{Name: p.Name, Of: p.Args[0].Args, Given: p.Args[1].Args, Value: l.right}, Key: fact.Key(p)})
}

// recordIndependence records the "iid" over a ~, and that the members of white noise are uncorrelated.
func (r *Recorder) recordIndependence(l link, v *expr.Expr) {
	noise := l.right.Op == expr.Tuple && l.right.Name == expr.WhiteNoise
	if note := strings.ToLower(strings.ReplaceAll(l.Sign.Note, ".", "")); v.Named() && (noise || strings.Contains(note, "iid") || strings.Contains(note, "ind")) {
		r.Ledger.Add(&fact.Group{Origin: r.stated(r.General(), l.Span), Names: []string{v.Name}, Uncorrelated: noise})
	}
}

// isBasic reports whether e is built from one random symbol that has no definition, so that its moments are premises.
func isBasic(view fact.View, e *expr.Expr) bool {
	const largest = 4
	count, defined := 0, false
	e.Walk(func(n *expr.Expr) bool {
		count, defined = count+1, defined || n.Named() && len(view.Definitions(n.Name)) > 0
		return !n.Named()
	})
	return !defined && count <= largest
}

// Specialise reads "with the prior N(0, σ²I)" as giving special values to the parameters of the prior stated before.
func (r *Recorder) Specialise(mention step.Side, in step.Setting) {
	d := mention.Expr()
	if d == nil || d.Op != expr.Distribution || !in.Topics.Has(lexicon.Prior) || !r.InList() && !in.Mood.Assumes() {
		return
	}
	view := r.Ledger.At(r.Next())
	laws := view.Laws()
	i := slices.IndexFunc(laws, func(l *fact.Law) bool {
		return l.Value.Op == expr.Distribution && l.Value.Name == d.Name && len(l.Given) == 0 &&
			slices.ContainsFunc(laws, func(other *fact.Law) bool {
				return other != l && slices.ContainsFunc(expr.Free(l.Of...), other.Value.Mentions)
			})
	})
	if i < 0 {
		return
	}
	for j, param := range laws[i].Value.Args {
		value := d.Args[j]
		if param.Op == expr.Sym && !value.Mentions(param.Name) && !slices.ContainsFunc(expr.Free(value), func(name string) bool { return len(view.Definitions(name)) > 0 }) {
			origin := r.supposed(r.Supposing(lexicon.Chosen), mention.Span, lexicon.Chosen)
			r.Ledger.Add(&fact.Value{Origin: origin, Head: param, Body: value, Defines: claim.Define(param, value, mention.Span), Anew: true})
		}
	}
}
