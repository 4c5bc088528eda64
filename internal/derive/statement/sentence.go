package statement

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/prose"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

// A sentence is cut at its formulas: words[i] stands before formulas[i], and the last words after them all.
type sentence struct {
	prose.Sentence
	words    [][]string
	formulas []*formula
}

func (r *reader) cut(s prose.Sentence) sentence {
	out := sentence{Sentence: s, words: [][]string{nil}}
	for _, t := range s.Tokens {
		last := len(out.words) - 1
		statement := t.Statement
		// "With mean 0 and variance 1" needs no dollar signs.
		if value := cmp.Or(numberWords[t.Word], t.Word); numeral.MatchString(value) && len(out.formulas) > 0 && roleBefore(out.words[last]) != unnamed {
			statement = &tex.Statement{Sides: []*tex.Node{tex.RowOf([]*tex.Node{{Kind: tex.Number, Text: value}})}}
		}
		if statement == nil {
			out.words[last] = append(out.words[last], t.Word)
			continue
		}
		subject, _ := r.tryLower(statement.Sides[0])
		out.words, out.formulas = append(out.words, nil), append(out.formulas, &formula{Statement: statement, subject: subject})
	}
	return out
}

var numberWords = map[string]string{"zero": "0", "one": "1"}

func (s sentence) text() string { return strings.Join(slices.Concat(s.words...), " ") }

// upTo returns the words before a formula.
func (s sentence) upTo(i int) string { return strings.Join(slices.Concat(s.words[:i+1]...), " ") }

// quoted returns the sentence with its formulas as the note has them.
func (r *reader) quoted(s sentence) string {
	var parts []string
	for i, words := range s.words {
		if parts = append(parts, words...); i < len(s.formulas) {
			if at := s.formulas[i].Span; !s.Shared && !at.IsZero() {
				parts = append(parts, "$"+r.doc.Text[at.Start:at.End]+"$")
			} else {
				parts = append(parts, s.formulas[i].Sides[0].String())
			}
		}
	}
	text := strings.NewReplacer(" ,", ",", " ;", ";", " :", ":", " ?", "?", "( ", "(", " )", ")").Replace(strings.Join(parts, " "))
	if stem, ok := strings.CutSuffix(text, ";"); ok {
		return stem + "."
	}
	return text
}

func (r *reader) refuseSentence(s sentence, format string, args ...any) {
	fail("cannot use %s: "+format, append([]any{excerpt(r.quoted(s))}, args...)...)
}

// read takes in one sentence.
func (r *reader) read(whole prose.Sentence) {
	if whole.Heads(note.Heading) && !whole.HasFormula() {
		return
	}
	s := r.cut(whole)
	if r.worked {
		r.readLaterLaws(s)
		return
	}
	if s.IsDirective() && says(s.text(), "let|assume") == "" {
		return
	}
	before, asked := len(r.laws), len(r.asked)
	r.readLawsInWords(s)
	r.describe(s, r.laws[before:])
	r.noteNouns(s)
	for i, f := range s.formulas {
		if !f.used {
			r.state(s, i)
		}
	}
	r.readRoles(s)
	asks := r.readRequest(s, len(r.asked) > asked)
	r.readWords(s, r.laws[before:])
	if text := r.quoted(s); len(s.formulas) == 0 && !asks && strings.HasSuffix(text, ".") && strings.Count(text, " ") > 2 {
		r.Remarks = append(r.Remarks, text)
		if word := strangerIn(s.words[0]); len(r.laws) > 0 && word != "" && r.afterthought == "" {
			r.afterthought = fmt.Sprintf("cannot use %s: it follows the distributions and may change them, and “%s” is not understood; "+
				"state it as a formula or, if it only describes the model, put it before them", excerpt(text), word)
		}
	}
}

// readLaterLaws reads a sentence of the note's own working, in which only a new variable can still add to the model.
func (r *reader) readLaterLaws(s sentence) {
	for i, f := range s.formulas {
		if len(f.Signs) == 0 {
			continue
		}
		isNew := f.subject != nil && !slices.ContainsFunc(expr.Free(drawnIn(f.subject)...), func(name string) bool { return r.lawOf(name) != nil || r.isDefined(name) })
		if f.Signs[0].Kind == tex.Distributed && isNew {
			r.state(s, i)
		} else {
			r.noteWorking(f.Span)
		}
	}
}

func (r *reader) isDefined(name string) bool {
	return slices.ContainsFunc(r.definitions, func(d relation) bool { return d.left.Name == name })
}

func (r *reader) noteWorking(at source.Span) {
	if line := r.line(at); !slices.Contains(r.Working, line) {
		r.Working = append(r.Working, line)
	}
}

// isComplete reports whether the note has given both a prior and something that depends on its variable.
func (r *reader) isComplete() bool {
	return slices.ContainsFunc(r.laws, func(l *law) bool {
		return r.uses(l.Of.Name) > 0 && !isNoiseLetter(l.Of)
	})
}

// describe records what the words say of shapes and traits, beside the laws that they give.
func (r *reader) describe(s sentence, laws []*law) {
	glance := func(t prose.Token) *cue.Math {
		m := &cue.Math{Display: t.Display, Span: t.Statement.Span, Relates: len(t.Statement.Signs) > 0}
		m.Declares = m.Relates && slices.Contains([]tex.SignKind{tex.In, tex.Greater, tex.GreaterEq}, t.Statement.Signs[0].Kind)
		m.Subject, _ = r.tryLower(t.Statement.Sides[0])
		return m
	}
	for _, d := range cue.Read(s.CueTokens(glance)).Descriptions {
		for _, subject := range d.Subjects {
			if d.Traits.Has(expr.Arbitrary) {
				// "Let Σ be any covariance" ends a special case.
				r.definitions = slices.DeleteFunc(r.definitions, func(def relation) bool { return expr.Equal(def.left, subject) && def.right.IsConstant() })
			}
			if d.Qualities.Has(lexicon.IdentityMatrix) && subject.Op == expr.Sym {
				r.definitions = append(r.definitions, relation{subject, expr.New(expr.Identity), "=", d.Source})
			}
			// "The number of heads" is a count, which may be zero or a vector. Its law says so.
			if d.Traits &^= expr.Arbitrary; d.Traits.Has(expr.Integer) {
				d.Traits, d.Kind = 0, expr.AnyKind
				if says(s.text(), "integer*|whole number*") != "" {
					d.Traits = expr.Integer
				}
			}
			// In "θ is normal with variance 2" it is the parameter that is positive.
			if says(s.text(), "positive|negative|nonnegative") == "" && slices.ContainsFunc(laws, func(l *law) bool { return l.Gives(subject.Name) }) {
				d.Traits &^= expr.Positive | expr.NonNegative | expr.Definite
			}
			r.declare(subject, d.Symbol, d.Source)
		}
	}
	for i, f := range s.formulas {
		if !f.isAlone() && (len(f.Signs) == 0 || f.Signs[0].Kind != tex.In) {
			continue
		}
		before, after := strings.Join(s.words[i][max(0, len(s.words[i])-3):], " "), strings.Join(s.words[i+1][:min(2, len(s.words[i+1]))], " ")
		for _, name := range expr.Names(f.subject) {
			if says(before, "known|observe|observed") != "" && says(before, "not|unknown") == "" || says(after, "known|observed|fixed") != "" && says(after, "not|with|and") == "" {
				r.known = append(r.known, expr.NameOf(name))
			}
		}
	}
}

func (r *reader) declare(subject *expr.Expr, more expr.Symbol, at source.Span) {
	for _, e := range r.expanded(expr.Names(subject)) {
		name := expr.NameOf(e)
		symbol := r.stated[name]
		symbol.Kind, symbol.Traits = cmp.Or(more.Kind, symbol.Kind), symbol.Traits|more.Traits
		symbol.Shape = expr.Shape{Rows: cmp.Or(more.Shape.Rows, symbol.Shape.Rows), Cols: cmp.Or(more.Shape.Cols, symbol.Shape.Cols)}
		if r.stated[name] = symbol; more.Traits != 0 || r.said[name].IsZero() {
			r.said[name] = at
		}
	}
}

// expanded replaces each list by the names in it.
func (r *reader) expanded(items []*expr.Expr) (out []*expr.Expr) {
	for _, e := range items {
		if l, ok := r.listOf(e); ok {
			for _, name := range l.names {
				out = append(out, r.lower(tex.RowOf([]*tex.Node{name})))
			}
		} else {
			out = append(out, e)
		}
	}
	return out
}

// readWords refuses a sentence whose words change the model, and takes in those that settle a convention.
func (r *reader) readWords(s sentence, laws []*law) {
	text := s.text()
	for phrase := says(text, harmless); phrase != ""; phrase = says(text, harmless) {
		text = strings.Replace(strings.ToLower(text), phrase, "", 1)
	}
	for _, row := range restrictions {
		if phrase := says(text, row.phrases); phrase != "" {
			r.refuseSentence(s, "it says “%s”, and %s", phrase, row.reason)
		}
	}
	if phrase := says(text, unlisted); phrase != "" && !slices.ContainsFunc(laws, func(l *law) bool { return l.Law == nil }) {
		r.refuseSentence(s, "it says “%s”, and that distribution is not in the table of families; state its density as a formula", phrase)
	}
	hasCovariance := slices.ContainsFunc(laws, func(l *law) bool { return l.Is(model.Normal) && l.Law.Args[1].Any(isMatrixLike) })
	if phrase := says(text, correlation); phrase != "" && !hasCovariance {
		r.refuseSentence(s, "it says “%s”, and no covariance matrix says how; state one joint distribution", phrase)
	}
	for word := range strings.FieldsSeq(label.ReplaceAllString(text, "")) {
		if numeral.MatchString(word) {
			r.numerals = append(r.numerals, spokenNumber{word, s})
		}
	}
	r.failures = r.failures || says(text, "failure*|tails before|misses before") != ""
	for _, row := range conventions {
		// "With mean m and precision τ" speaks of one law only.
		states := func(words []string) bool { return says(strings.Join(words, " "), row.phrases) != "" }
		if slices.ContainsFunc(s.words, states) && (row.family != model.Gamma || says(text, "inverse") == "") {
			r.spread[row.family] = row.role
		}
	}
	if named, _, _ := familyIn(slices.Concat(s.words...)); named.family != nil && says(text, flatPrior+"|approximation|exponential famil*") == "" {
		r.named[named.family] = r.quoted(s)
	}
	if says(text, flatPrior) != "" {
		for _, f := range s.formulas {
			if f.isAlone() && !f.used {
				r.flat = append(r.flat, expr.Names(f.subject)...)
			}
		}
	}
}

// A spokenNumber stands in the words of a sentence.
type spokenNumber struct {
	text string
	in   sentence
}

// accountForNumerals refuses a number in words, unless it repeats a count or a value that a formula gives.
func (r *reader) accountForNumerals() {
	var given []string
	for _, p := range r.plates {
		given = append(given, show(p.Last))
	}
	for _, d := range r.definitions {
		given = append(given, show(d.right))
	}
	for _, l := range r.laws {
		if l.Is(model.Binomial) || l.Is(model.Multinomial) {
			given = append(given, show(l.Law.Args[0]))
		}
	}
	for _, n := range r.numerals {
		if !slices.Contains(given, n.text) {
			r.refuseSentence(n.in, "the number %s stands in no formula; give it to a symbol, as in $N = %s$", n.text, n.text)
		}
	}
}

// parseUnknown reads what the caller asks for, in the note's macros.
func (r *reader) parseUnknown(unknown string) *tex.Statement {
	if unknown = strings.Trim(unknown, "$ "); unknown == "" {
		return nil
	}
	f := tex.Parse(unknown, 0, cmp.Or(r.doc.Macros, tex.NewMacros()))
	if len(f.Statements) != 1 || len(f.Statements[0].Signs) > 0 || f.Fault() != nil {
		fail(`the unknown must be a symbol, a list of symbols or a density such as p(a \mid y), which %s is not`, unknown)
	}
	return &f.Statements[0]
}
