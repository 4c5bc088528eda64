package fact

import "sync"

// Lookups remember what a view says, since the many worlds of one step ask it about the same names.
type Lookups struct {
	view    View
	names   map[string]*lookup
	laws    func() []*Law
	moments func() []*Moment
}

type lookup struct {
	declarations []*Declaration
	merged       Declaration
	definitions  []*Value
	conditions   []*Condition
}

// NewLookups returns an empty memory for v, which serves until the ledger grows.
func NewLookups(v View) *Lookups {
	return &Lookups{v, map[string]*lookup{}, sync.OnceValue(v.Laws), sync.OnceValue(v.Moments)}
}

// Declared is that of the view.
func (l *Lookups) Declared(name string) *Declaration { return &l.of(name).merged }

func (l *Lookups) of(name string) *lookup {
	known := l.names[name]
	if known == nil {
		known = &lookup{declarations: l.view.Declarations(name), definitions: l.view.Definitions(name), conditions: l.view.conditions(name)}
		known.merged, _ = l.view.merged(known.declarations)
		l.names[name] = known
	}
	return known
}
