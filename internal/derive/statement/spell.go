package statement

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/mathvet/mathvet/internal/derive/model"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/tex"
)

// Distributions and lists are written in more ways than package lower reads, so each is replaced by a word that stands for it.

// A call is the name of a distribution.
type call struct {
	spelling
	// density is set if its first argument is the variable, as in N(x | m, S).
	density bool
}

// A spelling is what a name means: a family, or a family for a mean with one for its spread.
type spelling struct{ family, spread *model.Family }

// scaledInverseChi is rewritten as an inverse gamma distribution as soon as it is read.
var scaledInverseChi = &model.Family{}

// spellings holds the names that the lexicon lacks, in lower case and without marks.
var spellings = func() map[string]spelling {
	table := map[string]spelling{}
	for names, s := range map[string]spelling{
		"n nor multivariatenormal":          {family: model.Normal},
		"g":                                 {family: model.Gamma},
		"invgam invga igamma gammainv ginv": {family: model.InvGamma},
		"exp":                               {family: model.Exponential},
		"u":                                 {family: model.Uniform},
		"discrete":                          {family: model.Categorical},
		"mu":                                {family: model.Multinomial},
		"invchi invchisq scaledinvchi scaleinvchi scaledinvchisq chiinv": {family: scaledInverseChi},
		"w":                                         {family: model.Wishart},
		"winv wishartinv":                           {family: model.InvWishart},
		"normalgamma gaussiangamma ng":              {model.Normal, model.Gamma},
		"normalinversegamma normalinvgamma nig":     {model.Normal, model.InvGamma},
		"normalwishart gaussianwishart nw":          {model.Normal, model.Wishart},
		"normalinversewishart normalinvwishart niw": {model.Normal, model.InvWishart},
	} {
		for name := range strings.FieldsSeq(names) {
			table[name] = s
		}
	}
	return table
}()

func spelled(name string) (spelling, bool) {
	name = strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, name)
	if s, ok := spellings[name]; ok {
		return s, true
	}
	row, _ := lexicon.FamilyOf(name)
	i := slices.IndexFunc(model.Families, func(f *model.Family) bool { return f.Name == row.Name && f != model.Student })
	if i < 0 {
		return spelling{}, false
	}
	return spelling{family: model.Families[i]}, true
}

// A list is x₁, …, x_N however it is written. It has no names if it is a range of numbers.
type list struct {
	names       []*tex.Node
	first, last *tex.Node
	raised      bool
}

func (r *reader) placeholder(kind string, nodes ...*tex.Node) *tex.Node {
	return &tex.Node{Kind: tex.Word, Text: fmt.Sprint(kind, len(r.calls)+len(r.lists)), Span: tex.RowOf(nodes).Span}
}

// respell replaces the distributions and lists below n. A side that follows ∼ is a distribution, however short its name.
func (r *reader) respell(n *tex.Node, drawn bool) {
	if n == nil {
		return
	}
	if n.Kind == tex.Row {
		n.Args = r.respellCalls(r.respellLists(withoutValues(n.Args)), drawn)
	}
	for _, a := range n.Args {
		r.respell(a, false)
	}
}

// withoutValues reads X₁ = x₁ as X₁, where it is one item of a list.
func withoutValues(items []*tex.Node) (out []*tex.Node) {
	for i := 0; i < len(items); i++ {
		out = append(out, items[i])
		if rest := items[i+1:]; len(rest) >= 2 && rest[0].Is("=") && (len(rest) == 2 || rest[2].Is(",")) && items[i].Sub != nil {
			if variable, value := items[i].String(), rest[1].String(); variable != value && strings.EqualFold(variable, value) {
				i += 2
			}
		}
	}
	return out
}

func (r *reader) respellCalls(items []*tex.Node, drawn bool) (out []*tex.Node) {
	for _, n := range items {
		if n.Kind == tex.Fence && (n.Text == "(" || n.Text == "[" || n.Text == `\{`) {
			// The longest run of letters that is a name wins: Inv-Gamma, not Gamma.
			for start := range out {
				if s, ok := nameOf(out[start:], n.Args[0].Args, drawn && start == 0); ok {
					word := r.placeholder("law", out[start:]...)
					r.calls[word.String()] = call{s, slices.ContainsFunc(n.Args[0].Args, func(a *tex.Node) bool { return a.Is("|", ";") })}
					out, n.Text, n.Close = append(out[:start], word), "(", ")"
					break
				}
			}
		}
		out = append(out, n)
	}
	return out
}

// nameOf returns the distribution that some nodes spell before their arguments.
func nameOf(nodes, arguments []*tex.Node, drawn bool) (spelling, bool) {
	name := ""
	for i, n := range nodes {
		switch base := n.Base(); {
		case n.Is("-") && i > 0:
		case base.Kind != tex.Letter && base.Kind != tex.Word && base.Kind != tex.Prose, n.Kind == tex.Script && i < len(nodes)-1:
			return spelling{}, false
		case n.Sup.String() == "-1", n.Sup.String() == "-2" && base.Text == `\chi`:
			name += base.Text + "inv"
		case n.Sup != nil && base.Text != `\chi`:
			return spelling{}, false
		default:
			name += base.Text
		}
	}
	first := nodes[0].Base()
	listed := slices.ContainsFunc(arguments, func(a *tex.Node) bool { return a.Is(",", "|", ";") })
	word := first.Kind != tex.Letter || first.Font == tex.Calligraphic || len(nodes) > 2
	function := name == "exp" || name == "norm" || strings.HasPrefix(name, `\`) && (!listed || !strings.HasPrefix(name, `\Gamma`))
	if !drawn && (function || !word && !(listed && (name == "N" || first.Text == `\Gamma` || len(nodes) == 2 && unicode.IsUpper(rune(name[0]))))) {
		return spelling{}, false
	}
	return spelled(name)
}

func (r *reader) respellLists(items []*tex.Node) (out []*tex.Node) {
	for i := 0; i < len(items); i++ {
		n := items[i]
		l, ok := wholeList(n)
		if after := i + 1; n.Is(`\dots`) && after < len(items) {
			if items[after].Is(",") {
				after++
			}
			var length int
			if l, out, length = dottedList(out, items[after:]); length > 0 {
				ok, i = true, after+length-1
			}
		}
		if ok {
			n = r.placeholder("list", n, items[i])
			r.lists[n.String()] = l
		}
		out = append(out, n)
	}
	return out
}

// wholeList reads x_{1:N} and {xₙ, yₙ}_{n=1}^N.
func wholeList(n *tex.Node) (list, bool) {
	if n.Kind != tex.Script {
		return list{}, false
	}
	base := n.Base()
	if index, raised := indexOf(n); base.Kind != tex.Fence && index != nil {
		if at := slices.IndexFunc(index.Args, func(a *tex.Node) bool { return a.Is(":") }); at > 0 && at < len(index.Args)-1 {
			return list{[]*tex.Node{base}, tex.RowOf(index.Args[:at]), tex.RowOf(index.Args[at+1:]), raised}, true
		}
	}
	if base.Kind != tex.Fence || n.Sub == nil || n.Sup == nil || len(n.Sub.Args) != 3 || !n.Sub.Args[1].Is("=") {
		return list{}, false
	}
	l := list{first: tex.RowOf(n.Sub.Args[2:]), last: n.Sup}
	l.names, l.raised = indexedNames(base)
	return l, l.names != nil
}

// indexedNames returns the letters of xₙ or of (xₙ, yₙ).
func indexedNames(n *tex.Node) (names []*tex.Node, raised bool) {
	if index, up := indexOf(n); index != nil {
		return []*tex.Node{n.Base()}, up
	}
	for _, a := range n.Args {
		if own, up := indexedNames(a); own != nil {
			names, raised = append(names, own...), up
		}
	}
	return names, raised
}

// indexOf returns the subscript of a name, or its superscript in round brackets.
func indexOf(n *tex.Node) (index *tex.Node, raised bool) {
	switch {
	case n.Kind != tex.Script || n.Base().Kind != tex.Letter && n.Base().Kind != tex.Accent:
		return nil, false
	case n.Sup != nil && len(n.Sup.Args) == 1 && n.Sup.Args[0].Kind == tex.Fence && n.Sup.Args[0].Text == "(":
		return n.Sup.Args[0].Args[0], true
	}
	return n.Sub, false
}

// dottedList reads the list whose dots stand between before and after. It returns what is left of before, and how much of after it took.
func dottedList(before, after []*tex.Node) (l list, left []*tex.Node, length int) {
	if len(after) == 0 {
		return l, before, 0
	}
	// α/K, …, α/K repeats one formula.
	if end := len(before) - 1; len(after) > 1 && end >= len(after) && tex.RowOf(before[end-len(after):end]).String() == tex.RowOf(after).String() {
		return list{first: tex.RowOf(after), last: tex.RowOf(after)}, before[:end-len(after)], len(after)
	}
	// place returns the names of an element, and its index.
	place := func(n *tex.Node) (key string, index *tex.Node) {
		names, _ := indexedNames(n)
		if n.Kind == tex.Fence && names != nil {
			n = n.Args[0].Args[0]
		}
		if index, _ = indexOf(n); index == nil {
			return "", tex.RowOf([]*tex.Node{n})
		}
		return tex.RowOf(names).String(), index
	}
	key, last := place(after[0])
	l.names, l.raised = indexedNames(after[0])
	l.last, left, length = last, before, 1
	for end := len(before); end > 0; end-- {
		n := before[end-1]
		if n.Is(",") {
			continue
		}
		if key != "" && n.Kind != tex.Number {
			if k, index := place(n); k == key {
				l.first, left = index, before[:end-1]
				continue
			}
		}
		if n.Kind == tex.Number {
			if l.first == nil || l.names == nil {
				l.first, l.last, l.names, left = tex.RowOf([]*tex.Node{n}), tex.RowOf(after), nil, before[:end-1]
				key, length = "", len(after)
				continue
			}
		} else if key == "" && l.first == nil && n.String() == after[0].String() {
			// α, …, α repeats one value.
			return list{names: after[:1]}, before[:end-1], 1
		}
		break
	}
	if l.first == nil {
		return l, before, 0
	}
	return l, left, length
}
