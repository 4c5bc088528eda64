package verdict

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/memo"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading"
)

// TestReuseKnowsEveryInput holds the judging of a section to the inputs that checker.answer puts into its key.
// To allow another, add it there first. What goes across sections can also be done after them all, as fold is.
func TestReuseKnowsEveryInput(t *testing.T) {
	// These are set anew for each section or step, or have no say in a verdict.
	local := []string{"passes", "failing", "setbacks", "beyondRepair", "budget", "exact", "memory", "recording", "progress"}
	// These are reached only at a step that stepAt has found.
	byStep := []string{"Steps[].", "findings[].Verdict", "identities[]"}
	whole := []string{"doc.Text", "IsStray"}
	// These files and functions keep the books, or work outside the sections.
	outside := []string{"fold.go", "reuse.go", "recheck.go", "Note", "judge", "section", "safely", "verify", "line", "stepAt"}

	members := map[string]bool{"IsStray": true}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[checker]()) {
		members[field.Name] = !slices.Contains(local, field.Name)
		if len(field.Index) == 1 && members[field.Name] && !slices.Contains([]string{"Note", "doc", "findings", "identities"}, field.Name) {
			t.Errorf("checker.%s is in no key, and is not known to be set anew for each section", field.Name)
		}
	}
	for method := range reflect.TypeFor[*reading.Note]().Methods() {
		members[method.Name] = true
	}
	paths, _ := filepath.Glob("*.go")
	met := 0
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") || slices.Contains(outside, path) {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(n ast.Node) bool {
			if f, ok := n.(*ast.FuncDecl); ok {
				return !slices.Contains(outside, f.Name.Name)
			}
			if s, ok := n.(*ast.SelectorExpr); ok && s.Sel.Name == "Earlier" {
				t.Errorf("%s: %s is in no key", path, types.ExprString(s))
			}
			use, isUse := useOfChecker(n)
			member, _, _ := strings.Cut(strings.ReplaceAll(use, "[]", "."), ".")
			if isUse && members[member] {
				met++
				if !slices.ContainsFunc(slices.Concat(byStep, whole), func(allowed string) bool { return strings.HasPrefix(use+".", allowed) }) {
					t.Errorf("%s: %s is in no key", path, types.ExprString(n.(ast.Expr)))
				}
			}
			return !isUse
		})
	}
	if met == 0 {
		t.Error("no use of the checker was found")
	}
}

// useOfChecker writes c.findings[at].Verdict as "findings[].Verdict". An index that is worked out makes it no use, so its inner part is looked at.
func useOfChecker(n ast.Node) (string, bool) {
	switch n := n.(type) {
	case *ast.SelectorExpr:
		if id, ok := n.X.(*ast.Ident); ok {
			return n.Sel.Name, id.Name == "c"
		}
		use, ok := useOfChecker(n.X)
		return use + "." + n.Sel.Name, ok
	case *ast.IndexExpr:
		_, named := n.Index.(*ast.Ident)
		use, ok := useOfChecker(n.X)
		return use + "[]", ok && (named || strings.HasPrefix(types.ExprString(n.Index), "c.stepAt("))
	}
	return "", false
}

// TestAnEditJudgesWhatItTouches counts the steps that are judged. Progress passes over those of a reused section at once.
func TestAnEditJudgesWhatItTouches(t *testing.T) {
	const text = `# One

These words keep the formulas well away from the heading. Define $s = a + b$. Then $s - b = a$.

# Two

Then $(x + 1)^2 = x^2 + 2x + 1$ and $y + y = 2y$.

# Three

Then $s - a = b$ and $s + s = 2a + 2b$ and $z + z = 2z$.
`
	for _, c := range []struct {
		name, old, new string
		judged         int
	}{
		{"nothing", "", "", 0},
		{"lines above", "# One", "# One\n\nSome words.\n\n", 0},
		{"one formula", "2x + 1", "2x - 1", 2},
		{"a definition", "s = a + b", "s = a - b", 5},
	} {
		judged := -3 // each section is told of once more, at its end
		aids := Aids{Memo: memo.New()}
		for _, version := range []string{text, strings.Replace(text, c.old, c.new, 1)} {
			doc, err := note.Parse("note.md", []byte(strings.ReplaceAll(version, "\n#", strings.Repeat("\n", 2*margin)+"#")))
			if err != nil {
				t.Fatal(err)
			}
			if _, err := Note(aids.With(t.Context()), doc, reading.Read(doc, config.Settings{})); err != nil {
				t.Fatal(err)
			}
			aids.Progress = func(int, int) { judged++ }
		}
		if judged != c.judged {
			t.Errorf("%s: %d steps were judged, want %d", c.name, judged, c.judged)
		}
	}
}
