package lower

import (
	"regexp"
	"slices"

	"github.com/mathvet/mathvet/internal/tex"
)

// A dialect is what the note shows of the letters and superscripts that some fields use in a sense of their own.
type dialect struct {
	// unapplied holds the letters that somewhere stand with nothing after them to act on, and so are no operators.
	unapplied map[string]bool
	// unraised holds the letters that somewhere have no superscript.
	unraised map[string]bool
	// firsts holds the letters that somewhere have the superscript 1.
	firsts map[string]bool
	// layered holds the letters whose superscripts number layers or iterates, and layers the letters that do the numbering.
	layered, layers map[string]bool
	// imaginary holds i or j, if it is the imaginary unit.
	imaginary map[string]bool
	// complexField is set if something is put in ℂ.
	complexField bool
	// adjoints holds what has the superscript H, and starredBrackets is set if some brackets have a star.
	adjoints        map[string]bool
	starredBrackets bool
	// differential holds the sides in which d takes a differential.
	differential map[*tex.Node]bool
}

var layerMark = regexp.MustCompile(`^([lLkt]|\\ell)(?:[-+][12])?$`)

func (v *Vocabulary) surveyDialect(statements []tex.Statement, eachSide func(func(*tex.Node))) {
	eachSide(v.surveyLetters)
	eachSide(v.surveyAdjoint)
	for _, s := range statements {
		v.surveyLayers(s)
		v.surveyDifferentials(s)
	}
}

func (v *Vocabulary) surveyLetters(row *tex.Node) {
	if row.Kind != tex.Row {
		return
	}
	for i, n := range row.Args {
		if n.Text == "exp" && i+1 < len(row.Args) && row.Args[i+1].Kind == tex.Fence {
			v.surveyPhase(row.Args[i+1].Args[0])
		}
		v.complexField = v.complexField || n.Base().Font == tex.Blackboard && n.Base().Text == "C" && (i+1 == len(row.Args) || row.Args[i+1].Kind != tex.Fence)
		if !isName(n) {
			continue
		}
		if n.Sup == nil || len(n.Sup.Args) == 1 && isTransposeMark(n.Sup.Args[0]) {
			v.unraised[stemOf(n)] = true
		}
		if n.Sup.String() == "1" {
			v.firsts[stemOf(n)] = true
		}
		if len(row.Args) > 1 && (i+1 == len(row.Args) || row.Args[i+1].Base().Kind == tex.Operator || n.Sup != nil || n.Primes > 0) {
			v.unapplied[stemOf(n)] = true
		}
		if stemOf(n) == "e" && n.Sup != nil {
			v.surveyPhase(n.Sup)
		}
	}
}

// surveyLayers notes a statement about W¹, x⁰ or zˡ by itself: nobody defines or declares such a power.
func (v *Vocabulary) surveyLayers(s tex.Statement) {
	if len(s.Signs) == 0 || s.Sides[0] == nil || s.Sides[1] == nil || len(s.Sides[0].Args) == 0 || len(cells(s.Sides[0].Args)[0]) != 1 {
		return
	}
	n := s.Sides[0].Args[0]
	if !isName(n) || n.Sup == nil || stemOf(n) == "e" {
		return
	}
	switch sup := n.Sup.String(); {
	case sup == "0" || sup == "1":
		if !slices.Contains([]string{"1", "I", stemOf(n)}, s.Sides[1].String()) {
			v.layered[stemOf(n)] = true
		}
	case !v.unraised[stemOf(n)] && layerMark.MatchString(sup):
		v.layered[stemOf(n)], v.layers[layerMark.FindStringSubmatch(sup)[1]] = true, true
	}
}

// numbersLayer reports whether the superscript sup of n numbers a layer or an iterate.
func (l *lowerer) numbersLayer(n *tex.Node, sup []*tex.Node) bool {
	text, stem := tex.RowOf(sup).String(), stemOf(n)
	mark, numbered := layerMark.FindStringSubmatch(text), len(sup) == 1 && sup[0].Kind == tex.Number
	switch {
	case mark == nil && !numbered || stem == "e":
		return false
	case l.layered[stem] && (!l.unraised[stem] || text == "0" || text == "1"):
		return true
	case l.layered[stem]:
		return l.choose(labelDoubt, !numbered)
	}
	return !l.unraised[stem] && len(l.layers) > 0 && (mark != nil && l.layers[mark[1]] || numbered && l.firsts[stem])
}

// isOperator reports whether the letter n has something after it to act on wherever it stands, and no value.
func (l *lowerer) isOperator(n *tex.Node) bool {
	stem := stemOf(n)
	return !l.unapplied[stem] && !l.Values[stem] && !l.defined[n.String()] && !l.Functions[stem] && !isBold(n)
}
