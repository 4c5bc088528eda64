package speed

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/uri"
)

var (
	notePath = flag.String("note", "", "a note for BenchmarkOneEdit and BenchmarkAudit, in place of the shipped ones")
	root     = flag.String("root", "", "the folder of that note's course, if that is not its own")
)

// lecture returns the note to work on, and the folder of its course.
func lecture(b *testing.B) (path, dir string) {
	if *notePath == "" {
		sections := strings.SplitAfter(chapter(b), "\n# ")
		dir = folder(b, strings.Join(sections[:min(len(sections), 8)], ""), 1)
		return filepath.Join(dir, "0.md"), dir
	}
	path, _ = filepath.Abs(*notePath)
	if dir = filepath.Dir(path); *root != "" {
		dir, _ = filepath.Abs(*root)
	}
	return path, dir
}

// An editor holds a language server with one note open.
type editor struct {
	*testing.B
	in      io.Writer
	out     *textproto.Reader
	note    uri.URI
	version int
}

func (e *editor) send(method string, params any, id ...int) {
	m := map[string]any{"jsonrpc": "2.0", "method": method, "params": params}
	if len(id) > 0 {
		m["id"] = id[0]
	}
	body, _ := json.Marshal(m)
	fmt.Fprintf(e.in, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

// put gives the note a text, and waits for its diagnostics.
func (e *editor) put(text string) {
	e.version++
	document := map[string]any{"uri": e.note, "version": e.version}
	if e.version == 1 {
		document["text"] = text
		e.send("textDocument/didOpen", map[string]any{"textDocument": document})
	} else {
		e.send("textDocument/didChange", map[string]any{"textDocument": document, "contentChanges": []any{map[string]string{"text": text}}})
	}
	for {
		header, err := e.out.ReadMIMEHeader()
		length, _ := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
		body, _ := io.ReadAll(io.LimitReader(e.out.R, length))
		var m struct{ Params struct{ Version int } }
		if err != nil || json.Unmarshal(body, &m) != nil {
			e.Fatalf("the server sent %q: %v", body, err)
		}
		if m.Params.Version == e.version {
			return
		}
	}
}

// session returns the CPU time of a server that is given some texts of one note in turn.
func session(b *testing.B, binary, path, dir string, texts ...string) time.Duration {
	cmd := exec.Command(binary, "lsp")
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	e := editor{B: b, in: in, out: textproto.NewReader(bufio.NewReader(out)), note: uri.File(path)}
	e.send("initialize", map[string]any{"rootUri": uri.File(dir), "capabilities": struct{}{}}, 1)
	for _, text := range texts {
		e.put(text)
	}
	e.send("shutdown", nil, 2)
	e.send("exit", nil)
	if err := cmd.Wait(); err != nil {
		b.Fatal(err)
	}
	return cpuTime(cmd)
}

// spread returns texts in which one of count matches, spread evenly over text, is replaced.
func spread(text string, at *regexp.Regexp, with string, count int) (texts []string) {
	places := at.FindAllStringIndex(text, -1)
	count = min(count, len(places))
	for i := range count {
		p := places[(2*i+1)*len(places)/(2*count)]
		texts = append(texts, text[:p[0]]+with+text[p[1]:])
	}
	return texts
}

// BenchmarkOneEdit makes each kind of edit at twelve places, each time in place of the one before.
func BenchmarkOneEdit(b *testing.B) {
	binary := build(b)
	path, dir := lecture(b)
	data, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	text := string(data)
	for _, kind := range []struct{ name, at, with string }{
		{"sign", ` \+ `, " - "},
		{"word", ` the `, " the same "},
		{"paragraph", `\.\n\n`, ".\n\nHere are some more words.\n\n"},
		{"formula", `\.\n\n`, ".\n\nAlso $q + q = 2q$.\n\n"},
	} {
		b.Run(kind.name, func(b *testing.B) {
			edits := spread(text, regexp.MustCompile(kind.at), kind.with, 12)
			var first, all time.Duration
			for b.Loop() {
				first += session(b, binary, path, dir, text)
				all += session(b, binary, path, dir, append([]string{text}, edits...)...)
			}
			report(b, "edit", (all-first)/time.Duration(len(edits)), "first", first)
		})
	}
}

func BenchmarkAudit(b *testing.B) {
	binary := build(b)
	path, dir := lecture(b)
	b.Chdir(dir)
	compare(b, "audit", []string{binary, "audit", path}, "check", []string{binary, "check", path})
}

// BenchmarkDiff has 50 slips to repair, in sections of their own or all in one.
func BenchmarkDiff(b *testing.B) {
	binary := build(b)
	for name, heading := range map[string]string{"sections": "# Next\n\n", "unbroken": ""} {
		b.Run(name, func(b *testing.B) {
			var text strings.Builder
			for i := range 50 {
				text.WriteString(strings.NewReplacer("A", fmt.Sprintf("A_{%d}", i), "B", fmt.Sprintf("B_{%d}", i)).Replace(
					heading + "Let $A$ and $B$ be $n \\times n$ matrices. Then\n\n$$(A + B)^2 = (A + B) A + (A + B) B = A^2 + A B - B A + B^2$$\n\n"))
			}
			dir := folder(b, text.String(), 1)
			if patch, _ := exec.Command(binary, "check", "--diff", dir).Output(); strings.Count(string(patch), "\n+$$") != 50 {
				b.Fatalf("not all are repaired:\n%s", patch)
			}
			compare(b, "diff", []string{binary, "check", "--diff", dir}, "check", []string{binary, "check", dir})
		})
	}
}
