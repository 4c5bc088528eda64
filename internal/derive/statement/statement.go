// Package statement reads a model from a note. Each sentence and formula is used, or named in a refusal.
//
// It goes one way: the formulas are respelled (spell.go), their indices found (plate.go), each sentence is read for what it
// states (sentence.go, law.go, words.go), definitions are written into the factors (define.go), the question is settled
// (question.go), and every symbol is given a shape and a range (kind.go, size.go, range.go).
package statement

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/prose"
	"github.com/mathvet/mathvet/internal/source"
)

// The limits keep a derivation within what can be verified, and read.
const (
	maxFactors  = 13
	maxNodes    = 200
	maxFormulas = 2000
)

// A reader holds what the note has stated so far.
type reader struct {
	*model.Model
	doc        *note.Document
	vocabulary *lower.Vocabulary
	context    lower.Context
	// calls and lists hold what each placeholder stands for.
	calls map[string]call
	lists map[string]list
	// plates holds the range of each index.
	plates hand.Plates

	laws        []*law
	definitions []relation
	bounds      []relation
	// aliases gives the list that a name such as 𝒟 stands for.
	aliases map[string][]*expr.Expr
	// stated holds the declared shapes and traits, and said where each was declared.
	stated map[string]expr.Symbol
	said   map[string]source.Span
	asked  []asked
	// mentions holds the formulas that stand alone, and independent those that say x ⊥ y.
	mentions, independent []relation
	numerals              []spokenNumber
	// known names the symbols that the prose calls known, and flat holds those in a sentence about a flat prior.
	known []string
	flat  []*expr.Expr
	// spread says how each family's last parameter is meant throughout.
	spread map[*model.Family]role
	// called holds the roles that the words give to parameters.
	called []calling
	// nouns holds the symbols that each word has stood before.
	nouns map[string][]*expr.Expr
	// named holds the families that the prose names, each with its sentence.
	named map[*model.Family]string
	// afterthought is the refusal of a sentence that follows the laws, which stands unless the note goes on to working of its own.
	afterthought string
	// failures is set if the words say that a geometric variable counts failures.
	failures bool
	// worked is set once the note has gone on from its model to working of its own.
	worked bool
}

// A relation is a formula with its place. Right is nil if it has no sign.
type relation struct {
	left, right *expr.Expr
	sign        string
	at          source.Span
}

// A refusal unwinds the reading.
type refusal struct{ error }

// Read returns the model that a note states. The unknown, in TeX, is "" or some symbols or a density, and replaces the note's own question.
func Read(doc *note.Document, settings config.Settings, unknown string) (m *model.Model, err error) {
	if problems := slices.Concat(doc.Problems, doc.Unread); len(problems) > 0 {
		return nil, fmt.Errorf("line %d: %s", doc.Position(problems[0].Span.Start).Line, problems[0].Message)
	}
	defer func() {
		if failure := recover(); failure != nil {
			refused, ok := failure.(refusal)
			if !ok {
				refused.error = fmt.Errorf("mathvet bug: %v", failure)
			}
			m, err = nil, refused.error
		}
	}()
	r := &reader{
		Model: &model.Model{Title: titleOf(doc), Symbols: hand.Symbols{}, Ranges: map[string]model.Range{}, Letter: "p"}, doc: doc,
		calls: map[string]call{}, lists: map[string]list{}, aliases: map[string][]*expr.Expr{}, stated: map[string]expr.Symbol{},
		said: map[string]source.Span{}, spread: map[*model.Family]role{}, named: map[*model.Family]string{}, nouns: map[string][]*expr.Expr{},
	}
	r.spread[model.Normal] = map[config.Normal]role{config.Precision: precision, config.Deviation: deviation}[settings.Conventions.Normal]
	sentences := prose.Split(doc, settings.Notation).Sentences
	override := r.parseUnknown(unknown)
	r.survey(sentences, override, settings.Conventions.Prime)
	for _, s := range sentences {
		r.read(s)
	}
	r.accountForNumerals()
	if len(r.laws) == 0 {
		fail(`the note states no distribution; write one as in $x \sim \mathcal{N}(\mu, \Sigma)$`)
	}
	if r.afterthought != "" && !r.worked {
		fail("%s", r.afterthought)
	}
	r.accountForMentions()
	r.applyConventions()
	r.joinCases()
	r.override(override)
	r.applyDefinitions()
	r.narrowToOneMember()
	r.settleNames()
	r.findVariables()
	r.ask()
	r.inferShapes()
	r.inferRanges()
	r.accountForTheRest()
	return r.Model, nil
}

func fail(format string, args ...any) { panic(refusal{fmt.Errorf(format, args...)}) }

// refuse names the stretch of the note that cannot be used.
func (r *reader) refuse(at source.Span, format string, args ...any) {
	reason := fmt.Sprintf(format, args...)
	if at.IsZero() || at.End > len(r.doc.Text) || at.Start < 0 {
		panic(refusal{errors.New(reason)})
	}
	fail("line %d: cannot use %s: %s", r.line(at), excerpt(r.doc.Text[at.Start:at.End]), reason)
}

func (r *reader) line(at source.Span) int { return r.doc.Position(min(at.Start, len(r.doc.Text))).Line }

func excerpt(text string) string {
	const longest = 160
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > longest {
		runes = append(runes[:longest], '…')
	}
	return "“" + string(runes) + "”"
}

// chrome holds the lines that a browser copies along with a page.
var chrome = []string{"skip to main content", "skip to content", "skip navigation", "back to top", "contents", "table of contents", "on this page",
	"menu", "navigation", "search", "home", "answer", "solution", "prerequisites"}

// titleOf returns the first heading that is the author's own, if it comes before the mathematics.
func titleOf(doc *note.Document) string {
	for _, b := range doc.Blocks {
		if slices.ContainsFunc(b.Parts, note.Part.IsFormula) {
			break
		}
		if b.Kind == note.Heading && len(b.Parts) == 1 && b.Parts[0].Kind == note.Prose {
			if title := strings.Join(strings.Fields(b.Parts[0].Text), " "); !slices.Contains(chrome, strings.ToLower(title)) {
				return title
			}
		}
	}
	return ""
}

// each applies change to every expression that has been read.
func (r *reader) each(change func(*expr.Expr) *expr.Expr) {
	for _, l := range r.laws {
		l.Factor = l.Map(change)
		l.given = change(expr.New(expr.Tuple, l.given...)).Args
	}
	for _, relations := range [][]relation{r.definitions, r.bounds, r.independent} {
		for i, rel := range relations {
			if relations[i].left = change(rel.left); rel.right != nil {
				relations[i].right = change(rel.right)
			}
		}
	}
	for i, a := range r.asked {
		r.asked[i].of, r.asked[i].given = change(expr.New(expr.Tuple, a.of...)).Args, change(expr.New(expr.Tuple, a.given...)).Args
	}
	for name, list := range r.aliases {
		r.aliases[name] = change(expr.New(expr.Tuple, list...)).Args
	}
}

// all returns every law in one expression.
func (r *reader) all() *expr.Expr {
	all := expr.New(expr.Tuple)
	for _, l := range r.laws {
		all.Args = append(all.Args, l.Whole())
		if l.Law == nil {
			all.Args = append(all.Args, l.Of)
		}
	}
	return all
}

// lawOf returns the first law that gives a name its distribution, or nil.
func (r *reader) lawOf(name string) *law {
	if i := slices.IndexFunc(r.laws, func(l *law) bool { return l.Gives(name) }); i >= 0 {
		return r.laws[i]
	}
	return nil
}

// uses counts the laws and definitions that depend on a name.
func (r *reader) uses(name string) (count int) {
	for _, l := range r.laws {
		if !l.Gives(name) && l.Mentions(name) {
			count++
		}
	}
	for _, d := range r.definitions {
		if d.right.Mentions(name) {
			count++
		}
	}
	return count
}

func show(e *expr.Expr) string { return expr.Unicode(e) }
