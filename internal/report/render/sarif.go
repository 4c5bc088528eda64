package render

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/verdict"
)

const (
	homePage    = "https://github.com/mathvet/mathvet"
	problemRule = "warning"
)

// GitHub rejects a run with more than 25,000 results and keeps only 5,000, and shows 100 locations of each.
const (
	maxResults   = 5000
	maxLocations = 100
)

// SARIF writes the findings in SARIF 2.1.0.
func SARIF(w io.Writer, r *report.Report, o Options) error {
	run := sarif.NewRunWithInformationURI("mathvet", homePage).WithColumnKind("unicodeCodePoints")
	run.Tool.Driver.WithVersion(o.Version)
	for _, v := range []verdict.Verdict{verdict.Refuted, verdict.Doubtful, verdict.Unchecked} {
		addRule(run, string(v), meanings[v], "verdicts.md")
	}
	addRule(run, problemRule, "a fault of the file outside its mathematics, such as an unclosed $", "checking.md")
	invocation := sarif.NewInvocation().WithExecutionSuccessful(len(r.Errors) == 0)
	notify := func(level, text string) *sarif.Notification {
		n := sarif.NewNotification().WithLevel(level).WithMessage(sarifText(Inert(text)))
		invocation.AddToolExecutionNotification(n)
		return n
	}
	for _, e := range r.Errors {
		notify(sarif.LevelError, e)
	}
	var results []*sarif.Result
	for _, n := range r.Notes {
		results = append(results, sarifResults(r, n)...)
		for _, p := range n.Notices {
			notify(sarif.LevelNote, inCell(p.Place)+p.Message).AddLocation(location(n.File, p.Place))
		}
	}
	if more := len(results) - maxResults; more > 0 {
		weight := map[string]int{string(verdict.Refuted): 3, string(verdict.Doubtful): 2, problemRule: 1}
		slices.SortStableFunc(results, func(a, b *sarif.Result) int { return weight[*b.RuleID] - weight[*a.RuleID] })
		results = results[:maxResults]
		notify(sarif.LevelWarning, fmt.Sprintf("%d lesser findings are left out, past the limit of %d", more, maxResults))
	}
	for _, result := range results {
		run.AddResult(result)
	}
	return writeJSON(w, sarif.NewReport().AddRun(run.AddInvocation(invocation)))
}

// addRule gives a rule all the descriptions that GitHub requires.
func addRule(run *sarif.Run, id, meaning, page string) {
	address := homePage + "/blob/main/docs/" + page
	run.AddRule(id).WithDescription(meaning).WithHelpURI(address).
		WithFullDescription(sarif.NewMultiformatMessageString().WithText(id + ": " + meaning + ".")).
		WithHelp(sarif.NewMultiformatMessageString().WithText("See " + address))
}

func sarifResults(r *report.Report, n *report.Note) (results []*sarif.Result) {
	seen := fingerprints{}
	for _, p := range n.Problems {
		if fingerprint := seen.next(n.File, "", p.Message); !p.Known {
			results = append(results, sarifResult(problemRule, r.FailsOn(p), inCell(p.Place)+Inert(p.Message), fingerprint).AddLocation(location(n.File, p.Place)))
		}
	}
	for _, s := range n.Steps {
		if fingerprint := seen.next(n.File, s.Heading, s.Text); r.Notable(s) {
			results = append(results, withStep(sarifResult(string(s.Verdict), r.Fails(s), Message(s), fingerprint), s))
		}
	}
	return results
}

// fingerprints counts the texts seen so far, to tell the copies of a formula apart without line numbers.
type fingerprints map[string]int

func (seen fingerprints) next(file, heading, text string) string {
	key := uri(file) + "\n" + oneLine(heading) + "\n" + strings.Join(strings.Fields(text), "")
	seen[key]++
	sum := sha256.Sum256([]byte(key))
	return fmt.Sprintf("%x:%d", sum[:12], seen[key])
}

// In a SARIF message, braces make a placeholder and are doubled to stand for themselves. "](" makes a link, and has no escape outside one.
var escapeMessage = strings.NewReplacer("{", "{{", "}", "}}", "](", "] (")

func sarifText(text string) *sarif.Message { return sarif.NewTextMessage(escapeMessage.Replace(text)) }

func sarifResult(rule string, fails bool, text, fingerprint string) *sarif.Result {
	return sarif.NewRuleResult(rule).WithLevel(level(fails)).WithMessage(sarifText(text)).
		WithPartialFingerprints(map[string]string{"mathvet/v1": fingerprint})
}

func withStep(result *sarif.Result, s *report.Step) *sarif.Result {
	result.AddLocation(location(s.File, s.Focus()))
	for i, f := range s.Facts {
		if f.Line > 0 && len(result.RelatedLocations) < maxLocations-1 {
			result.AddRelatedLocation(location(s.File, f.Place).WithID(i).WithMessage(sarifText(Inert(f.Text))))
		}
	}
	for _, r := range s.Repairs {
		if r.Edit.Line > 0 && r.Edit.Cell == 0 {
			replacement := sarif.NewReplacement().WithDeletedRegion(region(r.Edit)).WithInsertedContent(sarif.NewArtifactContent().WithText(r.Replacement))
			change := sarif.NewArtifactChange().WithArtifactLocation(sarif.NewSimpleArtifactLocation(uri(s.File))).AddReplacement(replacement)
			result.AddFixe(sarif.NewFix().WithDescription(sarifText(Inert(Repair(r)))).AddArtifactChange(change))
		}
	}
	return result
}

func location(file string, at report.Place) *sarif.Location {
	return sarif.NewLocationWithPhysicalLocation(sarif.NewPhysicalLocation().WithArtifactLocation(sarif.NewSimpleArtifactLocation(uri(file))).WithRegion(region(at)))
}

func region(at report.Place) *sarif.Region {
	if at.Cell > 0 { // a cell's lines are not the file's
		return sarif.NewRegion().WithStartLine(1)
	}
	return sarif.NewRegion().WithStartLine(at.Line).WithStartColumn(at.Column).WithEndLine(at.EndLine).WithEndColumn(at.EndColumn)
}

func uri(file string) string {
	u := url.URL{Path: filepath.ToSlash(filepath.Clean(file))}
	if filepath.IsAbs(file) {
		u.Scheme, u.Path = "file", "/"+strings.TrimPrefix(u.Path, "/")
	}
	return u.String()
}
