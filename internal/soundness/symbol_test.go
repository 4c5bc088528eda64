package soundness

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// A symbol is one that a note may use, with the words that introduce it and values that keep to them.
type symbol struct {
	name string
	shape
	// words follow "Let $A \in \mathbb{R}^{…}$", unless the symbol has a sentence of its own.
	words, sentence string
	// needs names the symbols that the words mention.
	needs  []string
	family bool
	// draw is nil if any value will do.
	draw func(*instance, shape) matrix
}

var (
	dd     = shape{'d', 'd'}
	column = shape{'d', '1'}
)

// symbols lists each symbol after those that it needs.
var symbols []symbol

func init() {
	symbols = []symbol{
		{name: "a", shape: scalar}, {name: "b", shape: scalar},
		{name: `\lambda`, shape: scalar, words: " be positive", draw: definite},
		{name: "u", shape: column}, {name: "v", shape: column},
		{name: "y", shape: shape{'n', '1'}}, {name: "z", shape: shape{'k', '1'}},
		{name: "A", shape: dd}, {name: "B", shape: dd},
		{name: "C", shape: shape{'n', 'n'}}, {name: "K", shape: shape{'k', 'k'}},
		{name: "U", shape: shape{'d', 'n'}}, {name: "V", shape: shape{'n', 'd'}},
		{name: "W", shape: shape{'n', 'k'}}, {name: "Z", shape: shape{'k', 'd'}},
		{name: "w", shape: scalar, family: true}, {name: "x", shape: column, family: true},
		{name: "S", shape: dd, words: " be symmetric positive definite", draw: definite},
		{name: "R", shape: shape{'n', 'n'}, words: " be symmetric positive definite", draw: definite},
		{name: "M", shape: dd, words: " be symmetric", draw: symmetric},
		{name: "D", shape: dd, words: " be diagonal", draw: diagonalOnly},
		{name: "Q", shape: dd, words: " be orthogonal", draw: orthonormal},
		{name: "G", shape: shape{'d', 'm'}, words: `. Assume $G^\top G = I_m$`, draw: orthonormal},
		{name: "P", shape: dd, words: " be idempotent", draw: idempotent},
		{name: "F", shape: dd, words: ". Assume $F v = a v$", needs: []string{"v", "a"}, draw: withEigenvector},
		{name: `\bar{x}`, shape: column, sentence: `Define $\bar{x} = \frac{1}{N} \sum_{i=1}^N x_i$.`, needs: []string{"x"}, draw: mean},
	}
}

func symbolNamed(name string) symbol {
	return symbols[slices.IndexFunc(symbols, func(s symbol) bool { return s.name == name })]
}

func named(name string) *term { return member(name, "") }

func member(name, index string) *term {
	return &term{op: opSymbol, shape: symbolNamed(name).shape, name: name, index: index}
}

func (s symbol) introduction() string {
	space := fmt.Sprintf(`\mathbb{R}^{%c \times %c}`, s.rows, s.cols)
	if s.shape == scalar {
		space = `\mathbb{R}`
	} else if s.cols == '1' {
		space = fmt.Sprintf(`\mathbb{R}^%c`, s.rows)
	}
	switch {
	case s.sentence != "":
		return s.sentence
	case s.family:
		return fmt.Sprintf(`Let $%s_i \in %s$ for $i = 1, \dots, N$.`, s.name, space)
	}
	return fmt.Sprintf(`Let $%s \in %s$%s.`, s.name, space, s.words)
}

// note returns a Markdown note that introduces the symbols of c, and states c on its last line.
func (c equation) note() string {
	used := map[string]bool{}
	for _, t := range append(c.left.nodes(), c.right.nodes()...) {
		if used[t.name] = true; t.op == opSymbol {
			for _, name := range symbolNamed(t.name).needs {
				used[name] = true
			}
		}
		used["N"] = used["N"] || t.op == opSum || used["x"]
	}
	var b strings.Builder
	if used["N"] {
		b.WriteString("Let $N$ be a positive integer.\n")
	}
	for _, s := range symbols {
		if used[s.name] {
			b.WriteString(s.introduction() + "\n")
		}
	}
	return fmt.Sprintf("%sThen\n\n$$%s = %s.$$\n", &b, c.left, c.right)
}

func symmetric(in *instance, s shape) matrix {
	a := in.draw(s.rows, s.rows)
	return a.plus(a.transposed())
}

func definite(in *instance, s shape) matrix {
	a := in.draw(s.rows, s.rows)
	return a.times(a.transposed()).plus(eye(len(a)))
}

func diagonalOnly(in *instance, s shape) matrix {
	a := in.draw(s.rows, '1')
	return diagonal(len(a), func(i int) *big.Rat { return a[i][0] })
}

// orthonormal takes the first columns of a Cayley transform, times a reflection half of the time.
func orthonormal(in *instance, s shape) matrix {
	a := in.draw(s.rows, s.rows)
	skew, one := a.minus(a.transposed()), eye(len(a))
	q := one.minus(skew).times(in.invert(one.plus(skew)))
	q[0] = q[:1].scaled(rat(1 - 2*in.random.IntN(2)))[0]
	return q.transposed()[:in.sizes[s.cols]].transposed()
}

// idempotent draws an oblique projection.
func idempotent(in *instance, s shape) matrix {
	a, b := in.draw(s.rows, 'm'), in.draw('m', s.rows)
	return a.times(in.invert(b.times(a))).times(b)
}

// withEigenvector corrects a random F along v, so that Fv = av.
func withEigenvector(in *instance, s shape) matrix {
	f, v := in.draw(s.rows, s.cols), in.value("v", 0)
	gap := v.times(in.value("a", 0)).minus(f.times(v))
	return f.plus(gap.times(in.invert(v.transposed().times(v))).times(v.transposed()))
}

func mean(in *instance, _ shape) matrix {
	total := in.value("x", 1)
	for i := 2; i <= in.sizes['N']; i++ {
		total = total.plus(in.value("x", i))
	}
	return total.scaled(big.NewRat(1, int64(in.sizes['N'])))
}
