package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/handout"
	"github.com/mathvet/mathvet/internal/derive/infer"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/judge"
)

// A writer builds a handout from the steps of its work.
type writer struct {
	*infer.Work
	Options
	*handout.Handout
	question model.Question
	results  Results
	// steps counts the numbered sections, and told the steps of the work that have been written.
	steps, told int
	// err is the first failure; later steps are then not judged. With trusting, none is.
	err      error
	trusting bool
	// main is the last update of the posterior, and corrected its law in the correction form, if it has one.
	main      *infer.Update
	corrected *expr.Expr
	// extras holds the evidence and the predictive distribution, which a special case restates.
	extras []handout.Chain
	// explained holds the families whose convention has been stated.
	explained []*model.Family
}

func (w *writer) open(heading string, formulas ...*expr.Expr) {
	w.Sections = append(w.Sections, handout.Section{Heading: handout.Prose{Text: heading, Formulas: formulas}})
}

func (w *writer) step(heading string, formulas ...*expr.Expr) {
	w.steps++
	w.open("Step "+strconv.Itoa(w.steps)+": "+heading, formulas...)
}

func (w *writer) add(b handout.Block) {
	last := &w.Sections[len(w.Sections)-1]
	last.Blocks = append(last.Blocks, b)
}

func (w *writer) say(text string, formulas ...*expr.Expr) {
	w.add(handout.Block{Prose: handout.Prose{Text: strings.TrimSpace(text), Formulas: formulas}})
}

func (w *writer) show(chains ...handout.Chain) { w.add(handout.Block{Chains: chains}) }

func (w *writer) box(chains ...handout.Chain) { w.add(handout.Block{Chains: chains, Boxed: true}) }

func (w *writer) fail(format string, args ...any) {
	if w.err == nil {
		w.err = fmt.Errorf(format, args...)
	}
}

// problem returns a claim about the model, with the definitions and bounds that it needs.
func (w *writer) problem(left, right *expr.Expr, relation claim.Relation) claim.Problem {
	left, right = w.WrittenOut(left), w.WrittenOut(right)
	p := claim.Problem{Left: left, Right: right, Relation: relation, Hypotheses: w.Hypotheses(tuple(left, right)), Symbols: hand.Symbols{}}
	for names := p.Free(); len(names) > 0; names = names[1:] {
		if _, seen := p.Symbols[names[0]]; !seen {
			symbol := w.Symbols[names[0]]
			if p.Symbols[names[0]] = symbol; symbol.Shape.Rows != nil {
				names = append(names, expr.Free(symbol.Shape.Rows, symbol.Shape.Cols)...)
			}
		}
	}
	// The sizes of I and 0, and the variables of sums, are in no symbol's shape.
	tuple(left, right).Walk(func(e *expr.Expr) bool {
		for _, part := range []*expr.Expr{e.Var, e.Shape.Rows, e.Shape.Cols} {
			if part != nil {
				for _, name := range expr.Free(part) {
					p.Symbols[name] = w.Symbols[name]
				}
			}
		}
		return true
	})
	return p
}

// verify requires that each form equal the one before it.
func (w *writer) verify(forms ...*expr.Expr) { w.relate(claim.Equal, nil, forms) }

// verifyIn is verify up to a constant, as the variables move.
func (w *writer) verifyIn(variables []string, forms ...*expr.Expr) {
	w.relate(claim.UpToConstant, variables, forms)
}

func (w *writer) relate(relation claim.Relation, variables []string, forms []*expr.Expr) {
	for i := 1; i < len(forms) && w.err == nil && !w.trusting; i++ {
		if expr.Equal(forms[i-1], forms[i]) {
			continue
		}
		p := w.problem(forms[i-1], forms[i], relation)
		p.Wrt = variables
		if r := judge.Test(p); r.Outcome < judge.Holds {
			w.fail("cannot verify the step to %s: %s", expr.Unicode(forms[i]), cmp.Or(r.Reason, "it fails on a random instance, which is a bug in mathvet"))
		}
	}
}

func equals(right *expr.Expr) handout.Link {
	return handout.Link{Sign: "=", Right: right, Result: true}
}

// stated is a link that sets a step up, and so is printed even among gaps.
func stated(right *expr.Expr) handout.Link { return handout.Link{Sign: "=", Right: right} }

func proportional(right *expr.Expr) handout.Link {
	return handout.Link{Sign: `\propto`, Right: right, Result: true}
}

// chain drops each link that repeats the one before it.
func chain(left *expr.Expr, links ...handout.Link) handout.Chain {
	return handout.Chain{Left: left, Links: slices.CompactFunc(links, func(a, b handout.Link) bool { return expr.TeX(a.Right) == expr.TeX(b.Right) })}
}

// definitions shows named results. A vector that is built entry by entry is shown by its entries.
func definitions(named []claim.Definition) (chains []handout.Chain) {
	for _, d := range named {
		head, body := d.Head, d.Body
		if body.Op == expr.Build {
			head, body = expr.New(expr.Entry, head, body.Var), body.Args[0]
		}
		chains = append(chains, chain(head, equals(body)))
	}
	return chains
}

func tuple(elements ...*expr.Expr) *expr.Expr { return expr.New(expr.Tuple, elements...) }

// slots returns the text for a list of n formulas: "$, $ and $".
func slots(n int) string {
	if n < 2 {
		return strings.Repeat("$", n)
	}
	return strings.Repeat("$, ", n-2) + "$ and $"
}

func plusConst(e *expr.Expr) *expr.Expr {
	return expr.Plus(append(hand.Terms(e), expr.New(expr.Const))...)
}

// listed returns some variables as a density lists them.
func (w *writer) listed(names []string, within hand.Plates) (list []*expr.Expr) {
	for _, name := range names {
		v, _ := w.Variable(name)
		list = append(list, v.Listed(within)...)
	}
	return list
}

// density returns p(of | given), with the conditions as the note lists them if they are those of its question.
func (w *writer) density(of []*expr.Expr, given []string, within hand.Plates) *expr.Expr {
	conditions := w.listed(given, within)
	if q := w.question; q.Shown != nil && len(given) == len(q.Given) && expr.Within(given, q.Given) && len(within) == 0 && slices.Contains(q.Targets, of[0].Name) {
		conditions = q.Shown
	}
	return &expr.Expr{Op: expr.Prob, Name: w.Letter, Args: []*expr.Expr{tuple(of...), tuple(conditions...)}}
}

// product multiplies factors. Those with a product sign go last, since it would take in whatever follows it.
func product(factors ...model.Factor) *expr.Expr {
	var plain, repeated []*expr.Expr
	for _, f := range factors {
		switch e := f.Whole(); {
		case len(f.Over) > 0:
			repeated = append(repeated, e)
		case e.Op == expr.Mul:
			plain = append(plain, e.Args...)
		case !e.IsInt(1):
			plain = append(plain, e)
		}
	}
	return expr.Times(append(plain, repeated...)...)
}

// logs returns the log of a product of factors, with each named density left as it is.
func (w *writer) logs(factors ...model.Factor) *expr.Expr {
	all := []*expr.Expr{expr.Int(0)}
	for _, f := range factors {
		if f.Law != nil && f.Weight == nil {
			all = append(all, f.Over.Bind(expr.Sum, hand.Log(f.Density())))
		} else {
			all = append(all, model.LogJoint(w.Symbols, f))
		}
	}
	return w.Symbols.Merge(w.Symbols.Plus(all...))
}

// integral returns the integral of e over an unknown.
func integral(u infer.Unknown, e *expr.Expr) *expr.Expr {
	for _, x := range u.Variables {
		e = expr.Bind(expr.Integral, x, e, expr.Absent(), expr.Absent())
	}
	return e
}

// article puts "a" or "an" before the name of a family.
func article(title string) string {
	if strings.ContainsRune("aeio", rune(title[0])) {
		return "an " + title
	}
	return "a " + title
}

// otherLetter names the density of an approximation.
func (w *writer) otherLetter() string {
	if w.Letter == "q" {
		return "p"
	}
	return "q"
}
