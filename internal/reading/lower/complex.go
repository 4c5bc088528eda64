package lower

import (
	"regexp"
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/tex"
)

// phase matches an exponent in which i or j can only be the imaginary unit.
var phase = regexp.MustCompile(`^-?(?:\\frac\{)?-?(?:2\\pi ?)?([ij]) ?(?:\\(?:omega|Omega|theta|phi|varphi|pi)(?:\b|_)|2\\pi|\\frac\{2?\\pi)|^-?(?:\\frac\{)?-?2?\\pi ?([ij])`)

func (v *Vocabulary) isComplex() bool {
	return v.conventions.Complex || v.complexField || v.imaginary["i"] || v.imaginary["j"]
}

func (v *Vocabulary) surveyPhase(exponent *tex.Node) {
	if found := phase.FindStringSubmatch(exponent.String()); found != nil {
		v.imaginary[found[1]+found[2]] = true
	}
}

// surveyAdjoint notes what has the superscript H, and brackets that have a star.
func (v *Vocabulary) surveyAdjoint(n *tex.Node) {
	switch sup := n.Sup.String(); {
	case sup == "H" && n.Base().Kind != tex.Number:
		v.adjoints[stemOf(n)] = true
	case sup == "*" && isRound(n.Base()):
		v.starredBrackets = true
	}
}

// imaginaryUnit reads i or j, or returns nil if the letter is a symbol here.
func (l *lowerer) imaginaryUnit(n *tex.Node) *expr.Expr {
	letter := stemOf(n)
	possible := l.imaginary[letter] || (letter == "i" || letter == `\iota` || letter == `\imath`) && l.isComplex() && !l.imaginary["j"]
	if !possible || n.Sub != nil || isBold(n) || l.inIndex || slices.Contains(l.bound, letter) || l.Left && len(l.wholeSide.Args) == 1 && l.wholeSide.Args[0].Kind == tex.Letter {
		return nil
	}
	counts := false
	l.wholeSide.Walk(func(other *tex.Node) {
		counts = counts || mentions(argsOf(other.Sub), letter) || other.Base().Is(`\sum`, `\prod`) && mentions(argsOf(other.Sup), letter)
	})
	if counts && n.Base().Font != tex.Upright || !l.choose(imaginaryDoubt, l.imaginary[letter] || !l.indices[letter] || !l.Values[letter] && !l.Left) {
		return nil
	}
	return l.raised(n, at(n.Base().Span, expr.Fn(expr.Imaginary, expr.Int(1))))
}

// barred reads a bar as the conjugate in a note on complex numbers, or returns nil.
func (l *lowerer) barred(n *tex.Node) *expr.Expr {
	base := n.Base()
	if !l.isComplex() || base.Kind != tex.Accent || base.Text != "bar" || l.defined[n.String()] && !l.Left || letterOf(base).Font == tex.Calligraphic {
		return nil
	}
	under := base.Args[0].Args
	if lone := len(under) == 1 && isName(under[0]); lone && !l.choose(conjugateDoubt, l.complexField && !isCapital(base) || l.conventions.Complex && !l.conventions.Random && !isCapital(base)) {
		return nil
	} else if lone && n.Sub != nil && under[0].Kind == tex.Letter {
		under = []*tex.Node{{Kind: tex.Script, Args: under, Sub: n.Sub, Span: n.Span}}
	}
	return l.raised(n, at(base.Span, expr.Fn(expr.Conjugate, l.value(under))))
}

// conjugates reports whether the mark, as a superscript, takes the conjugate. A star does so on brackets, and perhaps on a name.
func (l *lowerer) conjugates(mark *tex.Node, onName bool) bool {
	switch {
	case mark.Kind == tex.Letter && mark.Text == "H":
		return l.isComplex() || len(l.adjoints) > 1 && !l.bare["H"] && !l.counts["H"]
	case !mark.Is("*") || !l.isComplex():
		return false
	}
	return !onName || l.choose(conjugateDoubt, l.starredBrackets || l.imaginary["j"])
}

// conjugated returns e with the superscript mark. A star on what looks like a scalar does not transpose.
func conjugated(e *expr.Expr, mark *tex.Node) *expr.Expr {
	if !mark.Is("*") || e.Any(func(n *expr.Expr) bool {
		return n.Bold || n.Op == expr.Sym && isCapitalName(n.Name) && e.Op != expr.Call
	}) {
		e = at(e.Span, expr.New(expr.Transpose, e))
	}
	return expr.Fn(expr.Conjugate, e)
}
