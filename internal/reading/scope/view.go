package scope

import (
	"cmp"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/reading/cue"
)

const (
	// lookAhead is how many sentences later a symbol may still be declared: "… $$K$$. Here K is n×n."
	lookAhead = 2
	// longMemory is how many results, laws or moments a view looks back over.
	longMemory = 48
	// remoteMemory is how many laws or moments it keeps from remote sections, which mostly belong to other models.
	remoteMemory = 6
)

// A View is a timeline as seen from one place.
type View struct {
	Place
	timeline *Timeline
}

// At returns the view from p.
func (t *Timeline) At(p Place) View { return View{p, t} }

// In returns the view with the facts of c in force too.
func (v View) In(c *Case) View {
	v.Case = &Case{Within: []*Case{v.Case, c}}
	return v
}

// visible returns the facts in force, newest first.
func visible[F placed](v View, facts []F, limit int) []F {
	before, _ := split(facts, v.Time, limit)
	var seen []F
	for _, f := range slices.Backward(before) {
		if v.Case.Includes(f.place().Case) {
			seen = append(seen, f)
		}
	}
	return seen
}

// recalled returns the laws or moments in force, newest first, and of the remote ones only the last few.
func recalled[F placed](v View, facts []F) []F {
	seen := visible(v, facts, longMemory)
	if i := slices.IndexFunc(seen, func(f F) bool { return v.IsRemote(f.place()) }); i >= 0 {
		return seen[:min(len(seen), i+remoteMemory)]
	}
	return seen
}

// declarations returns those of name since it last got a new meaning, newest first.
func (v View) declarations(name string) []*Declaration {
	found := visible(v, v.timeline.declarations[name], memory)
	if i := slices.IndexFunc(found, func(d *Declaration) bool { return d.Anew }); i >= 0 {
		return found[:i+1]
	}
	return found
}

// Declared returns all that has been said of name since it last got a new meaning.
func (v View) Declared(name string) (Declaration, bool) {
	found := v.declarations(name)
	if !slices.ContainsFunc(found, func(d *Declaration) bool { return d.Kind != expr.AnyKind }) {
		_, later := split(v.timeline.declarations[name], v.Time, 0)
		for _, d := range later {
			if d.Sentence > v.Sentence+lookAhead || d.Section != v.Section || d.Anew && len(found) > 0 || !v.Case.Includes(d.Case) {
				break
			}
			// Aᵀ = A declares A symmetric, and must not be proved from that.
			if d.Time > v.Time {
				found = append(found, d)
			}
		}
	}
	if len(found) == 0 {
		return Declaration{}, false
	}
	sum := *found[0]
	sum.Remote = v.mayHaveLapsed(sum.Place)
	for _, d := range found[1:] {
		if sum.Shape.Rows == nil && d.Shape.Rows != nil && (!sum.Traits.Has(expr.Square) || expr.Equal(d.Shape.Rows, d.Shape.Cols)) {
			sum.Kind, sum.Shape, sum.Source, sum.Remote = d.Kind, d.Shape, d.Source, v.mayHaveLapsed(d.Place)
		}
		sum.Kind = cmp.Or(sum.Kind, d.Kind)
		sum.Traits |= d.Traits
		if d.Chapter == found[0].Chapter {
			sum.Qualities |= d.Qualities
		}
		sum.Range = cmp.Or(sum.Range, d.Range)
	}
	if sum.Qualities.Has(cue.Tied) {
		sum.Traits &^= expr.Arbitrary
	}
	return sum, true
}

// since returns the time at which name last got a new meaning.
func (v View) since(name string) int {
	before, _ := split(v.timeline.declarations[name], v.Time, memory)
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
		if slices.ContainsFunc(expr.Free(value.Head), func(name string) bool { return value.Time < v.since(name) }) {
			return values[:i]
		}
		if value.Anew {
			return values[:i+1]
		}
	}
	return values
}

// Forms returns the forms given for a left side, newest first.
func (v View) Forms(head *expr.Expr) []*Value { return v.current(v.timeline.forms[Key(head)]) }

// Definitions returns the values that define name, newest first.
func (v View) Definitions(name string) []*Value { return v.current(v.timeline.definitions[name]) }

// Replaced returns the definitions of name that a later one has replaced, newest first.
func (v View) Replaced(name string) []*Value {
	return visible(v, v.timeline.definitions[name], memory)[len(v.Definitions(name)):]
}

// Later returns the next definition of name, if the note goes on to give one.
func (v View) Later(name string) *Value {
	if _, after := split(v.timeline.definitions[name], v.Time+1, 0); len(after) > 0 && !after[0].Onward {
		return after[0]
	}
	return nil
}

// Results returns the forms given for left sides that are more than a name, newest first.
func (v View) Results() []*Value { return visible(v, v.timeline.results, longMemory) }

// LastFunction returns the newest form of any function, or nil.
func (v View) LastFunction() *Value {
	if found := visible(v, v.timeline.functions, memory); len(found) > 0 {
		return found[0]
	}
	return nil
}

// Conditions returns the conditions that mention name, newest first.
func (v View) Conditions(name string) []*Condition {
	found := visible(v, v.timeline.conditions[name], memory)
	// "… whenever a < b" reaches back over its sentence.
	_, later := split(v.timeline.conditions[name], v.Time+1, 0)
	for _, c := range later {
		if c.Sentence != v.Sentence {
			break
		}
		if c.Standing {
			found = append([]*Condition{c}, found...)
		}
	}
	return slices.DeleteFunc(found, func(c *Condition) bool {
		return slices.ContainsFunc(c.names, func(name string) bool { return c.Time < v.since(name) })
	})
}

// Equations returns the last equations met, newest first.
func (v View) Equations() []*Condition { return visible(v, v.timeline.equations, memory) }

// Laws returns the laws in force, in source order.
func (v View) Laws() []*Law {
	var laws []*Law
	replaced := map[string]bool{}
	for _, l := range recalled(v, v.timeline.laws) {
		if !replaced[l.Key] {
			laws = append(laws, l)
		}
		replaced[l.Key] = replaced[l.Key] || l.Anew
	}
	slices.Reverse(laws)
	return laws
}

// Moments returns the stated moments, in source order.
func (v View) Moments() []claim.Moment {
	var moments []claim.Moment
	for _, m := range slices.Backward(recalled(v, v.timeline.moments)) {
		moments = append(moments, m.Moment)
	}
	return moments
}

// Groups returns the groups of independent symbols.
func (v View) Groups() []*Group { return visible(v, v.timeline.groups, longMemory) }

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
	params := expr.Free(d.Head.Args...)
	return slices.DeleteFunc(expr.Free(d.Body), func(name string) bool { return slices.Contains(params, name) })
}

// IsRemote reports whether p lies in another exercise, or so far back that a letter may since have changed its meaning without a word.
func (v View) IsRemote(p Place) bool {
	const far, near, sections = 50, 15, 3
	otherTask := p.Task != 0 && v.Task != 0 && p.Task != v.Task
	return otherTask || p.Section != v.Section && p.Sentence < v.Sentence-far || p.Section <= v.Section-sections && p.Sentence < v.Sentence-near
}

// mayHaveLapsed reports whether a shape stated at p may be that of another symbol by now. Each chapter deals its letters afresh.
func (v View) mayHaveLapsed(p Place) bool { return p.Chapter < v.Chapter || v.IsRemote(p) }
