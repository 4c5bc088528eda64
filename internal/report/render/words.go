package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/verdict"
)

// vacuous explains a run that fails with no finding.
const vacuous = "no step was verified, so the run fails; --allow-empty permits that"

// Count returns "1 file" or "2 files".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func summaryLine(s report.Summary) string {
	line := fmt.Sprintf("%s, %s: %d proved, %d tested, %d refuted, %d doubtful, %d unchecked; %d given",
		Count(s.Files, "file"), Count(s.Steps, "step"), s.Proved, s.Tested, s.Refuted, s.Doubtful, s.Unchecked, s.Given)
	if s.Unread > 0 {
		line += fmt.Sprintf("; %d of %s not read", s.Unread, Count(s.Formulas, "formula"))
	}
	if s.Known > 0 {
		line += fmt.Sprintf("; %d in the baseline", s.Known)
	}
	return line
}

func percent(part, whole int) string {
	if whole == 0 {
		return "–"
	}
	return fmt.Sprintf("%d%%", 100*part/whole) // rounded down, so that 100% means all
}

// roughly keeps two digits, and writes 1800 rather than 1.8e+03.
func roughly(x float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", x), 64)
	return fmt.Sprintf("%.6g", rounded)
}

func reason(s *report.Step) string {
	text := s.Reason
	if s.Route != "" {
		text += " [" + s.Route + "]"
	}
	switch {
	case s.Regressed:
		return text + " (the baseline has this step as verified)"
	case s.Known:
		return text + " (in the baseline)"
	}
	return text
}

// Repair words a repair as a remark on its guilty term.
func Repair(r report.Repair) string { return r.Advice + " " + outcome(r) }

func outcome(r report.Repair) string {
	if r.Proved {
		return "the step is proved"
	}
	return "the step holds"
}

func staleLine(e report.Entry) string {
	where := ""
	if e.Heading != "" {
		where = " under “" + e.Heading + "”"
	}
	return fmt.Sprintf("stale baseline entry: no longer %s%s: %s", e.State, where, e.Text)
}

// Advice words one piece of advice, with its count.
func Advice(a report.Advice) string {
	if a.Macro != "" {
		return MacroAdvice(a) + " (first at " + a.In(a.File) + ")"
	}
	return fmt.Sprintf("if it is meant, %s before %s gets %s verified", a.Directive, a.In(a.File), Count(a.Steps, "more step"))
}

// MacroAdvice words the advice to define a macro, without its place.
func MacroAdvice(a report.Advice) string {
	return fmt.Sprintf("%s leaves %s unread; define it, or name its file under macros in mathvet.toml", a.Macro, Count(a.Steps, "relation"))
}

// RepairTitle words a repair for a menu.
func RepairTitle(r report.Repair) string {
	const longest = 40
	brief := func(text string) string {
		if runes := []rune(oneLine(text)); len(runes) > longest {
			return string(runes[:longest]) + "…"
		}
		return oneLine(text)
	}
	change := "Change " + brief(r.Original) + " to " + brief(r.Replacement)
	if brief(r.Replacement) == "" {
		change = "Remove " + brief(r.Original)
	}
	return change + " (" + r.Edit.Words() + "), and " + outcome(r)
}

// evidence returns the lines that say why a step fails and what else would mend it.
func evidence(s *report.Step) []string {
	var lines []string
	for _, r := range s.Repairs[min(1, len(s.Repairs)):] {
		lines = append(lines, fmt.Sprintf("or at %s, column %d: %s", r.Words(), r.Column, Repair(r)))
	}
	if s.Difference != "" {
		lines = append(lines, "left − right = "+s.Difference)
	}
	lines = append(lines, counterexample(s)...)
	if s.Missing != "" && !strings.Contains(s.Reason, s.Missing) {
		lines = append(lines, "it holds if "+s.Missing)
	}
	return lines
}

func counterexample(s *report.Step) []string {
	if s.Witness == nil {
		return nil
	}
	var opening []string
	if s.Condition != "" {
		opening = append(opening, s.Condition+", but")
	}
	if len(s.Witness.Values) > 0 {
		opening = append(opening, "for "+values(s.Witness.Values))
	}
	var lines []string
	if len(opening) > 0 {
		lines = append(lines, strings.Join(opening, " "))
	}
	for _, t := range s.Witness.Trials {
		line := fmt.Sprintf("the left side is %s and the right is %s", matrix(t.Left), matrix(t.Right))
		if len(t.At) > 0 {
			line = "at " + values(t.At) + " " + line
		}
		lines = append(lines, line)
	}
	return lines
}

func values(list []claim.Value) string {
	shown := make([]string, len(list))
	for i, v := range list {
		shown[i] = expr.UnicodeName(v.Name) + " = " + matrix(v.Matrix)
	}
	return strings.Join(shown, ", ")
}

func matrix(m claim.Matrix) string {
	if len(m) == 1 && len(m[0]) == 1 {
		return m[0][0]
	}
	rows := make([]string, len(m))
	for i, row := range m {
		rows[i] = strings.Join(row, " ")
	}
	return "[" + strings.Join(rows, "; ") + "]"
}

func fact(f report.Fact) string {
	var notes []string
	if f.Guessed {
		notes = append(notes, "guessed")
	}
	if f.Line > 0 {
		notes = append(notes, f.Words())
	}
	if len(notes) == 0 {
		return f.Text
	}
	return f.Text + " (" + strings.Join(notes, ", ") + ")"
}

func facts(s *report.Step) []string {
	shown := make([]string, len(s.Facts))
	for i, f := range s.Facts {
		shown[i] = fact(f)
	}
	return shown
}

func directive(s *report.Step) string {
	if s.Missing != "" || s.Verdict == verdict.Unchecked {
		return "if that is meant, put this before the formula: " + s.Directive
	}
	return "to settle it, put this before the formula: " + s.Directive
}

// Message returns a finding without its place and excerpt, for a viewer that shows the source itself.
func Message(s *report.Step) string {
	lines := []string{inCell(s.Focus()) + reason(s)}
	if len(s.Repairs) > 0 {
		lines = append(lines, Repair(s.Repairs[0]))
	}
	lines = append(lines, evidence(s)...)
	if len(s.Facts) > 0 {
		lines = append(lines, "read: "+strings.Join(facts(s), "; "))
	}
	if s.Directive != "" {
		lines = append(lines, directive(s))
	}
	for i, line := range lines {
		lines[i] = Inert(line)
	}
	return strings.Join(lines, "\n")
}

// inCell opens a message about a notebook, where viewers cannot point at a line.
func inCell(at report.Place) string {
	if at.Cell == 0 {
		return ""
	}
	return at.Words() + ": "
}

func level(fails bool) string {
	if fails {
		return "error"
	}
	return "warning"
}
