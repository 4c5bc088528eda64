package course

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/note"
)

// buildFolders hold generated copies of the notes, or other people's files.
var buildFolders = []string{
	"_build", "build", "_site", "_book", "_freeze", "_minted*", "_output", "_extensions", "site_libs", "*_files", "*_cache",
	"node_modules", "__pycache__", "site-packages", "venv", "renv", "vendor",
}

func skipped(name string, isDir bool) bool {
	return strings.HasPrefix(name, ".") || isDir && slices.ContainsFunc(buildFolders, func(pattern string) bool {
		match, _ := filepath.Match(pattern, name)
		return match
	})
}

// Excluded reports whether a walk of the working directory would leave a file out.
func (l *Loader) Excluded(path string) bool {
	if filepath.IsLocal(path) {
		names := strings.Split(filepath.ToSlash(filepath.Clean(path)), "/")
		for i, name := range names {
			if name != "." && skipped(name, i < len(names)-1) {
				return true
			}
		}
	}
	dir := canonical(filepath.Dir(path))
	s, err := l.siteOf(dir)
	return err == nil && s.config.Excludes(filepath.Join(dir, filepath.Base(path)))
}

// Find returns the notes that the paths name, each once and spelled from the path that led to it.
// A folder is walked in order of name, without what is hidden, built or excluded. A file that is named
// is always taken, whatever its extension, and so are the notes that it includes; "-" is passed on.
// An error costs only the path that it names.
func Find(paths []string) (files []string, errs []error) { return NewLoader(paths).Find(paths) }

// Find is the function Find, for the paths that l was made for.
func (l *Loader) Find(paths []string) (files []string, errs []error) {
	f := finder{Loader: l, seen: map[string]bool{}}
	var named []string
	for _, path := range paths {
		if path == "-" {
			f.take(path)
		} else if info, err := os.Stat(path); err != nil {
			l.tracked.add(path)
			f.fail(plain(err))
		} else if info.IsDir() {
			f.walk(path)
		} else {
			f.take(path)
			named = append(named, path)
		}
	}
	for _, path := range named {
		f.takeIncluded(path)
	}
	return f.files, f.errs
}

type finder struct {
	*Loader
	seen  map[string]bool
	files []string
	errs  []error
}

func (f *finder) take(path string) {
	if real := canonical(path); !f.seen[real] {
		f.seen[real] = true
		f.files = append(f.files, path)
	}
}

// takeIncluded adds the chapters of a main file. Load reports whatever goes wrong here.
func (f *finder) takeIncluded(path string) {
	dir := canonical(filepath.Dir(path))
	s, err := f.siteOf(dir)
	if err != nil {
		return
	}
	root, err := s.tree.resolve(filepath.Join(dir, filepath.Base(path)))
	if err != nil {
		return
	}
	if data, _ := f.readFile(root); !mayInclude(data) {
		return
	}
	for _, part := range f.readBook(setting{s.tree, note.FamilyOf(root), s.config.For(root).MacroFiles}, dir, root).parts {
		if rel, err := filepath.Rel(dir, part); err == nil && !s.config.Excludes(part) {
			f.take(filepath.Join(filepath.Dir(path), rel))
		}
	}
}

func (f *finder) fail(err error) {
	if !slices.ContainsFunc(f.errs, func(e error) bool { return e.Error() == err.Error() }) {
		f.errs = append(f.errs, err)
	}
}

func (f *finder) walk(dir string) {
	real := canonical(dir)
	f.tracked.add(real)
	s, err := f.siteOf(real)
	if err != nil {
		f.fail(err)
		return
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		f.fail(plain(err))
	}
	for _, e := range entries {
		path, abs := filepath.Join(dir, e.Name()), filepath.Join(real, e.Name())
		switch {
		case skipped(e.Name(), e.IsDir()) || s.config.Excludes(abs):
		case e.IsDir():
			f.walk(path)
		case note.Supported(path):
			if _, err := s.tree.resolve(abs); err != nil {
				f.fail(fmt.Errorf("%s: %w", path, err))
			} else {
				f.take(path)
			}
		}
	}
}
