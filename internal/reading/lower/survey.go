package lower

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/tex"
)

// A Vocabulary is what the formulas of a note show of its notation, up to the end of the section being read.
// Later sections have no say, so that adding one changes no verdict before it.
type Vocabulary struct {
	conventions Conventions
	dialect
	// indices holds the letters that a sum or a range binds somewhere, and ranges the first range written for each.
	indices map[string]bool
	ranges  map[string][2]*tex.Node
	// counts holds the letters that end a range or give a size.
	counts map[string]bool
	// families holds the names that take an index somewhere, and lengths the last index that a list gives for each.
	families map[string]bool
	lengths  map[string]*tex.Node
	// long holds the families that a sum runs through to a number of several digits, which is then one index.
	long map[string]bool
	// bare holds the names that stand among others with no bracket after them, and alone those that make a whole side.
	bare, alone map[string]bool
	// called holds the names that somewhere have round brackets after them.
	called map[string]bool
	// defined holds the names that stand alone, or with arguments, on the left of an equation.
	defined, definedCall map[string]bool
	// parametrised holds those of definedCall whose arguments are one symbol or a list, which no product would bracket.
	parametrised map[string]bool
	// parameters holds the one symbol that each of those was last defined with, if it has just one.
	parameters map[string]*tex.Node
	// updated holds the stem and subscript of each name that is defined from its namesake at 0, as m_N is from m_0.
	updated map[[2]string]bool
	// twofold holds the names whose bold and plain forms are different symbols.
	twofold map[string]bool
	// transposes and primeTransposes count the signs of each way to write a transpose.
	transposes, primeTransposes int
	// marked holds the sides of the statements that write a transpose with a T.
	marked map[*tex.Node]bool
	// moments is set if the note writes an expectation or variance in a way that cannot be mistaken.
	moments bool
	// scattered holds what the note takes a variance or a covariance of.
	scattered map[string]bool
	// bold holds the names that stand in bold, subscripted each name with each of its subscripts, and sequences the names written x[n].
	bold, sequences map[string]bool
	subscripted     map[[2]string]bool
}

// Survey returns what some statements show.
func Survey(statements []tex.Statement, conventions Conventions) *Vocabulary {
	v := &Vocabulary{ranges: map[string][2]*tex.Node{}, lengths: map[string]*tex.Node{}, marked: map[*tex.Node]bool{}, updated: map[[2]string]bool{}, subscripted: map[[2]string]bool{}}
	for _, m := range []*map[string]bool{&v.indices, &v.counts, &v.families, &v.long, &v.bare, &v.alone, &v.defined, &v.definedCall, &v.parametrised, &v.twofold, &v.bold, &v.sequences,
		&v.unapplied, &v.unraised, &v.firsts, &v.layered, &v.layers, &v.imaginary, &v.adjoints, &v.called, &v.scattered} {
		*m = map[string]bool{}
	}
	v.differential, v.parameters = map[*tex.Node]bool{}, map[string]*tex.Node{}
	v.Learn(statements, conventions)
	return v
}

// Learn looks over more statements, and respells the terms of their sequences.
func (v *Vocabulary) Learn(statements []tex.Statement, conventions Conventions) {
	v.conventions = conventions
	v.subscriptSequences(statements)
	eachSide := func(visit func(*tex.Node)) {
		for _, s := range statements {
			before := v.transposes
			for _, n := range s.Sides {
				n.Walk(visit)
			}
			for _, n := range s.Sides {
				v.marked[n] = v.marked[n] || v.transposes > before
			}
		}
	}
	eachSide(v.surveyNode)
	for _, s := range statements {
		v.surveyStatement(s)
		v.surveyFonts(s, v.bold)
	}
	for name := range v.bold {
		v.twofold[name] = v.twofold[name] || v.counts[name] || v.indices[name]
	}
	v.surveyPairs(eachSide)
	eachSide(v.surveyFamily)
	eachSide(v.surveyDots)
	v.surveyDialect(statements, eachSide)
}

// IsCalled reports whether a name somewhere stands before round brackets, as a function does.
func (v *Vocabulary) IsCalled(name string) bool { return v.called[name] }

func (v *Vocabulary) surveyNode(n *tex.Node) {
	switch base := n.Base(); {
	case n.Kind == tex.Row:
		v.surveyRow(n.Args)
	case n.Kind == tex.Word && isSpread(n):
		v.moments = true
	case n.Kind != tex.Script:
	case base.Is(`\sum`, `\prod`) && n.Sub != nil:
		names, from := splitAt(n.Sub.Args, "=")
		for _, name := range names {
			if name.Is(`\in`, `\neq`, `\sim`) {
				break
			}
			if isPlainLetter(name) && (from != nil || strings.Contains("ijklmnt", name.Text)) {
				v.noteRange(name.Text, from, n.Sup)
			}
		}
	case base.Font == tex.Blackboard && n.Sup != nil:
		v.noteCounts(n.Sup)
	case n.Sup != nil && len(n.Sup.Args) > 0 && isTransposeMark(n.Sup.Args[len(n.Sup.Args)-1]):
		v.transposes++
	}
}

func isSpread(word *tex.Node) bool {
	return strings.EqualFold(word.Text, "var") || strings.EqualFold(word.Text, "cov")
}

func (v *Vocabulary) noteRange(index string, from []*tex.Node, to *tex.Node) {
	v.indices[index] = true
	if _, known := v.ranges[index]; !known && len(from) == 1 && from[0].Kind == tex.Number && to != nil && len(to.Args) == 1 && !to.Args[0].Is(`\infty`, `\dots`) {
		v.ranges[index] = [2]*tex.Node{tex.RowOf(from), to}
	}
	v.noteCounts(to)
}

func (v *Vocabulary) noteCounts(n *tex.Node) {
	if n != nil {
		for _, a := range n.Args {
			v.counts[a.String()] = true
		}
	}
}

func (v *Vocabulary) surveyRow(items []*tex.Node) {
	for i, n := range items {
		var next *tex.Node
		if i+1 < len(items) {
			next = items[i+1]
		}
		switch {
		case n.Base().Is(`\sum`, `\prod`) && (n.Sub == nil || len(n.Sub.Args) == 1 && n.Sub.Args[0].Kind == tex.Number):
			v.surveyUnnamed(items[i+1:])
		case n.Is(`\times`) && len(items) == 3:
			v.noteCounts(tex.RowOf(items))
		case n.Is(`\dots`) && i > 1 && i+2 < len(items):
			first, last := items[i-2], items[i+2]
			if index := indexOf(last); index != nil && indexOf(first) != nil && stemOf(first) == stemOf(last) {
				v.families[familyOf(last)], v.lengths[stemOf(last)] = true, index
				v.noteCounts(index)
			}
		case n.Is("-") && i > 0 && items[i-1].String() == "1" && next != nil && next.String() == `\pi` && i+2 == len(items):
			// 1 − π is the complement of a probability.
			v.defined[`\pi`] = true
		case isDifferential(n) && next != nil && next.String() == `\pi` && i > 0:
			v.defined[`\pi`] = true
		case n.Base().Text == "E" && next != nil && next.Base().Kind == tex.Fence && next.Base().Text == "[":
			v.moments = true
		}
		if n.Kind == tex.Script && n.Primes == 1 && next != nil && (n.Base().Kind == tex.Fence || isName(next) && (isCapital(n) || isCapital(next) || stemOf(n) == stemOf(next))) {
			v.primeTransposes++
		}
		called := next != nil && isRound(next.Base())
		if called && n.Kind == tex.Word && isSpread(n) {
			for _, cell := range cells(next.Base().Args[0].Args) {
				v.scattered[tex.RowOf(cell).String()] = true
			}
		}
		if isName(n) && called {
			v.called[stemOf(n)] = true
		}
		if isName(n) && !called && len(items) > 1 && (i == 0 || !items[i-1].Base().Is(`\nabla`, `\partial`)) {
			v.bare[stemOf(n)] = true
		}
	}
}

// surveyUnnamed takes for an index the one customary letter in the subscripts after a sum that names none.
func (v *Vocabulary) surveyUnnamed(body []*tex.Node) {
	found := map[string]bool{}
	tex.RowOf(body[:(&cursor{body}).term()]).Walk(func(n *tex.Node) {
		if index := argsOf(indexOf(n)); len(index) == 1 && isPlainLetter(index[0]) && strings.Contains("ijkt", index[0].Text) {
			found[index[0].Text] = true
		}
	})
	for index := range found {
		v.indices[index] = v.indices[index] || len(found) == 1
	}
}

func (v *Vocabulary) surveyStatement(s tex.Statement) {
	for _, n := range s.Sides {
		if n != nil && len(n.Args) == 1 {
			v.alone[n.String()] = true
		}
	}
	if len(s.Signs) == 0 || s.Sides[0] == nil || s.Sides[1] == nil {
		return
	}
	left, right := s.Sides[0].Args, s.Sides[1].Args
	if len(right) == 1 && right[0].Kind == tex.Fence {
		right = right[0].Args[0].Args
	}
	kind := s.Signs[0].Kind
	switch {
	case len(right) > 2 && right[0].Kind == tex.Number && slices.ContainsFunc(right, func(n *tex.Node) bool { return n.Is(`\dots`) }) && !right[len(right)-1].Is(`\dots`):
		for _, n := range left {
			if isPlainLetter(n) {
				v.noteRange(n.Text, right[:1], tex.RowOf(right[len(right)-1:]))
			}
		}
	case kind == tex.In && slices.ContainsFunc(left, func(n *tex.Node) bool { return n.String() == `\pi` }) && !has(left, "+", "-", "/"):
		v.defined[`\pi`] = true
	case kind != tex.Equals && kind != tex.Defines && kind != tex.Equivalent && kind != tex.Distributed || len(left) == 0 || !isName(left[0]):
	case len(left) == 1:
		v.defined[left[0].String()] = true
		s.Sides[1].Walk(func(n *tex.Node) {
			if name := left[0]; name.Sub != nil && n.Sub != nil && n.Sub.String() == "0" && stemOf(n) == stemOf(name) {
				v.updated[[2]string{stemOf(name), name.Sub.String()}] = true
			}
		})
	case len(left) == 2 && isRound(left[1]) && !slices.ContainsFunc(left[1].Args[0].Args, func(n *tex.Node) bool { return n.Is("+", "-") }):
		v.definedCall[stemOf(left[0])] = true
		if args := left[1].Args[0].Args; len(args) == 1 || has(args, ",", ";", "|") {
			v.parametrised[stemOf(left[0])] = true
			if len(args) == 1 && isName(args[0]) {
				v.parameters[stemOf(left[0])] = args[0]
			}
		}
	}
}

// surveyFonts notes the names that one statement has both in bold and plain.
func (v *Vocabulary) surveyFonts(s tex.Statement, bold map[string]bool) {
	seen := map[bool]map[string]bool{true: {}, false: {}}
	var visit func(n *tex.Node)
	visit = func(n *tex.Node) {
		if n == nil {
			return
		}
		if isName(n) {
			name := n.Base().String()
			if n.Sub == nil {
				seen[isBold(n)][name] = true
			}
			bold[name] = bold[name] || isBold(n)
			if seen[true][name] && seen[false][name] {
				v.twofold[name] = true
			}
			return
		}
		for _, a := range n.Args {
			visit(a)
		}
	}
	for _, n := range s.Sides {
		visit(n)
	}
	for name, is := range bold {
		if !is {
			delete(bold, name)
		}
	}
}

// surveyPairs takes i and j for indices if one name has each of them as its subscript.
func (v *Vocabulary) surveyPairs(eachSide func(func(*tex.Node))) {
	subscripted := v.subscripted
	eachSide(func(n *tex.Node) {
		if n.Sub != nil && isName(n) {
			stem := stemOf(n)
			if subscripted[[2]string{stem, n.Sub.String()}] = true; subscripted[[2]string{stem, "i"}] && subscripted[[2]string{stem, "j"}] {
				v.indices["i"], v.indices["j"] = true, true
			}
		}
	})
}

func (v *Vocabulary) surveyFamily(n *tex.Node) {
	if index := indexOf(n); index != nil && isName(n) && (stemOf(n) != "I" || len(index.Args) == 2) && slices.ContainsFunc(index.Args, func(a *tex.Node) bool { return isPlainLetter(a) && v.indices[a.Text] }) {
		v.families[familyOf(n)] = true
	}
}

// indexOf returns the subscript of n, or its superscript in round brackets, or nil.
func indexOf(n *tex.Node) *tex.Node {
	if n.Sup != nil && len(n.Sup.Args) > 0 && isRound(n.Sup.Args[0]) {
		return n.Sup.Args[0].Args[0]
	}
	return n.Sub
}

// familyOf returns the key of n among the families. One that is indexed above is not thereby indexed below.
func familyOf(n *tex.Node) string {
	if indexOf(n) != n.Sub {
		return raisedStem(n)
	}
	return stemOf(n)
}

func raisedStem(n *tex.Node) string { return stemOf(n) + "^" }

// stemOf returns the name of n without its scripts.
func stemOf(n *tex.Node) string { return n.Base().String() }

func isName(n *tex.Node) bool {
	base := n.Base()
	return base.Kind == tex.Letter || base.Kind == tex.Accent
}

func isPlainLetter(n *tex.Node) bool { return n.Kind == tex.Letter && n.Font == tex.Italic }
func isRound(n *tex.Node) bool       { return n.Kind == tex.Fence && n.Text == "(" && n.Close == ")" }

// letterOf returns the letter under the accents and scripts of a name.
func letterOf(n *tex.Node) *tex.Node {
	for n.Kind != tex.Letter && len(n.Args) > 0 {
		n = n.Args[0]
	}
	return n
}

func isBold(n *tex.Node) bool { return letterOf(n).Font == tex.Bold }

func isCapital(n *tex.Node) bool {
	text := strings.TrimPrefix(letterOf(n).Text, `\`)
	return text != "" && 'A' <= text[0] && text[0] <= 'Z'
}

func isTransposeMark(n *tex.Node) bool {
	return n.Is(`\top`) || n.Kind == tex.Letter && n.Text == "T" || n.Kind == tex.Letter && n.Text == "t" && n.Font == tex.Upright
}

// splitAt cuts items at the first of these operators. after is nil if there is none.
func splitAt(items []*tex.Node, operators ...string) (before, after []*tex.Node) {
	if i := slices.IndexFunc(items, func(n *tex.Node) bool { return n.Is(operators...) }); i >= 0 {
		return items[:i], items[i+1:]
	}
	return items, nil
}

func has(items []*tex.Node, operators ...string) bool {
	return slices.ContainsFunc(items, func(n *tex.Node) bool { return n.Is(operators...) })
}

// mentions reports whether the letter stands anywhere in items.
func mentions(items []*tex.Node, letter string) (found bool) {
	tex.RowOf(items).Walk(func(n *tex.Node) { found = found || n.Kind == tex.Letter && n.Text == letter })
	return found
}
