package course

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/source"
)

// Limits on what one note may draw in.
const (
	maxDepth    = 32
	maxIncludes = 2000
	maxPath     = 1024
	maxIncluded = 16 << 20 // bytes of text
)

// An outline is what a file gives to those that include it.
type outline struct {
	definitions []note.Part
	includes    []note.Include
	size        int
}

func (l *Loader) outlineOf(path string) (*outline, error) {
	return l.outlines.get(path, func() (*outline, error) {
		data, err := readFile(path)
		if err != nil {
			return nil, err
		}
		doc, err := note.Parse(filepath.Base(path), data)
		if err != nil {
			return nil, err
		}
		return &outline{doc.Definitions(), doc.Includes, len(doc.Text)}, nil
	})
}

// A walk follows includes in the order that TeX would, and gathers definitions.
type walk struct {
	*Loader
	tree tree
	// base is the folder of the main file, from which TeX takes paths.
	base   string
	macros []string
	// folders holds the macros that may stand in a path, such as \chapterdir.
	folders map[string]string
	open    []string
	seen    map[string]bool
	// target is the note being loaded, at which a walk from its main file ends.
	target      string
	reached     bool
	steps, size int
}

func (l *Loader) newWalk(t tree, path string) *walk {
	return &walk{Loader: l, tree: t, base: filepath.Dir(path), folders: map[string]string{}, seen: map[string]bool{}}
}

// A passedOn error concerns the whole chain of includes, so the note at its head reports it.
// Any other is reported by the file that has the faulty include.
type passedOn struct{ error }

func (w *walk) macroFile(path string) error {
	real, err := w.tree.resolve(path)
	if err != nil {
		return err
	}
	return w.file(real)
}

// upTo gathers what the main file has defined when it comes to target. Its faults are its own to report.
func (w *walk) upTo(root, target string) {
	w.base, w.target = filepath.Dir(root), target
	_ = w.file(root)
	w.target, w.reached, w.steps, w.size = "", false, 0, 0
}

// own follows the includes of the note itself.
func (w *walk) own(path string, doc *note.Document) (problems []source.Error) {
	w.open, w.seen = []string{path}, map[string]bool{}
	definitions := doc.Definitions()
	for _, inc := range doc.Includes {
		for ; len(definitions) > 0 && definitions[0].Span.Start < inc.Span.Start; definitions = definitions[1:] {
			w.learnFolder(definitions[0].Text)
		}
		if err := w.include(path, inc); err != nil {
			problems = append(problems, source.Error{Span: inc.Span, Message: fmt.Sprintf("cannot include %.200s: %v", inc.Path, err)})
		}
		if w.spent() != nil {
			break
		}
	}
	return problems
}

func (w *walk) spent() error {
	switch {
	case w.steps > maxIncludes:
		return passedOn{fmt.Errorf("there are more includes than the limit of %d", maxIncludes)}
	case w.size > maxIncluded:
		return passedOn{fmt.Errorf("the included files pass the limit of %d MiB", maxIncluded>>20)}
	}
	return nil
}

func (w *walk) include(from string, inc note.Include) error {
	w.steps++
	if err := w.spent(); err != nil {
		return err
	}
	path, err := w.locate(from, inc.Path)
	switch {
	case err != nil && inc.Optional:
		return nil
	case err != nil:
		return err
	case path == w.target:
		w.reached = true
		return nil
	case slices.Contains(w.open, path) && inc.Optional: // TeX loads a package once
		return nil
	case slices.Contains(w.open, path):
		return passedOn{fmt.Errorf("the includes form a cycle through %s", filepath.Base(path))}
	case len(w.open) > maxDepth:
		return passedOn{fmt.Errorf("includes are nested beyond the limit of %d", maxDepth)}
	}
	return w.file(path)
}

func (w *walk) file(path string) (fault error) {
	if w.seen[path] {
		return nil
	}
	w.seen[path] = true
	o, err := w.outlineOf(path)
	if err != nil {
		return err
	}
	w.size += o.size
	w.open = append(w.open, path)
	defer func() { w.open = w.open[:len(w.open)-1] }()
	definitions := o.definitions
	defineTo := func(offset int) {
		for ; len(definitions) > 0 && definitions[0].Span.Start < offset; definitions = definitions[1:] {
			w.macros = append(w.macros, definitions[0].Text)
			w.learnFolder(definitions[0].Text)
		}
	}
	for _, inc := range o.includes {
		defineTo(inc.Span.Start)
		if err, ok := errors.AsType[passedOn](w.include(path, inc)); ok && fault == nil {
			fault = err
		}
		if w.reached || w.spent() != nil {
			return fault
		}
	}
	defineTo(o.size)
	return fault
}

var (
	folderMacro = regexp.MustCompile(`^\\[a-z]+\*?\s*\{?(\\[a-zA-Z]+)\}?\s*\{([\w./ \\-]{0,200})\}$`)
	macroInPath = regexp.MustCompile(`\\[a-zA-Z]+`)
)

func (w *walk) learnFolder(definition string) {
	if m := folderMacro.FindStringSubmatch(definition); m != nil {
		if folder := w.expand(m[2]); len(folder) <= maxPath {
			w.folders[m[1]] = folder
		}
	}
}

func (w *walk) expand(name string) string {
	return macroInPath.ReplaceAllStringFunc(name, func(m string) string { return cmp.Or(w.folders[m], m) })
}

// locate finds an included file: from the main file's folder, or else from the including file's or one above it.
func (w *walk) locate(from, name string) (string, error) {
	if len(name) > maxPath {
		return "", fmt.Errorf("the name is longer than the limit of %d bytes", maxPath)
	}
	name = strings.Trim(w.expand(name), `" `)
	if strings.HasPrefix(name, "|") {
		return "", errors.New("it is a shell command, which is never run")
	}
	names, folders := []string{name}, slices.Collect(w.tree.folders(filepath.Dir(from)))
	if isLaTeX(from) {
		names, folders = []string{name + ".tex", name}, slices.Insert(folders, 0, w.base)
		if filepath.IsAbs(name) {
			folders = []string{""}
		}
	}
	fault := fs.ErrNotExist
	for k, dir := range folders {
		for _, n := range names {
			path, err := w.tree.resolve(filepath.Join(dir, filepath.FromSlash(n)))
			if err == nil {
				return path, nil
			}
			if k == 0 && errors.Is(err, errOutside) {
				fault = err
			}
		}
	}
	// A shared preamble climbs from the folder of whichever file includes it.
	if rest, ok := strings.CutPrefix(name, "../"); ok && isLaTeX(from) && strings.HasPrefix(rest, "../") {
		if path, err := w.locate(from, strings.TrimLeft(rest, "./")); err == nil {
			return path, nil
		}
	}
	return "", fault
}

func isLaTeX(path string) bool {
	return slices.Contains([]string{".tex", ".ltx", ".latex", ".sty", ".cls"}, strings.ToLower(filepath.Ext(path)))
}
