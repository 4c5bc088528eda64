package report

import (
	"path/filepath"
	"sync"

	"github.com/mathvet/mathvet/internal/course"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/memo"
	"github.com/mathvet/mathvet/internal/reading"
	"github.com/mathvet/mathvet/internal/source"
)

// A long book speaks through its first notes, which hold its notation, and its latest ones.
const (
	firstNotes  = 4
	latestNotes = 12
)

// A Course loads notes, and remembers what each leaves to the later ones. It is safe for concurrent use.
type Course struct {
	*course.Loader
	// memo holds what has been judged, if that is kept.
	memo     *memo.Memo
	paths    []string
	mu       sync.Mutex
	legacies map[string]func() *fact.Legacy
}

// NewCourse returns the course that some paths belong to.
func NewCourse(paths []string) *Course {
	return &Course{Loader: course.NewLoader(paths), paths: paths, legacies: map[string]func() *fact.Legacy{}}
}

// NewReusingCourse is NewCourse for notes that are checked more than once. What an edit has not touched is not judged again.
func NewReusingCourse(paths []string) *Course { return reusing(paths, memo.New()) }

func reusing(paths []string, m *memo.Memo) *Course {
	c := NewCourse(paths)
	c.memo = m
	c.Track()
	return c
}

// Renewed returns a course that reads every file again, and still reuses the verdicts of c.
func (c *Course) Renewed() *Course { return reusing(c.paths, c.memo) }

// Current returns c, renewed if a file that it has read has changed since.
func (c *Course) Current() *Course {
	if c.Changed() {
		return c.Renewed()
	}
	return c
}

// earlier returns the legacies of the notes before path, in the order of the table of contents.
func (c *Course) earlier(path string) (legacies []*fact.Legacy) {
	before := c.Before(path)
	for i, other := range before {
		if i >= firstNotes && i < len(before)-latestNotes {
			continue
		}
		c.mu.Lock()
		if c.legacies[other] == nil {
			c.legacies[other] = sync.OnceValue(func() *fact.Legacy { return c.legacyOf(other) })
		}
		get := c.legacies[other]
		c.mu.Unlock()
		if legacy := get(); legacy != nil {
			legacies = append(legacies, legacy)
		}
	}
	return legacies
}

// legacyOf returns nil for a note that cannot be loaded or read. A check of that note says why.
func (c *Course) legacyOf(path string) *fact.Legacy {
	defer contain(path, new(error))
	doc, settings, err := c.Load(path)
	if err != nil {
		return nil
	}
	return reading.Read(doc, settings).Legacy(func(at source.Span) string { return filepath.Base(path) + ", " + PlaceOf(doc, at).Words() })
}
