package fact

import (
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// A Ledger holds the facts of one note in the order in which they were read.
type Ledger struct {
	declarations map[string][]*Declaration
	unread       map[string][]*Unread
	forms        map[string][]*Value // by Key of the head
	definitions  map[string][]*Value // by name
	conditions   map[string][]*Condition
	results      []*Value // forms whose head is more than a name
	functions    []*Value
	plain        []*Value // definitions of a lone symbol
	equations    []*Condition
	laws         []*Law
	moments      []*Moment
	groups       []*Group
	earlier      func() []*Legacy
}

// NewLedger returns an empty ledger.
func NewLedger() *Ledger {
	return &Ledger{
		declarations: map[string][]*Declaration{},
		unread:       map[string][]*Unread{},
		forms:        map[string][]*Value{},
		definitions:  map[string][]*Value{},
		conditions:   map[string][]*Condition{},
	}
}

// Add records a fact, which must stand no earlier than those before it.
func (l *Ledger) Add(f Fact) {
	switch f := f.(type) {
	case *Declaration:
		f.Source = f.At
		l.declarations[f.Name] = append(l.declarations[f.Name], f)
	case *Unread:
		l.unread[f.Name] = append(l.unread[f.Name], f)
	case *Value:
		l.addValue(f)
	case *Condition:
		f.Span, f.names = f.At, expr.Free(f.Left, f.Right)
		for _, name := range f.names {
			l.conditions[name] = append(l.conditions[name], f)
		}
		if f.Relation == claim.Equal {
			l.equations = append(l.equations, f)
		}
	case *Law:
		f.Span = f.At
		l.laws = append(l.laws, f)
	case *Moment:
		f.Span = f.At
		l.moments = append(l.moments, f)
	case *Group:
		l.groups = append(l.groups, f)
	}
}

func (l *Ledger) addValue(v *Value) {
	key := Key(v.Head)
	l.forms[key] = append(l.forms[key], v)
	if v.Defines != nil {
		name := v.Defines.Head.Name
		l.definitions[name] = append(l.definitions[name], v)
		if v.Head.Op == expr.Call {
			l.functions = append(l.functions, v)
		} else {
			l.plain = append(l.plain, v)
		}
	} else if v.Body != nil && v.Head.Op != expr.Sym {
		l.results = append(l.results, v)
	}
}

// Key identifies a left side. A density and its logarithm share one, as do p, π and a law given with ~.
func Key(head *expr.Expr) string {
	if head.Is(expr.Log) && (head.Args[0].Op == expr.Prob || head.Args[0].Op == expr.Call) {
		head = head.Args[0]
	}
	if head.Op == expr.Prob && head.Name == `\pi` {
		return "(prob p " + head.Args[0].String() + " " + head.Args[1].String() + ")"
	}
	return head.String()
}
