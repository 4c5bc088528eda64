package lsp

import (
	"context"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/source"
)

var errStale = faultOf(protocol.LSPErrorCodesContentModified, "the note has changed")

// A snapshot is one version of a buffer in one state of its course, and the check of that.
type snapshot struct {
	buffer
	course *report.Course
	// ctx ends once there is a newer one.
	ctx    context.Context
	cancel context.CancelCauseFunc
	// done is closed when the check is over. note is nil if there is none, and err may say why.
	done chan struct{}
	note *report.Note
	err  error
}

func (s *server) didOpen(p *protocol.DidOpenTextDocumentParams) (answer, error) {
	d := p.TextDocument
	if d.URI == "" {
		return nil, faultOf(protocol.ErrorCodesInvalidParams, "the document has no URI")
	}
	s.adopt(s.course.Current())
	s.check(buffer{uri: d.URI, language: d.LanguageID, version: d.Version}.with(d.Text))
	return nil, nil
}

func (s *server) didChange(p *protocol.DidChangeTextDocumentParams) (answer, error) {
	snap, err := s.latest(p.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	b := snap.buffer
	for _, change := range p.ContentChanges {
		b = b.changed(change)
	}
	b.version = p.TextDocument.Version
	s.adopt(s.course.Current())
	s.check(b)
	return nil, nil
}

func (s *server) didClose(p *protocol.DidCloseTextDocumentParams) (answer, error) {
	snap, err := s.latest(p.TextDocument.URI)
	if err == nil {
		snap.cancel(errStale)
		delete(s.open, snap.uri)
		s.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: snap.uri, Diagnostics: []protocol.Diagnostic{}})
	}
	return nil, err
}

func (s *server) latest(u uri.URI) (*snapshot, error) {
	if s.open[u] == nil {
		return nil, faultOf(protocol.ErrorCodesInvalidParams, "%s is not open", u)
	}
	return s.open[u], nil
}

// check starts on a buffer, and gives up on its last version. It waits for that to stop, so fast typing queues no work.
func (s *server) check(b buffer) {
	snap := &snapshot{buffer: b, course: s.course, done: make(chan struct{})}
	snap.ctx, snap.cancel = context.WithCancelCause(s.ctx)
	var stopped chan struct{}
	if last := s.open[b.uri]; last != nil {
		last.cancel(errStale)
		stopped = last.done
	}
	s.open[b.uri] = snap
	path := b.path(append(s.folders[:len(s.folders):len(s.folders)], ".")[0])
	s.work.Go(func() {
		defer close(snap.done)
		if stopped != nil {
			<-stopped
		}
		s.cores <- struct{}{}
		if path != "" && snap.ctx.Err() == nil {
			snap.note, snap.err = report.CheckData(snap.ctx, snap.course, path, []byte(b.text))
		}
		<-s.cores
		s.publish(snap)
	})
}

func (s *server) publish(snap *snapshot) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if snap.ctx.Err() != nil {
		return
	}
	err := func() (err error) {
		defer survive(&err)
		s.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: snap.uri, Version: protocol.NewOptional(snap.version), Diagnostics: snap.diagnostics()})
		if s.watcher == nil {
			return nil
		}
		err = s.watcher.Add(snap.course.Folders())
		// A file may have changed after it was read, and before its folder was watched.
		s.adopt(s.course.Current())
		return err
	}()
	if err != nil && s.ctx.Err() == nil {
		s.log(err)
	}
}

// checked returns the work that answers a request once the present text of a note is checked, unless that goes stale first.
func (s *server) checked(u uri.URI, work func(context.Context, *snapshot) any) (answer, error) {
	snap, err := s.latest(u)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context) (result any, _ error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(snap.ctx, cancel)()
		select {
		case <-ctx.Done():
		case <-snap.done:
			if snap.note != nil {
				result = work(ctx, snap)
			}
		}
		return result, context.Cause(snap.ctx)
	}, nil
}

// place returns where a span of the document stands in the buffer.
func (snap *snapshot) place(at source.Span) protocol.Range {
	doc := snap.note.Document
	start := doc.FileOffset(at.Start, false)
	return snap.rangeOf(source.Span{Start: snap.mark() + start, End: snap.mark() + max(start, doc.FileOffset(at.End, true))})
}

// textEdit returns an edit of the document as one of the buffer.
func (snap *snapshot) textEdit(e note.Edit) (protocol.TextEdit, error) {
	_, edits, err := snap.note.Document.InFile(e)
	if err != nil {
		return protocol.TextEdit{}, err
	}
	at := source.Span{Start: snap.mark() + edits[0].At.Start, End: snap.mark() + edits[0].At.End}
	return protocol.TextEdit{Range: snap.rangeOf(at), NewText: edits[0].Text}, nil
}
