package course

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/site"
)

// Before returns the notes that a student reads before the one at path, in the order of the course's own
// table of contents, or of its includes. A file comes before those that it includes; preambles and excluded
// files are left out. The paths are absolute if path is, and the slice is shared, so it must not be changed.
// A note that no contents list and no file includes has none before it.
func (l *Loader) Before(path string) []string {
	real := canonical(path)
	s, err := l.siteOf(filepath.Dir(real))
	if err != nil {
		return nil
	}
	in := setting{s.tree, note.FamilyOf(real), s.config.For(real).MacroFiles}
	var found *order
	if in.family != note.LaTeX {
		for dir := range s.tree.folders(filepath.Dir(real)) {
			if o := l.orderIn(s, dir); found == nil && o.has(real) {
				found = o
			}
		}
	}
	if b := l.enclosing(in, real); found == nil && b != nil {
		found, _ = l.orders.get(in.key(b.parts[0]), func() (*order, error) { return newOrder(s, b.text()), nil })
	}
	if found == nil || !found.has(real) {
		return nil
	}
	if filepath.IsAbs(path) {
		return slices.Clip(found.absolute[:found.index[real]])
	}
	return slices.Clip(found.relative[:found.index[real]])
}

// text returns the parts of a book that are not preamble.
func (b *book) text() []string {
	return slices.DeleteFunc(slices.Clone(b.parts), func(part string) bool { return b.entries[part].preamble })
}

// An order lists the notes of a course, each once. Index counts those before each, even one that is excluded.
type order struct {
	absolute, relative []string
	index              map[string]int
}

func (o *order) has(path string) bool {
	_, ok := o.index[path]
	return ok
}

func newOrder(s surroundings, paths []string) *order {
	o, here := &order{index: map[string]int{}}, canonical(".")
	for _, path := range paths {
		if o.has(path) {
			continue
		}
		if o.index[path] = len(o.absolute); !s.config.Excludes(path) {
			rel, err := filepath.Rel(here, path)
			if err != nil {
				rel = path
			}
			o.absolute, o.relative = append(o.absolute, path), append(o.relative, rel)
		}
	}
	return o
}

// orderIn returns the order of the site whose top is dir, which is empty if there is none.
func (l *Loader) orderIn(s surroundings, dir string) *order {
	o, _ := l.orders.get(key(string(s.tree), dir), func() (*order, error) {
		var paths []string
		for _, chapter := range l.contentsIn(s.tree, dir).Entries {
			paths = append(paths, chapter)
			in := setting{s.tree, note.FamilyOf(chapter), s.config.For(chapter).MacroFiles}
			if b := l.booksIn(in, filepath.Dir(chapter))[chapter]; b != nil && b.parts[0] == chapter {
				paths = append(paths, b.text()...)
			}
		}
		return newOrder(s, paths), nil
	})
	return o
}

// merged returns the book that the site at dir makes of its chapters, or nil if it keeps them apart.
func (l *Loader) merged(s setting, dir string) *book {
	if s.family != note.Markdown {
		return nil
	}
	b, _ := l.books.get(s.key(dir), func() (*book, error) {
		if c := l.contentsIn(s.tree, dir); c.Merged && len(c.Entries) > 0 {
			return l.readBook(s, dir, c.Entries...), nil
		}
		return nil, nil
	})
	return b
}

// contentsIn returns the table of contents that is kept in dir, with each entry the path of a note.
func (l *Loader) contentsIn(t tree, dir string) site.Contents {
	c, _ := l.contents.get(key(string(t), dir), func() (site.Contents, error) {
		c := l.listedIn(t, dir)
		p := pages{Loader: l, tree: t, top: dir, seen: map[string]bool{}}
		if conf, ok := l.text(t, filepath.Join(dir, "conf.py")); ok && len(c.Entries) == 0 {
			c.Entries, p.toctrees = []string{site.SphinxRoot(conf)}, true
		}
		p.add(dir, c.Entries, 0)
		c.Entries = p.paths
		return c, nil
	})
	return c
}

func (l *Loader) listedIn(t tree, dir string) site.Contents {
	for _, g := range site.Generators {
		for _, name := range g.Files {
			if text, ok := l.text(t, filepath.Join(dir, name)); ok {
				if c, err := g.Contents(text); err == nil && len(c.Entries) > 0 {
					return c
				}
			}
		}
	}
	if index, _ := l.text(t, filepath.Join(dir, "index.Rmd")); strings.Contains(index, "bookdown::bookdown_site") {
		return site.DefaultBookdown
	}
	return site.Contents{}
}

// pages gathers the notes that the entries of a table of contents name.
type pages struct {
	*Loader
	tree tree
	top  string
	// toctrees is set for Sphinx, where each page lists those below it.
	toctrees bool
	paths    []string
	seen     map[string]bool
	entries  int
}

// maxEntries bounds one table of contents, and maxPatternSigns the wildcards of one entry.
const (
	maxEntries      = 10000
	maxPatternSigns = 4
)

var pageExtensions = []string{"", ".md", ".rst", ".ipynb", ".qmd", ".Rmd"}

func (p *pages) add(dir string, entries []string, depth int) {
	for _, entry := range entries {
		if p.entries++; p.entries > maxEntries || depth > maxDepth {
			return
		}
		for _, path := range p.named(dir, entry) {
			if p.seen[path] {
				continue
			}
			if p.seen[path], p.paths = true, append(p.paths, path); p.toctrees {
				p.add(filepath.Dir(path), p.toctreeOf(path), depth+1)
			}
		}
	}
}

// named returns the notes that a path or a pattern names, with or without their extension.
func (p *pages) named(dir, entry string) (paths []string) {
	if strings.HasPrefix(entry, "/") {
		dir = p.top
	}
	names := []string{filepath.Join(dir, filepath.FromSlash(entry))}
	if signs := strings.Count(entry, "*") + strings.Count(entry, "["); 0 < signs && signs <= maxPatternSigns && !strings.Contains(entry, "{") {
		matches, _ := doublestar.Glob(os.DirFS(dir), strings.TrimLeft(filepath.ToSlash(filepath.Clean(entry)), "/"), doublestar.WithNoFollow(), doublestar.WithNoHidden())
		slices.Sort(matches)
		for _, match := range matches {
			names = append(names, filepath.Join(dir, match))
		}
	}
	for _, name := range names {
		for _, extension := range pageExtensions {
			if path, err := p.resolve(p.tree, name+extension); err == nil && note.Supported(path) {
				paths = append(paths, path)
				break
			}
		}
	}
	return paths
}

func (l *Loader) toctreeOf(path string) []string {
	data, err := l.readFile(path)
	if err != nil || !strings.Contains(string(data), "toctree") {
		return nil
	}
	doc, err := note.Open(path, data)
	if err != nil || doc.Read(note.Context{Skim: true}) != nil {
		return nil
	}
	return doc.Toctree
}
