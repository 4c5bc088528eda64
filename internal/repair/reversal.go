package repair

import "github.com/mathvet/mathvet/internal/expr"

// reversals turns a difference round, which changes two signs at once.
func reversals(s site) []Edit {
	if s.Op != expr.Add || len(s.Args) != 2 || s.Args[0].Op == expr.Neg || s.Args[1].Op != expr.Neg || s.parent != nil {
		return nil
	}
	a, b := s.Args[0], s.Args[1].Args[0]
	return []Edit{s.edit(Sign, s.With(b, expr.New(expr.Neg, a)), "with this difference the other way round", s.swapped(a, b))}
}
