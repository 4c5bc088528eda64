package course

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/tex"
)

// Limits on what one note may draw in.
const (
	maxDepth    = 32
	maxIncludes = 2000
	maxIncluded = 16 << 20 // bytes of text
)

// A place is what is in force where a file starts to be read. It never changes, so notes may share it.
type place struct {
	macros             tex.Macros
	mathRole, preamble bool
	// base is the folder of the main file, from which TeX takes paths, and imports those that \import has put before it.
	base    string
	imports []string
}

func (p place) context() note.Context {
	return note.Context{State: &note.State{Macros: p.macros.Scope(), MathRole: p.mathRole}, Preamble: p.preamble}
}

// after returns p with what some reading has left in force.
func (p place) after(c note.Context) place {
	p.macros, p.mathRole, p.preamble = c.State.Macros.Now(), c.State.MathRole, c.Preamble
	return p
}

// A walk reads files as their toolchain does: each include at its place, with the macros of that place.
type walk struct {
	*Loader
	tree tree
	open []string
	// parts lists the notes that have been read, in order, and entries the place at which each first was.
	parts   []string
	entries map[string]place

	steps, size int
	// fault is the first that concerns the whole chain of includes, so that the note at its head reports it.
	// Any other is reported by the file that has the faulty include.
	fault error
}

func (l *Loader) newWalk(t tree) *walk { return &walk{Loader: l, tree: t, entries: map[string]place{}} }

// A visit is one file of a walk while it is read.
type visit struct {
	*walk
	place
	path   string
	family note.Family
}

// read reads a document that stands at path.
func (w *walk) read(doc *note.Document, path string, at place, c note.Context) error {
	if _, seen := w.entries[path]; !seen && note.Supported(path) {
		w.parts, w.entries[path] = append(w.parts, path), at.after(c)
	}
	w.open = append(w.open, path)
	defer func() { w.open = w.open[:len(w.open)-1] }()
	c.Files = visit{w, at, path, doc.Family()}
	return doc.Read(c)
}

// skim reads a file for what it leaves in force. Its own faults are for it to report.
func (w *walk) skim(path string, from note.Family, at place, c note.Context) (*note.Document, error) {
	data, err := w.readFile(path)
	if err != nil {
		return nil, err
	}
	doc, err := note.OpenIncluded(filepath.Base(path), data, from)
	if err != nil {
		return nil, err
	}
	w.size += len(doc.Text)
	c.Skim = true
	return doc, w.read(doc, path, at, c)
}

// Exists reports whether an include of this name would be found.
func (v visit) Exists(name string) bool {
	if v.steps++; v.steps > maxIncludes {
		return false
	}
	_, err := v.locate(note.Include{Path: name})
	return err == nil
}

// Include follows an include of the file that is being visited.
func (v visit) Include(inc note.Include, c note.Context) error {
	spent := v.spent() != nil
	err := v.follow(inc, c)
	if len(v.open) > 1 {
		return err
	}
	if v.fault != nil {
		err, v.fault = v.fault, nil
	}
	if spent { // and said so already
		return nil
	}
	return err
}

func (v visit) follow(inc note.Include, c note.Context) error {
	if v.steps++; v.spent() != nil {
		return v.passOn(v.spent())
	}
	path, err := v.locate(inc)
	switch {
	case err != nil && inc.Optional && !(errors.Is(err, errOutside) && inc.Kind == note.Header):
		return nil
	case err != nil:
		return err
	case slices.Contains(v.open, path) && inc.Optional:
		return nil
	case slices.Contains(v.open, path):
		return v.passOn(fmt.Errorf("the includes form a cycle through %s", filepath.Base(path)))
	case len(v.open) > maxDepth:
		return v.passOn(fmt.Errorf("includes are nested beyond the limit of %d", maxDepth))
	}
	at, from := v.place, v.family
	switch inc.Kind {
	case note.Import, note.Subimport:
		at.imports = append([]string{filepath.Dir(path)}, at.imports...)
	case note.Header:
		from = note.Alone
	}
	_, err = v.skim(path, from, at, c)
	return err
}

func (w *walk) spent() error {
	switch {
	case w.steps > maxIncludes:
		return fmt.Errorf("there are more includes than the limit of %d", maxIncludes)
	case w.size > maxIncluded:
		return fmt.Errorf("the included files pass the limit of %d MiB", maxIncluded>>20)
	}
	return nil
}

func (w *walk) passOn(err error) error {
	if w.fault == nil {
		w.fault = err
	}
	return err
}
