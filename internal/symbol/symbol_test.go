package symbol

import "testing"

func TestAKeyHasItsParts(t *testing.T) {
	for key, want := range map[string]Name{
		`x`:                         {Base: "x"},
		`\hat{\Sigma}_{0}^{*}'`:     {Accent: "hat", Base: `\Sigma`, Sub: "0", Sup: "*", Primes: 1},
		`\mathcal{L}_{x_{1}}`:       {Base: `\mathcal{L}`, Sub: "x_{1}"},
		`\bar{\mathbf{x}}''`:        {Accent: "bar", Base: `\mathbf{x}`, Primes: 2},
		`\mathrm{MSE}^{\mathrm{a}}`: {Base: `\mathrm{MSE}`, Sup: `\mathrm{a}`},
	} {
		if got := Of(key); got != want || got.Key() != key || Of(Grouped(key)) != want {
			t.Errorf("%s is %+v with the key %s, want %+v", key, got, got.Key(), want)
		}
	}
}

func TestRelatedNames(t *testing.T) {
	next := func(n Name) Name {
		term, ok := n.Term()
		if !ok {
			return n
		}
		term.Offset++
		return term.Name()
	}
	for _, c := range []struct {
		of        func(Name) Name
		key, want string
	}{
		{Name.Variable, `\hat{w}_{\mathrm{ML}}`, "w"}, {Name.Variable, "w^{*}", "w"}, {Name.Variable, `\bar{w}_{0}`, `\bar{w}_{0}`},
		{Name.Capital, `\phi`, `\Phi`}, {Name.Capital, `\mathbf{b}`, `\mathbf{B}`}, {Name.Capital, `\mathrm{abc}`, `\mathrm{abc}`},
		{Name.Mirrored, `\Sigma_{21}`, `\Sigma_{12}`}, {Name.Mirrored, "C^{x,y}", "C^{y,x}"},
		{next, "x_{k-1}", "x_{k}"}, {next, "x_{k}", "x_{k+1}"}, {next, "x_{1}", "x_{2}"}, {next, "x_{c}", "x_{c}"},
	} {
		if got := c.of(Of(c.key)).Key(); got != c.want {
			t.Errorf("%s gives %s, want %s", c.key, got, c.want)
		}
	}
}

func TestCapitals(t *testing.T) {
	for key, want := range map[string]bool{`\hat{\mathbf{X}}_{a}`: true, `\Sigma`: true, `\sigma_{X}`: false, `\mathrm{MSE}`: false} {
		if Of(key).IsCapital() != want {
			t.Errorf("%s: want %v", key, want)
		}
	}
}
