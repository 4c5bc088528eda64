package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/pelletier/go-toml/v2"
)

// Name is the name of the file, which applies to its folder and those below.
const Name = "mathvet.toml"

// A File is one mathvet.toml. A nil File configures nothing.
type File struct {
	// Dir is the folder that its paths start from.
	Dir  string
	keys keys
}

type keys struct {
	section
	Exclude  []string `toml:"exclude"`
	Override []struct {
		section
		Paths []string `toml:"paths"`
	} `toml:"override"`
}

// A section is what may be set for the whole course or for some paths.
type section struct {
	Notation    []string    `toml:"notation"`
	Macros      []string    `toml:"macros"`
	Conventions Conventions `toml:"conventions"`
}

// Parse reads the contents of the file at name. Its errors name the file and the key at fault.
func Parse(name string, data []byte) (*File, error) {
	f := &File{Dir: filepath.Dir(name)}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&f.keys)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		line, _ := first.Position()
		return nil, fmt.Errorf("%s:%d: unknown key %q; the keys are %s", name, line, strings.Join(first.Key(), "."), keyNames)
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		message := strings.TrimPrefix(bad.Error(), "toml: ")
		if strings.Contains(message, "escape") {
			message += "; " + quoteAdvice
		}
		return nil, fmt.Errorf("%s:%d: %s", name, line, message)
	}
	if err = cmp.Or(err, f.keys.check()); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return f, nil
}

const (
	keyNames    = "notation, macros, exclude, [conventions] (prime, layout, normal) and [[override]] (paths, notation, macros, conventions)"
	quoteAdvice = "write TeX in single quotes, which keep backslashes"
)

func (k keys) check() error {
	errs := []error{k.section.check(), checkPatterns("exclude", k.Exclude)}
	for _, o := range k.Override {
		if len(o.Paths) == 0 {
			return errors.New("an [[override]] needs paths")
		}
		errs = append(errs, o.check(), checkPatterns("override.paths", o.Paths))
	}
	return cmp.Or(errs...)
}

func (s section) check() error {
	for _, line := range s.Notation {
		// In double quotes, the \t of \times is a tab.
		if strings.ContainsAny(line, "\b\t\n\f\r\x1b") {
			return fmt.Errorf("notation %q holds a control character; %s", line, quoteAdvice)
		}
		if strings.Count(line, "$")%2 != 0 {
			return fmt.Errorf("notation '%s' has an unclosed $", line)
		}
	}
	c := s.Conventions
	return cmp.Or(
		oneOf("prime", c.Prime, PrimeTranspose, PrimeName, PrimeDerivative),
		oneOf("layout", c.Layout, Numerator, Denominator),
		oneOf("normal", c.Normal, Variance, Precision, Deviation),
	)
}

func oneOf[T ~string](key string, value T, allowed ...T) error {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("conventions.%s is %q, but must be one of %q", key, value, allowed)
}

func checkPatterns(key string, patterns []string) error {
	// Each {a,b} doubles the work of a match.
	const maxChoices = 8
	for _, p := range patterns {
		if !doublestar.ValidatePattern(p) {
			return fmt.Errorf("%s has the malformed pattern %q", key, p)
		}
		if strings.Count(p, "{") > maxChoices {
			return fmt.Errorf("%s has a pattern with more than the limit of %d choices in braces", key, maxChoices)
		}
	}
	return nil
}

// For returns the settings of a note. Overrides apply in order: they add notation and macro files, and replace conventions.
func (f *File) For(note string) Settings {
	var s Settings
	if f == nil {
		return s
	}
	f.apply(&s, f.keys.section)
	for _, o := range f.keys.Override {
		if f.matches(o.Paths, note) {
			f.apply(&s, o.section)
		}
	}
	return s
}

func (f *File) apply(s *Settings, from section) {
	s.Notation = append(s.Notation, from.Notation...)
	for _, name := range from.Macros {
		s.MacroFiles = append(s.MacroFiles, filepath.Join(f.Dir, filepath.FromSlash(name)))
	}
	c, old := from.Conventions, s.Conventions
	s.Conventions = Conventions{cmp.Or(c.Prime, old.Prime), cmp.Or(c.Layout, old.Layout), cmp.Or(c.Normal, old.Normal)}
}

// Excludes reports whether a walk should leave out this file or folder.
func (f *File) Excludes(name string) bool { return f != nil && f.matches(f.keys.Exclude, name) }

// matches follows .gitignore: a pattern with no inner slash applies at any depth, and a folder stands for all that it holds.
func (f *File) matches(patterns []string, name string) bool {
	rel, err := filepath.Rel(f.Dir, name)
	if err != nil || !filepath.IsLocal(rel) {
		return false
	}
	return slices.ContainsFunc(patterns, func(p string) bool {
		if p = strings.TrimSuffix(p, "/"); !strings.Contains(p, "/") {
			p = "**/" + p
		}
		p = strings.TrimPrefix(path.Clean(p), "/")
		for at := filepath.ToSlash(rel); at != "."; at = path.Dir(at) {
			if doublestar.MatchUnvalidated(p, at) {
				return true
			}
		}
		return false
	})
}
