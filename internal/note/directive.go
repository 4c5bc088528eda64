package note

import (
	"regexp"

	"github.com/mathvet/mathvet/internal/source"
)

var directiveOpening = regexp.MustCompile(`^[\s%-]*(?i:mathvet)\s*:\s*`)

// directive returns the part that a comment stands for: none, unless its body starts with "mathvet:".
func (r *reader) directive(comment, body source.Span) []Part {
	opening := r.match(directiveOpening, body.Start, body.End)
	if opening == nil {
		return nil
	}
	start := body.Start + len(opening[0])
	d := Part{Kind: Directive, Text: r.src[start:body.End], Span: comment}
	for i := start; i < body.End; {
		m, ok := r.formula(i, body.End, dialect{strict: true})
		if i = m.at.End; !ok {
			continue
		}
		if m.problem != "" {
			r.problem(m.at, m.problem)
		}
		d.Parts = append(appendProse(d.Parts, r.src[start:m.at.Start], span(start, m.at.Start)), m.parts...)
		start = i
	}
	d.Parts = appendProse(d.Parts, r.src[start:body.End], span(start, body.End))
	r.settle(d.Parts)
	return []Part{d}
}

// htmlCommentAt reads the <!-- comment --> that opens at i.
func (r *reader) htmlCommentAt(i, end int) mark {
	const open, close = "<!--", "-->"
	j := r.find(close, i+len(open), end)
	if j < 0 {
		return mark{at: span(i, i+len(open)), problem: "this comment is unclosed: no --> ends it"}
	}
	at := span(i, j+len(close))
	return mark{at: at, parts: r.directive(at, span(i+len(open), j))}
}
