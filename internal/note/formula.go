package note

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
)

// mathEnvironments open a display with no other delimiter. MathJax allows that of the inner ones too.
var (
	mathEnvironments = set(`equation align alignat flalign xalignat xxalignat gather multline eqnarray subeqnarray displaymath math
		dmath IEEEeqnarray empheq numcases subnumcases ` + inner)
	innerEnvironments = set(inner)
)

const inner = "aligned alignedat gathered split cases array matrix pmatrix bmatrix vmatrix Bmatrix Vmatrix"

// A dialect says how a format treats the delimiters of formulas.
type dialect struct {
	// strict is set in a directive, where a dollar sign is never a price and % starts a comment.
	strict bool
	// escapes is set in Markdown, where \[ may be a plain bracket and \\( a delimiter.
	escapes bool
}

type delimiter struct {
	open, close string
	kind        PartKind
}

var delimiters = []delimiter{
	{"$$", "$$", Display}, {"$`", "`$", Inline}, {"$", "$", Inline},
	{`\[`, `\]`, Display}, {`\(`, `\)`, Inline},
	{`\\[`, `\\]`, Display}, {`\\(`, `\\)`, Inline},
}

var (
	beginning = regexp.MustCompile(`^\\begin\s*\{([^{}]*)\}`)
	texSign   = regexp.MustCompile(`[\\^_=<>+]`)
	// wordsInTeX is what may hold words inside a formula.
	wordsInTeX = regexp.MustCompile(`\\[a-zA-Z]+\*?\s*\{(?:[^{}]|\{[^{}]*\})*\}|\{\\[a-z]+ [^{}]*\}|\\[a-zA-Z]+|%.*`)
	sentence   = regexp.MustCompile(`(?:\b[A-Za-z][a-z]+[,.:]?\s+){2}[a-z]{3,}|(?m)^#+ `)
	word       = regexp.MustCompile(`(?:^|\s)(?:[A-Za-z][a-z]{2,}|is|so|or|of|to|if|we|in|be|as)[,.:;]?(?:\s|$)`)
	// onlyReference matches a formula that is one only so that MathJax will number it.
	onlyReference = regexp.MustCompile(`^\s*\(?\\(?:eq)?ref\{([^{}]*)\}\)?\s*$`)
	shellName     = regexp.MustCompile(`^\{?[A-Z_]{3,}\b`)
)

// holds reports whether TeX has a match for re outside its commands and their arguments.
func holds(re *regexp.Regexp, tex string) bool {
	return re.MatchString(wordsInTeX.ReplaceAllString(tex, "0"))
}

// formula reads what opens at i. If that is no formula, ok is false and m.at is what to step over.
// A formula that is never closed is a mark with a problem, which covers its opening only.
func (r *reader) formula(i, end int, d dialect) (m mark, ok bool) {
	rest := r.src[i:end]
	if strings.HasPrefix(rest, `\begin`) {
		if b := r.match(beginning, i, end); b != nil && mathEnvironments[strings.TrimSuffix(b[1], "*")] {
			return r.environment(i, end, b[0], `\end{`+b[1]+`}`), true
		}
	}
	for _, delim := range delimiters {
		if strings.HasPrefix(rest, delim.open) && (d.escapes || delim.open != "$`" && len(delim.open) < 3) {
			return r.delimited(i, end, delim, d)
		}
	}
	if rest[0] == '\\' && len(rest) > 1 && rest[1] != '\n' {
		return mark{at: span(i, i+2)}, false
	}
	return mark{at: span(i, i+1)}, false
}

func (r *reader) environment(i, end int, open, close string) mark {
	j := r.find(close, i, end)
	if j < 0 {
		return unclosed(i, open, close)
	}
	at := span(i, j+len(close))
	if close == `\end{math}` {
		return r.formulaMark(Inline, at, span(i+len(open), j))
	}
	return r.formulaMark(Display, at, at)
}

func unclosed(i int, open, close string) mark {
	return mark{at: span(i, i+len(open)), problem: fmt.Sprintf("this %s is unclosed: no %s ends the formula", open, close)}
}

func (r *reader) formulaMark(kind PartKind, at, tex source.Span) mark {
	switch {
	case tex.End-tex.Start > maxFormula:
		return mark{at: at, problem: fmt.Sprintf("this formula is longer than the limit of %d KiB", maxFormula>>10)}
	case isBlank(r.text(tex)):
		return mark{at: at}
	}
	if ref := onlyReference.FindStringSubmatch(r.text(tex)); ref != nil {
		return mark{at: at, parts: appendProse(nil, eqref(ref[1]), at)}
	}
	if r.doc.Macros == nil {
		r.doc.Macros = new(r.State.Macros.Now())
	}
	return mark{at: at, parts: []Part{{Kind: kind, Text: r.text(tex), Span: tex, Opening: at.Start}}}
}

func (r *reader) delimited(i, end int, delim delimiter, d dialect) (mark, bool) {
	start := i + len(delim.open)
	stop, closed, parted := r.closing(start, end, delim, d)
	tex, opening := r.src[start:stop], mark{at: span(i, start)}
	switch {
	case delim.open == "$" && !d.strict && r.isCurrency(i, stop, end, closed):
		return opening, false
	case d.escapes && delim.open[0] == '\\' && r.isBracket(tex, delim, closed):
		return opening, false
	case !closed, parted && holds(sentence, tex), delim.open == "$" && r.opensNext(start, stop, end):
		return unclosed(i, delim.open, delim.close), true
	}
	return r.formulaMark(delim.kind, span(i, stop+len(delim.close)), span(start, stop)), true
}

// maxCode bounds the inline code within a formula, whose dollars are its own.
const maxCode = 400

// closing finds the delimiter that ends a formula, or where the search stopped.
// Only a display may be parted by a blank line.
func (r *reader) closing(start, end int, delim delimiter, d dialect) (at int, closed, parted bool) {
	// A dollar in braces belongs to \text{if $x$}, unless the braces never close.
	depth, inBraces, emptyLine := 0, -1, false
	i := start
	defer func() { r.spend(i - start) }()
scan:
	for ; i < end; i++ {
		c := r.src[i]
		switch {
		case c == delim.close[0] && strings.HasPrefix(r.src[i:end], delim.close):
			if depth <= 0 || delim.close != "$" {
				return i, true, parted
			}
			if inBraces < 0 {
				inBraces = i
			}
		case c == '\\' && strings.HasPrefix(r.src[i:end], delim.open):
			break scan
		case c == '\\' && i+1 < end && r.src[i+1] != '\n':
			i++
		case c == '`' && d.escapes:
			if code := inlineCode.FindStringIndex(r.src[i:min(end, i+maxCode)]); code != nil && code[0] == 0 {
				i += code[1] - 1
			}
			r.spend(maxCode)
		case c == '%' && d.strict:
			i = min(r.line(i).End, end) - 1
		case c == '{':
			depth++
		case c == '}':
			if depth--; depth == 0 {
				inBraces = -1
			}
		case c == '\n' && emptyLine && delim.kind == Inline:
			break scan
		case c == '\n' && emptyLine:
			parted = true
		}
		emptyLine = c == '\n' || emptyLine && isSpace(c)
	}
	if inBraces >= 0 {
		return inBraces, true, parted
	}
	return i, false, parted
}

// isCurrency reports whether the dollar at i belongs to a price or a shell variable, given where its formula would stop.
func (r *reader) isCurrency(i, stop, end int, closed bool) bool {
	tex := r.src[i+1 : stop]
	if tex == "" {
		return true
	}
	tight := closed && !isSpace(tex[len(tex)-1]) && (stop+1 == end || !isDigit(r.src[stop+1]))
	head := tex[:min(len(tex), 200)]
	if at := word.FindStringIndex(head); at != nil {
		head = head[:at[0]]
	}
	switch {
	case texSign.MatchString(head) && !shellName.MatchString(head):
		return false
	case isDigit(tex[0]), shellName.MatchString(head):
		return !tight && !(closed && head == tex && (stop+1 == end || isSpace(r.src[stop+1])))
	case i > 0 && isDigit(r.src[i-1]), !isLetter(tex[0]):
		return !closed || head != tex && !tight
	}
	// A name such as data$column.
	return !tight && i > 0 && isLetter(r.src[i-1])
}

// opensNext reports whether the dollar at stop starts another formula, so that the one before it lacks its own.
func (r *reader) opensNext(start, stop, end int) bool {
	return stop+1 < end && isSpace(r.src[stop-1]) && !isSpace(r.src[start]) &&
		!strings.ContainsRune(" \t\n.,;:)", rune(r.src[stop+1])) && holds(word, r.src[start:stop])
}

var citation = regexp.MustCompile(`^[\d,\s–-]*$|[A-Za-z]{3}`)

// isBracket reports whether \[ or \( is Markdown's way to write a plain bracket, as in \[12\].
func (r *reader) isBracket(tex string, delim delimiter, closed bool) bool {
	switch {
	case !closed && len(delim.open) > 2:
		return true
	case texSign.MatchString(tex):
		return false
	}
	return !closed || delim.kind == Display && citation.MatchString(tex)
}
