package lsp

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/mathvet/mathvet/internal/source"
)

const (
	matrices = `Let $A$ and $B$ be $n \times n$ matrices. `
	slip     = matrices + "Then\n\n$$(A + B)^2 = A^2 + AB - BA + B^2$$\n"
	// doubt holds only if the definition of another section does.
	doubt = "# One\n\nDefine $s = a + b$.\n\n# Two\n\nHence $$s^2 = a^2 - 2ab + b^2$$\n"
)

var (
	quickFixes = protocol.CodeActionContext{Only: []protocol.CodeActionKind{quickFix}}
	fixAlls    = protocol.CodeActionContext{Only: []protocol.CodeActionKind{"source"}}
)

// formats holds the same slip in each format that check reads, after characters of two and four bytes.
var formats = map[string]string{
	"note.md":    "\ufeff" + matrices + "Then é😀 $(A + B)^2 = A^2 + AB - BA + B^2$.\r\n",
	"mac.md":     matrices + "\r\rThen é😀 $(A + B)^2 = A^2 + AB - BA + B^2$.\r",
	"note.mdx":   matrices + "Then é😀 $(A + B)^2 = A^2 + AB - BA + B^2$.",
	"note.qmd":   "---\ntitle: é\n---\n\n" + slip,
	"note.Rmd":   slip,
	"note.txt":   slip,
	"note.tex":   matrices + `Then é😀 \[ (A + B)^2 = A^2 + AB - BA + B^2 \]`,
	"note.rst":   "Let :math:`A` and :math:`B` be :math:`n \\times n` matrices. Then é😀 :math:`(A + B)^2 = A^2 + AB - BA + B^2`.",
	"note.html":  `<p>Let \(A\) and \(B\) be \(n \times n\) matrices. Then &eacute;😀 \[(A + B)^2 = A^2 + AB - BA + B^2\]</p>`,
	"note.ipynb": "{\"cells\": [{\"cell_type\": \"code\", \"source\": \"1 - 1\"},\n" + `{"cell_type": "markdown", "source": ["Let $A$ and $B$ be $n \\times n$ matrices.\n",` + "\n" + `"Then \u00e9\ud83d\ude00 😀 $(A + B)^2 = A^2 + AB - BA + B^2$."]}]}`,
}

func TestEachFormat(t *testing.T) {
	for name, text := range formats {
		t.Run(name, func(t *testing.T) {
			note := start(t).open(name, text)
			found := note.diagnostics()
			if len(found) != 1 || found[0].Severity != protocol.DiagnosticSeverityError || note.textIn(found[0].Range) != "-" || note.span(found[0].Range).Start != strings.Index(text, "- BA") {
				t.Fatalf("got %+v", found)
			}
			if message := fmt.Sprint(found[0].Message); !strings.Contains(message, "the left side is") {
				t.Errorf("no counterexample in %q", message)
			}
			if related := found[0].RelatedInformation; len(related) == 0 || !strings.Contains(note.textIn(related[0].Location.Range), "A") && !strings.Contains(note.textIn(related[0].Location.Range), "B") || !strings.Contains(related[0].Message, "n×n") {
				t.Errorf("the links are %+v", related)
			}
			if got := note.hover("|= A^2"); !strings.HasPrefix(got, "refuted: ") || !strings.Contains(got, "(A + B)²") {
				t.Errorf("hover on the sign: %s", got)
			}
			if got := note.hover("|BA"); !strings.HasPrefix(got, "B: a matrix of size n×n") || !strings.Contains(got, "line ") {
				t.Errorf("hover on a symbol: %s", got)
			}
			actions := note.actions("- BA", quickFixes)
			if len(actions) != 1 || actions[0].IsPreferred == nil {
				t.Fatalf("the actions are %+v", actions)
			}
			note.take(actions[0])
			if left := note.diagnostics(); len(left) > 0 || note.text != strings.Replace(text, "- BA", "+ BA", 1) {
				t.Errorf("the repair leaves %q and %+v", note.text, left)
			}
			if got := note.hover("|= A^2"); !strings.HasPrefix(got, "proved: ") {
				t.Errorf("hover after the repair: %s", got)
			}
		})
	}
}

func TestColumnsCountUTF16(t *testing.T) {
	b := buffer{}.with("a\r\né😀b\rc")
	for offset, at := range map[int]protocol.Position{0: {}, 3: {Line: 1}, 5: {Line: 1, Character: 1}, 9: {Line: 1, Character: 3}, 11: {Line: 2}} {
		if b.position(offset) != at || b.offset(at) != offset {
			t.Errorf("byte %d is at %v, and %v is byte %d", offset, b.position(offset), at, b.offset(at))
		}
	}
	for at, offset := range map[protocol.Position]int{{Character: 99}: 1, {Line: 1, Character: 2}: 5, {Line: 99}: 12} {
		if b.offset(at) != offset {
			t.Errorf("%v is byte %d, want %d", at, b.offset(at), offset)
		}
	}
}

func TestDifference(t *testing.T) {
	for _, c := range []struct {
		before, after, text string
		at                  source.Span
	}{
		{"a - b - c", "a + b + c", "+ b +", source.Span{Start: 2, End: 7}},
		{"aa", "aaa", "a", source.Span{Start: 2, End: 2}},
		{"xé", "xè", "è", source.Span{Start: 1, End: 3}},
		{"é", "ũ", "ũ", source.Span{End: 2}},
	} {
		if at, text := difference(c.before, c.after); at != c.at || text != c.text {
			t.Errorf("%s to %s: %q at %v", c.before, c.after, text, at)
		}
	}
}

func TestHover(t *testing.T) {
	note := start(t).open("note.md", "Let $x \\in \\mathbb{R}^d$ and define $s = a + b$.\n\nWords on $x$ and $w$. Then $x^T (y + y) = 2 x^T y$ and $s - b = a$.\n")
	for at, want := range map[string]string{
		`$|x \in`:  "x: a vector of length d\n  from x is a vector of length d (line 1)",
		"on $|x$":  "x: a vector of length d\n  from x is a vector of length d (line 1)",
		"(|y + y)": "y: a vector of length d\n  the note states nothing of it",
		"$|s - b":  "from s = a + b (line 1)",
		"s |= a":   "given: a definition",
		"$|w$":     "",
		"|Words":   "",
	} {
		if got := note.hover(at); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", at, got, want)
		}
	}
}

func TestADoubtIsSettledButNeverFixedUnasked(t *testing.T) {
	note := start(t).open("note.md", doubt)
	if found := note.diagnostics(); len(found) != 1 || found[0].Severity != protocol.DiagnosticSeverityWarning {
		t.Fatalf("got %+v", found)
	}
	actions := note.actions("- 2ab", protocol.CodeActionContext{})
	if len(actions) < 2 || slices.ContainsFunc(actions, func(a protocol.CodeAction) bool { return a.IsPreferred != nil || *a.Kind != quickFix }) {
		t.Fatalf("the actions are %+v", actions)
	}
	note.take(actions[len(actions)-1])
	if found := note.diagnostics(); len(found) > 0 || !strings.Contains(note.text, "Hence <!-- mathvet: ") {
		t.Errorf("the directive leaves %q and %+v", note.text, found)
	}
}

func TestFixAllTakesOnlySureRepairs(t *testing.T) {
	text := doubt + "\n# Three\n\n" + slip + "\n# Four\n\n" + strings.NewReplacer("A", "P", "B", "Q").Replace(slip)
	note := start(t).open("note.md", text)
	actions := note.actions("# One", fixAlls)
	if len(actions) != 1 {
		t.Fatalf("the actions are %+v", actions)
	}
	if note.take(actions[0]); note.text != strings.NewReplacer("AB - BA", "AB + BA", "PQ - QP", "PQ + QP").Replace(text) {
		t.Errorf("it leaves %q", note.text)
	}
	if actions := note.actions("# One", fixAlls); len(actions) > 0 {
		t.Errorf("with only a doubt left, the actions are %+v", actions)
	}
}

func TestAdviceIsOfferedOnRequest(t *testing.T) {
	note := start(t).open("note.tex", `Therefore \[ \frac{2n + 1}{n + 3} \to 2 \]`)
	if actions := note.actions(`\to`, protocol.CodeActionContext{TriggerKind: protocol.CodeActionTriggerKindAutomatic}); len(actions) > 0 {
		t.Errorf("unasked, the actions are %+v", actions)
	}
	actions := note.actions(`\to`, quickFixes)
	if len(actions) != 1 {
		t.Fatalf("the actions are %+v", actions)
	}
	if note.take(actions[0]); !strings.HasPrefix(note.hover(`|\to 2`), "tested") && !strings.HasPrefix(note.hover(`|\to 2`), "proved") {
		t.Errorf("%q is %s", note.text, note.hover(`|\to 2`))
	}
}

func TestUnsavedTextFollowsTheCourseOnDisk(t *testing.T) {
	c := start(t)
	c.save("main.tex", `\documentclass{book}\usepackage{defs}\begin{document}\input{one}\input{two}\end{document}`)
	c.save("defs.sty", "")
	c.save("one.tex", `Define $s = a + b$.`)
	c.save("two.tex", "Nothing is saved yet.")
	note := c.open("two.tex", matrices+`Then \[ (A + B)^2 = A^2 + \cross + B^2 \] Now $s + 1 = 1 + s$.`)
	if found := note.diagnostics(); len(found) != 1 || !strings.Contains(fmt.Sprint(found[0].Message), `\cross leaves 1 relation unread`) {
		t.Fatalf("got %+v", found)
	}
	// The editor says nothing of these changes. A save may be seen half done, and then again.
	for macro, want := range map[string]int{"AB + BA": 0, "AB - BA": 1} {
		c.save("defs.sty", `\newcommand{\cross}{`+macro+`}`)
		for found := note.diagnostics(); len(found) != want || want > 0 && found[0].Code != protocol.String("refuted"); {
			found = note.diagnostics()
		}
	}
	for _, definition := range []string{"a + b", "a b"} {
		c.save("one.tex", "Define $s = "+definition+"$.")
		note.apply(protocol.TextEdit{NewText: " "})
		if got := note.hover("$|s + 1"); !strings.Contains(got, "s = "+definition+" (one.tex, line 1)") {
			t.Errorf("hover gives %q, want %s", got, definition)
		}
	}
}

func TestNamesAndLanguages(t *testing.T) {
	c := start(t)
	for _, n := range []struct {
		uri        uri.URI
		language   protocol.LanguageKind
		text, want string
	}{
		{"untitled:Untitled-1", "latex", "% $1 + 1 = 3$\n" + slip, "refuted"},
		{uri.File(c.dir + "/lecture"), "markdown", slip, "refuted"},
		{uri.File(c.dir + "/shown.ipynb"), "markdown", slip, "refuted"},
		{uri.File(c.dir + "/broken.ipynb"), "json", `{"cells": [`, "not a Jupyter notebook"},
		{uri.File(c.dir + "/open.md"), "markdown", "$$ a + b", "unclosed"},
		{uri.File(c.dir + "/defs.sty"), "tex", slip, ""},
		{uri.File(c.dir + "/package.json"), "json", slip, ""},
	} {
		found := c.openAs(n.uri, n.language, n.text).diagnostics()
		if len(found) != min(len(n.want), 1) || len(found) > 0 && !strings.Contains(fmt.Sprint(found[0].Code, found[0].Message), n.want) {
			t.Errorf("%s: got %+v, want %q", n.uri, found, n.want)
		}
	}
}

func TestStaleWorkIsDropped(t *testing.T) {
	var long strings.Builder
	for i := range 3000 { // far more than is checked before the next message is read
		fmt.Fprintf(&long, "Then $(x + %d)^3 = (x + %[1]d)^2 (x + %[1]d)$.\n\n", i)
	}
	note := start(t).open("note.md", long.String())
	cancelled, overtaken := note.send(protocol.MethodTextDocumentHover, note.hoverAt("=")), note.send(protocol.MethodTextDocumentHover, note.hoverAt("="))
	note.write(message{Method: protocol.MethodCancelRequest, Params: []byte(`{"id":` + cancelled + `}`)})
	if m := note.answerTo(cancelled); m.Error == nil || m.Error.Code != int32(protocol.LSPErrorCodesRequestCancelled) {
		t.Errorf("the cancelled request got %s, %v", m.Result, m.Error)
	}
	note.apply(protocol.TextEdit{Range: note.find(long.String()), NewText: slip})
	if m := note.answerTo(overtaken); m.Error == nil || m.Error.Code != int32(protocol.LSPErrorCodesContentModified) {
		t.Errorf("the overtaken request got %s, %v", m.Result, m.Error)
	}
	if found := note.diagnostics(); len(found) != 1 || len(note.early) > 0 {
		t.Errorf("got %+v, and before that %d other messages", found, len(note.early))
	}
	note.notify(protocol.MethodTextDocumentDidClose, &protocol.DidCloseTextDocumentParams{TextDocument: note.id()})
	if note.version = 0; len(note.diagnostics()) > 0 {
		t.Error("a closed note keeps its findings")
	}
}

func TestMalformedMessages(t *testing.T) {
	framed := func(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }
	note := start(t).open("note.md", slip)
	for _, c := range []struct {
		name, sent string
		code       protocol.ErrorCodes
	}{
		{"no header", "hello\r\n\r\n" + strings.Repeat("x", 10000), 0},
		{"no number", "Content-Length: many\r\n\r\n{}", 0},
		{"a negative length", "Content-Length: -2\r\n\r\n{}", 0},
		{"too short a length", "Content-Length: 5\r\n\r\n" + `{"id": 1, "method": "x"}`, protocol.ErrorCodesParseError},
		{"too large", "Content-Length: 99999999999\r\n\r\n{}", protocol.ErrorCodesInvalidRequest},
		{"empty", framed(""), protocol.ErrorCodesParseError},
		{"not JSON", framed("{\xff"), protocol.ErrorCodesParseError},
		{"a list", framed("[1]"), protocol.ErrorCodesInvalidRequest},
		{"no method", framed(`{"id": "a"}`), protocol.ErrorCodesInvalidRequest},
		{"an unknown method", framed(`{"id": "a", "method": "frobnicate"}`), protocol.ErrorCodesMethodNotFound},
		{"unknown news", framed(`{"method": "frobnicate"}`), 0},
		{"an answer to nothing", framed(`{"id": "a", "result": null}`), 0},
		{"no parameters", framed(`{"id": "a", "method": "textDocument/hover"}`), protocol.ErrorCodesInvalidParams},
		{"wrong parameters", framed(`{"id": "a", "method": "textDocument/hover", "params": {"position": {"line": -1}}}`), protocol.ErrorCodesInvalidParams},
		{"a closed note", framed(`{"id": "a", "method": "textDocument/codeAction", "params": {"textDocument": {"uri": "file:///absent.md"}}}`), protocol.ErrorCodesInvalidParams},
		{"a change of nothing", framed(`{"method": "textDocument/didChange", "params": {"contentChanges": [null]}}`), 0},
		{"a second start", framed(`{"id": "a", "method": "initialize", "params": {}}`), protocol.ErrorCodesInvalidRequest},
	} {
		if _, err := io.WriteString(note.out, c.sent); err != nil {
			t.Fatal(err)
		}
		if got := note.hover("|= A^2"); !strings.HasPrefix(got, "refuted") {
			t.Fatalf("after %s, hover gives %q", c.name, got)
		}
		var code protocol.ErrorCodes
		if i := slices.IndexFunc(note.early, func(m message) bool { return m.Error != nil }); i >= 0 {
			code = protocol.ErrorCodes(note.early[i].Error.Code)
		}
		if note.early = nil; code != c.code {
			t.Errorf("%s: the error is %d, want %d", c.name, code, c.code)
		}
	}
}

func TestLifeCycle(t *testing.T) {
	c := connect(t)
	if m := c.answerTo(c.send(protocol.MethodShutdown, nil)); m.Error == nil || m.Error.Code != int32(protocol.ErrorCodesServerNotInitialized) {
		t.Errorf("before initialize: %v", m.Error)
	}
	if c.write(message{Method: protocol.MethodExit}); !errors.Is(<-c.ended, ErrNoShutdown) {
		t.Error("an exit with no shutdown counts as orderly")
	}
	c = start(t)
	if m := c.answerTo(c.send(protocol.MethodShutdown, nil)); string(m.Result) != "null" {
		t.Errorf("shutdown gives %s, %v", m.Result, m.Error)
	}
	if c.write(message{Method: protocol.MethodExit}); <-c.ended != nil {
		t.Error("an orderly exit is an error")
	}
}
