package tex

import "github.com/mathvet/mathvet/internal/source"

// A Node is one node of a syntax tree.
type Node struct {
	Span source.Span
	Err  *source.Error
}
