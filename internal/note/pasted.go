package note

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mathvet/mathvet/internal/source"
)

// Text copied from a rendered page has each formula twice and no delimiters: "θT\theta^T". The TeX renders to
// the glyphs before it, so a formula is a point from which the text to the left and the rendering of the text
// to the right hold the same glyphs. Their order is not compared, since rendering reorders scripts.

// maxGlyphs bounds the rendering of one pasted formula.
const maxGlyphs = 4000

// markPasted marks the formulas of pasted text, and reports whether it is that: some TeX follows
// its own glyphs, and no formula has delimiters. Otherwise it changes nothing.
func (r *reader) markPasted() bool {
	if !strings.Contains(r.src, `\`) || hasDelimiters.MatchString(r.src) {
		return false
	}
	var marks []mark
	commands, stray := 0, 0
	for i, done := 0, 0; i < len(r.src); i++ {
		// A page that shows no sign of being pasted is not worth a long search.
		if commands <= stray && r.searched > maxLookahead/8 {
			break
		}
		var m mark
		switch c := r.src[i]; {
		case strings.HasPrefix(r.src[i:], "<!--"):
			m = r.htmlCommentAt(i, len(r.src))
		case c >= utf8.RuneSelf || isSpace(c):
			continue
		default:
			if m = r.doubled(done, i); m.parts != nil && strings.Contains(m.parts[0].Text, `\`) {
				commands++
			}
		}
		// TeX that matches nothing is reported once a line, not dropped.
		if m.at.IsZero() && r.src[i] == '\\' && i+1 < len(r.src) && isLetter(r.src[i+1]) {
			m = mark{at: span(i, r.line(i).End), problem: "this TeX does not match the glyphs before it: put the formula between dollar signs"}
			stray++
		}
		if !m.at.IsZero() {
			marks = append(marks, m)
			i, done = m.at.End-1, m.at.End
		}
	}
	if commands <= stray {
		r.searched = 0
		return false
	}
	for _, m := range marks {
		r.keep(m)
	}
	return true
}

// doubled returns the longest formula whose TeX starts at mid and whose glyphs start no earlier than from.
func (r *reader) doubled(from, mid int) (found mark) {
	start := r.glyphRun(from, mid)
	if start == mid {
		return mark{}
	}
	var want, got tally
	s, tex := mid, texCursor{r: r, at: mid}
	for s > start {
		c, size := utf8.DecodeLastRuneInString(r.src[start:s])
		s -= size
		want.add(c)
		if !r.startsWord(from, s) {
			continue
		}
		for got.count < want.count && tex.advance(&got) {
		}
		if got != want {
			continue
		}
		if end := tex.finish(); end > mid && r.plausible(span(s, mid), span(mid, end)) {
			found = r.formulaMark(Inline, span(s, end), span(mid, end))
		}
	}
	r.spend(8 * (tex.at - start))
	if line := r.line(mid); found.is(Inline) && isBlank(r.src[line.Start:found.at.Start]) &&
		strings.Trim(r.src[found.at.End:r.line(found.at.End).End], " \t.,;") == "" {
		found.parts[0].Kind = Display
	}
	return found
}

// glyphRun returns how far left of mid glyphs could reach. They hold no TeX markup, and no plain space between ASCII characters.
func (r *reader) glyphRun(from, mid int) int {
	s := mid
	for ; s > from && mid-s < maxGlyphs; s-- {
		c := r.src[s-1]
		if c == '\n' || c == '\\' || c == '_' || c == ' ' && (s == mid || s < 2 || r.src[s-2] != ' ' && r.src[s-2] < utf8.RuneSelf && r.src[s] != ' ' && r.src[s] < utf8.RuneSelf) {
			break
		}
	}
	return s
}

func (r *reader) startsWord(from, i int) bool {
	before, _ := utf8.DecodeLastRuneInString(r.src[from:i])
	c, _ := utf8.DecodeRuneInString(r.src[i:])
	return !unicode.IsSpace(c) && !unicode.IsLetter(before) && !unicode.IsDigit(before)
}

// plausible rules out accidents: a match inside a word, and doubled words or numbers such as "murmur" and "2020".
func (r *reader) plausible(glyphs, tex source.Span) bool {
	g, t := r.text(glyphs), r.text(tex)
	if tex.End < len(r.src) && (isLetter(r.src[tex.End]) || isDigit(r.src[tex.End])) {
		return false
	}
	if strings.ContainsAny(t, `\^_{`) {
		return t[0] == '\\' || t[0] == '{' || glyph(firstRune(g)) == glyph(rune(t[0])) && (glyph(rune(t[0])) != 0 || g[0] == t[0])
	}
	if skeleton(g) != skeleton(t) || glyph(firstRune(g)) == 0 || glyph(rune(t[0])) == 0 || strings.IndexFunc(t, unicode.IsLetter) < 0 && !strings.Contains(t, "=") {
		return false
	}
	return len(t) == 1 || strings.IndexFunc(t, func(c rune) bool { return !unicode.IsLower(c) }) >= 0
}

// A tally identifies a collection of glyphs, whatever their order.
type tally struct {
	count int
	sum   uint64
}

func (t *tally) add(c rune) {
	if g := uint64(glyph(c)); g != 0 {
		g *= 0x9e3779b97f4a7c15
		t.count, t.sum = t.count+1, t.sum+(g^g>>29)*g
	}
}

// A texCursor renders TeX, a token at a time.
type texCursor struct {
	r  *reader
	at int
	// depth counts the braces and environments that are open.
	depth int
}

// advance adds the glyphs of the next token, or reports that the TeX cannot go on.
func (c *texCursor) advance(t *tally) bool {
	src := c.r.src
	if c.at >= len(src) || src[c.at] == '\n' && c.depth == 0 || src[c.at] == '}' && c.depth == 0 || c.depth > maxNesting {
		return false
	}
	glyphs, next := c.token()
	for _, g := range glyphs {
		t.add(g)
	}
	c.r.spend(next - c.at)
	c.at = next
	return true
}

// token returns what the next token draws and where it ends, and keeps depth.
func (c *texCursor) token() (glyphs string, next int) {
	r, end := c.r, len(c.r.src)
	name, next := r.command(c.at)
	switch {
	case name == "":
		_, size := utf8.DecodeRuneInString(r.src[c.at:])
		glyphs = r.src[c.at : c.at+size]
		c.depth += strings.Count(glyphs, "{") - strings.Count(glyphs, "}")
		return glyphs, c.at + size
	case name == `\`:
		if m := r.match(rowGap, next, end); m != nil {
			next += len(m[0])
		}
	case name == "begin" || name == "end" || undrawn[name]:
		argument := r.match(bracedArgument, next, end)
		if argument == nil {
			break
		}
		env, after := argument[1], next+len(argument[0])
		if name == "begin" {
			c.depth++
			if columns := r.match(bracedArgument, after, end); columns != nil && (env == "array" || strings.HasPrefix(env, "alignat") || env == "alignedat") {
				after += len(columns[0])
			}
			return fences[env], after
		}
		if name == "end" {
			c.depth--
		}
		return "", after
	case operatorNames[name]:
		return name, next
	}
	return drawn[name], next
}

var bracedArgument = regexp.MustCompile(`^\s*\*?(?:\[[^\]]*\])?\{((?:[^{}]|\{[^{}]*\})*)\}`)

// command returns the name of the command at i, and where it ends. The name is "" if there is none.
func (r *reader) command(i int) (name string, next int) {
	if i+1 >= len(r.src) || r.src[i] != '\\' {
		return "", i + 1
	}
	for next = i + 1; next < len(r.src) && isLetter(r.src[next]); {
		next++
	}
	next = max(next, i+2)
	return r.src[i+1 : next], next
}

// finish returns the end of the formula: after the tokens that follow and draw no glyph of note. It is -1 if a group stays open.
func (c texCursor) finish() int {
	src, end := c.r.src, -1
	if c.depth == 0 {
		end = c.at
	}
	for {
		var t tally
		from, inside := c.at, c.depth > 0
		if !c.advance(&t) || t.count > 0 || !inside && !strings.ContainsRune(`\{^_ .,;<>/:`, rune(src[from])) {
			return end
		}
		if c.depth == 0 && (inside || src[from] == '\\') {
			end = c.at
			if strings.HasPrefix(src[from:], `\right.`) {
				end++
			}
		}
	}
}
