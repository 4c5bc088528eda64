package mathml

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

// Browsers differ on how a cell is aligned, so each way is given.
const (
	leftCell  = `mtd columnalign="right" style="text-align:right;text-align:-webkit-right;padding:.25em 0"`
	rightCell = `mtd columnalign="left" style="text-align:left;padding:.25em 0"`
	box       = `mrow style="border:1px solid;padding:.45em .6em"`
	relation  = `mo stretchy="false" lspace=".28em" rspace=".28em"`
)

var signs = map[tex.SignKind]string{
	tex.Equals: "=", tex.Defines: "≔", tex.DefinedAs: "≕", tex.Equivalent: "≡", tex.NotEqual: "≠", tex.Approx: "≈", tex.Proportional: "∝",
	tex.Distributed: "∼", tex.Less: "<", tex.LessEq: "≤", tex.Greater: ">", tex.GreaterEq: "≥", tex.Tends: "→", tex.Assigns: "←",
	tex.In: "∈", tex.Succeeds: "≻", tex.SucceedsEq: "⪰", tex.Precedes: "≺", tex.PrecedesEq: "⪯", tex.Independent: "⊥",
}

// A line is one row of a display, cut before its first relation sign.
type line struct{ left, right []string }

// lines gathers a formula's rows. The tree keeps no row breaks, so they are found in the source between its nodes.
type lines struct {
	*formula
	rows []line
	// end is where the last thing added ends in the source.
	end int
}

func (f *formula) layout(statements []tex.Statement) string {
	statements = slices.DeleteFunc(slices.Clone(statements), func(s tex.Statement) bool { return s.Caption })
	l := lines{formula: f, rows: []line{{}}}
	for i, s := range statements {
		l.statement(s, i == 0)
	}
	body := element("mrow", slices.Concat(l.rows[0].left, l.rows[0].right)...)
	if len(l.rows) > 1 {
		rows := make([]string, len(l.rows))
		for i, row := range l.rows {
			// The empty name keeps a sign that opens a cell spaced as an infix.
			rows[i] = element("mtr", element(leftCell, element("mrow", row.left...)), element(rightCell, element("mrow", "<mi></mi>"+strings.Join(row.right, ""))))
		}
		body = element(`mtable displaystyle="true"`, rows...)
	}
	if len(statements) > 0 && !slices.ContainsFunc(statements, func(s tex.Statement) bool { return !s.Boxed }) {
		return element(box, body)
	}
	return body
}

// breakBefore opens a row if the author did so before span.
func (l *lines) breakBefore(span source.Span) bool {
	broken := l.display && l.end > 0 && strings.Contains(l.source(l.end, span.Start), `\\`)
	if l.end = max(l.end, span.Start); broken {
		l.rows = append(l.rows, line{})
	}
	return broken
}

func (l *lines) add(markup string, opensRight bool) {
	if row := &l.rows[len(l.rows)-1]; opensRight || len(row.right) > 0 {
		row.right = append(row.right, markup)
	} else {
		row.left = append(row.left, markup)
	}
}

func (l *lines) statement(s tex.Statement, first bool) {
	between := l.source(l.end, s.Span.Start)
	if !l.breakBefore(s.Span) && !first {
		if strings.Contains(strings.ReplaceAll(between, `\,`, ""), ",") {
			l.add(leaf("mo", ","), false)
		}
		l.add(space(map[bool]string{true: "1em", false: ".3em"}[l.display]), false)
	}
	if arrow := map[tex.Joint]string{tex.Implies: "⟹", tex.Iff: "⟺"}[s.Joint]; arrow != "" {
		l.add(leaf(`mo stretchy="false"`, arrow)+space(".5em"), false)
	}
	if s.Before != "" {
		l.add(words(s.Before)+space(".5em"), false)
	}
	for i, side := range s.Sides {
		if i > 0 {
			l.breakBefore(s.Signs[i-1].Span)
			l.add(l.sign(s.Signs[i-1]), true)
		}
		if side != nil {
			l.side(side)
		}
	}
	if s.After != "" {
		l.add(space("1em")+words(s.After), false)
	}
	// A stop after an inline formula's last word is part of the sentence.
	if rest := strings.TrimSpace(l.source(l.end, l.offset+len(l.src))); rest == "." || rest == "," {
		l.add(leaf("mtext", rest), false)
	}
}

// side adds one side of a relation, indented where it runs on to a new row.
func (l *lines) side(n *tex.Node) {
	if len(n.Args) == 0 {
		l.add(l.node(n), false)
	}
	start, runsOn := 0, false
	for i, arg := range n.Args {
		if l.display && l.end > 0 && strings.Contains(l.source(l.end, arg.Span.Start), `\\`) {
			l.add(l.row(n.Args[start:i], runsOn), false)
			l.breakBefore(arg.Span)
			l.add(space("1.5em"), true)
			start, runsOn = i, true
		}
		l.end = max(l.end, arg.Span.End)
	}
	l.add(l.row(n.Args[start:], runsOn), false)
}

func (f *formula) sign(s tex.Sign) string {
	text := cmp.Or(signs[s.Kind], glyph(strings.TrimSpace(f.source(s.Span.Start, s.Span.End))))
	if f.Over != nil {
		if mark, class := f.Over(s.Span); mark != "" {
			return element(`mover class="`+html.EscapeString(class)+`"`, leaf(relation, text), element("mtext", string(mark)))
		}
	}
	return leaf(relation, text)
}
