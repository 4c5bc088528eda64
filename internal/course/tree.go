package course

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"sync"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/note"
)

// A tree is the folder outside which a note may read nothing: a path with no symbolic link in it.
type tree string

var errOutside = errors.New("it lies outside the repository or the checked folder, so it is not read")

// resolve follows the links in a path, and returns the regular file within t that it names.
func (t tree) resolve(path string) (string, error) {
	// Checking the name first keeps a note from learning which files exist outside.
	if !within(string(t), path) {
		return "", errOutside
	}
	real, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", fs.ErrNotExist
	}
	if !within(string(t), real) {
		return "", errOutside
	}
	if info, err := os.Stat(real); err != nil || !info.Mode().IsRegular() {
		return "", fs.ErrNotExist
	}
	return real, nil
}

// text returns the text of a small file within t, and whether there is one.
func (l *Loader) text(t tree, path string) (string, bool) {
	real, err := l.resolve(t, path)
	if err != nil {
		return "", false
	}
	data, err := l.readFile(real)
	if err != nil || len(data) > note.MaxText {
		return "", false
	}
	text, err := note.Decode(data)
	return text, err == nil
}

// folders yields dir and its parents, as far as the top of t.
func (t tree) folders(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for d := range upFrom(dir) {
			if !within(string(t), d) || !yield(d) {
				return
			}
		}
	}
}

func upFrom(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for d := dir; yield(d) && d != filepath.Dir(d); {
			d = filepath.Dir(d)
		}
	}
}

func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// canonical returns the absolute path with links followed, as far as the path exists.
func canonical(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(canonical(dir), filepath.Base(path))
	}
	return path
}

// surroundings are what lies around the notes of one folder.
type surroundings struct {
	tree   tree
	config *config.File
}

// siteOf finds the nearest mathvet.toml, and the tree: the repository, or else the widest
// of the folder itself, a checked folder that holds it, and the folder of that file.
func (l *Loader) siteOf(dir string) (surroundings, error) {
	return l.sites.get(dir, func() (surroundings, error) {
		s, file := surroundings{tree: tree(dir)}, ""
		for d := range upFrom(dir) {
			if name := filepath.Join(d, config.Name); file == "" && exists(name) {
				s.tree, file = tree(d), name
			}
			if l.checked[d] {
				s.tree = tree(d)
			}
			if exists(filepath.Join(d, ".git")) {
				s.tree = tree(d)
				break
			}
		}
		for d := range s.tree.folders(dir) {
			l.tracked.add(d)
		}
		if file == "" {
			return s, nil
		}
		real, err := s.tree.resolve(file)
		if err != nil {
			return s, fmt.Errorf("%s: %w", file, err)
		}
		data, err := l.readFile(real)
		if err == nil && len(data) > note.MaxText {
			err = fmt.Errorf("%s: the file is larger than the limit of %d MiB", file, note.MaxText>>20)
		}
		if err == nil {
			s.config, err = config.Parse(file, data)
		}
		return s, err
	})
}

// readFile stops one byte past the largest size that a note may have.
func (l *Loader) readFile(path string) ([]byte, error) {
	l.tracked.add(path)
	f, err := os.Open(path)
	if err != nil {
		return nil, plain(err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, note.MaxFile+1))
	return data, plain(err)
}

// plain words an error of the file system as "path: reason".
func plain(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w", e.Path, e.Err)
	}
	return err
}

// A cache computes each value once, however many goroutines ask.
type cache[V any] struct{ entries sync.Map }

func (c *cache[V]) get(key string, compute func() (V, error)) (V, error) {
	once, _ := c.entries.LoadOrStore(key, sync.OnceValues(compute))
	return once.(func() (V, error))()
}
