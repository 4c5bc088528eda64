package fact

import (
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/expr"
)

// A Ledger holds the facts of one note in the order in which they were read.
type Ledger struct {
	declarations index[*Declaration]
	unread       index[*Unread]
	forms        index[*Value] // by Key of the head
	definitions  index[*Value] // by name
	conditions   index[*Condition]
	results      index[*Value] // forms whose head is more than a name
	functions    index[*Value]
	plain        index[*Value] // definitions of a lone symbol
	equations    index[*Condition]
	laws         index[*Law]
	moments      index[*Moment]
	groups       index[*Group]
	earlier      func() []*Legacy `memo:"-"`
	*watch       `memo:"-"`
}

// NewLedger returns an empty ledger.
func NewLedger() *Ledger {
	w := &watch{}
	return &Ledger{
		declarations: newIndex[*Declaration](w),
		unread:       newIndex[*Unread](w),
		forms:        newIndex[*Value](w),
		definitions:  newIndex[*Value](w),
		conditions:   newIndex[*Condition](w),
		results:      newIndex[*Value](w),
		functions:    newIndex[*Value](w),
		plain:        newIndex[*Value](w),
		equations:    newIndex[*Condition](w),
		laws:         newIndex[*Law](w),
		moments:      newIndex[*Moment](w),
		groups:       newIndex[*Group](w),
		watch:        w,
	}
}

// Add records a fact, which must stand no earlier than those before it.
func (l *Ledger) Add(f Fact) {
	switch f := f.(type) {
	case *Declaration:
		f.Source = f.At
		l.declarations.add(f.Name, f)
	case *Unread:
		l.unread.add(f.Name, f)
	case *Value:
		l.addValue(f)
	case *Condition:
		f.Span, f.names = f.At, expr.Free(f.Left, f.Right)
		for _, name := range f.names {
			l.conditions.add(name, f)
		}
		if f.Relation == claim.Equal {
			l.equations.add("", f)
		}
	case *Law:
		f.Span = f.At
		l.laws.add("", f)
	case *Moment:
		f.Span = f.At
		l.moments.add("", f)
	case *Group:
		l.groups.add("", f)
	}
}

func (l *Ledger) addValue(v *Value) {
	key := Key(v.Head)
	l.forms.add(key, v)
	if v.Defines != nil {
		name := v.Defines.Head.Name
		l.definitions.add(name, v)
		if v.Head.Op == expr.Call {
			l.functions.add("", v)
		} else {
			l.plain.add("", v)
		}
	} else if v.Body != nil && v.Head.Op != expr.Sym {
		l.results.add("", v)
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
