package derive

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mathvet/mathvet/check"
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// model reads a built-in model, or one given as Markdown.
func model(source, unknown string) (*Model, error) {
	if strings.Contains(source, "$") {
		return Parse(source, unknown)
	}
	return Builtin(source, unknown)
}

func handout(source, unknown string, o Options) (*Derivation, error) {
	m, err := model(source, unknown)
	if err != nil {
		return nil, err
	}
	return m.Derive(o)
}

var (
	everything = Options{Evidence: true, Predictive: true}
	isotropic  = []string{`\Sigma = I`, `\Sigma_0 = \sigma^2 I`}
)

func with(equations ...string) Options { return Options{With: equations} }

// handouts lists lines that must appear in the text, spacing aside.
var handouts = []struct {
	name, model, unknown string
	options              Options
	want                 []string
}{
	{"class mean", "class-mean", "", everything, []string{"μ_N = Σ_N (Σ₀⁻¹ μ₀ + N Σ⁻¹ x̄)", "μ_N = μ₀ + Σ₀ (Σ₀ + (1/N) Σ)⁻¹ (x̄ − μ₀)", "N(x_* | μ_N, Σ_N + Σ)"}},
	{"regression", "linear-regression", "", everything, []string{"Σ_θ = (Γ⁻¹ + Φ Σ⁻¹ Φᵀ)⁻¹", "p(y) = N(y | 0, Φᵀ Γ Φ + Σ)"}},
	{"ridge", "ridge", "", everything, []string{"μ_w = (λ I + Xᵀ X)⁻¹ Xᵀ y", "μ_w = Xᵀ (X Xᵀ + λ I)⁻¹ y"}},
	{"kalman", "kalman-update", "", everything, []string{"m + P Hᵀ (H P Hᵀ + R)⁻¹ (z − H m)"}},
	{"process", "gp-regression", "", everything, []string{"N(f_* | k_*ᵀ (K + σ² I)⁻¹ y,"}},

	{"unit noise", "class-mean", "", with(`\Sigma = I`), []string{"Σ_N = (Σ₀⁻¹ + N I)⁻¹", "μ_N = Σ_N (Σ₀⁻¹ μ₀ + N x̄)"}},
	{"isotropic", "class-mean", "", with(isotropic...), []string{"= (σ²/(1 + N σ²)) I", "μ_N = (1/(1 + N σ²)) μ₀ + (N σ²/(1 + N σ²)) x̄"}},
	{"centred", "class-mean", "", with(append(isotropic, `\mu_0 = 0`)...), []string{"μ_N = (N σ²/(1 + N σ²)) x̄"}},
	{"one dimension", "class-mean", "", with(`\Sigma = \sigma_x^2`, `\Sigma_0 = \sigma_0^2`, `d = 1`), []string{"Σ_N = (1/σ₀² + N/σₓ²)⁻¹"}},
	{"no data", "class-mean", "", with(`N = 0`), []string{"Σ_N = Σ₀ │ │ μ_N = μ₀ │"}},
	{"much data", "class-mean", "", Options{Limits: []string{`N \to \infty`}}, []string{"Σ_N ≈ (1/N) Σ → 0 μ_N → x̄"}},
	{"vague and confident", "class-mean", "", Options{With: isotropic, Limits: []string{`\sigma^2 \to \infty`, `\sigma^2 \to 0`}},
		[]string{"Σ_N → (1/N) I μ_N → x̄", "Σ_N ≈ σ² I → 0 μ_N → μ₀"}},
	{"least squares", "ridge", "", Options{Limits: []string{`\lambda \to 0`}}, []string{"μ_w → (Xᵀ X)⁻¹ Xᵀ y", "wherever the inverse exists"}},
	{"perfect sensor", "kalman-update", "", Options{With: []string{`H = I`}, Limits: []string{`R \to 0`}}, []string{"Put k = d and H = I", "→ z"}},
	{"matrices of numbers", "class-mean", "", with(`\Sigma = \begin{pmatrix} 2 & 1 \\ 1 & 2 \end{pmatrix}`, `\Sigma_0 = I`, `\mu_0 = 0`, `N = 4`, `\bar x = (1, 2)^T`),
		[]string{"μ_N = [16/35; 44/35]", "≈ [0.4571; 1.257]"}},
	{"members", `$x_i \sim N(\mu, \sigma^2)$ for $i = 1, \dots, n$, and $\mu \sim N(1, 9)$.`, "", with(`n = 2`, `x_1 = 1.5`, `x_2 = 2`, `\sigma^2 = 2`), []string{"= 67/40"}},

	{"indexed", `$t_i \sim N(h_i^T b, v_i)$ and $b \sim N(b_0, \Lambda^{-1})$.`, "", everything, []string{"Σ_N = (Λ + ∑ᵢ₌₁ᴺ (1/vᵢ) hᵢ hᵢᵀ)⁻¹"}},
	{"row vector", `$y_i \sim N(\mathbf{w}^T \mathbf{x}_i + c, \beta^{-1})$ and $\mathbf{w} \sim N(\mathbf{0}, \alpha^{-1} \mathbf{I})$.`, "", everything,
		[]string{"μ_N = β Σ_N ∑ᵢ₌₁ᴺ (yᵢ − c) xᵢ"}},
	{"noise term", `Let $A \in \mathbb{R}^{k \times d}$ and $y = A x + c + \epsilon$, with $\epsilon \sim N(0, R)$ and $x \sim N(m, P)$.`, "", everything,
		[]string{"p(y) = N(y | A m + c, A P Aᵀ + R)"}},
	{"capitals are matrices", `$y \sim N(H x, R)$ and $x \sim N(m, P)$.`, "", Options{}, []string{"(P⁻¹ + Hᵀ R⁻¹ H)⁻¹"}},
	{"indexed matrices", `$y_k \sim N(H_k x, R_k)$ for $k = 1, \dots, K$, and $x \sim N(m, P)$.`, "", Options{Predictive: true}, []string{"Hₖᵀ Rₖ⁻¹ Hₖ"}},
	{"compound prior", `$z_k \sim N(H x_k, R)$ and $x_k \sim N(F u, F P F^T + Q)$.`, "", Options{}, []string{"((F P Fᵀ + Q)⁻¹ + Hᵀ R⁻¹ H)⁻¹"}},
	{"two sensors", `$y \sim N(A x, R)$, $z \sim N(B x, S)$ and $x \sim N(m, P)$.`, "", everything, []string{"(P⁻¹ + Aᵀ R⁻¹ A + Bᵀ S⁻¹ B)⁻¹"}},
	{"two families", `$x_i \sim N(\mu, S)$, $y_j \sim N(A \mu + c, T)$ and $\mu \sim N(m, P)$.`, "", everything, []string{"M Aᵀ T⁻¹ (y\u0304 − c)"}},
	{"flat prior", `$y \sim N(X w, \sigma^2 I)$.`, "w", Options{}, []string{"μ_w = (Xᵀ X)⁻¹ Xᵀ y"}},
	{"chosen unknown", `$y \sim N(a + b x, s^2)$, $a \sim N(0, 1)$ and $b \sim N(0, t^2)$.`, "b", Options{}, []string{"conditional on a", "μ_b = v_b x (y − a)/s²"}},
	{"numbers only", `$y \sim N(2 w - 3, 4)$ and $w \sim N(1, 0.5)$.`, "", everything, []string{"v_w = 1/3", "p(y) = N(y | −1, 6)"}},
}

func TestHandouts(t *testing.T) {
	for _, c := range handouts {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			d, err := handout(c.model, c.unknown, c.options)
			if err != nil {
				t.Fatal(err)
			}
			for _, want := range c.want {
				if !strings.Contains(strings.Join(strings.Fields(d.Text()), " "), want) {
					t.Errorf("no %q in\n%s", want, d.Text())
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
	const prior = ` and $w \sim N(0, 1)$.`
	limit := func(text string) Options { return Options{Limits: []string{text}} }
	for _, c := range []struct {
		model, unknown string
		options        Options
		want           string
	}{
		{model: `$y \sim N(w^2 + w, 1)$` + prior, want: "the term w² is not linear"},
		{model: `$y \sim N(0, w^2)$` + prior, want: "the covariance w² depends on it"},
		{model: `$y \sim \mathrm{Poisson}(w)$` + prior, want: "Poisson(w) is not stated as a normal"},
		{model: `$y \sim N(w, 1$` + prior, want: "unclosed bracket"},
		{model: `$y \sim N(a + w, 1)$, $a \sim N(0, 1)$` + prior, want: "could be a or w"},
		{model: `Only $x$.`, want: "states no distribution"},
		{model: "lasso", want: "no built-in model"},
		{model: "ridge", unknown: "q", want: "mentions q"},
		{`$y \sim N(w, 1)$.`, "w", everything, "no evidence without a prior"},
		{"class-mean", "", with(`Z = 1`), "no such symbol"},
		{"class-mean", "", with(`\Sigma`), "it has no ="},
		{"class-mean", "", with(`\Sigma = 2`), "size d×d"},
		{"class-mean", "", with(`\Sigma = 0`), "use --limit"},
		{"class-mean", "", with(`\Sigma = \begin{pmatrix} 1 & 2 \\ 2 & 1 \end{pmatrix}`), "positive definite"},
		{"class-mean", "", with(`\Sigma = I`, `\Sigma = 2I`), "a value already"},
		{"class-mean", "", with(`N = 2.5`), "whole number"},
		{"class-mean", "", with(`\mu = 0`), "the unknown"},
		{"class-mean", "", limit(`d \to \infty`), "size of a matrix"},
		{"class-mean", "", limit(`N \to 3`), "use --with"},
		{"class-mean", "", limit(`q \to 0`), "does not depend on q"},
		{`$t_i \sim N(h_i w, 1)$` + prior, "", limit(`N \to \infty`), "counts the terms of a sum"},
	} {
		if _, err := handout(c.model, c.unknown, c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %v: error %v, want %q", c.model, c.options, err, c.want)
		}
	}
}

func TestAWrongStepIsNotPrinted(t *testing.T) {
	m, err := Builtin("kalman-update", "")
	if err != nil {
		t.Fatal(err)
	}
	m.data[0].design = m.symbols.times(expr.Int(2), m.data[0].design)
	if _, err := m.Derive(Options{}); err == nil || !strings.Contains(err.Error(), "cannot verify") {
		t.Errorf("error %v, want a step that cannot be verified", err)
	}
}

func TestQuadraticFormsAgree(t *testing.T) {
	for _, name := range Builtins() {
		m, err := Builtin(name, "")
		if err != nil {
			t.Fatal(err)
		}
		w, q := writer{Model: *m}, m.LogPosterior()
		mean, covariance := q.CompleteSquare()
		w.verify(claim.Equal, w.exponents(), q.Expand().expr, q.Collect().expr)
		w.verify(claim.Equal, q.Gradient().expr, expr.Times(q.Hessian().expr, expr.Minus(m.unknown, mean.expr)))
		w.verify(claim.Equal, expr.New(expr.Neg, q.Hessian().expr), expr.New(expr.Inverse, covariance.expr))
		if w.err != nil {
			t.Errorf("%s: %v", name, w.err)
		}
	}
}

func TestASlipInTheMarkdownIsFlagged(t *testing.T) {
	t.Parallel()
	d, err := handout("kalman-update", "", Options{})
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(d.Markdown(), "\n")
	for i, line := range lines {
		if strings.Contains(line, "$") || !strings.Contains(line, "^{-1}") {
			continue
		}
		lines[i] = strings.Replace(line, "^{-1}", "", 1)
		if report, err := check.Markdown(t.Context(), strings.Join(lines, "\n"), check.Options{}); err != nil || report.Passed && len(report.Files[0].Warnings) == 0 {
			t.Errorf("not flagged (%v): %s", err, lines[i])
		}
		lines[i] = line
	}
}

func TestGapsHideTheResults(t *testing.T) {
	d, err := handout("class-mean", "", Options{Gaps: true, Limits: []string{`N \to \infty`}})
	if err != nil {
		t.Fatal(err)
	}
	if text := d.Text(); strings.Contains(text, "⁻¹") || strings.Contains(text, "→ x̄") || !strings.Contains(text, "μ_N = ____") {
		t.Error(text)
	}
}

func TestLaTeXCompiles(t *testing.T) {
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip("pdflatex is not installed")
	}
	for _, o := range []Options{{With: isotropic, Evidence: true, Predictive: true}, {Gaps: true}} {
		d, err := handout("class-mean", "", o)
		if err != nil {
			t.Fatal(err)
		}
		d.title = `50% of a_b & {c}`
		cmd := exec.Command("pdflatex", "-halt-on-error", "handout.tex")
		cmd.Dir = t.TempDir()
		if err := os.WriteFile(filepath.Join(cmd.Dir, "handout.tex"), []byte(d.LaTeX()), 0o644); err != nil {
			t.Fatal(err)
		}
		if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), "Overfull") {
			t.Errorf("%v\n%s", err, out)
		}
	}
}
