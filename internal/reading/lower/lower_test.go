package lower

import (
	"slices"
	"strings"
	"testing"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/tex"
)

func TestReadings(t *testing.T) {
	for _, c := range [][2]string{
		{`a - b + c`, `(add a (neg b) c)`},
		{`-a b^2`, `(neg (mul a (pow b 2)))`},
		{`A B^{-1} c`, `(mul A (inv B) c)`},
		{`\frac12 x^T`, `(mul (div 1 2) (T x))`},
		{`A^\top + A^\mathsf{T} + A^{\mathrm{T}} + A^\intercal`, `(add (T A) (T A) (T A) (T A))`},
		{`A^{-T}`, `(T (inv A))`},
		{`0.25 \pi I`, `(mul 1/4 pi I)`},
		{`\hat{\boldsymbol\Sigma}_0`, `\hat{\Sigma}_{0}`},
		{`\mathbf{Xw}`, `(mul X w)`},
		{`P^- + P^+`, `(add P^{-} P^{+})`},
		{`a + \text{const}`, `(add a const)`},
		{`e^{-x}`, `(exp (neg x))`},
		{`\sqrt{x} n!`, `(mul (sqrt x) (factorial n))`},
		{`\log_2 x`, `(div (log x) (log 2))`},
		{`\sin^2 x`, `(pow (sin x) 2)`},
		{`exp(x)`, `(exp x)`},
		{`|A| \|x\|`, `(mul (bars A) (norm x))`},
		{`\|x\|_1`, `(norm x 1)`},
		{`\langle x, y \rangle`, `(inner x y)`},
		{`A \otimes B + A \odot B`, `(add (kron A B) (hadamard A B))`},
		{`\Gamma(a) B(a, b) \binom{n}{k}`, `(mul (gamma a) (beta a b) (binom n k))`},
		{`f(x, y)`, `(call f x y)`},
		{`\begin{pmatrix} a & b \\ c & d \end{pmatrix}`, `(block2 a b c d)`},
		{`\begin{cases} a & x > 0 \\ b & \text{otherwise} \end{cases}`, `(cases a (event > x 0) b _)`},

		{`\sum_{i=1}^n x_i + c`, `(add (sum i (member x i) 1 n) c)`},
		{`\prod_{i=0}^n x^{(i)}`, `(prod i (member x i) 0 n)`},
		{`\int_0^1 x \, dx`, `(int x x 0 1)`},
		{`\int x y \, \mathrm{d}y`, `(int y (mul x y) _ _)`},
		{`\lim_{n \to \infty} a / n`, `(lim n (div a n) inf)`},
		{`\min_x x^2`, `(minimum x (pow x 2))`},
		{`\sup_x x`, `(maximum x x)`},
		{`\arg\min_x x`, `(argmin x x)`},
		{`\operatorname{argmax}_x x`, `(argmax x x)`},
		{`\frac{\partial u}{\partial x}`, `(deriv x u x)`},
		{`\frac{d^2}{dx^2} u`, `(deriv x (deriv x u x) x)`},
		{`\nabla_w u`, `(deriv w u w)`},

		{`p(x, y \mid z)`, `(prob p (tuple x y) (tuple z))`},
		{`\mathbb{E}[x \mid y]`, `(E x (tuple y) _)`},
		{`\operatorname{Var}(x)`, `(var x (tuple) _)`},
		{`\operatorname{Cov}(x, y)`, `(cov x y (tuple))`},
		{`\mathrm{KL}(q \| p)`, `(kl q p)`},
		{`\mathcal{N}(m, S)`, `(dist normal m S)`},
		{`N(x; m, S)`, `(density x (dist normal m S))`},
		{`\mathrm{Gamma}(x \mid a, b)`, `(density x (dist gamma a b))`},
		{`\mathbb{R}^{n \times d}`, `(space R n d)`},
	} {
		if e, err := Expr(c[0]); err != nil || e.String() != c[1] {
			t.Errorf("%s\n got %s (error: %v)\nwant %s", c[0], e, err, c[1])
		}
	}
}

func TestEachFunctionTakesItsArguments(t *testing.T) {
	spelled := map[string]lexicon.Builtin{}
	for _, f := range lexicon.Builtins {
		for name := range strings.FieldsSeq(f.Spellings) {
			spelled[name] = f
		}
	}
	for name, f := range spelled {
		args := []string{"x", "y"}[:max(f.Arity, 1)]
		src := `\operatorname{` + name + `}(` + strings.Join(args, ", ")
		want := "(" + string(f.Func) + " " + strings.Join(args, " ") + ")"
		if e, err := Expr(src + ")"); err != nil || e.String() != want {
			t.Errorf("%s): got %s (error: %v), want %s", src, e, err, want)
		}
		if e, err := Expr(src + ", z)"); f.Arity > 0 && f.Func != expr.Larger && f.Func != expr.Smaller && err == nil {
			t.Errorf("%s, z) is read as %s", src, e)
		}
	}
}

func readings(t *testing.T, src string, conventions Conventions, context Context) (dumps []string, guesses []doubt) {
	t.Helper()
	f := tex.Parse(src, 0, tex.NewMacros())
	variants, err := Survey(f.Statements, conventions).Side(f.Statements[0].Sides[0], context)
	if err != nil {
		t.Fatalf("%s: %v", src, err)
	}
	for _, v := range variants {
		dumps, guesses = append(dumps, v.Expr.String()), append(guesses, doubt(v.Guess))
	}
	return dumps, guesses
}

// Each doubt gives a second reading, and none where the author has written the plain form.
func TestDoubts(t *testing.T) {
	for _, c := range []struct {
		doubt
		src, likely, other, plain string
	}{
		{callDoubt, `f(x + y)`, `(call f (add x y))`, `(mul f (add x y))`, `f \cdot (x + y)`},
		{primeDoubt, `X' y`, `(mul (T X) y)`, `(mul X' y)`, `X^\top y`},
		{logDoubt, `\ln a b`, `(log (mul a b))`, `(mul (log a) b)`, `\ln(a b)`},
		{logPowerDoubt, `\ln(a)^2`, `(log (pow a 2))`, `(pow (log a) 2)`, `\ln(a^2)`},
		{slashDoubt, `a / 2 b`, `(div a (mul 2 b))`, `(mul (div a 2) b)`, `a / (2 b)`},
		{sumDoubt, `\sum_{i=1}^n x_i + y_i`, `(add (sum i (member x i) 1 n) (member y i))`, `(sum i (add (member x i) (member y i)) 1 n)`, `\sum_{i=1}^n (x_i + y_i)`},
		{productDoubt, `\prod_{i=1}^n x_i c`, `(mul (prod i (member x i) 1 n) c)`, `(prod i (mul (member x i) c) 1 n)`, `c \prod_{i=1}^n x_i`},
		{derivDoubt, `\frac{d}{dx} u v`, `(deriv x (mul u v) x)`, `(mul (deriv x u x) v)`, `\frac{d}{dx} (u v)`},
		{eulerDoubt, `2 e`, `(mul 2 (exp 1))`, `(mul 2 e)`, `2 \exp(1)`},
		{labelDoubt, `a^{(n+1)}`, `a^{(n+1)}`, `(pow a (add n 1))`, `a^{n+1}`},
	} {
		dumps, guesses := readings(t, c.src, Conventions{}, Context{})
		if i := slices.Index(guesses, c.doubt); i < 0 || dumps[0] != c.likely || dumps[i] != c.other {
			t.Errorf("%s\n got %q\nwant %s, or %s if %s", c.src, dumps, c.likely, c.other, c.doubt)
		}
		if dumps, _ := readings(t, c.plain, Conventions{}, Context{}); len(dumps) != 1 {
			t.Errorf("%s has several readings: %q", c.plain, dumps)
		}
	}
}

func TestContextSettlesDoubts(t *testing.T) {
	for _, c := range []struct {
		src     string
		context Context
		want    string
	}{
		{`f(x + y)`, Context{Values: map[string]bool{"f": true}}, `(mul f (add x y))`},
		{`a(x + y)`, Context{Functions: map[string]bool{"a": true}}, `(call a (add x y))`},
		{`X' y`, Context{Prime: config.Prime("transpose")}, `(mul (T X) y)`},
	} {
		if dumps, _ := readings(t, c.src, Conventions{}, c.context); !slices.Equal(dumps, []string{c.want}) {
			t.Errorf("%s: got %q, want only %s", c.src, dumps, c.want)
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for src, cause := range map[string]string{
		`a = b`:        "syntax",
		`\log`:         "syntax",
		`\sum_{i=1}^n`: "syntax",
		`\sum a`:       "range of a sum",
		`\int x`:       "notation not understood",
		`\log^{-1} x`:  "notation not understood",
		`\nabla u`:     "no variable or limit",
		`\min_{2} x`:   "constrained optimum",
	} {
		if e, err := Expr(src); err == nil || !strings.HasPrefix(err.Error(), cause+": ") {
			t.Errorf("%s: got %s (error: %v), want the cause %q", src, e, err, cause)
		}
	}
}
