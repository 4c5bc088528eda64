package tex

import (
	"strings"

	"github.com/mathvet/mathvet/internal/source"
)

// UnknownCommand returns the command whose lack of a definition is the fault e, or "". e may be nil.
func UnknownCommand(e *source.Error) string {
	if e == nil || e.Cause() != "unknown command" {
		return ""
	}
	return strings.Fields(e.Message[len(e.Cause())+1:])[0]
}
