package course

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/note"
)

// stamps holds the state of each path when a Loader first looked at it. The nil stamps holds nothing.
type stamps struct {
	mu sync.Mutex
	of map[string]stamp
}

// A stamp is zero for a path that is absent.
type stamp struct {
	mode       fs.FileMode
	size, time int64
	// names lists what a folder holds that could be part of a course. Editors and TeX keep writing other files there.
	names string
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return stamp{}
	case !info.IsDir():
		return stamp{mode: info.Mode(), size: info.Size(), time: info.ModTime().UnixNano()}
	}
	var names []string
	entries, _ := os.ReadDir(path) // one that cannot be listed differs in its mode
	for _, e := range entries {
		if !skipped(e.Name(), e.IsDir()) && (e.IsDir() || e.Name() == config.Name || note.IsSource(e.Name())) {
			names = append(names, e.Name())
		}
	}
	return stamp{mode: info.Mode(), names: key(names...)}
}

func (s *stamps) add(path string) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, known := s.of[path]; !known {
		s.of[path] = stampOf(path)
	}
}

func (s *stamps) all() map[string]stamp {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.of)
}

// Track has l note each file and folder that it looks at. It must come before any other use of l.
func (l *Loader) Track() { l.tracked = &stamps{of: map[string]stamp{}} }

// TrackFile has a file of the caller's own tracked too.
func (l *Loader) TrackFile(path string) { l.tracked.add(canonical(path)) }

// IgnoreFile keeps what the caller has written to a file from counting as a change.
func (l *Loader) IgnoreFile(path string) {
	l.tracked.mu.Lock()
	defer l.tracked.mu.Unlock()
	delete(l.tracked.of, canonical(path))
}

// Changed reports whether anything that l has looked at since Track has changed, come or gone.
func (l *Loader) Changed() bool {
	for path, then := range l.tracked.all() {
		if stampOf(path) != then {
			return true
		}
	}
	return false
}

// Folders returns those in which such a change would happen.
func (l *Loader) Folders() []string {
	var folders []string
	for path, then := range l.tracked.all() {
		if !then.mode.IsDir() {
			// The folder of a link sees it replaced, and that of its file sees it written.
			folders = append(folders, canonical(filepath.Dir(path)))
			path = filepath.Dir(canonical(path))
		}
		folders = append(folders, path)
	}
	slices.Sort(folders)
	return slices.DeleteFunc(slices.Compact(folders), func(dir string) bool { return !exists(dir) })
}

// resolve is that of the tree, and tracks a file that is sought whether or not it is found.
func (l *Loader) resolve(t tree, path string) (string, error) {
	if l.tracked != nil && within(string(t), path) {
		l.tracked.add(path)
	}
	return t.resolve(path)
}
