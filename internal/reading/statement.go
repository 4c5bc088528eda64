package reading

import (
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/prose"
	"github.com/mathvet/mathvet/internal/reading/record"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// maxEnded is how many cases that are over may be tried as if they still held.
const maxEnded = 3

// setting is what its sentence says of a statement.
type setting struct {
	step.Setting
	cites []string
	// continues is set after "gives"; hidden in a directive, whose relations are not listed.
	continues, hidden bool
	// afterWords is set if its sentence has a word just before it.
	afterWords bool
	spoken
	// rest is what follows it in its sentence.
	rest []prose.Token
}

// A chain is a statement, and the later ones that continue it.
type chain struct {
	record.Thread
	subject, last step.Side
	// written is the last side as it was parsed, or nil.
	written  *tex.Node
	began    int
	lastStep *step.Step
}

// state takes in one statement.
func (r *reader) state(t prose.Token, in setting) {
	s := t.Statement
	if s.Caption {
		// A symbol under a brace names what stands over it only if it is new.
		name := r.lowerSide(s.Sides[1], true).Expr()
		if name == nil || name.Op != expr.Sym || r.mentions[name.Name] > 0 {
			return
		}
		in.hidden = true
		defer func(c *chain) { r.chain = c }(r.chain)
	}
	o := r.orderFor(t, in.hidden)
	if s.Joint == tex.Implies || s.Joint == tex.Iff {
		if in.Mood = lexicon.Concluded; r.chain != nil && r.chain.lastStep != nil {
			r.chain.lastStep.Implies = true
		}
	}
	sides, signs := withoutElisions(r.completed(t, in, o))
	c := r.chain
	// A definition whose left side is in words continues nothing.
	if in.left != nil {
		subject := step.Side{Variants: []lower.Variant{{Expr: in.left}}}
		c = &chain{subject: subject, last: subject, began: r.Time}
	} else if sides[0] != nil || c == nil || signs[0].Kind == tex.Defines && !t.Display {
		c = r.newChain(sides[0], signs)
	}
	alike := r.mentioned(nil, c.last, in)
	for i, sign := range signs {
		st := &step.Step{
			Setting: in.Setting, Conventions: r.Conventions, Order: o.Order, Formula: t.Formula, Sign: sign, Joint: s.Joint, Display: t.Display, Bare: len(s.Signs) == 0,
			Left: c.last, Right: r.lowerSide(sides[i+1], false), Chain: step.Chain{Subject: c.subject, Tie: c.Tie, Began: c.began}, Previous: c.lastStep,
			Usage: r.usage, Variable: r.variable, Ended: r.Ended[max(0, len(r.Ended)-maxEnded):],
		}
		if st.Span = sign.Span.Join(st.Right.Span); sides[i] != nil && !st.Bare {
			st.Span = st.Span.Join(st.Left.Span)
		}
		st.Severed = sides[i] != nil && len(sides[i].Args) > 0 && (sides[i].Args[0].Is("+", `\cdot`, `\times`) || i == 0 && s.Joint == tex.Beside && sides[i].Args[0].Is("-") && s.Before != "")
		st.Severed, st.Spliced = st.Severed || sides[i] == nil && (s.Joint == tex.Beside && s.Before != "" || in.afterWords && !t.Display && !st.Bare), s.Spliced
		// In "½ of ⅓ = ⅙", the words belong to the left side.
		if left := st.Left.Expr(); i == 0 && s.Joint == tex.Beside && s.Before != "" && left != nil && left.IsConstant() && left.Size() <= 3 {
			st.Severed = true
		}
		if sign.Kind == tex.Distributed {
			st.Sign.Kind = r.senseOfTilde(sides[0], st.Right.Expr())
		}
		r.link(st, c, in)
		switch {
		case st.Role == role.Declaration:
		case slices.Contains([]tex.SignKind{tex.Equals, tex.Defines, tex.DefinedAs, tex.Equivalent, tex.Approx, tex.Proportional}, sign.Kind):
			alike = r.mentioned(alike, st.Right, in)
		default:
			r.Sight(st.Right.Span, r.mentioned(nil, st.Right, in)...)
		}
		c.last, c.lastStep = st.Right, st
		r.paraphrase(st, c.written, sides[i+1])
		c.written = sides[i+1]
	}
	r.Sight(s.Span, alike...)
	r.label(t, c)
	if len(signs) == 0 && r.off.IsZero() {
		r.Specialise(c.subject, in.Setting)
	}
	if len(signs) == 0 && c.subject.Err != nil && !in.hidden && o.Skip == "" && c.subject.Err.Broken {
		r.list(&step.Step{Span: s.Span, Left: c.subject, Right: c.subject, Role: role.Step, Rule: "formula"})
	}
	// A mention in running text does not end the chain that a later display may continue.
	if t.Display || len(signs) > 0 && (r.chain == nil || r.chain.lastStep == nil || !r.chain.lastStep.Display) {
		r.chain = c
	}
}

// completed returns the sides and signs of a statement, with the relation that a directive or "gives" supplies for a lone expression.
func (r *reader) completed(t prose.Token, in setting, o order) ([]*tex.Node, []tex.Sign) {
	switch s := t.Statement; {
	case len(s.Signs) == 2 && s.Signs[1].Kind == tex.Distributed && s.Signs[0].Kind == tex.Equals && isConditioned(s.Sides[0]) && s.Sides[1] != nil:
		// In x | z = k ~ N(m, S), the equation is the condition.
		condition := slices.Concat(s.Sides[0].Args, []*tex.Node{{Kind: tex.Operator, Text: "="}}, s.Sides[1].Args)
		return []*tex.Node{tex.RowOf(condition), s.Sides[2]}, s.Signs[1:]
	case len(s.Signs) > 0:
	case in.left != nil:
		return []*tex.Node{nil, s.Sides[0]}, []tex.Sign{{Kind: in.sign}}
	case o.left != nil && len(o.left.Signs) > 0:
		return []*tex.Node{o.left.Sides[0], s.Sides[0]}, []tex.Sign{{Kind: o.left.Signs[0].Kind}}
	case t.Display && in.continues && r.chain != nil && r.chain.lastStep != nil && s.Joint == tex.First:
		return []*tex.Node{nil, s.Sides[0]}, []tex.Sign{{Kind: tex.Equals}}
	}
	return t.Statement.Sides, t.Statement.Signs
}

// withoutElisions joins the two ends of "a = … = b", unless they are names in a run.
func withoutElisions(sides []*tex.Node, signs []tex.Sign) ([]*tex.Node, []tex.Sign) {
	for i := len(signs) - 1; i > 0; i-- {
		if n := sides[i]; n != nil && len(n.Args) == 1 && n.Args[0].Is(`\dots`) && signs[i-1].Kind == tex.Equals && signs[i].Kind == tex.Equals && sides[i+1] != nil && len(sides[i+1].Args) > 2 {
			sides, signs = slices.Delete(slices.Clone(sides), i, i+1), slices.Delete(slices.Clone(signs), i-1, i)
		}
	}
	return sides, signs
}

func isConditioned(side *tex.Node) bool {
	return side != nil && slices.ContainsFunc(side.Args, func(n *tex.Node) bool { return n.Is("|") })
}

func (r *reader) newChain(first *tex.Node, signs []tex.Sign) *chain {
	subject := r.lowerSide(first, len(signs) > 0)
	switch e := subject.Expr(); {
	case e == nil || len(signs) == 0:
	case signs[0].Kind == tex.Distributed:
		subject.Variants = []lower.Variant{{Expr: claim.ChanceOf(e)}}
	case e.Op == expr.Size && e.IsConstant():
		// 3 × 4 is a size in running text, and a product before a sign.
		subject.Variants = []lower.Variant{{Expr: &expr.Expr{Op: expr.Mul, Args: e.Args, Span: e.Span}}}
	}
	return &chain{subject: subject, last: subject, written: first, began: r.Time}
}

// senseOfTilde tells a law from ∝ between densities, and from an equivalence between written-out matrices.
func (r *reader) senseOfTilde(first *tex.Node, right *expr.Expr) tex.SignKind {
	switch left := r.lowerSide(first, true).Expr(); {
	case right != nil && right.Op == expr.Block:
		return tex.OtherSign
	case right != nil && right.Has(expr.Prob) && left != nil && left.Op == expr.Prob:
		return tex.Proportional
	}
	return tex.Distributed
}

// link gives a step its role, records what it adds, and lists it.
func (r *reader) link(s *step.Step, c *chain, in setting) {
	s.View = r.Ledger.At(r.Next())
	s.View.Cited = r.cited(in.cites, s.Sign)
	left, right := s.Left.Expr(), s.Right.Expr()
	for _, e := range []*expr.Expr{left, right} {
		if e != nil {
			// No other walk of the tree sees the n of I_n.
			e.Walk(func(n *expr.Expr) bool { r.Use(n.Shape.Rows); return true })
		}
	}
	if right != nil {
		s.Fresh = slices.DeleteFunc(expr.Free(right), func(name string) bool { return r.mentions[name] > 0 })
	}
	rightIs := r.sideIs(s.View, right, left)
	rightIs.Used = rightIs.Used || rightIs.Names && slices.ContainsFunc(in.rest, func(t prose.Token) bool {
		return t.Statement != nil && len(t.Statement.Signs) > 0 && t.Statement.Signs[0].Kind == tex.Equals && expr.Equal(r.glance(t).Subject, right)
	})
	s.Role, s.Rule = role.Of(role.Link{
		Left: left, Right: right, Sign: s.Sign.Kind, Inner: s.Previous != nil, Mood: s.Mood, Topics: s.Topics | s.Lead,
		LeftIs: r.sideIs(s.View, left, right), RightIs: rightIs, Claimed: s.Claimed || s.Wrong,
	})
	r.takeLimit(s)
	if s.Skip == "" && !s.Wrong && !s.Topics.Has(lexicon.Mistake) {
		r.Link(s, &c.Thread)
	}
	if s.Role != role.Declaration {
		r.Use(left, right)
	}
	if s.Previous != nil {
		s.Previous.Next = s
	}
	if !in.hidden {
		r.list(s)
	}
}

func (r *reader) list(s *step.Step) {
	s.Heading, s.Earlier, s.Classes = r.Heading, slices.Clip(r.Steps), r.classes
	r.Steps = append(r.Steps, s)
}

// takeLimit gives s the limit that its paragraph takes. In "μ → x̄ as N → ∞" that reaches back over its sentence.
func (r *reader) takeLimit(s *step.Step) {
	if s.Role == role.Passage && s.Skip == "" {
		r.limit = &step.Limit{Limit: claim.LimitOf(s.Left.Expr(), s.Right.Expr()), Place: r.Place}
		for _, earlier := range slices.Backward(r.Steps) {
			if earlier.View.Sentence != r.Sentence {
				break
			}
			if earlier.Passing == nil || earlier.Passing.Sentence < r.Sentence {
				earlier.Passing = r.limit
			}
		}
	}
	if r.limit != nil && r.limit.Limit != nil && r.limit.Paragraph == r.Paragraph {
		s.Passing = r.limit
	}
	// An approximation that is given again is meant in the same limit.
	if left := s.Left.Expr(); s.Sign.Kind == tex.Approx && left != nil {
		if s.Passing != nil && s.Passing.Sentence == r.Sentence {
			r.approximated[fact.Key(left)] = s.Passing.Limit
		} else if limit := r.approximated[fact.Key(left)]; limit != nil {
			s.Passing = &step.Limit{Limit: limit, Place: r.Place}
		}
	}
}

func (r *reader) sideIs(view fact.View, e, other *expr.Expr) role.Side {
	if e == nil || e.Op == expr.Call && lexicon.IsRemainder(symbol.Of(e.Name).Letter()) && !r.Notation.Functions[e.Name] {
		return role.Side{}
	}
	is := role.Side{Valued: len(view.Forms(e)) > 0}
	if head := claim.HeadOf(e); head != nil {
		is.Names, is.Used = view.CanDefine(e), r.Used[head.Name]
		is.Circular = other != nil && view.DependsOn(other, head.Name)
		is.Valued = is.Valued || slices.ContainsFunc(view.Definitions(head.Name), func(v *fact.Value) bool { return covers(v.Defines.Head, head) })
	}
	return is
}

// covers reports whether a definition with the head defined gives a value to use.
func covers(defined, use *expr.Expr) bool {
	if use.Op == expr.Sym || defined.Op != use.Op {
		return use.Op == expr.Sym && defined.Op != expr.Member
	}
	return slices.EqualFunc(defined.Args, use.Args, func(param, arg *expr.Expr) bool {
		return use.Op == expr.Call || param.Op == expr.Sym || expr.Equal(param, arg)
	})
}

// mentioned counts the names of a side, and adds it to some others of its shape.
func (r *reader) mentioned(alike []*expr.Expr, s step.Side, in setting) []*expr.Expr {
	e := s.Expr()
	if e == nil {
		return alike
	}
	for _, name := range expr.Free(e) {
		if in.hidden {
			break
		}
		if r.mentions[name]++; r.mentions[name] == 1 {
			r.names = append(r.names, name)
		}
	}
	return append(alike, e)
}
