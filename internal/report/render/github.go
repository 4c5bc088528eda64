package render

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/mathvet/mathvet/internal/report"
)

// maxSummarised keeps a job summary well below GitHub's limit of 1 MiB.
const maxSummarised = 50

// These are the escapes of workflow commands.
var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub writes workflow commands, which GitHub Actions shows as annotations.
func GitHub(w io.Writer, r *report.Report, _ Options) error {
	var out strings.Builder
	annotate := func(level, title, file string, at report.Place, message string) {
		fmt.Fprintf(&out, "::%s %stitle=%s::%s\n", level, properties(file, at), escapeProperty.Replace("mathvet: "+title), escapeData.Replace(message))
	}
	for _, n := range r.Notes {
		for _, p := range n.Problems {
			if !p.Known {
				annotate(level(r.FailsOn(p)), "warning", p.File, p.Place, inCell(p.Place)+Inert(p.Message))
			}
		}
		for _, p := range n.Notices {
			annotate("notice", "not read", p.File, p.Place, inCell(p.Place)+Inert(p.Message))
		}
		for _, s := range n.Steps {
			if r.Notable(s) {
				annotate(level(r.Fails(s)), string(s.Verdict), s.File, s.Focus(), Message(s))
			}
		}
	}
	for _, e := range r.Stale {
		annotate("notice", "stale", e.File, report.Place{}, Inert(staleLine(e)))
	}
	for _, e := range r.Errors {
		annotate("error", "unreadable", "", report.Place{}, Inert(e))
	}
	if r.Vacuous() {
		annotate("error", "nothing verified", "", report.Place{}, vacuous)
	}
	_, err := fmt.Fprintln(w, out.String()+summaryLine(r.Summary()))
	return err
}

func properties(file string, at report.Place) string {
	if file == "" {
		return ""
	}
	text := "file=" + escapeProperty.Replace(Inert(filepath.ToSlash(filepath.Clean(file)))) + ","
	switch {
	case at.Line == 0 || at.Cell > 0: // a cell's lines are not the file's
		return text
	case at.EndLine > at.Line: // columns are allowed on one line only
		return text + fmt.Sprintf("line=%d,endLine=%d,", at.Line, at.EndLine)
	}
	return text + fmt.Sprintf("line=%d,endLine=%d,col=%d,endColumn=%d,", at.Line, at.Line, at.Column, at.EndColumn)
}

// JobSummary writes the Markdown for a GitHub job's summary page.
func JobSummary(w io.Writer, r *report.Report) error {
	var findings []string
	for _, e := range r.Errors {
		findings = append(findings, Inert(e)+"\n")
	}
	var doubts []string
	for _, n := range r.Notes {
		failures, warnings := Messages(r.Policy, n)
		findings, doubts = append(findings, failures...), append(doubts, warnings...)
	}
	findings = append(findings, doubts...)
	var out strings.Builder
	outcome := "failed"
	if r.Passed() {
		outcome = "passed"
	}
	fmt.Fprintf(&out, "## mathvet %s\n\n%s\n\n", outcome, summaryLine(r.Summary()))
	if r.Vacuous() {
		out.WriteString(vacuous + "\n\n")
	}
	// Nothing in an indented code block can end it, whereas a note could close a fence.
	for _, finding := range findings[:min(len(findings), maxSummarised)] {
		for line := range strings.Lines(finding) {
			out.WriteString("    " + line)
		}
		out.WriteString("\n")
	}
	if more := len(findings) - maxSummarised; more > 0 {
		fmt.Fprintf(&out, "and %d more\n", more)
	}
	_, err := io.WriteString(w, out.String())
	return err
}
