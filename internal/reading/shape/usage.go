package shape

import (
	"maps"
	"slices"
	"sort"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/source"
)

// A Use is some expressions of one shape, with what the note has stated of their symbols by then.
type Use struct {
	Span   source.Span
	Sides  []*expr.Expr
	Stated map[string]expr.Symbol
}

// Usage is what some formulas of a note suggest of its symbols.
type Usage struct {
	*hints
	// seen holds the shapes that each name was found to have, in source order.
	seen map[string][]sighting
	// ofMembers holds the statements that speak of the members of a family.
	ofMembers  map[statement]bool
	parameters map[string][]parameter
}

// A parameter is the first place at which a distribution gives a symbol some traits.
type parameter struct {
	offset int `memo:"offset"`
	traits expr.Traits
}

type statement struct {
	name string
	span source.Span
}

// A sighting is the shape of a name in one formula. A size is nil unless it is 1 or has a name in the note.
type sighting struct {
	offset int `memo:"offset"`
	expr.Shape
	square bool
}

// Survey learns from the formulas of a note.
func Survey(uses []Use) *Usage {
	u := &Usage{hints: newHints(), seen: map[string][]sighting{}, ofMembers: map[statement]bool{}, parameters: map[string][]parameter{}}
	return u.Extended(uses)
}

// Extended returns what u suggests together with some later formulas. u itself learns nothing from them.
func (u *Usage) Extended(uses []Use) *Usage {
	u = &Usage{
		hints: &hints{of: maps.Clone(u.of), implied: map[string]expr.Traits{}, matrices: u.matrices},
		seen:  maps.Clone(u.seen), ofMembers: u.ofMembers, parameters: maps.Clone(u.parameters),
	}
	for _, use := range uses {
		for _, e := range use.Sides {
			u.gather(e)
		}
		for name, traits := range u.implied {
			if !u.impliedBy(name, use.Span.End).Has(traits) {
				u.parameters[name] = append(slices.Clip(u.parameters[name]), parameter{use.Span.Start, traits})
			}
		}
		clear(u.implied)
		for _, s := range use.Stated {
			u.matrices = u.matrices || s.Kind > expr.Scalar
			u.scalars(s.Shape.Rows, counted)
			u.scalars(s.Shape.Cols, counted)
		}
		if e := use.Sides[0]; len(use.Sides) == 1 && e.Op == expr.Member {
			u.ofMembers[statement{e.Name, use.Span}] = true
		}
	}
	for name, sightings := range u.seen {
		u.seen[name] = slices.Clip(sightings[max(0, len(sightings)-maxSightings):])
	}
	for _, use := range slices.SortedStableFunc(slices.Values(uses), func(a, b Use) int { return a.Span.Start - b.Span.Start }) {
		u.sight(use)
	}
	return u
}

// Locally returns what some formulas suggest by themselves.
func (u *Usage) Locally(uses []Use) *Usage {
	return (&Usage{hints: newHints(), seen: map[string][]sighting{}, ofMembers: u.ofMembers, parameters: map[string][]parameter{}}).Extended(uses)
}

// impliedBy returns the traits that name has from being the parameter of a distribution before offset.
func (u *Usage) impliedBy(name string, offset int) (traits expr.Traits) {
	for _, p := range u.parameters[name] {
		if p.offset <= offset {
			traits |= p.traits
		}
	}
	return traits
}

// sight types one formula, and remembers which of its symbols turned out to be more than scalars.
func (u *Usage) sight(use Use) {
	p := claim.Problem{Left: use.Sides[0], Right: use.Sides[len(use.Sides)-1], Symbols: use.Stated}
	if len(use.Sides) > 2 {
		p.Right = expr.Plus(use.Sides[1:]...)
	}
	if p.Left.Op == expr.Prob && p.Right.Op == expr.Distribution {
		p.Model.Laws = []claim.Law{{Of: p.Left.Args[0].Args, Value: p.Right}}
	}
	t := newTyper(u, p, use.Span, General, false)
	defer t.release(nil)
	if t.run() != nil {
		return
	}
	for _, name := range t.names {
		f := t.forms[name]
		rows, cols := f.rows.root(), f.cols.root()
		if rows.width == wide || cols.width == wide {
			u.seen[t.keys[name]] = append(u.seen[t.keys[name]], sighting{use.Span.Start, expr.Shape{Rows: rows.size, Cols: cols.size}, rows == cols})
		}
	}
}

// maxSightings is how many sightings on each side of a place have a say there.
const maxSightings = 6

// nearest returns the shape of a name as seen near offset, with the sizes that agreeing sightings add.
func (u *Usage) nearest(key string, offset int) (sighting, bool) {
	all := u.seen[key]
	if len(all) == 0 {
		return sighting{}, false
	}
	i := sort.Search(len(all), func(i int) bool { return all[i].offset >= offset })
	best := all[max(0, i-1)]
	for _, s := range all[max(0, i-maxSightings):min(len(all), i+maxSightings)] {
		if s.Rows.IsInt(1) != best.Rows.IsInt(1) || s.Cols.IsInt(1) != best.Cols.IsInt(1) {
			continue
		}
		if best.Rows == nil && best.Cols == nil || best.Rows == nil && s.Rows != nil && s.Cols != nil {
			best.Shape = s.Shape
		}
	}
	return best, true
}
