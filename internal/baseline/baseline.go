// Package baseline records the state of a course, so that only what gets worse fails.
package baseline

import (
	"maps"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/verdict"
)

// Proved and tested are one state, since a change between them is no news.
const (
	verified = "verified"
	warning  = "warning"
)

// states runs from best to worst for a step. An entry excuses its own state and the better ones.
var states = []string{verified, string(verdict.Unchecked), string(verdict.Doubtful), string(verdict.Refuted), warning}

// A Baseline holds entries keyed on a formula and its heading, never on a line number.
type Baseline struct {
	dir   string
	files map[string][]report.Entry
	// otherRules is set while it has entries that another edition of the rules wrote.
	otherRules bool
}

// An item is a step or a problem, as an entry.
type item struct {
	report.Entry
	step    *report.Step
	problem *report.Problem
}

func (b *Baseline) items(n *report.Note) []item {
	var items []item
	name := b.name(n.File)
	entry := func(heading, text, state string) report.Entry {
		return report.Entry{File: name, Heading: squeeze(heading, " "), Text: squeeze(text, " "), State: state}
	}
	for _, s := range n.Steps {
		if s.Verified() {
			items = append(items, item{Entry: entry(s.Heading, s.Text, verified), step: s})
		} else if s.Open() || s.Verdict == verdict.Refuted {
			items = append(items, item{Entry: entry(s.Heading, s.Text, string(s.Verdict)), step: s})
		}
	}
	for _, p := range n.Problems {
		items = append(items, item{Entry: entry("", p.Message, warning), problem: p})
	}
	return items
}

func squeeze(text, gap string) string { return strings.Join(strings.Fields(text), gap) }

// Record replaces the entries of the notes in r, keeps those of other notes that still exist,
// and returns the number of findings recorded.
func (b *Baseline) Record(r *report.Report) (findings int) {
	maps.DeleteFunc(b.files, func(name string, _ []report.Entry) bool { return b.gone(name) })
	for _, n := range r.Notes {
		delete(b.files, b.name(n.File))
	}
	b.otherRules = b.otherRules && len(b.files) > 0
	for _, n := range r.Notes {
		var entries []report.Entry
		for _, it := range b.items(n) {
			if entries = append(entries, it.Entry); it.State != verified {
				findings++
			}
		}
		b.files[b.name(n.File)] = entries
	}
	return findings
}

// Apply marks the findings of r that are known and the steps that have regressed, and lists the stale entries.
func (b *Baseline) Apply(r *report.Report) {
	unchecked := maps.Clone(b.files)
	for _, n := range r.Notes {
		name := b.name(n.File)
		delete(unchecked, name)
		for _, e := range b.match(n) {
			e.File = n.File
			r.Stale = append(r.Stale, e)
		}
	}
	for name, entries := range unchecked {
		if b.gone(name) {
			r.Stale = append(r.Stale, entries...)
		}
	}
	slices.SortFunc(r.Stale, compare)
}
