package note

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/mathvet/mathvet/internal/source"
)

var (
	// unreadElements hold no prose of the page.
	unreadElements = set("pre code style script textarea title svg nav button noscript template mjx-container math")
	// unreadClasses mark the drawn copy of a formula, equation numbers and anchors.
	unreadClasses = set("katex-html MathJax_Preview MathJax eqno headerlink anchor-link")
	blockElements = set("p div section article blockquote dt dd table figure figcaption caption hr details summary main header footer")
	voidElements  = set("area base br col embed hr img input link meta source track wbr")
)

// page reads HTML, with TeX left for MathJax or KaTeX to typeset, or kept beside what they drew.
type page struct {
	*flow
	// elements are those that are open, innermost last.
	elements []element
	// display is set inside a rendered formula that stands apart.
	display bool
	// blockEnd is where the block that holds the last formula ends, and limit where the page does.
	blockEnd, limit int
	// formulas counts those so far.
	formulas int
}

type element struct {
	name, theorem string
	unread        bool
	// tag is the opening tag, whose end is the start of the content.
	tag source.Span
	// math is Inline or Display if its class says that it holds a formula.
	math PartKind
	// label is what a reference to the formula in it says, and formulas the count when it opened.
	label    string
	formulas int
}

func readHTML(r *reader) { readHTMLAt(r, span(0, len(r.src))) }

func readHTMLAt(r *reader, s source.Span) {
	p := &page{flow: &flow{reader: r}, limit: s.End}
	z := html.NewTokenizer(strings.NewReader(r.text(s)))
	for i := s.Start; ; {
		kind := z.Next()
		at := span(i, i+len(z.Raw()))
		i = at.End
		switch kind {
		case html.ErrorToken:
			p.flush()
			return
		case html.CommentToken:
			if strings.HasPrefix(r.text(at), "<!--") {
				p.mark(r.htmlCommentAt(at.Start, at.End))
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			p.start(z.Token(), at)
		case html.EndTagToken:
			p.end(z.Token().Data, at)
		case html.TextToken:
			// In \(x<y\) the tokenizer sees a tag, so it starts afresh after such a formula.
			if !p.unread() {
				if i = p.content(at); i > at.End {
					z = html.NewTokenizer(strings.NewReader(r.src[i:s.End]))
				}
			}
		}
	}
}

func (p *page) unread() bool { return len(p.elements) > 0 && p.elements[len(p.elements)-1].unread }

var blockTag = regexp.MustCompile(`<(?i:/(?:p|li|td|h\d|div)>|(?:pre|code|script)\b)`)

// content reads text, and returns where it ends, which is later if a formula runs on.
func (p *page) content(at source.Span) int {
	if kind, ok := p.bareMath(at); ok {
		p.addFormula(p.formulaMark(kind, p.elements[len(p.elements)-1].tag.Join(at), at))
		return at.End
	}
	start, i := at.Start, at.Start
	for i < at.End {
		if p.src[i] != '$' && p.src[i] != '\\' {
			i++
			continue
		}
		// A formula ends within its block.
		if p.blockEnd <= i {
			p.blockEnd = p.limit
			if tag := blockTag.FindStringIndex(p.src[i:p.limit]); tag != nil {
				p.blockEnd = i + tag[0]
			}
		}
		m, ok := p.formula(i, p.blockEnd, dialect{})
		if i = m.at.End; ok {
			p.words(html.UnescapeString(p.src[start:m.at.Start]), span(start, m.at.Start))
			p.addFormula(m)
			start = i
		}
	}
	if start < at.End {
		p.words(reference.ReplaceAllString(html.UnescapeString(p.src[start:at.End]), `\eqref{$1}`), span(start, at.End))
	}
	return max(start, at.End)
}

func attribute(t html.Token, key string) string {
	if i := slices.IndexFunc(t.Attr, func(a html.Attribute) bool { return a.Key == key }); i >= 0 {
		return t.Attr[i].Val
	}
	return ""
}

// maxElements is the depth at which browsers stop nesting elements.
const maxElements = 512

func (p *page) start(t html.Token, at source.Span) {
	class := attribute(t, "class")
	e := element{name: t.Data, tag: at, unread: p.unread() || unreadElements[t.Data] ||
		slices.ContainsFunc(strings.Fields(class), func(c string) bool { return unreadClasses[c] })}
	if strings.Contains(class, "katex-display") || attribute(t, "display") == "block" {
		p.display = true
	}
	e.label, e.formulas = equationLabel(attribute(t, "id")), p.formulas
	if classes := set(class); classes["math"] && classes["display"] {
		e.math = Display
	} else if classes["math"] && classes["inline"] {
		e.math = Inline
	}
	if label := equationLabel(attribute(t, "href")); label != "" && !e.unread {
		p.words(eqref(label), at)
		e.unread = true
	}
	if !e.unread {
		p.outline(t, at)
		if t.Data == "div" || t.Data == "section" {
			e.theorem = theoremOfClass(class)
		}
	}
	if e.theorem != "" {
		p.boundary(Begin, e.theorem, at)
	}
	// These need no end tag, and nothing here needs to know that they are open.
	if t.Type == html.StartTagToken && !voidElements[t.Data] && !optionalEnd[t.Data] {
		if p.elements = append(p.elements, e); len(p.elements) > maxElements {
			panic(refusal("elements are nested beyond the limit of " + strconv.Itoa(maxElements)))
		}
	}
}

var optionalEnd = set("p li dt dd tr td th option")

// theoremOfClass takes the last class that names one: Sphinx writes a lemma as "proof lemma".
func theoremOfClass(class string) (theorem string) {
	for c := range strings.FieldsSeq(class) {
		if _, ok := theorems[c]; ok {
			theorem = c
		}
	}
	if classes := set(class); theorem == "" && (classes["admonition"] || classes["callout"]) {
		return "remark"
	}
	return theorem
}

func headingLevel(name string) int {
	if len(name) == 2 && name[0] == 'h' && '1' <= name[1] && name[1] <= '6' {
		return int(name[1] - '0')
	}
	return 0
}

func (p *page) outline(t html.Token, at source.Span) {
	switch name := t.Data; {
	case headingLevel(name) > 0:
		p.open(Block{Kind: Heading, Depth: headingLevel(name), Span: at})
	case name == "ul" || name == "ol":
		p.openList(name == "ol")
		if n, err := strconv.Atoi(attribute(t, "start")); err == nil {
			p.counters[p.depth()-1] = n
		}
	case name == "li":
		p.item(at)
	case name == "tr":
		p.open(Block{Kind: Row, Depth: p.depth(), Span: at})
	case name == "td" || name == "th":
		if p.endProse(); len(p.block.Parts) > 0 {
			p.part(Part{Kind: CellBreak, Span: at})
		}
	case blockElements[name] && p.block.Kind != Row:
		p.paragraph()
	case name == "br":
		p.words(" ", at)
	}
}

func (p *page) end(name string, at source.Span) {
	switch {
	case p.unread():
	case name == "ul" || name == "ol":
		p.closeList()
	case headingLevel(name) > 0, name == "tr", name == "table":
		p.flush()
	case blockElements[name] && p.block.Kind != Row:
		p.paragraph()
	}
	for k, e := range slices.Backward(p.elements) {
		if e.name == name {
			p.elements = p.elements[:k]
			p.close(e, span(e.tag.End, at.Start), at)
			return
		}
	}
}

func (p *page) close(e element, body, endTag source.Span) {
	whole := span(e.tag.Start, endTag.End)
	switch {
	case e.theorem != "":
		p.boundary(End, e.theorem, endTag)
	case e.name == "script":
		p.mark(p.element(p.text(e.tag), body, whole))
	case e.name == "annotation" && strings.Contains(p.text(e.tag), "x-tex"):
		kind := Inline
		if p.display {
			kind = Display
		}
		p.addFormula(p.formulaMark(kind, whole, body))
	case e.name == "math" || e.name == "mjx-container":
		if p.display = false; p.formulas == e.formulas && !p.unread() {
			p.notRead(e.tag, "this formula has been drawn and its TeX is not in the page, so it is not checked")
		}
	}
}
