package course

import (
	"testing"

	"github.com/mathvet/mathvet/check/checktest"
)

func TestNotes(t *testing.T) { checktest.Notes(t, "notes") }
