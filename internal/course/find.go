package course

import (
	"fmt"
	"io/fs"
	"maps"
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

func skipped(entry fs.DirEntry) bool {
	return strings.HasPrefix(entry.Name(), ".") || entry.IsDir() && slices.ContainsFunc(buildFolders, func(pattern string) bool {
		match, _ := filepath.Match(pattern, entry.Name())
		return match
	})
}

// Find returns the notes that the paths name, each once and spelled from the path that led to it.
// A folder is walked in order of name, without what is hidden, built or excluded. A file that is named
// is always taken, whatever its extension, and so are the notes that it includes; "-" is passed on.
// An error costs only the path that it names.
func Find(paths []string) (files []string, errs []error) {
	f := finder{Loader: NewLoader(paths), seen: map[string]bool{}}
	var named []string
	for _, path := range paths {
		if path == "-" {
			f.take(path)
		} else if info, err := os.Stat(path); err != nil {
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
	w := f.newWalk(s.tree, root)
	w.upTo(root, "")
	for _, part := range slices.Sorted(maps.Keys(w.seen)) {
		if rel, err := filepath.Rel(dir, part); err == nil && note.Supported(part) && !s.config.Excludes(part) {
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
		case skipped(e) || s.config.Excludes(abs):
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
