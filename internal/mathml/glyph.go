package mathml

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mathvet/mathvet/internal/tex"
)

var (
	// glyphs holds the characters that differ from tex.Glyphs or from their source.
	glyphs  = map[string]string{"-": "−", "*": "∗", "'": "′", `\cdot`: "⋅", ":=": "≔", "=:": "≕", `\phi`: "ϕ", `\varphi`: "φ", `\epsilon`: "ϵ"}
	accents = map[string]string{
		"hat": "ˆ", "bar": "¯", "tilde": "˜", "dot": "˙", "ddot": "¨", "check": "ˇ", "breve": "˘", "mathring": "˚", "vec": "→", "acute": "´", "grave": "`",
		"dddot": "…", "ddddot": "….", "overleftarrow": "←", "overleftrightarrow": "↔", "utilde": "˷", "slashed": "/", "overparen": "⌢",
	}
	// ordinary operators are spaced as letters are.
	ordinary    = strings.Fields(`\infty \partial \nabla \top \dagger \dots \vdots \ddots \emptyset / .`)
	takesLimits = strings.Fields("lim max min sup inf argmax argmin")
)

func operator(text string) string {
	switch {
	case slices.Contains(ordinary, text):
		return leaf(`mi mathvariant="normal"`, glyph(text))
	case text == "|" || text == `\|`:
		return leaf(`mo stretchy="false" lspace=".2em" rspace=".2em"`, glyph(text))
	}
	return leaf(`mo stretchy="false"`, glyph(text))
}

func letter(n *tex.Node) string {
	text := glyph(n.Text)
	if n.Font == tex.Upright || n.Font == tex.Italic && strings.ContainsFunc(text, isGreekCapital) {
		return leaf(`mi mathvariant="normal"`, text)
	}
	return leaf("mi", styled(text, n.Font))
}

func isGreekCapital(r rune) bool { return unicode.Is(unicode.Greek, r) && unicode.IsUpper(r) }

// An alphabet maps the characters from first to last to those from start on.
type alphabet struct{ first, last, start rune }

// MathML Core has no typefaces, only Unicode's mathematical alphabets. Their gaps are in older blocks.
var (
	alphabets = map[tex.Font][]alphabet{
		tex.Bold:         {{'A', 'Z', '𝐀'}, {'a', 'z', '𝐚'}, {'0', '9', '𝟎'}, {'Α', 'Ω', '𝚨'}, {'α', 'ω', '𝜶'}},
		tex.Blackboard:   {{'A', 'Z', '𝔸'}, {'a', 'z', '𝕒'}, {'0', '9', '𝟘'}},
		tex.Calligraphic: {{'A', 'Z', '𝒜'}},
	}
	exceptions = map[tex.Font]map[rune]rune{
		tex.Bold:         {'ϕ': '𝝓', 'ϵ': '𝝐'},
		tex.Blackboard:   {'C': 'ℂ', 'H': 'ℍ', 'N': 'ℕ', 'P': 'ℙ', 'Q': 'ℚ', 'R': 'ℝ', 'Z': 'ℤ'},
		tex.Calligraphic: {'B': 'ℬ', 'E': 'ℰ', 'F': 'ℱ', 'H': 'ℋ', 'I': 'ℐ', 'L': 'ℒ', 'M': 'ℳ', 'R': 'ℛ'},
	}
)

func styled(text string, font tex.Font) string {
	return strings.Map(func(r rune) rune {
		if to, ok := exceptions[font][r]; ok {
			return to
		}
		for _, a := range alphabets[font] {
			if a.first <= r && r <= a.last {
				return a.start + r - a.first
			}
		}
		return r
	}, text)
}
