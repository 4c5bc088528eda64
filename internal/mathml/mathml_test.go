package mathml

import (
	"encoding/xml"
	"io"
	"strings"
	"testing"
)

var typeset = []struct{ tex, want string }{
	{`\Sigma_0^{-1}`, `<msubsup><mi mathvariant="normal">Σ</mi><mn>0</mn>`},
	{`\frac{a}{b}`, `<mfrac><mi>a</mi><mi>b</mi></mfrac>`},
	{`\mathbb{R} \mathcal{L} \mathbf{x} \boldsymbol\mu`, `<mi>ℝ</mi><mi>ℒ</mi><mi>𝐱</mi><mi>𝝁</mi>`},
	{`\sum_{n=1}^N x_n`, `<munderover>`},
	{`a < b`, `>&lt;</mo>`},
	{`A \subset B`, `>⊂</mo>`},
	{`\begin{aligned} a &= b \\ &= c \end{aligned}`, `</mtr><mtr>`},
	{`\boxed{a = b}`, `border:1px solid`},
	{`x + \unknown`, `>\unknown</mtext>`},
	{`x \text{ <b>bold</b> words}`, `&lt;b&gt;`},
}

func TestDisplay(t *testing.T) {
	for _, c := range typeset {
		if got := string(Display(c.tex)); !strings.Contains(got, c.want) {
			t.Errorf("%s gave\n%s\nwhich lacks %s", c.tex, got, c.want)
		}
	}
}

// FuzzDisplay requires well-formed output that holds only MathML elements.
func FuzzDisplay(f *testing.F) {
	for _, c := range typeset {
		f.Add(c.tex)
	}
	f.Fuzz(func(t *testing.T, src string) {
		markup := strings.Map(func(r rune) rune { // XML lacks some characters that HTML accepts
			if r < ' ' || r == 0xfffe || r == 0xffff {
				return ' '
			}
			return r
		}, string(Display(src)))
		for d := xml.NewDecoder(strings.NewReader(markup)); ; {
			token, err := d.Token()
			if err == io.EOF {
				return
			} else if err != nil {
				t.Fatalf("%v in %s", err, markup)
			}
			if start, ok := token.(xml.StartElement); ok && !strings.HasPrefix(start.Name.Local, "m") {
				t.Fatalf("<%s> in %s", start.Name.Local, markup)
			}
		}
	})
}
