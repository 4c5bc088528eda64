package statement

import (
	"slices"

	"github.com/mathvet/mathvet/internal/derive/hand"
	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/lower"
	"github.com/mathvet/mathvet/internal/symbol"
)

// settleNames gives each thing one name: σ² if that is the variable, a family one that no plain symbol has, and Σ_ba that of Σ_abᵀ.
func (r *reader) settleNames() {
	for _, l := range slices.Clone(r.laws) {
		for _, e := range model.Parts(l.Of) {
			if e.Op == expr.Pow {
				r.nameSquare(e.Args[0])
			}
		}
	}
	r.readLabels()
	all := r.all()
	r.each(func(e *expr.Expr) *expr.Expr {
		return e.Rewrite(func(n *expr.Expr) *expr.Expr {
			has := func(op expr.Op) bool {
				return all.Any(func(o *expr.Expr) bool { return o.Op == op && o.Name == n.Name })
			}
			if n.Op != expr.Member || !has(expr.Sym) || !has(expr.Member) {
				return n
			}
			if plain := r.lawOf(n.Name); plain != nil && plain.Of.Op == expr.Sym && !slices.ContainsFunc(r.laws, func(l *law) bool { return l.Of.Op == expr.Member && l.Of.Name == n.Name }) {
				r.refuseEntry(n, plain)
			}
			apart := *n
			apart.Name = symbol.Grouped(n.Name)
			if apart.Spelling == "" {
				apart.Spelling = n.Name
			}
			r.stated[apart.Name] = r.stated[n.Name]
			return &apart
		})
	})
	for _, l := range r.laws {
		if l.Of.Op == expr.Block && l.Is(model.Normal) {
			r.mirrorBlocks(l)
		}
	}
}

// nameSquare makes σ² a symbol, and σ its root. It returns that symbol.
func (r *reader) nameSquare(root *expr.Expr) *expr.Expr {
	square := func(e *expr.Expr) *expr.Expr {
		named := model.Renamed(e, func(n *symbol.Name) { n.Sup += "2" })
		named.Op, named.Args = e.Op, e.Args
		return named
	}
	change := func(e *expr.Expr) *expr.Expr {
		return e.Rewrite(func(n *expr.Expr) *expr.Expr {
			switch {
			case n.Op == root.Op && n.Name == root.Name:
				return expr.Fn(expr.Sqrt, square(n))
			case n.Op == expr.Pow && n.Args[0].Is(expr.Sqrt) && n.Args[1].IsInt(2):
				return n.Args[0].Args[0]
			}
			return n
		})
	}
	r.each(change)
	for i, f := range r.Factors {
		r.Factors[i] = f.Map(change)
	}
	if slices.Contains(r.known, root.Name) {
		r.known = append(r.known, square(root).Name)
	}
	return square(root)
}

// asVariable returns the variable that a symbol with no law stands for: σ² if σ is always squared.
func (r *reader) asVariable(e *expr.Expr) *expr.Expr {
	root, squares, uses := baseOf(e), 0, 0
	r.All().Walk(func(n *expr.Expr) bool {
		if n.Op == expr.Pow && baseOf(n).Name == root.Name && baseOf(n) != n {
			squares++
		} else if n.Named() && n.Name == root.Name {
			uses++
		}
		return true
	})
	if squares == 0 || squares != uses || r.lawOf(root.Name) != nil {
		return root
	}
	return r.nameSquare(root)
}

// readLabels reads μ_z as the member of the family μₖ that the label z picks.
func (r *reader) readLabels() {
	for _, l := range slices.Clone(r.laws) {
		if !l.Is(model.Categorical) {
			continue
		}
		label := model.Flattened(l.Of).Name
		if l.Of.Op == expr.Sym {
			label = l.Of.Name
		}
		r.each(func(e *expr.Expr) *expr.Expr {
			return e.Rewrite(func(n *expr.Expr) *expr.Expr {
				script, err := lower.Expr(symbol.Of(n.Name).Sub)
				if n.Op != expr.Sym || err != nil || script.Name != label && (script.Op != expr.Member || model.Flattened(script).Name != label) {
					return n
				}
				member := model.Subscripted(n, "")
				member.Op, member.Args = expr.Member, []*expr.Expr{l.Of}
				return member
			})
		})
	}
}

// mirrorBlocks takes each block below the diagonal of a joint covariance for the transpose of the one above.
func (r *reader) mirrorBlocks(l *law) {
	blocks := l.Law.Args[1]
	if blocks.Op == expr.Inverse {
		blocks = blocks.Args[0]
	}
	if blocks.Op != expr.Block || len(blocks.Args) != blocks.Cols*blocks.Cols {
		return
	}
	for i := range blocks.Cols {
		for j := range i {
			below, above := hand.Cell(blocks, i, j), hand.Cell(blocks, j, i)
			if below.Op == expr.Sym && above.Op == expr.Sym && below.Name != above.Name {
				if isMatrixLike(above) {
					above = expr.New(expr.Transpose, above)
				}
				r.substitute(relation{left: below, right: above, at: l.at})
			}
		}
	}
}

func (r *reader) refuseEntry(entry *expr.Expr, whole *law) {
	r.refuse(whole.at, "the model also has %s, which looks like an entry of %s; write that factor for the whole vector, or with a row that picks the entry", show(entry), show(whole.Of))
}
