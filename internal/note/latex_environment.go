package note

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
)

// bracket reads \begin{name} or \end{name}, whose command ends at next.
func (l *latex) bracket(command string, i, next, end int) int {
	args, after := l.arguments("m", next, end)
	if after < 0 {
		return next
	}
	full := l.text(args[0])
	name := strings.TrimSuffix(full, "*")
	switch {
	case name == "document" && command == "end":
		return end
	case name == "document":
		l.silent = false
	case command == "begin" && verbatimEnvironments[name]:
		close := `\end{` + full + `}`
		if l.find(close, after, end) < 0 {
			l.problem(span(i, after), "this environment is unclosed: no "+close+" ends it")
			return after
		}
		return l.past(close, after, end)
	case l.silent:
	case command == "end":
		l.end(name, span(i, after))
	case mathEnvironments[name]:
		return max(l.math(i, end), after)
	default:
		return l.begin(name, span(i, after), end)
	}
	return after
}

func (l *latex) theorem(name string) string { return cmp.Or(l.names[name], theoremIn(name)) }

func (l *latex) begin(name string, at source.Span, end int) int {
	l.environments = append(l.environments, name)
	nest(len(l.environments))
	next := at.End
	if o := l.match(overlay, next, end); o != nil {
		next += len(o[0])
	}
	option, next := l.option(next, end)
	if pattern := environmentArguments[name]; pattern != "" {
		_, after := l.arguments(pattern, next, end)
		next = max(next, after)
	}
	numbered, isList := listEnvironments[name]
	switch {
	case isList:
		l.openList(numbered)
	case tableEnvironments[name]:
		l.open(Block{Kind: Row, Depth: l.depth()})
	case l.theorem(name) != "":
		l.boundary(Begin, l.theorem(name), at)
		l.read(option.Start, option.End)
		l.paragraph()
	case strings.Contains(name, "frame") && name != "framed" && name != "mdframed":
		title := span(at.End, at.End)
		if j := l.skipSpace(next, end); j < end && l.src[j] == '{' && strings.Count(l.src[next:j], "\n") < 2 {
			if after := l.group(j, end); after >= 0 {
				title, next = span(j+1, after-1), after
			}
		}
		l.heading(sections["frametitle"], title)
	}
	return next
}

// end closes an environment, and any that were left open inside it.
func (l *latex) end(name string, at source.Span) {
	for slices.Contains(l.environments, name) {
		n := len(l.environments) - 1
		inner := l.environments[n]
		l.environments = l.environments[:n]
		_, isList := listEnvironments[inner]
		switch {
		case isList:
			l.closeList()
		case tableEnvironments[inner], strings.Contains(inner, "frame"):
			l.flush()
		case l.theorem(inner) != "":
			l.boundary(End, l.theorem(inner), at)
		}
		if inner == name {
			return
		}
	}
}
