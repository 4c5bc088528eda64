package baseline

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/report"
)

// The file is a header, then one sorted line for each entry: file, heading, formula and state, between tabs.
// TeX needs no escapes that way, and a change to one formula changes one line.
const (
	magic   = "# mathvet baseline, version "
	version = "1"
	// rules follows the version. It names the edition of the rules that wrote the file, and changes when they become more cautious.
	rules = ", rules 2"
)

// Load reads the baseline at path. An empty file is an empty baseline.
func Load(path string) (*Baseline, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w; --write-baseline makes it", path, fs.ErrNotExist)
	} else if err != nil {
		return nil, err
	}
	b := New(path)
	number := 0
	for line := range strings.Lines(lineEnds.Replace(strings.TrimPrefix(string(data), "\ufeff"))) {
		number++
		line = strings.TrimRight(line, " \t\n")
		header, isHeader := strings.CutPrefix(line, magic)
		found, edition, _ := strings.Cut(header, ",")
		switch fields := strings.Split(line, "\t"); {
		case number == 1 && !isHeader:
			return nil, fmt.Errorf("%s: this is not a mathvet baseline", path)
		case number == 1 && found != version:
			return nil, fmt.Errorf("%s: the baseline has version %s, and this mathvet reads version %s", path, found, version)
		case number == 1:
			b.otherRules = ","+edition != rules
		case line == "":
		case len(fields) != 4 || !slices.Contains(states, fields[3]):
			return nil, fmt.Errorf("%s:%d: expected a file, a heading, a formula and a state, between tabs", path, number)
		default:
			b.files[fields[0]] = append(b.files[fields[0]], report.Entry{File: fields[0], Heading: fields[1], Text: fields[2], State: fields[3]})
		}
	}
	return b, nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// New returns an empty baseline that is to stand at path.
func New(path string) *Baseline {
	return &Baseline{dir: resolved(filepath.Dir(path)), files: map[string][]report.Entry{}}
}

// Bytes returns the content of the baseline's file.
func (b *Baseline) Bytes() []byte {
	var entries []report.Entry
	for _, list := range b.files {
		entries = append(entries, list...)
	}
	slices.SortFunc(entries, compare)
	out := bytes.NewBufferString(magic + version)
	if !b.otherRules {
		out.WriteString(rules)
	}
	out.WriteString("\n")
	for _, e := range entries {
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\n", e.File, e.Heading, e.Text, e.State)
	}
	return out.Bytes()
}

func compare(a, b report.Entry) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Heading, b.Heading), cmp.Compare(a.Text, b.Text), cmp.Compare(a.State, b.State))
}

// name returns a note's path from the baseline's folder, which is the same from any working directory.
func (b *Baseline) name(path string) string {
	if rel, err := filepath.Rel(b.dir, filepath.Join(resolved(filepath.Dir(path)), filepath.Base(path))); err == nil && path != report.Stdin {
		path = rel
	}
	return separators.Replace(filepath.ToSlash(path))
}

var separators = strings.NewReplacer("\t", " ", "\n", " ", "\r", " ")

// gone reports whether the note of this name no longer exists.
func (b *Baseline) gone(name string) bool {
	_, err := os.Stat(filepath.Join(b.dir, filepath.FromSlash(name)))
	return errors.Is(err, fs.ErrNotExist)
}

func resolved(dir string) string {
	if abs, err := filepath.Abs(dir); err == nil {
		dir = abs
	}
	if real, err := filepath.EvalSymlinks(dir); err == nil {
		dir = real
	}
	return dir
}
