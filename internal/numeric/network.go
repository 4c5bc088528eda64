package numeric

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
)

// A network is the part of a table that one probability rests on: the sites that it names and their ancestors, parents first.
//
// Each conditional probability is a smooth random function of a site's value, of its parents' values and of the parameters,
// divided by its sum over the site's points. So it is rational, has derivatives, and obeys the rules of probability and no others.
type network struct {
	*Instance
	density string
	nodes   []*node
	// parameters is what the conditions that are no variables add up to.
	parameters number
}

// A node is a site in a network. Values enter only through their features, which are numbers.
type node struct {
	site
	parents []*node
	// features and widths belong to its points, and seen is the feature of the value that it is given, if any.
	features, widths []number
	seen             *number
	// last is the place of the last node that depends on it, and shift where a state holds the number of its point.
	last, shift int
	// coefficients makes its conditional distribution, and rows remembers that for each state of its parents.
	coefficients []number
	rows         []row
}

type row struct {
	parents uint64
	// masses has an entry for each point, or one for the value seen.
	masses []number
}

// A state is the points of the hidden nodes that still matter, with the probability of getting there.
type state struct {
	points uint64
	mass   number
}

const (
	pointBits = 4
	pointMask = 1<<pointBits - 1
)

// probability evaluates a Prob on the table of the problem.
func (in *Instance) probability(e *expr.Expr) Matrix {
	if in.problem.Model.Table == nil {
		panic(Unsupported("no value: " + expr.Unicode(e) + " cannot be evaluated here"))
	}
	parameters := in.constant(0)
	for _, g := range e.Args[1].Args {
		if len(g.Args) == 0 {
			panic(noValue(e))
		} else if g.Var == nil {
			parameters = parameters.add(in.feature(g.Name, in.Eval(g.Args[0])))
		}
	}
	n := network{Instance: in, density: e.Name, nodes: make([]*node, 0, 8), parameters: parameters}
	n.see(e.Args[1].Args)
	given := n.mass()
	n.see(e.Args[0].Args)
	p := n.mass().div(given)
	in.idleNodes = append(in.idleNodes, n.nodes...)
	return in.scalarOf(p)
}

func (r *room) newNode(s site) *node {
	last := len(r.idleNodes) - 1
	if last < 0 {
		return &node{site: s}
	}
	own := r.idleNodes[last]
	r.idleNodes, *own = r.idleNodes[:last], node{site: s, parents: own.parents[:0], rows: own.rows[:0]}
	return own
}

// see fixes the values of the outcomes in a list.
func (n *network) see(list []*expr.Expr) {
	for _, s := range n.sightings(list) {
		own, feature := n.nodeOf(s.site), n.feature(s.Name, n.Eval(s.value))
		if own.seen != nil && own.seen.sub(feature).sign() != 0 {
			panic(errUndefined)
		}
		own.seen = &n.scalarOf(feature).data[0]
	}
}

func (in *Instance) feature(name string, value Matrix) number {
	r, sum := in.stream([3]int{-1}, name), in.constant(0)
	for _, a := range value.data {
		c := in.sixteenths(&r)
		sum = sum.add(a.mul(c.add(in.constant(float64(c.sign()) / 2))))
	}
	return sum
}

// spend counts some operations on numbers, each of which is cheaper than a node of an expression.
func (n *network) spend(operations int) {
	if n.careful {
		operations *= carefulCost
	}
	n.work += 1 + operations/4
}

func (n *network) nodeOf(s site) *node {
	if i := slices.IndexFunc(n.nodes, func(known *node) bool { return known.site == s }); i >= 0 {
		return n.nodes[i]
	}
	own := n.newNode(s)
	for _, parent := range s.Parents[n.density] {
		at, exists := site{Variable: parent.Variable, count: len(parent.Indices)}, true
		for i, offset := range parent.Indices {
			at.indices[i] = s.indices[offset.Position] + offset.By
			exists = exists && (offset.By == 0 || 0 <= at.indices[i] && at.indices[i] <= maxIndex)
		}
		if exists {
			own.parents = append(own.parents, n.nodeOf(at))
		}
	}
	for _, parent := range own.parents {
		parent.last = len(n.nodes)
	}
	if i := slices.IndexFunc(n.nodes, func(known *node) bool { return known.Variable == s.Variable }); i >= 0 {
		own.features, own.widths = n.nodes[i].features, n.nodes[i].widths
	} else {
		var few [4]point
		points := n.points(few[:0], s.Variable)
		own.features, own.widths = n.take(len(points)), n.take(len(points))
		for i, p := range points {
			own.features[i], own.widths[i] = n.feature(s.Name, p.value), p.width
		}
	}
	if s.Alike {
		s.indices = [3]int{}
	}
	own.coefficients = n.take(2 * (2 + len(own.parents)))
	r := n.stream(s.indices, n.density, s.Name)
	for i := range own.coefficients {
		own.coefficients[i] = n.sixteenths(&r)
	}
	n.nodes = append(n.nodes, own)
	return own
}

// mass returns the probability of the values seen. It sums out each hidden node as soon as nothing depends on it.
func (n *network) mass() number {
	var few [2][8]state
	states, next, shift := append(few[0][:0], state{0, n.constant(1)}), few[1][:0], 0
	for place, own := range n.nodes {
		if own.rows = own.rows[:0]; own.seen == nil {
			if own.shift, shift = shift, shift+pointBits; shift > 64 || len(own.features) > pointMask {
				panic(errUndefined)
			}
		}
		var read, spent uint64
		for _, parent := range own.parents {
			if parent.seen != nil {
				continue
			}
			if read |= pointMask << parent.shift; parent.last == place {
				spent |= pointMask << parent.shift
			}
		}
		for _, s := range states {
			for point, mass := range n.conditional(own, s.points&read) {
				to := state{s.points&^spent | uint64(point)<<own.shift, s.mass.mul(mass)}
				if i := slices.IndexFunc(next, func(known state) bool { return known.points == to.points }); i >= 0 {
					next[i].mass = next[i].mass.add(to.mass)
				} else {
					next = append(next, to)
				}
			}
		}
		if n.spend(2 * (len(states) + len(next))); len(next) > maxRows {
			panic(errUndefined)
		}
		states, next = next, states[:0]
	}
	return states[0].mass
}

// conditional returns the masses of a node where its hidden parents are at some points.
func (n *network) conditional(own *node, parents uint64) []number {
	if i := slices.IndexFunc(own.rows, func(r row) bool { return r.parents == parents }); i >= 0 {
		return own.rows[i].masses
	}
	c := own.coefficients
	level, slope := c[0].add(c[2].mul(n.parameters)), c[1].add(c[3].mul(n.parameters))
	for i, parent := range own.parents {
		feature := parent.seen
		if feature == nil {
			feature = &parent.features[parents>>parent.shift&pointMask]
		}
		level, slope = level.add(c[4+2*i].mul(*feature)), slope.add(c[5+2*i].mul(*feature))
	}
	height := func(feature number) number {
		u := level.add(slope.mul(feature))
		return u.mul(u).add(n.constant(1.0 / 32))
	}
	masses, total := n.take(len(own.features)), n.constant(0)
	for i, feature := range own.features {
		masses[i] = height(feature).mul(own.widths[i])
		total = total.add(masses[i])
	}
	if own.seen != nil {
		masses = append(masses[:0], height(*own.seen))
	}
	for i := range masses {
		masses[i] = masses[i].div(total)
	}
	n.spend(4*len(own.parents) + 7*len(own.features))
	own.rows = append(own.rows, row{parents, masses})
	return masses
}
