package tex

import "strings"

// Glyphs maps each canonical letter and operator to its Unicode form.
var Glyphs = pairs(greek + ` \sum ∑ \prod ∏ \int ∫ \partial ∂ \nabla ∇ \infty ∞ \cdot · \times × \pm ± \mp ∓ \otimes ⊗ \odot ⊙ \oplus ⊕ \circ ∘
	\top ⊤ \star ⋆ \dagger † \dots … \vdots ⋮ \ddots ⋱ \| ‖ \langle ⟨ \rangle ⟩ \{ { \} } \lfloor ⌊ \rfloor ⌋ \lceil ⌈ \rceil ⌉
	\neq ≠ \le ≤ \ge ≥ \approx ≈ \propto ∝ \sim ∼ \equiv ≡ \to → \leftarrow ← \in ∈ \notin ∉ \succ ≻ \succeq ⪰ \prec ≺ \preceq ⪯ \perp ⊥
	\subset ⊂ \subseteq ⊆ \supset ⊃ \supseteq ⊇ \mapsto ↦ \gg ≫ \ll ≪ \implies ⟹ \iff ⟺ \cap ∩ \cup ∪ \setminus ∖ \emptyset ∅
	\forall ∀ \exists ∃ \neg ¬ \wedge ∧ \vee ∨ \bullet • \bigcup ⋃ \bigcap ⋂ \bigoplus ⨁ \bigotimes ⨂ \triangle △ \square □ \cong ≅
	\uparrow ↑ \downarrow ↓ \leftrightarrow ↔ \Leftarrow ⇐ \angle ∠ \div ÷ \oint ∮ \iint ∬ \sharp ♯ \lesssim ≲ \gtrsim ≳ \asymp ≍`)

const greek = `\alpha α \beta β \gamma γ \delta δ \epsilon ε \zeta ζ \eta η \theta θ \vartheta ϑ \iota ι \kappa κ \lambda λ \mu μ \nu ν \xi ξ
	\pi π \varpi ϖ \rho ρ \varrho ϱ \sigma σ \varsigma ς \tau τ \upsilon υ \phi φ \varphi ϕ \chi χ \psi ψ \omega ω \Gamma Γ \Delta Δ \Theta Θ
	\Lambda Λ \Xi Ξ \Pi Π \Sigma Σ \Upsilon Υ \Phi Φ \Psi Ψ \Omega Ω \ell ℓ \hbar ℏ`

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
	\varnothing \emptyset \land \wedge \lor \vee \lnot \neg \thicksim \sim \succcurlyeq \succeq \blacksquare \square \Box \square`)

var signs = map[string]SignKind{
	"=": Equals, ":=": Defines, "=:": DefinedAs, `\equiv`: Equivalent, `\neq`: NotEqual, `\approx`: Approx, `\propto`: Proportional,
	`\sim`: Distributed, "<": Less, `\le`: LessEq, ">": Greater, `\ge`: GreaterEq, `\to`: Tends, `\leftarrow`: Assigns, `\in`: In,
	`\succ`: Succeeds, `\succeq`: SucceedsEq, `\perp`: Independent, `\notin`: OtherSign, `\subset`: OtherSign, `\subseteq`: OtherSign,
	`\supset`: OtherSign, `\supseteq`: OtherSign, `\mapsto`: OtherSign, `\gg`: OtherSign, `\ll`: OtherSign, `\prec`: OtherSign,
	`\preceq`: OtherSign, `\cong`: OtherSign, `\lesssim`: OtherSign, `\gtrsim`: OtherSign, `\asymp`: OtherSign, `\Leftarrow`: OtherSign,
	`\leftrightarrow`: OtherSign, `\not`: OtherSign,
}

var (
	openers = set(`( [ \{ \langle \lfloor \lceil`)
	closers = set(`) ] \} \rangle \rfloor \rceil`)
	// bars are the bars that say which way they face. One with no partner still means "given".
	bars = map[string]Node{
		`\lvert`: {Kind: Operator, Text: "|", Close: `\left`}, `\rvert`: {Kind: Operator, Text: "|", Close: `\right`},
		`\lVert`: {Kind: Operator, Text: `\|`, Close: `\left`}, `\rVert`: {Kind: Operator, Text: `\|`, Close: `\right`},
	}
)

var fonts = map[string]Font{
	`\mathbf`: Bold, `\boldsymbol`: Bold, `\bm`: Bold, `\pmb`: Bold, `\bold`: Bold, `\mathbfit`: Bold, `\symbf`: Bold, `\vec`: Bold,
	`\mathrm`: Upright, `\mathsf`: Upright, `\mathtt`: Upright, `\operatorname`: Upright, `\mathit`: Italic, `\mathnormal`: Italic,
	`\mathbb`: Blackboard, `\Bbb`: Blackboard, `\mathds`: Blackboard, `\mathbbm`: Blackboard,
	`\mathcal`: Calligraphic, `\mathscr`: Calligraphic, `\mathfrak`: Calligraphic,
}

// switches change the typeface to the end of their group.
var switches = map[string]Font{`\bf`: Bold, `\rm`: Upright, `\sf`: Upright, `\tt`: Upright, `\it`: Italic, `\cal`: Calligraphic}

var accents = pairs(`\hat hat \widehat hat \bar bar \overline bar \tilde tilde \widetilde tilde \dot dot \ddot ddot \check check \breve breve
	\underline underline \mathring mathring \overrightarrow vec \acute acute \grave grave`)

var (
	namedFunctions = set(`\log \ln \lg \exp \det \sin \cos \tan \cot \sec \csc \tanh \sinh \cosh \arctan \arcsin \arccos \max \min \sup \inf
		\lim \limsup \liminf \arg \Pr \dim \ker \deg \gcd \mod \bmod \pmod \Re \Im`)
	textCommands = set(`\text \textrm \textnormal \textit \textbf \textsf \texttt \textsc \textup \mbox \hbox \emph`)
	fractions    = map[string]Kind{
		`\frac`: Fraction, `\dfrac`: Fraction, `\tfrac`: Fraction, `\cfrac`: Fraction, `\nicefrac`: Fraction, `\sfrac`: Fraction,
		`\binom`: Binomial, `\dbinom`: Binomial, `\tbinom`: Binomial,
	}
	// connectives are the single words that are prose, not names.
	connectives = set(`and or if for where with so then since when otherwise else thus hence s.t. s.t st i.e. e.g. as because by but iff
		given on in at is are to of implies therefore while let all`)
)

// decoration gives the number of arguments that vanish with each command. Any further one stays as a group.
var decoration = func() map[string]int {
	m := map[string]int{
		`\color`: 1, `\textcolor`: 1, `\colorbox`: 1, `\phantom`: 1, `\vphantom`: 1, `\hphantom`: 1, `\hspace`: 1, `\vspace`: 1, `\mspace`: 1,
		`\cline`: 1, `\noalign`: 1, `\rule`: 2, `\class`: 1, `\cssId`: 1, `\require`: 1, `\raisebox`: 1, `\cancelto`: 1, `\footnote`: 1, `\index`: 1,
		`\eqref`: 1, `\ref`: 1, `\cite`: 1, `\setlength`: 2,
	}
	for command := range set(`\, \; \: \! \> \/ ~ $ \displaystyle \textstyle \scriptstyle \scriptscriptstyle \limits \nolimits \nonumber \notag \enspace \thinspace
		\medspace \thickspace \negthinspace \space \hfill \hline \strut \mathstrut \allowbreak \relax \protect \ensuremath \xspace \pause \qedhere \qed \smash \mathop \mathrel
		\mathbin \mathord \mathopen \mathclose \mathinner \mathclap \mathllap \mathrlap \lefteqn \cancel \bcancel \xcancel \small \footnotesize \scriptsize
		\tiny \normalsize \large \Large \LARGE \huge \Huge \boldmath \alert \only \onslide \uncover \visible \displaybreak \middle \checkmark
		\big \Big \bigg \Bigg \bigm \Bigm \biggm \Biggm \bigl \Bigl \biggl \Biggl \bigr \Bigr \biggr \Biggr`) {
		m[command] = 0
	}
	return m
}()

// overlays may be followed by a Beamer overlay such as <2->.
var overlays = set(`\alert \only \onslide \uncover \visible \color \textcolor`)

// protected commands keep their meaning whatever an author's definition says, since that only changes their look.
var protected = set(`\left \right \frac \begin \end \\ \label \tag \top \mathbf \boldsymbol \bm \hat \bar \tilde \exp \log \det \boxed \text \eqref \sum \mid`)

// layouts are the environments that only arrange rows, with the number of arguments that each takes.
var layouts = map[string]int{
	"equation": 0, "align": 0, "aligned": 0, "split": 0, "gather": 0, "gathered": 0, "multline": 0, "multlined": 0, "eqnarray": 0,
	"displaymath": 0, "math": 0, "flalign": 0, "subequations": 0, "dmath": 0, "alignat": 1, "alignedat": 1, "IEEEeqnarray": 1,
}

// tables gives the brackets of each environment that is a matrix.
var tables = map[string][2]string{
	"matrix": {}, "smallmatrix": {}, "array": {}, "subarray": {}, "pmatrix": {"(", ")"}, "bmatrix": {"[", "]"}, "Bmatrix": {`\{`, `\}`},
	"vmatrix": {"|", "|"}, "Vmatrix": {`\|`, `\|`}, "psmallmatrix": {"(", ")"}, "bsmallmatrix": {"[", "]"}, "cases": {}, "dcases": {},
}

const customaryMacros = `
\def\R{\mathbb{R}} \def\E{\mathbb{E}} \def\Var{\operatorname{Var}} \def\Cov{\operatorname{Cov}} \def\var{\operatorname{Var}} \def\cov{\operatorname{Cov}}
\def\tr{\operatorname{tr}} \def\Tr{\operatorname{tr}} \def\diag{\operatorname{diag}} \def\rank{\operatorname{rank}}
\def\argmin{\operatorname{argmin}} \def\argmax{\operatorname{argmax}} \def\dd{\mathrm{d}}
\DeclarePairedDelimiter\norm{\lVert}{\rVert} \DeclarePairedDelimiter\abs{\lvert}{\rvert}
\def\eqalign#1{\begin{aligned}#1\end{aligned}} \def\displaylines#1{\begin{aligned}#1\end{aligned}} \def\substack#1{\begin{subarray}{c}#1\end{subarray}}
\def\iint{\int\int} \def\iiint{\int\int\int} \def\pdv#1#2{\frac{\partial #1}{\partial #2}} \def\dv#1#2{\frac{d #1}{d #2}}`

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
