package render

import (
	"encoding/xml"
	"fmt"
	"io"

	"github.com/jstemmer/go-junit-report/v2/junit"

	"github.com/mathvet/mathvet/internal/report"
	"github.com/mathvet/mathvet/internal/verdict"
)

// noTime stands for every duration, so that the same notes give the same bytes.
const noTime = "0"

// JUnit writes a suite for each note and a test for each step. A step that neither holds nor fails is skipped.
func JUnit(w io.Writer, r *report.Report, _ Options) error {
	suites := junit.Testsuites{Name: "mathvet"}
	for i, n := range r.Notes {
		suites.AddSuite(suiteOf(r.Policy, n, i))
	}
	run := junit.Testsuite{Name: "mathvet", ID: len(r.Notes), Time: noTime}
	for _, e := range r.Errors {
		run.AddTestcase(junit.Testcase{Name: Inert(e), Classname: run.Name, Error: &junit.Result{Message: Inert(e)}})
	}
	if r.Vacuous() {
		run.AddTestcase(junit.Testcase{Name: "a step is verified", Classname: run.Name, Failure: &junit.Result{Message: vacuous}})
	}
	if run.Tests > 0 {
		suites.AddSuite(run)
	}
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	return suites.WriteXML(w)
}

func suiteOf(policy report.Policy, n *report.Note, id int) junit.Testsuite {
	suite := junit.Testsuite{Name: Inert(n.File), File: Inert(n.File), ID: id, Time: noTime}
	// Viewers follow a test by its name, so that holds no line number, and is made unique.
	copies := map[string]int{}
	add := func(name string, holds, fails bool, result junit.Result) {
		if copies[name]++; copies[name] > 1 {
			name = fmt.Sprintf("%s (%d)", name, copies[name])
		}
		c := junit.Testcase{Name: Inert(name), Classname: suite.Name}
		if fails {
			c.Failure = &result
		} else if !holds {
			c.Skipped = &junit.Result{Message: result.Message}
		}
		suite.AddTestcase(c)
	}
	for _, p := range n.Problems {
		add(p.Message, false, policy.FailsOn(p), junit.Result{Type: problemRule, Message: Inert(p.In(p.File) + ": " + p.Message)})
	}
	for _, s := range n.Steps {
		if s.Verdict != verdict.Given {
			add(oneLine(s.Text), s.Verified(), policy.Fails(s), junit.Result{Type: string(s.Verdict), Message: Inert(reason(s)), Data: Step(s)})
		}
	}
	return suite
}
