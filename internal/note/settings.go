package note

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
)

// Site settings are JavaScript, JSON, Python or YAML. They are never run: a table of macros
// looks much the same in all four, and is read as text.
const quoted = `r?"(?:[^"\\\n]|\\.)*"|r?'(?:[^'\\\n]|\\.)*'`

var (
	macroTable = regexp.MustCompile(`(?m)(?:\b|_)(?:[mM]acros["'\]]*[ \t]*[:=]|math:[ \t]*\r?$)`)
	// macroEntry matches name: "body", or name: ["body", arguments, "default"].
	macroEntry = regexp.MustCompile(`^(?:[\s,]|(?:#|//).*\n)*r?["']?\\{0,2}([a-zA-Z]+)["']?\s*:\s*` +
		`(?:(` + quoted + `)|\[\s*(` + quoted + `)\s*(?:,\s*["']?(\d)["']?\s*)?(?:,\s*(` + quoted + `)\s*)?,?\s*\]` +
		`|-\s+(` + quoted + `|\\.*)\s+-\s+(\d)|(\\.*))`)
	parameter = regexp.MustCompile(`#[1-9]`)
)

// SiteMacros returns, as \newcommand lines, the macros that MathJax, KaTeX, Sphinx or MyST settings define.
func SiteMacros(settings string) string {
	var tex strings.Builder
	read := 0
	for _, at := range macroTable.FindAllStringIndex(settings, maxNesting) {
		if at[0] < read {
			continue
		}
		rest := strings.TrimLeft(settings[at[1]:], " \t\r\n")
		rest, braced := strings.CutPrefix(rest, "{")
		for {
			e := macroEntry.FindStringSubmatch(rest[:min(len(rest), 2000)])
			if e == nil {
				break
			}
			rest = rest[len(e[0]):]
			body, count := unquote(e[2]+e[3]+e[6]+e[8], !braced), e[4]+e[7]
			if !balanced(body) || !braced && !strings.ContainsAny(body, `\^_`) {
				continue
			}
			for _, p := range parameter.FindAllString(body, -1) { // KaTeX gives no count
				count = max(count, p[1:])
			}
			fmt.Fprintf(&tex, `\newcommand{\%s}`, e[1])
			if count != "" {
				fmt.Fprintf(&tex, "[%s]", count)
			}
			if e[5] != "" {
				fmt.Fprintf(&tex, "[%s]", unquote(e[5], !braced))
			}
			fmt.Fprintf(&tex, "{%s}\n", body)
		}
		read = len(settings) - len(rest)
	}
	return tex.String()
}

// unquote returns the value of a string literal. In YAML, single quotes keep backslashes.
func unquote(literal string, yaml bool) string {
	switch {
	case literal[0] == '\\':
		return strings.TrimSpace(literal)
	case literal[0] == 'r':
		return literal[2 : len(literal)-1]
	case literal[0] == '\'' && yaml:
		return literal[1 : len(literal)-1]
	}
	if s, err := strconv.Unquote(literal); err == nil && !strings.ContainsAny(s, "\a\b\f\r\t\v") {
		return s
	}
	return strings.ReplaceAll(literal[1:len(literal)-1], `\\`, `\`)
}

// balanced reports whether braces match, so that one bad macro cannot swallow the next.
func balanced(tex string) bool {
	depth := 0
	for i := 0; i < len(tex) && depth >= 0; i++ {
		switch tex[i] {
		case '\\':
			i++
		case '{':
			depth++
		case '}':
			depth--
		}
	}
	return depth == 0
}

func settingsPart(settings string, at source.Span) []Part {
	if !strings.Contains(settings, "acros") && !strings.Contains(settings, "math:") {
		return nil
	}
	if tex := SiteMacros(settings); tex != "" {
		return []Part{{Kind: Macros, Text: tex, Span: at}}
	}
	return nil
}
