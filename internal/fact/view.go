package fact

import (
	"cmp"
	"slices"
	"sort"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/source"
	"github.com/mathvet/mathvet/internal/symbol"
)

const (
	// memory is how many facts about one name a view looks back over, which keeps long notes linear.
	memory = 24
	// lookAhead is how many sentences later a symbol may still be declared: "… $$K$$. Here K is n×n."
	lookAhead = 2
	// longMemory is how many results, laws or moments a view looks back over.
	longMemory = 48
	// remoteMemory is how many subjects of laws or moments it keeps from other passages, which mostly belong to other models.
	remoteMemory = 6
)

// A View is a ledger as seen from one place. It answers the same however much is read afterwards, but for the questions that look ahead by design.
type View struct {
	Place
	// Cited holds the formulas that are referred to here.
	Cited    []source.Span
	ledger   *Ledger
	inherits bool
}

// At returns the view from p.
func (l *Ledger) At(p Place) View { return View{Place: p, ledger: l} }

// split returns the last facts before time, at most limit, and those from time on.
func split[F Fact](facts []F, time, limit int) (before, after []F) {
	i := sort.Search(len(facts), func(i int) bool { return facts[i].From().Time >= time })
	return facts[max(0, i-limit):i], facts[i:]
}

// In returns the view with the facts of c in force too.
func (v View) In(c *Case) View {
	v.Case = &Case{Within: []*Case{v.Case, c}}
	return v
}

// visible returns the facts in force, newest first.
func visible[F Fact](v View, facts []F, limit int) []F {
	before, _ := split(facts, v.Time, limit)
	var seen []F
	for _, f := range slices.Backward(before) {
		if v.Case.Includes(f.From().Case) {
			if seen == nil {
				seen = make([]F, 0, len(before))
			}
			seen = append(seen, f)
		}
	}
	return seen
}

// recalled returns the laws or moments in force, newest first, and of the recalled ones only those of the last few subjects.
func recalled[F Fact](v View, facts []F, subject func(F) string) []F {
	seen, subjects := visible(v, facts, longMemory), map[string]bool{}
	for i, f := range seen {
		if len(subjects) > 0 || v.IsRecalled(f.From().Place) {
			if subjects[subject(f)] = true; len(subjects) > remoteMemory {
				return seen[:i]
			}
		}
	}
	return seen
}

// declarations returns those of name since it last got a new meaning, newest first.
func (v View) declarations(name string) []*Declaration {
	found := visible(v, v.ledger.declarations.of(name), memory)
	if i := slices.IndexFunc(found, func(d *Declaration) bool { return d.Anew }); i >= 0 {
		return found[:i+1]
	}
	return found
}

// Declarations returns those of name that are in force, newest first. One just after counts if none gives a shape.
func (v View) Declarations(name string) []*Declaration {
	found := v.declarations(name)
	if slices.ContainsFunc(found, func(d *Declaration) bool { return d.Kind != expr.AnyKind }) {
		return found
	}
	// Aᵀ = A declares A symmetric, and must not be proved from that.
	_, later := split(v.ledger.declarations.of(name), v.Time+1, 0)
	for _, d := range later {
		if d.Sentence > v.Sentence+lookAhead || d.Passage != v.Passage || d.Anew && len(found) > 0 || !v.Case.Includes(d.Case) {
			break
		}
		found = append(found, d)
	}
	if len(found) == 0 {
		return inherited(v, name, func(l *Legacy) map[string]*Declaration { return l.declarations })
	}
	return found
}

// Declared returns all that has been said of name since it last got a new meaning.
func (v View) Declared(name string) (Declaration, bool) { return v.merged(v.Declarations(name)) }

func (v View) merged(found []*Declaration) (Declaration, bool) {
	if len(found) == 0 {
		return Declaration{}, false
	}
	sum := *found[0]
	sum.Recalled = v.IsRecalled(sum.Place) && sum.Footing != Directed
	for _, d := range found[1:] {
		recalled := v.IsRecalled(d.Place) && d.Footing != Directed
		if sum.Shape.Rows == nil && d.Shape.Rows != nil && (!sum.Traits.Has(expr.Square) || expr.Equal(d.Shape.Rows, d.Shape.Cols)) || sum.Kind == expr.AnyKind && d.Kind != expr.AnyKind {
			sum.Kind, sum.Shape, sum.Source, sum.Recalled = d.Kind, d.Shape, d.Source, recalled
		}
		sum.Traits |= d.Traits &^ sum.Lacks
		sum.Lacks |= d.Lacks &^ sum.Traits
		sum.Qualities |= d.Qualities
		sum.Range = cmp.Or(sum.Range, d.Range)
	}
	if sum.Qualities.Has(lexicon.Tied) {
		sum.Traits &^= expr.Arbitrary
	}
	return sum, true
}

// Unread returns the nearest thing that is said of name and was not understood, or nil. It looks one sentence ahead.
func (v View) Unread(name string) *Unread {
	facts := v.ledger.unread.of(name)
	if before, _ := split(facts, v.Time+1, 1); len(before) > 0 && !v.isOutlived(before[0]) && before[0].Time > v.freed(name) {
		return before[0]
	}
	if _, later := split(facts, v.Time+1, 0); len(later) > 0 && later[0].Sentence <= v.Sentence+1 && later[0].Section == v.Section && v.freed(name) < 0 {
		return later[0]
	}
	return nil
}

// isOutlived reports whether a later sentence has given the symbol of u a new meaning.
func (v View) isOutlived(u *Unread) bool {
	found := v.declarations(u.Name)
	return slices.ContainsFunc(found, func(d *Declaration) bool { return d.Anew && d.Time > u.Time && d.Sentence > u.Sentence })
}

// freed returns the time at which a directive last called name arbitrary, or -1.
func (v View) freed(name string) int {
	for _, d := range v.declarations(name) {
		if d.Footing == Directed && d.Traits.Has(expr.Arbitrary) {
			return d.Time
		}
	}
	return -1
}

// Forgets reports whether a directive has cancelled what was said of name at an earlier place.
func (v View) Forgets(name string, at Place) bool {
	return slices.ContainsFunc(v.declarations(name), func(d *Declaration) bool { return d.Anew && d.Footing == Directed && d.Time >= at.Time })
}

// since returns the time at which name last got a new meaning.
func (v View) since(name string) int {
	before, _ := split(v.ledger.declarations.of(name), v.Time, memory)
	for _, d := range slices.Backward(before) {
		if d.Anew && v.Case.Includes(d.Case) {
			return d.Time
		}
	}
	return 0
}

// current keeps the values that no new meaning has replaced.
func (v View) current(values []*Value) []*Value {
	values = visible(v, values, memory)
	for i, value := range values {
		var room [8]string
		if slices.ContainsFunc(expr.AppendFree(room[:0], value.Head), func(name string) bool { return value.Time < v.since(name) }) {
			return values[:i]
		}
		if value.Anew {
			return values[:i+1]
		}
	}
	return values
}

// Forms returns the forms given for a left side, newest first.
func (v View) Forms(head *expr.Expr) []*Value { return v.current(v.ledger.forms.of(Key(head))) }

// Definitions returns the values that define name, newest first.
func (v View) Definitions(name string) []*Value {
	if values := v.current(v.ledger.definitions.of(name)); len(values) > 0 {
		return values
	}
	return inherited(v, name, func(l *Legacy) map[string]*Value { return l.definitions })
}

// Replaced returns the definitions of name that a later one has replaced, newest first.
func (v View) Replaced(name string) []*Value {
	own := v.ledger.definitions.of(name)
	return visible(v, own, memory)[len(v.current(own)):]
}

// Later returns the next definition of name, if the note goes on to give one that reaches back to here.
func (v View) Later(name string) *Value {
	_, after := split(v.ledger.definitions.of(name), v.Time+1, 0)
	if len(after) == 0 || after[0].Status == Onward || after[0].Status == Reached && after[0].Sentence != v.Sentence {
		return nil
	}
	return after[0]
}

// LastLine returns the last form that the rest of the passage gives for a left side, or nil. It is for a theorem, whose proof that is.
func (v View) LastLine(head *expr.Expr) (last *Value) {
	_, after := split(v.ledger.forms.of(Key(head)), v.Time+1, 0)
	for _, value := range after {
		if value.Passage != v.Passage {
			break
		}
		if value.Paragraph > v.Paragraph && value.Body != nil && expr.Equal(value.Head, head) {
			last = value
		}
	}
	return last
}

// Objective returns the newest form, from this section or the one before, of a function or a log density that depends on a variable.
func (v View) Objective(variable string) (newest *Value) {
	for _, value := range slices.Concat(visible(v, v.ledger.functions.all(), memory), v.Results(), visible(v, v.ledger.plain.all(), memory)) {
		head := value.Head
		if head.Is(expr.Log) {
			head = head.Args[0]
		}
		isObjective := head.Op == expr.Call && head.Mentions(variable) || head != value.Head && head.Op == expr.Prob || head.Op == expr.Sym && lexicon.IsObjective(symbol.Of(head.Name).Letter())
		if isObjective && value.Body != nil && value.Section >= v.Section-1 && v.DependsOn(value.Body, variable) && !value.Body.Has(expr.Deriv) && (newest == nil || value.Time > newest.Time) {
			newest = value
		}
	}
	return newest
}

// Results returns the forms given for left sides that are more than a name, newest first.
func (v View) Results() []*Value { return visible(v, v.ledger.results.all(), longMemory) }

// Conditions returns the conditions that mention name, newest first.
func (v View) Conditions(name string) []*Condition {
	return slices.DeleteFunc(v.conditions(name), v.isStale)
}

// isStale reports whether a symbol of c has got a new meaning since.
func (v View) isStale(c *Condition) bool {
	return slices.ContainsFunc(c.names, func(name string) bool { return c.Time < v.since(name) })
}

// conditions is Conditions with the stale ones left in.
func (v View) conditions(name string) []*Condition {
	all := v.ledger.conditions.of(name)
	found := visible(v, all, memory)
	// "… whenever a < b" reaches back over its sentence.
	_, later := split(all, v.Time+1, 0)
	for _, c := range later {
		if c.Sentence != v.Sentence {
			break
		}
		if c.Standing {
			found = append([]*Condition{c}, found...)
		}
	}
	return found
}

// Equations returns the last equations met, newest first.
func (v View) Equations() []*Condition { return visible(v, v.ledger.equations.all(), memory) }

// Laws returns the laws in force, in source order.
func (v View) Laws() []*Law {
	var laws []*Law
	replaced := map[string]bool{}
	for _, l := range recalled(v, v.ledger.laws.all(), func(l *Law) string { return expr.New(expr.Tuple, l.Of...).String() }) {
		if !replaced[l.Key] {
			laws = append(laws, l)
		}
		replaced[l.Key] = replaced[l.Key] || l.Anew
	}
	slices.Reverse(laws)
	return laws
}

// HasLaw reports whether the note, by the end of this section, gives the density p a distribution that is not flat.
func (v View) HasLaw(p *expr.Expr) bool {
	before, after := split(v.ledger.laws.all(), v.Time, longMemory)
	return slices.ContainsFunc(slices.Concat(before, after[:min(len(after), memory)]), func(l *Law) bool {
		return l.Section <= v.Section && l.Key == Key(p) && l.Value.Op == expr.Distribution && l.Value.Name != "uniform"
	})
}

// Moments returns the stated moments, in source order.
func (v View) Moments() []*Moment {
	moments := recalled(v, v.ledger.moments.all(), func(m *Moment) string { return m.Of.String() })
	slices.Reverse(moments)
	return moments
}

// Groups returns the groups of independent symbols.
func (v View) Groups() []*Group { return visible(v, v.ledger.groups.all(), longMemory) }

// DependsOn reports whether e mentions name, itself or through the definitions in force.
func (v View) DependsOn(e *expr.Expr, name string) bool {
	seen := map[string]bool{}
	var visit func(names []string) bool
	visit = func(names []string) bool {
		return slices.ContainsFunc(names, func(n string) bool {
			if n == name || seen[n] || len(seen) > maxDefinitions {
				return n == name
			}
			seen[n] = true
			values := v.Definitions(n)
			return len(values) > 0 && visit(Needs(*values[0].Defines))
		})
	}
	return visit(expr.Free(e))
}

// Needs returns the names that a definition uses, its parameters aside.
func Needs(d claim.Definition) []string {
	var room [8]string
	params := expr.AppendFree(room[:0], d.Head.Args...)
	return slices.DeleteFunc(expr.Free(d.Body), func(name string) bool { return slices.Contains(params, name) })
}

// CanDefine reports whether a left side settles the name in it. J(ŵ) and f(0) have values for arguments, and x² leaves the sign of a real x open.
func (v View) CanDefine(left *expr.Expr) bool {
	head := claim.HeadOf(left)
	if d, _ := v.Declared(head.Name); left.Op == expr.Pow && d.Kind == expr.Scalar && d.Traits&(expr.Positive|expr.NonNegative|expr.Definite) == 0 {
		return false
	}
	if head.Op != expr.Call {
		return true
	}
	undefined := len(v.Definitions(head.Name)) == 0
	return !slices.ContainsFunc(head.Args, func(a *expr.Expr) bool {
		if a.Op == expr.Block {
			// Members of a family cannot be bound as the entries of one argument.
			if a.Has(expr.Member) {
				return true
			}
			a = expr.New(expr.Tuple, a.Args...)
		}
		names := expr.Names(a)
		return len(names) == 0 || !undefined && len(v.Definitions(expr.NameOf(names[0]))) > 0
	})
}
