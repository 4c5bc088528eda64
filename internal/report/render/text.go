package render

import (
	"io"

	"github.com/fatih/color"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/verdict"
)

// Text writes the findings and a summary for a person to read. It leaves the report's Errors to the caller.
func Text(w io.Writer, r *report.Report, o Options) error {
	t := terminal{colour: o.Colour}
	for _, n := range r.Notes {
		t.note(n, r.Policy, o.Verbose)
		if err := t.flush(w); err != nil {
			return err
		}
	}
	for _, e := range r.Stale {
		t.line(Stale(e))
	}
	if len(r.Stale) > 0 {
		t.line("--write-baseline drops stale entries")
		t.line("")
	}
	if o.Stats {
		t.stats(r)
	} else if advice := r.Advice(); len(advice) > 0 {
		t.line("advice: "+Advice(advice[0]), color.FgCyan)
	}
	t.line(summaryLine(r.Summary()), color.Bold)
	if r.Vacuous() {
		t.line(vacuous, color.FgRed)
	}
	return t.flush(w)
}

// Step returns the message for one step, as Text prints it without colour.
func Step(s *report.Step) string {
	var t terminal
	t.step(s)
	return t.String()
}

// Stale returns the message for a stale entry of a baseline.
func Stale(e report.Entry) string { return Inert(e.File + ": " + staleLine(e)) }

// Messages returns what Text prints on a note, without colour: the messages that fail the run, and the others.
func Messages(policy report.Policy, n *report.Note) (failures, warnings []string) {
	add := func(fails bool, message string) {
		if fails {
			failures = append(failures, message)
		} else {
			warnings = append(warnings, message)
		}
	}
	for _, p := range n.Problems {
		if !p.Known {
			var t terminal
			t.problem(p)
			add(policy.FailsOn(p), t.String())
		}
	}
	for _, p := range n.Notices {
		var t terminal
		t.notice(p)
		add(false, t.String())
	}
	for _, s := range n.Steps {
		if policy.Notable(s) {
			add(policy.Fails(s), Step(s))
		}
	}
	return failures, warnings
}

func (t *terminal) note(n *report.Note, policy report.Policy, verbose bool) {
	for _, p := range n.Problems {
		if verbose || !p.Known {
			t.problem(p)
			t.line("")
		}
	}
	for _, p := range n.Notices {
		t.notice(p)
		t.line("")
	}
	// A course has many files of prose alone, which are news only to someone who named them.
	if n.Formulas == 0 && len(n.Problems) == 0 && (n.Named || verbose) {
		t.headline(n.File, "note", `no formulas found; mathvet looks between $, $$, \( or \[ and in environments such as align`, color.FgCyan)
		t.line("")
	}
	for _, s := range n.Steps {
		switch {
		case verbose && (s.Verified() || s.Verdict == verdict.Given):
			t.briefly(s)
			t.line("")
		case verbose || policy.Notable(s):
			t.step(s)
			t.line("")
		}
	}
}

func (t *terminal) problem(p *report.Problem) {
	t.headline(p.In(p.File), "warning", p.Message, color.FgYellow)
	t.excerpt(p.Excerpt, "", color.FgYellow)
}

func (t *terminal) notice(p *report.Problem) {
	t.headline(p.In(p.File), "note", p.Message, color.FgCyan)
	t.excerpt(p.Excerpt, "", color.FgCyan)
}

func (t *terminal) briefly(s *report.Step) {
	t.headline(s.In(s.File), string(s.Verdict), reason(s), colours[s.Verdict])
	t.line("  " + oneLine(s.Text))
	t.list("  read:", facts(s), color.Faint)
}

func (t *terminal) step(s *report.Step) {
	t.finding(s)
	t.list("  read:", facts(s), color.Faint)
	if s.Directive != "" {
		t.line("  " + directive(s))
	}
}

// finding prints the verdict, the source and the evidence.
func (t *terminal) finding(s *report.Step) {
	t.headline(s.Focus().In(s.File), string(s.Verdict), reason(s), colours[s.Verdict])
	remark := ""
	if len(s.Repairs) > 0 {
		remark = Repair(s.Repairs[0])
	}
	t.excerpt(s.Excerpt, remark, colours[s.Verdict])
	for _, line := range evidence(s) {
		t.line("  " + line)
	}
}
