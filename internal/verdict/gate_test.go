package verdict

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/judge"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/shape"
	"github.com/mathvet/mathvet/internal/reading/step"
)

func TestGate(t *testing.T) {
	open, clashing := []fact.Fact{fact.Guess("A is symmetric")}, &trial{clash: &shape.Clash{}}
	for name, c := range map[string]struct {
		step.Force
		*pass
		*charge
		want Verdict
	}{
		"a proof that no judge sealed":    {step.Asserted, &pass{proof: judge.Proof{}}, nil, Tested},
		"a failure that was not replayed": {step.Asserted, nil, &charge{trial: &trial{}, route: oneEdit}, Unchecked},
		"evidence on sure facts":          {step.Asserted, nil, &charge{trial: clashing, route: shapeClash}, Refuted},
		"evidence on an open fact":        {step.Asserted, nil, &charge{trial: clashing, route: shapeClash, open: open}, Doubtful},
		"a route that may not refute":     {step.Asserted, nil, &charge{trial: clashing, route: miscopied}, Doubtful},
		"a mention":                       {step.Mentioned, nil, &charge{trial: clashing, route: shapeClash}, Given},
		"a denial that holds":             {step.Denied, &pass{}, nil, Refuted},
		"a denial that holds on a guess":  {step.Denied, &pass{open: open}, nil, Unchecked},
	} {
		if got := gate(c.Force, c.pass, c.charge); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

// Each form of a standard formula must be recognised as written, and no longer with a sign in front.
func TestEachStandardFormula(t *testing.T) {
	for _, f := range lexicon.Formulas {
		phrase, _, _ := strings.Cut(f.Phrases, "|")
		for _, form := range f.Forms {
			relation := `f(x) = %s`
			if f.Equation {
				relation = `%s = 0`
			} else if !f.Density {
				relation = `Z = %s`
			}
			for side, want := range map[string]bool{form: true, "7 " + form: false} {
				text := fmt.Sprintf("The %s: $$"+relation+"$$", phrase, side)
				if got := len(having(verified, outcomes(t, "note.md", text))) == 1; got != want {
					t.Errorf("%s: verified is %v", text, got)
				}
			}
		}
	}
}

func TestEachPropertyIsUsed(t *testing.T) {
	const square = `Let $A \in \mathbb{R}^{n \times n}$`
	needs := map[string][2]string{
		"symmetric":             {square, `A^T A = A^2`},
		"positive":              {`Let $a \in \mathbb{R}$`, `|a| + a = 2 a`},
		"positive definite":     {square, `\sqrt{\det(A)^2} = \det(A)`},
		"orthonormal":           {`Let $A \in \mathbb{R}^{n \times k}$`, `A A^T A = A`},
		"an orthogonal matrix":  {square, `A A^T A^T = A^T`},
		"diagonal":              {square, `A \odot A = A^2`},
		"idempotent":            {square, `A^3 + A = 2 A^2`},
		"positive semidefinite": {square, `|\operatorname{tr}(A)| + \operatorname{tr}(A) = 2 \operatorname{tr}(A)`},
		"invertible":            {square, `\operatorname{rank}(A) = n`},
		"non-negative":          {`Let $a \in \mathbb{R}$`, `|a| + a = 2 a`},
		"nonzero":               {`Let $a \in \mathbb{R}$`, `a^2 > 0`},
		"lower triangular":      {square, `\det(A) = \prod_{i=1}^n A_{ii}`},
		"upper triangular":      {square, `\det(A) = \prod_{i=1}^n A_{ii}`},
		"of full column rank":   {`Let $A \in \mathbb{R}^{n \times k}$`, `\operatorname{rank}(A) = k`},
		"of full row rank":      {`Let $A \in \mathbb{R}^{n \times k}$`, `\operatorname{rank}(A) = n`},
		"one-hot":               {`Let $a \in \mathbb{R}^n$`, `a \odot a = a`},
		"skew-symmetric":        {square, `A^T A = -A^2`},
	}
	for _, p := range lexicon.Properties {
		// This one widens the values of a symbol, so a claim can only lose by it.
		if p.Own == expr.Complex {
			continue
		}
		need, ok := needs[p.Adjective]
		if !ok {
			t.Errorf("no claim needs the property %q", p.Adjective)
			continue
		}
		holds := func(adjective string) bool {
			all := outcomes(t, "note.md", fmt.Sprintf("%s be %s. <!-- mathvet: claim --> $$%s$$", need[0], adjective, need[1]))
			last := all[len(all)-1]
			return last.is(verified) && last.Missing == ""
		}
		// A random square matrix is invertible anyway.
		if !holds(p.Adjective) || holds("arbitrary") && p.Adjective != "invertible" {
			t.Errorf("%s must hold if its symbol is %s, and not otherwise", need[1], p.Adjective)
		}
	}
}

func TestABugCostsOneStep(t *testing.T) {
	c := checker{findings: make([]Finding, 2)}
	c.safely(0, func(*Finding) { panic("lost") })
	c.safely(1, func(f *Finding) { f.Verdict = Proved })
	if first := c.findings[0]; first.Verdict != Unchecked || first.Reason != "mathvet bug: lost" || c.findings[1].Verdict != Proved {
		t.Errorf("got %+v", c.findings)
	}
	if all := outcomes(t, "note.md", `Let $p = [0.5 \ 0.3 \ 0.2]$. Then $a + b = b + a$.`); len(having(Proved, all)) != 1 {
		t.Errorf("got %v", all)
	}
}
