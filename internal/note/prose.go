package note

import (
	"html"
	"regexp"
	"strings"
)

// markup is what Markdown and reST wrap around words, each with a character that it must hold.
var markup = []struct {
	sign    string
	pattern *regexp.Regexp
	with    string
}{
	{">", regexp.MustCompile(`\n[ \t>]*>`), "\n"},
	{"!", regexp.MustCompile(`!\[[^\]]*\]\([^)]*\)|\[![A-Za-z]+\]`), ""},
	{"[", regexp.MustCompile(`\]\([^)]*\)|\[\^[^\]]*\]:?`), ""},
	{"<", regexp.MustCompile(`</?[a-zA-Z][^<>]*>`), " "},
	{"{", regexp.MustCompile(`\{[#.:][^{}]*\}|\{\{[^{}]*\}\}|\{%.*?%\}`), ""},
	{"@", regexp.MustCompile(`\\@ref\(([^)]*)\)|@(eq-[\w-]+)`), `\eqref{$1$2}`},
	{`\`, reference, `\eqref{$1}`},
	{`\`, regexp.MustCompile(`\\([^a-zA-Z])`), "$1"},
	{"_", regexp.MustCompile(`\b_+|_+\b`), ""},
	{"*", regexp.MustCompile(`\*+`), ""},
}

var reference = regexp.MustCompile(`\\(?:eq|auto|[cC])?ref\{([^{}]*)\}`)

func stripMarkup(text string) string {
	for _, m := range markup {
		if strings.Contains(text, m.sign) {
			text = m.pattern.ReplaceAllString(text, m.with)
		}
	}
	return html.UnescapeString(text)
}

func eqref(label string) string { return `\eqref{` + label + `}` }

// theorems gives the name of each theorem-like environment, and its common abbreviations.
var theorems = map[string]string{
	"theorem": "thm theo", "lemma": "lem", "proposition": "prp prop", "corollary": "cor coro",
	"definition": "def defn dfn defi", "example": "exm ex eg exampleblock examples", "exercise": "exr exer",
	"remark": "rem rmk", "solution": "sol soln answer", "problem": "prob question", "proof": "pf",
	"claim": "", "conjecture": "cnj", "fact": "", "property": "", "assumption": "",
}

var theoremNames = func() map[string]string {
	names := map[string]string{}
	for name, short := range theorems {
		for s := range set(name + " " + short) {
			names[s] = name
		}
	}
	return names
}()

// theoremIn returns the environment that a name such as "prf:lemma", "#thm-bayes" or "proof*" stands for, or "".
func theoremIn(name string) string {
	for word := range strings.FieldsSeq(strings.ToLower(name)) {
		word = strings.TrimPrefix(strings.Trim(word, "{}.#*"), "prf:")
		word, _, _ = strings.Cut(word, "-")
		if t := theoremNames[word]; t != "" {
			return t
		}
	}
	return ""
}
