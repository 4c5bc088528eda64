// Package assertion says, from its form alone, how far a note commits itself to a relation.
package assertion

import (
	"cmp"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/reading/role"
	"github.com/mathvet/mathvet/internal/reading/step"
	"github.com/mathvet/mathvet/internal/symbol"
	"github.com/mathvet/mathvet/internal/tex"
)

// A form is a step whose two sides were read.
type form struct {
	*step.Step
	left, right *expr.Expr
}

// Weigh sets the force of s, and its caveats or its fault.
func Weigh(s *step.Step) {
	f := form{s, s.Left.Expr(), s.Right.Expr()}
	judged := slices.Contains([]role.Role{role.Restatement, role.Equation, role.Step, role.Comparison, role.Definition}, s.Role)
	switch err := cmp.Or(s.Left.Err, s.Right.Err); {
	case s.Force == step.Unread || s.Given:
	case s.Skip != "":
		s.Force, s.Fault = step.Unread, step.Fault{Cause: "skipped", Reason: s.Skip}
	case s.Fault.Cause != "" && judged:
		s.Force = step.Mentioned
	case s.Fault.Cause != "":
	case judged && s.Rule != "formula" && f.claimsNothing() != "":
		if s.Rule = f.claimsNothing(); s.Role != role.Definition {
			s.Role = role.Remark
		}
	case err != nil && (judged || err.Broken):
		s.Force, s.Fault = step.Unread, step.Fault{Cause: err.Cause(), Reason: err.Message}
	case err == nil && judged && s.Role != role.Definition && f.variesRegion():
		s.Force, s.Fault = step.Unread, step.Fault{Cause: "range of a sum", Reason: "range of a sum: one variable runs over different sets"}
	case err == nil && (judged || f.mayBeResult() || f.isUpdate()):
		s.Force, s.Caveats, s.Quantified = forceOf(f).Force, caveatsOf(f), f.Compares() && f.isQuantified()
	}
}

type force struct {
	name string
	step.Force
	applies func(form) bool
}

// forces is tried in order, and the first row that applies gives the force.
var forces = []force{
	{"denied by a directive", step.Denied, func(f form) bool { return f.Wrong }},
	{"claimed by a directive", step.Asserted, func(f form) bool { return f.Claimed }},
	{"quoted", step.Quoted, func(f form) bool {
		return f.Topics.Has(lexicon.Mistake) || f.Sign.Note == "?" && f.Previous == nil && f.Next == nil
	}},
	{"arithmetic", step.Asserted, form.isArithmetic},
	{"an update", step.Offered, form.isUpdate},
	{"an announced derivative", step.Offered, func(f form) bool {
		return f.Previous == nil && f.Topics.Has(lexicon.Differentiates) && f.right.IsZero() && !f.left.Has(expr.Deriv)
	}},
	{"a named equation", step.Offered, func(f form) bool {
		return f.Role == role.Equation && f.right.IsZero() && slices.ContainsFunc(f.Named, func(named *lexicon.Formula) bool { return named.Equation })
	}},
	{"a condition", step.Mentioned, func(f form) bool {
		return f.Role == role.Condition || f.SetsToZero() && !f.concludes() || f.Mood.Assumes() && f.right.IsConstant() || f.Sign.Kind == tex.NotEqual
	}},
	{"the premise of an arrow", step.Mentioned, func(f form) bool { return f.Implies && f.Role == role.Equation && f.Joint < tex.Implies }},
	{"a solution", step.Asserted, func(f form) bool { return f.Role == role.Definition && (f.concludes() || f.isStationaryPoint()) }},
	{"a definition", step.Offered, func(f form) bool { return f.Role == role.Definition || f.Role == role.Assignment }},
	{"a link", step.Asserted, func(f form) bool { return f.Role == role.Step }},
	{"part of a definition", step.Mentioned, func(f form) bool {
		return f.Genre == lexicon.Definition && f.Role == role.Comparison || f.Mood == lexicon.Defined && (f.Previous == nil || !f.Compares())
	}},
	{"a limit", step.Asserted, func(f form) bool { return f.Role == role.Comparison && !f.Compares() && !f.Mood.Assumes() }},
	{"a law for all values", step.Asserted, func(f form) bool {
		return f.Role == role.Comparison && f.isQuantified() && f.left.Size()+f.right.Size() > 3
	}},
	{"a property", step.Mentioned, func(f form) bool {
		_, traits := lexicon.PropertyStated(f.left, f.right)
		return traits != 0 && !f.concludes()
	}},
	{"an equation to be solved", step.Mentioned, form.isToBeSolved},
	{"a new model", step.Offered, func(f form) bool { return f.Role == role.Restatement && f.BringsNewSymbols() }},
	{"a result", step.Asserted, func(f form) bool { return f.concludes() && !f.Implies }},
	{"a further form", step.Asserted, func(f form) bool { return f.Role == role.Restatement && f.continuesDerivation() }},
	{"a derivative of a known function", step.Asserted, form.differentiatesKnown},
	{"an identity", step.Asserted, func(f form) bool { return f.Role == role.Equation && f.isBalanced() }},
	{"a bound in passing", step.Mentioned, func(f form) bool { return f.Role == role.Comparison && !f.Display }},
	{"a formula by itself", step.Offered, func(form) bool { return true }},
}

func forceOf(f form) force {
	return forces[slices.IndexFunc(forces, func(row force) bool { return row.applies(f) })]
}

// variesRegion reports whether one variable runs over two sets. Nothing says how they are related, and each would be read as the whole.
func (f form) variesRegion() bool {
	regions := slices.Concat(f.Left.Variants[0].Regions, f.Right.Variants[0].Regions)
	return slices.ContainsFunc(regions, func(a lower.Region) bool {
		return slices.ContainsFunc(regions, func(b lower.Region) bool { return a.Variable == b.Variable && a.Set != b.Set })
	})
}

func (f form) concludes() bool { return f.Mood == lexicon.Concluded }

// isStationaryPoint reports whether a display gives ŵ, w* or wⁿᵉʷ where the prose has just set a derivative to zero.
func (f form) isStationaryPoint() bool {
	name := symbol.Of(f.left.Name)
	return f.Display && f.Near(lexicon.Stationary) && f.Mood == lexicon.Stated && (f.left.Op == expr.Sym || f.left.Op == expr.Member) && name.Variable() != name
}

// mayBeResult reports whether what was taken for an assumption is long enough to be a result that the prose disguises.
func (f form) mayBeResult() bool {
	const long = 8
	return (f.Role == role.Condition || f.Role == role.Assignment && f.Display && len(f.EarlierForms(f.left)) > 0) &&
		f.Sign.Kind == tex.Equals && !f.right.IsConstant() && f.left.Size()+f.right.Size() > long
}

// isUpdate reports whether an arrow adds something to a symbol.
func (f form) isUpdate() bool {
	return f.Sign.Kind == tex.Assigns && f.Previous == nil && f.right.Op == expr.Add && expr.Equal(f.left, f.right.Args[0])
}

// isArithmetic reports whether numbers alone are worked out.
func (f form) isArithmetic() bool {
	worked := f.left.Op != expr.Num || f.right.Op != expr.Num && f.Sign.Kind == tex.Approx
	return f.left.IsConstant() && f.right.IsConstant() && worked && f.left.Op != expr.Identity && !f.Mood.Assumes() && !f.Compares() && !f.SetsToZero() && (f.left.Size() > 3 || !f.right.IsInt(0))
}

// isQuantified reports whether the sentence itself introduces every symbol of the link: "for all real a and b".
func (f form) isQuantified() bool {
	return !slices.ContainsFunc(expr.Free(f.left, f.right), func(name string) bool {
		d, ok := f.View.Declared(name)
		return !ok || d.Sentence != f.View.Sentence || d.Time >= f.View.Time && d.Kind == expr.AnyKind || len(f.View.Definitions(name)) > 0
	})
}

// isToBeSolved reports whether a polynomial in free symbols is set to a number.
func (f form) isToBeSolved() bool {
	return f.left.Op == expr.Add && f.right.IsConstant() && !f.left.Any(func(e *expr.Expr) bool {
		return !slices.Contains([]expr.Op{expr.Add, expr.Neg, expr.Mul, expr.Pow, expr.Sym, expr.Num}, e.Op) || e.Op == expr.Sym && len(f.View.Definitions(e.Name)) > 0
	})
}

// continuesDerivation reports whether the note says that a left side is the same thing as before.
// It does so by citing or recalling it, by giving it again in the same display, or by giving it under a special value just supposed.
func (f form) continuesDerivation() bool {
	forms := f.EarlierForms(f.left)
	if len(forms) == 0 {
		return false
	}
	if earlier := forms[0].At; f.View.Cites(earlier) || f.Topics.Has(lexicon.Recall) || f.Formula.Contains(earlier) {
		return true
	}
	return slices.ContainsFunc(f.Unfolded(forms[0].Body, f.right).Definitions, func(d claim.Definition) bool {
		values := f.View.Definitions(d.Head.Name)
		return len(values) > 0 && values[0].Case != nil && values[0].Paragraph == f.View.Paragraph
	})
}

// differentiatesKnown reports whether a display gives the derivative of a function that is written out or defined, in that function's symbols.
func (f form) differentiatesKnown() bool {
	if !f.Display || f.left.Op != expr.Deriv {
		return false
	}
	p := f.Unfolded(f.left, f.right)
	return (!f.left.Args[0].Named() || p.Defines(f.left.Args[0].Name)) && expr.Within(p.FreeIn(p.Right), p.FreeIn(p.Left))
}

// isBalanced reports whether an equation has no unknown to solve for: its sides depend on the same symbols, and are long or in known symbols,
// or it gives a probability or a moment in the symbols of its model.
func (f form) isBalanced() bool {
	const long = 12
	p := f.Unfolded(f.left, f.right)
	free := func(e *expr.Expr) []string {
		return slices.DeleteFunc(p.FreeIn(e), func(name string) bool { return slices.Contains(p.Counts(), name) })
	}
	left, right := free(p.Left), free(p.Right)
	if p.Left.HasChance() && !p.Right.HasChance() {
		return len(right) > 1 && expr.Within(right, left)
	}
	known := !slices.ContainsFunc(expr.Free(f.left, f.right), func(name string) bool {
		d, declared := f.View.Declared(name)
		return (!declared || d.Recalled) && !p.Defines(name)
	})
	return (known || p.Left.Size()+p.Right.Size() > long) && (expr.Within(left, right) || known && len(right) == 0 && len(p.Definitions) > 0) && expr.Within(right, left)
}
