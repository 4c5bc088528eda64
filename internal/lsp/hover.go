package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/report/render"
	"github.com/mathvet/mathvet/internal/source"
)

func (s *server) hover(p *protocol.HoverParams) (answer, error) {
	return s.checked(p.TextDocument.URI, func(_ context.Context, snap *snapshot) any {
		offset, ok := snap.note.Document.TextOffset(snap.offset(p.Position) - snap.mark())
		if !ok {
			return nil
		}
		// Plain text, so that nothing in a note is taken for markup.
		show := func(at source.Span, text string) *protocol.Hover {
			return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: text}, Range: new(snap.place(at))}
		}
		if symbol, ok := snap.note.SymbolAt(offset); ok {
			return show(symbol.Span, render.Symbol(symbol))
		}
		if i := slices.IndexFunc(snap.note.Steps, func(s *report.Step) bool { return s.Span.Start <= offset && offset < s.Span.End }); i >= 0 {
			return show(snap.note.Steps[i].Span, render.Account(snap.note.Steps[i]))
		}
		return nil
	})
}
