package reading

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/fact"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/prose"
	"github.com/mathvet/mathvet/internal/reading/step"
)

// classify takes in what a sentence says of the class of a function: "f is μ-strongly convex and L-smooth".
func (r *reader) classify(s prose.Sentence) {
	words := make([]string, len(s.Tokens))
	for i, t := range s.Tokens {
		words[i] = strings.ToLower(strings.Trim(t.Word, "-"))
	}
	var constants []int
	for i := range s.Tokens {
		row, length := lexicon.ClassAt(words, i)
		if row == nil {
			continue
		}
		var constant *expr.Expr
		if at := constantOf(s.Tokens, words, i, length); row.Bound != nil && at >= 0 {
			constant, constants = r.glance(s.Tokens[at]).Subject, append(constants, at)
		}
		if subject, name := r.functionNear(s.Tokens, i, constants); name != "" && (constant != nil || row.Form != claim.AnyForm) {
			r.addClass(name, row, constant, fact.Origin{Place: r.Place, At: s.Tokens[subject].Statement.Span})
		}
	}
}

// constantOf returns the place of the L of "L-smooth" or "smooth with constant L", or −1.
func constantOf(tokens []prose.Token, words []string, start, length int) int {
	isLone := func(i int) bool {
		return 0 <= i && i < len(tokens) && tokens[i].Statement != nil && !tokens[i].Display && (len(tokens[i].Statement.Signs) == 0 || i > start)
	}
	if isLone(start - 1) {
		return start - 1
	}
	for i := start + length; i < min(len(words), start+length+4); i++ {
		if slices.Contains(lexicon.ConstantNouns, words[i]) && isLone(i+1) {
			return i + 1
		}
	}
	return -1
}

// functionNear returns the place and name of the function that an adjective describes: the one right after it, or else the last before.
func (r *reader) functionNear(tokens []prose.Token, adjective int, constants []int) (int, string) {
	nameAt := func(i int) string {
		if tokens[i].Statement == nil || tokens[i].Display || slices.Contains(constants, i) {
			return ""
		}
		subject := r.glance(tokens[i]).Subject
		if subject == nil || !subject.Named() || len(tokens[i].Statement.Signs) > 0 || !r.vocabulary.IsCalled(subject.Name) {
			return ""
		}
		return subject.Name
	}
	for i := adjective + 1; i < min(len(tokens), adjective+4) && !slices.Contains([]string{",", ";", "and", "then", "if", "with"}, tokens[i].Word); i++ {
		if name := nameAt(i); name != "" {
			return i, name
		}
	}
	for i := adjective - 1; i >= 0; i-- {
		if name := nameAt(i); name != "" {
			return i, name
		}
	}
	return 0, ""
}

// addClass adds to what the same passage has said of a function, and replaces what any other has.
func (r *reader) addClass(name string, row *lexicon.FunctionClass, constant *expr.Expr, origin fact.Origin) {
	r.Notation.Functions[name] = r.Notation.Functions[name] || constant != nil
	c, said := claim.Class{Name: name}, expr.UnicodeName(name)+" is "
	classes := slices.DeleteFunc(slices.Clone(r.classes), func(old step.Class) bool {
		if old.Name == name && old.Passage == origin.Passage && (row.Form == claim.AnyForm || old.Form == claim.AnyForm || old.Form == row.Form) {
			c, said = old.Class, old.Text+", and "
		}
		return old.Name == name
	})
	if c.Form = max(c.Form, row.Form); constant != nil {
		*row.Bound(&c), said = constant, said+expr.Unicode(constant)+"-"
	}
	r.classes = append(classes, step.Class{Class: c, Sense: &fact.Sense{Origin: origin, Text: said + row.Adjective}})
}
