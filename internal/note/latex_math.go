package note

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
	"github.com/mathvet/mathvet/internal/tex/macro"
)

// A formulaKey tells a formula from any other, and not from its copy.
type formulaKey struct {
	at     source.Span
	tokens string
}

// A mathScan looks for the end of a formula among expanded tokens, since a macro may open or close it.
type mathScan struct {
	tex.Reader
	open macro.Token
	delimiter
	// parted is set if a blank line stands in the formula.
	parted bool
}

// math reads the formula that a token opens.
func (l *latex) math(open macro.Token) {
	l.space(open, open.Spaced)
	if m, ok := l.formulaAt(open); ok {
		l.mark(m)
	}
}

func (l *latex) formulaAt(open macro.Token) (m mark, ok bool) {
	s := mathScan{Reader: tex.Reader{Expander: l.in}, open: open, delimiter: delimiter{open.Text, closers[open.Text], Inline}}
	switch next := l.in.Peek(); {
	case open.Text == `\begin`:
		s.delimiter = delimiter{`\begin{` + open.Name + "}", `\end{` + open.Name + "}", Display}
		if open.Name == "math" {
			s.kind = Inline
		}
	case open.Text == "$" && next.Text == "$" && !next.Spaced:
		s.open.Span, s.delimiter = open.Span.Join(l.in.Take().Span), delimiter{"$$", "$$", Display}
	case open.Text == `\[`:
		s.kind = Display
	}
	l.in.Math = true
	l.State.Macros.Open("$")
	end, closed := s.scan()
	l.State.Macros.Close("$")
	l.in.Math = false

	at := s.extent(end)
	written := s.open.Written() && end.Written()
	if !closed || written && (s.parted && holds(sentence, l.text(at)) || s.close == "$" && l.opensNext(at.Start, at.End, len(l.src))) {
		if closed {
			s.Tokens = append(s.Tokens, end)
		}
		l.in.Again(s.Tokens)
		l.spend(16 * len(s.Tokens))
		m = unclosed(open.Span.Start, s.delimiter.open, s.close)
		m.at = s.open.Span
		return m, open.Written() || s.kind == Display
	}
	return l.found(&s, at, end)
}

var closers = map[string]string{"$": "$", `\(`: `\)`, `\[`: `\]`}

// scan leaves the content of the formula in Tokens, and returns the token that closes it.
func (s *mathScan) scan() (end macro.Token, closed bool) {
	// A dollar in braces belongs to \text{if $x$}, unless the braces never close.
	braces, inBraces, inner, nested := 0, -1, false, 0
	for t := s.Next(); t.Text != ""; t = s.Next() {
		last := len(s.Tokens) - 1
		sameName := t.Name == s.open.Name && s.open.Text == `\begin`
		switch {
		case t.Text == "$" && s.close == "$$" && !inner && s.Accept("$"),
			t.Text == s.close && (braces <= 0 || t.Text == `\]`),
			t.Text == `\end` && sameName && nested == 0:
			s.Tokens = s.Tokens[:last]
			return t, true
		case t.Text == "$":
			if inner = !inner; inBraces < 0 && s.close == "$" {
				inBraces = last
			}
		case t.Text == "{":
			braces++
		case t.Text == "}":
			if braces--; braces == 0 {
				inBraces, inner = -1, false
			}
		case t.Text == `\end` && sameName:
			nested--
		case t.Text == `\begin` && sameName && nested < maxNesting && innerEnvironments[strings.TrimSuffix(t.Name, "*")]:
			nested++
		case t.Text == `\par` && s.kind == Display:
			s.parted = true
		case t.Text == `\par`, t.Text == endOfTitle, t.Name == "document", t.Text == s.open.Text && t.Name == s.open.Name && braces <= 0:
			return s.closeAt(inBraces)
		}
		if s.Full() && s.parted {
			break
		}
		if s.Full() { // the rest is only searched for its end
			s.Tokens, inBraces = s.Tokens[:macro.MaxTokens+1], -1
		}
	}
	return s.closeAt(inBraces)
}

// closeAt ends the formula at one of the tokens that it has passed, if index is one.
func (s *mathScan) closeAt(index int) (end macro.Token, closed bool) {
	if index < 0 {
		return end, false
	}
	end = s.Tokens[index]
	s.Again(s.Tokens[index+1:])
	s.Tokens = s.Tokens[:index]
	return end, true
}

// extent returns where the TeX of the formula stands.
func (s *mathScan) extent(end macro.Token) source.Span {
	switch {
	case !s.open.Written() || !end.Written() || end.Span.Start < s.open.Span.End:
		return macro.Extent(s.Tokens)
	case s.open.Text == `\begin` && s.kind == Display:
		return s.open.Span.Join(end.Span)
	}
	return span(s.open.Span.End, end.Span.Start)
}

// found returns the mark of a formula that is whole. A directive among its comments goes ahead of it.
func (l *latex) found(s *mathScan, at source.Span, end macro.Token) (mark, bool) {
	for _, t := range s.Tokens {
		if t.Kind == macro.Comment {
			l.part(l.directive(t.Span, t.Span)...)
		}
	}
	m := l.formulaMark(s.kind, s.open.Span.Join(end.Span), at)
	if l.Skim || !m.is(s.kind) {
		return m, !l.Skim
	}
	// What a class sets in mathematics for its own layout, such as a bullet, is no formula of the note.
	if s.kind == Inline && s.open.Layout && !slices.ContainsFunc(s.Tokens, func(t macro.Token) bool { return t.Written() || len(t.Text) == 1 && isLetter(t.Text[0]) }) {
		return m, false
	}
	key := formulaKey{at, macro.Spell(s.Tokens)}
	if l.seen[key] {
		return m, false
	}
	l.seen[key] = true
	if s.open.Text == `\begin` {
		s.Tokens = slices.Concat([]macro.Token{s.open}, s.Tokens, []macro.Token{end})
	}
	p := &m.parts[0]
	p.Text, p.Formula = withoutComments(p.Text), new(s.Formula(at))
	return m, !isBlank(p.Text)
}
