package cue

import (
	"slices"
	"strings"
	"testing"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
)

// sentence cuts text at spaces. $A is a symbol, $A= an inline equation, and $$A= a displayed one.
func sentence(text string) (tokens []Token) {
	for word := range strings.FieldsSeq(text) {
		if word[0] != '$' {
			tokens = append(tokens, Token{Word: word})
			continue
		}
		subject := expr.Name(strings.Trim(word, "$="))
		tokens = append(tokens, Token{Math: &Math{Subject: subject, Relates: strings.HasSuffix(word, "="), Display: strings.HasPrefix(word, "$$")}})
	}
	return tokens
}

// A phrase fails here if a longer one hides it, or another row gives it a different mood, kind or pointer.
func TestEachPhraseHasTheEffectOfItsRow(t *testing.T) {
	for _, row := range lexicon.Rows() {
		for phrase := range strings.SplitSeq(row.Phrases, "|") {
			for _, text := range []string{phrase, strings.ToUpper(phrase)} {
				marks := mark(sentence("zebra " + text + " zebra"))
				if len(marks) != 3 || marks[0].known || !marks[1].known {
					t.Errorf("%q is not read as one phrase", text)
					continue
				}
				want := row.Effect
				if want.Add(marks[1].Effect); want != marks[1].Effect {
					t.Errorf("%q has the effect %+v, which lacks %+v", text, marks[1].Effect, row.Effect)
				}
			}
		}
	}
}

func TestMoods(t *testing.T) {
	for text, want := range map[string][]lexicon.Mood{
		"the loss is $$L=":                           {lexicon.Stated},
		"If $a= then $b=":                            {lexicon.Supposed, lexicon.Concluded},
		"If $a= and $b=":                             {lexicon.Supposed, lexicon.Supposed},
		"If $a= , $$b=":                              {lexicon.Supposed, lexicon.Stated},
		"Put $a= , so $b=":                           {lexicon.Chosen, lexicon.Concluded},
		"Let $a= with $b=":                           {lexicon.Chosen, lexicon.Chosen},
		"$$a= where $b=":                             {lexicon.Stated, lexicon.Explained},
		"Define the very long awaited loss $$L=":     {lexicon.Defined},
		"minimise it subject to $a=":                 {lexicon.Required},
		"so that $a=":                                {lexicon.Required},
		"so $a=":                                     {lexicon.Concluded},
		"Taking $a= gives $$b=":                      {lexicon.Chosen, lexicon.Concluded},
		"Taking square roots , $$b=":                 {lexicon.Stated},
		"take logs : $$b=":                           {lexicon.Concluded},
		"for small $a=":                              {lexicon.Supposed},
		"For two scalars the product is $$a=":        {lexicon.Stated},
		"For $a= the loss is $$b=":                   {lexicon.Supposed, lexicon.Stated},
		"We need its determinant , and that is $$a=": {lexicon.Stated},
		"We need its inverse to be $$a=":             {lexicon.Required},
		"We shall need the moment $$a=":              {lexicon.Stated},
		"Verify that $a=":                            {lexicon.Concluded},
		"for reasons explained much earlier $$a=":    {lexicon.Stated},
	} {
		tokens := sentence(text)
		var got []lexicon.Mood
		for i, mood := range Read(tokens).Moods {
			if tokens[i].Math != nil {
				got = append(got, mood)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestDescriptions(t *testing.T) {
	const symmetric = expr.Square | expr.Symmetric
	type said struct {
		Kind      expr.Kind
		Traits    expr.Traits
		Qualities lexicon.Quality
	}
	for text, want := range map[string]said{
		"$A is symmetric":                              {expr.Matrix, symmetric, 0},
		"$A is not symmetric":                          {},
		"$A is not symmetric , and is invertible":      {expr.Matrix, expr.Square | expr.Invertible, 0},
		"a symmetric matrix $A":                        {expr.Matrix, symmetric, 0},
		"Let $B and $A be symmetric matrices":          {expr.Matrix, symmetric, 0},
		"$B is symmetric and $A is a vector":           {expr.Vector, 0, 0},
		"$A is positive":                               {0, expr.Positive, 0},
		"$A is positive definite":                      {expr.Matrix, symmetric | expr.Definite, 0},
		"the trace of $A is positive":                  {},
		"the columns of $A are orthonormal":            {0, expr.Orthonormal, 0},
		"$A is a matrix of column vectors":             {expr.Matrix, 0, 0},
		"$A is lower triangular , diagonal positive":   {expr.Matrix, expr.Square | expr.LowerTriangular | expr.Positive, 0},
		"$A is a matrix with nonzero diagonal":         {expr.Matrix, 0, 0},
		"$A is real":                                   {expr.Scalar, 0, 0},
		"$A is a real function":                        {0, 0, lexicon.Function},
		"$A is an orthogonal matrix":                   {expr.Matrix, expr.Square | expr.Orthonormal, 0},
		"let $B be a scalar , $A the symmetric matrix": {expr.Matrix, expr.Square | expr.Symmetric, 0},
		"$A is orthogonal":                             {0, expr.Square | expr.Orthonormal, 0},
		"$A and $B are orthogonal":                     {0, 0, lexicon.Tied},
		"$A is centered":                               {0, 0, lexicon.Centred},
		"$A is standardized":                           {0, 0, lexicon.Tied},
		"$B is independent of $A":                      {0, 0, lexicon.Independent},
		"for any $A":                                   {0, expr.Arbitrary, 0},
		"matrices $A and $B , and both are diagonal":   {expr.Matrix, symmetric | expr.Diagonal, 0},
	} {
		var got said
		for _, d := range Read(sentence(text)).Descriptions {
			if slices.ContainsFunc(d.Subjects, func(e *expr.Expr) bool { return e.Name == "A" }) {
				got = said{max(got.Kind, d.Kind), got.Traits | d.Traits, got.Qualities | d.Qualities}
			}
		}
		if got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestPointersAndTopics(t *testing.T) {
	f := Read(sentence("In case 2 , dropping terms that do not depend on $m and $s gives $$L="))
	if !slices.Equal(f.Cases, []string{"2"}) || !slices.Equal(f.Wrt, []string{"m", "s"}) || f.Topics != lexicon.Loose || !f.Continues[len(f.Continues)-1] {
		t.Errorf("got %+v", f)
	}
	f = Read(sentence("In 2 terms $m and $s $$L="))
	if f.Cases != nil || f.Wrt != nil || f.Topics != 0 || slices.Contains(f.Continues, true) {
		t.Errorf("with no cues, got %+v", f)
	}
	if d := Read(sentence("$x has mean $m and variance $v")).Descriptions[0]; d.Mean.String() != "m" || d.Spread.String() != "v" {
		t.Errorf("got mean %v and spread %v, want m and v", d.Mean, d.Spread)
	}
}
