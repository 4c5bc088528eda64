package note

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var (
	hasDelimiters = regexp.MustCompile(`\$\$|\$[^$\n]*[\\^_][^$\n]*\$|(?:^|[^\\])\\[(\[]`)
	rowGap        = regexp.MustCompile(`^\[[\d.-]+[a-z]{2}\]`)

	// operatorNames are drawn as they are spelled.
	operatorNames = set(`ln log lg exp sin cos tan cot sec csc sinh cosh tanh arcsin arccos arctan det dim ker deg gcd
		lim liminf limsup max min sup inf arg argmax argmin Pr mod`)
	// undrawn commands have an argument that leaves no glyph in the formula.
	undrawn = set("label color textcolor hspace vspace")
	// fences are the brackets that an environment draws.
	fences = map[string]string{"pmatrix": "()", "bmatrix": "[]", "vmatrix": "||"}
)

// drawn gives the glyphs of commands. One that is not here draws nothing that glyph counts.
var drawn = func() map[string]string {
	table := map[string]string{}
	for entry := range strings.FieldsSeq(`
		alpha:α beta:β gamma:γ delta:δ epsilon:ε varepsilon:ε zeta:ζ eta:η theta:θ vartheta:θ iota:ι kappa:κ lambda:λ
		mu:μ nu:ν xi:ξ pi:π varpi:π rho:ρ varrho:ρ sigma:σ varsigma:ς tau:τ upsilon:υ phi:φ varphi:φ chi:χ psi:ψ omega:ω
		Gamma:Γ Delta:Δ Theta:Θ Lambda:Λ Xi:Ξ Pi:Π Sigma:Σ Upsilon:Υ Phi:Φ Psi:Ψ Omega:Ω
		ell:l hbar:ħ R:R N:N Z:Z Re:R Im:I mid:| vert:| lvert:| rvert:| lbrack:[ rbrack:] prime:' ast:*
		binom:() dbinom:() tbinom:() choose:() coloneqq:= bmod:mod pmod:(mod) tag:()`) {
		name, glyphs, _ := strings.Cut(entry, ":")
		table[name] = glyphs
	}
	return table
}()

// signs are the glyphs besides letters and digits that TeX and its rendering both show.
var signs = map[rune]rune{
	'(': '(', ')': ')', '[': '[', ']': ']', '=': '=', '+': '+', '!': '!', '≔': '=',
	'-': '-', '−': '-', '|': '|', '∣': '|', '\'': '\'', '′': '\'', '*': '*', '∗': '*',
}

// glyph returns the plain form of a character that is compared, or 0. Accents and large operators are not.
func glyph(c rune) rune {
	if s := signs[c]; s != 0 {
		return s
	}
	if !unicode.In(c, unicode.Lu, unicode.Ll, unicode.Nd) {
		return 0
	}
	if c >= utf8.RuneSelf {
		c, _ = utf8.DecodeRuneInString(norm.NFKC.String(string(c)))
	}
	return c
}

func skeleton(text string) string {
	return strings.Map(func(c rune) rune {
		if g := glyph(c); g != 0 {
			return g
		}
		return -1
	}, text)
}
