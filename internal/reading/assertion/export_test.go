package assertion

import "github.com/mathvet/mathvet/internal/reading/step"

func ForceNames() (names []string) {
	for _, row := range forces {
		names = append(names, row.name)
	}
	return names
}

func ForceName(s *step.Step) string { return forceOf(form{s, s.Left.Expr(), s.Right.Expr()}).name }

func CaveatTexts() (texts []string) {
	for _, row := range caveats {
		texts = append(texts, row.text)
	}
	return texts
}
