package baseline

import (
	"slices"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/verdict"
)

// A key leaves out white space, so that reflowing a formula keeps its entry.
type key struct{ heading, text string }

func keyOf(e report.Entry) key { return key{e.Heading, squeeze(e.Text, "")} }

// match pairs the items of one note with its entries, each at most once, and returns the entries left over.
func (b *Baseline) match(n *report.Note) (stale []report.Entry) {
	items, entries := b.items(n), b.files[b.name(n.File)]
	pool := map[key][]report.Entry{}
	for _, e := range entries {
		pool[keyOf(e)] = append(pool[keyOf(e)], e)
	}
	pair := func(fits func(item, report.Entry) bool, mark func(item)) {
		items = slices.DeleteFunc(items, func(it item) bool {
			k := keyOf(it.Entry)
			i := slices.IndexFunc(pool[k], func(e report.Entry) bool { return fits(it, e) })
			if i >= 0 {
				pool[k] = slices.Delete(pool[k], i, i+1)
				mark(it)
			}
			return i >= 0
		})
	}
	pair(func(it item, e report.Entry) bool { return it.State == e.State }, item.markKnown)
	pair(func(it item, e report.Entry) bool {
		return it.State != verified && slices.Index(states, it.State) < slices.Index(states, e.State)
	}, item.markKnown)
	if b.otherRules {
		pair(func(it item, _ report.Entry) bool { return it.step != nil && it.step.Open() }, func(it item) { it.excuse(n) })
	}
	pair(func(it item, e report.Entry) bool { return it.step != nil && e.State == verified }, item.markRegressed)

	for _, left := range pool {
		stale = append(stale, left...)
	}
	if b.otherRules && len(entries) > 0 {
		stale = excuseTheRest(n, items, stale)
	}
	slices.SortFunc(stale, compare)
	// The edit that made a step unreadable has changed its key too.
	for _, it := range items {
		if it.step == nil || it.State == verified {
			continue
		}
		now := keyOf(it.Entry)
		if i := slices.IndexFunc(stale, func(e report.Entry) bool {
			return e.State == verified && e.Heading == now.heading && alike(keyOf(e).text, now.text)
		}); i >= 0 {
			stale = slices.Delete(stale, i, i+1)
			it.markRegressed()
		}
	}
	return stale
}

// excuseTheRest allows for the steps that other rules took as given or did not list, and those that are given only now.
// The first cannot be told from new ones, so they are excused only while nothing else shows an edit. It returns what is still stale.
func excuseTheRest(n *report.Note, unlisted []item, stale []report.Entry) []report.Entry {
	stale = slices.DeleteFunc(stale, func(e report.Entry) bool {
		i := slices.IndexFunc(n.Steps, func(s *report.Step) bool {
			return keyOf(report.Entry{Heading: squeeze(s.Heading, " "), Text: s.Text}) == keyOf(e)
		})
		if i >= 0 && e.State == verified && n.Steps[i].Verdict == verdict.Given {
			n.Notices = append(n.Notices, notice(n.Steps[i]))
		}
		return i >= 0
	})
	// What other rules left unchecked may not even be a step now, so its entry shows no edit.
	edited := slices.ContainsFunc(stale, func(e report.Entry) bool { return e.State != string(verdict.Unchecked) })
	for _, it := range unlisted {
		if !edited && it.step != nil && it.step.Open() {
			it.excuse(n)
		}
	}
	return stale
}

func (it item) excuse(n *report.Note) {
	it.step.Known, n.Notices = true, append(n.Notices, notice(it.step))
}

func notice(s *report.Step) *report.Problem {
	message := "this step is " + string(s.Verdict) + " under rules that are more cautious than the baseline's; --write-baseline records that"
	return &report.Problem{File: s.File, Place: s.Place, Message: message, Excerpt: s.Excerpt}
}

func (it item) markKnown() {
	if it.problem != nil {
		it.problem.Known = true
	} else {
		it.step.Known = it.State != verified
	}
}

func (it item) markRegressed() { it.step.Regressed = true }

// alike reports whether a and b share, at their two ends, most of the longer.
func alike(a, b string) bool {
	shorter, start, end := min(len(a), len(b)), 0, 0
	for start < shorter && a[start] == b[start] {
		start++
	}
	for start+end < shorter && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return 2*(start+end) > max(len(a), len(b))
}
