package render

import (
	"math"
	"slices"

	"github.com/mathvet/mathvet/internal/claim"
)

// The frame of a plot, in the units of its view box in page.html.
const plotLeft, plotTop, plotWidth, plotHeight = 58, 10, 220, 80

// A plot shows a limit's gap on a logarithmic scale, with the values of its variable in the order tried.
type plot struct {
	Points                   []point
	First, Last, Most, Least string
}

type point struct{ X, Y int }

// plotOf returns nil unless at least two gaps have a logarithm.
func plotOf(gaps []claim.Gap) *plot {
	gaps = slices.DeleteFunc(slices.Clone(gaps), func(g claim.Gap) bool { return !(g.Size > 0) || math.IsInf(g.Size, 0) })
	if len(gaps) < 2 {
		return nil
	}
	least, most := gaps[0].Size, gaps[0].Size
	for _, g := range gaps {
		least, most = min(least, g.Size), max(most, g.Size)
	}
	most = max(most, 10*least) // so that a gap that does not shrink looks flat
	p := &plot{First: roughly(gaps[0].At), Last: roughly(gaps[len(gaps)-1].At), Most: roughly(most), Least: roughly(least)}
	for i, g := range gaps {
		drop := (math.Log(most) - math.Log(g.Size)) / (math.Log(most) - math.Log(least))
		p.Points = append(p.Points, point{plotLeft + plotWidth*i/(len(gaps)-1), plotTop + int(plotHeight*drop)})
	}
	return p
}
