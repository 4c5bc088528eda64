package record

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// give records body as a form of head, and as its definition where it can serve as one.
func (r *Recorder) give(l link, head, body *expr.Expr, origin fact.Origin, anew bool) {
	if head == nil || expr.Equal(head, body) {
		return
	}
	v := &fact.Value{Origin: origin, Head: head, Body: body, Anew: anew, Status: l.status(body)}
	if head == l.subject {
		v.Relation = l.Thread.Tie
	}
	switch name := claim.HeadOf(head); {
	case name == nil:
	case body == nil || name.Op == expr.Member && !name.Args[0].IsConstant() && l.Mood != lexicon.Defined && body.IsConstant() || body.IsList() || body.HasLooseDots(),
		// A matrix has many square roots, so A² = I and A² = 0 define nothing.
		head.Op == expr.Pow && (body.Has(expr.Identity, expr.Zeros) || body.IsInt(0) && symbol.Of(name.Name).IsCapital()):
		r.tie(name, l.Span)
	case l.View.CanDefine(head) && l.canDefine(name, body):
		v.Defines = claim.Define(head, withFreeConstant(body, v.Relation), l.Span)
		if anew && name.Op == expr.Sym {
			r.Notation.Values[name.Name] = true
			r.declareBlocks(name, body)
			r.declareFactors(l, body)
		}
	}
	r.Ledger.Add(v)
}

func (l link) status(body *expr.Expr) fact.Status {
	concluded := l.Mood == lexicon.Concluded
	switch {
	case l.Role == role.Naming:
		return fact.Introduced
	case l.Topics.Has(lexicon.FlatPrior | lexicon.Local), l.Topics.Has(lexicon.Variation) && l.Mood != lexicon.Explained,
		concluded && (body.IsConstant() || l.Joint >= tex.Implies), l.Near(lexicon.Stationary) && l.Mood != lexicon.Explained && l.Mood != lexicon.Defined:
		return fact.Onward
	case l.Role == role.Assignment && l.Mood == lexicon.Stated && body.IsConstant() && !body.Has(expr.Block):
		return fact.Numbered
	case concluded:
		return fact.Reached
	}
	return fact.Introduced
}

// canDefine reports whether name = body holds for all arguments, and goes in no circle.
func (l link) canDefine(name, body *expr.Expr) bool {
	if l.View.DependsOn(body, name.Name) || body.Op == expr.Distribution {
		return false
	}
	if l.Thread.Tie != claim.Equal && len(l.View.Definitions(name.Name)) > 0 {
		return false
	}
	return name.Op != expr.Call || slices.ContainsFunc(expr.Free(name.Args...), func(param string) bool { return l.View.DependsOn(body, param) })
}

// withFreeConstant puts back, as a symbol of its own, the constant that a loose definition leaves open.
func withFreeConstant(body *expr.Expr, relation claim.Relation) *expr.Expr {
	constant := expr.Name(`\mathrm{const}`)
	switch relation {
	case claim.UpToConstant:
		return expr.Plus(body, constant)
	case claim.Proportional:
		return expr.Times(constant, body)
	}
	return body
}

// declareBlocks passes the symmetry of a partitioned matrix on to its blocks.
func (r *Recorder) declareBlocks(name, body *expr.Expr) {
	view := r.View()
	parents := view.Declarations(name.Name)
	i := slices.IndexFunc(parents, func(d *fact.Declaration) bool { return d.Traits&(expr.Symmetric|expr.Definite) != 0 })
	if body.Op != expr.Block || body.Cols != 2 || len(body.Args) != 4 || i < 0 {
		return
	}
	origin := r.stated(r.General(), parents[i].At)
	origin.Parents = []fact.Fact{parents[i]}
	for _, corner := range []*expr.Expr{body.Args[0], body.Args[3]} {
		if corner.Op == expr.Sym {
			r.Ledger.Add(&fact.Declaration{Origin: origin, Name: corner.Name, Symbol: expr.Symbol{Traits: parents[i].Traits & (expr.Symmetric | expr.Definite)}})
		}
	}
	if upper, lower := body.Args[1], body.Args[2]; lower.Op == expr.Sym && !upper.Mentions(lower.Name) && len(view.Definitions(upper.Name)) == 0 {
		value := expr.New(expr.Transpose, upper)
		r.Ledger.Add(&fact.Value{Origin: origin, Head: lower, Body: value, Defines: claim.Define(lower, value, origin.At)})
	}
}

const (
	orthogonal = expr.Orthonormal | expr.Square
	diagonal   = expr.Diagonal | expr.Symmetric | expr.Square
)

// decompositions gives the traits of the factors of each decomposition that prose can name. The first row that fits applies.
var decompositions = []struct {
	topics lexicon.Topic
	traits []expr.Traits
}{
	{lexicon.SingularValues | lexicon.Thin, []expr.Traits{expr.Orthonormal | expr.FullColumnRank, diagonal | expr.Positive, orthogonal}},
	{lexicon.SingularValues, []expr.Traits{orthogonal, diagonal | expr.Positive, orthogonal}},
	{lexicon.Spectral, []expr.Traits{orthogonal, diagonal, orthogonal}},
}

// declareFactors gives U, D and V their traits where prose calls U D Vᵀ a decomposition.
func (r *Recorder) declareFactors(l link, body *expr.Expr) {
	for _, row := range decompositions {
		if (l.Topics|l.Lead)&row.topics != row.topics || body.Op != expr.Mul || len(body.Args) != len(row.traits) || body.Args[2].Op != expr.Transpose {
			continue
		}
		for i, factor := range []*expr.Expr{body.Args[0], body.Args[1], body.Args[2].Args[0]} {
			if d, _ := l.View.Declared(factor.Name); factor.Op == expr.Sym && d.Shape.Rows == nil && d.Traits&^expr.Arbitrary == 0 {
				r.Ledger.Add(&fact.Declaration{Origin: r.stated(r.General(), l.Span), Name: factor.Name, Symbol: expr.Symbol{Kind: expr.Matrix, Traits: row.traits[i]}})
			}
		}
		return
	}
}
