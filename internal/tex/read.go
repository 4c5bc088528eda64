package tex

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex/macro"
)

// The limits on one formula, set far above real use.
const (
	maxTokens  = macro.MaxTokens // written, or produced by macros
	maxNesting = 100
)

// Parse parses the formula src, which stands at offset in its document. Definitions in it hold within it.
func Parse(src string, offset int, macros *Macros) Formula {
	return ParseIn(macros.Scope(), src, offset)
}

// ParseIn is Parse for one of a series of formulas, whose definitions stay in scope, as MathJax has it.
func ParseIn(scope *macro.Scope, src string, offset int) Formula {
	r := Reader{Expander: scope.Formula(src, offset), Tokens: make([]macro.Token, 0, min(2+len(src)/2, 256))}
	r.Global = true
	scope.Open("$")
	defer scope.Close("$")
	for r.Next().Text != "" && !r.Full() {
	}
	return r.Formula(source.Span{Start: offset, End: offset + len(src)})
}

// A Reader gathers the tokens of one formula, for a caller that has to find where it ends.
type Reader struct {
	*macro.Expander
	// Tokens holds all that Next has returned.
	Tokens []macro.Token
	// owed is the number of arguments that are still to come in this group, and outer holds it for those around.
	owed  int
	outer []int
}

// Next returns the next token of the formula. A macro that stands for an argument counts as one group.
func (r *Reader) Next() macro.Token {
	if r.owed > 0 {
		r.Brace()
	}
	t := r.Expander.Next()
	switch last := len(r.outer) - 1; {
	case t.Text == "":
		return t
	case t.Text == "{":
		r.outer, r.owed = append(r.outer, max(0, r.owed-1)), 0
	case t.Text == "}" && last >= 0:
		r.outer, r.owed = r.outer[:last], r.outer[last]
	default:
		r.owed = max(0, r.owed-1) + arity(t.Text)
	}
	r.Tokens = append(r.Tokens, t)
	return t
}

func arity(text string) int {
	if len(text) == 1 && text != "^" && text != "_" {
		return 0
	}
	if _, ok := fractions[text]; ok || text == `\overset` || text == `\underset` || text == `\stackrel` {
		return 2
	}
	if _, font := fonts[text]; font || len(text) == 1 || accents[text] != "" || textCommands[text] || text == `\sqrt` {
		return 1
	}
	return 0
}

// Full reports whether the formula has passed the limit on its length.
func (r *Reader) Full() bool { return len(r.Tokens) > maxTokens }

// Formula parses Tokens as the formula that stands at span.
func (r *Reader) Formula(span source.Span) Formula {
	if r.Full() {
		err := &source.Error{Span: span, Message: fmt.Sprintf("limit: the formula has or expands to more than %d tokens", maxTokens), Broken: true}
		return Formula{span, []Statement{{Span: span, Sides: []*Node{{Span: span, Err: err}}}}}
	}
	f := Formula{Span: span}
	for _, slide := range slides(forParsing(r.Tokens)) {
		f.Statements = withNew(f.Statements, parse(slide))
	}
	return f
}

// forParsing drops the tokens that only report, and spells out the characters that are typed for commands.
func forParsing(tokens []macro.Token) []macro.Token {
	out := make([]macro.Token, 0, len(tokens))
	for _, t := range tokens {
		switch r, _ := utf8.DecodeRuneInString(t.Text); {
		case t.Kind != macro.Plain && t.Kind != macro.Fault, t.Text == `\par`:
		case t.Text == `\bgroup` || t.Text == `\egroup`:
		case r >= utf8.RuneSelf && typed[r] != "":
			spelled := t.Beside(typed[r])
			spelled[0].Spaced = t.Spaced
			out = append(out, spelled...)
		default:
			out = append(out, t)
		}
	}
	return out
}

// withNew adds the statements of an earlier slide whose relations no later one shows.
func withNew(shown, earlier []Statement) []Statement {
	if len(shown) == 0 {
		return earlier
	}
	seen := map[source.Span]bool{}
	for _, s := range shown {
		for _, sign := range s.Signs {
			seen[sign.Span] = true
		}
	}
	for _, s := range earlier {
		if len(s.Signs) > 0 && !slices.ContainsFunc(s.Signs, func(sign Sign) bool { return seen[sign.Span] }) {
			s.Joint = Below
			shown = append(shown, s)
		}
	}
	return shown
}
