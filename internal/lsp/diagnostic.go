package lsp

import (
	"go.lsp.dev/protocol"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/report/render"
	"github.com/mathvet/mathvet/internal/verdict"
)

const name = "mathvet"

var severities = map[verdict.Verdict]protocol.DiagnosticSeverity{
	verdict.Refuted: protocol.DiagnosticSeverityError, verdict.Doubtful: protocol.DiagnosticSeverityWarning,
}

func diagnostic(at protocol.Range, severity protocol.DiagnosticSeverity, message string) protocol.Diagnostic {
	return protocol.Diagnostic{Range: at, Severity: severity, Source: protocol.NewOptional(name), Message: protocol.String(message)}
}

// diagnostics returns what check would print of the note.
func (snap *snapshot) diagnostics() []protocol.Diagnostic {
	all := []protocol.Diagnostic{}
	if snap.err != nil {
		return append(all, diagnostic(protocol.Range{}, protocol.DiagnosticSeverityError, render.Inert(snap.err.Error())))
	}
	if snap.note == nil {
		return all
	}
	for _, s := range snap.note.Steps {
		if s.Verdict.IsFlagged() {
			all = append(all, snap.finding(s))
		}
	}
	for _, p := range snap.note.Problems {
		all = append(all, diagnostic(snap.place(p.Span), protocol.DiagnosticSeverityWarning, render.Inert(p.Message)))
	}
	for _, p := range snap.note.Notices {
		all = append(all, diagnostic(snap.place(p.Span), protocol.DiagnosticSeverityHint, render.Inert(p.Message)))
	}
	for _, a := range report.MacroAdvice(snap.note) {
		all = append(all, diagnostic(snap.place(a.Span), protocol.DiagnosticSeverityInformation, render.Inert(render.MacroAdvice(a))))
	}
	return all
}

// finding underlines the guilty term, or else the step, and links to all that the verdict rests on.
func (snap *snapshot) finding(s *report.Step) protocol.Diagnostic {
	d := diagnostic(snap.place(s.Focus().Span), severities[s.Verdict], render.Message(s))
	d.Code = protocol.String(s.Verdict)
	link := func(at report.Place, message string) {
		if !at.Span.IsZero() {
			d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{
				Location: protocol.Location{URI: snap.uri, Range: snap.place(at.Span)}, Message: render.Inert(message),
			})
		}
	}
	link(s.Against, "the formula that it was compared with")
	for _, r := range s.Repairs[min(1, len(s.Repairs)):] {
		link(r.Place, "or "+render.Repair(r))
	}
	for _, f := range s.Facts {
		link(f.Place, f.Text)
	}
	return d
}
