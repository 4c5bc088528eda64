package derive_test

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/unicode/norm"

	"github.com/mathvet/mathvet/check"
	"github.com/mathvet/mathvet/derive"
)

// A sample is one case of a file in testdata.
type sample struct {
	name, source, unknown string
	options               derive.Options
	// shows holds what must stand in the handout, and refusal what must stand in the error.
	shows, refusal []string
}

var (
	argument = regexp.MustCompile(`'[^']*'|\S+`)
	methods  = map[string]derive.Method{"gibbs": derive.Gibbs, "mean-field": derive.MeanField, "ml": derive.MaximumLikelihood, "map": derive.MAP, "laplace": derive.Laplace}
)

func samples(t testing.TB, files ...string) (all []sample) {
	for _, file := range files {
		archive, err := txtar.ParseFile(filepath.Join("testdata", file+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range archive.Files {
			args := argument.FindAllString(f.Name, -1)
			for i, a := range args {
				args[i] = strings.Trim(a, "'")
			}
			s, flags := sample{name: args[0]}, flag.NewFlagSet(args[0], flag.ContinueOnError)
			flags.SetOutput(io.Discard)
			flags.StringVar(&s.unknown, "for", "", "")
			flags.Func("with", "", func(v string) error { s.options.With = append(s.options.With, v); return nil })
			flags.Func("limit", "", func(v string) error { s.options.Limits = append(s.options.Limits, v); return nil })
			flags.BoolVar(&s.options.Evidence, "evidence", false, "")
			flags.BoolVar(&s.options.Predictive, "predictive", false, "")
			for name, method := range methods {
				flags.BoolFunc(name, "", func(string) error { s.options.Method = method; return nil })
			}
			if err := flags.Parse(args[1:]); err != nil {
				t.Fatal(f.Name, err)
			}
			for line := range strings.Lines(string(f.Data)) {
				if want, ok := strings.CutPrefix(strings.TrimSpace(line), "> "); ok {
					s.shows = append(s.shows, want)
				} else if want, ok := strings.CutPrefix(strings.TrimSpace(line), "! "); ok {
					s.refusal = append(s.refusal, want)
				} else {
					s.source += line
				}
			}
			all = append(all, s)
		}
	}
	return all
}

func derivable(t testing.TB) []sample { return samples(t, "gaussian", "conjugate", "methods") }

func (s sample) derive(t testing.TB) (*derive.Derivation, error) {
	var m *derive.Model
	var err error
	switch {
	case strings.Contains(s.source, `\begin{document}`):
		path := filepath.Join(t.TempDir(), "model.tex")
		if err = os.WriteFile(path, []byte(s.source), 0o644); err == nil {
			m, err = derive.Load(path, s.unknown)
		}
	case strings.Contains(s.source, "$"):
		m, err = derive.Parse(s.source, s.unknown)
	default:
		m, err = derive.Builtin(strings.TrimSpace(s.source), s.unknown)
	}
	if err != nil {
		return nil, err
	}
	return m.Derive(s.options)
}

func (s sample) handout(t testing.TB) *derive.Derivation {
	t.Helper()
	d, err := s.derive(t)
	if err != nil {
		t.Fatal(s.name, ": ", err)
	}
	return d
}

func holds(text, want string) bool {
	return strings.Contains(norm.NFD.String(strings.Join(strings.Fields(text), " ")), norm.NFD.String(want))
}

// untidy matches a factor of one, a term of zero and a double sign.
var untidy = regexp.MustCompile(`[−+=(] 1 (\(|\pL([^a-z]|$)|log|exp|det|tr\b)|· 1\b|[+−] 0( |$|\))|[+−] [+−]|\(−1\) |\^1\b`)

func TestHandouts(t *testing.T) {
	for _, s := range derivable(t) {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			d := s.handout(t)
			text := d.Text()
			for _, want := range s.shows {
				if !holds(text, want) {
					t.Errorf("no %q in\n%s", want, text)
				}
			}
			for line := range strings.Lines(text) {
				if untidy.MatchString(strings.TrimSpace(line)) {
					t.Errorf("untidy: %s", line)
				}
			}
			if report, err := check.Markdown(t.Context(), d.Markdown(), check.Options{Strict: true}); err != nil {
				t.Error(err)
			} else if !report.Passed {
				t.Errorf("the Markdown fails a strict check:\n%s", strings.Join(report.Files[0].Failures, "\n"))
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	for _, s := range samples(t, "refused") {
		_, err := s.derive(t)
		for _, want := range s.refusal {
			if err == nil || !holds(err.Error(), want) {
				t.Errorf("%s: error %v, want %q", s.name, err, want)
			}
		}
	}
}

func TestAPastedPageKeepsItsOwnTitle(t *testing.T) {
	const model = "\nThe prior is \\(w \\sim N(0, 1)\\) and we see \\(y \\sim N(w, 1)\\).\n"
	for page, want := range map[string]string{"Skip to main content\n" + model: "", "A level\n" + model: "A level"} {
		path := filepath.Join(t.TempDir(), "page.txt")
		if err := os.WriteFile(path, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
		if m, err := derive.Load(path, ""); err != nil || m.Title() != want {
			t.Errorf("%q: error %v, want the title %q", page, err, want)
		}
	}
}

func TestQuadraticFormsAgree(t *testing.T) {
	m, err := derive.Parse(`$y \sim N(\theta, r)$, $\theta \sim N(\mu, q)$ and $\mu \sim N(m, s)$. Find $p(\mu \mid y)$.`, "")
	if err != nil {
		t.Fatal(err)
	}
	q := m.LogPosterior()
	mean, variance := q.CompleteSquare()
	for _, c := range []struct {
		derive.Formula
		want float64
	}{{q.Expand(), -2}, {q.Collect(), -2}, {q.Gradient(), 0}, {q.Hessian(), -1}, {mean, 3}, {variance, 1}} {
		value, err := c.Eval(derive.Values{"y": 1, "r": 0.5, "q": 1.5, "m": 5, "s": 2, `\mu`: 3})
		if err != nil || value.At(0, 0) != c.want {
			t.Errorf("%s is %v (%v), want %v", c.Formula, value, err, c.want)
		}
	}
	if m, err = derive.Parse(`$k \sim \mathrm{Poisson}(r)$ and $r \sim \mathrm{Gamma}(a, b)$.`, ""); err != nil {
		t.Fatal(err)
	}
	if _, err := m.LogPosterior().Hessian().Eval(nil); err == nil {
		t.Error("a gamma posterior has a quadratic")
	}
}

func TestGapsHideTheResults(t *testing.T) {
	for source, result := range map[string]string{"class-mean": "⁻¹", `$k \sim \mathrm{Bin}(n, r)$ and $r \sim \mathrm{Beta}(a, b)$.`: "a + k"} {
		text := sample{source: source, options: derive.Options{Gaps: true, Predictive: true}}.handout(t).Text()
		if strings.Contains(text, result) || !strings.Contains(text, "= ____") {
			t.Error(text)
		}
	}
}

// TestLaTeXFitsThePage compiles all the handouts as one document.
func TestLaTeXFitsThePage(t *testing.T) {
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip("pdflatex is not installed")
	}
	t.Parallel()
	const begin, end = `\begin{document}`, `\end{document}`
	odd := sample{source: "# 50% of a_b & {c}\n\nWe pay more for π. It is $x \\sim N(m, 1)$ and $m \\sim N(0, 1)$.", options: derive.Options{Gaps: true}}
	document := strings.TrimSuffix(odd.handout(t).LaTeX(), end+"\n")
	for _, s := range derivable(t) {
		_, body, _ := strings.Cut(s.handout(t).LaTeX(), begin)
		document += fmt.Sprintf("\\clearpage\\typeout{handout %s}%s", s.name, strings.TrimSuffix(body, end+"\n"))
	}
	cmd := exec.CommandContext(t.Context(), "pdflatex", "-halt-on-error", "-draftmode", "handouts.tex")
	cmd.Dir = t.TempDir()
	written := os.WriteFile(filepath.Join(cmd.Dir, "handouts.tex"), []byte(document+end), 0o644)
	out, err := cmd.CombinedOutput()
	if err = errors.Join(written, err); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for part := range strings.SplitSeq(string(out), "\nhandout ") {
		if strings.Contains(part, "Overfull") {
			t.Error(part)
		}
	}
}

func BenchmarkHandouts(b *testing.B) {
	for _, s := range derivable(b) {
		b.Run(s.name, func(b *testing.B) {
			for b.Loop() {
				s.handout(b).LaTeX()
			}
		})
	}
}
