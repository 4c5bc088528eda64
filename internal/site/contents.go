package site

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Contents is a table of contents.
type Contents struct {
	// Entries are paths or patterns, in order. Some generators leave out the extension.
	Entries []string
	// Merged is set if the chapters are made one document, so that the macros of each hold in the next.
	Merged bool
}

// A Generator knows where one toolchain keeps its table of contents.
type Generator struct {
	// Files are the names that its settings may have.
	Files []string
	read  func(root *yaml.Node) Contents
}

// Generators lists the toolchains whose table of contents is in YAML.
var Generators = []Generator{
	{[]string{"_quarto.yml", "_quarto.yaml"}, quarto},
	{[]string{"_bookdown.yml"}, bookdown},
	{[]string{"myst.yml"}, func(root *yaml.Node) Contents { return Contents{Entries: entries(field(root, "project", "toc"))} }},
	{[]string{"_toc.yml"}, func(root *yaml.Node) Contents { return Contents{Entries: entries(root)} }},
}

// Contents reads the table of contents in the generator's settings.
func (g Generator) Contents(settings string) (Contents, error) {
	root, err := parseYAML(settings)
	return g.read(root), err
}

// The keys that name a page, which comes before those that hold more entries.
var (
	pageKeys = []string{"root", "file", "href", "part", "glob", "pattern", "auto"}
	listKeys = []string{"parts", "chapters", "appendices", "sections", "subtrees", "entries", "children", "contents"}
)

func entries(n *yaml.Node) (found []string) {
	switch n.Kind {
	case yaml.ScalarNode:
		return []string{n.Value}
	case yaml.SequenceNode:
		for _, item := range n.Content {
			found = append(found, entries(item)...)
		}
	case yaml.MappingNode:
		for _, key := range slices.Concat(pageKeys, listKeys) {
			found = append(found, entries(field(n, key))...)
		}
	}
	return found
}

func quarto(root *yaml.Node) Contents {
	if book := entries(field(root, "book")); len(book) > 0 {
		return Contents{book, !field(root, "format", "pdf").IsZero() || field(root, "format").Value == "pdf"}
	}
	return Contents{Entries: entries(field(root, "website", "sidebar"))}
}

// DefaultBookdown is the contents of a bookdown project whose settings list no files.
var DefaultBookdown = Contents{[]string{"index.[Rr]md", "[!_]*.[Rr]md"}, true}

func bookdown(root *yaml.Node) Contents {
	files := field(root, "rmd_files")
	if files.Kind == yaml.MappingNode && len(files.Content) > 1 { // a list for each output format
		files = files.Content[1]
	}
	c := Contents{scalars(files), true}
	if len(c.Entries) > 0 {
		c.Entries = slices.Insert(c.Entries, 0, DefaultBookdown.Entries[0])
		return c
	}
	c.Entries = slices.Clone(DefaultBookdown.Entries)
	for _, folder := range scalars(field(root, "rmd_subdir")) {
		if folder == "true" || folder == "yes" {
			folder = "."
		}
		c.Entries = append(c.Entries, folder+"/**/[!_]*.[Rr]md")
	}
	return c
}

// SphinxRoot returns the page at which the table of contents of a conf.py starts.
func SphinxRoot(conf string) string {
	root := ""
	for tokens := Python.lex(conf); len(tokens) > 0; tokens = tokens[1:] {
		if value := assigned(tokens[1:]); tokens[0].is("root_doc", "master_doc") && len(value) > 0 && value[0].isString {
			root = value[0].text
		}
	}
	return cmp.Or(root, "index")
}

var titledEntry = regexp.MustCompile(`<([^<>]+)>$`)

// Toctree returns the entries in the body of a toctree directive.
func Toctree(body string) (found []string) {
	for line := range strings.Lines(body) {
		line = strings.TrimSpace(line)
		if m := titledEntry.FindStringSubmatch(line); m != nil {
			line = m[1]
		}
		if line != "" && line[0] != ':' && line != "self" && line != "---" && !strings.Contains(line, ": ") {
			found = append(found, line)
		}
	}
	return found
}
