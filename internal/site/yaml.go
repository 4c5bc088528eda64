package site

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// fileKeys are the keys of Quarto, R Markdown, Jupyter Book and MyST whose values name files that may define macros.
var fileKeys = []string{
	"include-in-header", "include-before-body", "in_header", "before_body", "metadata-files", "extends", "latex_additional_files", "html_js_files",
}

// FromYAML reads the settings of Quarto, bookdown, Jupyter Book, MyST or Jekyll, or the front matter of a page.
func FromYAML(text string) (Settings, error) {
	var s Settings
	root, err := parseYAML(text)
	if err == nil && root.Kind != yaml.MappingNode && !root.IsZero() {
		err = errors.New("yaml: it holds no keys")
	}
	if err == nil {
		s.walk(root)
	}
	return s, err
}

func parseYAML(text string) (*yaml.Node, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil || len(document.Content) == 0 {
		return &yaml.Node{}, err
	}
	return document.Content[0], nil
}

// walk follows no alias, since what one stands for is met at its anchor.
func (s *Settings) walk(n *yaml.Node) {
	switch n.Kind {
	case yaml.ScalarNode:
		s.addString(n.Value)
	case yaml.SequenceNode:
		for _, item := range n.Content {
			s.walk(item)
		}
	case yaml.MappingNode:
		for pair := range slices.Chunk(n.Content, 2) {
			s.entry(pair[0].Value, pair[1])
		}
	}
}

func (s *Settings) entry(key string, value *yaml.Node) {
	switch {
	case value.Kind == yaml.MappingNode && (isMacroTable(key) || key == "math"):
		for pair := range slices.Chunk(value.Content, 2) {
			// MyST's names have their backslash, and other generators keep options under the same key.
			if name, body := pair[0].Value, pair[1]; key == "math" && !strings.HasPrefix(name, `\`) {
				s.entry(name, body)
			} else if body.Kind == yaml.MappingNode {
				s.addMacro(name, scalars(field(body, "macro")))
			} else {
				s.addMacro(name, scalars(body))
			}
		}
	case slices.Contains(fileKeys, key):
		s.files(value)
	case key == "default_role":
		s.MathRole = value.Value == "math"
	default:
		s.walk(value)
	}
}

// files reads a path, Quarto's {file: …} or {text: …}, or a list of these.
func (s *Settings) files(n *yaml.Node) {
	switch n.Kind {
	case yaml.ScalarNode:
		s.add(File, n.Value)
	case yaml.SequenceNode:
		for _, item := range n.Content {
			s.files(item)
		}
	case yaml.MappingNode:
		s.files(field(n, "file"))
		s.walk(field(n, "text"))
	}
}

func isMacroTable(key string) bool { return strings.HasSuffix(strings.ToLower(key), "macros") }

// field returns the value at a path of keys, or an empty node.
func field(n *yaml.Node, keys ...string) *yaml.Node {
	for _, key := range keys {
		value := &yaml.Node{}
		for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
			if n.Content[i].Value == key {
				value = n.Content[i+1]
			}
		}
		n = value
	}
	return n
}

// scalars returns the value of a scalar, or the scalars of a list.
func scalars(n *yaml.Node) (values []string) {
	for _, item := range append([]*yaml.Node{n}, n.Content...) {
		if item.Kind == yaml.ScalarNode && n.Kind != yaml.MappingNode {
			values = append(values, item.Value)
		}
	}
	return values
}
