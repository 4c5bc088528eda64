package course

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/note"
)

const maxPath = 1024

// locate finds an included file where its toolchain would, or else in the including file's folder or one above it.
func (v visit) locate(inc note.Include) (string, error) {
	name := strings.Trim(inc.Path, `" `)
	switch {
	case len(name) > maxPath:
		return "", fmt.Errorf("the name is longer than the limit of %d bytes", maxPath)
	case strings.HasPrefix(name, "|"):
		return "", errors.New("it is a shell command, which is never run")
	}
	names, folders := []string{name}, slices.Collect(v.tree.folders(filepath.Dir(v.path)))
	switch {
	case inc.Kind == note.Partial:
		names = []string{"_includes/" + name}
	case inc.Kind == note.Header:
		names = append(names, "_static/"+name)
	case v.family != note.LaTeX:
		names = append(names, name+".tex")
	case filepath.IsAbs(name):
		names, folders = []string{name + ".tex", name}, []string{""}
	case inc.Kind == note.Import:
		names, folders = []string{name + ".tex", name}, slices.Insert(folders, 0, v.base)
	default:
		names, folders = []string{name + ".tex", name}, slices.Concat(v.imports, []string{v.base}, folders)
	}
	fault := fs.ErrNotExist
	for k, dir := range folders {
		for _, n := range names {
			path, err := v.resolve(v.tree, filepath.Join(dir, filepath.FromSlash(n)))
			if err == nil {
				return path, nil
			}
			if k == 0 && errors.Is(err, errOutside) {
				fault = err
			}
		}
	}
	// A shared preamble climbs from the folder of whichever file includes it.
	if v.family == note.LaTeX && strings.HasPrefix(name, "../../") {
		inc.Path = strings.TrimLeft(name, "./")
		if path, err := v.locate(inc); err == nil {
			return path, nil
		}
	}
	// A course may put a folder of its own on TeX's search path.
	if inc.Kind == note.Package {
		if found := v.packagesIn(v.tree)[name]; len(found) == 1 {
			return v.tree.resolve(found[0])
		}
	}
	return "", fault
}

// maxSearched bounds the entries of a tree that are looked at for packages.
const maxSearched = 50000

// packagesIn returns the paths of the packages and classes of a tree, by name.
func (l *Loader) packagesIn(t tree) map[string][]string {
	found, _ := l.packages.get(string(t), func() (map[string][]string, error) {
		found, count := map[string][]string{}, 0
		return found, filepath.WalkDir(string(t), func(path string, e fs.DirEntry, err error) error {
			switch count++; {
			case count > maxSearched:
				return fs.SkipAll
			case err == nil && e.IsDir() && path != string(t) && skipped(e.Name(), true):
				return fs.SkipDir
			case err == nil && (filepath.Ext(path) == ".sty" || filepath.Ext(path) == ".cls"):
				found[e.Name()] = append(found[e.Name()], path)
			}
			return nil
		})
	})
	return found
}
