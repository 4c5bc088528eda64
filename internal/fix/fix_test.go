package fix

import (
	"context"
	"strings"
	"testing"

	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/verdict"
)

// minusChecker refutes each minus sign, offering these replacements, and proves each plus sign.
func minusChecker(replacements ...string) Checker {
	return func(_ context.Context, data []byte) (*report.Note, error) {
		doc, err := note.Parse("note.md", data)
		if err != nil {
			return nil, err
		}
		n := &report.Note{Document: doc}
		for i, r := range doc.Text {
			s := &report.Step{Verdict: map[rune]verdict.Verdict{'-': verdict.Refuted, '+': verdict.Proved}[r]}
			for _, text := range replacements {
				s.Repairs = append(s.Repairs, report.Repair{Edit: report.Place{Span: source.Span{Start: i, End: i + 1}}, Replacement: text, Sure: true})
			}
			n.Steps = append(n.Steps, s)
		}
		return n, nil
	}
}

func TestRepairsAreCheckedTogether(t *testing.T) {
	for _, c := range []struct {
		text, want string
		checks     int
	}{
		{"a-b-c-d-e-f-g-h-i", "a+b+c+d+e+f+g+h+i", 2},
		// The repair before the ! gains nothing, and may not pass on the strength of the others.
		{"a-b-c-!-d", "a+b+c-!+d", 7},
	} {
		checks, check := 0, minusChecker("+")
		got, err := Note(t.Context(), []byte(c.text), func(ctx context.Context, data []byte) (*report.Note, error) {
			checks++
			n, err := check(ctx, data)
			if i := strings.Index(string(data), "+!"); i >= 0 {
				n.Steps[i].Verdict = verdict.Unchecked
			}
			return n, err
		})
		if err != nil || string(got.Data) != c.want || checks != c.checks || len(got.Refused) != strings.Count(c.want, "-") {
			t.Errorf("%s: got %s after %d checks, refusing %d; %v", c.text, got.Data, checks, len(got.Refused), err)
		}
	}
}

func TestNote(t *testing.T) {
	for _, c := range []struct {
		name, text    string
		replacements  []string
		want, refusal string
	}{
		{"each slip, and no other byte", "\ufeffa - b\r\nc - d", []string{"{}+"}, "\ufeffa {}+ b\r\nc {}+ d", ""},
		{"no repair", "a - b", nil, "a - b", "no single edit"},
		{"two repairs", "a - b", []string{"+", "{}+"}, "a - b", "2 different edits"},
		{"only hidden", "a - b", []string{"?"}, "a - b", "no better"},
		{"Latin-1", "caf\xe9 - b", []string{"+"}, "caf\xe9 - b", "cannot be decoded"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := Note(t.Context(), []byte(c.text), minusChecker(c.replacements...))
			if err != nil || string(got.Data) != c.want {
				t.Fatalf("got %q, %v; want %q", got.Data, err, c.want)
			}
			if refused := len(got.Refused) > 0; refused != (c.refusal != "") || refused && !strings.Contains(got.Refused[0].Reason.Error(), c.refusal) {
				t.Errorf("refused %v, want %q", got.Refused, c.refusal)
			}
		})
	}
}
