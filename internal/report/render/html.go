package render

import (
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/mathml"
	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/verdict"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	pageStyle string
)

// symbols tell the verdicts apart without colour.
var symbols = map[verdict.Verdict]string{
	verdict.Proved: "✓", verdict.Tested: "◆", verdict.Given: "○", verdict.Unchecked: "□", verdict.Doubtful: "?", verdict.Refuted: "✗",
}

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"symbol":    func(v verdict.Verdict) string { return symbols[v] },
		"meaning":   func(v verdict.Verdict) string { return meanings[v] },
		"summarize": func(n *report.Note) report.Summary { return report.Summarize(n) },
		"shares":    shares,
		"typeset":   typeset,
		"id":        anchor,
		"count":     Count,
		"percent":   percent,
		"reason":    reason,
		"advice":    Repair,
		"stale":     Stale,
		"math":      mathml.Inline,
		"matrix":    typesetMatrix,
		"plot":      plotOf,
	}).Parse(pageSource))
})

// HTML writes one page that needs no network and runs no script. The report must have kept its documents.
func HTML(w io.Writer, r *report.Report, o Options) error {
	page := struct {
		*report.Report
		Chapters []*report.Note
		Style    template.CSS
		Version  string
	}{Report: r, Style: template.CSS(pageStyle + "math { font-family: " + mathml.Fonts + " }\n"), Version: o.Version}
	for _, n := range r.Notes {
		if n.Formulas > 0 || len(n.Problems) > 0 {
			page.Chapters = append(page.Chapters, n)
		}
	}
	// Every text of a note passes here, whichever way it came into the page.
	tamed := transform.NewWriter(w, runes.Map(tame))
	return errors.Join(pageTemplate().Execute(tamed, page), tamed.Close())
}

// A share is the number of steps with one verdict.
type share struct {
	Verdict verdict.Verdict
	Count   int
}

func shares(s report.Summary) []share {
	return []share{
		{verdict.Proved, s.Proved}, {verdict.Tested, s.Tested}, {verdict.Refuted, s.Refuted},
		{verdict.Doubtful, s.Doubtful}, {verdict.Unchecked, s.Unchecked}, {verdict.Given, s.Given},
	}
}

// anchor returns the id of a step's card in the chapter with this index.
func anchor(chapter int, s *report.Step) string {
	return fmt.Sprintf("s%d-%d-%d", chapter, s.Span.Start, s.Span.End)
}

func typesetMatrix(m claim.Matrix) template.HTML {
	if len(m) == 1 && len(m[0]) == 1 {
		return mathml.Inline(entryTeX(m[0][0]))
	}
	rows := make([]string, len(m))
	for i, row := range m {
		rows[i] = entryTeX(strings.Join(row, " & "))
	}
	return mathml.Inline(`\begin{bmatrix}` + strings.Join(rows, ` \\ `) + `\end{bmatrix}`)
}

var exponent = regexp.MustCompile(`e\+?(-?)0*(\d+)`)

func entryTeX(entries string) string { return exponent.ReplaceAllString(entries, `\times 10^{$1$2}`) }
