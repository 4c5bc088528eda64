package reading

import (
	"maps"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/prose"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/tex"
)

// notation holds what the settings or the prose have settled about how the note is written.
type notation struct {
	step.Conventions
	spelling lower.Conventions
	// primeSection is the section whose prose said what a prime means.
	primeSection int
	// baseTwoSection is one more than the section that took logarithms to base two, or 0.
	baseTwoSection int
}

func notationOf(settings config.Settings) notation {
	c := settings.Conventions
	return notation{Conventions: step.Conventions{Normal: c.Normal, Layout: c.Layout, Labels: map[string]int{}}, spelling: lower.Conventions{Prime: c.Prime}}
}

// survey takes in what a section says anywhere of its notation, and returns its statements.
func (n *notation) survey(sentences []prose.Sentence) (statements []tex.Statement, spelling lower.Conventions) {
	var topics lexicon.Topic
	for _, s := range sentences {
		topics |= cue.Topics(s.CueTokens(nil))
		for i, t := range s.Tokens {
			if t.Statement == nil {
				continue
			}
			statements = append(statements, *t.Statement)
			n.surveyLabel(*t.Statement)
			phrase := prose.Sentence{Tokens: s.Tokens[max(0, i-3) : i+1]}
			if len(t.Statement.Signs) == 0 && i > 0 && s.Tokens[i-1].Word != "" && cue.Topics(phrase.CueTokens(nil)).Has(lexicon.DropsSubscript) {
				n.spelling.Dropped = append(n.spelling.Dropped, t.Statement.Sides[0].String())
			}
		}
	}
	for topic, flag := range map[lexicon.Topic]*bool{
		lexicon.Complex: &n.spelling.Complex, lexicon.Convolution: &n.spelling.Convolves, lexicon.Chance: &n.spelling.Random,
		lexicon.OtherNorm: &n.spelling.OtherNorm, lexicon.Bits: &n.Bits, lexicon.Summation: &n.Summed,
	} {
		*flag = *flag || topics.Has(topic)
	}
	return statements, n.spelling
}

// labelSets maps the members of each set of labels to the lower of them.
var (
	labelSets = map[string]int{"-1,1": -1, "1,-1": -1, `\pm1`: -1, "0,1": 0, "1,0": 0}
	setMarkup = strings.NewReplacer(`\{`, "", `\}`, "", "{", "", "}", "", "+", "", " ", "")
)

// surveyLabel notes a letter that is put in one of labelSets. yᵢ ∈ {0, 1} speaks for y with any subscript.
func (n *notation) surveyLabel(s tex.Statement) {
	if len(s.Signs) != 1 || s.Sides[0] == nil || s.Sides[1] == nil || len(s.Sides[0].Args) != 1 || s.Sides[1].Span.End-s.Sides[1].Span.Start > maxSubject {
		return
	}
	members, sign := setMarkup.Replace(s.Sides[1].String()), s.Signs[0].Kind
	if lower, ok := labelSets[members]; ok && (sign == tex.In || sign == tex.Equals && members == `\pm1`) {
		n.Labels = maps.Clone(n.Labels)
		n.Labels[s.Sides[0].Args[0].Base().Text] = lower
	}
}

// adopt takes over the conventions that a sentence announces.
func (n *notation) adopt(topics lexicon.Topic, section int, context *lower.Context) {
	switch {
	case topics.Has(lexicon.PrimeTransposes):
		context.Prime, n.primeSection = config.PrimeTranspose, section
	case topics.Has(lexicon.PrimeDifferentiates):
		context.Prime, n.primeSection = config.PrimeDerivative, section
	case n.primeSection != section:
		context.Prime = ""
	}
	if topics.Has(lexicon.BaseTwo) {
		n.baseTwoSection = section + 1
	}
	context.BaseTwo = n.baseTwoSection == section+1
	switch topics & (lexicon.RowGradients | lexicon.ColumnGradients) {
	case lexicon.RowGradients:
		n.Layout, n.LayoutSection = config.Numerator, section+1
	case lexicon.ColumnGradients:
		n.Layout, n.LayoutSection = config.Denominator, section+1
	}
	if topics.Has(lexicon.GammaByScale | lexicon.GammaByRate) {
		n.ByScale, n.RateStated = !topics.Has(lexicon.GammaByRate), true
	}
	if topics.Has(lexicon.NormalByPrecision) {
		n.Normal = config.Precision
	}
}

// byConvention rewrites each distribution so that its second parameter is the variance of a normal, or the rate of a gamma.
func (n *notation) byConvention(e *expr.Expr) *expr.Expr {
	if n.ByScale {
		e = claim.Respread(e, "gamma", func(scale *expr.Expr) *expr.Expr { return expr.New(expr.Div, expr.Int(1), scale) })
	}
	switch n.Normal {
	case config.Precision:
		return claim.Respread(e, "normal", func(precision *expr.Expr) *expr.Expr { return expr.New(expr.Inverse, precision) })
	case config.Deviation:
		return claim.Respread(e, "normal", func(deviation *expr.Expr) *expr.Expr { return expr.New(expr.Pow, deviation, expr.Int(2)) })
	}
	return e
}
