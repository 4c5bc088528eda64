package render

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/verdict"
)

const (
	homePage    = "https://github.com/mathvet/mathvet"
	problemRule = "warning"
)

// SARIF writes the findings in SARIF 2.1.0.
func SARIF(w io.Writer, r *report.Report, o Options) error {
	run := sarif.NewRunWithInformationURI("mathvet", homePage).WithColumnKind("unicodeCodePoints")
	run.Tool.Driver.WithVersion(o.Version)
	for _, v := range []verdict.Verdict{verdict.Refuted, verdict.Doubtful, verdict.Unchecked} {
		run.AddRule(string(v)).WithDescription(meanings[v])
	}
	run.AddRule(problemRule).WithDescription("a fault of the file outside its mathematics, such as an unclosed $")
	for _, n := range r.Notes {
		seen := fingerprints{}
		for _, p := range n.Problems {
			if fingerprint := seen.next(n.File, "", p.Message); !p.Known {
				run.AddResult(sarifResult(problemRule, r.FailsOn(p), inCell(p.Place)+Inert(p.Message), fingerprint).AddLocation(location(n.File, p.Place)))
			}
		}
		for _, s := range n.Steps {
			if fingerprint := seen.next(n.File, s.Heading, s.Text); r.Notable(s) {
				run.AddResult(withStep(sarifResult(string(s.Verdict), r.Fails(s), message(s), fingerprint), s))
			}
		}
	}
	invocation := sarif.NewInvocation().WithExecutionSuccessful(len(r.Errors) == 0)
	for _, e := range r.Errors {
		invocation.AddToolExecutionNotification(sarif.NewNotification().WithLevel(sarif.LevelError).WithMessage(sarifText(Inert(e))))
	}
	return writeJSON(w, sarif.NewReport().AddRun(run.AddInvocation(invocation)))
}

// fingerprints counts the texts seen so far, to tell the copies of a formula apart without line numbers.
type fingerprints map[string]int

func (seen fingerprints) next(file, heading, text string) string {
	key := uri(file) + "\n" + oneLine(heading) + "\n" + strings.Join(strings.Fields(text), "")
	seen[key]++
	sum := sha256.Sum256([]byte(key))
	return fmt.Sprintf("%x:%d", sum[:12], seen[key])
}

// In a SARIF message, square brackets make a link.
var escapeLinks = strings.NewReplacer("](", `\](`)

func sarifText(text string) *sarif.Message { return sarif.NewTextMessage(escapeLinks.Replace(text)) }

func sarifResult(rule string, fails bool, text, fingerprint string) *sarif.Result {
	return sarif.NewRuleResult(rule).WithLevel(level(fails)).WithMessage(sarifText(text)).
		WithPartialFingerprints(map[string]string{"mathvet/v1": fingerprint})
}

func withStep(result *sarif.Result, s *report.Step) *sarif.Result {
	result.AddLocation(location(s.File, s.Focus()))
	for i, f := range s.Facts {
		if f.Line > 0 {
			result.AddRelatedLocation(location(s.File, f.Place).WithID(i).WithMessage(sarifText(Inert(f.Text))))
		}
	}
	for _, r := range s.Repairs {
		if r.Edit.Line > 0 && r.Edit.Cell == 0 {
			replacement := sarif.NewReplacement().WithDeletedRegion(region(r.Edit)).WithInsertedContent(sarif.NewArtifactContent().WithText(r.Replacement))
			change := sarif.NewArtifactChange().WithArtifactLocation(sarif.NewSimpleArtifactLocation(uri(s.File))).AddReplacement(replacement)
			result.AddFixe(sarif.NewFix().WithDescription(sarifText(Inert(advice(r)))).AddArtifactChange(change))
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
