package reading_test

import (
	"testing"

	"github.com/mathvet/mathvet/internal/config"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading"
)

func TestAHeadingAfterADisplayKeepsItsWords(t *testing.T) {
	doc, err := note.Parse("note.md", []byte("# First\n\n$$a = b$$\n\n## Second part\n\n$$c = d$$\n"))
	if err != nil {
		t.Fatal(err)
	}
	if got := reading.Read(doc, config.Settings{}).Steps[1].Heading; got != "Second part" {
		t.Errorf("the heading is %q", got)
	}
}
