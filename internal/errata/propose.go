package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/note"
)

const (
	// A commit that changes more formulas of a note, or more symbols of one, is a rewrite.
	maxFormulas = 3
	maxSymbols  = 6
)

// A formula is one with a relation in it. Its symbols leave out layout and typeface.
type formula struct {
	text        string
	symbols     []string
	first, last int
}

var (
	token  = regexp.MustCompile(`\\[a-zA-Z]+|\\.|\S`)
	layout = regexp.MustCompile(`\\(label|tag|begin|end)\*?\{[^}]*\}|\\(left|right|[bB]igg?[lr]?|q?quad|nonumber|notag|displaystyle|limits|math(rm|bf|it|sf)|boldsymbol|bm|text(rm)?|mbox|operatorname)\b|\\[\\,;:! ]|[{}&~]|[.,;]\s*$`)
)

func formulasIn(path string, data []byte) (found []formula) {
	doc, err := note.Parse(path, data)
	if err != nil {
		return nil
	}
	for _, b := range doc.Blocks {
		for _, p := range b.Parts {
			if p.IsFormula() && relates(p) {
				symbols := token.FindAllString(layout.ReplaceAllString(p.Text, " "), -1)
				found = append(found, formula{strings.Join(strings.Fields(p.Text), " "), symbols, doc.Position(p.Span.Start).Line, doc.Position(p.Span.End).Line})
			}
		}
	}
	return found
}

func relates(p note.Part) bool {
	for _, s := range p.Formula.Statements {
		if len(s.Signs) > 0 {
			return true
		}
	}
	return false
}

func propose(c clone) (found []erratum, err error) {
	edits, err := c.edits()
	if err != nil {
		return nil, err
	}
	for _, e := range edits {
		versions, err := c.blobs(e.oldBlob, e.newBlob)
		if err != nil {
			return found, err
		}
		old, now := formulasIn(e.path, versions[0]), formulasIn(e.path, versions[1])
		gone, added := lacking(old, now), lacking(now, old)
		if len(gone) != len(added) || len(gone) > maxFormulas {
			continue
		}
		for i, f := range gone {
			if isSmallChange(f.symbols, added[i].symbols) {
				found = append(found, erratum{e.parent, e.commit, e.path, f.first, f.last, f.text, added[i].text})
			}
		}
	}
	return found, nil
}

// lacking returns the formulas that others do not have.
func lacking(formulas, others []formula) []formula {
	count := map[string]int{}
	for _, f := range others {
		count[strings.Join(f.symbols, " ")]++
	}
	return slices.DeleteFunc(slices.Clone(formulas), func(f formula) bool {
		key := strings.Join(f.symbols, " ")
		count[key]--
		return count[key] >= 0
	})
}

// isSmallChange reports whether b is a with one short stretch rewritten, and most of it kept.
func isSmallChange(a, b []string) bool {
	whole := len(a)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) <= maxSymbols && 2*len(a) < whole
}
