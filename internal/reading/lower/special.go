package lower

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/tex"
)

// special reads the letters that have a fixed meaning, or returns nil.
func (l *lowerer) special(n *tex.Node, c *cursor) *expr.Expr {
	if e := l.chance(n, c); e != nil {
		return e
	}
	if e := l.extreme(n, c); e != nil {
		return e
	}
	if e := l.differentialOf(n, c); e != nil {
		return e
	}
	if e := l.imaginaryUnit(n); e != nil {
		return e
	}
	base := n.Base()
	arguments := 0
	if next := c.peek(); next != nil && isRound(next.Base()) {
		arguments = len(cells(next.Base().Args[0].Args))
	}
	plain := base.Kind == tex.Letter && (base.Font == tex.Italic || base.Font == tex.Upright) && n.Sub == nil && n.Primes == 0
	switch text := base.Text; {
	case base.Font == tex.Blackboard && spaceOf(n) != "":
		return l.space(n)
	case text == "I" && base.Kind == tex.Letter && base.Font != tex.Calligraphic:
		if e := l.indicator(n, c); e != nil {
			return e
		}
		if arguments == 1 && c.peek().Sup == nil && len(c.peek().Base().Args[0].Args) == 1 || arguments > 1 || l.families["I"] && !l.counts[n.Sub.String()] || l.defined[n.String()] && l.Values[n.String()] {
			return nil
		}
		return l.identity(n)
	case text == `\delta` && !isBold(n) && l.isIndexPair(n.Sub) && !l.defined[n.String()]:
		pair := slices.DeleteFunc(slices.Clone(n.Sub.Args), func(n *tex.Node) bool { return n.Is(",") })
		same := expr.Compare(l.value(pair[:1]), "=", l.value(pair[1:]))
		return l.raised(n, at(n.Span, expr.Fn(expr.Indicator, same)))
	case !plain:
	case text == "e" && n.Sup != nil && !isTransposed(n) && !isRound(n.Sup.Args[0]) || text == "e" && n.Sup != nil && len(n.Sup.Args) > 1 && !isTransposed(n):
		if sup := n.Sup.String(); !l.Values["e"] || sup != "2" && l.choose(eulerDoubt, true) {
			return at(n.Span, expr.Fn(expr.Exp, l.value(n.Sup.Args)))
		}
	case text == "e" && n.Sup == nil && !l.defined["e"] && !l.Values["e"] && !l.families["e"] && arguments == 0 && !l.Left:
		if l.choose(eulerDoubt, true) {
			return at(n.Span, expr.Fn(expr.Exp, expr.Int(1)))
		}
	case text == `\pi` && arguments == 1 && l.Left && len(l.wholeSide.Args) == 2 && len(c.peek().Base().Args[0].Args) == 1:
		// A whole left side π(0.5) is a prior at a point.
	case text == `\pi` && !l.Values[text] && !l.defined[text]:
		return l.raised(n, at(base.Span, expr.New(expr.Pi)))
	case text == `\Gamma` && arguments == 1 && n.Sup == nil && !l.bare[text]:
		return l.applied(n, lexicon.BuiltinOf(expr.Gamma), c)
	case text == "B" && arguments == 2 && n.Sup == nil:
		return l.applied(n, lexicon.BuiltinOf(expr.Beta), c)
	}
	return nil
}

func (l *lowerer) isIndexPair(sub *tex.Node) bool {
	letters := strings.ReplaceAll(sub.String(), ",", "")
	return len(letters) == 2 && letters[0] != letters[1] && strings.Trim(letters, "ijklmn") == ""
}

func (l *lowerer) identity(n *tex.Node) *expr.Expr {
	e := at(n.Span, expr.New(expr.Identity))
	if isBold(n) {
		e.Spelling = `\mathbf{I}`
	}
	if n.Sub != nil {
		size, _ := splitAt(n.Sub.Args, `\times`, ",")
		if !l.isSize(size) || !isBold(n) && len(size) == 1 && size[0].Kind == tex.Letter && !l.counts[size[0].Text] && !strings.Contains("dkmnpqrDKLMNPT", size[0].Text) || len(size) > 1 && size[0].Kind == tex.Letter && size[1].Kind == tex.Letter && l.indices[size[1].Text] || len(size) == 1 && l.indices[size[0].Text] && !l.counts[size[0].Text] {
			return nil
		}
		e.Shape.Rows = l.value(size)
		e.Shape.Cols = e.Shape.Rows
	}
	return l.raised(n, e)
}

func spaceOf(n *tex.Node) string {
	letter := n.Base().Text
	switch marks := strings.NewReplacer(">0", "+", `\ge0`, "+").Replace(n.Sub.String()); {
	case !strings.Contains("RNZSC", letter):
		return ""
	case letter == "S":
		return letter + marks
	case letter == "R" && (strings.Contains(marks, "+") || n.Sup.String() == "+"):
		return "R+"
	}
	return letter
}

func (l *lowerer) space(n *tex.Node) *expr.Expr {
	e := &expr.Expr{Op: expr.Space, Name: spaceOf(n), Span: n.Span}
	for sizes := argsOf(n.Sup); len(sizes) > 0 && !sizes[0].Is("+"); {
		if len(sizes) == 3 && sizes[1].String() == "x" {
			e.Args = append(e.Args, l.value(sizes[:1]), l.value(sizes[2:]))
			break
		}
		var size []*tex.Node
		size, sizes = splitAt(sizes, `\times`, ",")
		e.Args = append(e.Args, l.value(size))
	}
	return e
}
