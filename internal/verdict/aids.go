package verdict

import (
	"context"

	"github.com/mathvet/mathvet/internal/memo"
)

// Aids are what a caller may lend to a check. None of them can change a verdict.
type Aids struct {
	// Memo holds what earlier checks have judged.
	Memo *memo.Memo
	// Progress, if set, is told how many of the steps have their verdict.
	Progress func(done, total int)
}

type aidsKey struct{}

// With returns a context under which each check has these aids.
func (a Aids) With(ctx context.Context) context.Context { return context.WithValue(ctx, aidsKey{}, a) }

// AidsOf returns the aids that ctx lends, if any.
func AidsOf(ctx context.Context) Aids {
	a, _ := ctx.Value(aidsKey{}).(Aids)
	return a
}
