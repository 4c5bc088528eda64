package render

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/mathvet/mathvet/internal/report"
)

func browser(t *testing.T) context.Context {
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path == "" {
			path, _ = exec.LookPath(name)
		}
	}
	if path == "" {
		t.Skip("no chromium or google-chrome on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 { // Chromium will not start as root otherwise
		options = append(options, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

func TestPageInBrowser(t *testing.T) {
	r, err := report.Check(t.Context(), []string{"testdata"}, report.Options{KeepDocuments: true})
	if err != nil {
		t.Fatal(err)
	}
	var page bytes.Buffer
	if err := HTML(&page, r, Options{}); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(path, page.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
	ctx := browser(t)
	if err := chromedp.Do(ctx, chromedp.Navigate(uri(path)), chromedp.Click(chromedp.CSS(".card.unchecked summary"))); err != nil {
		t.Fatal(err)
	}
	sum := r.Summary()
	if marks, err := chromedp.Run(ctx, chromedp.Evaluate[int](`document.querySelectorAll('.mark').length`)); err != nil || marks != sum.Steps+sum.Given {
		t.Errorf("%d marks (%v), want one for each of %d relations", marks, err, sum.Steps+sum.Given)
	}
	for what, script := range map[string]string{
		"no script ran":               `document.title == 'mathvet report'`,
		"markup made no element":      `!document.querySelector('script, img')`,
		"markup is shown as text":     `document.body.innerText.includes("quotes <script>document.title='ran'</script>")`,
		"a reference is its label":    `document.body.innerText.includes('By (eq:sum) and the page on sums,') && !document.body.innerText.includes('eqref')`,
		"nothing is fetched":          `performance.getEntriesByType('resource').length == 0`,
		"formulas are typeset":        `(([base, power]) => power.getBoundingClientRect().bottom < base.getBoundingClientRect().bottom)(document.querySelector('msup').children)`,
		"a sign has a symbol":         `document.querySelector('mover.refuted .mark').textContent == '✗'`,
		"the guilty term is marked":   `!!document.querySelector('math .guilty')`,
		"every link has a target":     `[...document.links].every(a => document.getElementById(a.hash.slice(1)))`,
		"a finding shows its witness": `document.querySelector('.card.refuted .witness math').checkVisibility()`,
		"a click opens a card":        `document.querySelector('.card.unchecked pre').checkVisibility()`,
		"a limit has a plot":          `document.querySelector('svg polyline').points.length > 1`,
		"each chapter has a bar":      `document.querySelectorAll('.bar').length == document.querySelectorAll('article').length`,
		"the page fits the window":    `document.documentElement.scrollWidth <= innerWidth`,
	} {
		if holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool](script)); err != nil || !holds {
			t.Errorf("not so: %s (%v)", what, err)
		}
	}
}
