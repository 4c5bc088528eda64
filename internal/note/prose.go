package note

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/tex"
)

// markup is what Markdown and reST wrap around words, each with a character that it must hold.
var markup = []struct {
	sign    string
	pattern *regexp.Regexp
	with    string
}{
	{">", regexp.MustCompile(`\n[ \t>]*>`), "\n"},
	{"!", regexp.MustCompile(`!\[[^\]]*\]\([^)]*\)|\[![A-Za-z]+\]`), ""},
	{"[", regexp.MustCompile(`\[[^\[\]]*\]\(#((?:eq|equation)[:_-][^()\s]*)\)|\[\]\(#([^()\s]*)\)`), `\eqref{$1$2}`},
	{"[", regexp.MustCompile(`\[([^\[\]]*)\](?:\([^)]*\)|\[[^\[\]]*\])|(?m)^\[[^\]^]+\]: +\S+ *$|\[\^[^\]]*\]:?`), "$1"},
	{"<", regexp.MustCompile(`</?[a-zA-Z][^<>]*>`), " "},
	{"{", regexp.MustCompile(`\{[#.:][^{}]*\}|\{\{[^{}]*\}\}|\{%.*?%\}`), ""},
	{"@", regexp.MustCompile(`\\@ref\(([^)]*)\)`), `\eqref{$1}`},
	{"@", regexp.MustCompile(`\[-?@[eE](q[:-][\w:-]*\w)\]|@[eE](q[:-][\w:-]*\w)`), `\eqref{e$1$2}`},
	{`\`, reference, `\eqref{$1}`},
	{`\`, regexp.MustCompile(`\\([^a-zA-Z])`), "$1"},
	{"_", regexp.MustCompile(`\b_+|_+\b`), ""},
	{"\x00", regexp.MustCompile("\x00+"), ""},
	{"*", regexp.MustCompile(`\*+`), ""},
}

var reference = regexp.MustCompile(`\\(?:eq|auto|[cCv]|labelc)?ref\{([^{}]*)\}`)

func stripMarkup(text string) string {
	for _, m := range markup {
		if strings.Contains(text, m.sign) {
			text = m.pattern.ReplaceAllString(text, m.with)
		}
	}
	return html.UnescapeString(text)
}

func eqref(label string) string { return `\eqref{` + label + `}` }

// eqrefs returns a reference to each label of a list.
func eqrefs(labels string) string {
	list := strings.Split(labels, ",")
	for i, label := range list {
		list[i] = eqref(strings.TrimSpace(label))
	}
	return strings.Join(list, ", ")
}

var commandName = regexp.MustCompile(`\\[a-zA-Z]+`)

// holdsTeX reports whether prose has a command that belongs in a formula.
func holdsTeX(prose string) bool {
	return strings.Contains(prose, `\`) && slices.ContainsFunc(commandName.FindAllString(prose, -1), tex.IsMathOnly)
}
