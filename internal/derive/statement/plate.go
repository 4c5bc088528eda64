package statement

import (
	"maps"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/prose"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// A span is the range of an index, before it is lowered.
type span struct {
	index       string
	first, last *tex.Node
}

// survey respells the formulas, and learns from all of them which letters are indices.
func (r *reader) survey(sentences []prose.Sentence, override *tex.Statement, prime config.Prime) {
	conventions := lower.Conventions{Prime: prime}
	var statements []tex.Statement
	var quantified []string
	for _, s := range sentences {
		for i, t := range s.Tokens {
			if t.Statement == nil {
				continue
			}
			statements = append(statements, *t.Statement)
			if before := (prose.Sentence{Tokens: s.Tokens[max(0, i-3) : i+1]}); len(t.Statement.Signs) == 0 && i > 0 {
				if name := t.Statement.Sides[0].String(); cue.Topics(before.CueTokens(nil)).Has(lexicon.DropsSubscript) {
					conventions.Dropped = append(conventions.Dropped, name)
				} else if says(before.Words(), "for each|for every|for all") != "" && len(name) == 1 {
					quantified = append(quantified, name)
				}
			}
		}
	}
	if len(statements) > maxFormulas {
		fail("the note has %d formulas, and the limit for a model is %d", len(statements), maxFormulas)
	}
	if override != nil {
		statements = append(statements, *override)
	}
	for _, s := range statements {
		for i, side := range s.Sides {
			r.respell(side, i > 0 && s.Signs[i-1].Kind == tex.Distributed)
		}
	}
	spans := r.spans(statements, quantified)
	for _, s := range spans {
		statements = append(statements, tex.Parse(s.index+` = 1, \dots, N`, 0, tex.NewMacros()).Statements...)
		statements[len(statements)-1].Sides[1].Args[4] = s.last.Args[0]
	}
	r.vocabulary, r.context.Values = lower.Survey(statements, conventions), map[string]bool{}
	// π is a symbol wherever it is given a distribution, or is the parameter of one.
	r.context.Values[`\pi`] = slices.ContainsFunc(statements, r.drawsPi)
	// So is a Δ that the prose names by itself.
	r.context.Values[`\Delta`] = slices.ContainsFunc(statements, func(s tex.Statement) bool { return s.Sides[0].String() == `\Delta` })
	for _, s := range spans {
		r.plates = append(r.plates, hand.Plate{Index: expr.Name(s.index)})
	}
	for i, s := range spans {
		r.plates[i].First, r.plates[i].Last = r.lower(s.first), r.lower(s.last)
	}
	// The range of i may end at n_j, and then j is the outer one.
	slices.SortStableFunc(r.plates, func(a, b hand.Plate) int { return len(a.Last.Args) - len(b.Last.Args) })
}

func (r *reader) drawsPi(s tex.Statement) (found bool) {
	found = s.Sides[0].String() == `\pi`
	for _, side := range s.Sides {
		side.Walk(func(n *tex.Node) {
			for i := 1; i < len(n.Args); i++ {
				if _, ok := r.calls[n.Args[i-1].String()]; ok {
					n.Args[i].Walk(func(a *tex.Node) { found = found || a.Text == `\pi` })
				}
			}
		})
	}
	return found
}

// spans returns the range of each index: stated, or bound by a product, or shown by a list, or else made up.
func (r *reader) spans(statements []tex.Statement, quantified []string) (spans []span) {
	add := func(index string, first, last *tex.Node) {
		if !slices.ContainsFunc(spans, func(s span) bool { return s.index == index }) && !mentions(last, index) {
			spans = append(spans, span{index, first, last})
		}
	}
	used := map[string]bool{}
	var drawn []*tex.Node
	for _, s := range statements {
		for _, index := range r.ranged(s) {
			add(index.index, index.first, index.last)
		}
		for _, side := range s.Sides {
			side.Walk(func(n *tex.Node) { used[n.Text] = true })
		}
		if r.isLaw(s) {
			s.Sides[0].Walk(func(n *tex.Node) { drawn = append(drawn, n) })
			s.Sides[1].Walk(func(n *tex.Node) { drawn = append(drawn, n) })
		}
	}
	for _, n := range drawn {
		if n.Base().Is(`\prod`) && n.Sub != nil && n.Sup != nil && len(n.Sub.Args) == 3 {
			add(n.Sub.Args[0].Text, tex.RowOf(n.Sub.Args[2:]), n.Sup)
		} else if n.Base().Is(`\prod`) && n.Sub != nil && len(n.Sub.Args) == 1 {
			quantified = append(quantified, n.Sub.String())
		}
	}
	for _, key := range slices.Sorted(maps.Keys(r.lists)) {
		l := r.lists[key]
		for _, n := range drawn {
			index, _ := indexOf(n)
			if index == nil || l.last == nil || len(index.Args) != 1 || !isCounter(index.String()) {
				continue
			}
			if slices.ContainsFunc(l.names, func(name *tex.Node) bool { return name.String() == n.Base().String() }) && !r.endsAList(index.String()) {
				add(index.String(), l.first, l.last)
			}
		}
	}
	for _, s := range statements {
		if !r.isLaw(s) && (len(s.Signs) == 0 || s.Signs[0].Kind != tex.Equals) {
			continue
		}
		s.Sides[0].Walk(func(n *tex.Node) {
			if index, _ := indexOf(n); index != nil && len(index.Args) <= 3 && !slices.ContainsFunc(index.Args, func(a *tex.Node) bool { return !isCounter(a.Text) && !a.Is(",") }) {
				for _, a := range index.Args {
					if strings.Contains("ijn", a.Text) && !r.endsAList(a.Text) && !slices.ContainsFunc(spans, func(s span) bool { return mentions(s.last, a.Text) }) {
						quantified = append(quantified, a.Text)
					}
				}
			}
		})
	}
	one := tex.RowOf([]*tex.Node{{Kind: tex.Number, Text: "1"}})
	for _, index := range quantified {
		counts := slices.DeleteFunc(slices.Clone(countLetters), func(name string) bool { return used[name] })
		if len(slices.Compact(slices.Clone(quantified))) == 1 {
			counts = append(loneCounts(statements), counts...)
		}
		if before := len(spans); len(counts) > 0 {
			if add(index, one, tex.RowOf([]*tex.Node{{Kind: tex.Letter, Text: counts[0]}})); len(spans) > before {
				used[counts[0]] = true
			}
		}
	}
	return spans
}

var countLetters = []string{"N", "M", "L", "J", "n", "m", "T", "K"}

// loneCounts returns the letters that stand in the prose by themselves and in no formula, as in "each of m players".
func loneCounts(statements []tex.Statement) []string {
	return slices.DeleteFunc(slices.Clone(countLetters), func(letter string) bool {
		alone := false
		for _, s := range statements {
			if len(s.Signs) == 0 && s.Sides[0] != nil && s.Sides[0].String() == letter {
				alone = true
			} else if slices.ContainsFunc(s.Sides, func(side *tex.Node) bool { return mentions(side, letter) }) {
				return true
			}
		}
		return !alone
	})
}

func isCounter(letter string) bool {
	return len(letter) == 1 && strings.Contains(symbol.Counters+"msgcd", letter)
}

func (r *reader) endsAList(letter string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(r.lists)), func(l list) bool { return mentions(l.last, letter) })
}

func mentions(n *tex.Node, letter string) (found bool) {
	n.Walk(func(a *tex.Node) { found = found || a.Kind == tex.Letter && a.Text == letter })
	return found
}

// isLaw reports whether a statement looks like a distribution, before it is lowered.
func (r *reader) isLaw(s tex.Statement) bool {
	if len(s.Signs) == 0 || s.Sides[0] == nil || s.Sides[1] == nil {
		return false
	}
	left := s.Sides[0].Args
	return s.Signs[0].Kind == tex.Distributed || len(left) == 2 && left[1].Kind == tex.Fence && slices.Contains(densityLetters, left[0].Base().Text)
}

var densityLetters = []string{"p", "q", "P", "Pr", "f", `\pi`}

// ranged returns the indices to which a statement gives a range: i = 1, …, N, or i ∈ {1, …, N}, or 1 ≤ i ≤ N, or i ∈ [N].
func (r *reader) ranged(s tex.Statement) (spans []span) {
	if len(s.Signs) == 0 || slices.Contains(s.Sides, nil) || slices.ContainsFunc(s.Sides, func(n *tex.Node) bool { return len(n.Args) == 0 }) {
		return nil
	}
	indices, right := s.Sides[0], s.Sides[1].Args
	var l list
	switch kind := s.Signs[0].Kind; {
	case len(s.Signs) == 2 && kind == tex.LessEq && s.Signs[1].Kind == tex.LessEq && s.Sides[0].Args[0].Kind == tex.Number && s.Sides[2].Args[0].Kind != tex.Number:
		indices, l = s.Sides[1], list{first: s.Sides[0], last: s.Sides[2]}
	case len(right) != 1 || kind != tex.Equals && kind != tex.In:
	case right[0].Kind != tex.Fence:
		l = r.lists[right[0].String()]
	case right[0].Text == "[" && len(right[0].Args[0].Args) == 1 && right[0].Args[0].Args[0].Kind == tex.Letter:
		l = list{first: tex.RowOf([]*tex.Node{{Kind: tex.Number, Text: "1"}}), last: right[0].Args[0]}
	default:
		l = r.lists[right[0].Args[0].String()]
	}
	for _, n := range indices.Args {
		switch {
		case l.last == nil || l.names != nil || !n.Is(",") && (n.Kind != tex.Letter || !isCounter(n.Text)):
			return nil
		case n.Kind == tex.Letter:
			spans = append(spans, span{n.Text, l.first, l.last})
		}
	}
	return spans
}

// lower reads one side. A subscript is an index only if it runs over a plate, or a sum binds it.
func (r *reader) lower(n *tex.Node) *expr.Expr {
	e, reason := r.tryLower(n)
	if e == nil {
		r.refuse(n.Span, "%s", reason)
	}
	return e
}

func (r *reader) tryLower(n *tex.Node) (e *expr.Expr, reason string) {
	if n == nil {
		return nil, "a relation lacks one of its sides"
	}
	if n.Err != nil {
		return nil, n.Err.Message
	}
	variants, err := r.vocabulary.Side(n, r.context)
	if err != nil {
		return nil, err.Message
	}
	var bound []string
	variants[0].Expr.Walk(func(a *expr.Expr) bool { bound = append(bound, a.Bound()); return true })
	runs := func(name string) bool { return r.plates.Has(name) || slices.Contains(bound, name) }
	return variants[0].Expr.Rewrite(func(a *expr.Expr) *expr.Expr {
		switch {
		case a.Op == expr.Member && !slices.ContainsFunc(expr.Free(a.Args...), runs):
			return model.Flattened(a)
		case a.Is(expr.Inner):
			return expr.Times(expr.New(expr.Transpose, a.Args[0]), a.Args[1])
		case a.Op == expr.Call && a.Name == `\sigma` && len(a.Args) == 1:
			return &expr.Expr{Op: expr.Apply, Func: expr.Sigmoid, Spelling: a.Name, Args: a.Args}
		case a.Op == expr.Call && a.Name == `\Phi` && len(a.Args) == 1 && !a.Bold && !a.Args[0].Named():
			return expr.Fn(expr.NormalCDF, a.Args[0])
		case a.Op == expr.Sum && a.Args[1].Op == expr.None || a.Op == expr.Product && a.Args[1].Op == expr.None:
			if i := slices.IndexFunc(r.plates, func(p hand.Plate) bool { return p.Index.Name == a.Var.Name }); i >= 0 && r.plates[i].Last != nil {
				return r.plates[i:i+1].Bind(a.Op, a.Args[0])
			}
		}
		return a
	}), ""
}

// listOf returns the list that e stands for.
func (r *reader) listOf(e *expr.Expr) (list, bool) {
	l, ok := r.lists[e.Name]
	return l, ok && e.Op == expr.Sym
}

// members returns each family of a list at its running index. If no plate has its range, one is added.
func (r *reader) members(l list) (members []*expr.Expr) {
	first, last := r.lower(l.first), r.lower(l.last)
	i := slices.IndexFunc(r.plates, func(p hand.Plate) bool { return expr.Equal(p.First, first) && expr.Equal(p.Last, last) })
	if i < 0 {
		free := slices.DeleteFunc(strings.Split("ijnkt", ""), func(index string) bool { return r.plates.Has(index) || r.endsAList(index) })
		if len(free) == 0 {
			fail("the model has too many indices")
		}
		i, r.plates = len(r.plates), append(r.plates, hand.Plate{Index: expr.Name(free[0]), First: first, Last: last})
	}
	for _, name := range l.names {
		member := *r.lower(tex.RowOf([]*tex.Node{name}))
		member.Op, member.Args, member.Raised = expr.Member, []*expr.Expr{r.plates[i].Index}, l.raised
		members = append(members, &member)
	}
	return members
}

// platesOf returns the plates whose index e mentions, with those on which their ranges depend.
func (r *reader) platesOf(e *expr.Expr) hand.Plates {
	all := expr.New(expr.Tuple, e)
	for _, p := range r.plates.Varying(e) {
		all.Args = append(all.Args, p.Last)
	}
	return r.plates.Varying(all)
}
