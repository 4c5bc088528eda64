package tex

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// isSpliced reports whether items are read as one product or power only because their layout was dropped:
// two operands with a gap or a break between them, two numbers in a row, a power on a group that shows no brackets, or a 5e-4 left as 5e − 4.
func isSpliced(items []item) bool {
	var prior *Node
	parted := false
	for i, it := range items {
		if number, _ := exponentAt(items[i:]); number != nil {
			return true
		}
		if it.layout() {
			parted = parted || it.Kind != label
			continue
		}
		ends := prior != nil && prior.Base().Kind != Operator && prior.Kind != opener
		starts := it.Base().Kind != Operator && it.Base().Kind != closer
		hidden := it.Kind == Script && it.Base().Kind == Fence && it.Base().Text == "" && it.Base().Args[0].Args[0].Kind == Number
		zero := it.Base().Kind == Number && it.Base().Text == "0" && it.Base().Font == Bold
		if hidden || ends && starts && (parted || zero || prior.Kind == Number && it.Kind == Number) {
			return true
		}
		prior, parted = it.Node, false
	}
	return false
}

// withRemark makes prose of a bracket with words in it that ends a row after a gap, such as (chain rule).
// It reports whether the bracket has a relation, which may be a condition and not a reason.
func withRemark(row []item) (_ []item, conditional bool) {
	end := len(row)
	for end > 0 && (row[end-1].layout() || row[end-1].comma()) {
		end--
	}
	start := end
	for start > 0 && (row[start-1].enclosed || !row[start-1].layout()) && !opensRemark(row, start, end) {
		start--
	}
	if start == 0 || start == end || !slices.ContainsFunc(row[:start], item.sign) || row[start].Kind != opener && row[start].Kind != Fence {
		return row, false
	}
	remark, related, longer := &Node{Kind: Prose}, false, false
	for i, it := range row[start:end] {
		remark.Span, longer = remark.Span.Join(it.Span), longer || !it.enclosed && i > 0 && it.Kind != closer
		it.Walk(func(n *Node) {
			if related = related || isSign(n); n.Kind == Prose || n.Kind == Word && end-start <= 3 && len(n.Text) > 4 {
				remark.Text = strings.TrimSpace(remark.Text + " " + n.Text)
			}
		})
	}
	before := slices.DeleteFunc(slices.Clone(row[:start]), item.layout)
	last := before[len(before)-1]
	if longer || remark.Text == "" && !(related && row[start-1].Kind == columnBreak) || related && (row[start-1].Kind == wideSpace && row[start-1].Text == "" || last.sign() || last.binary()) {
		return row, false
	}
	return slices.Concat(row[:start], []item{{Node: remark}}, row[end:]), related
}

// opensRemark reports whether a bracket at row[i] stands well apart from what is before it, and opens with words.
func opensRemark(row []item, i, end int) bool {
	const apart = 3
	return i+1 < end && row[i].Kind == opener && !row[i].enclosed && (row[i+1].Kind == Prose || row[i+1].Kind == Word && i+3 == end) && row[i].Span.Start-row[i-1].Span.End >= apart && row[i-1].Base().Kind != Operator
}

// withLowDots reads a full stop as a product where it touches an operand on both sides, and one of them is a fraction or a bracket.
func withLowDots(items []item) []item {
	isGrouped := func(it item) bool { return slices.Contains([]Kind{Fraction, Fence, opener, closer}, it.Base().Kind) }
	for i := 1; i+1 < len(items); i++ {
		before, dot, after := items[i-1], items[i], items[i+1]
		operands := before.Base().Kind != Operator && after.Base().Kind != Operator && !before.layout() && !after.layout() && before.Kind != opener && after.Base().Kind != closer && after.Kind != Prose
		if dot.Is(".") && operands && before.Span.End == dot.Span.Start && dot.Span.End == after.Span.Start && (isGrouped(before) || isGrouped(after)) {
			items[i].Node = &Node{Kind: Operator, Text: `\cdot`, Span: dot.Span}
		}
	}
	return items
}

// exponentAt returns the number that items open with, if they are typed as 5e-4 is. It is plain if nobody would mean 5e − 4 by it.
func exponentAt(items []item) (number *Node, plain bool) {
	if len(items) < 4 {
		return nil, false
	}
	digits, e, places := items[0], items[1], items[3]
	if digits.Kind != Number || e.Kind != Letter || !strings.EqualFold(e.Text, "e") || !items[2].Is("-") || places.Kind != Number || places.Span.Start != digits.Span.End+2 || len(places.Text) > 2 {
		return nil, false
	}
	count, err := strconv.Atoi(places.Text)
	value, ok := new(big.Rat).SetString(digits.Text + "e-" + places.Text)
	if !ok || err != nil {
		return nil, false
	}
	_, decimals, _ := strings.Cut(digits.Text, ".")
	number = &Node{Kind: Number, Text: value.FloatString(len(decimals) + count), Span: digits.Span.Join(places.Span)}
	return number, digits.Text == "1" || decimals != "" && digits.Text[0] != '0' || places.Text[0] == '0'
}

// withExponents joins each 5e-4 into one number, in a formula where one of them is plain.
func withExponents(items []item) []item {
	var joined []item
	certain := false
	for i := 0; i < len(items); i++ {
		it := items[i]
		if number, plain := exponentAt(items[i:]); number != nil {
			it.Node, i, certain = number, i+3, certain || plain
		}
		joined = append(joined, it)
	}
	if certain {
		return joined
	}
	return items
}

var (
	leadingDigits = regexp.MustCompile(`^[1-9]\d{0,2}$`)
	threeDigits   = regexp.MustCompile(`^\d{3}(\.\d+)?$`)
)

// withThousands joins 78,100 into one number where it stands in no brackets, and in no longer list.
func withThousands(items []item) (out []item) {
	for i := 0; i < len(items); i++ {
		it, end := items[i], i
		if it.Kind == Number && !it.enclosed && leadingDigits.MatchString(it.Text) && (i == 0 || !items[i-1].Is(",")) {
			number := *it.Node
			for ; end+2 < len(items) && items[end+1].Is(",") && items[end+2].Kind == Number && threeDigits.MatchString(items[end+2].Text) && items[end+2].Span.Start == number.Span.End+1; end += 2 {
				number.Text, number.Span = number.Text+items[end+2].Text, number.Span.Join(items[end+2].Span)
			}
			if rest := items[end+1:]; len(rest) < 2 || !rest[0].Is(",") || !slices.Contains([]Kind{Number, Operator}, rest[1].Kind) {
				it.Node, i = &number, end
			}
		}
		out = append(out, it)
	}
	return out
}
