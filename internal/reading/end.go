package reading

import "github.com/mathvet/mathvet/internal/fact"

// End returns the ledger as seen from the end of the note.
func (n *Note) End() fact.View { return n.end }
