package render

import (
	"bytes"
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jstemmer/go-junit-report/v2/junit"
	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/yuin/goldmark"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/verdict"
)

// awkward holds what a terminal, a workflow, Markdown or XML would act on.
const awkward = "100% \x1b[2J\u202e\r\n::notice::x ##[group] ``` <b>]]> [a](b)"

func awkwardReport(line int) *report.Report {
	const file = "a, b:c.md"
	at := report.Place{Line: line, EndLine: line, Column: 3, EndColumn: 4}
	s := &report.Step{
		File: file, Place: at, Verdict: verdict.Refuted, Text: awkward, Reason: awkward, Difference: awkward, Directive: awkward,
		Excerpt: report.Excerpt{{Number: line, Before: awkward, Marked: awkward, After: awkward}},
		Facts:   []report.Fact{{Text: awkward, Place: at}},
		Repairs: []report.Repair{{Place: at, Advice: awkward, Edit: at, Replacement: "+"}},
	}
	return &report.Report{
		Notes:  []*report.Note{{File: file, Steps: []*report.Step{s, s}, Problems: []*report.Problem{{File: file, Place: at, Message: awkward}}}},
		Errors: []string{awkward},
		Stale:  []report.Entry{{File: file, Text: awkward}},
	}
}

func printed(t *testing.T, format Format, r *report.Report) string {
	t.Helper()
	var out strings.Builder
	if err := format(&out, r, Options{Version: "v1"}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextStaysText(t *testing.T) {
	for _, name := range []string{"text", "github", "junit"} {
		out := printed(t, Formats[name], awkwardReport(1))
		for _, active := range []string{"\x1b", "\u202e", "\r", "\n::notice::", "##["} {
			if strings.Contains(out, active) {
				t.Errorf("%s output holds %q", name, active)
			}
		}
	}
}

func TestControlsStayOutOfPagesAndData(t *testing.T) {
	dir := t.TempDir()
	text := "So \x1b[2J\u202e &#x202e; \u009b $a + a = 3a \\text{ by \u2066\x07 words}$"
	if err := os.WriteFile(filepath.Join(dir, "a\u202e.md"), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	r, err := report.Check(t.Context(), []string{dir}, report.Options{KeepDocuments: true})
	if err != nil {
		t.Fatal(err)
	}
	for name, format := range Formats {
		out := printed(t, format, r)
		if i := strings.IndexFunc(out, isControl); i >= 0 {
			t.Errorf("%s output holds %q", name, out[i:min(len(out), i+3)])
		}
		if !IsReport([]byte(out)) {
			t.Errorf("%s output is not recognised as a report", name)
		}
	}
	if IsReport([]byte("It prints\n```\n1 file, 1 step: 1 proved, 0 tested\n```\n")) {
		t.Error("a note that quotes a report is taken for one")
	}
}

func TestSARIFFitsGitHub(t *testing.T) {
	n := &report.Note{File: "a.md"}
	at := report.Place{Line: 1, EndLine: 1, Column: 1, EndColumn: 2}
	for range maxResults {
		n.Steps = append(n.Steps, &report.Step{File: n.File, Place: at, Verdict: verdict.Doubtful})
	}
	n.Steps = append(n.Steps, &report.Step{File: n.File, Place: at, Verdict: verdict.Refuted, Reason: "x^{0} [a](b)", Facts: slices.Repeat([]report.Fact{{Text: "f", Place: at}}, 2000)})
	log, err := sarif.FromString(printed(t, SARIF, &report.Report{Notes: []*report.Note{n}}))
	if err != nil {
		t.Fatal(err)
	}
	run := log.Runs[0]
	first := run.Results[0]
	if len(run.Results) != maxResults || len(first.RelatedLocations) >= maxLocations || len(run.Invocations[0].ToolExecutionNotifications) != 1 {
		t.Errorf("%d results, and %d locations in the first", len(run.Results), len(first.RelatedLocations))
	}
	if !strings.HasPrefix(*first.Message.Text, "x^{{0}} [a] (b)") {
		t.Errorf("the first result says %.40s", *first.Message.Text)
	}
	for _, rule := range run.Tool.Driver.Rules {
		if rule.ShortDescription == nil || rule.FullDescription == nil || rule.Help == nil {
			t.Errorf("the rule %s lacks a description", *rule.ID)
		}
	}
}

func TestUnderlineFollowsWidth(t *testing.T) {
	got := Step(&report.Step{Excerpt: report.Excerpt{{Number: 1, Before: "\t平均 x̄ ", Marked: "μ₀"}}})
	if want := "    | " + strings.Repeat(" ", 8) + "^^\n"; !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestGitHubEscapes(t *testing.T) {
	want := "::error file=a%2C b%3Ac.md,line=1,endLine=1,col=3,endColumn=4,title=mathvet%3A refuted::100%25 "
	if got := printed(t, GitHub, awkwardReport(1)); !strings.Contains(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestJobSummaryQuotesInOneCodeBlock(t *testing.T) {
	var summary, page bytes.Buffer
	if err := JobSummary(&summary, awkwardReport(1)); err != nil {
		t.Fatal(err)
	}
	if err := goldmark.Convert(summary.Bytes(), &page); err != nil {
		t.Fatal(err)
	}
	if got := page.String(); strings.Count(got, "<pre>") != 1 || !strings.HasSuffix(got, "</pre>\n") || strings.Contains(got, "<a ") {
		t.Errorf("got\n%s", got)
	}
}

func TestJUnitCounts(t *testing.T) {
	var got junit.Testsuites
	if err := xml.Unmarshal([]byte(printed(t, JUnit, awkwardReport(1))), &got); err != nil {
		t.Fatal(err)
	}
	if got.Failures != 2 || got.Errors != 1 || got.Skipped != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestSARIF(t *testing.T) {
	results := func(line int) []*sarif.Result {
		log, err := sarif.FromString(printed(t, SARIF, awkwardReport(line)), sarif.WithStrictValidation())
		if err == nil {
			err = log.Validate()
		}
		if err != nil {
			t.Fatal(err)
		}
		return log.Runs[0].Results[1:]
	}
	fingerprint := func(r *sarif.Result) string { return r.PartialFingerprints["mathvet/v1"] }
	here, moved := results(1), results(9)
	if fingerprint(here[0]) != fingerprint(moved[0]) || fingerprint(here[0]) == fingerprint(here[1]) {
		t.Error("a fingerprint must survive a move, and tell two copies apart")
	}
	change := here[0].Fixes[0].ArtifactChanges[0]
	if *change.ArtifactLocation.URI != "./a,%20b:c.md" || *change.Replacements[0].InsertedContent.Text != "+" {
		t.Errorf("the fix puts %s in %s", *change.Replacements[0].InsertedContent.Text, *change.ArtifactLocation.URI)
	}
}
