package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/verdict"
)

// meanings says what each verdict guarantees.
var meanings = map[verdict.Verdict]string{
	verdict.Proved:    "follows symbolically, for every size, wherever its inverses exist",
	verdict.Tested:    "held on every usable random instance, but has no proof",
	verdict.Given:     "a definition, premise or condition, taken as true and used later",
	verdict.Unchecked: "could not be read or decided",
	verdict.Doubtful:  "fails as read, but the reading rests on a guess",
	verdict.Refuted:   "wrong, with a confirmed counterexample or a certain clash of shapes",
}

// Explain writes all that is known of some steps.
func Explain(w io.Writer, steps []*report.Step, o Options) error {
	t := terminal{colour: o.Colour}
	for i, s := range steps {
		if i > 0 {
			t.line("")
		}
		t.finding(s)
		t.account(s)
	}
	return t.flush(w)
}

// Account returns what Explain writes of one step, without its place and source.
func Account(s *report.Step) string {
	var t terminal
	t.line(string(s.Verdict) + ": " + reason(s))
	if len(s.Repairs) > 0 {
		t.line("  " + Repair(s.Repairs[0]))
	}
	for _, line := range evidence(s) {
		t.line("  " + line)
	}
	t.account(s)
	return strings.TrimSpace(t.String())
}

func (t *terminal) account(s *report.Step) {
	field := func(label string, values ...string) {
		for _, value := range values {
			if value != "" {
				t.line(fmt.Sprintf("  %-15s%s", label, value))
				label = ""
			}
		}
	}
	var used, others []string
	for _, f := range s.Facts {
		if f.Used {
			used = append(used, fact(f))
		} else {
			others = append(others, fact(f))
		}
	}
	field("route", s.Route)
	field("read as", s.Read)
	field("role", s.Rule)
	if s.Against.Line > 0 {
		field("compared with", s.Against.Words())
	}
	field("the proof uses", used...)
	field("in scope", others...)
	var gaps []string
	for _, g := range s.Gaps {
		gaps = append(gaps, roughly(g.Size)+" at "+roughly(g.At))
	}
	field("gap", gaps...)
	field(string(s.Verdict), meanings[s.Verdict])
	if s.Directive != "" {
		t.line("  " + directive(s))
	}
}
