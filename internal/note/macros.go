package note

import (
	"regexp"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
)

// definers gives the arguments of each command that defines a macro: 'm' is a group or one token,
// 'p' the parameters of \def, and '=' the optional sign of \let. Stars and [options] may come anywhere.
var definers = map[string]string{
	"newcommand": "mm", "renewcommand": "mm", "providecommand": "mm", "DeclareRobustCommand": "mm",
	"DeclareMathOperator": "mm", "DeclarePairedDelimiter": "mmm", "DeclarePairedDelimiterX": "mmmm",
	"NewDocumentCommand": "mmm", "RenewDocumentCommand": "mmm", "ProvideDocumentCommand": "mmm", "DeclareDocumentCommand": "mmm",
	"def": "mpm", "gdef": "mpm", "edef": "mpm", "xdef": "mpm", "let": "m=m",
}

// command returns the name of the command at i, and where it ends. The name is "" if there is none.
func (r *reader) command(i, end int) (name string, next int) {
	if i+1 >= end || r.src[i] != '\\' {
		return "", min(i+1, end)
	}
	j := i + 1
	for j < end && (isLetter(r.src[j]) || r.src[j] == '@') {
		j++
	}
	j = max(j, i+2)
	return r.src[i+1 : j], j
}

// skipSpace steps over white space and comments.
func (r *reader) skipSpace(i, end int) int {
	start := i
	for ; i < end && (isSpace(r.src[i]) || r.src[i] == '%'); i++ {
		if r.src[i] == '%' {
			i = r.line(i).End
		}
	}
	i = min(i, end)
	r.spend(i - start)
	return i
}

// group returns the end of the {group} or [option] that opens at i, or -1.
func (r *reader) group(i, end int) int {
	depth := 0
	for j := i; j < end; j++ {
		switch r.src[j] {
		case '\\':
			j++
		case '%':
			j = r.line(j).End
		case '{':
			depth++
		case '}':
			depth--
		}
		if j < end && depth <= 0 && (r.src[j] == '}' && r.src[i] == '{' || r.src[j] == ']' || depth < 0) {
			r.spend(j - i)
			return j + 1
		}
	}
	r.spend(end - i)
	return -1
}

// arguments steps over the arguments that a pattern of definers describes, and returns the insides of
// the mandatory ones. It returns -1 if one is unclosed or missing.
func (r *reader) arguments(pattern string, i, end int) (args []source.Span, next int) {
	for _, kind := range pattern {
		i = r.skipSpace(i, end)
		for kind == 'm' && i >= 0 && i < end && (r.src[i] == '*' || r.src[i] == '[') {
			if r.src[i] == '*' {
				i = r.skipSpace(i+1, end)
			} else if i = r.group(i, end); i >= 0 {
				i = r.skipSpace(i, end)
			}
		}
		if i < 0 || i >= end {
			return nil, -1
		}
		switch start := i; {
		case kind == '=':
			if r.src[i] == '=' {
				i++
			}
		case kind == 'p':
			i = r.find("{", i, min(r.line(i).End+2, end))
		case r.src[i] == '{':
			i = r.group(i, end)
			args = append(args, span(start+1, i-1))
		default:
			_, i = r.command(i, end)
			args = append(args, span(start, i))
		}
		if i < 0 {
			return nil, -1
		}
	}
	return args, i
}

// definition returns the end of the macro definition that starts at i, or -1.
func (r *reader) definition(i, end int) int {
	name, next := r.command(i, end)
	if definers[name] == "" {
		return -1
	}
	_, next = r.arguments(definers[name], next, end)
	return next
}

func (r *reader) macros(at source.Span) mark {
	return mark{at: at, parts: []Part{{Kind: Macros, Text: withoutComments(r.text(at)), Span: at}}}
}

// definitionsIn returns a block for each definition in front matter or raw LaTeX.
func (r *reader) definitionsIn(i, end int) (found []Block) {
	for ; i < end; i++ {
		if j := r.definition(i, end); j > i {
			found = append(found, Block{Span: span(i, j), Parts: r.macros(span(i, j)).parts})
			i = j - 1
		}
	}
	return found
}

var escapeOrComment = regexp.MustCompile(`\\.|%.*`)

// withoutComments blanks the comments of TeX.
func withoutComments(tex string) string {
	if !strings.Contains(tex, "%") {
		return tex
	}
	return escapeOrComment.ReplaceAllStringFunc(tex, func(s string) string {
		if s[0] == '%' {
			return strings.Repeat(" ", len(s))
		}
		return s
	})
}

// Definitions returns the macro definitions of the document, those inside formulas included,
// as parts of kind Macros in order. They are what a file that includes this one gains.
func (d *Document) Definitions() []Part {
	var found []Part
	for _, b := range d.Blocks {
		for _, p := range b.Parts {
			if p.Kind == Macros {
				found = append(found, p)
			} else if (p.Kind == Inline || p.Kind == Display) && mayDefine(p.Text) {
				found = append(found, definitionsInFormula(p)...)
			}
		}
	}
	return found
}

func mayDefine(tex string) bool {
	for _, sign := range []string{"ommand", "def", `\let`, `\Declare`} {
		if strings.Contains(tex, sign) {
			return true
		}
	}
	return false
}

func definitionsInFormula(p Part) (found []Part) {
	r := newReader(&Document{Text: p.Text, lines: lineStarts(p.Text)})
	for i := 0; i < len(r.src); i++ {
		name, _ := r.command(i, len(r.src))
		if definers[name] == "" {
			continue
		}
		end := r.definition(i, len(r.src))
		if end < 0 {
			break
		}
		found = append(found, Part{Kind: Macros, Text: r.src[i:end], Span: span(p.Span.Start+i, p.Span.Start+end)})
		i = end - 1
	}
	return found
}
