package tex

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/source"
)

// An item is an atom, with whether a pair of brackets encloses it.
type item struct {
	*Node
	enclosed bool
}

func isSign(n *Node) bool {
	_, ok := signs[n.Base().Text]
	return ok && n.Base().Kind == Operator
}

func (it item) sign() bool  { return !it.enclosed && isSign(it.Node) }
func (it item) arrow() bool { return !it.enclosed && it.Is(`\implies`, `\iff`) }
func (it item) comma() bool { return !it.enclosed && it.Is(",", ";", ".", ":", "?") }
func (it item) orders() bool {
	return it.sign() && (signs[it.Base().Text] == Less || signs[it.Base().Text] == LessEq)
}
func (it item) layout() bool {
	return it.Kind == columnBreak || it.Kind == wideSpace || it.Kind == label || it.Kind == rowBreak
}
func (it item) endsCell() bool { return it.Kind == columnBreak && it.Text == cellEnd }
func (it item) binary() bool   { return it.Is("+", "-", `\cdot`, `\times`, `\pm`, "/") }

// enclosure marks what stands between paired brackets. A row that opens with a sign is inside none.
func enclosure(nodes []*Node) []item {
	items, change := make([]item, len(nodes)), make([]int, len(nodes)+1)
	var open []int
	rowStart := false
	for i, n := range nodes {
		items[i].Node = n
		switch {
		case n.Kind == opener:
			open = append(open, i)
		case n.Base().Kind == closer && len(open) > 0:
			change[open[len(open)-1]+1]++
			change[i]--
			open = open[:len(open)-1]
		case rowStart && n.Is("="):
			open = nil
		}
		rowStart = n.Kind == rowBreak || rowStart && items[i].layout()
	}
	for i, depth := 0, 0; i < len(items); i++ {
		depth += change[i]
		items[i].enclosed = depth > 0
	}
	return items
}

// A piece is a stretch of one row that no separator cuts.
type piece struct {
	items         []item
	joint         Joint
	before, after string
	// conditional is set if a bracket with a relation was taken off its end.
	conditional bool
	// ranges counts its rows that end in an inequality of their own, as the cases of a function do.
	ranges int
}

func (p piece) content() []item { return slices.DeleteFunc(slices.Clone(p.items), item.layout) }

// statements cuts a formula into chains.
func statements(nodes []*Node, boxes []source.Span) []Statement {
	nodes, systems := unfoldSystems(pairKets(nodes))
	items := withLowDots(withExponents(withThousands(enclosure(nodes))))
	var chains []*piece
	var main *piece // the chain that a later row may continue
	for len(items) > 0 {
		end := slices.IndexFunc(items, func(it item) bool { return it.Kind == rowBreak && !it.enclosed })
		if end < 0 {
			end = len(items)
		}
		row, conditional := withRemark(items[:end])
		for i, p := range pieces(row) {
			if p.conditional = conditional; conditional && main != nil {
				main.conditional = main.conditional || i == 0 && len(p.content()) > 0 && continues(*main, p)
			}
			switch content := p.content(); {
			case len(content) == 1 && content[0].Is(`\vdots`) && main != nil:
				// It stands for more rows like those above.
			case len(content) == 0 && main != nil && p.joint < Implies:
				main.items, main.after = append(main.items, p.items...), main.after+" "+p.before
			case i == 0 && main != nil && continues(*main, p):
				main.items, main.after = append(main.items, p.items...), p.after
			default:
				if i == 0 && p.joint < Implies {
					if p.joint = Below; main == nil {
						p.joint = First
					}
				}
				if i > 0 && p.joint == Beside && slices.ContainsFunc(p.items, item.orders) && slices.ContainsFunc(p.content(), func(it item) bool { return it.Kind == Number }) {
					main.ranges++
				}
				if chains = append(chains, &p); i == 0 || p.joint >= Implies || !slices.ContainsFunc(main.items, item.sign) {
					main = &p
				}
			}
		}
		items = items[min(end+1, len(items)):]
	}
	var out []Statement
	for _, p := range chains {
		if s, ok := p.statement(); ok {
			holds := func(around source.Span) bool { return around.Contains(s.Span) }
			s.Boxed, s.System = slices.ContainsFunc(boxes, holds), slices.ContainsFunc(systems, holds)
			out = append(out, s)
		}
	}
	return out
}

// continues reports whether the first piece of a row goes on with the chain above it.
func continues(above, p piece) bool {
	prior, content := above.content(), p.content()
	if len(prior) == 0 {
		return true
	}
	if p.joint >= Implies {
		return false
	}
	first, last := content[0], prior[len(prior)-1]
	switch related := slices.ContainsFunc(content, item.sign); {
	case first.sign() || last.sign() || last.binary():
		return true
	case first.Is("-") && related:
		return p.items[0].layout() && !last.comma() && p.items[slices.IndexFunc(p.items, item.sign)-1].Kind != columnBreak &&
			!slices.ContainsFunc(prior, item.sign)
	case first.binary():
		return true
	default:
		return !related && !slices.ContainsFunc(p.items[slices.Index(p.items, first):], item.endsCell) && !last.comma() && p.before == "" && above.after == "" && slices.ContainsFunc(prior, item.sign)
	}
}

// pieces cuts a row at arrows, at prose, and between relations that stand side by side.
func pieces(line []item) []piece {
	out := []piece{{joint: Beside}}
	for i := 0; i < len(line); i++ {
		it, current := line[i], &out[len(out)-1]
		var prior item
		for _, earlier := range slices.Backward(current.items) {
			if !earlier.layout() {
				prior = earlier
				break
			}
		}
		empty := prior.Node == nil
		operand := !empty && (prior.binary() || prior.sign())
		// Between two equations, a plain arrow is an implication.
		equals := func(it item) bool { return it.sign() && it.Is("=") }
		if it.sign() && it.Is(`\to`) && slices.ContainsFunc(current.items, equals) && slices.ContainsFunc(line[i:min(len(line), i+maxLookAhead)], equals) {
			it.Node = &Node{Kind: Operator, Text: `\implies`}
		}
		// A word in a column of its own, at the end of a row, is its caption.
		if it.Kind == Word && i > 0 && line[i-1].Kind == columnBreak && !empty && !slices.ContainsFunc(line[i+1:], func(it item) bool { return !it.layout() }) {
			it.Node = &Node{Kind: Prose, Text: it.Text, Span: it.Span}
		}
		switch {
		case it.arrow():
			if !empty {
				out = append(out, piece{})
			}
			out[len(out)-1].joint = map[string]Joint{`\implies`: Implies, `\iff`: Iff}[it.Text]
		case !it.enclosed && !operand && (it.Kind == Prose || it.Is(`\forall`)) && !(empty && nextIsSign(line[i+1:])):
			if !empty {
				out = append(out, piece{joint: Beside})
			}
			out[len(out)-1].before += " " + strings.Replace(it.Text, `\forall`, "for all", 1)
		case !empty && !operand && separates(current.items, line[i:]):
			current.items = append(current.items, it)
			out = append(out, piece{joint: Beside})
		case empty && it.comma():
		default:
			current.items = append(current.items, it)
		}
	}
	if last := len(out) - 1; last > 0 && len(out[last].content()) == 0 && out[last].joint < Implies {
		out[last-1].items, out[last-1].after = append(out[last-1].items, out[last].items...), out[last].before
		out = out[:last]
	}
	return out
}

func nextIsSign(rest []item) bool {
	i := slices.IndexFunc(rest, func(it item) bool { return !it.layout() })
	return i >= 0 && rest[i].sign()
}

// maxLookAhead bounds the search for the next sign, which keeps long lists linear.
const maxLookAhead = 400

// separates reports whether rest[0], a comma or a gap, parts the statement so far from another.
func separates(sofar, rest []item) bool {
	at := rest[0]
	if at.enclosed || !at.comma() && at.Kind != wideSpace && at.Kind != columnBreak {
		return false
	}
	rest = rest[1:min(len(rest), maxLookAhead)]
	next := slices.IndexFunc(rest, func(it item) bool { return !it.layout() })
	if next < 0 || rest[next].sign() || rest[next].comma() || rest[next].binary() && !at.comma() {
		return false
	}
	related := slices.ContainsFunc(sofar, item.sign)
	end := slices.IndexFunc(rest, func(it item) bool { return it.sign() || it.arrow() || it.Kind == Prose })
	switch {
	case at.Kind == wideSpace && at.Text != "":
		// Space that is made by hand also pads one formula.
		return related && end > next && rest[end].sign()
	case at.Kind == wideSpace:
		return related || sofar[len(sofar)-1].comma()
	case at.Is(":"):
		return true
	case !related:
		return at.endsCell() && sofar[len(sofar)-1].Base().Kind != Operator
	case at.Kind == columnBreak:
		return next > 0 || at.endsCell() || end >= 0 && rest[end].sign() || sofar[len(sofar)-1].comma()
	case end < 0 || !rest[end].sign() || end == next+1 && next == 0 && sharesBounds(sofar, rest[next], rest[end]):
		return false
	}
	// In "i = 1, …, n, j = 2" the list runs up to its last comma.
	dots := func(it item) bool { return it.Is(`\dots`) }
	listed := slices.ContainsFunc(rest[:end], dots) && rest[next].Base().Kind != Letter || dots(sofar[len(sofar)-1])
	return !listed && !slices.ContainsFunc(rest[next:end], func(it item) bool { return it.Kind == wideSpace })
}

// sharesBounds reports whether a name and the sign after it go on from "0 < a" to make 0 < a, b < 1.
func sharesBounds(sofar []item, name, sign item) bool {
	at := slices.IndexFunc(sofar, item.sign)
	return at > 0 && sofar[at-1].Kind == Number && sofar[at].orders() && len(sofar) == at+2 && sofar[at+1].Base().Kind == Letter && name.Base().Kind == Letter && sign.orders()
}

var definingNote = regexp.MustCompile(`(?i)def|\\Delta|\\triangle`)

func signOf(it item) Sign {
	sign := Sign{Kind: signs[it.Base().Text], Span: it.Span, Note: it.Base().Close}
	if sign.Kind == Equals && definingNote.MatchString(sign.Note) && !strings.Contains(sign.Note, "ref") {
		sign.Kind = Defines
	}
	return sign
}

// merged returns the weaker of two signs that stand for one link.
func merged(first, second Sign) Sign {
	switch {
	case first.Kind == second.Kind || second.Kind == Equals:
		return first
	case first.Kind == Equals:
		return second
	}
	first.Kind = OtherSign
	return first
}

func (p piece) statement() (Statement, bool) {
	s := Statement{Joint: p.joint, Before: strings.TrimSpace(p.before), After: strings.TrimSpace(p.after), Spliced: isSpliced(p.items) || p.ranges > 1 || p.conditional}
	var run []item
	endSide := func() {
		for len(run) > 0 && (run[len(run)-1].comma() || run[len(run)-1].Is(`\square`)) {
			run = run[:len(run)-1]
		}
		var n *Node
		if len(run) > 0 {
			nodes := make([]*Node, len(run))
			for i, it := range run {
				nodes[i] = it.Node
			}
			n = side(nodes)
			s.Span = s.Span.Join(n.Span)
		}
		s.Sides, run = append(s.Sides, n), nil
	}
	for _, it := range p.items {
		switch last := len(s.Signs) - 1; {
		case it.Kind == label:
			s.Labels = append(s.Labels, it.Text)
		case it.layout():
		case it.sign() && len(run) == 0 && last >= 0:
			// Two signs with nothing between them are one link, as when a row repeats the sign that ends the one above.
			s.Signs[last] = merged(s.Signs[last], signOf(it))
		case it.sign():
			endSide()
			s.Signs, s.Span = append(s.Signs, signOf(it)), s.Span.Join(it.Span)
		case it.binary() && len(run) > 0 && run[len(run)-1].Is(it.Text) && it.Text != "-":
			// So may an operator.
		default:
			run = append(run, it)
		}
	}
	endSide()
	return s, len(s.Signs) > 0 || s.Sides[0] != nil
}
