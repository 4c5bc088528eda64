package expr

import (
	"cmp"
	"hash/maphash"
	"strings"
	shared "sync/atomic"

	"github.com/mathvet/mathvet/internal/tex"
)

// Unicode returns e as plain text for a terminal: Σ₀⁻¹ μ₀.
func Unicode(e *Expr) string { return printer{unicodeStyle}.at(e, loosest) }

// UnicodeName returns a symbol's TeX name as plain text.
func UnicodeName(name string) string {
	if len(name) == 1 || tex.Glyphs[name] != "" {
		return cmp.Or(tex.Glyphs[name], name)
	}
	slot := &shownNames[maphash.String(nameSeed, name)%uint64(len(shownNames))]
	known := slot.Load()
	if known == nil || known.name != name {
		known = &shownName{name, glyphsOfName(name)}
		slot.Store(known)
	}
	return known.shown
}

// shownNames remembers some recent names, since each would have to be parsed, and the same few are asked for again and again.
var (
	shownNames [1024]shared.Pointer[shownName]
	nameSeed   = maphash.MakeSeed()
)

type shownName struct{ name, shown string }

func glyphsOfName(name string) string {
	f := tex.Parse(name, 0, tex.NewMacros())
	if len(f.Statements) != 1 || len(f.Statements[0].Sides) != 1 || f.Statements[0].Sides[0].Err != nil {
		return name
	}
	return glyphs(f.Statements[0].Sides[0])
}

var unicodeStyle = style{
	name:    func(e *Expr) string { return cmp.Or(plainCommands[e.Name], UnicodeName(e.Name)) },
	command: func(c string) string { return cmp.Or(plainCommands[c], tex.Glyphs[c], c) },
	word:    func(w string) string { return w },
	sub:     func(base, script string) string { return base + shifted(script, "_", lowered) },
	sup:     func(base, script string) string { return base + shifted(script, "^", raised) },
	bracket: func(open, inner, closing string) string {
		return cmp.Or(tex.Glyphs[open], open) + inner + cmp.Or(tex.Glyphs[closing], closing)
	},
	table: func(_ string, rows [][]string) string {
		lines := make([]string, len(rows))
		for i, row := range rows {
			lines[i] = strings.Join(row, ", ")
		}
		return "[" + strings.Join(lines, "; ") + "]"
	},
	root: func(inner string) string { return "√(" + inner + ")" },
}

var plainCommands = map[string]string{
	"-": "−", `\mid`: "|", `\,`: " ", `\mathbf{1}`: "𝟙", `\text{const}`: "const", `\text{otherwise}`: "otherwise", `\mathbb{E}`: "E", `\mathcal{N}`: "N",
	`\mathbb{R}`: "ℝ",
}

var (
	lowered = runeMap("0123456789+-−=()aehijklmnoprstuvx,", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ,")
	raised  = runeMap("0123456789+-−()⊤TNMDijkmntd*†", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ᵀᵀᴺᴹᴰⁱʲᵏᵐⁿᵗᵈ*†")
	// combining holds the mark that follows a letter for each accent.
	combining = map[string]string{"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303", "dot": "\u0307", "ddot": "\u0308", "check": "\u030c"}
)

func runeMap(from, to string) map[rune]rune {
	m, targets := map[rune]rune{}, []rune(to)
	for i, r := range []rune(from) {
		m[r] = targets[i]
	}
	return m
}

// shifted returns a script in small characters if all exist, and otherwise after its mark.
func shifted(script, mark string, small map[rune]rune) string {
	var out []rune
	for _, r := range strings.ReplaceAll(script, " ", "") {
		if small[r] == 0 {
			if len([]rune(script)) > 1 {
				return mark + "(" + script + ")"
			}
			return mark + script
		}
		out = append(out, small[r])
	}
	return string(out)
}

func glyphs(n *tex.Node) string {
	var inner string
	for _, a := range n.Args {
		inner += glyphs(a)
	}
	switch n.Kind {
	case tex.Accent:
		return inner + combining[n.Text]
	case tex.Script:
		if n.Sub != nil {
			inner += shifted(glyphs(n.Sub), "_", lowered)
		}
		if n.Sup != nil {
			inner += shifted(glyphs(n.Sup), "^", raised)
		}
		return inner + strings.Repeat("′", n.Primes)
	}
	return cmp.Or(tex.Glyphs[n.Text], n.Text) + inner + cmp.Or(tex.Glyphs[n.Close], n.Close)
}

// UnicodeNames lists names, parted by commas.
func UnicodeNames(names []string) string {
	shown := make([]string, len(names))
	for i, name := range names {
		shown[i] = UnicodeName(name)
	}
	return strings.Join(shown, ", ")
}
