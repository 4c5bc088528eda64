package role

import (
	"testing"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/tex"
)

func TestEachRuleFires(t *testing.T) {
	var (
		x, y, one = expr.Name("x"), expr.Name("y"), expr.Int(1)
		sum       = expr.Plus(x, y)
		fresh     = Side{Names: true}
		valued    = Side{Names: true, Valued: true, Used: true}
		circular  = Side{Names: true, Circular: true}
	)
	fired := map[string]bool{}
	// Each twin makes the least change after which the rule must not fire.
	for _, c := range []struct {
		rule string
		role Role
		link Link
		twin func(*Link)
	}{
		{"disclaimed", Remark, Link{Left: x, Right: y, Mood: lexicon.Disclaimed}, func(l *Link) { l.Mood = lexicon.Chosen }},
		{"assumed order of matrices", Condition, Link{Left: x, Right: y, Sign: tex.PrecedesEq, Mood: lexicon.Supposed}, func(l *Link) { l.Claimed = true }},
		{"order of matrices", Comparison, Link{Left: x, Right: y, Sign: tex.Succeeds}, func(l *Link) { l.Right = expr.Int(0) }},
		{"membership or other relation", Declaration, Link{Left: x, Right: y, Sign: tex.In}, func(l *Link) { l.Sign = tex.Equals }},
		{"assignment arrow or unknown relation", Remark, Link{Left: x, Right: sum, Sign: tex.Assigns}, func(l *Link) { l.Sign = tex.Tends }},
		{"a map between spaces", Remark, Link{Left: x, Right: expr.Name(`\mathbb{V}`), Sign: tex.Tends}, func(l *Link) { l.Right = y }},
		{"list or range", Declaration, Link{Left: x, Right: expr.New(expr.Tuple, one, y)}, func(l *Link) { l.Right = y }},
		{"limit of a free symbol", Passage, Link{Left: x, Right: one, Sign: tex.Tends, LeftIs: fresh}, func(l *Link) { l.LeftIs = valued }},
		{"bound on a free symbol", Declaration, Link{Left: x, Right: one, Sign: tex.Greater, LeftIs: fresh}, func(l *Link) { l.LeftIs = valued }},
		{"assumed inequality", Condition, Link{Left: sum, Right: one, Sign: tex.Less, Mood: lexicon.Supposed}, func(l *Link) { l.Claimed = true }},
		{"inequality, limit or approximation", Comparison, Link{Left: sum, Right: one, Sign: tex.Less}, func(l *Link) { l.Mood = lexicon.Required }},
		{"claim by directive", Restatement, Link{Left: x, Right: sum, LeftIs: fresh, Claimed: true}, func(l *Link) { l.Inner = true }},
		{"name after the sign", Naming, Link{Left: sum, Right: expr.Name("z"), RightIs: fresh}, func(l *Link) { l.RightIs.Used = true }},
		{"definition sign", Definition, Link{Left: x, Right: y, Sign: tex.Defines, LeftIs: valued}, func(l *Link) { l.Sign = tex.Equals }},
		{"update", Remark, Link{Left: x, Right: sum, LeftIs: circular, Topics: lexicon.Update}, func(l *Link) { l.Topics = 0 }},
		{"special value", Assignment, Link{Left: x, Right: one, LeftIs: fresh}, func(l *Link) { l.Mood = lexicon.Defined }},
		{"new name on the left", Definition, Link{Left: x, Right: y, LeftIs: fresh}, func(l *Link) { l.LeftIs = circular }},
		{"defined anew", Definition, Link{Left: x, Right: y, LeftIs: valued, Mood: lexicon.Defined}, func(l *Link) { l.Mood = lexicon.Concluded }},
		{"link of a chain", Step, Link{Left: sum, Right: one, Inner: true}, func(l *Link) { l.Inner = false }},
		{"assumed equation", Condition, Link{Left: sum, Right: one, Mood: lexicon.Required}, func(l *Link) { l.Mood = lexicon.Explained }},
		{"same left side again", Restatement, Link{Left: x, Right: y, LeftIs: valued}, func(l *Link) { l.LeftIs.Circular = true }},
		{"equation", Equation, Link{Left: sum, Right: one}, func(l *Link) { l.Mood = lexicon.Chosen }},
		{"equation", Equation, Link{}, func(l *Link) { l.Inner = true }},
	} {
		role, rule := Of(c.link)
		if fired[rule] = true; role != c.role || rule != c.rule {
			t.Errorf("got role %d by %q, want %d by %q", role, rule, c.role, c.rule)
		}
		c.twin(&c.link)
		if _, rule := Of(c.link); rule == c.rule {
			t.Errorf("%q fires on its twin too", rule)
		}
	}
	for _, r := range rules {
		if !fired[r.name] {
			t.Errorf("no case reaches %q", r.name)
		}
	}
}
