package step

import (
	"github.com/mathvet/mathvet/internal/claim"
	"github.com/mathvet/mathvet/internal/fact"
)

// A Class is what the prose says of a function that it does not define, with the fact that it does.
type Class struct {
	claim.Class
	*fact.Sense
}
