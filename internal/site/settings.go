// Package site reads what the settings of a site generator say: its macros, the files that it draws in,
// and its table of contents. Settings that are programs are read as text, and never run.
package site

import (
	"fmt"
	"regexp"
	"strings"
)

// Settings are what one file of settings, or one page's front matter, says about mathematics.
type Settings struct {
	Sources []Source
	// MathRole is set if the default role of reStructuredText is math.
	MathRole bool
}

// A Source is one place that macros come from.
type Source struct {
	Kind Kind
	Text string
}

// A Kind says what the text of a Source is.
type Kind int

const (
	// TeX is part of a preamble.
	TeX Kind = iota
	// Markup is Markdown or HTML.
	Markup
	// File is a path.
	File
)

func (s *Settings) add(kind Kind, text string) { s.Sources = append(s.Sources, Source{kind, text}) }

var (
	macroName = regexp.MustCompile(`^\\?([a-zA-Z]+)$`)
	parameter = regexp.MustCompile(`(?:^|[^\\])#([1-9])`)
	digit     = regexp.MustCompile(`^\d$`)
	// extension matches the name by which MathJax loads a package.
	extension   = regexp.MustCompile(`^\[tex\]/(\w+)$`)
	definesTeX  = regexp.MustCompile(`\\(?:(?:re)?newcommand|providecommand|[egx]?def|let|Declare\w+|NewDocumentCommand|usepackage|input)\b`)
	defaultRole = regexp.MustCompile(`(?m)^\s*\.\. default-role:: math\b`)
)

// addMacro takes one entry of a table of MathJax or KaTeX: a body, and perhaps a count of arguments and a default.
func (s *Settings) addMacro(key string, values []string) {
	name := macroName.FindStringSubmatch(key)
	if name == nil || len(values) == 0 {
		return
	}
	count, options := "0", ""
	for _, p := range parameter.FindAllStringSubmatch(values[0], -1) { // KaTeX gives no count
		count = max(count, p[1])
	}
	if len(values) > 1 && digit.MatchString(values[1]) {
		count = max(count, values[1])
	}
	if count != "0" {
		if options = "[" + count + "]"; len(values) > 2 {
			options += "[" + values[2] + "]"
		}
	}
	s.add(TeX, fmt.Sprintf(`\newcommand{\%s}%s{%s}`, name[1], options, values[0]))
}

// addString takes a string that is in no table, for what it may hold.
func (s *Settings) addString(text string) {
	s.MathRole = s.MathRole || defaultRole.MatchString(text)
	switch name, trimmed := extension.FindStringSubmatch(text), strings.TrimSpace(text); {
	case name != nil:
		s.add(TeX, `\usepackage{`+name[1]+"}")
	case strings.Contains(text, "<script") || definesTeX.MatchString(text) && strings.ContainsAny(trimmed[:1], "<`"):
		s.add(Markup, text)
	case definesTeX.MatchString(text):
		s.add(TeX, text)
	}
}
