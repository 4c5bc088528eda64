package reading_test

import (
	"testing"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading"
)

func TestTheRuleAndStanceOfTheLastRelation(t *testing.T) {
	for _, c := range []struct {
		text, rule string
		stance     claim.Stance
	}{
		{`Let $x \in \mathbb{R}^n$.`, "membership or other relation", claim.Premise},
		{`Here $i = 1, \dots, n$.`, "list or range", claim.Premise},
		{`Let $\lambda > 0$.`, "bound on a free symbol", claim.Premise},
		{`Put $c = 1$.`, "special value", claim.Premise},
		{`Suppose $a + b = 1$.`, "assumed equation", claim.Premise},
		{`Hence $a + b = c d$.`, "equation", claim.Asserted},
		{`Hence $a + b = 1$.`, "equation", claim.Tentative},
		{`It is a mistake to conclude $a + b = 1$.`, "equation", claim.Quoted},
		{`The loss is $L = (a - b)^2$.`, "new name on the left", claim.Tentative},
		{`The loss is $L = (a - b)^2 = (b - a)^2$.`, "link of a chain", claim.Asserted},
		{`The loss is $L = (a - b)^2$. So $L = (b - a)^2$.`, "same left side again", claim.Asserted},
		{`The loss is $L = (a - b)^2$. So $L = (c - a)^2$.`, "same left side again", claim.Tentative},
		{`The loss is $L = (a - b)^2$. Now define $L = (a + b)^2$.`, "defined anew", claim.Tentative},
		{`At each iteration, $w = w - g$.`, "update", claim.Premise},
		{`For all real $a$ we have $a^2 + 1 \ge a$.`, "inequality, limit or approximation", claim.Asserted},
	} {
		doc, err := note.Parse("note.md", []byte(c.text))
		if err != nil {
			t.Fatal(err)
		}
		claims := reading.Read(doc, config.Settings{}).Claims
		if last := claims[len(claims)-1]; last.Rule != c.rule || last.Stance != c.stance {
			t.Errorf("%s: stance %d by %q, want %d by %q", c.text, last.Stance, last.Rule, c.stance, c.rule)
		}
	}
}

func TestAHeadingAfterADisplayKeepsItsWords(t *testing.T) {
	doc, err := note.Parse("note.md", []byte("# First\n\n$$a = b$$\n\n## Second part\n\n$$c = d$$\n"))
	if err != nil {
		t.Fatal(err)
	}
	if got := reading.Read(doc, config.Settings{}).Claims[1].Heading; got != "Second part" {
		t.Errorf("the heading is %q", got)
	}
}
