// Package symbol gives the name of a symbol its parts.
//
// Expressions and tables identify a symbol by its key, which is canonical TeX such as \hat{\Sigma}_{0}^{*}.
// This is the only package that knows how a key is put together.
package symbol

import (
	"regexp"
	"slices"
	"strings"
)

// A Name is a base with its accent and labels.
type Name struct {
	// Accent is the outermost one, such as hat or bar.
	Accent string
	// Base is the TeX under the accent: x, \Sigma, \mathcal{L} or \mathrm{MSE}.
	Base     string
	Sub, Sup string
	Primes   int
}

var fonts = []string{"mathrm", "mathbf", "boldsymbol", "mathcal", "mathbb"}

// Of returns the name that has this key.
func Of(key string) Name {
	var n Name
	key = Ungrouped(key)
	end := outside(key)
	n.Base, key = key[:end], key[end:]
	if command, inner, ok := split(n.Base); ok && !slices.Contains(fonts, command) {
		n.Accent, n.Base = command, inner
	}
	for key != "" {
		end := 1 + outside(key[1:])
		switch script := Ungrouped(key[1:end]); key[0] {
		case '_':
			n.Sub += script
		case '^':
			n.Sup += script
		default:
			n.Primes++
		}
		key = key[end:]
	}
	return n
}

// outside returns the offset of the first _, ^ or prime that no braces enclose, or the length of text.
func outside(text string) int {
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case depth == 0 && (c == '_' || c == '^' || c == '\''):
			return i
		}
	}
	return len(text)
}

// split takes \command{inner} apart.
func split(text string) (command, inner string, ok bool) {
	command, inner, ok = strings.Cut(text, "{")
	if !ok || !strings.HasPrefix(command, `\`) || !strings.HasSuffix(inner, "}") {
		return "", "", false
	}
	return command[1:], inner[:len(inner)-1], true
}

// Key returns the canonical TeX of n.
func (n Name) Key() string {
	key := n.Base
	if n.Accent != "" {
		key = `\` + n.Accent + "{" + key + "}"
	}
	if n.Sub != "" {
		key += "_{" + n.Sub + "}"
	}
	if n.Sup != "" {
		key += "^{" + n.Sup + "}"
	}
	return key + strings.Repeat("'", n.Primes)
}

// Grouped returns the key that a family has beside a symbol of the same name. It prints the same.
func Grouped(key string) string { return "{" + key + "}" }

// Ungrouped undoes Grouped, and leaves any other key as it is.
func Ungrouped(key string) string {
	if len(key) > 1 && key[0] == '{' && key[len(key)-1] == '}' {
		return key[1 : len(key)-1]
	}
	return key
}

// Letter returns the letter or word of n, without typeface, accents and labels.
func (n Name) Letter() string {
	text := n.Base
	for {
		_, inner, ok := split(text[:outside(text)])
		if !ok {
			return text[:outside(text)]
		}
		text = inner
	}
}

// DiffersInTypeface reports whether n and m are one name but for the typeface of its letter.
func (n Name) DiffersInTypeface(m Name) bool {
	differs := n.Base != m.Base && n.Letter() == m.Letter()
	n.Base = m.Base
	return differs && n == m
}

// IsWord reports whether n is an upright name, such as MSE.
func (n Name) IsWord() bool { return strings.HasPrefix(n.Base, `\mathrm{`) }

// IsBlackboard reports whether n is in the typeface of ℝ.
func (n Name) IsBlackboard() bool { return strings.HasPrefix(n.Base, `\mathbb{`) }

// IsGreek reports whether the letter of n is not a Latin one.
func (n Name) IsGreek() bool { return strings.HasPrefix(n.Letter(), `\`) }

// IsCapital reports whether n is a capital letter, Latin or Greek.
func (n Name) IsCapital() bool {
	letter := strings.TrimPrefix(n.Letter(), `\`)
	return letter != "" && 'A' <= letter[0] && letter[0] <= 'Z' && !n.IsWord()
}

// Capital returns n with a capital for its letter: the X whose rows are the xᵢ.
func (n Name) Capital() Name {
	const small, capitals = "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	if at := strings.Index(small, n.Base); len(n.Base) == 1 && at >= 0 {
		n.Base = capitals[at : at+1]
	} else if letter := n.Letter(); letter != "" && !n.IsWord() && !n.IsCapital() {
		first := len(letter) - len(strings.TrimPrefix(letter, `\`)) + 1
		at := strings.LastIndex(n.Base, letter)
		n.Base = n.Base[:at] + strings.ToUpper(letter[:min(first, len(letter))]) + n.Base[at+min(first, len(letter)):]
	}
	return n
}

// Variable returns the variable of which n is the best value: w for ŵ, w* and w_ML. Any other name is its own.
func (n Name) Variable() Name {
	isLabel := func(script string) bool {
		return slices.Contains([]string{"*", `\star`, `\ast`, "ML", "MLE", "MAP"}, script) || strings.HasPrefix(script, `\mathrm{`)
	}
	if slices.Contains([]string{"hat", "widehat", "tilde"}, n.Accent) {
		n.Accent = ""
	}
	if isLabel(n.Sub) {
		n.Sub = ""
	}
	if isLabel(n.Sup) {
		n.Sup = ""
	}
	return n
}

// Block returns the row and column marks of a name such as Σ₁₂ or C_xy.
func (n Name) Block() (row, column string, ok bool) {
	marks := strings.ReplaceAll(n.Sub+n.Sup, ",", "")
	if len(marks) < 2 || marks[0] == '\\' {
		return "", "", false
	}
	return marks[:len(marks)/2], marks[len(marks)/2:], true
}

// Mirrored returns Σ₁₂ for Σ₂₁. It is meant for a name that has a Block.
func (n Name) Mirrored() Name {
	row, column, _ := n.Block()
	script := &n.Sub
	if n.Sub == "" {
		script = &n.Sup
	}
	if strings.Contains(*script, ",") {
		column += ","
	}
	*script = column + row
	return n
}

var scriptToken = regexp.MustCompile(`\\(mathrm|text)\{[^}]*\}|\\[a-zA-Z]+|[a-zA-Z]'*`)

// IsLabelledBy reports whether a symbol stands in a script of n, as k does in x_{k+1}.
func (n Name) IsLabelledBy(key string) bool {
	inner := Of(n.Base)
	return slices.Contains(scriptToken.FindAllString(n.Sub+" "+n.Sup+" "+inner.Sub+" "+inner.Sup, -1), key)
}
