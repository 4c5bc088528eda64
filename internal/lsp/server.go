// Package lsp is the language server. It checks the text in the editor, and takes the rest of the course from the disk.
package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/report/render"
	"github.com/mathvet/mathvet/internal/watch"
)

// ErrNoShutdown says that the editor left without asking the server to shut down.
var ErrNoShutdown = errors.New("the editor left without a shutdown request")

type phase uint8

const (
	starting phase = iota
	serving
	shutDown
)

type server struct {
	*wire
	ctx     context.Context
	version string
	// cores holds a token for each check that is running.
	cores   chan struct{}
	work    sync.WaitGroup
	watcher *watch.Watcher

	// mu guards what follows. Each message is taken in under it, in order, and what takes time goes on outside.
	mu    sync.Mutex
	phase phase
	// versioned is set if the editor can refuse an edit that was made for an older text.
	versioned bool
	folders   []string
	course    *report.Course
	open      map[uri.URI]*snapshot
	// pending cancels each request that has no answer yet.
	pending map[string]context.CancelCauseFunc
}

// Serve talks to one editor, until that says exit or closes the input.
func Serve(ctx context.Context, in io.Reader, out io.Writer, version string) error {
	ctx, cancel := context.WithCancel(ctx)
	s := &server{
		wire: &wire{in: bufio.NewReader(in), out: out}, ctx: ctx, version: version, cores: make(chan struct{}, runtime.GOMAXPROCS(0)),
		open: map[uri.URI]*snapshot{}, pending: map[string]context.CancelCauseFunc{},
	}
	defer s.work.Wait()
	defer cancel()
	for {
		m, err := s.read()
		if _, malformed := errors.AsType[*fault](err); malformed {
			s.reply(m.ID, nil, err)
		} else if err == nil && m.Method != protocol.MethodExit {
			s.take(m)
		} else if s.phase == shutDown {
			return nil
		} else {
			return ErrNoShutdown
		}
	}
}

// A handler takes in the parameters of a message. That of a request returns the work that answers it.
type (
	handler func(*server, json.RawMessage) (answer, error)
	answer  func(context.Context) (any, error)
)

func handle[Params any](f func(*server, *Params) (answer, error)) handler {
	return func(s *server, raw json.RawMessage) (answer, error) {
		var params Params
		if err := protocol.Unmarshal(raw, &params); err != nil {
			return nil, faultOf(protocol.ErrorCodesInvalidParams, "the parameters are not understood: %v", err)
		}
		return f(s, &params)
	}
}

var handlers = map[string]handler{
	protocol.MethodInitialize:                         handle((*server).initialize),
	protocol.MethodShutdown:                           (*server).shutdown,
	protocol.MethodCancelRequest:                      (*server).cancelRequest,
	protocol.MethodTextDocumentDidOpen:                handle((*server).didOpen),
	protocol.MethodTextDocumentDidChange:              handle((*server).didChange),
	protocol.MethodTextDocumentDidClose:               handle((*server).didClose),
	protocol.MethodTextDocumentDidSave:                (*server).filesChanged,
	protocol.MethodWorkspaceDidChangeWatchedFiles:     (*server).filesChanged,
	protocol.MethodWorkspaceDidChangeWorkspaceFolders: handle((*server).foldersChanged),
	protocol.MethodTextDocumentHover:                  handle((*server).hover),
	protocol.MethodTextDocumentCodeAction:             handle((*server).codeAction),
}

func (s *server) take(m message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m.Method == "" || m.ID == nil && handlers[m.Method] == nil { // the server asks nothing, and may pass over news
		return
	}
	work, err := s.dispatch(m)
	switch {
	case m.ID == nil && err != nil:
		s.log(fmt.Errorf("%s: %w", m.Method, err))
	case m.ID == nil:
	case err != nil || work == nil:
		s.reply(m.ID, nil, err)
	case m.Method == protocol.MethodInitialize: // whose answer must come before all else
		result, err := work(s.ctx)
		s.reply(m.ID, result, err)
	default:
		ctx, cancel := context.WithCancelCause(s.ctx)
		s.pending[string(m.ID)] = cancel
		s.work.Go(func() { s.finish(ctx, m.ID, work) })
	}
}

func (s *server) dispatch(m message) (work answer, err error) {
	defer survive(&err)
	switch first := m.Method == protocol.MethodInitialize; {
	case s.phase == starting && !first:
		return nil, faultOf(protocol.ErrorCodesServerNotInitialized, "initialize must come first")
	case s.phase == serving && first, s.phase == shutDown:
		return nil, faultOf(protocol.ErrorCodesInvalidRequest, "it is too late for %s", m.Method)
	case handlers[m.Method] == nil:
		return nil, faultOf(protocol.ErrorCodesMethodNotFound, "mathvet has no %s", m.Method)
	}
	return handlers[m.Method](s, m.Params)
}

func (s *server) finish(ctx context.Context, id json.RawMessage, work answer) {
	result, err := func() (_ any, err error) {
		defer survive(&err)
		return work(ctx)
	}()
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	s.mu.Lock()
	if cancel := s.pending[string(id)]; cancel != nil {
		cancel(nil)
	}
	delete(s.pending, string(id))
	s.mu.Unlock()
	s.reply(id, result, err)
}

// survive makes a bug cost one message only.
func survive(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("mathvet bug: %v", r)
	}
}

func (s *server) log(err error) {
	s.notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: render.Inert(err.Error())})
}

func (s *server) initialize(p *protocol.InitializeParams) (answer, error) {
	folders, _ := p.WorkspaceFolders.Get()
	//lint:ignore SA1019 some editors send nothing else
	if root := p.RootURI; len(folders) == 0 && root != nil {
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	if w := p.Capabilities.Workspace; w != nil && w.WorkspaceEdit != nil && w.WorkspaceEdit.DocumentChanges != nil {
		s.versioned = *w.WorkspaceEdit.DocumentChanges
	}
	s.phase, s.folders = serving, pathsOf(folders)
	s.course = report.NewReusingCourse(s.folders)
	s.watchDisk()
	return func(context.Context) (any, error) {
		return &protocol.InitializeResult{
			ServerInfo: protocol.ServerInfo{Name: name, Version: protocol.NewOptional(s.version)},
			Capabilities: protocol.ServerCapabilities{
				PositionEncoding:   protocol.PositionEncodingKindUTF16,
				TextDocumentSync:   &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: protocol.Boolean(true)},
				HoverProvider:      protocol.Boolean(true),
				CodeActionProvider: &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{quickFix, fixAll}},
				Workspace: &protocol.WorkspaceOptions{
					WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: protocol.Boolean(true)},
				},
			},
		}, nil
	}, nil
}

func pathsOf(folders []protocol.WorkspaceFolder) (paths []string) {
	for _, f := range folders {
		if f.URI.IsFile() {
			paths = append(paths, f.URI.FsPath())
		}
	}
	return paths
}

func (s *server) shutdown(json.RawMessage) (answer, error) {
	s.phase = shutDown
	for _, snap := range s.open {
		snap.cancel(errStale)
	}
	clear(s.open)
	return nil, nil
}

func (s *server) cancelRequest(raw json.RawMessage) (answer, error) {
	var params struct{ ID json.RawMessage }
	err := json.Unmarshal(raw, &params)
	if cancel := s.pending[string(params.ID)]; cancel != nil {
		cancel(faultOf(protocol.LSPErrorCodesRequestCancelled, "the request was cancelled"))
	}
	return nil, err
}

func (s *server) foldersChanged(p *protocol.DidChangeWorkspaceFoldersParams) (answer, error) {
	removed := pathsOf(p.Event.Removed)
	s.folders = slices.DeleteFunc(slices.Concat(s.folders, pathsOf(p.Event.Added)), func(dir string) bool { return slices.Contains(removed, dir) })
	s.adopt(report.NewReusingCourse(s.folders))
	return nil, nil
}

func (s *server) filesChanged(json.RawMessage) (answer, error) {
	s.adopt(s.course.Current())
	return nil, nil
}

// adopt checks every open note again, if the course is another than before.
func (s *server) adopt(course *report.Course) {
	if course == s.course {
		return
	}
	s.course = course
	for _, snap := range s.open {
		s.check(snap.buffer)
	}
}

// watchDisk follows what other programs do to the course. Without it, their changes are seen at the next edit.
func (s *server) watchDisk() {
	var err error
	if s.watcher, err = watch.New(); err != nil {
		s.log(err)
		return
	}
	s.work.Go(func() {
		defer s.watcher.Close()
		for s.watcher.Wait(s.ctx) == nil {
			s.mu.Lock()
			s.adopt(s.course.Current())
			s.mu.Unlock()
		}
	})
}
