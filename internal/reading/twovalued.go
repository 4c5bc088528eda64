package reading

import (
	"strings"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/tex"
)

func signOf(e *expr.Expr) *expr.Expr { return expr.Fn(expr.Sign, e) }

func flagOf(e *expr.Expr) *expr.Expr {
	return expr.New(expr.Div, expr.Plus(expr.Int(1), signOf(e)), expr.Int(2))
}

// labelSets maps the members of each set of labels to a function that takes a real number into it.
var labelSets = map[string]func(*expr.Expr) *expr.Expr{
	"-1,1": signOf, "1,-1": signOf, `\pm1`: signOf,
	"0,1": flagOf, "1,0": flagOf,
}

var setMarkup = strings.NewReplacer(`\{`, "", `\}`, "", "{", "", "}", "", "+", "", " ", "")

// twoValued returns the letters that the note puts in one of labelSets. yᵢ ∈ {0, 1} speaks for y with any subscript.
func twoValued(formulas []tex.Formula) map[string]func(*expr.Expr) *expr.Expr {
	letters := map[string]func(*expr.Expr) *expr.Expr{}
	for _, f := range formulas {
		for _, s := range f.Statements {
			if len(s.Signs) != 1 || s.Sides[0] == nil || s.Sides[1] == nil || len(s.Sides[0].Args) != 1 {
				continue
			}
			members, sign := setMarkup.Replace(s.Sides[1].String()), s.Signs[0].Kind
			if into := labelSets[members]; into != nil && (sign == tex.In || sign == tex.Equals && members == `\pm1`) {
				letters[s.Sides[0].Args[0].Base().Text] = into
			}
		}
	}
	return letters
}

// withTwoValues keeps each label to its two values.
func (s *step) withTwoValues(_ question, full claim.Reading) []claim.Reading {
	changed := false
	var confine func(e *expr.Expr) *expr.Expr
	confine = func(e *expr.Expr) *expr.Expr {
		letter, _, _ := strings.Cut(e.Name, "_")
		if into := s.binary[letter]; into != nil && (e.Op == expr.Sym || e.Op == expr.Member) && len(s.view.Definitions(e.Name)) == 0 {
			changed = true
			return into(e)
		}
		if e.IsChance() || e.Op == expr.Call {
			return e
		}
		return e.MapArgs(confine)
	}
	if len(s.binary) == 0 {
		return nil
	}
	if full.Problem = full.Map(confine); !changed {
		return nil
	}
	r := aside(full, claim.Plain, "each label takes one of its two values")
	r.Central = full.Central
	return []claim.Reading{r}
}
