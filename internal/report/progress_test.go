package report

import (
	"slices"
	"strings"
	"testing"
)

func TestASingleNoteCountsItsSteps(t *testing.T) {
	var told []int
	_, err := Check(t.Context(), []string{Stdin}, Options{
		Stdin: strings.NewReader("Then $a + a = 2a$ and $(b + 1)^2 = b^2 + 1$ and $c + c = 2c$."),
		Progress: func(done, total int) {
			if told = append(told, done); total != 3 {
				t.Errorf("the total is %d", total)
			}
		},
	})
	if err != nil || !slices.Equal(slices.Compact(told), []int{1, 2, 3}) {
		t.Errorf("told %v, %v", told, err)
	}
}
