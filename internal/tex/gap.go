package tex

import (
	"regexp"
	"strconv"

	"github.com/mathvet/mathvet/internal/tex/macro"
)

// Authors set two formulas side by side with ~~~~ or \hspace as often as with \quad.

// minGap is the width, in ems, from which space may part two formulas.
const minGap = 0.8

var (
	spaceWidths = map[string]float64{`\,`: 0.17, `\:`: 0.22, `\>`: 0.22, `\;`: 0.28, "~": 0.33, `\ `: 0.33, `\space`: 0.33, `\enspace`: 0.5}
	emsPerUnit  = map[string]float64{"em": 1, "ex": 0.43, "pt": 0.1, "px": 0.075, "mm": 0.28, "cm": 2.8, "in": 7.2}
	plainLength = regexp.MustCompile(`^([\d.]+) ?([a-z]+)$`)
)

// gap steps over the run of spaces that t opens, and reports whether there was one and whether it is wide.
func (p *parser) gap(t macro.Token) (isSpace, isWide bool) {
	width := spaceWidths[t.Text]
	if t.Text == `\hspace` {
		p.Accept("*")
		length, _ := p.Argument()
		if parts := plainLength.FindStringSubmatch(macro.Spell(length)); parts != nil {
			amount, _ := strconv.ParseFloat(parts[1], 64)
			width = amount * emsPerUnit[parts[2]]
		}
	} else if width == 0 {
		return false, false
	}
	for spaceWidths[p.Peek().Text] > 0 {
		width += spaceWidths[p.take().Text]
	}
	return true, width >= minGap
}
