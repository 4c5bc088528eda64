package course

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/source"
)

// maxCandidates bounds the files of one folder that are tried as the main file.
const maxCandidates = 500

// rootOf returns the main file of a chapter, or "": the one that it names, or else
// the outermost file of its kind, in its folder or above, that includes it.
func (l *Loader) rootOf(t tree, path string, doc *note.Document) string {
	if name := doc.Root.Path; name != "" {
		root, err := l.newWalk(t, path).locate(path, name)
		switch {
		case err != nil:
			doc.Problems = append(doc.Problems, source.Error{Span: doc.Root.Span, Message: fmt.Sprintf("cannot read the root file %s: %v", name, err)})
		case root == path:
			return ""
		default:
			return root
		}
	}
	root, ext := "", strings.ToLower(filepath.Ext(path))
	if !mayBePart[ext] {
		return ""
	}
	for dir := range t.folders(filepath.Dir(path)) {
		if r := l.booksIn(t, dir, ext)[path]; r != "" {
			root = r
		}
	}
	return root
}

// mayBePart holds the extensions of formats that have includes.
var mayBePart = map[string]bool{".tex": true, ".ltx": true, ".md": true, ".qmd": true, ".rmd": true, ".rst": true}

// booksIn maps each file that a file of this folder includes to the one that includes most.
func (l *Loader) booksIn(t tree, dir, ext string) map[string]string {
	roots, _ := l.books.get(strings.Join([]string{string(t), dir, ext}, "\x00"), func() (map[string]string, error) {
		roots, reach := map[string]string{}, map[string]int{}
		entries, _ := os.ReadDir(dir) // a folder that cannot be listed offers no main file
		size := 0
		for _, e := range entries {
			if !strings.EqualFold(filepath.Ext(e.Name()), ext) || len(reach) >= maxCandidates || size > maxIncluded {
				continue
			}
			root, err := t.resolve(filepath.Join(dir, e.Name()))
			if err != nil {
				continue
			}
			w := l.newWalk(t, root)
			w.upTo(root, "")
			reach[root] = len(w.seen)
			for part := range w.seen {
				if part != root && reach[root] > reach[roots[part]] {
					roots[part] = root
				}
			}
			if o, err := l.outlineOf(root); err == nil {
				size += o.size
			}
		}
		return roots, nil
	})
	return roots
}
