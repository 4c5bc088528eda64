package reading

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/scope"
	"github.com/mathvet/mathvet/internal/tex"
)

var markup = strings.NewReplacer(`\text`, "", `\mathrm`, "", "{", "", "}", "", " ", "")

// relation returns how the two sides of an equation-like link are claimed to agree.
func (s *step) relation() claim.Relation {
	switch note := strings.ToLower(s.sign.Note); {
	case s.sign.Kind == tex.Proportional:
		return claim.Proportional
	case s.right.loose != claim.Equal:
		return s.right.loose
	case strings.Contains(note, "const") || slices.Contains([]string{"c", "+c", "+"}, markup.Replace(note)):
		return claim.UpToConstant
	}
	return s.left.loose
}

// record adds to the timeline what a link says.
func (r *reader) record(s *step) {
	left, right, c := s.left.expr(), s.right.expr(), s.chain
	if relation := s.relation(); relation != claim.Equal {
		c.tie = relation
	}
	switch s.role {
	case role.Declaration:
		r.declareBy(s)
		c.broken = c.broken || s.sign.Kind != tex.In
	case role.Remark, role.Passage, role.Comparison:
		c.broken = true
		if s.role != role.Passage && s.previous == nil {
			r.declareAll(left, cue.Description{Qualities: cue.Tied})
		}
	case role.Condition:
		r.assume(s, r.supposing(s.mood))
		if densityIn(left) != nil && s.previous == nil && s.mood == cue.Chosen {
			r.give(s, left, right, r.general(), true)
		}
		r.recordChance(s)
	case role.Assignment:
		r.give(s, left, right, r.supposing(s.mood), true)
	case role.Definition:
		r.give(s, left, right, r.placeOfDefinition(s), true)
		r.recordChance(s)
	case role.Naming:
		r.give(s, right, left, r.general(), true)
	default:
		r.recordClaim(s)
	}
	// In "x = A = y" and "a = b = 1", the subject takes the later values too.
	if s.previous != nil && s.role != role.Step && s.role != role.Declaration && s.role != role.Naming && !c.broken {
		if s.role == role.Assignment && s.previous.role == role.Definition {
			r.give(s, c.subject.expr(), right, r.supposing(s.mood), true)
		} else if s.role != role.Assignment {
			r.give(s, c.subject.expr(), right, r.concluding(), false)
		}
	}
}

// placeOfDefinition keeps the solution of an equation to its section: elsewhere the unknown is free again.
func (r *reader) placeOfDefinition(s *step) scope.Place {
	head := headOf(s.left.expr())
	solves := head != nil && head.Op == expr.Sym && s.mood != cue.Explained && s.mood != cue.Defined && stemOf(head.Name) == head.Name && !strings.Contains(head.Name, "_") &&
		slices.ContainsFunc(s.antecedents(), func(c *scope.Condition) bool { return c.Left.Mentions(head.Name) || c.Right.Mentions(head.Name) })
	if solves || s.mood == cue.Supposed {
		return r.supposing(s.mood)
	}
	if s.mood == cue.Chosen && head != nil && declared(s.view, head.Name) {
		return r.inCase()
	}
	return r.general()
}

func declared(view scope.View, name string) bool {
	_, ok := view.Declared(name)
	return ok
}

func (r *reader) recordClaim(s *step) {
	left, right, c := s.left.expr(), s.right.expr(), s.chain
	if s.setsToZero() {
		c.broken = true
		r.pass(s)
		return
	}
	if s.role == role.Restatement && s.bringsNewSymbols() && (r.enclosure().kind == note.Item || r.enclosure().kind == note.Row) && densityIn(left) == nil {
		r.supposing(cue.Chosen)
	}
	if !c.broken && !role.IsConstant(c.subject.expr()) {
		r.give(s, c.subject.expr(), right, r.concluding(), false)
	}
	if s.previous != nil && densityIn(left) != nil {
		r.give(s, left, right, r.concluding(), false)
	}
	r.recordChance(s)
	if s.previous == nil || role.IsConstant(right) || role.IsConstant(c.subject.expr()) {
		r.pass(s)
	}
}

// setsToZero reports whether a link is the "= 0" of a condition for an optimum.
func (s *step) setsToZero() bool {
	isZero := func(e *expr.Expr) bool { return e != nil && (e.IsInt(0) || e.Op == expr.Zeros) }
	subject := s.chain.subject.expr()
	return isZero(s.left.expr()) || isZero(s.right.expr()) &&
		(subject != nil && subject.Has(expr.Deriv) || s.sign.Note == "!" || s.mood == cue.Required || s.near(cue.Stationary|cue.Optimum))
}

// give records body as a form of head, and as its definition where it can serve as one.
func (r *reader) give(s *step, head, body *expr.Expr, place scope.Place, anew bool) {
	if head == nil {
		return
	}
	v := &scope.Value{Place: place, Head: head, Body: body, Span: s.span, Anew: anew, Passing: s.role == role.Assignment && s.mood == cue.Stated && body != nil && role.IsConstant(body) && !body.Has(expr.Block)}
	v.Onward = s.role != role.Naming && (s.topics.Has(cue.FlatPrior|cue.Local) || s.topics.Has(cue.Variation) && s.mood != cue.Explained || s.mood == cue.Concluded && role.IsConstant(body))
	if head == s.chain.subject.expr() {
		v.Relation = s.chain.tie
	}
	name := headOf(head)
	switch {
	case name == nil:
	case body == nil || name.Op == expr.Member && !role.IsConstant(name.Args[0]) && s.mood != cue.Defined && role.IsConstant(body) || role.IsList(body) || body.Has(expr.Dots),
		head.Op == expr.Pow && (body.Has(expr.Identity, expr.Zeros) || body.IsInt(0) && unicode.IsUpper(rune(name.Name[0]))):
		// A matrix has many square roots, so A² = I and A² = 0 define nothing.
		r.declare(name, cue.Description{Qualities: cue.Tied})
	case s.canDefine(name, body):
		v.Defines = define(head, withFreeConstant(body, v.Relation), s.span)
		if anew && name.Op == expr.Sym {
			r.context.Values[name.Name] = true
			r.declareBlocks(name, body)
			r.declareFactors(s, body)
		}
	}
	r.timeline.Give(v)
}

// canDefine reports whether name = body holds for all arguments, and goes in no circle.
func (s *step) canDefine(name, body *expr.Expr) bool {
	if !isPlainHead(s.view, name) || s.view.DependsOn(body, name.Name) || body.Op == expr.Distribution {
		return false
	}
	if s.chain.tie != claim.Equal && len(s.view.Definitions(name.Name)) > 0 {
		return false
	}
	return name.Op != expr.Call || slices.ContainsFunc(expr.Free(name.Args...), func(param string) bool { return s.view.DependsOn(body, param) })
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
func (r *reader) declareBlocks(name, body *expr.Expr) {
	view := r.timeline.At(r.place)
	view.Time++
	d, _ := view.Declared(name.Name)
	if body.Op != expr.Block || body.Cols != 2 || len(body.Args) != 4 || d.Traits&(expr.Symmetric|expr.Definite) == 0 {
		return
	}
	for _, corner := range []*expr.Expr{body.Args[0], body.Args[3]} {
		if corner.Op == expr.Sym {
			r.declare(corner, cue.Description{Symbol: expr.Symbol{Traits: d.Traits & (expr.Symmetric | expr.Definite), Source: d.Source}})
		}
	}
	if upper, lower := body.Args[1], body.Args[2]; lower.Op == expr.Sym && !upper.Mentions(lower.Name) && len(view.Definitions(upper.Name)) == 0 {
		value := expr.New(expr.Transpose, upper)
		r.timeline.Give(&scope.Value{Place: r.general(), Head: lower, Body: value, Span: d.Source, Defines: define(lower, value, d.Source)})
	}
}

// assume records a standing condition.
func (r *reader) assume(s *step, place scope.Place) {
	h, ok := s.hypothesis()
	if ok && !r.declareTrait(s, h, place) {
		r.timeline.Suppose(scope.Condition{Place: place, Hypothesis: h, Standing: true})
	}
	if ok && h.Relation == claim.Equal && !role.IsConstant(h.Left) && !s.setsToZero() {
		r.timeline.Give(&scope.Value{Place: place, Head: h.Left, Body: h.Right, Span: s.span})
	}
}

// pass records an equation that the next ones may follow from.
func (r *reader) pass(s *step) {
	if h, ok := s.hypothesis(); ok && s.relation() == claim.Equal && !r.declareTrait(s, h, r.concluding()) {
		r.timeline.Suppose(scope.Condition{Place: r.concluding(), Hypothesis: h})
	}
}

// declareTrait records QᵀQ = I and its kin as a trait of a free symbol.
func (r *reader) declareTrait(s *step, h claim.Hypothesis, place scope.Place) bool {
	subject, traits := traitOf(h.Left, h.Right)
	if traits == 0 || h.Relation != claim.Equal || len(s.view.Definitions(subject.Name)) > 0 {
		return false
	}
	r.timeline.Declare(subject.Name, scope.Declaration{Place: place, Symbol: expr.Symbol{Traits: traits, Source: s.span}})
	return true
}

func (s *step) hypothesis() (claim.Hypothesis, bool) {
	left, right := s.left.expr(), s.right.expr()
	if left == nil || right == nil || left.Has(expr.Prob, expr.Tuple) && densityIn(left) != nil {
		return claim.Hypothesis{}, false
	}
	h := claim.Hypothesis{Left: left, Right: right, Span: s.span}
	if s.compares() {
		h.Left, h.Right, h.Relation = ordered(left, right, s.sign.Kind)
	}
	return h, true
}

func (s *step) compares() bool {
	return slices.Contains([]tex.SignKind{tex.Less, tex.LessEq, tex.Greater, tex.GreaterEq, tex.NotEqual}, s.sign.Kind)
}

// recordChance records a law or a moment.
func (r *reader) recordChance(s *step) {
	subject, value, c := s.chain.subject.expr(), s.right.expr(), s.chain
	if subject == nil || value == nil || c.broken || value.HasChance() {
		return
	}
	if slices.Contains([]expr.Op{expr.Expect, expr.Variance, expr.Covariance}, subject.Op) && s.previous == nil && isBasic(s.view, subject.Args[0]) {
		r.timeline.Expect(scope.Moment{Place: r.general(), Moment: claim.Moment{Of: subject, Value: value, Span: s.span}})
	}
	p := densityIn(subject)
	if p == nil && s.previous != nil {
		subject = s.left.expr()
		p = densityIn(subject)
	}
	if p == nil || c.hasLaw || value.Has(expr.Integral) {
		return
	}
	if (value.Op == expr.Tuple || value.Op == expr.Interval) && len(value.Args) == 2 {
		r.describeChance(p.Args[0].Args[0], cue.Description{Mean: value.Args[0], Spread: value.Args[1], Symbol: expr.Symbol{Source: s.span}})
		return
	}
	law := claim.Law{Name: p.Name, Of: p.Args[0].Args, Given: p.Args[1].Args, Value: value, Unnormalised: c.tie != claim.Equal, Span: s.span}
	if subject != p {
		// A log density may leave its constant out.
		law.Value, law.Unnormalised = expr.Fn(expr.Exp, value), law.Unnormalised || !value.Has(expr.Pi)
	}
	if value.Op == expr.Density && len(law.Of) == 1 && expr.Equal(value.Args[0], law.Of[0]) {
		law.Value = value.Args[1]
	}
	if s.sign.Kind == tex.Distributed {
		law.Name = ""
	}
	c.hasLaw = true
	anew := s.mood.Assumes() || s.mood == cue.Defined
	place := r.concluding()
	if s.mood == cue.Supposed {
		place = r.supposing(s.mood)
	} else if len(s.view.Forms(subject)) == 0 {
		place = r.general()
	}
	r.timeline.Distribute(scope.Law{Place: place, Law: law, Key: scope.Key(p), Anew: anew})
}

// isBasic reports whether e is built from one random symbol that has no definition, so that its moments are premises.
func isBasic(view scope.View, e *expr.Expr) bool {
	count := 0
	e.Walk(func(n *expr.Expr) bool {
		if n.Named() && len(view.Definitions(n.Name)) > 0 {
			count = -1 << 20
		}
		count++
		return !n.Named()
	})
	return count > 0 && count <= 4
}
