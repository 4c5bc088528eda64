package note

import (
	"fmt"
	"strings"

	"github.com/mathvet/mathvet/internal/site"
	"github.com/mathvet/mathvet/internal/source"
)

func readYAML(r *reader) {
	settings, err := site.FromYAML(r.src)
	if err != nil {
		panic(refusal(err.Error()))
	}
	r.apply(settings, source.Span{})
}

func readScript(language site.Language) func(*reader) {
	return func(r *reader) { r.apply(site.FromScript(r.src, language), source.Span{}) }
}

// script takes in the macros that a <script> sets up. They hold for the whole page.
func (r *reader) script(body source.Span) {
	if text := r.text(body); strings.Contains(text, "acros") || strings.Contains(text, "[tex]/") {
		r.apply(site.FromScript(text, site.JavaScript), body)
		r.scripted = true
	}
}

// apply takes in the macros of settings that stand at a place in this file.
func (r *reader) apply(settings site.Settings, at source.Span) {
	r.State.MathRole = r.State.MathRole || settings.MathRole
	for _, s := range settings.Sources {
		switch s.Kind {
		case site.File:
			r.include(Include{Path: s.Text, Span: at, Kind: Header, Optional: true}, true)
		case site.TeX:
			r.quoted(packageFormat, s.Text, at)
		case site.Markup:
			r.quoted(markdownFormat, s.Text, at)
		}
	}
}

// maxQuoting bounds settings within settings, as when YAML holds a script that holds TeX.
const maxQuoting = 4

// quoted takes in the definitions of a text that has no place of its own in the file.
func (r *reader) quoted(f *format, text string, at source.Span) {
	c := r.Context
	if c.Skim, c.quoting = true, c.quoting+1; c.quoting > maxQuoting {
		return
	}
	d := &Document{Path: "the settings", Text: text, format: f}
	if err := d.Read(c); err != nil {
		r.problem(at, err.Error())
	}
	for _, p := range d.Problems {
		r.problem(at, fmt.Sprintf("in %.40q: %s", strings.TrimSpace(text[p.Span.Start:]), p.Message))
	}
}
