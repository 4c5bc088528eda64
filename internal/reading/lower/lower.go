// Package lower turns syntax trees into expressions. Where notation is ambiguous it gives each reading.
package lower

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

// Conventions holds what is settled for a whole note.
type Conventions struct {
	Prime config.Prime
	// Dropped lists the subscripts that the note says it leaves out at will.
	Dropped []string
	// Complex, Convolves and Random are set if the prose speaks of complex numbers, convolution and random variables.
	Complex, Convolves, Random bool
	// Informs is set if it speaks of entropy or mutual information.
	Informs bool
	// OtherNorm is set if it names a norm of matrices that is not understood.
	OtherNorm bool
}

// A Context is what the prose has said by the place of a formula.
type Context struct {
	Prime config.Prime
	// Values and Functions hold the names that are known to be the one or the other.
	Values, Functions map[string]bool
	// Members holds the families whose members are known to be values. It says nothing of the name without an index.
	Members map[string]bool
	// Operators holds the names that act on what follows them, as a lag does.
	Operators map[string]bool
	// BaseTwo is set if this section says that its logarithms are to base two.
	BaseTwo bool
	// Left is set for a side that opens a relation.
	Left bool
}

// A Variant is one reading of a side. Guess says how it differs from the first.
type Variant struct {
	Expr  *expr.Expr
	Guess string
	// Regions lists the sets that were taken for all the values of their variables.
	Regions []Region
}

// A Region is the set that a sum or an integral runs over.
type Region struct{ Variable, Set string }

// A doubt is a kind of ambiguity, named by what its less likely reading supposes.
type doubt string

const (
	callDoubt      doubt = "brackets after a name are read the other way, as a call or a product"
	primeDoubt     doubt = "a prime is read the other way, as a transpose or as part of a name"
	logDoubt       doubt = "a logarithm reaches over more or fewer factors"
	logPowerDoubt  doubt = "a power after a function's brackets is read the other way, inside or outside"
	slashDoubt     doubt = "a slash divides by more or fewer factors"
	sumDoubt       doubt = "a sum reaches over the later terms too"
	productDoubt   doubt = "a product reaches over all later factors"
	derivDoubt     doubt = "a derivative applies to its first factor only"
	eulerDoubt     doubt = "e is a symbol"
	slotDoubt      doubt = "a prime differentiates in the last argument"
	starDoubt      doubt = "a star multiplies entry by entry"
	rowDoubt       doubt = "spaces in square brackets are read the other way, as parting blocks or as nothing"
	mixedDoubt     doubt = "a whole number before a fraction is read the other way, as a term or a factor"
	endlessDoubt   doubt = "dots at the end of a sum are a remainder, and not the rest of its pattern"
	runningDoubt   doubt = "an index under diag is fixed, and does not run"
	imaginaryDoubt doubt = "i is read the other way, as a symbol or the imaginary unit"
	conjugateDoubt doubt = "a bar or a star is read the other way, as a label or the conjugate"
	labelDoubt     doubt = "a superscript is read the other way, as a label or an operation"
)

// A lowerer makes one reading of one side.
type lowerer struct {
	*Vocabulary
	Context
	flipped doubt
	met     []doubt
	regions []Region
	// bound holds the indices of the sums around the place being read.
	bound []string
	// inIndex is set within the scripts of a name.
	inIndex bool
	// inDots is set within a table that has dots, where every subscript is made of indices.
	inDots bool
	// wholeSide is the row that is being read, to tell a name that stands alone.
	wholeSide *tex.Node
}

// choose returns likely, or its opposite in the reading that flips d.
func (l *lowerer) choose(d doubt, likely bool) bool {
	if !slices.Contains(l.met, d) {
		l.met = append(l.met, d)
	}
	return likely != (l.flipped == d)
}

// A refusal unwinds the descent when a side cannot be read.
type refusal struct{ *source.Error }

func refuse(span source.Span, format string, args ...any) {
	panic(refusal{&source.Error{Span: span, Message: fmt.Sprintf(format, args...)}})
}

func (l *lowerer) read(n *tex.Node) (e *expr.Expr, err *source.Error) {
	defer func() {
		if r := recover(); r != nil {
			refused, ok := r.(refusal)
			if !ok {
				refused = refusal{&source.Error{Message: fmt.Sprint("mathvet bug: ", r), Broken: true}}
			}
			if err = refused.Error; err.Span.IsZero() {
				err.Span = n.Span
			}
		}
	}()
	l.wholeSide = n
	size := 0
	if n.Walk(func(*tex.Node) { size++ }); size > maxNodes {
		exceed(n.Span, "one side has more than %d symbols and groups", maxNodes)
	}
	if e = l.side(n); !isShallow(e, maxDepth) {
		exceed(n.Span, "operations nest more than %d deep", maxDepth)
	}
	return e, nil
}

// The limits on one side, far above real use. Later stages take more than linear time in both.
const (
	maxNodes = 3000
	maxDepth = 100
)

func isShallow(e *expr.Expr, depth int) bool {
	return depth > 0 && !slices.ContainsFunc(e.Args, func(a *expr.Expr) bool { return !isShallow(a, depth-1) })
}

// Side returns the readings of one side, likeliest first. The message of an error starts with its cause.
func (v *Vocabulary) Side(n *tex.Node, context Context) ([]Variant, *source.Error) {
	first := lowerer{Vocabulary: v, Context: context}
	e, err := first.read(n)
	if err != nil {
		return nil, err
	}
	variants := []Variant{{Expr: e, Regions: first.regions}}
	for _, d := range first.met {
		other := lowerer{Vocabulary: v, Context: context, flipped: d}
		if e, err := other.read(n); err == nil && !slices.ContainsFunc(variants, func(v Variant) bool { return expr.Equal(v.Expr, e) }) {
			variants = append(variants, Variant{Expr: e, Guess: string(d)})
		}
	}
	return variants, nil
}

// Expr reads TeX that holds one expression and nothing else.
func Expr(src string) (*expr.Expr, error) {
	f := tex.Parse(src, 0, tex.NewMacros())
	if len(f.Statements) != 1 || len(f.Statements[0].Signs) > 0 {
		return nil, errors.New("syntax: this is not a single expression")
	}
	n := f.Statements[0].Sides[0]
	if n.Err != nil {
		return nil, n.Err
	}
	variants, err := Survey(f.Statements, Conventions{}).Side(n, Context{})
	if err != nil {
		return nil, err
	}
	return variants[0].Expr, nil
}

func at(span source.Span, e *expr.Expr) *expr.Expr {
	e.Span = span
	return e
}

// exceed refuses a side that is past a limit.
func exceed(span source.Span, format string, args ...any) {
	panic(refusal{&source.Error{Span: span, Message: "limit: " + fmt.Sprintf(format, args...), Broken: true}})
}
