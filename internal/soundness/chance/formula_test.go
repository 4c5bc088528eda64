package chance

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// A formula is some TeX with its value in a model.
type formula struct {
	tex   string
	value func(*model) float64
}

// written is f under another spelling.
func written(tex string, f formula) formula { return formula{tex, f.value} }

func symbol(name string) formula {
	return formula{name, func(m *model) float64 { return m.at[name] }}
}

func whole(n int) formula {
	return formula{strconv.Itoa(n), func(*model) float64 { return float64(n) }}
}

func applied(before string, a formula, after string, f func(float64) float64) formula {
	return formula{before + a.tex + after, func(m *model) float64 { return f(a.value(m)) }}
}

func joined(a formula, between string, b formula, f func(a, b float64) float64) formula {
	return formula{a.tex + between + b.tex, func(m *model) float64 { return f(a.value(m), b.value(m)) }}
}

func same(a formula) formula    { return a }
func bracket(a formula) formula { return written("("+a.tex+")", a) }
func neg(a formula) formula     { return applied("-", a, "", func(x float64) float64 { return -x }) }
func square(a formula) formula  { return applied("", a, "^2", func(x float64) float64 { return x * x }) }
func log(a formula) formula     { return applied(`\log `, a, "", math.Log) }

// function stands for an arbitrary one.
func function(a formula) formula {
	return applied("f(", a, ")", func(x float64) float64 { return math.Sin(3*x) + x })
}

func plus(a, b formula) formula {
	return joined(a, " + ", b, func(a, b float64) float64 { return a + b })
}

func minus(a, b formula) formula {
	return joined(a, " - ", b, func(a, b float64) float64 { return a - b })
}

func times(a formula, rest ...formula) formula {
	for _, b := range rest {
		a = joined(a, ` \, `, b, func(a, b float64) float64 { return a * b })
	}
	return a
}

func over(a, b formula) formula {
	quotient := joined(a, "}{", b, func(a, b float64) float64 { return a / b })
	return written(`\frac{`+quotient.tex+"}", quotient)
}

func list(names ...string) []string { return names }

func bar(of string, given []string) string {
	if len(given) == 0 {
		return of
	}
	return of + ` \mid ` + strings.Join(given, ", ")
}

func density(name string, of []string, given ...string) formula {
	return formula{name + "(" + bar(strings.Join(of, ", "), given) + ")", func(m *model) float64 {
		return m.mass(name, slices.Concat(of, given)) / m.mass(name, given)
	}}
}

func p(of string, given ...string) formula { return density("p", list(of), given...) }
func q(of string, given ...string) formula { return density("q", list(of), given...) }

func sumOver(name string, body formula) formula {
	return formula{`\sum_{` + name + "} " + body.tex, func(m *model) (sum float64) {
		for _, value := range m.values[name] {
			sum += m.with(map[string]float64{name: value}, body)
		}
		return sum
	}}
}

func integral(name string, body formula) formula {
	return written(`\int `+body.tex+` \, d`+name, sumOver(name, body))
}

// meanUnder is the mean over one variable that has some density.
func meanUnder(weight formula, name string, body formula) formula {
	return written(`\mathbb{E}_{`+weight.tex+`}\left[`+body.tex+`\right]`, sumOver(name, times(weight, body)))
}

func divergence(name string, a, b formula) formula {
	return written(`\mathrm{KL}(`+a.tex+` \| `+b.tex+")", meanUnder(a, name, log(over(a, b))))
}

func mean(a formula, given ...string) formula {
	return formula{`\mathbb{E}[` + bar(a.tex, given) + "]", func(m *model) float64 { return m.mean(a, given) }}
}

func covariance(a, b formula, given ...string) formula {
	return written(`\operatorname{Cov}(`+bar(a.tex+", "+b.tex, given)+")", minus(mean(times(a, b), given...), times(mean(a, given...), mean(b, given...))))
}

func variance(a formula, given ...string) formula {
	return written(`\operatorname{Var}(`+bar(a.tex, given)+")", covariance(a, a, given...))
}

func entropy(of []string, given ...string) formula {
	return written("H("+bar(strings.Join(of, ", "), given)+")", neg(mean(log(density("p", of, given...)))))
}

func mutual(a, b []string, given ...string) formula {
	ratio := over(density("p", slices.Concat(a, b), given...), times(density("p", a, given...), density("p", b, given...)))
	return written("I("+bar(strings.Join(a, ", ")+"; "+strings.Join(b, ", "), given)+")", mean(log(ratio)))
}

// An event is a formula that is 0 or 1.

func both(a, b formula) formula  { return joined(a, ` \cap `, b, math.Min) }
func anyOf(a, b formula) formula { return joined(a, ` \cup `, b, math.Max) }
func not(a formula) formula      { return applied("", a, "^c", func(x float64) float64 { return 1 - x }) }
func chanceOf(a formula) formula { return written("P("+a.tex+")", mean(a)) }
func given(a, b formula) formula {
	return written("P("+a.tex+` \mid `+b.tex+")", over(mean(both(a, b)), mean(b)))
}

// A run is the members of a family between two times, each a symbol or nothing, plus a number.
type run struct {
	family   string
	from, to time
}

type time struct {
	name string
	by   int
}

func (t time) String() string {
	switch {
	case t.name == "":
		return strconv.Itoa(t.by)
	case t.by > 0:
		return t.name + "+" + strconv.Itoa(t.by)
	case t.by < 0:
		return t.name + strconv.Itoa(t.by)
	}
	return t.name
}

func (t time) in(m *model) int { return int(m.at[t.name]) + t.by }

func one(family string, t time) run { return run{family, t, t} }

func (r run) String() string {
	if r.from == r.to {
		return r.family + "_{" + r.from.String() + "}"
	}
	return r.family + "_{" + r.from.String() + ":" + r.to.String() + "}"
}

func ofRuns(of []run, given ...run) formula {
	spelled := func(runs []run) (all []string) {
		for _, r := range runs {
			all = append(all, r.String())
		}
		return all
	}
	return formula{density("p", spelled(of), spelled(given)...).tex, func(m *model) float64 {
		members := func(runs []run) (all []string) {
			for _, r := range runs {
				for t := r.from.in(m); t <= r.to.in(m); t++ {
					all = append(all, member(r.family, t))
				}
			}
			return all
		}
		return density("p", members(of), members(given)...).value(m)
	}}
}

func sumOverMember(r run, body formula) formula {
	return formula{sumOver(r.String(), body).tex, func(m *model) float64 { return sumOver(member(r.family, r.from.in(m)), body).value(m) }}
}

// iterated is a sum or a product over an index, up to a symbol.
func iterated(command, index string, first int, last string, body formula) formula {
	return formula{command + "_{" + index + "=" + strconv.Itoa(first) + "}^{" + last + "} " + body.tex, func(m *model) float64 {
		sum, product := 0.0, 1.0
		for i := float64(first); i <= m.at[last]; i++ {
			term := m.with(map[string]float64{index: i}, body)
			sum, product = sum+term, product*term
		}
		return map[string]float64{`\sum`: sum, `\prod`: product}[command]
	}}
}
