package lsp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// A client is an editor with one folder open.
type client struct {
	*testing.T
	*wire
	dir      string
	lastID   int
	received chan message
	// early holds the messages that came while another was awaited.
	early []message
	ended chan error
}

func connect(t *testing.T) *client {
	fromClient, toServer := io.Pipe()
	fromServer, toClient := io.Pipe()
	c := &client{T: t, wire: &wire{in: bufio.NewReader(fromServer), out: toServer}, dir: t.TempDir(), received: make(chan message, 1000), ended: make(chan error, 1)}
	go func() { c.ended <- Serve(t.Context(), fromClient, toClient, "test"); toClient.Close() }()
	go func() {
		for m, err := c.read(); err == nil; m, err = c.read() {
			c.received <- m
		}
	}()
	t.Cleanup(func() { toServer.Close() })
	return c
}

func start(t *testing.T) *client {
	c := connect(t)
	c.mustAsk(protocol.MethodInitialize, map[string]any{"rootUri": uri.File(c.dir), "capabilities": struct{}{}}, new(protocol.InitializeResult))
	return c
}

func (c *client) save(name, text string) {
	if err := os.WriteFile(filepath.Join(c.dir, name), []byte(text), 0o644); err != nil {
		c.Fatal(err)
	}
}

func (c *client) await(what string, is func(message) bool) message {
	c.Helper()
	for i := 0; ; i++ {
		if i == len(c.early) {
			select {
			case m := <-c.received:
				c.early = append(c.early, m)
			case <-time.After(time.Minute):
				c.Fatalf("no %s came, but %s", what, fmt.Sprint(c.early))
			}
		}
		if m := c.early[i]; is(m) {
			c.early = append(c.early[:i], c.early[i+1:]...)
			return m
		}
	}
}

func (c *client) send(method string, params any) (id string) {
	c.lastID++
	body, _ := protocol.Marshal(params)
	c.write(message{ID: json.RawMessage(fmt.Sprint(c.lastID)), Method: method, Params: body})
	return fmt.Sprint(c.lastID)
}

func (c *client) answerTo(id string) message {
	c.Helper()
	return c.await("answer to "+id, func(m message) bool { return string(m.ID) == id })
}

func (c *client) mustAsk(method string, params, result any) {
	c.Helper()
	if m := c.answerTo(c.send(method, params)); m.Error != nil {
		c.Fatalf("%s: %v", method, m.Error)
	} else if err := protocol.Unmarshal(m.Result, result); err != nil {
		c.Fatal(err)
	}
}

// A tab is a note that is open in a client.
type tab struct {
	*client
	buffer
}

func (c *client) open(name, text string) *tab {
	return c.openAs(uri.File(filepath.Join(c.dir, name)), "", text)
}

func (c *client) openAs(u uri.URI, language protocol.LanguageKind, text string) *tab {
	c.notify(protocol.MethodTextDocumentDidOpen, &protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: u, LanguageID: language, Version: 1, Text: text}})
	return &tab{c, buffer{uri: u, version: 1}.with(text)}
}

func (t *tab) id() protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: t.uri}
}

func (t *tab) apply(e protocol.TextEdit) {
	change := &protocol.TextDocumentContentChangePartial{Range: e.Range, Text: e.NewText}
	t.buffer = t.changed(change)
	t.version++
	t.notify(protocol.MethodTextDocumentDidChange, &protocol.DidChangeTextDocumentParams{
		TextDocument: protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: t.id(), Version: t.version}, ContentChanges: []protocol.TextDocumentContentChangeEvent{change},
	})
}

// find returns the range of some text, or from its | on if it has one.
func (t *tab) find(text string) protocol.Range {
	t.Helper()
	before, _, marked := strings.Cut(text, "|")
	text = strings.Replace(text, "|", "", 1)
	at := strings.Index(t.text, text)
	if at < 0 {
		t.Fatalf("%q is not in %q", text, t.text)
	}
	r := protocol.Range{Start: t.position(at), End: t.position(at + len(text))}
	if marked {
		r.Start = t.position(at + len(before))
	}
	return r
}

func (t *tab) textIn(r protocol.Range) string { return t.text[t.span(r).Start:t.span(r).End] }

// diagnostics returns the next that are published on the present version.
func (t *tab) diagnostics() []protocol.Diagnostic {
	t.Helper()
	var p protocol.PublishDiagnosticsParams
	t.await("diagnostics", func(m message) bool {
		p = protocol.PublishDiagnosticsParams{}
		if m.Method != protocol.MethodTextDocumentPublishDiagnostics || protocol.Unmarshal(m.Params, &p) != nil {
			return false
		}
		version, _ := p.Version.Get()
		return p.URI == t.uri && version == t.version
	})
	return p.Diagnostics
}

func (t *tab) hoverAt(text string) *protocol.HoverParams {
	return &protocol.HoverParams{TextDocumentPositionParams: protocol.TextDocumentPositionParams{TextDocument: t.id(), Position: t.find(text).Start}}
}

func (t *tab) hover(text string) string {
	t.Helper()
	var h struct{ Contents struct{ Kind, Value string } }
	m := t.answerTo(t.send(protocol.MethodTextDocumentHover, t.hoverAt(text)))
	if err := json.Unmarshal(m.Result, &h); err != nil || h.Contents.Value != "" && h.Contents.Kind != "plaintext" {
		t.Fatalf("hover on %s: %s, %v", text, m.Result, m.Error)
	}
	return h.Contents.Value
}

func (t *tab) actions(text string, context protocol.CodeActionContext) (actions []protocol.CodeAction) {
	t.Helper()
	t.mustAsk(protocol.MethodTextDocumentCodeAction, &protocol.CodeActionParams{TextDocument: t.id(), Range: t.find(text), Context: context}, &actions)
	return actions
}

func (t *tab) take(a protocol.CodeAction) { t.apply(a.Edit.Changes[t.uri][0]) }
