// Package prose cuts a document into sentences, and parses the formulas in them.
package prose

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

// A Sentence runs on through the displays that it introduces, and through a "where" after them.
type Sentence struct {
	Tokens []Token
	// Opens is the block that it starts, if it does start one.
	Opens *note.Block
	// Directive is where it stands if it is a directive; Shared is set if the configuration gave it.
	Directive source.Span
	Shared    bool
	// Retracted is set if the prose after it calls this one wrong.
	Retracted bool
}

// A Token is a word, a mark or a statement.
type Token struct {
	Word      string
	Statement *tex.Statement
	Formula   source.Span
	Display   bool
	Label     string
}

// Heads reports whether s starts a block of this kind.
func (s Sentence) Heads(kind note.BlockKind) bool { return s.Opens != nil && s.Opens.Kind == kind }

// HasFormula reports whether s is more than words.
func (s Sentence) HasFormula() bool {
	return slices.ContainsFunc(s.Tokens, func(t Token) bool { return t.Statement != nil })
}

// IsDirective reports whether s is a directive, or a line of the settings.
func (s Sentence) IsDirective() bool { return s.Shared || !s.Directive.IsZero() }

// Words returns the words of s, without its formulas.
func (s Sentence) Words() string {
	var words []string
	for _, t := range s.Tokens {
		if t.Word != "" {
			words = append(words, t.Word)
		}
	}
	return strings.Join(words, " ")
}

// CueTokens returns the sentence as cues see it. A nil glance leaves the formulas unread.
func (s Sentence) CueTokens(glance func(Token) *cue.Math) []cue.Token {
	tokens := make([]cue.Token, len(s.Tokens))
	for i, t := range s.Tokens {
		tokens[i].Word = t.Word
		if t.Statement != nil && glance != nil {
			tokens[i].Math = glance(t)
		}
	}
	return tokens
}

// Text is a document as sentences, with its formulas parsed.
type Text struct {
	Sentences        []Sentence
	Displays, Parsed int

	macros  *tex.Macros
	current Sentence
	// afterDisplay is set while the last thing read is a display, which a capital letter ends.
	afterDisplay bool
}

// Split reads doc, after the lines of notation that its settings give.
func Split(doc *note.Document, notation []string) *Text {
	t := &Text{macros: doc.Macros}
	for _, line := range notation {
		t.addShared(line)
	}
	for i := range doc.Blocks {
		b := &doc.Blocks[i]
		if !t.runsOn(b) {
			t.end()
			t.current.Opens, t.afterDisplay = b, false
		}
		for _, p := range b.Parts {
			t.add(p, b.Kind == note.Row || b.Kind == note.Heading)
		}
		if b.Kind == note.Heading || b.Kind == note.Row {
			t.end()
		}
	}
	t.end()
	t.markRetracted()
	return t
}

func (t *Text) markRetracted() {
	var last *Sentence
	for i, s := range t.Sentences {
		if s.Opens != nil && s.Opens.Kind != note.Paragraph {
			last = nil
		}
		if last != nil && !s.IsDirective() && cue.Retracts(s.CueTokens(nil)) {
			last.Retracted = true
		}
		if s.HasFormula() {
			last = &t.Sentences[i]
		}
	}
}

// Sections returns the sentences, cut before each heading.
func (t *Text) Sections() [][]Sentence {
	sections := [][]Sentence{nil}
	for _, s := range t.Sentences {
		if s.Heads(note.Heading) {
			sections = append(sections, nil)
		}
		sections[len(sections)-1] = append(sections[len(sections)-1], s)
	}
	return sections
}

// runsOn reports whether b continues the paragraph before it: it is a display, or glosses one.
func (t *Text) runsOn(b *note.Block) bool {
	if b.Kind != note.Paragraph || len(b.Parts) == 0 {
		return false
	}
	if last := len(t.Sentences) - 1; len(t.current.Tokens) == 0 && last >= 0 && t.Sentences[last].Opens != nil && t.Sentences[last].Opens.Kind != note.Paragraph && t.Sentences[last].Opens.Kind != note.Item {
		return false
	}
	first := b.Parts[0]
	return first.Kind == note.Display || first.Kind == note.Directive || t.afterDisplay && !startsUpper(first.Text)
}

func startsUpper(text string) bool {
	r, _ := utf8.DecodeRuneInString(strings.TrimSpace(text))
	return unicode.IsUpper(r)
}

func (t *Text) end() {
	if len(t.current.Tokens) > 0 || t.current.Opens != nil {
		t.Sentences = append(t.Sentences, t.current)
	}
	t.current = Sentence{}
}

func (t *Text) push(tok Token) {
	if len(t.current.Tokens) >= maxSentence {
		t.end()
	}
	t.current.Tokens = append(t.current.Tokens, tok)
}

// add takes in one part. In a whole block, such as a table row, no full stop ends the sentence.
func (t *Text) add(p note.Part, whole bool) {
	switch p.Kind {
	case note.Macros:
	case note.CellBreak:
		t.push(Token{Word: "|"})
	case note.Directive:
		t.addDirective(Sentence{Directive: p.Span}, p.Parts)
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
func (t *Text) addDirective(d Sentence, parts []note.Part) {
	if slices.ContainsFunc(t.current.Tokens, func(tok Token) bool { return tok.Statement != nil && len(tok.Statement.Signs) > 0 }) {
		t.end()
	}
	around, afterDisplay, displays, parsed := t.current, t.afterDisplay, t.Displays, t.Parsed
	d.Opens, around.Opens = around.Opens, nil
	t.current, t.afterDisplay = d, false
	for _, p := range parts {
		t.add(p, true)
	}
	t.Sentences = append(t.Sentences, t.current)
	t.current, t.afterDisplay, t.Displays, t.Parsed = around, afterDisplay, displays, parsed
}

// addShared takes in a line of notation from the configuration, which has no place in the note.
func (t *Text) addShared(line string) {
	var parts []note.Part
	for i, piece := range strings.Split(line, "$") {
		parts = append(parts, note.Part{Kind: []note.PartKind{note.Prose, note.Inline}[i%2], Text: piece})
	}
	t.addDirective(Sentence{Shared: true}, parts)
}

var (
	wordOrMark    = regexp.MustCompile(`\\[a-z]*ref\{[^}]*\}|[\pL\pN]+(?:['’.][\pL\pN]+)*|[,;:.!?()%]`)
	abbreviations = []string{"eq", "eqn", "eqs", "cf", "vs", "resp", "fig", "sec", "ch", "approx", "const", "al"}
	// fullStop matches the end of a formula that closes its sentence.
	fullStop = regexp.MustCompile(`(?:^|[^t]|[^hf]t)\.(?:\s|\\[\\ ,;]|[}$&]|\\(?:end|label|tag)\*?\{[^{}]*\}|\\nonumber|\\notag)*$`)
)

func (t *Text) addWords(prose string, whole bool) {
	last := ""
	for _, word := range wordOrMark.FindAllString(prose, -1) {
		switch {
		case word == "." && (strings.Contains(last, ".") || slices.Contains(abbreviations, strings.ToLower(last))):
		case word == "." || word == "!" || word == "?":
			t.push(Token{Word: stops.Replace(word)})
			if !whole {
				t.end()
			}
		default:
			t.push(Token{Word: strings.ReplaceAll(word, "’", "'")})
		}
		last = word
	}
}

var stops = strings.NewReplacer(".", ";", "!", ";")

func (t *Text) addFormula(p note.Part, whole bool) {
	f := p.Parsed(t.macros)
	display, sound := p.Kind == note.Display, true
	for i := range f.Statements {
		s := &f.Statements[i]
		t.addWords(s.Before, true)
		t.push(Token{Statement: s, Formula: p.Span, Display: display, Label: p.Label})
		t.addWords(s.After, true)
		sound = sound && !slices.ContainsFunc(s.Sides, func(n *tex.Node) bool { return n != nil && n.Err != nil })
	}
	if display && len(f.Statements) > 0 {
		t.Displays++
		if sound {
			t.Parsed++
		}
	}
	t.afterDisplay = display
	if !whole && fullStop.MatchString(p.Text[max(0, len(p.Text)-80):]) {
		t.end()
	}
}
