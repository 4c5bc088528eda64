package tex

import (
	"cmp"
	"strings"
)

// Glyphs maps each canonical letter and operator to its Unicode form.
var Glyphs = pairs(greek + ` \sum ∑ \prod ∏ \int ∫ \partial ∂ \nabla ∇ \infty ∞ \cdot · \times × \pm ± \mp ∓ \otimes ⊗ \odot ⊙ \oplus ⊕ \circ ∘
	\top ⊤ \star ⋆ \dagger † \dots … \vdots ⋮ \ddots ⋱ \| ‖ \langle ⟨ \rangle ⟩ \{ { \} } \lfloor ⌊ \rfloor ⌋ \lceil ⌈ \rceil ⌉
	\neq ≠ \le ≤ \ge ≥ \approx ≈ \propto ∝ \sim ∼ \equiv ≡ \to → \leftarrow ← \in ∈ \notin ∉ \succ ≻ \succeq ⪰ \prec ≺ \preceq ⪯ \perp ⊥
	\subset ⊂ \subseteq ⊆ \supset ⊃ \supseteq ⊇ \mapsto ↦ \gg ≫ \ll ≪ \implies ⟹ \iff ⟺ \cap ∩ \cup ∪ \setminus ∖ \emptyset ∅
	\forall ∀ \exists ∃ \neg ¬ \wedge ∧ \vee ∨ \bullet • \bigcup ⋃ \bigcap ⋂ \bigoplus ⨁ \bigotimes ⨂ \triangle △ \square □ \cong ≅
	\uparrow ↑ \downarrow ↓ \leftrightarrow ↔ \Leftarrow ⇐ \angle ∠ \div ÷ \oint ∮ \iint ∬ \sharp ♯ \lesssim ≲ \gtrsim ≳ \asymp ≍ ` + symbols + " " + relations)

// symbols and relations are typeset and parsed, but have no meaning of their own in a check.
const (
	symbols = `\iiint ∭ \oiint ∯ \coprod ∐ \bigwedge ⋀ \bigvee ⋁ \bigsqcup ⨆ \bigodot ⨀ \biguplus ⨄ \sqcup ⊔ \sqcap ⊓ \uplus ⊎ \ominus ⊖ \oslash ⊘ \circledast ⊛
		\boxtimes ⊠ \boxplus ⊞ \boxminus ⊟ \boxdot ⊡ \ltimes ⋉ \rtimes ⋊ \diamond ⋄ \lozenge ◊ \bigstar ★ \bigcirc ◯ \triangledown ▽ \triangleleft ◁ \triangleright ▷
		\blacktriangle ▲ \blacktriangleright ▶ \ddagger ‡ \flat ♭ \natural ♮ \clubsuit ♣ \diamondsuit ♢ \heartsuit ♡ \spadesuit ♠ \nexists ∄ \complement ∁ \wr ≀ \amalg ⨿
		\measuredangle ∡ \because ∵ \iddots ⋰ \Uparrow ⇑ \Downarrow ⇓ \updownarrow ↕ \Updownarrow ⇕ \nwarrow ↖ \swarrow ↙ \upharpoonright ↾ \llbracket ⟦ \rrbracket ⟧
		\S § \P ¶ \pounds £ \euro € \degree ° \AA Å \surd ⎷ \smile ⌣ \frown ⌢ \ulcorner ⌜ \urcorner ⌝ \llcorner ⌞ \lrcorner ⌟ \mho ℧`
	relations = `\subsetneq ⊊ \supsetneq ⊋ \nsubseteq ⊈ \nsupseteq ⊉ \sqsubseteq ⊑ \sqsupseteq ⊒ \Subset ⋐ \ni ∋ \nmid ∤ \nparallel ∦ \nsim ≁ \ncong ≇ \nless ≮ \ngtr ≯
		\nleq ≰ \ngeq ≱ \lneq ⪇ \gneq ⪈ \lll ⋘ \ggg ⋙ \lessgtr ≶ \gtrless ≷ \lesseqgtr ⋚ \gtreqless ⋛ \lessapprox ⪅ \gtrapprox ⪆ \precsim ≾ \succsim ≿ \nprec ⊀ \nsucc ⊁
		\backsim ∽ \eqsim ≂ \circeq ≗ \doteqdot ≑ \fallingdotseq ≒ \risingdotseq ≓ \models ⊨ \vdash ⊢ \dashv ⊣ \Vdash ⊩ \bowtie ⋈ \trianglelefteq ⊴ \rightsquigarrow ⇝
		\hookrightarrow ↪ \hookleftarrow ↩ \twoheadrightarrow ↠ \rightarrowtail ↣ \rightharpoonup ⇀ \leftharpoonup ↼ \rightleftharpoons ⇌ \rightleftarrows ⇄ \rightrightarrows ⇉
		\nearrow ↗ \searrow ↘ \nrightarrow ↛ \nleftarrow ↚ \nRightarrow ⇏ \nLeftarrow ⇍ \nLeftrightarrow ⇎ \dashrightarrow ⇢ \curvearrowright ↷ \multimap ⊸`
)

const greek = `\alpha α \beta β \gamma γ \delta δ \epsilon ε \zeta ζ \eta η \theta θ \vartheta ϑ \iota ι \kappa κ \lambda λ \mu μ \nu ν \xi ξ
	\pi π \varpi ϖ \rho ρ \varrho ϱ \sigma σ \varsigma ς \tau τ \upsilon υ \phi φ \varphi ϕ \chi χ \psi ψ \omega ω \Gamma Γ \Delta Δ \Theta Θ
	\Lambda Λ \Xi Ξ \Pi Π \Sigma Σ \Upsilon Υ \Phi Φ \Psi Ψ \Omega Ω \ell ℓ \hbar ℏ \varkappa ϰ \digamma ϝ \imath ı \jmath ȷ \aleph ℵ \beth ℶ \wp ℘ \eth ð`

var letters = pairs(greek)

// typed maps a character that is typed for a command, or for another character, to its TeX.
var typed = func() map[rune]string {
	m := map[rune]string{
		'−': "-", '–': "-", '′': "'", '’': "'", '∗': "*", '⋅': `\cdot`, '∣': "|", '⇒': `\implies`, '⇔': `\iff`, 'µ': `\mu`, 'ϵ': `\epsilon`,
		'ℝ': `\mathbb{R}`, '²': "^2", '³': "^3", 'ᵀ': "^T", '½': `\frac12`, '⋯': `\dots`, '≔': ":=", '√': `\sqrt`,
	}
	for command, glyph := range Glyphs {
		if r := []rune(glyph)[0]; r > 127 {
			m[r] = command
		}
	}
	return m
}()

// synonyms maps a spelling to the canonical one.
var synonyms = pairs(`\varepsilon \epsilon \varSigma \Sigma \varPhi \Phi \varLambda \Lambda \varGamma \Gamma \varOmega \Omega \varTheta \Theta \varPsi \Psi
	\ldots \dots \cdots \dots \dotsc \dots \dotsb \dots \dotsm \dots \hdots \dots \intercal \top \ast * \dag \dagger \centerdot \cdot \cdotp \cdot
	\leq \le \leqslant \le \geq \ge \geqslant \ge \ne \neq \lt < \gt > \simeq \approx \approxeq \approx \thickapprox \approx \varpropto \propto
	\coloneqq := \coloneq := \triangleq := \doteq := \defeq := \eqqcolon =: \rightarrow \to \longrightarrow \to \gets \leftarrow \longleftarrow \leftarrow
	\Rightarrow \implies \Longrightarrow \implies \therefore \implies \Leftrightarrow \iff \Longleftrightarrow \iff \impliedby \Leftarrow \longmapsto \mapsto
	\mid | \vert | \Vert \| \parallel \| \lbrace \{ \rbrace \} \lbrack [ \rbrack ] \lparen ( \rparen ) \colon : \bot \perp \backslash \setminus
	\varnothing \emptyset \land \wedge \lor \vee \lnot \neg \thicksim \sim \succcurlyeq \succeq \blacksquare \square \Box \square
	\varDelta \Delta \varPi \Pi \varXi \Xi \varUpsilon \Upsilon \hslash \hbar \omicron o \infin \infty \exist \exists \isin \in \owns \ni \dotsi \dots \dotso \dots
	\mathellipsis \dots \textellipsis \dots \ldotp . \slash / \smallsetminus \setminus \leqq \le \geqq \ge \eqslantless \le \eqslantgtr \ge \preccurlyeq \preceq
	\nleqslant \nleq \ngeqslant \ngeq \subseteqq \subseteq \varsubsetneq \subsetneq \subsetneqq \subsetneq \Coloneqq := \colonequals := \equalscolon =: \eqcolon =: \vcentcolon :
	\Longleftarrow \Leftarrow \longleftrightarrow \leftrightarrow \leftrightarrows \rightleftarrows \leftrightharpoons \rightleftharpoons \leadsto \rightsquigarrow
	\rarr \to \larr \leftarrow \rArr \implies \Rarr \implies \lArr \Leftarrow \hArr \iff \harr \leftrightarrow \plusmn \pm \sdot \cdot \lang \langle \rang \rangle
	\lgroup ( \rgroup ) \vDash \models \Perp \perp \Vbar \perp \upmodels \perp \shortmid | \divides | \shortparallel \| \bigtriangleup \triangle \vartriangle \triangle
	\bigtriangledown \triangledown \lhd \triangleleft \rhd \triangleright \unlhd \trianglelefteq \Diamond \lozenge \blacklozenge \lozenge \ddag \ddagger \adots \iddots
	\restriction \upharpoonright \textdegree \degree \texteuro \euro \textsterling \pounds \mathsterling \pounds \textendash - \textminus -
	\intop \int \smallint \int \varint \int \ointop \oint \bigtimes \times \qedsymbol \square \cr \\ \crcr \\ \newline \\ \tabularnewline \\ \fbox \boxed \Aboxed \boxed
	\underbracket \underbrace \overbracket \overbrace \accentset \overset \underaccent \underset \leqno \eqno \mleft \left \mright \right \py \Sexpr \sage \Sexpr
	\upalpha \alpha \upbeta \beta \upgamma \gamma \updelta \delta \upepsilon \epsilon \upvarepsilon \epsilon \upeta \eta \uptheta \theta \uplambda \lambda \upmu \mu
	\upnu \nu \uppi \pi \uprho \rho \upsigma \sigma \uptau \tau \upphi \phi \upchi \chi \uppsi \psi \upomega \omega \Updelta \Delta \Upomega \Omega`)

// digraphs are the signs that are typed as two characters.
var digraphs = pairs(`:= := =: =: <= \le >= \ge == = => \implies -> \to << \ll >> \gg`)

var signs = withOtherSigns(map[string]SignKind{
	"=": Equals, ":=": Defines, "=:": DefinedAs, `\equiv`: Equivalent, `\neq`: NotEqual, `\approx`: Approx, `\propto`: Proportional,
	`\sim`: Distributed, "<": Less, `\le`: LessEq, ">": Greater, `\ge`: GreaterEq, `\to`: Tends, `\leftarrow`: Assigns, `\in`: In,
	`\succ`: Succeeds, `\succeq`: SucceedsEq, `\perp`: Independent, `\notin`: OtherSign, `\subset`: OtherSign, `\subseteq`: OtherSign,
	`\supset`: OtherSign, `\supseteq`: OtherSign, `\mapsto`: OtherSign, `\gg`: OtherSign, `\ll`: OtherSign, `\prec`: Precedes,
	`\preceq`: PrecedesEq, `\cong`: OtherSign, `\lesssim`: OtherSign, `\gtrsim`: OtherSign, `\asymp`: OtherSign, `\Leftarrow`: OtherSign,
	`\leftrightarrow`: OtherSign, `\not`: OtherSign,
})

func withOtherSigns(signs map[string]SignKind) map[string]SignKind {
	for command := range pairs(relations) {
		signs[command] = OtherSign
	}
	return signs
}

var (
	openers = set(`( [ \{ \langle \lfloor \lceil \llbracket`)
	closers = set(`) ] \} \rangle \rfloor \rceil \rrbracket`)
	// bars are the bars that say which way they face. One with no partner still means "given".
	bars = map[string]Node{
		`\lvert`: {Kind: Operator, Text: "|", Close: `\left`}, `\rvert`: {Kind: Operator, Text: "|", Close: `\right`},
		`\lVert`: {Kind: Operator, Text: `\|`, Close: `\left`}, `\rVert`: {Kind: Operator, Text: `\|`, Close: `\right`},
	}
)

var fonts = map[string]Font{
	`\mathbf`: Bold, `\boldsymbol`: Bold, `\bm`: Bold, `\pmb`: Bold, `\bold`: Bold, `\mathbfit`: Bold, `\symbf`: Bold, `\vec`: Bold,
	`\symbfit`: Bold, `\symbfup`: Bold, `\mathbfup`: Bold, `\mathbold`: Bold, `\mathup`: Upright, `\symup`: Upright, `\operatornamewithlimits`: Upright,
	`\mathbbold`: Blackboard, `\mathbbmss`: Blackboard, `\symbb`: Blackboard, `\symcal`: Calligraphic, `\EuScript`: Calligraphic, `\frak`: Calligraphic,
	`\mathrm`: Upright, `\mathsf`: Upright, `\mathtt`: Upright, `\operatorname`: Upright, `\mathit`: Italic, `\mathnormal`: Italic,
	`\mathbb`: Blackboard, `\Bbb`: Blackboard, `\mathds`: Blackboard, `\mathbbm`: Blackboard,
	`\mathcal`: Calligraphic, `\mathscr`: Calligraphic, `\mathfrak`: Calligraphic,
}

// switches change the typeface to the end of their group.
var switches = map[string]Font{`\bf`: Bold, `\rm`: Upright, `\sf`: Upright, `\tt`: Upright, `\it`: Italic, `\cal`: Calligraphic,
	`\sc`: Upright, `\sl`: Italic, `\em`: Italic, `\mit`: Italic, `\scr`: Calligraphic}

var accents = pairs(`\hat hat \widehat hat \bar bar \overline bar \tilde tilde \widetilde tilde \dot dot \ddot ddot \check check \breve breve
	\underline underline \mathring mathring \overrightarrow vec \acute acute \grave grave \widebar bar \widecheck check \dddot dddot \ddddot ddddot
	\overleftarrow overleftarrow \overleftrightarrow overleftrightarrow \underbar underline \utilde utilde \undertilde utilde \slashed slashed \overparen overparen`)

var (
	namedFunctions = set(`\log \ln \lg \exp \det \sin \cos \tan \cot \sec \csc \tanh \sinh \cosh \arctan \arcsin \arccos \max \min \sup \inf
		\lim \limsup \liminf \arg \Pr \dim \ker \deg \gcd \mod \bmod \pmod \Re \Im \coth \hom \plim \varliminf \varlimsup \injlim \projlim \varinjlim \varprojlim`)
	textCommands = set(`\text \textrm \textnormal \textit \textbf \textsf \texttt \textsc \textup \mbox \hbox \emph \textsl \textmd \rlap \llap \clap`)
	references   = set(`\ref \eqref \cref \Cref \autoref`)
	// infixes stand between their two arguments.
	infixes   = map[string]Kind{`\over`: Fraction, `\choose`: Binomial, `\atop`: Table}
	fractions = map[string]Kind{
		`\frac`: Fraction, `\dfrac`: Fraction, `\tfrac`: Fraction, `\cfrac`: Fraction, `\nicefrac`: Fraction, `\sfrac`: Fraction,
		`\binom`: Binomial, `\dbinom`: Binomial, `\tbinom`: Binomial,
	}
	// connectives are the single words that are prose, not names.
	connectives = set(`and or if for where with so then since when otherwise else thus hence s.t. s.t st i.e. e.g. as because by but iff
		given on in at is are to of implies therefore while let all`)
)

func isLetter(c byte) bool  { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
func isDigit(s string) bool { return len(s) == 1 && '0' <= s[0] && s[0] <= '9' }

func set(words string) map[string]bool {
	m := map[string]bool{}
	for _, w := range strings.Fields(words) {
		m[w] = true
	}
	return m
}

func pairs(words string) map[string]string {
	m, fields := map[string]string{}, strings.Fields(words)
	for i := 0; i < len(fields); i += 2 {
		m[fields[i]] = fields[i+1]
	}
	return m
}

// canonical returns the one spelling of a command that the tables know.
func canonical(text string) string { return cmp.Or(synonyms[text], text) }

// IsMathOnly reports whether a command has no use outside a formula.
func IsMathOnly(command string) bool {
	_, fraction := fractions[command]
	_, sign := signs[command]
	return len(command) > 2 && command[0] == '\\' && (fraction || sign || mathOnly[command] || letters[command] != "")
}

var mathOnly = set(`\left \sum \prod \int \sqrt \partial \nabla \mathbf \mathbb \mathcal \boldsymbol \cdot \leq \geq \hat \log \exp`)
