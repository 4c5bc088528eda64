package lexicon

import (
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
)

// Adjectives says what a symbol is, its sizes aside, in words that a directive reads back: "a positive definite matrix".
func Adjectives(s expr.Symbol) string {
	if s.Kind == expr.Scalar && s.Traits.Has(expr.Definite) {
		s.Traits = s.Traits&expr.Integer | expr.Positive
	}
	var implied expr.Traits
	for _, p := range Properties {
		if p.Own != 0 && s.Traits.Has(p.Own) {
			implied |= p.Traits &^ p.Own
		}
	}
	var words []string
	for _, p := range Properties {
		if p.Own != 0 && (s.Traits &^ implied).Has(p.Own) {
			words = append(words, p.Adjective)
		}
	}
	noun := map[expr.Kind]string{expr.Scalar: "scalar", expr.Vector: "vector", expr.Matrix: "matrix"}[s.Kind]
	switch {
	case s.Traits.Has(expr.Integer) && s.Kind <= expr.Scalar:
		noun = "whole number"
	case noun == "" && len(words) == 0:
		return "arbitrary"
	case noun == "":
		return strings.Join(words, " ")
	}
	text := strings.Join(append(words, noun), " ")
	if strings.ContainsAny(text[:1], "aeio") || strings.HasPrefix(text, "up") {
		return "an " + text
	}
	return "a " + text
}

// Describe is Adjectives with the sizes: "a positive definite matrix of size d×d".
func Describe(s expr.Symbol) string {
	switch {
	case s.Shape.Rows == nil || s.Kind == expr.Scalar:
		return Adjectives(s)
	case s.Kind == expr.Vector:
		return Adjectives(s) + " of length " + expr.Unicode(s.Shape.Rows)
	}
	return Adjectives(s) + " of size " + expr.SizeText(s.Shape.Rows) + "×" + expr.SizeText(s.Shape.Cols)
}
