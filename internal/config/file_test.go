package config

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

const sample = `
notation = ['let $S$ be symmetric']
macros = ['macros.tex']
exclude = ['drafts/', '*.old.md', '/top.md']

[conventions]
prime = 'transpose'
layout = 'numerator'

[[override]]
paths = ['calculus/**']
notation = ['let $f$ be a scalar']
conventions.prime = 'derivative'
`

func TestSettings(t *testing.T) {
	f, err := Parse(filepath.Join("course", Name), []byte(sample))
	if err != nil {
		t.Fatal(err)
	}
	want := Settings{
		Notation:    []string{"let $S$ be symmetric", "let $f$ be a scalar"},
		MacroFiles:  []string{filepath.Join("course", "macros.tex")},
		Conventions: Conventions{Prime: PrimeDerivative, Layout: Numerator},
	}
	if got := f.For("course/calculus/a.md"); !reflect.DeepEqual(got, want) {
		t.Errorf("with the override: %+v", got)
	}
	if got := f.For("course/a.md"); got.Conventions.Prime != PrimeTranspose || len(got.Notation) != 1 {
		t.Errorf("without it: %+v", got)
	}
	for name, want := range map[string]bool{"a/drafts/b.md": true, "a/b.old.md": true, "top.md": true, "a/top.md": false} {
		if f.Excludes(filepath.Join("course", name)) != want {
			t.Errorf("%s: want excluded = %v", name, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"\nexclud = []":                 `mathvet.toml:2: unknown key "exclud"`,
		"[conventions]\nprim = 'name'":  `unknown key "conventions.prim"`,
		"conventions.normal = 'sd'":     `conventions.normal is "sd"`,
		`notation = ["$\Sigma$"]`:       "single quotes",
		`notation = ["$n \times n$"]`:   "single quotes",
		"notation = ['let $A be real']": "unclosed $",
		"exclude = ['[a']":              "malformed pattern",
		"exclude = 'drafts'":            "mathvet.toml:1:",
		"[[override]]":                  "needs paths",
	} {
		if _, err := Parse(Name, []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, _ := Parse(Name, data)
		file.For("a/b.md")
		file.Excludes("a/b.md")
	})
}
