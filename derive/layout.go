package derive

import (
	"github.com/mathvet/mathvet/internal/expr"
)

// A row is one line of a display. A row that continues a side has neither left nor sign.
type row struct {
	left  *expr.Expr
	sign  string
	terms []*expr.Expr
	// blank stands in for a result that a student is to fill in.
	blank bool
	// end is the punctuation after the row.
	end string
}

// rows breaks a display into lines no wider than width, at relation signs and between terms.
func (d *Derivation) rows(b block, width int, measure func(*expr.Expr) int) []row {
	margin := 0
	for _, c := range b.chains {
		margin = max(margin, measure(c.left))
	}
	var rows []row
	for _, c := range b.chains {
		for i, l := range c.links {
			// A closing "→ 0" stays on the line before it.
			if i > 0 && isZero(l.right) && !d.gaps && rows[len(rows)-1].sign != "" {
				last := &rows[len(rows)-1]
				last.terms = []*expr.Expr{relation(expr.Plus(last.terms...), l.sign, l.right)}
				continue
			}
			r := row{sign: l.sign, blank: d.gaps && l.result}
			if i == 0 {
				r.left = c.left
			}
			used := 0
			for _, t := range terms(l.right) {
				if r.blank {
					break
				}
				// "+ const" is short enough to overhang, and looks lost on a line of its own.
				if used > 0 && used+measure(t) > max(width-margin, width/2) && t.Op != expr.Const {
					rows, r, used = append(rows, r), row{}, 2
				}
				r.terms, used = append(r.terms, t), used+measure(t)+3
			}
			rows = append(rows, r)
		}
		rows[len(rows)-1].end = ","
	}
	rows[len(rows)-1].end = "."
	return rows
}

// right prints the terms of a row. One that continues a side starts with the sign of its first term.
func (r row) right(print func(*expr.Expr) string) string {
	if r.sign != "" {
		return print(expr.Plus(r.terms...))
	}
	return print(expr.New(expr.Add, append([]*expr.Expr{expr.Int(0)}, r.terms...)...))[len("0 "):]
}

func textWidth(e *expr.Expr) int { return columns(text(e)) }

// typesetWidth estimates the width of e on the page, in letters.
func typesetWidth(e *expr.Expr) int {
	switch e.Op {
	case expr.Div:
		return max(typesetWidth(e.Args[0]), typesetWidth(e.Args[1])) + 1
	case expr.Sum, expr.Product:
		return typesetWidth(e.Args[0]) + 3
	case expr.Block:
		return 4*e.Cols + 2
	case expr.Sym, expr.Member, expr.Dots:
		return 2
	}
	width := 1
	for _, a := range e.Args {
		width += typesetWidth(a)
		if e.Op == expr.Add {
			width += 2
		}
	}
	return width
}
