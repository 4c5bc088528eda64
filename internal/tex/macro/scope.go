package macro

import (
	"slices"
	"sort"
	"strings"
)

// A Set is the macros in force at one place. It never changes, and costs nothing to copy. The zero Set is empty.
type Set struct {
	scope *Scope
	time  int
}

// A Scope holds macros while a text is read. It keeps every meaning that a name has had,
// so that each chapter of a book can start from its own place in one reading of the whole.
type Scope struct {
	base    Set
	history map[string][]version
	time    int
	groups  []group
	// fuel is the number of tokens that may still be handled, in all files together.
	fuel int
}

// A version is the meaning of a name from a time on. A nil meaning is none.
type version struct {
	meaning *meaning
	time    int
	// level is the number of groups that were open, or 0 for a global definition.
	level int
}

// A group holds what to restore at its end.
type group struct {
	// opener is "{", `\begingroup`, "$" or the name of an environment.
	opener string
	saved  map[string]version
	// arguments are those of an environment, which its closing code may use.
	arguments [][]Token
}

// The fuel of a scope, which is far above real use.
const (
	baseFuel    = 4_000_000
	fuelPerByte = 20
)

// Scope returns a scope that starts from s.
func (s Set) Scope() *Scope { return &Scope{base: s, fuel: baseFuel} }

// With returns s and the definitions in src.
func (s Set) With(src string) Set {
	scope := s.Scope()
	scope.Define(src)
	return scope.Now()
}

func (s Set) version(name string) version {
	for ; s.scope != nil; s = s.scope.base {
		versions := s.scope.history[name]
		if n := sort.Search(len(versions), func(i int) bool { return versions[i].time > s.time }); n > 0 {
			return versions[n-1]
		}
	}
	return version{}
}

// Now returns the macros in force. Other goroutines may use them once the scope is no longer changed.
func (s *Scope) Now() Set { return Set{s, s.time} }

// Grant gives the scope the fuel to read a file of this size.
func (s *Scope) Grant(bytes int) { s.fuel += fuelPerByte * bytes }

// Define carries out the definitions in src, and ignores the rest.
func (s *Scope) Define(src string) {
	for e := s.Formula(src, 0); e.Next().Text != ""; {
	}
}

// Has reports whether a command, or the `\begin{name}` of an environment, has a definition to expand.
func (s *Scope) Has(name string) bool {
	m := s.lookup(name)
	return m != nil && !m.builtin
}

// Keep makes names keep their built-in meaning, whatever is defined later.
func (s *Scope) Keep(names ...string) {
	for _, name := range names {
		s.assign(name, &meaning{builtin: true, fixed: true}, true)
	}
}

// Fix makes what s has defined so far override all later definitions.
// Switches and a package's own variables stay free to change.
func (s *Scope) Fix() {
	s.amend(func(name string, m *meaning) { m.fixed = m.truth == noSwitch && !strings.Contains(name, "@") })
}

// Assume makes what s has defined so far a mere default, which counts as undefined when an author asks.
func (s *Scope) Assume() { s.amend(func(_ string, m *meaning) { m.assumed = true }) }

func (s *Scope) amend(change func(name string, m *meaning)) {
	for name := range s.history {
		if m := s.lookup(name); m != nil && !m.fixed {
			changed := *m
			change(name, &changed)
			s.assign(name, &changed, true)
		}
	}
}

// Alias makes an environment another name for one that the caller knows.
func (s *Scope) Alias(environment, known string) {
	s.assign(beginKey(environment), &meaning{builtin: true, alias: known}, true)
}

// AliasOf returns the environment that Alias made this one stand for, or "".
func (s *Scope) AliasOf(environment string) string {
	if m := s.lookup(beginKey(environment)); m != nil {
		return m.alias
	}
	return ""
}

func beginKey(environment string) string { return `\begin{` + environment + "}" }
func endKey(environment string) string   { return `\end{` + environment + "}" }

func (s *Scope) lookup(name string) *meaning { return s.Now().version(name).meaning }

// defined reports whether the author, or a package that they load, has given name a meaning.
func (s *Scope) defined(name string) bool {
	m := s.lookup(name)
	return m != nil && !m.assumed
}

func (s *Scope) assign(name string, m *meaning, global bool) {
	old := s.Now().version(name)
	if old.meaning != nil && old.meaning.fixed {
		return
	}
	level := len(s.groups)
	if global {
		level = 0
	}
	if level > 0 {
		g := &s.groups[level-1]
		if g.saved == nil {
			g.saved = map[string]version{}
		}
		if _, saved := g.saved[name]; !saved || old.level == 0 {
			g.saved[name] = old
		}
	}
	s.record(name, version{meaning: m, level: level})
}

func (s *Scope) record(name string, v version) {
	if s.history == nil {
		s.history = map[string][]version{}
	}
	s.time++
	v.time = s.time
	s.history[name] = append(s.history[name], v)
}

// Open starts a group, which Close ends.
func (s *Scope) Open(opener string) { s.groups = append(s.groups, group{opener: opener}) }

// Close ends the innermost group that opener began, and any that were left open inside it.
func (s *Scope) Close(opener string) {
	n := s.innermost(opener)
	if n < 0 {
		return
	}
	for _, g := range slices.Backward(s.groups[n:]) {
		for name, old := range g.saved {
			if s.Now().version(name).level > 0 {
				s.record(name, old)
			}
		}
	}
	s.groups = s.groups[:n]
}

// innermost returns the index of the group that opener began, or -1. A stray brace ends no other kind of group.
func (s *Scope) innermost(opener string) int {
	for n := len(s.groups) - 1; n >= max(0, len(s.groups)-maxNesting); n-- {
		if s.groups[n].opener == opener {
			return n
		}
		if opener == "{" {
			break
		}
	}
	return -1
}

// Mark defines a name as nothing, for good. It serves to record that something has happened.
func (s *Scope) Mark(name string) { s.assign(name, &meaning{}, true) }
