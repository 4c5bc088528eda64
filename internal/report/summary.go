package report

import "github.com/mathvet/mathvet/internal/verdict"

// A Summary counts the verdicts of some notes. Steps leaves out what is given.
type Summary struct {
	Files     int `json:"files"`
	Steps     int `json:"steps"`
	Proved    int `json:"proved"`
	Tested    int `json:"tested"`
	Refuted   int `json:"refuted"`
	Doubtful  int `json:"doubtful"`
	Unchecked int `json:"unchecked"`
	Given     int `json:"given"`
	Known     int `json:"known"`
	Problems  int `json:"problems"`
	Displays  int `json:"displays"`
	Parsed    int `json:"displays_parsed"`
	// Formulas counts all the mathematics that was met, and Unread that which gave no syntax tree.
	Formulas int `json:"formulas"`
	Unread   int `json:"formulas_unread"`
}

// Summary counts the whole report.
func (r *Report) Summary() Summary { return Summarize(r.Notes...) }

// Summarize counts these notes.
func Summarize(notes ...*Note) Summary {
	sum := Summary{Files: len(notes)}
	count := map[verdict.Verdict]int{}
	for _, n := range notes {
		sum.Problems += len(n.Problems)
		sum.Displays += n.Displays
		sum.Parsed += n.Parsed
		sum.Formulas += n.Formulas
		sum.Unread += n.Unread
		for _, s := range n.Steps {
			count[s.Verdict]++
			if s.Known {
				sum.Known++
			}
		}
	}
	sum.Proved, sum.Tested, sum.Given = count[verdict.Proved], count[verdict.Tested], count[verdict.Given]
	sum.Refuted, sum.Doubtful, sum.Unchecked = count[verdict.Refuted], count[verdict.Doubtful], count[verdict.Unchecked]
	sum.Steps = sum.Verified() + sum.Refuted + sum.Doubtful + sum.Unchecked
	return sum
}

// Verified counts the steps that were proved or tested.
func (s Summary) Verified() int { return s.Proved + s.Tested }
