package repair

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/source"
)

// A change is how an edit is written into the note. The zero change is none:
// the text is not what the tree suggests, as where a macro produced it.
type change struct {
	span source.Span
	text string
}

var (
	inverseMark   = regexp.MustCompile(`\^\s*\{\s*-\s*1\s*\}$`)
	squareMark    = regexp.MustCompile(`\^\s*(2|\{\s*2\s*\})$`)
	transposeMark = regexp.MustCompile(`(\^\s*(T|\\top|\\intercal|\\(mathrm|mathsf)\{T\}|\{\s*(T|\\top|\\intercal|\\(mathrm|mathsf)\{T\})\s*\})|')$`)
	closing       = regexp.MustCompile(`^\s*(\\right|\\[bB]igg?r?)?\s*[)\]]`)
)

func (c Context) textOf(span source.Span) (string, bool) {
	if span.IsZero() || span.End > len(c.Text) {
		return "", false
	}
	text := c.Text[span.Start:span.End]
	return text, strings.Count(text, "{") == strings.Count(text, "}") && strings.Count(text, "(") == strings.Count(text, ")")
}

func (s site) replaced(with string) change {
	if _, whole := s.textOf(s.Span); !whole {
		return change{}
	}
	return change{s.Span, with}
}

// inScript replaces a node that is all or part of a script.
func (s site) inScript(with string) change {
	before := strings.TrimSpace(s.Text[max(0, s.Span.Start-2):s.Span.Start])
	if len(with) > 1 && (strings.HasSuffix(before, "_") || strings.HasSuffix(before, "^")) {
		with = "{" + with + "}"
	}
	return s.replaced(with)
}

// removed takes a factor out, unless that would leave an operator or a bracket dangling.
func (c Context) removed(factor *expr.Expr) change {
	if _, whole := c.textOf(factor.Span); !whole {
		return change{}
	}
	before, after := strings.TrimSpace(c.Text[max(0, factor.Span.Start-12):factor.Span.Start]), strings.TrimSpace(c.Text[factor.Span.End:min(len(c.Text), factor.Span.End+12)])
	for _, operator := range []string{`\cdot`, `\times`, "*", "/"} {
		if strings.HasSuffix(before, operator) || strings.HasPrefix(after, operator) {
			return change{}
		}
	}
	if strings.HasSuffix(before, "(") && strings.HasPrefix(after, ")") {
		return change{}
	}
	return change{factor.Span, ""}
}

func endsInCommand(text string) bool {
	rest := strings.TrimRightFunc(text, func(r rune) bool { return r < unicode.MaxASCII && unicode.IsLetter(r) })
	return rest != text && strings.HasSuffix(rest, `\`)
}

// fitted makes a change to a whole node safe in its place: an argument of one token gets braces, and a command a space after it.
func (s site) fitted(c change) change {
	if c.span != s.Span || c.text == "" {
		return c
	}
	before := strings.TrimSpace(s.Text[max(0, c.span.Start-12):c.span.Start])
	argument := s.under(expr.Div) || s.under(expr.Pow) && s.index == 1 || s.parent != nil && s.parent.Is(expr.Sqrt)
	switch {
	case strings.HasSuffix(before, "/"):
		return change{}
	case argument && !strings.HasSuffix(before, "{") && !strings.HasSuffix(before, "("):
		c.text = "{" + c.text + "}"
	case endsInCommand(c.text) && c.span.End < len(s.Text) && unicode.IsLetter(rune(s.Text[c.span.End])):
		c.text += " "
	case endsInCommand(s.Text[max(0, c.span.Start-12):c.span.Start]) && unicode.IsLetter(rune(c.text[0])):
		c.text = " " + c.text
	}
	return c
}

func (s site) replaceFirst(old, with string) change {
	if text, _ := s.textOf(s.Span); !strings.HasPrefix(text, old) {
		return change{}
	}
	return change{source.Span{Start: s.Span.Start, End: s.Span.Start + len(old)}, with}
}

// replaceBefore changes the one operator between an earlier node and this one.
func (s site) replaceBefore(earlier *expr.Expr, old, with string) change {
	if earlier.Span.IsZero() || earlier.Span.End > s.Span.Start {
		return change{}
	}
	gap, _ := s.textOf(source.Span{Start: earlier.Span.End, End: s.Span.Start})
	if strings.Count(gap, old) != 1 {
		return change{}
	}
	start := earlier.Span.End + strings.Index(gap, old)
	return change{source.Span{Start: start, End: start + len(old)}, with}
}

func (s site) prefixed(with string) change {
	text, whole := s.textOf(s.Span)
	switch {
	case !whole || s.under(expr.Pow):
		return change{}
	case s.Op == expr.Add:
		return change{s.Span, with + `\left(` + text + `\right)`}
	case '0' <= text[0] && text[0] <= '9' && with != "-":
		with += `\cdot `
	}
	return change{s.Span, with + text}
}

// scripted puts a superscript on the node, or on the bracket that closes it.
func (s site) scripted(script string) change {
	text, whole := s.textOf(s.Span)
	switch {
	case !whole:
		return change{}
	case s.Op != expr.Add && s.Op != expr.Mul && s.Op != expr.Div && s.Op != expr.Apply && !strings.ContainsAny(text, "^'") && !s.under(expr.Inverse, expr.Transpose, expr.Pow):
		return change{s.Span, text + script}
	}
	after := s.Text[s.Span.End:min(len(s.Text), s.Span.End+20)]
	if bracket := closing.FindString(after); bracket != "" && s.Op == expr.Add && s.under(expr.Mul) {
		return change{source.Span{Start: s.Span.Start, End: s.Span.End + len(bracket)}, text + bracket + script + " "[:strings.Count(script, `\`)]}
	}
	return change{s.Span, `{\left(` + text + `\right)` + script + "}"}
}

// transposeSpelling returns the transpose as the formula writes it elsewhere.
func (s site) transposeSpelling() string {
	spelling := `^\top`
	s.root.Walk(func(e *expr.Expr) bool {
		if text, _ := s.textOf(e.Span); e.Op == expr.Transpose && transposeMark.MatchString(text) {
			spelling = transposeMark.FindString(text)
		}
		return true
	})
	return spelling
}

func (s site) withoutScript(mark *regexp.Regexp) change {
	text, _ := s.textOf(s.Span)
	at := mark.FindStringIndex(text)
	if at == nil {
		return change{}
	}
	// A space keeps a command apart from a letter after it.
	gap := ""
	if s.Span.End < len(s.Text) && s.Text[s.Span.End] >= 'A' && s.Text[s.Span.End] != '\\' {
		gap = " "
	}
	return change{source.Span{Start: s.Span.Start + at[0], End: s.Span.End}, gap}
}

func (s site) swapped(a, b *expr.Expr) change {
	first, wholeFirst := s.textOf(a.Span)
	second, wholeSecond := s.textOf(b.Span)
	if !wholeFirst || !wholeSecond || a.Span.End > b.Span.Start || s.Op == expr.Mul && (a.Op == expr.Add || b.Op == expr.Add) {
		return change{}
	}
	between := s.Text[a.Span.End:b.Span.Start]
	if between == "" && len(first+second) > 2 {
		between = " "
	}
	return change{a.Span.Join(b.Span), second + between + first}
}
