package report

import (
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mathvet/mathvet/internal/course"
	"github.com/mathvet/mathvet/internal/verdict"
)

var notes = flag.String("notes", "", "a folder of notes to edit, in place of the shipped ones")

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "12", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// typing lists what authors do to a note: each row is a place, and what may be put there.
var typing = []struct {
	at  *regexp.Regexp
	put []string
}{
	{regexp.MustCompile(` [+-] `), []string{" + ", " - ", " + 2 ", " ", " = "}},
	{regexp.MustCompile(`\^(\{-1\}|2|T|\\top)`), []string{"", "^2", "^T", "^{-1}"}},
	{regexp.MustCompile(`\b[A-Za-z]\b`), []string{"x", "A", "n", `\mu `, "z_1"}},
	{regexp.MustCompile(`\d`), []string{"0", "1", "3"}},
	{regexp.MustCompile(` ?= ?`), []string{"=", "   =\n ", ` \le `, ` \propto `, " := "}},
	{regexp.MustCompile(`\b(symmetric|positive definite|invertible|matrix|vector|scalar|independent|[Ll]et|where|[Tt]hen|so)\b`), []string{"", "symmetric", "vector", "wobbly", "if", "hence"}},
	{regexp.MustCompile(`\n\n`), []string{"\n\n\n\n", "\n\nSome words.\n\n", "\n\n# Next\n\n", "\n\nLet $x = 2$.\n\n", "\n\nLet $A$ be a symmetric matrix.\n\n", "\n\n<!-- mathvet: forget $x$ -->\n\n", " "}},
	{regexp.MustCompile(`(?m)^#.*\n|\$[^$]+\$|\$`), []string{""}},
}

func edit(t *rapid.T, text string) string {
	row := typing[rapid.IntRange(0, len(typing)-1).Draw(t, "row")]
	places := row.at.FindAllStringIndex(text, -1)
	if len(places) == 0 {
		return text
	}
	// Rapid favours small numbers, and edits should fall anywhere.
	at := places[rapid.Uint64().Draw(t, "place")*0x9e3779b97f4a7c15>>33%uint64(len(places))]
	return text[:at[0]] + rapid.SampledFrom(row.put).Draw(t, "text") + text[at[1]:]
}

func TestReusedVerdictsEqualFreshOnes(t *testing.T) {
	folder, joined := *notes, 1
	if folder == "" { // short notes end to end, which share their letters as the sections of a lecture do
		folder, joined = "../verdict/testdata/cases", 3
	}
	files, errs := course.Find([]string{folder})
	if len(files) == 0 {
		t.Fatal("no notes", errs)
	}
	fresh, reusing := NewCourse([]string{folder}), NewReusingCourse([]string{folder})
	verdicts := map[verdict.Verdict]int{}
	rapid.Check(t, func(t *rapid.T) {
		first, text := int(rapid.Uint64().Draw(t, "note")*0x9e3779b97f4a7c15>>33%uint64(len(files))), ""
		for i := first; i < min(first+joined, len(files)) && filepath.Ext(files[i]) == filepath.Ext(files[first]); i++ {
			data, err := os.ReadFile(files[i])
			if err != nil {
				t.Fatal(err)
			}
			text += string(data) + "\n"
		}
		for range 5 {
			want, wantErr := CheckData(t.Context(), fresh, files[first], []byte(text))
			got, err := CheckData(t.Context(), reusing, files[first], []byte(text))
			if wantErr != nil || err != nil {
				t.Skip(err) // an edit has broken a notebook
			}
			for i, s := range want.Steps {
				if verdicts[s.Verdict]++; !reflect.DeepEqual(got.Steps[i], s) {
					t.Fatalf("reused\n%+v\nbut fresh\n%+v", got.Steps[i], s)
				}
			}
			text = edit(t, text)
		}
	})
	if t.Log(verdicts); verdicts[verdict.Refuted] == 0 || verdicts[verdict.Proved] == 0 {
		t.Error("the edits show too little")
	}
}

// TestReuseSeesEachInput changes one thing outside a section on which its verdict rests.
func TestReuseSeesEachInput(t *testing.T) {
	far := strings.Repeat("\n", 80) + "# Next" + strings.Repeat("\n", 80)
	for _, c := range []struct{ name, text, old, new string }{
		{"a definition", `Define $s = a + b$.|Then $s - b = a$.`, "a + b", "a - b"},
		{"a property", `Let $A$ be a symmetric matrix.|Then $(A x)^T = x^T A$.`, "symmetric", "square"},
		{"a line", `Define $f(x) = (x + 1)^2$.|Recall that $f(x) = x^2 + 2x + 1$.`, "Define", "\n\nDefine"},
		{"a later definition", `Then $s - b = a$.|Define $s = a + b$.`, "a + b", "a - b"},
		{"the use of a letter", `Take $u = p^T q$.|Then $(p + q) 2 = 2p + 2q$.`, `p^T q`, `p q`},
		{"the text of a repair", `Let $A, B \in \mathbb{R}^{n \times n}$. Then $$(A + B)^2 = A^2 + AB - BA + B^2$$`, "AB - BA", "AB   -  BA"},
	} {
		before := strings.ReplaceAll(c.text, "|", far)
		check := func(course *Course, text string) []*Step {
			n, err := CheckData(t.Context(), course, Stdin, []byte(text))
			if err != nil {
				t.Fatal(err)
			}
			return n.Steps
		}
		reusing, after := NewReusingCourse(nil), strings.Replace(before, c.old, c.new, 1)
		if old, got, want := check(reusing, before), check(reusing, after), check(NewCourse(nil), after); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: the reused verdicts differ from fresh ones", c.name)
		} else if reflect.DeepEqual(wording(old), wording(want)) {
			t.Errorf("%s: the edit changes nothing: %v", c.name, wording(want))
		}
	}
}

func wording(steps []*Step) (words []any) {
	for _, s := range steps {
		words = append(words, s.Verdict, s.Reason, s.Repairs, s.Facts)
	}
	return words
}
