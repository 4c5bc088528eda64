package reading

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/scope"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

// setting is what its sentence says of a statement.
type setting struct {
	mood cue.Mood
	// topics are those of the sentence, lead those of the one before, and section all since the heading.
	topics, lead, section cue.Topic
	// hinted holds the traits that the two sentences name.
	hinted expr.Traits
	// continues is set after "gives"; hidden in a directive, whose relations are not listed.
	continues, hidden bool
}

// A side is one side of a link, with any "+ const" taken off.
type side struct {
	variants []lower.Variant
	err      *source.Error
	span     source.Span
	// loose is how the constant entered: UpToConstant, Proportional, or Equal if there was none.
	loose claim.Relation
}

func (s side) expr() *expr.Expr {
	if len(s.variants) == 0 {
		return nil
	}
	return s.variants[0].Expr
}

// A chain is a statement, and the later ones that continue it.
type chain struct {
	subject, last side
	// tie is how the last side relates to the subject; broken is set once they are no longer equal.
	tie    claim.Relation
	broken bool
	// time is when it began.
	time     int
	lastStep *step
	// hasLaw is set once the chain has given a density its law.
	hasLaw bool
}

// A step is one link, with all that the second pass needs.
type step struct {
	setting
	conventions
	order
	view        scope.View
	index       int
	heading     string
	span        source.Span
	left, right side
	sign        tex.Sign
	joint       tex.Joint
	display     bool
	chain       *chain
	previous    *step
	role        role.Role
	rule        string
	// implied is set if "⟹" follows it, and bare if it had no sign of its own.
	implies, bare bool
	wrt           named
	limit         *passage
	ended         []ended
	// fresh names the symbols that the right side is the first to mention. mentions is the count for the whole note.
	fresh    []string
	mentions map[string]int
}

func (r *reader) lowerSide(n *tex.Node, left bool) side {
	if n == nil {
		return side{err: &source.Error{Message: "syntax: a relation lacks one of its sides"}}
	}
	s := side{span: n.Span}
	if n.Err != nil {
		s.err = n.Err
		return s
	}
	context := r.context
	context.Left = left
	s.variants, s.err = r.vocabulary.Side(n, context)
	for i, v := range s.variants {
		s.variants[i].Expr, s.loose = withoutConst(r.byConvention(v.Expr))
	}
	return s
}

// state takes in one statement.
func (r *reader) state(t token, in setting) {
	s := t.statement
	if s.Caption {
		// A symbol under a brace names what stands over it only if it is new.
		name := r.lowerSide(s.Sides[1], true).expr()
		if name == nil || name.Op != expr.Sym || r.mentions[name.Name] > 0 {
			return
		}
		in.hidden = true
		defer func(c *chain) { r.chain = c }(r.chain)
	}
	var o order
	if !in.hidden {
		o = r.orderFor(t)
	}
	if !r.off.IsZero() {
		o.skip = "skipped by a directive: checking is off here"
	}
	if s.Joint == tex.Implies || s.Joint == tex.Iff {
		in.mood = cue.Concluded
		if r.chain != nil && r.chain.lastStep != nil {
			r.chain.lastStep.implies = true
		}
	}
	sides, signs := s.Sides, s.Signs
	bare := len(signs) == 0
	switch {
	case bare && o.left != nil && len(o.left.Signs) > 0:
		sides, signs = []*tex.Node{o.left.Sides[0], sides[0]}, []tex.Sign{{Kind: o.left.Signs[0].Kind}}
	case bare && t.display && in.continues && r.chain != nil && r.chain.lastStep != nil && s.Joint == tex.First:
		sides, signs = []*tex.Node{nil, sides[0]}, []tex.Sign{{Kind: tex.Equals}}
	}
	c := r.chain
	// A definition whose left side is in words continues nothing.
	if sides[0] != nil || c == nil || signs[0].Kind == tex.Defines && !t.display {
		c = &chain{subject: r.lowerSide(sides[0], len(signs) > 0), time: r.place.Time}
		if len(signs) > 0 && signs[0].Kind == tex.Distributed {
			c.subject = c.subject.asChance()
		}
		// 3 × 4 is a size in running text, and a product before a sign.
		if e := c.subject.expr(); len(signs) > 0 && e != nil && e.Op == expr.Size && role.IsConstant(e) {
			c.subject.variants = []lower.Variant{{Expr: &expr.Expr{Op: expr.Mul, Args: e.Args, Span: e.Span}}}
		}
		c.last = c.subject
	}
	use := shape.Use{Span: s.Span}
	r.note(&use, c.last, in)
	for i, sign := range signs {
		st := &step{setting: in, conventions: r.conventions, order: o, heading: r.heading, sign: sign, joint: s.Joint, display: t.display,
			left: c.last, right: r.lowerSide(sides[i+1], false), chain: c, previous: c.lastStep, bare: bare,
			wrt: r.wrt, ended: r.ended[max(0, len(r.ended)-maxEnded):]}
		if right := st.right.expr(); sign.Kind == tex.Distributed && right != nil && right.Has(expr.Prob) && densityIn(c.subject.expr()) != nil && sides[0] != nil && r.lowerSide(sides[0], true).expr().Op == expr.Prob {
			st.sign.Kind = tex.Proportional
		}
		// Between written-out matrices, ~ is an equivalence such as that by row operations.
		if right := st.right.expr(); sign.Kind == tex.Distributed && right != nil && right.Op == expr.Block {
			st.sign.Kind = tex.OtherSign
		}
		if st.span = sign.Span.Join(st.right.span); sides[i] != nil && !bare {
			st.span = st.span.Join(st.left.span)
		}
		r.link(st)
		if slices.Contains([]tex.SignKind{tex.Equals, tex.Defines, tex.DefinedAs, tex.Equivalent, tex.Approx, tex.Proportional}, sign.Kind) && st.role != role.Declaration {
			r.note(&use, st.right, in)
		} else if st.role != role.Declaration {
			own := shape.Use{Span: st.right.span}
			r.note(&own, st.right, in)
			r.keep(own)
		}
		c.last, c.lastStep = st.right, st
	}
	r.keep(use)
	r.label(t, c)
	if len(signs) == 0 && r.off.IsZero() {
		r.specialise(c.subject, in)
	}
	if bare && len(signs) == 0 && c.subject.err != nil && isFault(c.subject.err) && !in.hidden && o.skip == "" {
		r.list(&step{heading: r.heading, span: s.Span, left: c.subject, right: c.subject, chain: c, role: role.Step, rule: "formula"})
	}
	// A mention in running text does not end the chain that a later display may continue.
	if t.display || len(signs) > 0 && (r.chain == nil || r.chain.lastStep == nil || !r.chain.lastStep.display) {
		r.chain = c
	}
}

// isFault reports whether a formula with no relation is broken badly enough to be listed.
func isFault(err *source.Error) bool {
	return strings.HasPrefix(err.Message, "limit: ") || strings.Contains(err.Message, "unclosed")
}

// link gives a step its role, records what it adds, and lists it.
func (r *reader) link(s *step) {
	s.view = r.timeline.At(r.next())
	left, right := s.left.expr(), s.right.expr()
	for _, e := range []*expr.Expr{left, right} {
		r.useSizes(e)
	}
	if s.mentions = r.mentions; right != nil {
		s.fresh = slices.DeleteFunc(expr.Free(right), func(name string) bool { return r.mentions[name] > 0 })
	}
	s.role, s.rule = role.Of(role.Link{
		Left: left, Right: right, Sign: s.sign.Kind, Inner: s.previous != nil, Mood: s.mood, Topics: s.topics | s.lead,
		LeftIs: r.sideIs(s.view, left, right), RightIs: r.sideIs(s.view, right, left), Claimed: s.claimed || s.wrong,
	})
	if s.role == role.Passage && s.skip == "" {
		r.limit = passage{limitOf(left, right), r.place}
		// "μ → x̄ as N → ∞": the limit reaches back over its sentence.
		for i := len(r.steps) - 1; i >= 0 && r.steps[i].view.Sentence == r.place.Sentence; i-- {
			if r.steps[i].limit == nil || r.steps[i].limit.Sentence < r.place.Sentence {
				r.steps[i].limit = &passage{r.limit.Limit, r.place}
			}
		}
	}
	if r.limit.Limit != nil && r.limit.Paragraph == r.place.Paragraph {
		s.limit = &passage{r.limit.Limit, r.limit.Place}
	}
	if s.skip == "" && !s.wrong && !s.topics.Has(cue.Mistake) {
		r.record(s)
	}
	if s.role != role.Declaration {
		r.use(left, right)
	}
	if !s.hidden {
		r.list(s)
	}
}

func (r *reader) list(s *step) {
	s.index = len(r.steps)
	r.steps = append(r.steps, s)
}

func (r *reader) sideIs(view scope.View, e, other *expr.Expr) role.Side {
	if e == nil {
		return role.Side{}
	}
	is := role.Side{Valued: len(view.Forms(e)) > 0}
	if head := headOf(e); head != nil {
		is.Names = isPlainHead(view, head)
		is.Used = r.used[head.Name]
		is.Circular = other != nil && view.DependsOn(other, head.Name)
		is.Valued = is.Valued || slices.ContainsFunc(view.Definitions(head.Name), func(v *scope.Value) bool { return covers(v.Defines.Head, head) })
	}
	return is
}

func (r *reader) use(exprs ...*expr.Expr) {
	for _, e := range exprs {
		if e != nil {
			for _, name := range expr.Free(e) {
				r.used[name] = true
			}
		}
	}
}

// useSizes marks the n of I_n as used, which no other walk of the tree would see.
func (r *reader) useSizes(e *expr.Expr) {
	if e != nil {
		e.Walk(func(n *expr.Expr) bool { r.use(n.Shape.Rows); return true })
	}
}

// note adds a side to what shape inference will learn from.
func (r *reader) note(use *shape.Use, s side, in setting) {
	e := s.expr()
	if e == nil {
		return
	}
	for _, name := range expr.Free(e) {
		if in.hidden {
			continue
		}
		if r.mentions[name]++; r.mentions[name] == 1 {
			r.names = append(r.names, name)
		}
	}
	use.Sides = append(use.Sides, e)
}

func (r *reader) keep(use shape.Use) {
	if len(use.Sides) > 0 {
		use.Stated = r.stated(use.Sides...)
		r.uses = append(r.uses, use)
	}
}

// stated returns what has been declared of the symbols in exprs.
func (r *reader) stated(exprs ...*expr.Expr) map[string]expr.Symbol {
	view := r.timeline.At(r.place)
	view.Time++
	symbols := map[string]expr.Symbol{}
	for _, name := range expr.Free(exprs...) {
		if d, ok := view.Declared(name); ok {
			symbols[name] = d.Symbol
		}
	}
	return symbols
}
