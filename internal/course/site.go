package course

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/mathvet/mathvet/internal/note"
)

// settingsFiles are where site generators keep the macros of MathJax or KaTeX, seen from the top of a site.
var settingsFiles = []string{
	"{conf.py,_config.yml,_config.yaml,myst.yml,_quarto.yml,_quarto.yaml}",
	"{_includes,_layouts,_templates,layouts/partials,overrides,theme}/*.{html,hbs}",
	scriptName,
	"{_static,js,javascripts,docs/js,docs/javascripts,assets,assets/js,static/js}/" + scriptName,
}

const scriptName = "*{[mM]ath[jJ]ax,[kK]a[tT]e[xX],macros,config}*.{js,json,html}"

// siteMacros returns the macros that the site's settings give a page in dir, the nearest last.
func (l *Loader) siteMacros(t tree, dir string) []string {
	var macros []string
	for d := range t.folders(dir) {
		found, _ := l.settings.get(string(t)+"\x00"+d, func() ([]string, error) { return settingsIn(t, d), nil })
		macros = slices.Concat(found, macros)
	}
	return macros
}

func settingsIn(t tree, dir string) (macros []string) {
	for _, pattern := range settingsFiles {
		names, _ := doublestar.Glob(os.DirFS(dir), pattern) // the patterns are well formed
		for _, name := range names[:min(len(names), maxCandidates)] {
			path, err := t.resolve(filepath.Join(dir, name))
			if err != nil {
				continue
			}
			// Settings are short; a large script is the library itself.
			if data, err := readFile(path); err == nil && len(data) <= maxSettings {
				if tex := note.SiteMacros(string(data)); tex != "" {
					macros = append(macros, tex)
				}
			}
		}
	}
	return macros
}

const maxSettings = 128 << 10
