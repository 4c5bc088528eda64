// Package course finds the notes of a course and loads each with what it takes from other files:
// its settings and its macros. It alone opens files on a note's behalf, and only within the course.
package course

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/site"
	"github.com/mathvet/mathvet/internal/source"
)

// A Loader loads notes, and is safe for concurrent use. It remembers what settings and main files say,
// so it takes a new Loader to see changes to those. Track and Changed tell when.
type Loader struct {
	checked  map[string]bool // the folders named for checking
	sites    cache[surroundings]
	starts   cache[start]
	books    cache[*book]
	shelves  cache[map[string]*book]
	packages cache[map[string][]string]
	contents cache[site.Contents]
	orders   cache[*order]
	tracked  *stamps
}

// NewLoader returns a Loader for the paths being checked. Outside a repository, they bound what a note
// may include: the folders among them do, or if there are none, the working directory.
func NewLoader(paths []string) *Loader {
	l := &Loader{checked: map[string]bool{}}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			l.checked[canonical(path)] = true
		}
	}
	// The home folder and those above it hold more than a course.
	here := canonical(".")
	home, _ := os.UserHomeDir()
	if len(l.checked) == 0 && here != filepath.Dir(here) && (home == "" || !within(here, canonical(home))) {
		l.checked[here] = true
	}
	return l
}

// Load reads the note at path. Errors name the file at fault. An include that fails is a Problem of the document.
func (l *Loader) Load(path string) (*note.Document, config.Settings, error) {
	data, err := l.readFile(path)
	if err != nil {
		return nil, config.Settings{}, err
	}
	return l.LoadData(path, data)
}

// LoadData is Load for text that is not on disk, taken to stand at name; "-" stands in the working directory.
func (l *Loader) LoadData(name string, data []byte) (*note.Document, config.Settings, error) {
	path := filepath.Join(canonical(filepath.Dir(name)), filepath.Base(name))
	s, err := l.siteOf(filepath.Dir(path))
	if err != nil {
		return nil, config.Settings{}, err
	}
	settings := s.config.For(path)
	doc, err := note.Open(name, data)
	if err != nil {
		return nil, settings, err
	}
	in := setting{s.tree, doc.Family(), settings.MacroFiles}
	at, err := l.startOf(in, filepath.Dir(path))
	if err != nil {
		return nil, settings, fmt.Errorf("%s: %w", filepath.Join(s.config.Dir, config.Name), err)
	}
	for _, fault := range at.faults {
		doc.Problems = append(doc.Problems, source.Error{Message: fault})
	}
	if entry, ok := l.entryOf(in, path, doc); ok {
		at.place = entry
	}
	if err := l.newWalk(s.tree).read(doc, path, at.place, at.context()); err != nil {
		return nil, settings, err
	}
	return doc, settings, nil
}
