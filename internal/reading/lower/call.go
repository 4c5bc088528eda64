package lower

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/lexicon"
	"github.com/mathvet/mathvet/internal/tex"
)

// habitual holds the letters that name a function more often than a factor.
var habitual = strings.Fields(`f g h F G J L \ell \phi \Phi \varphi \psi \sigma \mathcal{L} \mathcal{J} \mathcal{R} \mathcal{O} O o`)

// spelledWords are the names that authors also type in italic letters.
var spelledWords = strings.Fields("logsumexp softmax sigmoid trace constant const diag rank Beta Gamma Bern Bin WN Poisson Bias Var var Cov cov exp log det MSE RSS SSE TSS ESS SST SSR plim SD KL Tr tr ln Pr sin cos tanh")

var constantWords = regexp.MustCompile(`(?i)^(?:some |a |an )?(?:const|cst|(?:other )?terms? (?:indep|not|that|without|free|which|const))`)

// spelledOut returns the word that n and the letters after it spell, and takes them, or returns nil.
func (l *lowerer) spelledOut(n *tex.Node, c *cursor) *tex.Node {
	if !isPlainLetter(n) {
		return nil
	}
	words := append(make([]string, 0, 64), spelledWords...)
	for _, word := range append(words, wordAt(n, c.items)) {
		if word == "" {
			continue
		}
		rest := len(word) - 1
		if word[:1] != n.Text || rest > len(c.items) {
			continue
		}
		last, fits := c.items[rest-1], true
		for i, letter := range c.items[:rest] {
			fits = fits && isPlainLetter(letter.Base()) && letter.Base().Text == word[i+1:i+2] && (letter == last || letter.Kind == tex.Letter)
		}
		if opens := rest < len(c.items) && c.items[rest].Base().Kind == tex.Fence; !fits || len(word) < 3 && !opens && !(word == "ln" && rest < len(c.items) && last.Span.Start == n.Span.End && c.items[rest].Kind != tex.Operator) {
			continue
		}
		c.take(rest)
		w := &tex.Node{Kind: tex.Word, Text: word, Span: n.Span.Join(last.Span)}
		if last.Kind == tex.Script {
			return &tex.Node{Kind: tex.Script, Args: []*tex.Node{w}, Sub: last.Sub, Sup: last.Sup, Primes: last.Primes, Span: w.Span}
		}
		return w
	}
	return nil
}

var readable = regexp.MustCompile(`^[A-Za-z][a-z]*[aeiou][a-z]+$`)

// wordAt returns the word that n and the letters typed right after it make, if it is long and can be pronounced.
func wordAt(n *tex.Node, rest []*tex.Node) string {
	const shortest = 5
	word, end := n.Text, n.Span.End
	for _, letter := range rest {
		if !isPlainLetter(letter) || len(letter.Text) > 1 || letter.Span.Start != end {
			break
		}
		word, end = word+letter.Text, letter.Span.End
	}
	if len(word) < shortest || !readable.MatchString(word) {
		return ""
	}
	return word
}

// word reads a factor that starts with an upright name.
func (l *lowerer) word(n *tex.Node, c *cursor) *expr.Expr {
	base := n.Base()
	text := strings.ToLower(base.Text)
	switch {
	case constantWords.MatchString(text):
		if base.Kind == tex.Prose {
			c.take(len(c.items))
		}
		if c.peek().Is(".") {
			c.next()
		}
		return at(n.Span, expr.New(expr.Const))
	case text == "plim":
		refuse(n.Span, "notation not understood: a limit in probability")
	case (text == "limsup" || text == "liminf") && len(c.items) > 0:
		// Neither is linear, so each is some function of all that follows it.
		operand := l.rest(n, c.take(len(c.items)))
		return at(n.Span.Join(operand.Span), &expr.Expr{Op: expr.Call, Name: l.nameOf(n, nil).Name, Args: []*expr.Expr{operand}})
	case text == "lim":
		return l.limit(n, c)
	case isOptimum(base) && (n.Sub != nil || text != "min" && text != "max"):
		return l.optimum(n, c)
	}
	if e := l.chance(n, c); e != nil {
		return e
	}
	if base.Text == "Re" && (n.Sup != nil || len(c.items) == 0) {
		return l.space(&tex.Node{Kind: tex.Script, Args: []*tex.Node{{Kind: tex.Letter, Text: "R"}}, Sub: n.Sub, Sup: n.Sup, Span: n.Span})
	}
	if f := lexicon.BuiltinSpelled(text); f != nil && !(f.IsAlsoName && len(c.items) == 0) {
		return l.applied(n, f, c)
	}
	if base.Kind == tex.Prose && (len(c.items) > 0 && !isRound(c.peek().Base()) || strings.Count(text, " ") > 2) {
		refuse(n.Span, "words in a formula: %q stands for a value", base.Text)
	}
	nm := l.nameOf(n, c.peek())
	if e := l.call(n, nm, c); e != nil {
		return e
	}
	return l.finish(nm)
}

// applied reads the argument of a built-in function.
func (l *lowerer) applied(n *tex.Node, f *lexicon.Builtin, c *cursor) *expr.Expr {
	if len(c.items) == 0 {
		refuse(n.Span, "syntax: %s has no argument", n.Base().Text)
	}
	if has(argsOf(n.Sub), "=") {
		refuse(n.Span, "notation not understood: %s over a range", n.Base().Text)
	}
	if n.Sup.String() == "-1" && f.Inverse != "" {
		n, f = n.Base(), lexicon.BuiltinOf(f.Inverse)
	}
	var e *expr.Expr
	next := c.peek()
	fence := next.Base()
	bracketed := fence.Kind == tex.Fence && slices.Contains([]string{"(", "[", `\{`}, fence.Text) && (len(fence.Args[0].Args) != 1 || fence.Args[0].Args[0].Kind != tex.Table)
	length := operandLength(c.items)
	// The logarithm of a density reaches over its exponential.
	if f.Func == expr.Log && fence.Kind == tex.Fraction && length < len(c.items) && c.items[length].Text == "exp" {
		length = len(c.items)
	}
	switch {
	case f.Func != expr.Log && !bracketed:
		if f.Func == expr.Det || f.Func == expr.Trace {
			length = max(1, min(length, slices.IndexFunc(append(c.items[:length:length], n), func(n *tex.Node) bool { return !isName(n) })))
			if length < len(c.items) && isRound(c.items[length].Base()) && l.isFunction(stemOf(c.items[length-1])) {
				length++
			}
		}
		e = expr.Fn(f.Func, l.operand(c, length))
	case f.Func == expr.Log && length > 1 && (!bracketed || next.Kind == tex.Script || l.choose(logDoubt, false)):
		whole := *c
		first := l.factor(c)
		if taken := len(whole.items) - len(c.items); taken < length && (bracketed && next.Kind != tex.Script || l.choose(logDoubt, true)) {
			*c = whole
			first = l.operand(c, length)
		}
		e = expr.Fn(f.Func, first)
	case !bracketed || f.Func == expr.Log && next.Kind == tex.Script && l.choose(logPowerDoubt, true):
		e = expr.Fn(f.Func, l.factor(c))
	default:
		args := l.tuple(c.next().Base().Args[0].Args).Args
		if f.Func == expr.Diag && slices.ContainsFunc(args, func(a *expr.Expr) bool { return a.Op == expr.Dots }) {
			args = []*expr.Expr{l.column(args)}
		} else if f.Func == expr.Diag && len(args) == 1 {
			args[0] = l.withRunningIndex(args[0])
		}
		for (f.Func == expr.Larger || f.Func == expr.Smaller) && len(args) > 2 {
			if args = withExtremes(f.Func, l.series(expr.Build, args)); len(args) == 1 {
				return l.scripted(next, at(n.Span.Join(fence.Span), args[0]))
			} else if len(args) > 2 {
				args = append([]*expr.Expr{expr.Fn(f.Func, args[:2]...)}, args[2:]...)
			}
		}
		if len(args) == 0 || f.Arity > 0 && len(args) != f.Arity {
			refuse(n.Span.Join(next.Span), "notation not understood: %s with %d arguments", n.Base().Text, len(args))
		}
		if next.Kind == tex.Script && f.Func != expr.Log && len(args) == 1 && l.choose(logPowerDoubt, isTransposed(next) && f.Func != expr.Diag && f.Func != expr.Vec) {
			e = expr.Fn(f.Func, l.scripted(next, args[0]))
		} else {
			e = l.scripted(next, at(n.Span.Join(fence.Span), expr.Fn(f.Func, args...)))
		}
	}
	if e.Is(f.Func) && len(e.Args) < f.Arity {
		refuse(n.Span, "notation not understood: %s with one argument", n.Base().Text)
	}
	if e.Span.IsZero() {
		e.Span = n.Span.Join(e.Args[0].Span).Join(next.Span)
	}
	if n.Sub != nil && f.Func == expr.Log && n.Sub.String() != "e" {
		e = at(e.Span, expr.New(expr.Div, e, expr.Fn(expr.Log, l.value(n.Sub.Args))))
	} else if e.Is(expr.Log) {
		if e.Natural = n.Sub != nil || n.Base().Text == "ln"; !e.Natural && l.BaseTwo {
			e = at(e.Span, expr.New(expr.Div, e, expr.Fn(expr.Log, expr.Int(2))))
		}
	}
	if n.Sup != nil && (n.Sup.String() == "-1" || n.Primes > 0) {
		refuse(n.Span, "notation not understood: the inverse of %s", n.Base().Text)
	}
	return l.power(e, argsOf(n.Sup), e.Span)
}

// withExtremes puts the largest or smallest of its terms in place of each run with dots.
func withExtremes(f expr.Func, args []*expr.Expr) []*expr.Expr {
	for i, a := range args {
		if a.Op == expr.Build && a.Args[2].Op != expr.None {
			args[i] = expr.Bind(map[expr.Func]expr.Op{expr.Larger: expr.Max, expr.Smaller: expr.Min}[f], a.Var, a.Args...)
		}
	}
	return args
}

func isTransposed(n *tex.Node) bool {
	return n.Sup != nil && isTransposeMark(n.Sup.Args[len(n.Sup.Args)-1])
}

// operandLength returns how many of items a function with no brackets may take.
func operandLength(items []*tex.Node) int {
	for i, n := range items {
		base := n.Base()
		function := lexicon.BuiltinSpelled(base.Text) != nil
		afterFunction := i > 0 && items[i-1].Base().Kind == tex.Word
		if i == 0 && base.Is(`\sum`, `\prod`, `\int`) {
			break
		}
		if i > 0 && !afterFunction && (base.Kind == tex.Operator && !base.Is("!") || base.Kind == tex.Word && function) {
			return i
		}
	}
	return len(items)
}

func (l *lowerer) operand(c *cursor, length int) *expr.Expr { return l.product(c.take(length)) }

func (l *lowerer) isFunction(name string) bool {
	return l.Functions[name] || l.definedCall[name] && !l.Values[name]
}

// call reads the arguments after a name, or returns nil if brackets there hold a factor.
func (l *lowerer) call(n *tex.Node, nm name, c *cursor) *expr.Expr {
	next := c.peek()
	if next == nil || next.Base().Kind != tex.Fence || !nm.Named() {
		return nil
	}
	fence, stem := next.Base(), stemOf(n)
	items := fence.Args[0].Args
	listed := has(items, ",", ";", "|", `\|`)
	// Nobody puts square brackets round a factor that is one symbol.
	lone := len(items) == 1 && isName(items[0]) && next.Kind != tex.Script
	if len(items) == 0 || !isRound(fence) && (fence.Text != "[" || !listed && !lone && n.Base().Kind != tex.Word) {
		return nil
	}
	single := len(items) == 1 && (isName(items[0]) && items[0].Primes == 0 || items[0].Kind == tex.Number) && next.Kind != tex.Script
	switch {
	case n.Sup.String() == "-1" && (n.Base().Kind == tex.Word || l.isFunction(stem) || !l.bare[stem] && !l.Values[stem] && len(items) == 2 && stemOf(items[0]) == stem):
		nm.Name, nm.power = nm.Name+"^{-1}", nil
	case listed && !isTransposed(next), n.Base().Kind == tex.Word && !l.defined[nm.Name]:
	case len(nm.power) > 0 && (nm.power[0].Kind != tex.Number || !l.isFunction(stem)):
		if !single || isTransposed(n) {
			return nil
		}
		if nm.power[0].Is("-") {
			nm.Name, nm.power = nm.Name+"^{-1}", nil
		}
	case single && !l.Values[nm.Name], single && l.Left, nm.primes > 0 && l.differentiates(nm.Name, next):
	case mentionsName(items, n) && !l.isFunction(stem):
		return nil
	case l.isFunction(stem) && nm.Name == stem && (!l.bare[stem] || stem == "f" && l.Functions[stem]):
	case (l.Values[nm.Name] || nm.Op == expr.Member && l.Members[nm.Name]) && !l.parametrised[stem] && !single:
		return nil
	case !l.choose(callDoubt, single || l.isFunction(stem) && nm.Name == stem || !l.bare[stem] && (slices.Contains(habitual, stem) || len(items) == 1 && isName(items[0]) && !isTransposed(next))):
		return nil
	}
	c.next()
	flat := slices.Clone(items)
	for i, item := range flat {
		if item.Is("|", `\|`) {
			flat[i] = &tex.Node{Kind: tex.Operator, Text: ","}
		}
	}
	e := *nm.Expr
	e.Op, e.Args, e.Span = expr.Call, slices.Concat(nm.Args, l.tuple(flat).Args), n.Span.Join(fence.Span)
	called := &e
	if nm.primes > 0 && l.differentiates(nm.Name, next) {
		if side := n.Sub.String(); side == "+" || side == "-" {
			refuse(n.Span, "notation not understood: a derivative from one side")
		}
		called, nm.primes = l.derived(called, nm.primes), 0
	}
	nm.Expr, nm.whole = called, e.Span
	return l.scripted(next, l.finish(nm))
}

func mentionsName(items []*tex.Node, n *tex.Node) bool {
	for i, item := range items {
		if item.String() == n.String() && (i == 0 || !items[i-1].Base().Is(`\nabla`)) {
			return true
		}
	}
	return false
}
