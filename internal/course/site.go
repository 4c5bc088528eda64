package course

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/tex"
)

// settingsFiles are where site generators keep macros, or the names of files that have them, seen from the top of a site.
var settingsFiles = []string{
	"{_includes,_layouts,_templates,layouts/partials,overrides,theme}/**/*.{html,hbs}",
	scriptName,
	"{_static,js,javascripts,docs/js,docs/javascripts,assets,assets/js,static/js}/" + scriptName,
	"{conf.py,{_config,myst,_quarto,_metadata,_output,_site}.{yml,yaml}}",
}

const scriptName = "*{[mM]ath[jJ]ax,[kK]a[tT]e[xX],macros,config}*.{js,json,html}"

// maxSettings tells settings, which are short, from a script that is the library itself.
const maxSettings = 128 << 10

// A start is what the settings of a course put in force before any of its text.
type start struct {
	place
	// faults says which settings could not be read.
	faults []string
}

// siteStart returns what the settings of a site give a page in dir, the nearest last.
func (l *Loader) siteStart(t tree, dir string) start {
	s, _ := l.starts.get(key(string(t), dir), func() (start, error) {
		s := start{place: place{macros: *tex.NewMacros()}}
		if dir != string(t) && within(string(t), dir) {
			s = l.siteStart(t, filepath.Dir(dir))
		}
		paths := settingsIn(t, dir)
		if len(paths) == 0 {
			return s, nil
		}
		s.base, s.faults = dir, slices.Clone(s.faults)
		c := s.context()
		for _, path := range paths {
			doc, err := l.newWalk(t).skim(path, note.Alone, s.place, c)
			if err != nil {
				s.faults = append(s.faults, "no macros are taken from "+err.Error())
			} else if !note.Supported(path) { // a layout's faults are those of a note
				for _, p := range doc.Problems {
					s.faults = append(s.faults, doc.Path+": "+p.Message)
				}
			}
		}
		s.place = s.after(c)
		return s, nil
	})
	return s
}

func settingsIn(t tree, dir string) (paths []string) {
	for _, pattern := range settingsFiles {
		names, _ := doublestar.Glob(os.DirFS(dir), pattern, doublestar.WithNoFollow()) // the patterns are well formed
		slices.Sort(names)
		for _, name := range names[:min(len(names), maxCandidates)] {
			if path, err := t.resolve(filepath.Join(dir, name)); err == nil {
				if info, err := os.Stat(path); err == nil && info.Size() <= maxSettings {
					paths = append(paths, path)
				}
			}
		}
	}
	return paths
}

// A setting is all that decides how the files of one folder start.
type setting struct {
	tree   tree
	family note.Family
	// macroFiles are those of mathvet.toml, whose macros override all others.
	macroFiles []string
}

func (s setting) key(path string) string {
	return key(append([]string{string(s.tree), path, fmt.Sprint(s.family)}, s.macroFiles...)...)
}

func key(parts ...string) string { return strings.Join(parts, "\x00") }

// startOf returns what is in force at the top of a main file in dir.
func (l *Loader) startOf(s setting, dir string) (start, error) {
	return l.starts.get(s.key(dir), func() (start, error) {
		at := start{place: place{macros: *tex.NewMacros()}}
		if s.family != note.LaTeX {
			at = l.siteStart(s.tree, dir)
		}
		if at.base = dir; len(s.macroFiles) == 0 {
			return at, nil
		}
		c := at.context()
		for _, file := range s.macroFiles {
			path, err := l.resolve(s.tree, file)
			if err == nil {
				_, err = l.newWalk(s.tree).skim(path, note.Alone, at.place, c)
			}
			if err != nil {
				return at, fmt.Errorf("macro file %s: %w", file, err)
			}
		}
		c.State.Macros.Fix()
		at.place = at.after(c)
		return at, nil
	})
}
