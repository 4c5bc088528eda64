package lsp

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/mathvet/mathvet/internal/advice"
	"github.com/mathvet/mathvet/internal/fix"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/report/render"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/verdict"
)

const (
	quickFix = protocol.CodeActionKindQuickFix
	fixAll   = protocol.CodeActionKindSourceFixAll + "." + name
	// maxDoubts is how many doubts of one selection get their directive tried, since each costs a check.
	maxDoubts = 8
)

// An offer gathers the actions for one request.
type offer struct {
	*snapshot
	versioned bool
	actions   []protocol.CodeAction
}

func (s *server) codeAction(p *protocol.CodeActionParams) (answer, error) {
	versioned := s.versioned
	wants := func(kind protocol.CodeActionKind) bool {
		return len(p.Context.Only) == 0 || slices.ContainsFunc(p.Context.Only, func(only protocol.CodeActionKind) bool {
			return strings.HasPrefix(string(kind)+".", string(only)+".")
		})
	}
	// Editors also ask whenever the cursor moves. What takes a search waits until the author asks.
	invoked := p.Context.TriggerKind != protocol.CodeActionTriggerKindAutomatic
	return s.checked(p.TextDocument.URI, func(ctx context.Context, snap *snapshot) any {
		o := offer{snap, versioned, []protocol.CodeAction{}}
		if steps := snap.stepsIn(p.Range); wants(quickFix) {
			o.repairs(steps)
			if o.doubts(ctx, steps); invoked {
				o.advice(ctx, steps)
			}
		}
		if wants(fixAll) && (invoked || len(p.Context.Only) > 0) {
			o.all(ctx)
		}
		return o.actions
	})
}

// stepsIn returns those that a selection touches, or whose guilty term it does.
func (snap *snapshot) stepsIn(selection protocol.Range) []*report.Step {
	selected := snap.span(selection)
	touches := func(p report.Place) bool {
		at := snap.span(snap.place(p.Span))
		return at.Start <= selected.End && selected.Start <= at.End
	}
	return slices.DeleteFunc(slices.Clone(snap.note.Steps), func(s *report.Step) bool {
		return !s.Open() && !s.Verdict.IsFlagged() || !touches(s.Place) && !touches(s.Focus())
	})
}

func (o *offer) add(kind protocol.CodeActionKind, title string, edit protocol.TextEdit) *protocol.CodeAction {
	change := &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{o.uri: {edit}}}
	if o.versioned {
		document := protocol.OptionalVersionedTextDocumentIdentifier{TextDocumentIdentifier: protocol.TextDocumentIdentifier{URI: o.uri}, Version: &o.version}
		change = &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{&protocol.TextDocumentEdit{TextDocument: document, Edits: []protocol.TextDocumentEditElement{&edit}}}}
	}
	o.actions = append(o.actions, protocol.CodeAction{Title: render.Inert(title), Kind: &kind, Edit: change})
	return &o.actions[len(o.actions)-1]
}

// mend offers an edit for one step, unless it cannot be written in the file.
func (o *offer) mend(s *report.Step, title string, e note.Edit, preferred bool) {
	edit, err := o.textEdit(e)
	if err != nil {
		return
	}
	action := o.add(quickFix, title, edit)
	if s.Verdict.IsFlagged() {
		action.Diagnostics = []protocol.Diagnostic{o.finding(s)}
	}
	if preferred {
		action.IsPreferred = &preferred
	}
}

func (o *offer) repairs(steps []*report.Step) {
	for _, s := range steps {
		for _, r := range s.Repairs {
			if !r.Edit.Span.IsZero() {
				o.mend(s, render.RepairTitle(r), note.Edit{At: r.Edit.Span, Text: r.Replacement}, r.Sure)
			}
		}
	}
}

// doubts offers the directive of each doubtful step, if a check with it shows the doubt settled.
func (o *offer) doubts(ctx context.Context, steps []*report.Step) {
	steps = slices.DeleteFunc(slices.Clone(steps), func(s *report.Step) bool { return s.Verdict != verdict.Doubtful || s.DirectiveWords == "" })
	for _, s := range steps[:min(len(steps), maxDoubts)] {
		if t, err := advice.Try(ctx, o.course, o.note, s, s.DirectiveWords); err == nil && t.Outcome != verdict.Doubtful {
			o.mend(s, "Add the directive "+t.Words+", which makes the step "+string(t.Outcome), t.Edit, false)
		}
	}
}

// advice offers the directives that get unchecked steps verified.
func (o *offer) advice(ctx context.Context, steps []*report.Step) {
	for _, t := range advice.Trials(ctx, o.course, o.note, func(s *report.Step) bool { return slices.Contains(steps, s) }) {
		o.mend(t.Before, "Add the directive "+t.Words+", which gets "+render.Count(len(t.Verified), "more step")+" verified", t.Edit, false)
	}
}

// all offers what check --fix would do.
func (o *offer) all(ctx context.Context) {
	result, err := fix.Note(ctx, []byte(o.text), func(ctx context.Context, data []byte) (*report.Note, error) {
		if string(data) == o.text {
			return o.note, nil
		}
		return report.CheckData(ctx, o.course, o.note.File, data)
	})
	if err == nil && len(result.Applied) > 0 {
		at, text := difference(o.text, string(result.Data))
		o.add(fixAll, "Apply every sure repair ("+render.Count(len(result.Applied), "step")+")", protocol.TextEdit{Range: o.rangeOf(at), NewText: text})
	}
}

// difference returns the shortest stretch of before that must be replaced to give after, without parting a character or a line end.
func difference(before, after string) (source.Span, string) {
	parts := func(i int) bool {
		return i > 0 && i < len(before) && (!utf8.RuneStart(before[i]) || before[i-1:i+1] == "\r\n")
	}
	shorter, start, tail := min(len(before), len(after)), 0, 0
	for start < shorter && before[start] == after[start] {
		start++
	}
	for parts(start) {
		start--
	}
	for start+tail < shorter && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	for parts(len(before) - tail) {
		tail--
	}
	return source.Span{Start: start, End: len(before) - tail}, after[start : len(after)-tail]
}
