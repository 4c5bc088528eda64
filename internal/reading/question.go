package reading

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/scope"
	"github.com/mathvet/mathvet/internal/tex"
)

const (
	// maxForms is how many earlier forms of its left side a claim is compared with.
	maxForms = 6
	// nearby is how many sentences back an equation may stand and still be the one that a claim follows from.
	nearby = 3
)

// A question is a reading that still lacks its context.
type question struct {
	claim.Reading
	// main questions are set in every context; the others in the likeliest only.
	main bool
	// without is the Key of the law or moment that is in question.
	without string
}

func (q question) graded(grade claim.Grade, guess string) question {
	q.main = false
	if grade > q.Grade || q.Guess == "" {
		q.Guess = guess
	}
	q.Grade = max(q.Grade, grade)
	return q
}

// questions returns what a link may be claiming, likeliest first.
func (s *step) questions() []question {
	var qs []question
	for i, left := range s.left.variants {
		for j, right := range s.right.variants {
			// Two ambiguous sides are most often ambiguous in the same way.
			if s.role == role.Definition || i > 0 && j > 0 && left.Guess != right.Guess {
				continue
			}
			for _, q := range s.compare(left.Expr, right.Expr) {
				if i > 0 || j > 0 {
					q = q.graded(claim.Plain, cmp.Or(right.Guess, left.Guess))
				}
				qs = append(qs, q)
			}
		}
	}
	if s.previous == nil && s.role != role.Comparison && s.relation() == claim.Equal {
		qs = append(qs, s.consequences()...)
	}
	if s.role == role.Definition {
		for _, right := range s.right.variants {
			qs = append(qs, question{Reading: claim.Reading{ShapesOnly: true, Problem: claim.Problem{Left: right.Expr, Right: right.Expr}}})
		}
	}
	return qs
}

// compare sets the right side against each earlier form of the left side, and against the left side itself.
func (s *step) compare(left, right *expr.Expr) []question {
	if s.role == role.Comparison {
		return s.comparisons(left, right)
	}
	var qs []question
	for _, v := range s.earlierForms(left) {
		old, now, relation := v.Body, right, s.relation()
		// A number that the left side once had says nothing of a formula for it.
		if role.IsConstant(old) && !role.IsConstant(now) && headOf(left) != nil {
			continue
		}
		if old.Op != expr.Distribution || now.Op != expr.Distribution {
			old, now = asDensity(old, densityIn(left)), asDensity(now, densityIn(left))
		}
		relation = cmp.Or(relation, v.Relation)
		// One of the two may be the logarithm of the other's left side.
		if wasLog, isLog := v.Head.Is(expr.Log), left.Is(expr.Log); wasLog != isLog {
			if isLog {
				old = logOf(old)
			} else {
				now = logOf(now)
			}
			if relation != claim.Equal {
				relation = claim.UpToConstant
			}
		}
		q := question{main: len(qs) == 0, Reading: claim.Reading{Against: v.Span, Central: len(qs) < 2, Whole: true}}
		q.Left, q.Right, q.Relation = old, now, relation
		qs = append(qs, s.loosenings(q, isLogDensity(left) || isLogDensity(v.Head))...)
	}
	// D(β, τ) after D(β, σ²) is the same quantity in other coordinates.
	if values := s.view.Definitions(left.Name); left.Op == expr.Call && len(qs) == 0 && len(values) > 0 && s.previous == nil && len(cue.Names(expr.New(expr.Tuple, left.Args...))) == len(left.Args) {
		q := question{Reading: claim.Reading{Against: values[0].Span, Guess: "the function is written in other coordinates"}}
		q.Left, q.Right, q.Relation = values[0].Defines.Body, right, s.relation()
		return append(s.loosenings(q, false), s.literal(left, right)...)
	}
	if len(qs) > 0 && headOf(left) != nil && !slices.ContainsFunc(expr.Free(left), right.Mentions) {
		return qs
	}
	return append(qs, s.literal(left, right)...)
}

// literal sets the two sides against each other as they stand.
func (s *step) literal(left, right *expr.Expr) []question {
	p := densityIn(s.chain.subject.expr())
	// An edit that makes a condition true for all values shows nothing.
	identity := !s.setsToZero() || s.claimed
	q := question{main: true, Reading: claim.Reading{Central: identity, Whole: identity}}
	if s.previous == nil {
		q.without = scope.Key(left)
	}
	if left.Op != expr.Distribution && left.Op != expr.Prob || right.Op != expr.Distribution {
		left, right = asDensity(left, p), asDensity(right, p)
	}
	q.Left, q.Right, q.Relation = left, right, s.relation()
	subject := s.chain.subject.expr()
	return s.loosenings(q, isLogDensity(subject))
}

// isLogDensity reports whether e is the logarithm of a density or a likelihood, or of a product of them.
func isLogDensity(e *expr.Expr) bool {
	if e == nil || !e.Is(expr.Log) {
		return false
	}
	of := e.Args[0]
	return of.Named() || of.Op != expr.Div && of.Has(expr.Prob, expr.Density)
}

func logOf(e *expr.Expr) *expr.Expr {
	if e.Is(expr.Exp) {
		return e.Args[0]
	}
	return expr.Fn(expr.Log, e)
}

// earlierForms returns the forms given for left before this chain began, newest first.
func (s *step) earlierForms(left *expr.Expr) []*scope.Value {
	if s.previous != nil && headOf(left) == nil && !left.HasChance() {
		return nil
	}
	forms := slices.DeleteFunc(s.view.Forms(left), func(v *scope.Value) bool {
		relaid := left.Has(expr.Deriv) && s.layoutSection > v.Section+1
		return v.Body == nil || v.Time > s.chain.time || relaid || s.role == role.Equation && left.Op == expr.Sym
	})
	return forms[:min(len(forms), maxForms)]
}

// comparisons poses an inequality, a limit or an approximation.
func (s *step) comparisons(left, right *expr.Expr) []question {
	q := question{main: true, Reading: claim.Reading{Central: true, Whole: true}}
	q.Left, q.Right, q.Limit = left, right, s.limitTaken()
	switch {
	case s.compares():
		q.Left, q.Right, q.Relation = ordered(left, right, s.sign.Kind)
		q.Limit, q.Central = nil, false
	case s.sign.Kind == tex.Tends && q.Limit != nil:
		q.Relation = claim.Tends
	case s.sign.Kind == tex.Tends:
		return nil
	case hasDecimals(right) || hasDecimals(left):
		q.Relation, q.Limit, q.Whole, q.Central = claim.Rounded, nil, hasDecimals(right), false
	case q.Limit != nil:
		q.Relation = claim.Approx
	default:
		// An approximation with no limit can only be seen to be exact.
		q.Central, q.Whole, q.Grade, q.Guess = false, false, claim.Guessed, "≈ is read as ="
	}
	return []question{q}
}

func hasDecimals(e *expr.Expr) bool { return e.Any(func(n *expr.Expr) bool { return n.Decimals > 0 }) }

// limitTaken returns the limit that a directive or the paragraph names, or that of a symbol called small.
func (s *step) limitTaken() *claim.Limit {
	switch {
	case s.order.limit != nil:
		return s.order.limit
	case s.limit != nil && (s.sign.Kind == tex.Tends || s.limit.Sentence == s.view.Sentence):
		return s.limit.Limit
	}
	for _, name := range expr.Free(s.right.expr()) {
		if d, _ := s.view.Declared(name); d.Qualities.Has(cue.Small) && d.Section == s.view.Section {
			return &claim.Limit{Var: name, To: expr.Int(0)}
		}
	}
	return nil
}

// antecedents returns the equations just before, which this one may follow from.
func (s *step) antecedents() []*scope.Condition {
	var found []*scope.Condition
	for _, c := range s.view.Equations() {
		if c.Sentence < s.view.Sentence-nearby || len(found) == 2 {
			break
		}
		if c.Time <= s.chain.time && !c.Left.HasChance() && !(c.Left.Has(expr.Deriv) && !role.IsConstant(c.Right)) {
			found = append(found, c)
		}
	}
	return found
}

// consequences reads an equation as following from one just before, or from a vanishing gradient.
func (s *step) consequences() []question {
	left, right := s.left.expr(), s.right.expr()
	if left.HasChance() || s.mood == cue.Defined || s.sign.Kind == tex.Defines {
		return nil
	}
	var premises []claim.Hypothesis
	for _, c := range s.antecedents() {
		// An earlier form of the same left side is a question of its own.
		if !expr.Equal(c.Left, left) || s.role != role.Restatement {
			premises = append(premises, c.Hypothesis)
		}
	}
	stated := len(premises)
	if h, ok := s.stationarity(); ok {
		premises = append(premises, h)
	}
	var qs []question
	solved := define(left, right, s.span)
	for i, h := range premises {
		h = withEstimates(h, left, right)
		base := question{Reading: claim.Reading{Against: h.Span, Derived: true, Stationary: i == stated, Central: i == 0 || i == len(premises)-1}}
		shared := slices.DeleteFunc(expr.Free(left, right), func(name string) bool { return !h.Left.Mentions(name) && !h.Right.Mentions(name) })
		if solved != nil && solved.Head.Op == expr.Sym && slices.Contains(shared, solved.Head.Name) && !right.Mentions(solved.Head.Name) {
			q := base
			q.Left, q.Right, q.Definitions = h.Left, h.Right, []claim.Definition{*solved}
			q.main, h.Unknowns = i == 0, []string{solved.Head.Name}
			concluded := s.mood == cue.Concluded && (s.joint >= tex.Implies || base.Stationary)
			q.Whole = concluded && len(premises) == 1 && len(shared) > 2 && len(shared) == len(expr.Free(left, right)) && len(shared) == len(expr.Free(h.Left, h.Right))
			qs = append(qs, q)
		} else if s.role == role.Definition || len(shared) == 0 {
			continue
		} else {
			for _, sides := range [][2]*expr.Expr{{left, right}, {right, left}} {
				q := base
				q.Left, q.Right = expr.Minus(h.Left, h.Right), expr.Minus(sides[0], sides[1])
				q.Central = false
				qs = append(qs, q)
			}
		}
		q := base
		q.Left, q.Right, q.Hypotheses = left, right, []claim.Hypothesis{h}
		q.Central = q.Central && len(h.Unknowns) == 0
		qs = append(qs, q)
	}
	return qs
}

// stationarity returns "the last gradient is zero", where the prose speaks of that or of an optimum.
func (s *step) stationarity() (claim.Hypothesis, bool) {
	if !(s.topics | s.lead).Has(cue.Stationary | cue.Optimum) {
		return claim.Hypothesis{}, false
	}
	names := expr.Free(s.left.expr(), s.right.expr())
	if head := headOf(s.left.expr()); head != nil {
		names = []string{head.Name}
	}
	for _, v := range s.view.Results() {
		if v.Section < s.view.Section-1 {
			break
		}
		variable := variableOf(v.Head)
		if variable != "" && slices.ContainsFunc(names, func(name string) bool { return name == variable || stemOf(name) == variable }) {
			return claim.Hypothesis{Left: v.Body, Right: expr.Int(0), Span: v.Span}, true
		}
	}
	// With no gradient written out, it is that of the last function of this variable.
	if v := s.view.LastFunction(); v != nil && v.Section == s.view.Section && len(v.Head.Args) == 1 && len(names) == 1 && names[0] != stemOf(names[0]) {
		if variable := v.Head.Args[0]; variable.Op == expr.Sym && variable.Name == stemOf(names[0]) {
			return claim.Hypothesis{Left: expr.Bind(expr.Deriv, variable, v.Body, variable), Right: expr.Int(0), Span: v.Span}, true
		}
	}
	return claim.Hypothesis{}, false
}

// variableOf returns the symbol at which a first derivative is taken, or "".
func variableOf(e *expr.Expr) string {
	if e.Op == expr.Div {
		e = e.Args[0]
	}
	if e.Op == expr.Deriv && e.Args[0].Op != expr.Deriv && e.Args[1].Op == expr.Sym {
		return e.Args[1].Name
	}
	return ""
}

// estimateMarks matches what turns the name of a variable into that of its best value.
var estimateMarks = regexp.MustCompile(`\\(?:hat|widehat|tilde)\{(\\?[A-Za-z]+)\}|\^\{(?:\*|\\star|\\ast)\}|_\{(?:\*|\\star|\\(?:mathrm|text)\{[A-Za-z]+\}|ML|MLE|MAP)\}`)

// stemOf returns w for ŵ, w* and w_ML.
func stemOf(name string) string { return estimateMarks.ReplaceAllString(name, "$1") }

// withEstimates rewrites an equation in w as one in ŵ, if the claim speaks of ŵ alone.
func withEstimates(h claim.Hypothesis, claimed ...*expr.Expr) claim.Hypothesis {
	names := expr.Free(claimed...)
	estimates := map[string]*expr.Expr{}
	for _, name := range names {
		if stem := stemOf(name); stem != name && !slices.Contains(names, stem) && !h.Left.Mentions(name) && !h.Right.Mentions(name) {
			estimates[stem] = expr.Name(name)
		}
	}
	h.Left, h.Right = h.Left.Substitute(estimates), h.Right.Substitute(estimates)
	return h
}
