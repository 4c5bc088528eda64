package course

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/source"
)

// maxCandidates bounds the files of one folder that are tried as the main file.
const maxCandidates = 500

// A book is one reading of a main file with all that it includes, or of chapters that are merged into one.
type book struct {
	// parts lists its notes in order, the main file first, and entries the place at which each starts.
	parts   []string
	entries map[string]place
	// end is what is in force after the last.
	end place
}

// readBook reads files one after another. Their faults are their own to report.
func (l *Loader) readBook(s setting, dir string, files ...string) *book {
	at, _ := l.startOf(s, dir)
	w, c := l.newWalk(s.tree), at.context()
	for _, file := range files {
		w.steps, w.size = 0, 0
		_, _ = w.skim(file, note.Alone, at.place, c)
	}
	return &book{w.parts, w.entries, at.after(c)}
}

// bookOf returns the book of one main file.
func (l *Loader) bookOf(s setting, root string) *book {
	b, _ := l.books.get(s.key(root), func() (*book, error) { return l.readBook(s, filepath.Dir(root), root), nil })
	return b
}

// entryOf returns the place at which a note starts within its book, and whether it is part of one.
func (l *Loader) entryOf(s setting, path string, doc *note.Document) (place, bool) {
	b := l.enclosing(s, path)
	if name := doc.Root.Path; name != "" {
		from := visit{l.newWalk(s.tree), place{base: filepath.Dir(path)}, path, s.family}
		switch root, err := from.locate(doc.Root); {
		case err != nil:
			doc.Problems = append(doc.Problems, source.Error{Span: doc.Root.Span, Message: fmt.Sprintf("cannot read the root file %s: %v", name, err)})
		case root == path:
			return place{}, false
		default:
			b = l.bookOf(s, root)
		}
	}
	if b == nil {
		return place{}, false
	}
	if at, ok := b.entries[path]; ok {
		return at, true
	}
	return b.end, true
}

// enclosing returns the book that a note is part of, or nil: the chapters that its site merges, or else
// the outermost file of its family, in its folder or above, that includes it.
func (l *Loader) enclosing(s setting, path string) (found *book) {
	if s.family == note.Alone {
		return nil
	}
	for dir := range s.tree.folders(filepath.Dir(path)) {
		if merged := l.merged(s, dir); merged != nil {
			if _, ok := merged.entries[path]; ok {
				return merged
			}
		}
		if b := l.booksIn(s, dir)[path]; b != nil && b.parts[0] != path {
			found = b
		}
	}
	return found
}

// booksIn maps each file that a file of this folder includes to the book that includes most, and each main file to its own.
func (l *Loader) booksIn(s setting, dir string) map[string]*book {
	books, _ := l.shelves.get(s.key(dir), func() (map[string]*book, error) {
		books := map[string]*book{}
		l.tracked.add(dir)
		entries, _ := os.ReadDir(dir) // a folder that cannot be listed offers no main file
		tried, size := 0, 0
		for _, e := range entries {
			if !note.Supported(e.Name()) || note.FamilyOf(e.Name()) != s.family || tried >= maxCandidates || size > maxIncluded {
				continue
			}
			root, err := s.tree.resolve(filepath.Join(dir, e.Name()))
			if err != nil {
				continue
			}
			data, _ := l.readFile(root) // nor does a file that cannot be read
			if tried, size = tried+1, size+len(data); !mayInclude(data) {
				continue
			}
			if b := l.readBook(s, dir, root); len(b.parts) > 1 {
				for _, part := range b.parts {
					if other := books[part]; other == nil || len(b.parts) > len(other.parts) {
						books[part] = b
					}
				}
			}
		}
		return books, nil
	})
	return books
}

// mayInclude spares the reading of most chapters. A main file that includes through a macro still has a class.
func mayInclude(data []byte) bool {
	for _, sign := range []string{"include", "input", "import", "subfile", "child", "documentclass", "\x00"} {
		if bytes.Contains(data, []byte(sign)) {
			return true
		}
	}
	return false
}
