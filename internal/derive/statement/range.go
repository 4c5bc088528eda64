package statement

import (
	"maps"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/symbol"
)

// inferRanges gives a variable the support of its law, and any other symbol the range that its uses need.
func (r *reader) inferRanges() {
	for _, p := range r.plates {
		for _, name := range expr.Free(p.Index, p.First, p.Last) {
			r.Symbols[name] = expr.Symbol{Shape: expr.ScalarShape()}
			r.Confine(name, model.Size)
		}
	}
	r.All().Walk(func(e *expr.Expr) bool {
		for _, name := range expr.Free(e.Args...) {
			if e.Op == expr.Member && r.lawOf(name) == nil {
				r.Confine(name, model.Size)
			}
		}
		return true
	})
	for _, l := range r.laws {
		if l.Law != nil {
			for _, e := range model.Parts(l.Of) {
				r.Confine(e.Name, model.FamilyOf(l.Law).Support)
			}
		}
	}
	for _, l := range r.laws {
		if l.Law == nil {
			l.Log.Walk(func(e *expr.Expr) bool {
				if e.Is(expr.Log) || e.Is(expr.Factorial) || e.Is(expr.Gamma) {
					r.require(e.Args[0], map[bool]model.Range{false: model.Positive, true: model.Count}[e.Is(expr.Factorial)])
				}
				return true
			})
			continue
		}
		for i, need := range model.FamilyOf(l.Law).Params {
			r.require(l.Law.Args[i], need)
		}
		l.Law.Walk(func(e *expr.Expr) bool {
			if e.Is(expr.Sqrt) {
				r.require(e.Args[0], model.Positive)
			}
			return true
		})
	}
	for _, name := range slices.Sorted(maps.Keys(r.stated)) {
		r.applyTraits(name)
	}
	for _, b := range r.bounds {
		r.applyBound(b)
	}
	for i, l := range r.laws {
		if !l.Is(model.Normal) || l.Exact {
			continue
		}
		// What is now known to be symmetric loses its transposes.
		l.Law = l.Law.MapArgs(r.Symbols.Tidy)
		r.Factors[i].Law = l.Law
		if covariance := l.Law.Args[1]; !r.Symbols.IsScalar(covariance) {
			symmetry := claim.Problem{Left: covariance, Right: expr.New(expr.Transpose, covariance), Symbols: r.Symbols}
			if judge.Test(symmetry).Outcome == judge.Fails {
				r.refuse(l.at, "the covariance %s is not symmetric", show(covariance))
			}
		} else if covariance.IsConstant() && (covariance.IsZero() || r.Symbols.IsNegative(covariance)) {
			r.refuse(l.at, "a variance must be positive")
		}
	}
}

func (r *reader) hasFamily(name string) bool { l := r.lawOf(name); return l != nil && l.Law != nil }

// require confines the symbols of e so that e lies in a range: both terms of FPFᵀ + Q, both factors of κΛ, and the α of 1 − α.
func (r *reader) require(e *expr.Expr, need model.Range) {
	s := r.Symbols
	if need == model.Real || e.Is(expr.Det) && need != model.Positive {
		return
	}
	part := model.Definite
	if need != model.Definite && !s.IsScalar(e) {
		part = model.Positive
	}
	switch e.Op {
	case expr.Sym, expr.Member:
		if !r.hasFamily(e.Name) {
			r.Confine(e.Name, need)
		}
	case expr.Add:
		if len(e.Args) == 2 && e.Args[0].IsInt(1) && e.Args[1].Op == expr.Neg {
			if inner := e.Args[1].Args[0]; inner.Op == expr.Pow {
				r.require(inner.Args[0], model.Unit)
			} else {
				r.require(inner, model.Unit)
			}
			return
		}
		fallthrough
	case expr.Inverse, expr.Div:
		for _, a := range e.Args {
			r.require(a, part)
		}
	case expr.Pow:
		r.require(e.Args[0], model.Positive)
	case expr.Apply:
		if e.Is(expr.Diag) {
			r.require(e.Args[0], model.Positive)
		} else if e.Is(expr.Det) {
			r.require(e.Args[0], model.Definite)
		}
	case expr.Block:
		for i := 0; need == model.Definite && i < e.Cols; i++ {
			r.require(hand.Cell(e, i, i), need)
		}
	case expr.Mul:
		word := slices.DeleteFunc(slices.Clone(e.Args), s.IsScalar)
		for _, a := range e.Args {
			if s.IsScalar(a) || len(word)%2 == 1 && a == word[len(word)/2] {
				r.require(a, part)
			}
		}
	}
}

// applyTraits takes in what the prose says of a symbol, and refuses what would narrow the support of a law.
func (r *reader) applyTraits(name string) {
	symbol, used := r.Symbols[name]
	traits := r.stated[name].Traits
	positive := traits&(expr.Positive|expr.NonNegative) != 0
	switch {
	case !used:
	case r.hasFamily(name):
		if r.Ranges[name] == model.Real && positive || traits.Has(expr.Integer) && !r.Ranges[name].IsDiscrete() || traits&(expr.Diagonal|expr.Orthonormal|expr.Idempotent|expr.LowerTriangular|expr.UpperTriangular) != 0 {
			r.refuseTruncation(r.said[name], name)
		}
	case positive || traits.Has(expr.Definite) && symbol.Shape.IsScalar():
		r.Confine(name, model.Positive)
	case traits.Has(expr.Definite) && expr.Equal(symbol.Shape.Rows, symbol.Shape.Cols):
		r.Confine(name, model.Definite)
		fallthrough
	default:
		symbol = r.Symbols[name]
		symbol.Traits |= traits & (expr.Symmetric | expr.Diagonal | expr.FullColumnRank | expr.FullRowRank)
		r.Symbols[name] = symbol
	}
}

func (r *reader) refuseTruncation(at source.Span, name string) {
	r.refuse(at, "it truncates the %s distribution of %s, and a truncated distribution is in no family that mathvet knows; without the bound the model can be derived",
		model.FamilyOf(r.lawOf(name).Law).Title, expr.UnicodeName(name))
}

func (r *reader) applyBound(b relation) {
	subject, need := b.right, model.Positive
	switch {
	case b.sign == `\in`:
		r.applySet(b)
		return
	case b.left.IsZero():
	case b.right.IsInt(1):
		subject, need = b.left, model.Unit
	default:
		need = model.Bounded
	}
	for subject.Op == expr.Pow || subject.Is(expr.Sqrt) {
		subject = subject.Args[0]
	}
	name := r.entryOwner(subject)
	if _, used := r.Symbols[name]; need != model.Bounded && subject.Named() {
		has := r.Ranges[name]
		switch {
		case !used:
		case r.hasFamily(name) && (has == model.Real || need == model.Unit && has < model.Unit):
			r.refuseTruncation(b.at, name)
		case !r.hasFamily(name) && (need == model.Positive || has >= model.Positive || r.isBoundedBelow(subject)):
			r.Confine(name, need)
		case !r.hasFamily(name):
			r.Bounds = append(r.Bounds, claim.Hypothesis{Left: b.left, Right: b.right, Relation: claim.Less})
		}
		return
	}
	for _, name := range r.Names(expr.Plus(b.left, b.right)) {
		if r.Ranges[name] == model.Successes && r.lawOf(name).Law.Args[0].Name == b.right.Name {
			return
		} else if r.hasFamily(name) {
			r.refuseTruncation(b.at, name)
		}
		r.refuse(b.at, "it confines %s to a range that no family has", expr.UnicodeName(name))
	}
	if expr.Within(expr.Free(b.left, b.right), slices.Collect(maps.Keys(r.Symbols))) {
		r.Bounds = append(r.Bounds, claim.Hypothesis{Left: b.left, Right: b.right, Relation: map[string]claim.Relation{"<": claim.Less, `\le`: claim.LessEq}[b.sign]})
	}
}

func (r *reader) isBoundedBelow(e *expr.Expr) bool {
	return slices.ContainsFunc(r.bounds, func(b relation) bool { return b.left.IsZero() && expr.Equal(b.right, e) })
}

// entryOwner returns the name of e, or of the vector or family that it is an entry or member of.
func (r *reader) entryOwner(e *expr.Expr) string {
	if _, used := r.Symbols[e.Name]; used || !e.Named() {
		return e.Name
	}
	return model.Subscripted(e, "").Name
}

// applySet checks a stated set of values against the law, or gives it to a variable whose density is a formula.
func (r *reader) applySet(b relation) {
	for _, e := range r.expanded(model.Parts(b.left)) {
		name := r.entryOwner(e)
		switch has := r.Ranges[name]; {
		case r.hasFamily(name) && !has.IsDiscrete() && has != model.Simplex, r.hasFamily(name) && has == model.Binary && !b.right.IsInt(1):
			r.refuse(b.at, "these are not the values of the %s distribution of %s", model.FamilyOf(r.lawOf(name).Law).Title, expr.UnicodeName(name))
		case r.hasFamily(name) || !r.All().Mentions(name):
		case b.right.IsInt(1):
			r.Confine(name, model.Binary)
		case slices.Contains(r.Questions[0].Targets, name) && has != model.Simplex:
			r.refuse(b.at, "give %s a distribution on these values", expr.UnicodeName(name))
		}
	}
}

// accountForTheRest refuses what the note says that the factors do not bear out.
func (r *reader) accountForTheRest() {
	for _, pair := range r.independent {
		for _, f := range r.Factors {
			for _, sides := range [][2]*expr.Expr{{pair.left, pair.right}, {pair.right, pair.left}} {
				if f.Gives(sides[0].Name) && sides[1].Op == expr.Sym && f.Mentions(sides[1].Name) {
					r.refuse(pair.at, "the distribution of %s depends on %s", show(sides[0]), show(sides[1]))
				}
			}
		}
	}
	for _, family := range model.Families {
		related := func(f model.Factor) bool {
			return f.Law == nil || f.Is(family) || slices.Contains(kin[family], model.FamilyOf(f.Law))
		}
		if sentence, ok := r.named[family]; ok && !slices.ContainsFunc(r.Factors, related) {
			fail("cannot use %s: it names a %s distribution, and no formula gives its parameters", excerpt(sentence), family.Title)
		}
	}
	for _, name := range expr.Free(r.All()) {
		term, ok := symbol.Of(name).Term()
		if whole := r.lawOf(term.Sequence.Key()); ok && term.Offset > 0 && term.Index == "" && whole != nil && r.lawOf(name) == nil && whole.Of.Op == expr.Sym && !whole.Mentions(name) {
			r.refuseEntry(expr.Name(name), whole)
		}
	}
	for _, e := range r.Values {
		if head := baseOf(e.Args[0]); head.Op == expr.Sym && symbol.Of(head.Name).Sub == "" && slices.Contains(r.Questions[0].Targets, head.Name) {
			fail("the note gives the unknown %s a value", show(head))
		}
	}
}

// accountForMentions refuses a formula that stands alone, unless it names a symbol or repeats a part of the model.
func (r *reader) accountForMentions() {
	all := r.all()
	for _, d := range r.definitions {
		all.Args = append(all.Args, d.left, d.right)
	}
	for _, m := range r.mentions {
		isPart := all.Any(func(e *expr.Expr) bool {
			return expr.Equal(e, m.left) || reciprocalOf(m.left) != nil && expr.Equal(e, reciprocalOf(m.left))
		})
		if !isPart && len(expr.Names(m.left)) == 0 && !m.left.Has(expr.Size, expr.Space, expr.Given, expr.Set) {
			r.refuse(m.at, "no distribution or definition makes use of it")
		}
	}
}

// kin holds the families that a name may loosely refer to.
var kin = map[*model.Family][]*model.Family{
	model.Geometric: {model.NegBinomial}, model.Bernoulli: {model.Binomial}, model.Binomial: {model.Bernoulli, model.NegBinomial}, model.Multinomial: {model.Categorical}, model.Categorical: {model.Multinomial},
	model.Gamma: {model.InvGamma, model.Exponential}, model.InvGamma: {model.Gamma}, model.Wishart: {model.InvWishart}, model.Uniform: {model.Beta, model.Dirichlet},
}
