package handout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/symbol"
)

// A medium is how formulas are printed and measured, and how wide a line may be.
type medium struct {
	print   func(*expr.Expr) string
	measure func(*expr.Expr) int
	width   int
	// reason is the width of a reason of this many letters.
	reason                                  func(letters int) int
	minus, times, given, inverse, transpose string
	// open and shut are brackets that may stand on different lines.
	open, shut    string
	indent, blank string
}

var terminal = medium{print: expr.Unicode, measure: func(e *expr.Expr) int { return columns(expr.Unicode(e)) }, width: terminalWidth - len("      = ,"),
	reason: func(int) int { return 0 }, minus: "−", times: "×", given: "|", inverse: "⁻¹", transpose: "ᵀ", open: "(", shut: ")", indent: "  ", blank: "____________"}

var page = medium{print: latex, measure: typesetWidth, width: 440, reason: func(letters int) int { return 25 + 9*letters/2 },
	minus: "-", times: `\times`, given: `\mid`, inverse: "^{-1}", transpose: `^{\top}`, open: `\Bigl(`, shut: `\Bigr)`, indent: `\quad `, blank: `\underline{\hspace{12em}}`}

// screen is a page whose rows are typeset one by one, where a bracket without its partner has to be a plain sign.
var screen = func(m medium) medium {
	m.open, m.shut, m.indent, m.blank = "⟮", "⟯", "", `\text{____________________}`
	return m
}(page)

// A row is one line of a display. A row that continues a side has neither left nor sign.
type row struct{ left, sign, right, end, reason string }

// rows breaks a display into lines that fit, at relation signs and then within sides.
func (h *Handout) rows(b Block, m medium) (rows []row) {
	margin, beside := 0, 0
	for _, c := range b.Chains {
		margin = max(margin, m.measure(h.customary(c.Left)))
		for _, l := range c.Links {
			if l.Reason != "" {
				beside = max(beside, m.reason(len(l.Reason)))
			}
		}
	}
	// A long left side takes a line of its own.
	hangs := len(b.Chains) == 1 && margin > m.width/4 && slices.ContainsFunc(b.Chains[0].Links, func(l Link) bool {
		return margin+m.measure(h.customary(l.Right))+beside > m.width
	})
	if hangs {
		margin = m.width / 20
	}
	room := max(m.width-margin-beside, m.width/3)
	for _, c := range b.Chains {
		left := m.print(h.customary(c.Left))
		if hangs {
			rows, left = append(rows, row{sign: hanging, right: left}), ""
		}
		for i, l := range c.Links {
			lines := []string{m.blank}
			if !h.Gaps || !l.Result {
				lines = m.lines(h.customary(l.Right), room)
			}
			// A closing "→ 0" stays on the line before it.
			if last := len(rows) - 1; i > 0 && l.Right.IsZero() && !h.Gaps && rows[last].reason == "" {
				rows[last].right += strings.TrimPrefix(m.print(&expr.Expr{Op: expr.Event, Name: l.Sign, Args: []*expr.Expr{expr.Int(0), l.Right}}), "0")
				continue
			}
			rows = append(rows, row{left: left, sign: l.Sign, right: lines[0]})
			for _, line := range lines[1:] {
				rows = append(rows, row{right: line})
			}
			rows[len(rows)-1].reason, left = l.Reason, ""
		}
		rows[len(rows)-1].end = ","
	}
	rows[len(rows)-1].end = "."
	return rows
}

// hanging is the sign of a row that holds a left side alone.
const hanging = "hanging"

// lines breaks a formula between its terms, or else between its factors or inside its widest bracket.
func (m medium) lines(e *expr.Expr, room int) []string {
	if m.measure(e) <= room {
		return []string{m.print(e)}
	}
	inner := room - room/8
	around := func(before string, e *expr.Expr, after string) []string {
		lines := m.lines(e, inner)
		for i := 1; i < len(lines) && strings.HasSuffix(before, m.open); i++ {
			lines[i] = m.indent + lines[i]
		}
		lines[0] = before + lines[0]
		lines[len(lines)-1] += after
		return lines
	}
	// frame returns what is printed before and after one argument of e.
	frame := func(i int) (before, after string) {
		args := slices.Clone(e.Args)
		args[i] = expr.Name("@")
		before, after, _ = strings.Cut(m.print(e.With(args...)), "@")
		return before, after
	}
	switch e.Op {
	case expr.Add:
		return m.pack(hand.Terms(e), room, m.sum)
	case expr.Neg, expr.Sum, expr.Product, expr.Integral:
		if before, after := frame(0); e.Args[0].Op == expr.Add {
			return around(before+m.open, e.Args[0], m.shut+after)
		} else {
			return around(before, e.Args[0], after)
		}
	case expr.Block:
		if m.times == terminal.times && e.Cols < len(e.Args) {
			var lines []string
			for cells := range slices.Chunk(e.Args, e.Cols) {
				lines = append(lines, " "+m.print(expr.New(expr.Tuple, cells...))+";")
			}
			lines[0], lines[len(lines)-1] = "["+lines[0][1:], strings.TrimSuffix(lines[len(lines)-1], ";")+"]"
			return lines
		}
	case expr.Inverse, expr.Transpose:
		if e.Args[0].Op == expr.Block {
			_, after := frame(0)
			return around("", e.Args[0], after)
		}
		return around(m.open, e.Args[0], m.shut+map[expr.Op]string{expr.Inverse: m.inverse, expr.Transpose: m.transpose}[e.Op])
	case expr.Mul:
		i := widest(e.Args, m.measure)
		if factor := e.Args[i]; 3*m.measure(factor) > 2*m.measure(e) && m.measure(e)-m.measure(factor) < room/3 {
			inner = room - (m.measure(e) - m.measure(factor)) - room/20
			if before, after := frame(i); factor.Op == expr.Add || factor.Var != nil && i < len(e.Args)-1 {
				return around(before+m.open, factor, m.shut+after)
			} else {
				return around(before, factor, after)
			}
		}
		return m.pack(e.Args, room, m.product)
	case expr.Expect, expr.Apply:
		if before, after := frame(0); len(e.Args) == 1 || e.Op == expr.Expect {
			if head, tail := strings.TrimRight(before, "(["), strings.TrimLeft(after, ")]"); head != before && tail == "" {
				inner = room - m.measure(e.With(append([]*expr.Expr{expr.Int(0)}, e.Args[1:]...)...))
				if e.Op == expr.Expect {
					return around(head+square(m.open), e.Args[0], square(m.shut))
				}
				return around(head+m.open, e.Args[0], m.shut)
			}
		}
	case expr.Prob:
		if params := e.Args[1].Args; len(params) > 1 && !e.Args[1].Has(expr.Dots) {
			last := len(params) - 1
			head := m.print(expr.Name(e.Name)) + m.open + m.print(e.Args[0]) + " " + m.given + " " + m.print(expr.New(expr.Tuple, params[:last]...)) + ","
			return append([]string{head}, around("", params[last], m.shut)...)
		}
	case expr.Div:
		if m.times == terminal.times && e.Args[0].Op != expr.Add {
			return append(m.lines(e.Args[0], room), around("/ (", e.Args[1], ")")...)
		}
	}
	return []string{m.print(e)}
}

// square returns the square bracket that goes with a round one.
func square(bracket string) string { return strings.NewReplacer("(", "[", ")", "]").Replace(bracket) }

func widest(exprs []*expr.Expr, measure func(*expr.Expr) int) int {
	return slices.Index(exprs, slices.MaxFunc(exprs, func(a, b *expr.Expr) int { return measure(a) - measure(b) }))
}

// A joiner makes one formula of some terms or factors, and returns what opens a line that they go on in.
type joiner func(run []*expr.Expr, goesOn bool) (lead string, e *expr.Expr)

func (m medium) sum(run []*expr.Expr, goesOn bool) (string, *expr.Expr) {
	switch {
	case !goesOn:
		return "", expr.Plus(run...)
	case run[0].Op == expr.Neg:
		return m.minus + " ", expr.Plus(append([]*expr.Expr{bracketed(run[0].Args[0])}, run[1:]...)...)
	}
	return "+ ", expr.Plus(run...)
}

func (m medium) product(run []*expr.Expr, goesOn bool) (string, *expr.Expr) {
	e := expr.Times(run...)
	if goesOn {
		return m.times + " ", bracketed(e)
	}
	return "", bracketed(e)
}

// bracketed keeps the brackets of a sum that would otherwise stand alone.
func bracketed(e *expr.Expr) *expr.Expr {
	if e.Op == expr.Add {
		return expr.New(expr.Mul, e)
	}
	return e
}

// pack fills lines with terms or factors.
func (m medium) pack(items []*expr.Expr, room int, join joiner) (lines []string) {
	for len(items) > 0 {
		n := 1
		// "+ const" looks lost on a line of its own, so it keeps a term for company.
		for ; n < len(items); n++ {
			if _, e := join(items[:n+1], false); m.measure(e) > room-room/16 {
				if items[n].Op == expr.Const && n > 1 {
					n--
				}
				break
			}
		}
		lead, e := join(items[:n], lines != nil)
		own := []string{m.print(e)}
		if n == 1 {
			own = m.lines(e, room-room/16)
		}
		own[0] = lead + own[0]
		lines, items = append(lines, own...), items[n:]
	}
	return lines
}

// columns counts characters, less the accents that combine with the one before.
func columns(s string) (n int) {
	for _, r := range s {
		if !unicode.Is(unicode.Mn, r) {
			n++
		}
	}
	return n
}

// typesetWidth estimates the width of e on the page, in points.
func typesetWidth(e *expr.Expr) int {
	const letter, script, sign, brackets = 7, 5, 12, 9
	width := 0
	for _, a := range e.Args {
		if width += typesetWidth(a); a.Op == expr.Add && e.Op != expr.Tuple && e.Op != expr.Apply {
			width += brackets
		}
	}
	switch e.Op {
	case expr.Sym, expr.Call, expr.Prob:
		name := symbol.Of(e.Name)
		if own := columns(expr.UnicodeName(name.Base)); own > 1 {
			width += 11 * own / 2
		} else if width += letter; name.IsCapital() {
			width++
		}
		if width += script * max(columns(expr.UnicodeName(name.Sub)), columns(expr.UnicodeName(name.Sup))); e.Op != expr.Sym {
			width += brackets + sign
		}
		return width
	case expr.Div:
		return max(typesetWidth(e.Args[0]), typesetWidth(e.Args[1])) + 3
	case expr.Sum, expr.Product, expr.Integral, expr.Deriv:
		return typesetWidth(e.Args[0]) + 22 + map[bool]int{true: brackets + 4}[e.Args[0].Op == expr.Add || e.Op == expr.Integral]
	case expr.Block:
		width = brackets + 4
		for j := range e.Cols {
			column := 0
			for i := j; i < len(e.Args); i += e.Cols {
				column = max(column, typesetWidth(e.Args[i]))
			}
			width += column + 10*min(j, 1)
		}
		return width
	case expr.Add, expr.Event:
		for _, a := range e.Args[1:] {
			if a.Op != expr.Neg {
				width += sign
			}
		}
	case expr.Neg:
		return width + sign
	case expr.Tuple:
		return width + 4*len(e.Args)
	case expr.Pow:
		return width - typesetWidth(e.Args[1])/4
	case expr.Inverse:
		return width + 10
	case expr.Transpose:
		return width + letter
	case expr.Apply, expr.Expect:
		return width + brackets + 15
	case expr.Dots, expr.Const:
		return 22
	case expr.Num:
		return script * len(expr.Unicode(e))
	}
	return max(width, letter)
}
