package numeric

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// A Draw picks one instance. A symbol's value depends on the draw and its name alone, never on the order of work.
type Draw struct {
	Seed  int
	Sizes Sizes
	Style Style
	// Tight asks that some of the inequalities among the hypotheses hold with equality.
	Tight bool
	// moved holds the values that a search has put in place of drawn ones.
	moved *move
}

// Sizes says how the whole numbers of a problem are chosen.
type Sizes uint8

const (
	Rising Sizes = iota // 2, 3, 4, … in the order of their names
	Falling
	Shuffled // distinct
	Mixed    // from 1 to 4
	Least
	Low // 1 or 2
)

// A Style says what the entries look like.
type Style uint8

const (
	Signed   Style = iota
	Positive       // scalars and vectors are positive, and square matrices have a heavy diagonal
	Gentle         // as Positive, but below 1
	Bits           // 0 or 1
	Small          // whole numbers from −2 to 3
	Level          // all the entries of a symbol are equal, and bounds are touched
	Spread         // magnitudes from 1/64 to 64
	Singular       // as Signed, but each matrix that may have a lesser rank has
	supplied       // nothing may be drawn
)

// A Sampler draws instances of one typed, unfolded problem.
type Sampler struct {
	problem claim.Problem
	// sizes lists the whole numbers that are sizes or counts, and indices holds those that only pick members.
	sizes   []string
	indices map[string]bool
	bounds  map[string]interval
	// recurrences holds the hypotheses that give each term of a family from earlier ones, and hypotheses the others.
	recurrences []recurrence
	hypotheses  []claim.Hypothesis
	// spelled holds the equations that an instance is made to meet.
	spelled []claim.Hypothesis
	// changing lists the symbols that stand alone under a differential, and inverted the functions whose inverse is called.
	changing, inverted []string
	// sparse is set if the problem counts a rank or the entries that are not zero, and dual if it has a dual norm.
	sparse, dual bool
}

// An interval holds the constant bounds on a scalar.
type interval struct{ low, high float64 }

// NewSampler prepares to draw instances of p.
func NewSampler(p claim.Problem) *Sampler {
	s := &Sampler{problem: p, indices: map[string]bool{}, bounds: map[string]interval{}}
	var ends []*expr.Expr
	for _, e := range p.Exprs() {
		e.Walk(func(n *expr.Expr) bool {
			switch n.Op {
			case expr.Member, expr.Entry:
				for _, name := range expr.Free(n.Indices()...) {
					s.indices[name] = true
				}
			case expr.Sum, expr.Product, expr.Build:
				s.indices[n.Var.Name], ends = true, append(ends, n.Args[2])
			case expr.Min, expr.Max, expr.ArgMin, expr.ArgMax:
				if len(n.Args) == 3 {
					s.indices[n.Var.Name], ends = true, append(ends, n.Args[2])
				}
			case expr.Apply, expr.Call:
				s.noteFunction(n)
			}
			return true
		})
	}
	for _, name := range expr.Free(ends...) {
		delete(s.indices, name)
	}
	for name, symbol := range p.Symbols {
		if symbol.Traits.Has(expr.Integer) && symbol.Shape.IsScalar() && (!s.indices[name] || s.isSize(name)) {
			s.sizes = append(s.sizes, name)
		}
	}
	slices.Sort(s.sizes)
	for _, h := range p.Hypotheses {
		if r, ok := recurrenceOf(h, p); ok {
			s.recurrences = append(s.recurrences, r)
			continue
		}
		if s.hypotheses = append(s.hypotheses, h); h.Relation == claim.Less || h.Relation == claim.LessEq {
			s.bind(h.Left, h.Right, func(b *interval, c float64) { b.high = min(b.high, c) })
			s.bind(h.Right, h.Left, func(b *interval, c float64) { b.low = max(b.low, c) })
		}
	}
	s.spelled = s.equations()
	return s
}

// noteFunction prepares for what a function needs of the instances.
func (s *Sampler) noteFunction(e *expr.Expr) {
	switch {
	case e.Op == expr.Call:
		if f, ok := inverted(e.Name); ok {
			s.inverted = append(s.inverted, f)
		}
	case e.Is(expr.Differential) && e.Args[0].Op == expr.Sym && !slices.Contains(s.changing, e.Args[0].Name):
		s.changing = append(s.changing, e.Args[0].Name)
	case e.Is(expr.Rank), e.Is(expr.Norm) && len(e.Args) == 2 && e.Args[1].IsInt(0):
		s.sparse = true
	case e.Is(expr.Norm) && len(e.Args) == 2 && e.Args[1].Op == expr.Sym:
		s.bounds[e.Args[1].Name] = interval{1, math.Inf(1)}
	case e.Is(expr.DualNorm):
		s.dual = true
	}
}

// IsSparse reports whether entries are often zero, so that many instances are needed to meet each pattern.
func (s *Sampler) IsSparse() bool { return s.sparse }

func (s *Sampler) isSize(name string) bool {
	for _, symbol := range s.problem.Symbols {
		if symbol.Shape.Rows != nil && (symbol.Shape.Rows.Mentions(name) || symbol.Shape.Cols.Mentions(name)) {
			return true
		}
	}
	return false
}

func (s *Sampler) bind(v, constant *expr.Expr, narrow func(*interval, float64)) {
	if v.Op == expr.Pow && v.Args[1].IsInt(2) && (constant.IsInt(0) || constant.IsInt(1)) {
		v = v.Args[0]
	}
	if v.Op != expr.Sym && v.Op != expr.Member || len(expr.Free(constant)) > 0 {
		return
	}
	in := s.Instance(Draw{}, false)
	defer in.Release()
	Try(func() {
		b := s.boundsOf(v.Name)
		narrow(&b, in.Eval(constant).scalar().float())
		s.bounds[v.Name] = b
	})
}

func (s *Sampler) boundsOf(name string) interval {
	b, ok := s.bounds[name]
	if !ok {
		b = interval{math.Inf(-1), math.Inf(1)}
	}
	if s.problem.Symbols[name].Traits&(expr.Positive|expr.NonNegative) != 0 {
		b.low = max(b.low, 0)
	}
	return b
}

func (in *Instance) random(l leaf) *rand.Rand { return rand.New(rand.NewPCG(in.seedOf(l))) }

func (in *Instance) seedOf(l leaf) (uint64, uint64) {
	seed := uint64(in.Seed)<<8 + in.salts[l.name]
	for _, index := range l.indices {
		seed = seed*1000003 + uint64(index)
	}
	return hashOf(l.name), (seed + 1) * 0x9e3779b97f4a7c15
}

// hashOf is the FNV-1a hash of some labels, end to end.
func hashOf(labels ...string) uint64 {
	hash := uint64(14695981039346656037)
	for _, label := range labels {
		for i := range len(label) {
			hash = (hash ^ uint64(label[i])) * 1099511628211
		}
	}
	return hash
}

func (in *Instance) value(l leaf) Matrix {
	if in.touched != nil && !slices.Contains(*in.touched, l) {
		*in.touched = append(*in.touched, l)
	}
	m := in.leaves.get(l)
	if m.data == nil {
		if m = in.recurring(l); m.data != nil {
			return m
		}
		m = in.draw(l)
		in.leaves.set(l, m)
	}
	return m
}

func (in *Instance) draw(l leaf) Matrix {
	symbol, known := in.problem.Symbols[l.name]
	switch {
	case in.Style == supplied:
		panic(Unsupported("no value was given for " + l.name))
	case !known:
		symbol.Shape = expr.ScalarShape()
	}
	if slices.Contains(in.drawing, l.name) {
		panic(Unsupported("shapes unclear: the size of " + l.name + " depends on itself"))
	}
	in.drawing = append(in.drawing, l.name)
	defer func() { in.drawing = in.drawing[:len(in.drawing)-1] }()
	if m := in.moved.of(l); m.data != nil {
		return m.each(func(a number) number { return in.constant(a.f) })
	}
	return in.drawLike(l, symbol, in.random(l))
}

// drawLike draws a value that l could have.
func (in *Instance) drawLike(l leaf, symbol expr.Symbol, r *rand.Rand) Matrix {
	if symbol.Traits.Has(expr.Integer) && symbol.Shape.IsScalar() {
		return in.scalarOf(in.constant(float64(in.whole(l, r))))
	}
	if symbol.Traits.Has(expr.Integer) {
		return in.shaped(symbol, func() number { return in.constant(float64(r.IntN(7) - 3)) })
	}
	if b, bounded := in.bounds[l.name]; bounded {
		b.low = in.boundsOf(l.name).low
		return in.tabulate(in.count(symbol.Shape.Rows), in.count(symbol.Shape.Cols), func(_, _ int) number { return in.constant(in.within(b, r)) })
	}
	return in.drawn(symbol, r)
}

func (in *Instance) drawn(symbol expr.Symbol, r *rand.Rand) Matrix {
	level := float64(1 + r.IntN(2))
	return in.shaped(symbol, func() number {
		if in.sparse && !symbol.Shape.IsScalar() && r.IntN(3) < in.Seed%3 {
			return in.constant(0)
		}
		return in.constant(in.entry(r, level))
	})
}

func (in *Instance) entry(r *rand.Rand, level float64) float64 {
	sign := float64(1 - 2*r.IntN(2))
	switch in.Style {
	case Gentle:
		return sign * float64(3+r.IntN(27)) / 32
	case Bits:
		return float64(r.IntN(2))
	case Small:
		return float64(r.IntN(6) - 2)
	case Level:
		return level
	case Spread:
		return sign * math.Ldexp(float64(8+r.IntN(8))/8, r.IntN(13)-6)
	}
	return sign * float64(5+2*r.IntN(18)) / 16
}

func (in *Instance) within(b interval, r *rand.Rand) float64 {
	share := float64(1+2*r.IntN(16)) / 32
	switch in.Style {
	case Level:
		const inside = 1.0 / (1 << 12)
		share = inside + (1-2*inside)*float64(r.IntN(2))
	case Bits, Small:
		share = float64(1+r.IntN(3)) / 4
	}
	switch {
	case math.IsInf(b.high, 1):
		return b.low + 4*share
	case math.IsInf(b.low, -1):
		return b.high - 4*share
	}
	return b.low + share*(b.high-b.low)
}

func (in *Instance) whole(l leaf, r *rand.Rand) int {
	const most = 6
	rank, count := slices.Index(in.sizes, l.name), len(in.sizes)
	least := int(max(1, math.Ceil(in.boundsOf(l.name).low)))
	switch {
	case in.problem.Symbols[l.name].Traits&(expr.Positive|expr.NonNegative) == 0:
		return r.IntN(most) - 1
	case l.count > 0 || in.salts[l.name] != 0:
		return least + r.IntN(3)
	case in.Sizes == Least:
		return least
	case rank < 0 || in.Sizes == Low:
		return least + r.IntN(2)
	case in.Sizes == Mixed:
		return least + r.IntN(4)
	case in.Sizes == Falling:
		rank = count - 1 - rank
	case in.Sizes == Shuffled:
		rank = in.random(leaf{}).Perm(count + 1)[rank]
	}
	return max(2, least) + rank%most
}
