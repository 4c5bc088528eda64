package reading

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

// maxSentence bounds the tokens of a sentence; a longer one is read as several.
const maxSentence = 300

// A sentence runs on through the displays that it introduces, and through a "where" after them.
type sentence struct {
	tokens []token
	// opens is the block that it starts, if it does start one.
	opens *note.Block
	// directive is where it stands if it is a directive; shared is set if the configuration gave it.
	directive source.Span
	shared    bool
	// retracted is set if the next sentence calls this one wrong.
	retracted bool
}

// A token is a word, a mark or a statement.
type token struct {
	word      string
	statement *tex.Statement
	formula   source.Span
	display   bool
	label     string
}

func (s sentence) isDirective() bool { return s.shared || !s.directive.IsZero() }

func (s sentence) words() string {
	var words []string
	for _, t := range s.tokens {
		if t.word != "" {
			words = append(words, t.word)
		}
	}
	return strings.Join(words, " ")
}

// cueTokens returns the sentence as cues see it. A nil glance leaves the formulas unread.
func (s sentence) cueTokens(glance func(token) *cue.Math) []cue.Token {
	tokens := make([]cue.Token, len(s.tokens))
	for i, t := range s.tokens {
		tokens[i].Word = t.word
		if t.statement != nil && glance != nil {
			tokens[i].Math = glance(t)
		}
	}
	return tokens
}

// text is a document as sentences, with its formulas parsed.
type text struct {
	sentences        []sentence
	formulas         []tex.Formula
	displays, parsed int

	macros  *tex.Macros
	current sentence
	// afterDisplay is set while the last thing read is a display, which a capital letter ends.
	afterDisplay bool
}

func split(doc *note.Document, notation []string) *text {
	t := &text{macros: doc.Macros}
	for _, line := range notation {
		t.addShared(line)
	}
	for i := range doc.Blocks {
		b := &doc.Blocks[i]
		if !t.runsOn(b) {
			t.end()
			t.current.opens, t.afterDisplay = b, false
		}
		for _, p := range b.Parts {
			t.add(p, b.Kind == note.Row || b.Kind == note.Heading)
		}
		if b.Kind == note.Heading || b.Kind == note.Row {
			t.end()
		}
	}
	t.end()
	for i := 1; i < len(t.sentences); i++ {
		s := t.sentences[i]
		t.sentences[i-1].retracted = (s.opens == nil || s.opens.Kind == note.Paragraph) && !s.isDirective() && cue.Retracts(s.cueTokens(nil))
	}
	return t
}

// runsOn reports whether b continues the paragraph before it: it is a display, or glosses one.
func (t *text) runsOn(b *note.Block) bool {
	if b.Kind != note.Paragraph || len(b.Parts) == 0 {
		return false
	}
	if last := len(t.sentences) - 1; len(t.current.tokens) == 0 && last >= 0 && t.sentences[last].opens != nil && t.sentences[last].opens.Kind != note.Paragraph && t.sentences[last].opens.Kind != note.Item {
		return false
	}
	first := b.Parts[0]
	return first.Kind == note.Display || first.Kind == note.Directive || t.afterDisplay && !startsUpper(first.Text)
}

func startsUpper(text string) bool {
	r, _ := utf8.DecodeRuneInString(strings.TrimSpace(text))
	return unicode.IsUpper(r)
}

func (t *text) end() {
	if len(t.current.tokens) > 0 || t.current.opens != nil {
		t.sentences = append(t.sentences, t.current)
	}
	t.current = sentence{}
}

func (t *text) push(tok token) {
	if len(t.current.tokens) >= maxSentence {
		t.end()
	}
	t.current.tokens = append(t.current.tokens, tok)
}

// add takes in one part. In a whole block, such as a table row, no full stop ends the sentence.
func (t *text) add(p note.Part, whole bool) {
	switch p.Kind {
	case note.Macros:
	case note.CellBreak:
		t.push(token{word: "|"})
	case note.Directive:
		t.addDirective(sentence{directive: p.Span}, p.Parts)
	case note.Prose:
		if strings.TrimSpace(p.Text) == "" {
			return
		}
		if t.afterDisplay && startsUpper(p.Text) {
			t.end()
		}
		t.afterDisplay = false
		t.addWords(p.Text, whole)
	default:
		t.addFormula(p, whole)
	}
}

// addDirective makes a directive a sentence of its own, ahead of the one in which it stands,
// unless that one already has formulas, which the directive must not reach.
func (t *text) addDirective(d sentence, parts []note.Part) {
	if slices.ContainsFunc(t.current.tokens, func(tok token) bool { return tok.statement != nil && len(tok.statement.Signs) > 0 }) {
		t.end()
	}
	around, afterDisplay, displays, parsed := t.current, t.afterDisplay, t.displays, t.parsed
	d.opens, around.opens = around.opens, nil
	t.current, t.afterDisplay = d, false
	for _, p := range parts {
		t.add(p, true)
	}
	t.sentences = append(t.sentences, t.current)
	t.current, t.afterDisplay, t.displays, t.parsed = around, afterDisplay, displays, parsed
}

// addShared takes in a line of notation from the configuration, which has no place in the note.
func (t *text) addShared(line string) {
	var parts []note.Part
	for i, piece := range strings.Split(line, "$") {
		parts = append(parts, note.Part{Kind: []note.PartKind{note.Prose, note.Inline}[i%2], Text: piece})
	}
	t.addDirective(sentence{shared: true}, parts)
}

var (
	wordOrMark    = regexp.MustCompile(`\\[a-z]*ref\{[^}]*\}|[\pL\pN]+(?:['’.][\pL\pN]+)*|[,;:.!?()%]`)
	abbreviations = []string{"eq", "eqn", "eqs", "cf", "vs", "resp", "fig", "sec", "ch", "approx", "const", "al"}
	// fullStop matches the end of a formula that closes its sentence.
	fullStop = regexp.MustCompile(`(?:^|[^t]|[^hf]t)\.(?:\s|\\[\\ ,;]|[}$&]|\\(?:end|label|tag)\*?\{[^{}]*\}|\\nonumber|\\notag)*$`)
)

func (t *text) addWords(prose string, whole bool) {
	last := ""
	for _, word := range wordOrMark.FindAllString(prose, -1) {
		switch {
		case word == "." && (strings.Contains(last, ".") || slices.Contains(abbreviations, strings.ToLower(last))):
		case word == "." || word == "!" || word == "?":
			t.push(token{word: strings.NewReplacer(".", ";", "!", ";").Replace(word)})
			if !whole {
				t.end()
			}
		default:
			t.push(token{word: strings.ReplaceAll(word, "’", "'")})
		}
		last = word
	}
}

func (t *text) addFormula(p note.Part, whole bool) {
	f := p.Parsed(t.macros)
	t.formulas = append(t.formulas, f)
	display, sound := p.Kind == note.Display, true
	for i := range f.Statements {
		s := &f.Statements[i]
		t.addWords(s.Before, true)
		t.push(token{statement: s, formula: p.Span, display: display, label: p.Label})
		t.addWords(s.After, true)
		sound = sound && !slices.ContainsFunc(s.Sides, func(n *tex.Node) bool { return n != nil && n.Err != nil })
	}
	if display && len(f.Statements) > 0 {
		t.displays++
		if sound {
			t.parsed++
		}
	}
	t.afterDisplay = display
	if !whole && fullStop.MatchString(p.Text[max(0, len(p.Text)-80):]) {
		t.end()
	}
}
