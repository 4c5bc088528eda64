package statement

import (
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/tex"
)

// familyIn returns the last family that some words name, and where its name starts and ends.
func familyIn(words []string) (found spelling, start, end int) {
	const shortest, longestName = 4, 3
	for end = len(words); end > 0; end-- {
		for start = max(0, end-longestName); start < end; start++ {
			name := strings.TrimSuffix(strings.Join(words[start:end], ""), "ly")
			if s, ok := spelled(name); ok && len(name) >= shortest && !strings.ContainsAny(name, ",;:()") && !slices.Contains([]string{"norm", "discrete", "multi", "wish"}, strings.ToLower(name)) {
				return s, start, end
			}
		}
	}
	return spelling{}, 0, 0
}

// places gives the parameter that each role names, in the families that have more than one.
var places = map[role]int{mean: 0, variance: 1, precision: 1, deviation: 1, shape: 0, rate: 1, scale: 1, trials: 0, chance: 1}

// readLawsInWords reads "x is Gaussian with mean m and variance v", "θ has a Beta(a, b) prior" and "a Gamma(a, b) prior on λ".
func (r *reader) readLawsInWords(s sentence) {
	for i, f := range s.formulas {
		if f.used || !f.isAlone() {
			continue
		}
		if c, ok := r.callOf(f.subject); ok {
			of, args := f.subject.Args[:1], f.subject.Args[1:]
			if !c.density {
				of, args = r.subjectAround(s, i, i+1), f.subject.Args
			}
			if f.used = true; of == nil {
				r.refuse(f.Span, "the sentence does not say which symbol has this distribution")
			}
			r.addLaws(c.spelling, drawnIn(of[0]), conditionsIn(of[0]), args, f.Span)
		} else if named, _, _ := familyIn(s.words[i]); named.family != nil {
			r.readParameters(s, i, named)
		}
	}
	// "ε is standard normal" and "θ is uniform on the unit interval" need no parameters.
	for i, f := range s.formulas {
		if f.isAlone() && !f.used && len(expr.Names(f.subject)) > 0 && says(strings.Join(s.words[i+1], " "), "standard normal|standard gaussian") != "" {
			r.addLaws(spelling{family: model.Normal}, drawnIn(f.subject), nil, []*expr.Expr{expr.Int(0), expr.Int(1)}, f.Span)
		}
	}
}

// readParameters reads the formulas from the i-th on as the parameters of a family that the words before them name.
func (r *reader) readParameters(s sentence, i int, named spelling) {
	family := named.family
	args, last, end := make([]*expr.Expr, len(family.Params)), unnamed, i
	if family == model.Normal && says(s.upTo(i), "zero mean|mean zero|centred gaussian|centered gaussian") != "" {
		args[0] = expr.Int(0)
	}
	_, _, after := familyIn(s.words[i])
	bracket, listed := slices.Equal(s.words[i][after:], []string{"("}), false
	for ; end < len(s.formulas) && slices.Contains(args, nil); end++ {
		f, words := s.formulas[end], s.words[end]
		value := f.subject
		if value == nil || len(f.Signs) > 0 && (f.Signs[0].Kind == tex.Distributed || !value.Named() && value.Op != expr.Pow) {
			break
		}
		called := roleBefore(words)
		if called == unnamed {
			called = roleAfter(s.words[end+1])
		}
		listed = listed || bracket || len(words) > 0 && says(words[len(words)-1], "parameter|parameters|concentration") != ""
		place, known := places[called]
		switch {
		case family == model.Uniform && value.Op == expr.Interval:
			copy(args, value.Args)
		case called == unnamed && !listed:
			return
		case listed && called == unnamed && value.Op == expr.Tuple && len(value.Args) == len(args):
			copy(args, value.Args)
		case family == model.Wishart || family == model.InvWishart:
			args[map[bool]int{false: 0, true: 1}[called == freedom || called == unnamed && args[0] != nil]] = value
		case len(args) == 1 || !known:
			args[slices.Index(args, nil)], last = value, called
		case (family == model.Normal) != (called <= deviation):
			r.refuseSentence(s, "a %s distribution is not given by that parameter", family.Title)
		default:
			if args[place] = value; place == 1 {
				last = called
			}
		}
	}
	of := r.subjectAround(s, i, end)
	if slices.Contains(args, nil) || of == nil {
		return
	}
	var at source.Span
	for _, f := range s.formulas[i:end] {
		f.used, at = len(f.Signs) == 0, at.Join(f.Span)
	}
	before := len(r.laws)
	r.addLaws(named, drawnIn(of[0]), conditionsIn(of[0]), args, at)
	for _, l := range r.laws[before:] {
		if l.last, l.byItself = last, true; last == unnamed && family == model.Normal {
			l.last = variance
		}
	}
}

// subjectAround returns the symbol that a distribution in words belongs to: the one after "on" or "for", or else the last before it that is not a condition.
func (r *reader) subjectAround(s sentence, start, end int) []*expr.Expr {
	fits := func(i int) bool {
		f := s.formulas[i]
		// "λ = 1/σ² has a …" defines its subject on the way.
		defines := len(f.Signs) == 1 && f.Signs[0].Kind == tex.Equals && len(s.words[i+1]) > 0 && says(s.words[i+1][0], "has|follows|gets") != ""
		return !f.used && f.subject != nil && (len(f.Signs) == 0 || f.Signs[0].Kind == tex.In || defines) && r.ranged(*f.Statement) == nil &&
			(len(expr.Names(f.subject)) > 0 || f.subject.Op == expr.Prob || f.subject.Op == expr.Given)
	}
	if end < len(s.formulas) && fits(end) && len(s.words[end]) <= 6 && says(strings.Join(s.words[end], " "), "on|for|over") != "" && says(strings.Join(s.words[end], " "), ",|and|each|all|every") == "" {
		return []*expr.Expr{s.formulas[end].subject}
	}
	for i := start - 1; i >= 0 && !s.formulas[i].used; i-- {
		lead := strings.Join(s.words[i][max(0, len(s.words[i])-4):], " ")
		if fits(i) && (says(lead, "given|conditional on|conditioned on|conditionally on|at input") == "" || says(lead, ",") != "") {
			if i > 0 && slices.Equal(s.words[i], []string{"and"}) && fits(i-1) {
				return []*expr.Expr{expr.New(expr.Tuple, s.formulas[i-1].subject, s.formulas[i].subject)}
			}
			return []*expr.Expr{s.formulas[i].subject}
		}
	}
	// "The precision has …" speaks of the symbol that an earlier sentence called so.
	if verb := slices.IndexFunc(s.words[0], func(word string) bool { return says(word, "has|is|follows|gets") != "" }); verb > 0 && start == 0 {
		if called := r.nouns[strings.ToLower(s.words[0][verb-1])]; len(called) == 1 {
			return called
		}
	}
	return nil
}

// noteNouns remembers the word before each symbol that stands alone.
func (r *reader) noteNouns(s sentence) {
	for i, f := range s.formulas {
		if words := s.words[i]; f.isAlone() && len(expr.Names(f.subject)) == 1 && len(words) > 0 {
			noun := strings.ToLower(words[len(words)-1])
			if !slices.ContainsFunc(r.nouns[noun], func(known *expr.Expr) bool { return expr.Equal(known, f.subject) }) {
				r.nouns[noun] = append(r.nouns[noun], f.subject)
			}
		}
	}
}

// readRoles reads "with rate b" and "τ is the precision" as saying what the last parameter of a law is.
func (r *reader) readRoles(s sentence) {
	for i, f := range s.formulas {
		called := roleBefore(s.words[i])
		if called == unnamed {
			called = roleAfter(s.words[i+1])
		}
		if f.subject == nil || called == unnamed || f.used {
			continue
		}
		r.called = append(r.called, calling{f.subject, called})
	}
	for _, c := range r.called {
		for _, l := range r.laws {
			if l.Law != nil && l.last == unnamed && expr.Equal(l.Law.Args[len(l.Law.Args)-1], c.parameter) && slices.Contains(spreads[model.FamilyOf(l.Law)], c.role) {
				l.last = c.role
			}
		}
	}
}

// A calling is a role that the words give a parameter.
type calling struct {
	parameter *expr.Expr
	role      role
}

// spreads holds the ways in which the last parameter of a family can be meant.
var spreads = map[*model.Family][]role{model.Normal: {variance, precision, deviation}, model.Gamma: {rate, scale}, model.Exponential: {rate, scale, mean}}
