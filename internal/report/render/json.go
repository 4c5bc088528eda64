package render

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/report"
)

type jsonReport struct {
	Version  int               `json:"version"`
	Claims   []jsonClaim       `json:"claims"`
	Problems []*report.Problem `json:"problems,omitempty"`
	Notices  []*report.Problem `json:"notices,omitempty"`
	Errors   []string          `json:"errors,omitempty"`
	Stale    []report.Entry    `json:"stale,omitempty"`
	Advice   []report.Advice   `json:"advice,omitempty"`
	Summary  jsonSummary       `json:"summary"`
}

type jsonClaim struct {
	*report.Step
	Fails          bool         `json:"fails,omitempty"`
	Counterexample *jsonWitness `json:"counterexample,omitempty"`
}

type jsonSummary struct {
	report.Summary
	Passed bool `json:"passed"`
}

type jsonWitness struct {
	Values map[string]claim.Matrix `json:"values"`
	Trials []jsonTrial             `json:"trials"`
	Exact  bool                    `json:"exact"`
}

type jsonTrial struct {
	At    map[string]claim.Matrix `json:"at,omitempty"`
	Left  claim.Matrix            `json:"left"`
	Right claim.Matrix            `json:"right"`
}

// JSON writes every step, for other programs to read.
func JSON(w io.Writer, r *report.Report, _ Options) error {
	out := jsonReport{Version: 1, Claims: []jsonClaim{}, Errors: r.Errors, Stale: r.Stale, Advice: r.Advice(), Summary: jsonSummary{r.Summary(), r.Passed()}}
	for s := range r.Steps() {
		out.Claims = append(out.Claims, jsonClaim{s, r.Fails(s), witnessJSON(s.Witness)})
	}
	for _, n := range r.Notes {
		out.Problems, out.Notices = append(out.Problems, n.Problems...), append(out.Notices, n.Notices...)
	}
	return writeJSON(w, out)
}

func writeJSON(w io.Writer, value any) error {
	var out strings.Builder
	e := json.NewEncoder(&out)
	e.SetEscapeHTML(false)
	e.SetIndent("", "  ")
	if err := e.Encode(value); err != nil {
		return err
	}
	// The encoder leaves the controls beyond ASCII as they are, where a terminal would obey them.
	b := bufio.NewWriter(w)
	for _, r := range out.String() {
		if isControl(r) && r <= math.MaxUint16 {
			fmt.Fprintf(b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.Flush()
}

func witnessJSON(w *claim.Witness) *jsonWitness {
	if w == nil {
		return nil
	}
	out := &jsonWitness{Values: byName(w.Values), Exact: w.Exact}
	for _, t := range w.Trials {
		out.Trials = append(out.Trials, jsonTrial{byName(t.At), t.Left, t.Right})
	}
	return out
}

func byName(values []claim.Value) map[string]claim.Matrix {
	m := map[string]claim.Matrix{}
	for _, v := range values {
		m[v.Name] = v.Matrix
	}
	return m
}
