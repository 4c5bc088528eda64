package claim

import "github.com/mathvet/mathvet/internal/expr"

// A Fingerprint is a quick hash of what a problem says. Places, typefaces and the symbols that it does not use are left out.
type Fingerprint uint64

// Fingerprint takes a typed problem whose laws have been resolved.
func (p *Problem) Fingerprint() Fingerprint {
	h := Fingerprint(1)
	h.numbers(int(p.Relation), len(p.Hypotheses), len(p.Classes))
	h.texts(p.Wrt...)
	parts := append(make([]*expr.Expr, 0, 32), p.Left, p.Right)
	if p.Limit != nil {
		h.texts(p.Limit.Var)
		h.numbers(p.Limit.Order)
		parts = append(parts, p.Limit.To)
	}
	for _, d := range p.Definitions {
		parts = append(parts, d.Head, d.Body)
	}
	for _, c := range p.Hypotheses {
		h.numbers(int(c.Relation))
		h.texts(c.Unknowns...)
		parts = append(parts, c.Left, c.Right)
	}
	for _, c := range p.Classes {
		h.texts(c.Name)
		h.numbers(int(c.Form))
		h.trees(c.Strong, c.Smooth, c.Lipschitz, c.Optimiser, c.Optimum)
	}
	h.trees(parts...)
	for _, e := range parts {
		if e.Has(expr.Deriv) {
			h.numbers(int(p.Layout))
		}
	}
	var room [32]string
	for _, name := range expr.AppendFree(room[:0], parts...) {
		s := p.Symbols[name]
		h.numbers(int(s.Traits))
		h.trees(s.Shape.Rows, s.Shape.Cols)
	}
	// A sum does not depend on the order in which a map is read.
	for _, v := range p.Model.Table {
		h += v.fingerprint()
	}
	return h
}

func (v *Variable) fingerprint() Fingerprint {
	h := Fingerprint(1)
	h.texts(v.Name, v.Points)
	h.flags(v.Family, v.Roomy, v.Continuous, v.Alike)
	h.trees(v.First, v.Last)
	h.trees(v.Named...)
	for density, parents := range v.Parents {
		own := Fingerprint(1)
		own.texts(v.Name, density)
		for _, parent := range parents {
			own.texts(parent.Name)
			for _, offset := range parent.Indices {
				own.numbers(offset.Position, offset.By)
			}
		}
		h += own
	}
	return h
}

func (h *Fingerprint) numbers(all ...int) {
	for _, n := range all {
		mixed := (*h ^ Fingerprint(n)) * 0x9e3779b97f4a7c15
		*h = mixed ^ mixed>>29 + 1
	}
}

func (h *Fingerprint) flags(all ...bool) {
	for _, set := range all {
		if h.numbers(0); set {
			h.numbers(1)
		}
	}
}

func (h *Fingerprint) texts(all ...string) {
	for _, text := range all {
		sum := 0
		for i := range len(text) {
			sum = sum*257 + int(text[i])
		}
		h.numbers(sum)
	}
}

func (h *Fingerprint) trees(all ...*expr.Expr) {
	for _, e := range all {
		if e == nil {
			h.numbers(-1)
			continue
		}
		h.numbers(int(e.Op) | len(e.Args)<<8 | e.Cols<<16 + e.Decimals<<24)
		h.texts(e.Name, string(e.Func))
		if e.Op == expr.Num && e.Value.IsInt() && e.Value.Num().IsInt64() {
			h.numbers(int(e.Value.Num().Int64()))
		} else if e.Op == expr.Num {
			h.texts(e.Value.String())
		}
		if e.Var != nil || e.Shape.Rows != nil {
			h.trees(e.Var, e.Shape.Rows, e.Shape.Cols)
		}
		h.trees(e.Args...)
	}
}
