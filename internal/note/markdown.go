package note

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/mathvet/mathvet/internal/source"
)

// blockParser knows the outline only. Fences, HTML and inline markup are gone from the mask or stripped later.
var blockParser = parser.NewParser(parser.WithBlockParsers(
	util.Prioritized(parser.NewSetextHeadingParser(), 100),
	util.Prioritized(parser.NewThematicBreakParser(), 200),
	util.Prioritized(parser.NewListParser(), 300),
	util.Prioritized(parser.NewListItemParser(), 400),
	util.Prioritized(parser.NewCodeBlockParser(), 500),
	util.Prioritized(parser.NewATXHeadingParser(), 600),
	util.Prioritized(parser.NewBlockquoteParser(), 800),
	util.Prioritized(parser.NewParagraphParser(), 1000),
))

// markdown reads one page, or one cell of a notebook.
type markdown struct {
	*reader
	page source.Span
	// found holds the blocks that the first pass makes, since they are blank in the mask.
	found  []Block
	fences []fence
	// inTable is set on the lines of a table, and bracket is where the last [ stands.
	inTable bool
	bracket int
}

func readMarkdown(r *reader) {
	if r.markPasted() {
		r.plainOutline()
		return
	}
	m := markdown{reader: r, page: span(0, len(r.src))}
	m.scan()
	m.inlineDoubleDollars()
	m.outline()
}

func (m *markdown) outline() {
	if m.Skim {
		return
	}
	first := len(m.doc.Blocks)
	m.children(blockParser.Parse(text.NewReader(m.mask[m.page.Start:m.page.End])), 0)
	m.weave(first, m.found)
}

func (m *markdown) children(parent ast.Node, depth int) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Heading:
			m.addText(Block{Kind: Heading, Depth: n.Level}, m.extent(n))
		case *ast.List:
			m.list(n, depth+1)
		case *ast.Paragraph, *ast.TextBlock:
			m.paragraph(m.extent(n), depth)
		case *ast.CodeBlock:
			if s := m.extent(n); m.isIndentedProse(n, s) {
				m.paragraph(s, depth)
			}
		default:
			m.children(n, depth)
		}
	}
}

func (m *markdown) extent(n ast.Node) source.Span {
	lines := n.Lines()
	if lines.Len() == 0 {
		at := m.page.Start + max(n.Pos(), 0)
		return span(at, at)
	}
	return span(m.page.Start+lines.At(0).Start, m.page.Start+lines.At(lines.Len()-1).Stop)
}

func (m *markdown) list(l *ast.List, depth int) {
	nest(depth)
	number := l.Start
	for n := l.FirstChild(); n != nil; n = n.NextSibling() {
		item := Block{Kind: Item, Depth: depth, Span: m.extent(n)}
		if l.IsOrdered() {
			item.Label = strconv.Itoa(number)
			number++
		}
		k := len(m.doc.Blocks)
		m.children(n, depth)
		if k < len(m.doc.Blocks) && m.doc.Blocks[k].Kind == Paragraph {
			m.doc.Blocks[k].Kind, m.doc.Blocks[k].Label = Item, item.Label
		} else {
			m.doc.Blocks = slices.Insert(m.doc.Blocks, k, item)
		}
	}
}

// paragraph adds running text, and the table that may end it.
func (m *markdown) paragraph(s source.Span, depth int) {
	lines := m.maskLines(s)
	for k := 1; k < len(lines); k++ {
		if isTableRule(string(m.mask[lines[k].Start:lines[k].End])) {
			m.addText(Block{Depth: depth}, span(s.Start, lines[k-1].Start))
			for _, row := range lines[k-1:] {
				row.Start = row.End - len(bytes.TrimLeft(m.mask[row.Start:row.End], "> "))
				m.addRow(depth, row)
			}
			return
		}
	}
	m.addText(Block{Depth: depth}, s)
}

// container matches a line whose indented body is prose: an admonition, a tab, a footnote, a definition or an HTML tag.
var container = regexp.MustCompile(`^(?:!!!|\?\?\?|===|\[\^|: |<[a-zA-Z])`)

// isIndentedProse reports whether what CommonMark calls indented code is meant to be read.
func (m *markdown) isIndentedProse(n ast.Node, s source.Span) bool {
	if before := n.PreviousSibling(); before != nil && m.match(container, m.extent(before).Start, m.page.End) != nil {
		return true
	}
	return slices.ContainsFunc(m.maskLines(s), func(line source.Span) bool { return m.startsWith(line, Display) })
}

// inlineDoubleDollars follows kramdown, where $$ within a line is inline. A page that has more of those than of $ is taken for that.
func (m *markdown) inlineDoubleDollars() {
	var within []mark
	single := 0
	for _, k := range m.marks {
		if k.is(Inline) {
			single++
		} else if line := m.line(k.at.Start); k.is(Display) && m.src[k.at.Start] == '$' && k.at.End <= line.End &&
			hasLetter(m.src[line.Start:k.at.Start], m.src[k.at.End:line.End]) {
			within = append(within, k)
		}
	}
	for _, k := range within {
		if len(within) > single && !m.doc.format.pandoc {
			k.parts[0].Kind = Inline
		}
	}
}

func hasLetter(texts ...string) bool {
	for _, t := range texts {
		for i := range len(t) {
			if isLetter(t[i]) {
				return true
			}
		}
	}
	return false
}
