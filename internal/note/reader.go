package note

import (
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
)

// A reader holds what the formats share. Those whose outline is in their lines (Markdown, plain text,
// reST) work in two passes: they mark formulas, comments and code, and then read the outline from a
// mask in which these are filler, so that a bar or a leading + in a formula is never taken for markup.
type reader struct {
	Context
	doc *Document
	// src is the text with its line ends made "\n", at the same offsets.
	src   string
	mask  []byte
	marks []mark
	// searched counts towards maxLookahead.
	searched int
	// scripted is set once a script has set up macros.
	scripted bool
}

// A mark is a stretch that the outline must not look into, and what it stands for: nothing, if it is code.
type mark struct {
	at      source.Span
	parts   []Part
	problem string
}

// In the mask, filler stands for a mark, and hidden for markup that takes no room in the prose.
const (
	filler = 'x'
	hidden = 0
)

func newReader(d *Document, c Context) *reader {
	src := strings.NewReplacer("\r\n", " \n", "\r", "\n").Replace(d.Text)
	d.lines = lineStarts(src)
	return &reader{Context: c, doc: d, src: src, mask: []byte(src)}
}

func span(start, end int) source.Span { return source.Span{Start: start, End: end} }

func (r *reader) text(s source.Span) string { return r.src[s.Start:s.End] }

func (r *reader) spend(n int) {
	if r.searched += n; r.searched > maxLookahead {
		panic(refusal(fmt.Sprintf("the search for closing delimiters passed the limit of %d MiB", maxLookahead>>20)))
	}
}

func nest(depth int) {
	if depth > maxNesting {
		panic(refusal(fmt.Sprintf("lists, quotations or environments are nested beyond the limit of %d", maxNesting)))
	}
}

// find returns the offset of the next s before end, or -1.
func (r *reader) find(s string, from, end int) int {
	if from > end {
		return -1
	}
	n := strings.Index(r.src[from:end], s)
	if n < 0 {
		r.spend(end - from)
		return -1
	}
	r.spend(n)
	return from + n
}

// line returns the line that holds offset i, without its end.
func (r *reader) line(i int) source.Span {
	n, start := r.doc.lineAt(i)
	if n+1 < len(r.doc.lines) {
		return span(start, r.doc.lines[n+1]-1)
	}
	return span(start, len(r.src))
}

// match applies an anchored pattern at i. It sees a few lines' worth, so that a failure is cheap.
func (r *reader) match(re *regexp.Regexp, i, end int) []string {
	const window = 400
	if i > end {
		return nil
	}
	return re.FindStringSubmatch(r.src[i:min(end, i+window)])
}

// near reports whether one of the signs comes within a word or so of i. It spares most tries of a pattern.
func (r *reader) near(i int, signs ...string) bool {
	ahead := r.src[i:min(i+32, len(r.src))]
	return slices.ContainsFunc(signs, func(s string) bool { return strings.Contains(ahead, s) })
}

func (r *reader) problem(at source.Span, message string) {
	switch n := len(r.doc.Problems); {
	case n == maxProblems:
		message = fmt.Sprintf("further faults are not listed: the limit is %d a file", maxProblems)
	case n > maxProblems:
		return
	}
	r.doc.Problems = append(r.doc.Problems, source.Error{Span: at, Message: message})
}

// keep records a mark, in order, and fills it in.
func (r *reader) keep(m mark) {
	r.settle(m.parts)
	r.marks = append(r.marks, m)
	for i := m.at.Start; i < m.at.End; i++ {
		r.mask[i] = filler
	}
}

// erase leaves blank lines in the mask.
func (r *reader) erase(start, end int) { blank(r.mask[start:end]) }

// hide takes markup out of the prose, and leaves the outline as it is.
func (r *reader) hide(start, end int) {
	for i := start; i < end; i++ {
		r.mask[i] = hidden
	}
}

func blank(b []byte) {
	for i := range b {
		if b[i] != '\n' {
			b[i] = ' '
		}
	}
}

// blankAll replaces each match with as many spaces.
func blankAll(re *regexp.Regexp, text string) string {
	b := []byte(text)
	for _, m := range re.FindAllIndex(b, -1) {
		blank(b[m[0]:m[1]])
	}
	return string(b)
}

// marksIn returns the marks that start in s.
func (r *reader) marksIn(s source.Span) []mark {
	from := func(i int) int {
		return sort.Search(len(r.marks), func(k int) bool { return r.marks[k].at.Start >= i })
	}
	return r.marks[from(s.Start):from(s.End)]
}

// parts returns the prose and the marks of a stretch of the mask.
func (r *reader) parts(s source.Span) []Part {
	var parts []Part
	i := s.Start
	for _, m := range r.marksIn(s) {
		parts = appendProse(parts, stripMarkup(string(r.mask[i:m.at.Start])), span(i, m.at.Start))
		if m.problem != "" {
			r.problem(m.at, m.problem)
		}
		parts, i = append(parts, m.parts...), m.at.End
	}
	if i < s.End {
		parts = appendProse(parts, stripMarkup(string(r.mask[i:s.End])), span(i, s.End))
	}
	return parts
}

func appendProse(parts []Part, words string, at source.Span) []Part {
	if strings.TrimSpace(words) == "" {
		return parts
	}
	return append(parts, Part{Kind: Prose, Text: words, Span: at})
}

// add appends a block, unless it is an empty paragraph.
func (r *reader) add(b Block) {
	if b.Kind == Paragraph && len(b.Parts) == 0 {
		return
	}
	for _, p := range b.Parts {
		b.Span = b.Span.Join(p.Span)
	}
	r.doc.Blocks = append(r.doc.Blocks, b)
	if slices.ContainsFunc(b.Parts, func(p Part) bool { return p.Kind == Prose && holdsTeX(p.Text) }) {
		r.strayMath(b.Span)
	}
}

// strayMath records mathematics that stands in no formula, unless a problem there has said why.
func (r *reader) strayMath(at source.Span) {
	if n := len(r.doc.Problems); n == 0 || r.doc.Problems[n-1].Span.End < r.line(at.Start).Start {
		r.notRead(at, "this mathematics is in no formula that mathvet knows, so it is not checked")
	}
}

func (r *reader) notRead(at source.Span, message string) {
	if n := len(r.doc.Unread); n == 0 || r.doc.Unread[n-1].Span != at {
		r.doc.Unread = append(r.doc.Unread, source.Error{Span: at, Message: message})
	}
}

// blocksOf returns the blocks that read adds, and takes them out of the document again.
func (r *reader) blocksOf(read func()) []Block {
	n := len(r.doc.Blocks)
	read()
	blocks := slices.Clone(r.doc.Blocks[n:])
	r.doc.Blocks = r.doc.Blocks[:n]
	return blocks
}

// addText appends a block that holds a stretch of the mask.
func (r *reader) addText(b Block, s source.Span) {
	b.Span, b.Parts = s, r.parts(s)
	r.add(b)
}

var tableRule = regexp.MustCompile(`^[\s|:+=-]*$`)

// addRow appends a line of cells separated by bars, unless it is a rule.
func (r *reader) addRow(depth int, s source.Span) {
	if tableRule.Match(r.mask[s.Start:s.End]) {
		return
	}
	b, start := Block{Kind: Row, Depth: depth, Span: s}, s.Start
	for i := s.Start; i < s.End; i++ {
		if r.mask[i] == '|' && (i == s.Start || r.mask[i-1] != '\\') {
			if b.Parts = append(b.Parts, r.parts(span(start, i))...); len(b.Parts) > 0 {
				b.Parts = append(b.Parts, Part{Kind: CellBreak, Span: span(i, i+1)})
			}
			start = i + 1
		}
	}
	b.Parts = append(b.Parts, r.parts(span(start, s.End))...)
	if n := len(b.Parts) - 1; n >= 0 && b.Parts[n].Kind == CellBreak {
		b.Parts = b.Parts[:n]
	}
	r.add(b)
}

// weave sorts blocks that the first pass found in among those from index first on.
func (r *reader) weave(first int, found []Block) {
	r.doc.Blocks = append(r.doc.Blocks, found...)
	slices.SortStableFunc(r.doc.Blocks[first:], func(a, b Block) int { return a.Span.Start - b.Span.Start })
}

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }
func isDigit(c byte) bool   { return '0' <= c && c <= '9' }
func isLetter(c byte) bool  { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isSpace(c byte) bool   { return c == ' ' || c == '\t' || c == '\n' }

func indentOf(line string) int {
	lead := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return len(lead) + 3*strings.Count(lead, "\t")
}

func set(words string) map[string]bool {
	s := map[string]bool{}
	for w := range strings.FieldsSeq(words) {
		s[w] = true
	}
	return s
}
