package note

import (
	"regexp"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
)

// The body of a directive of MyST or reST is text, unless it is one of these. So an extension's directives are read too.
var codeDirectives = set(`code code-block code-cell sourcecode literalinclude parsed-literal raw raw-cell mermaid graphviz digraph graph uml tikz plot
	toctree tableofcontents bibliography image video youtube iframe index meta highlight role replace unicode contents
	doctest testcode testsetup testoutput testcleanup ipython ipython3 jupyter-execute jupyter-input jupyter-output nbinput nboutput
	autosummary automodule autoclass autofunction todo r python julia bash sh sql stan dot ojs css js cpp rcpp matlab octave`)

// pathDirectives are those whose argument is no title.
var pathDirectives = set("figure figure-md only container div class rst-class grid tab-set exercise-start solution solution-start")

// option matches a line such as ":label: gain" at the head of a directive, and optionBlock the same as YAML.
var (
	option      = regexp.MustCompile(`^[ \t>]*:([\w-]+):(?:[ \t]+(.*?))?[ \t]*(?:\n|$)`)
	optionBlock = regexp.MustCompile(`(?s)^[ \t]*---[ \t]*\n(.*?\n)[ \t]*---[ \t]*(?:\n|$)`)
	optionLine  = regexp.MustCompile(`(?m)^[ \t]*([\w-]+):[ \t]+["']?(.*?)["']?[ \t]*$`)
)

// options are those of a directive that matter here.
type options struct {
	label, class string
	// end is where the body starts.
	end int
}

// options steps over the options of a directive.
func (r *reader) options(i, end int) options {
	var pairs [][]string
	if block := r.match(optionBlock, i, end); block != nil {
		i, pairs = i+len(block[0]), optionLine.FindAllStringSubmatch(block[1], -1)
	}
	for o := r.match(option, i, end); o != nil; o = r.match(option, i, end) {
		i, pairs = i+len(o[0]), append(pairs, o)
	}
	o := options{end: i}
	for _, pair := range pairs {
		switch pair[1] {
		case "label", "name":
			o.label = pair[2]
		case "class":
			o.class = pair[2]
		}
	}
	return o
}

// These match the two sides of a blank line that stands in mid-formula.
var (
	breaksOff = regexp.MustCompile(`(?:[-+=&]|\\\\)\s*$`)
	goesOn    = regexp.MustCompile(`^\s*[+=&]`)
)

// equations returns the displays of a math directive, which Sphinx parts at blank lines.
func (r *reader) equations(s source.Span, label string) (marks []mark) {
	for start, from := s.Start, s.Start; start < s.End; {
		end, next := s.End, s.End
		if gap := blankLines.FindStringIndex(r.src[from:s.End]); gap != nil {
			end, next = from+gap[0], from+gap[1]
		}
		tex := r.src[start:end]
		r.spend(len(tex))
		unfinished := !balanced(tex) || strings.Count(tex, `\begin`) > strings.Count(tex, `\end`) ||
			breaksOff.MatchString(tex[max(0, len(tex)-20):]) || r.match(goesOn, next, s.End) != nil
		if from = next; end < s.End && unfinished {
			continue
		}
		if at := span(end-len(strings.TrimLeft(tex, " \t\n")), end); at.Start < at.End {
			m := r.formulaMark(Display, at, r.withoutDollars(at))
			if m.is(Display) {
				m.parts[0].Label, label = label, ""
			}
			marks = append(marks, m)
		}
		start = from
	}
	return marks
}

var blankLines = regexp.MustCompile(`\n(?:[ \t]*\n)+`)

func balanced(tex string) bool {
	depth := 0
	for i := 0; i < len(tex) && depth >= 0; i++ {
		switch tex[i] {
		case '\\':
			i++
		case '{':
			depth++
		case '}':
			depth--
		}
	}
	return depth == 0
}

// withoutDollars drops the $$ that some authors repeat inside a math block.
func (r *reader) withoutDollars(s source.Span) source.Span {
	text := r.text(s)
	if t := strings.TrimSpace(text); len(t) >= 4 && strings.HasPrefix(t, "$$") && strings.HasSuffix(t, "$$") {
		return span(s.Start+strings.Index(text, "$$")+2, s.Start+strings.LastIndex(text, "$$"))
	}
	return s
}

// role reads {name}`text` or :name:`text`, whose text is n bytes long.
func (r *reader) role(name string, at source.Span, n int) mark {
	body := span(at.End-1-n, at.End-1)
	words, target, titled := strings.Cut(strings.TrimSuffix(r.text(body), ">"), "<")
	switch name {
	case "math":
		return r.formulaMark(Inline, at, body)
	case "eq", "eqref", "math:numref", "prf:ref", "proof:ref":
		if !titled {
			target = words
		}
		return mark{at: at, parts: appendProse(nil, eqref(target), at)}
	case "term", "ref", "doc", "index", "dfn", "emphasis", "strong":
		return mark{at: at, parts: appendProse(nil, words, at)}
	}
	return mark{at: at}
}
