package symbol

import (
	"fmt"
	"regexp"
	"strconv"
)

// A Term is a name whose subscript is a place in a sequence: x_k, x_{k+1} or x_2.
type Term struct {
	// Sequence is the name without that subscript.
	Sequence Name
	// Index is "" if the subscript is just a number.
	Index  string
	Offset int
}

// Counters are the letters that count the terms of a sequence.
const Counters = "ijklnt"

var place = regexp.MustCompile(`^(?:([` + Counters + `])([+-]\d)?|(\d))$`)

// Term returns n as a term of a sequence, if it is one.
func (n Name) Term() (Term, bool) {
	if n.Sub == "" {
		return Term{}, false
	}
	m := place.FindStringSubmatch(n.Sub)
	if m == nil {
		return Term{}, false
	}
	offset, _ := strconv.Atoi(m[2] + m[3])
	n.Sub = ""
	return Term{n, m[1], offset}, true
}

// Name returns the name of t.
func (t Term) Name() Name {
	n := t.Sequence
	switch {
	case t.Index == "":
		n.Sub = strconv.Itoa(t.Offset)
	case t.Offset == 0:
		n.Sub = t.Index
	default:
		n.Sub = fmt.Sprintf("%s%+d", t.Index, t.Offset)
	}
	return n
}
