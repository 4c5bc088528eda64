package tex

import (
	"embed"
	"sync"

	"github.com/mathvet/mathvet/internal/tex/macro"
)

// Macros holds the commands that are defined at one place.
type Macros = macro.Set

// NewMacros returns the macros that every note starts with.
func NewMacros() *Macros { return new(standard()) }

// packages restates, in TeX, what the commands of LaTeX and its packages show.
//
//go:embed packages
var packages embed.FS

// Package returns the definitions that loading a package brings, if it is one that is built in.
func Package(name string) (definitions string, ok bool) {
	data, err := packages.ReadFile("packages/" + name + ".sty")
	return string(data), err == nil || native[name]
}

// native holds the packages whose commands the parser knows, so that a copy beside the notes adds nothing.
var native = set(`amsmath amssymb amsfonts amsthm amsopn amsbsy mathtools bm xparse ifthen etoolbox comment verbatim xcolor color empheq environ`)

// protected commands keep their meaning whatever an author's definition says, since that only changes their look.
var protected = set(`\left \right \frac \begin \end \\ \label \tag \top \mathbf \boldsymbol \hat \bar \widebar \tilde \boxed \text \ref \eqref \sum \mid
	\( \) \[ \] \{ \} \, \; \! \par \relax`)

var standard = sync.OnceValue(func() Macros {
	kernel, _ := Package("kernel")
	customary, _ := Package("customary")
	scope := Macros{}.With(kernel).Scope()
	for name := range protected {
		scope.Keep(name)
	}
	for name := range environments {
		scope.Keep(`\begin{`+name+`}`, `\begin{`+name+`*}`)
	}
	scope.Define(customary)
	scope.Assume()
	return scope.Now()
})
