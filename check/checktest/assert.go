package checktest

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mathvet/mathvet/check"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/lower"
)

// Equal requires that two expressions in LaTeX be proved or tested equal. Each fact is a sentence,
// as a note would put it: `Let $A$ be symmetric.` A symbol that no fact mentions is arbitrary.
func Equal(t testing.TB, left, right string, facts ...string) {
	t.Helper()
	require(t, facts, "", left, right, check.Proved, check.Tested)
}

// EqualUpToConstant is [Equal] for a difference that must not depend on a variable.
func EqualUpToConstant(t testing.TB, variable, left, right string, facts ...string) {
	t.Helper()
	require(t, facts, "<!-- mathvet: wrt $"+variable+"$ -->\n", left, right+` + \text{const}`, check.Proved, check.Tested)
}

// Refuted requires a confirmed counterexample to left = right, or a certain clash of shapes.
func Refuted(t testing.TB, left, right string, facts ...string) {
	t.Helper()
	require(t, facts, "", left, right, check.Refuted)
}

// require checks a note made of the facts and the one claim, whose verdict must be among those wanted.
func require(t testing.TB, facts []string, directives, left, right string, wanted ...check.Verdict) {
	t.Helper()
	stated := strings.Join(facts, "\n")
	before := arbitrary(stated, left, right) + stated + "\n\n" + directives + "<!-- mathvet: claim -->\n"
	formula := strings.Join(strings.Fields(left+" = "+right), " ")
	report, err := check.Markdown(t.Context(), before+"$$ "+formula+" $$\n", check.Options{})
	if err != nil {
		t.Error(err)
		return
	}
	file := report.Files[0]
	steps := slices.DeleteFunc(file.Steps, func(s check.Step) bool { return s.Line <= strings.Count(before, "\n") })
	switch {
	case len(steps) != 1:
		t.Errorf("%s is not one equation\n%s", formula, strings.Join(file.Warnings, "\n"))
	case !slices.Contains(wanted, steps[0].Verdict):
		t.Errorf("%s is %s, want %s\n%s", formula, steps[0].Verdict, wanted[0], steps[0])
	}
}

// arbitrary declares the symbols that the facts leave out. In a note, they might obey conditions that were never read.
func arbitrary(facts string, sides ...string) (sentences string) {
	var formulas string
	for i, piece := range strings.Split(strings.ReplaceAll(facts, "$$", "$"), "$") {
		if i%2 == 1 {
			formulas += piece + " "
		}
	}
	known := letters.FindAllString(formulas, -1)
	for _, side := range sides {
		e, err := lower.Expr(side)
		if err != nil {
			continue // the check will say why
		}
		for _, name := range expr.Free(e) {
			if slices.ContainsFunc(letters.FindAllString(name, -1), func(letter string) bool { return !slices.Contains(known, letter) }) {
				sentences += "Let $" + name + "$ be arbitrary. "
			}
		}
	}
	return sentences
}

// letters matches a command or a single letter.
var letters = regexp.MustCompile(`\\[A-Za-z]+|[A-Za-z]`)
