package report

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading"
	"github.com/mathvet/mathvet/internal/verdict"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Options say how to run a check.
type Options struct {
	Policy
	// Jobs is the number of notes checked at once; 0 means one for each core.
	Jobs int
	// Stdin is read for the path "-". If it is nil, that note is empty.
	Stdin io.Reader
	// KeepDocuments keeps each note's text in the report, at a cost in memory.
	KeepDocuments bool
	// Omit, if set, picks the files that are left out, even if they are named.
	Omit func(path string) bool
	// Advise, if set, is given each note while it has its Document and Reading.
	Advise func(context.Context, *Course, *Note) []Advice
	// Course, if set, must have been made for the same paths.
	Course *Course
	// Kept, if set, spares the notes that are as an earlier check found them.
	Kept *Kept
	// Progress, if set, is called after each note, or after each step of a single note, by one goroutine at a time.
	Progress func(done, total int)
}

// Check checks the notes that paths name. The report depends on neither their order nor Jobs.
// A path that cannot be read is listed in the report; the only error is that of ctx.
func Check(ctx context.Context, paths []string, o Options) (*Report, error) {
	paths = slices.Sorted(slices.Values(paths))
	loader := o.Course
	if loader == nil {
		loader = NewCourse(paths)
	}
	files, errs := loader.Find(paths)
	if slices.Sort(files); o.Omit != nil {
		files = slices.DeleteFunc(files, o.Omit)
	}
	if len(files) == 1 {
		ctx, o.Progress = verdict.Aids{Progress: o.Progress}.With(ctx), nil
	}
	notes, failures := make([]*Note, len(files)), make([]error, len(files))
	err := o.Each(ctx, len(files), func(i int) {
		notes[i], failures[i] = o.checkFile(ctx, loader, files[i])
	})
	if err != nil {
		return nil, err
	}
	r := &Report{Policy: o.Policy, Notes: slices.DeleteFunc(notes, func(n *Note) bool { return n == nil })}
	for _, n := range r.Notes {
		_, n.Named = slices.BinarySearch(paths, n.File)
	}
	for _, err := range append(errs, failures...) {
		if err != nil {
			r.Errors = append(r.Errors, err.Error())
		}
	}
	slices.Sort(r.Errors)
	r.Errors = slices.Compact(r.Errors) // one bad settings file fails every note below it
	return r, nil
}

// Each calls work for 0 to count-1, Jobs at a time, until ctx ends.
func (o Options) Each(ctx context.Context, count int, work func(i int)) error {
	var (
		group sync.WaitGroup
		taken atomic.Int64
		mu    sync.Mutex
		done  int
	)
	// Each worker takes one piece after another, so that its stack grows only once.
	for range min(count, cmp.Or(max(o.Jobs, 0), runtime.GOMAXPROCS(0))) {
		group.Go(func() {
			for i := int(taken.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				work(i)
				mu.Lock()
				if done++; o.Progress != nil {
					o.Progress(done, count)
				}
				mu.Unlock()
			}
		})
	}
	group.Wait()
	return ctx.Err()
}

func (o Options) checkFile(ctx context.Context, loader *Course, path string) (n *Note, err error) {
	defer contain(path, &err)
	doc, settings, err := o.load(loader, path)
	if err != nil {
		return nil, err
	}
	return o.Kept.once(loader, doc, settings, func() (*Note, error) {
		n, err := checkDocument(ctx, loader, doc, settings, verdict.Note)
		if err != nil {
			return nil, err
		}
		if o.Advise != nil {
			// The checks of advice may be the first to ask for the earlier notes.
			n.Advice, n.inherits = o.Advise(verdict.Aids{}.With(ctx), loader, n), path != Stdin
		}
		if n.Reading = nil; !o.KeepDocuments {
			n.Document, n.result = nil, verdict.Result{}
		}
		return n, ctx.Err()
	})
}

func (o Options) load(loader *Course, path string) (_ *note.Document, _ config.Settings, err error) {
	if path != Stdin {
		return loader.Load(path)
	}
	var data []byte
	if o.Stdin != nil {
		if data, err = io.ReadAll(io.LimitReader(o.Stdin, note.MaxFile+1)); err != nil {
			return nil, config.Settings{}, fmt.Errorf("standard input: %w", err)
		}
	}
	return loader.LoadData(path, data)
}

// CheckFile checks the note at path.
func CheckFile(ctx context.Context, loader *Course, path string) (*Note, error) {
	return Options{KeepDocuments: true}.checkFile(ctx, loader, path)
}

// CheckData checks a note whose bytes are data, as if it stood at path. The outcome has its Document and Reading.
func CheckData(ctx context.Context, loader *Course, path string, data []byte) (n *Note, err error) {
	defer contain(path, &err)
	doc, settings, err := loader.LoadData(path, data)
	if err != nil {
		return nil, err
	}
	return checkDocument(ctx, loader, doc, settings, verdict.Note)
}

// CheckFault checks a note, which has its document, with a slip planted in it. Only the verdicts of the outcome count.
func CheckFault(ctx context.Context, loader *Course, before *Note, slip note.Edit) (n *Note, err error) {
	defer contain(before.File, &err)
	fault := verdict.Fault{Before: before.result, At: slip.At}
	if !fault.MayShow() {
		return before, nil
	}
	data, err := before.Document.Patch(slip)
	if err != nil {
		return nil, err
	}
	doc, settings, err := loader.LoadData(before.File, data)
	if err != nil {
		return nil, err
	}
	return checkDocument(ctx, loader, doc, settings, func(ctx context.Context, doc *note.Document, read *reading.Note) (verdict.Result, error) {
		return verdict.Recheck(ctx, doc, read, fault)
	})
}

// contain makes a bug cost one note only.
func contain(path string, err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("%s: mathvet bug: %v", path, r)
	}
}

func checkDocument(ctx context.Context, loader *Course, doc *note.Document, settings config.Settings,
	judge func(context.Context, *note.Document, *reading.Note) (verdict.Result, error)) (*Note, error) {
	read := reading.Read(doc, settings)
	var inherits atomic.Bool
	if path := doc.Path; path != Stdin {
		read.Inherit(func() []*fact.Legacy { inherits.Store(true); return loader.earlier(path) })
	}
	aids := verdict.Aids{Memo: loader.memo, Progress: verdict.AidsOf(ctx).Progress}
	result, err := judge(aids.With(ctx), doc, read)
	if err != nil {
		return nil, err
	}
	n := newNote(doc, read, result)
	n.inherits = inherits.Load()
	return n, nil
}

func newNote(doc *note.Document, read *reading.Note, result verdict.Result) *Note {
	n := &Note{File: doc.Path, Displays: result.Displays, Parsed: result.Parsed, Document: doc, Reading: read, result: result}
	for _, f := range result.Findings {
		n.Steps = append(n.Steps, newStep(doc, f))
	}
	slices.SortStableFunc(n.Steps, func(a, b *Step) int { return a.Span.Start - b.Span.Start })
	for _, p := range slices.Concat(doc.Problems, result.Problems) {
		n.Problems = append(n.Problems, newProblem(doc, p))
	}
	slices.SortStableFunc(n.Problems, func(a, b *Problem) int { return a.Span.Start - b.Span.Start })
	n.account(doc)
	n.nameMacros()
	return n
}
