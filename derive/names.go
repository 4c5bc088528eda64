package derive

import (
	"regexp"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
)

// scripts matches the subscript and superscript of a name, and what follows them.
var scripts = regexp.MustCompile(`[_^].*`)

// respelled returns a symbol with its name changed, in the same typeface.
func respelled(e *expr.Expr, change func(string) string) *expr.Expr {
	out := &expr.Expr{Op: expr.Sym, Name: change(e.Name), Bold: e.Bold}
	if e.Spelling != "" {
		out.Spelling = change(e.Spelling)
	}
	return out
}

// stem returns a name without its scripts, if they can be cut off.
func stem(name string) string {
	if cut := scripts.ReplaceAllString(name, ""); strings.Count(cut, "{") == strings.Count(cut, "}") {
		return cut
	}
	return "{" + name + "}"
}

func subscripted(e *expr.Expr, script string) *expr.Expr {
	return respelled(e, func(name string) string { return stem(name) + "_{" + script + "}" })
}

// extended adds to the subscript of a name: h becomes h_*, and σ_x becomes σ_{x*}.
func extended(e *expr.Expr, script string) *expr.Expr {
	return respelled(e, func(name string) string {
		if strings.Contains(name, "_{") && !strings.Contains(name, "^") {
			return strings.TrimSuffix(name, "}") + script + "}"
		}
		return name + "_{" + script + "}"
	})
}

func barred(e *expr.Expr) *expr.Expr {
	return respelled(e, func(name string) string { return `\bar{` + stem(name) + "}" + strings.TrimPrefix(name, stem(name)) })
}

// letter returns a new name, in bold if the unknown is.
func (w *writer) letter(name string) *expr.Expr {
	e := expr.Name(name)
	if w.unknown.Bold {
		e.Bold, e.Spelling = true, `\mathbf{`+name+"}"
		if strings.HasPrefix(name, `\`) {
			e.Spelling = `\boldsymbol{` + name + "}"
		}
	}
	return e
}

// posteriorNames proposes names for the mean and covariance of the posterior: the letters of the prior's,
// or else the usual ones, with the count of the data or the unknown as their subscript.
func (w *writer) posteriorNames() (means, covariances []*expr.Expr) {
	const post = `\mathrm{post}`
	mean, covariance, script := w.letter(`\mu`), w.letter(`\Sigma`), post
	if w.symbols.isScalar(w.unknown) {
		covariance = expr.Name("v")
	}
	if p := w.prior; p != nil && p.mean.Op == expr.Sym {
		if mean = p.mean; p.covariance.Op == expr.Sym {
			covariance = p.covariance
		}
	} else if name := w.unknown.Name; stem(name) == name && name != mean.Name && name != covariance.Name {
		script = name
	}
	if over := w.data[0].over; len(w.data) == 1 && over != nil && over.count().Op == expr.Sym {
		script = over.last.Name
	}
	return []*expr.Expr{subscripted(mean, script), subscripted(mean, post)},
		[]*expr.Expr{subscripted(covariance, script), subscripted(covariance, post)}
}
