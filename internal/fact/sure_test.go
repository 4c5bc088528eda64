package fact

import (
	"testing"

	"github.com/mathvet/mathvet/internal/source"
)

func TestWhatIsSure(t *testing.T) {
	chapter, special := &Passage{}, &Case{}
	section, sibling := &Passage{Within: chapter}, &Passage{Within: chapter}
	cited := source.Span{Start: 5, End: 9}
	here := View{Place: Place{Time: 9, Sentence: 9, Paragraph: 4, Passage: section, Case: &Case{Reopened: []*Case{special}}}, Cited: []source.Span{cited}}
	for name, c := range map[string]struct {
		Origin
		sure bool
	}{
		"in the passage":             {Origin{Place: Place{Passage: section}}, true},
		"in its lead-in":             {Origin{Place: Place{Passage: chapter}}, true},
		"in another passage":         {Origin{Place: Place{Passage: sibling}}, false},
		"there, and cited":           {Origin{Place: Place{Passage: sibling}, At: cited}, true},
		"there, in a reopened case":  {Origin{Place: Place{Passage: sibling, Case: special}}, true},
		"there, from a directive":    {Origin{Place: Place{Passage: sibling}, Footing: Directed}, true},
		"supposed in this paragraph": {Origin{Place: Place{Passage: section, Paragraph: 4}, Footing: Passing}, true},
		"supposed in the one before": {Origin{Place: Place{Passage: section, Paragraph: 3}, Footing: Passing}, false},
		"after an if, just before":   {Origin{Place: Place{Passage: section, Sentence: 8}, Footing: Brief}, true},
		"after an if, further back":  {Origin{Place: Place{Passage: section, Sentence: 7}, Footing: Brief}, false},
		"guessed":                    {Origin{Place: here.Place, Footing: Guessed}, false},
		"inferred from a guess":      {Origin{Place: here.Place, Parents: []Fact{Guess("")}}, false},
	} {
		if got := here.IsSure(&Declaration{Origin: c.Origin}); got != c.sure {
			t.Errorf("%s: sure is %v", name, got)
		}
	}
}
