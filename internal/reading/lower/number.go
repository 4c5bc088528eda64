package lower

import (
	"cmp"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/tex"
)

// maxDigits bounds a written number.
const maxDigits = 200

func number(n *tex.Node) *expr.Expr {
	if len(n.Text) > maxDigits {
		exceed(n.Span, "a number has more than %d digits", maxDigits)
	}
	// A leading zero would make it octal.
	value, ok := new(big.Rat).SetString(cmp.Or(strings.TrimLeft(n.Text, "0"), "0"))
	if !ok {
		refuse(n.Span, "syntax: %s is no number", n.Text)
	}
	_, decimals, _ := strings.Cut(n.Text, ".")
	return &expr.Expr{Op: expr.Num, Value: value, Decimals: len(decimals), Span: n.Span}
}

// filled reads a bold 0 or 1, a vector of those, or an indicator.
func (l *lowerer) filled(n *tex.Node, c *cursor) *expr.Expr {
	if e := l.indicator(n, c); e != nil {
		return e
	}
	base := n.Base()
	op, ok := map[string]expr.Op{"0": expr.Zeros, "1": expr.Ones}[base.Text]
	if !ok || base.Font == tex.Upright {
		return l.scripted(n, number(base))
	}
	e := &expr.Expr{Op: op, Span: base.Span, Spelling: `\mathbf{` + base.Text + "}"}
	if inner := n.Args; n.Sub == nil && n.Kind == tex.Script && inner[0].Sub != nil {
		return l.ownPowers(n, l.filled(inner[0], c))
	}
	if n.Sub != nil {
		rows, cols := splitAt(n.Sub.Args, `\times`, ",")
		e.Shape = expr.Shape{Rows: l.value(rows)}
		if cols != nil {
			e.Shape.Cols = l.value(cols)
		}
	}
	return l.raised(n, e)
}

// indicator reads 1[x > 0] and 1_{x > 0}, or returns nil.
func (l *lowerer) indicator(n *tex.Node, c *cursor) *expr.Expr {
	inside := func(row []*tex.Node) []*tex.Node {
		if len(row) == 1 && row[0].Kind == tex.Fence {
			return row[0].Args[0].Args
		}
		return row
	}
	if n.Sub != nil && has(inside(n.Sub.Args), eventSigns...) {
		return expr.Fn(expr.Indicator, l.element(inside(n.Sub.Args)))
	}
	if c.peek() != nil && has(inside(c.items[:1]), eventSigns...) {
		return expr.Fn(expr.Indicator, l.element(inside(c.take(1))))
	}
	return nil
}

var thousands = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+$`)

// grouped returns the number that items spell with commas between its thousands, or nil.
func grouped(items []*tex.Node) *tex.Node {
	row := tex.RowOf(items)
	if len(items) < 3 || items[0].Kind != tex.Number || !thousands.MatchString(row.String()) || len(row.String()) != row.Span.End-row.Span.Start {
		return nil
	}
	return &tex.Node{Kind: tex.Number, Text: strings.ReplaceAll(row.String(), ",", ""), Span: row.Span}
}

// isMixedNumber reports whether items open with a whole number and a proper fraction, such as 3½.
func isMixedNumber(items []*tex.Node) bool {
	if len(items) < 2 || items[0].Kind != tex.Number || items[1].Kind != tex.Fraction {
		return false
	}
	_, err := strconv.Atoi(items[0].Text)
	above, aboveErr := strconv.Atoi(items[1].Args[0].String())
	below, belowErr := strconv.Atoi(items[1].Args[1].String())
	return cmp.Or(err, aboveErr, belowErr) == nil && above < below
}
