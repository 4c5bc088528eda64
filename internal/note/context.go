package note

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
	"github.com/mathvet/mathvet/internal/tex/macro"
)

// A Context is what a file takes from the course around it. The zero Context is a file on its own.
type Context struct {
	// State passes from file to file, and each may change it.
	State *State
	// Files, if set, follows includes. A reader opens no file itself.
	Files Files
	// Preamble is set if the file comes before \begin{document}, where only definitions count.
	Preamble bool
	// Skim is set if the file is read only for what it does to State.
	Skim bool

	quoting int
}

// State is what earlier text leaves in force.
type State struct {
	Macros *macro.Scope
	// MathRole is set if the default role of reStructuredText is math.
	MathRole bool
}

// Files is the course, as the file that is being read sees it.
type Files interface {
	// Include reads another file in this context, at once.
	Include(Include, Context) error
	Exists(name string) bool
}

// An Include names another file, as written.
type Include struct {
	Path string
	Span source.Span
	Kind IncludeKind
	// Optional is set where the file may well be absent, as a package of the TeX installation is.
	Optional bool
}

// An IncludeKind says where a file is looked for.
type IncludeKind int

const (
	// Input is a part of the text.
	Input IncludeKind = iota
	// Import is a part whose own includes start from its folder, and Subimport one that is named from such a folder.
	Import
	Subimport
	// Package is a .sty or .cls file, which may be anywhere on TeX's search path.
	Package
	// Partial is one of the files that Jekyll keeps in _includes.
	Partial
	// Header is a file that settings name.
	Header
)

func (r *reader) include(inc Include, preamble bool) {
	if r.Files == nil {
		return
	}
	c := r.Context
	c.Preamble, c.Skim, c.quoting = preamble, true, 0
	if err := r.Files.Include(inc, c); err != nil {
		r.problem(inc.Span, fmt.Sprintf("cannot include %.200s: %v", inc.Path, err))
	}
}

// load takes in a package or class, once. It leaves the marks by which a package tests for another, and for its options.
func (r *reader) load(name, extension string, options []string, at source.Span) {
	macros := r.State.Macros
	if macros.Has(`\ver@` + name + extension) {
		return
	}
	macros.Mark(`\ver@` + name + extension)
	macros.Mark(`\ver@` + name)
	for _, option := range options {
		macros.Mark(`\opt@` + strings.TrimSpace(option))
	}
	if definitions, ok := tex.Package(name); ok && extension == ".sty" {
		macros.Define(definitions)
	} else {
		r.include(Include{Path: name + extension, Span: at, Kind: Package, Optional: true}, true)
	}
}

var requirement = regexp.MustCompile(`\\require\{(\w+)\}`)

// settle parses the formulas among parts with the macros now in force, and takes in their definitions.
func (r *reader) settle(parts []Part) {
	for i, p := range parts {
		if !p.IsFormula() || p.Formula != nil || r.Skim && !mayDefine(p.Text) {
			continue
		}
		if strings.Contains(p.Text, `\require`) {
			for _, m := range requirement.FindAllStringSubmatch(p.Text, -1) {
				r.load(m[1], ".sty", nil, p.Span)
			}
		}
		parts[i].Formula = new(tex.ParseIn(r.State.Macros, p.Text, p.Span.Start))
	}
}

func mayDefine(tex string) bool {
	for _, sign := range []string{"ommand", "def", "environment", `\let`, `\Declare`, `\require`} {
		if strings.Contains(tex, sign) {
			return true
		}
	}
	return false
}

// resettle parses again what could not be parsed, since a script may set up macros below the formulas that use them.
func (r *reader) resettle() {
	for _, b := range r.doc.Blocks {
		for _, p := range b.Parts {
			if p.Formula != nil && p.Formula.Fault() != nil {
				*p.Formula = tex.ParseIn(r.State.Macros, p.Text, p.Span.Start)
			}
		}
	}
}
