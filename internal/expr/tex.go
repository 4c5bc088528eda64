package expr

import (
	"cmp"
	"strings"
)

// TeX returns e as LaTeX that needs amsmath and amssymb at most, and that reads back as e.
func TeX(e *Expr) string { return printer{texStyle}.at(e, loosest) }

// A style is how one output form spells what the printer lays out.
type style struct {
	name func(e *Expr) string
	// command spells a TeX command that takes no argument, and word an upright name.
	command, word func(string) string
	sub, sup      func(base, script string) string
	// stack sets one printed thing over another. It is nil where a fraction has to be written with a slash.
	stack   func(command, above, below string) string
	bracket func(open, inner, closing string) string
	table   func(kind string, rows [][]string) string
	root    func(inner string) string
}

var texStyle = style{
	name:    func(e *Expr) string { return cmp.Or(e.Spelling, e.Name) },
	command: func(c string) string { return c },
	word: func(w string) string {
		if strings.Contains(" log exp det sin cos tan tanh max min lim ", " "+w+" ") {
			return `\` + w
		}
		return `\operatorname{` + w + "}"
	},
	sub: func(base, script string) string {
		if scripted(base, '_') {
			base = "{" + base + "}"
		}
		return base + "_{" + script + "}"
	},
	sup: func(base, script string) string {
		if scripted(base, '^') {
			base = "(" + base + ")"
		}
		return base + "^{" + script + "}"
	},
	stack: func(command, above, below string) string { return command + "{" + above + "}{" + below + "}" },
	bracket: func(open, inner, closing string) string {
		if strings.Contains(inner, `\frac`) || strings.Contains(inner, `\sum`) || strings.Contains(inner, `\left`) || strings.Contains(inner, `\begin`) || open == "|" || open == `\|` {
			return `\left` + open + " " + inner + ` \right` + closing
		}
		if len(open) > 2 {
			open += " "
		}
		return open + inner + closing
	},
	table: func(kind string, rows [][]string) string {
		lines := make([]string, len(rows))
		for i, row := range rows {
			lines[i] = strings.Join(row, " & ")
		}
		return `\begin{` + kind + "} " + strings.Join(lines, ` \\ `) + ` \end{` + kind + "}"
	},
	root: func(inner string) string { return `\sqrt{` + inner + "}" },
}

// scripted reports whether the TeX text, one atom, already ends in this kind of script.
func scripted(text string, mark byte) bool {
	depth := 0
	for i := len(text) - 1; i >= 0; i-- {
		switch c := text[i]; {
		case c == '}':
			depth++
		case c == '{':
			depth--
		case depth > 0:
		case c == mark || c == '\'' && mark == '^':
			return true
		case c == ')' || c == ']' || c == '|' || strings.HasSuffix(text[:i+1], `\end`):
			return false
		}
	}
	return false
}
