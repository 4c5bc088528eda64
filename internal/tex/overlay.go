package tex

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mathvet/mathvet/internal/tex/macro"
)

// maxSlides bounds the slides of one formula that are read, from the last back.
const maxSlides = 16

// alternatives gives the number of arguments of each Beamer command that shows different text on different slides.
var alternatives = map[string]int{`\only`: 1, `\alt`: 2, `\temporal`: 3}

// slides returns the tokens that Beamer shows on each slide of a formula, the last slide first.
func slides(tokens []macro.Token) [][]macro.Token {
	if !slices.ContainsFunc(tokens, func(t macro.Token) bool { return alternatives[t.Text] > 0 }) {
		return [][]macro.Token{tokens}
	}
	_, numbers := onSlide(tokens, 0)
	slices.Sort(numbers)
	var all [][]macro.Token
	for _, n := range slices.Backward(slices.Compact(numbers)) {
		if shown, _ := onSlide(tokens, n); len(all) < maxSlides {
			all = append(all, shown)
		} else {
			break
		}
	}
	return all
}

// onSlide returns what one slide shows, and the slides on which something appears.
func onSlide(tokens []macro.Token, slide int) (shown []macro.Token, starts []int) {
	s, pauses := macro.NewStream(tokens), 0
	starts = []int{1}
	for t := s.Take(); t.Text != ""; t = s.Take() {
		count := alternatives[t.Text]
		if count == 0 {
			shown = append(shown, t)
			continue
		}
		written, _ := s.Enclosed("<", ">")
		specification := macro.Spell(written)
		if strings.Contains(specification, "+") {
			pauses++
		}
		ranges := slideRanges(specification, pauses)
		for _, r := range ranges {
			starts = append(starts, r.first)
		}
		on := slices.ContainsFunc(ranges, func(r slideRange) bool { return r.first <= slide && slide <= r.last })
		pick := count / 3 // \temporal's first argument is for the slides before
		if !on && count == 3 && len(ranges) > 0 && slide < ranges[0].first {
			pick = 0
		} else if !on {
			pick++
		}
		var picked []macro.Token
		for i := range count {
			if argument, _ := s.Argument(); i == pick {
				picked = argument
			}
		}
		s.Unread(picked)
	}
	return shown, starts
}

type slideRange struct{ first, last int }

// slideRanges reads an overlay specification such as 1,3-5 or +-. Parts for other modes, such as handout:0, are left out.
func slideRanges(specification string, pauses int) (ranges []slideRange) {
	const end = 1 << 20
	number := func(text string, otherwise int) int {
		if n, err := strconv.Atoi(text); err == nil {
			return n
		} else if strings.ContainsAny(text, "+.") {
			return max(pauses, 1)
		}
		return otherwise
	}
	for part := range strings.SplitSeq(strings.ReplaceAll(specification, " ", ""), "|") {
		if part = strings.TrimPrefix(part, "beamer:"); strings.HasPrefix(part, "handout") || strings.HasPrefix(part, "article") || strings.HasPrefix(part, "trans") {
			continue
		}
		for item := range strings.SplitSeq(part, ",") {
			first, last, isRange := strings.Cut(item, "-")
			if !isRange {
				last = first
			}
			ranges = append(ranges, slideRange{number(first, 1), number(last, end)})
		}
	}
	return ranges
}
