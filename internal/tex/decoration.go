package tex

import (
	"regexp"

	"github.com/mathvet/mathvet/internal/tex/macro"
)

// decoration gives what vanishes with each command that changes only the look: m is an argument, o an optional one,
// s a star, < a Beamer overlay and d a bare length. Any further argument stays as a group.
var decoration = func() map[string]string {
	table := map[string]string{}
	for pattern, commands := range map[string]string{
		"": `\, \; \: \! \> \/ \- ~ $ \( \) \[ \] \@ \displaystyle \textstyle \scriptstyle \scriptscriptstyle \limits \nolimits \displaylimits \nonumber \notag
			\enspace \enskip \thinspace \medspace \thickspace \negthinspace \negmedspace \negthickspace \nobreakspace \space \hfill \hfil \hss \vfill \hline \hdashline
			\vline \toprule \midrule \bottomrule \strut \mathstrut \allowbreak \nobreak \relax \protect \ensuremath \xspace \qedhere \qed \mathop \mathrel \mathbin \mathord
			\mathpunct \mathopen \mathclose \mathinner \mathclap \mathllap \mathrlap \lefteqn \cancel \bcancel \xcancel \small \footnotesize \scriptsize \tiny \normalsize
			\large \Large \LARGE \huge \Huge \boldmath \unboldmath \normalfont \normalcolor \middle \checkmark \big \Big \bigg \Bigg \bigm \Bigm \biggm \Biggm
			\bigl \Bigl \biggl \Biggl \bigr \Bigr \biggr \Biggr \delimsize \noindent \centering \smallskip \medskip \bigskip \begingroup \endgroup \ignorespaces \unskip
			\vcenter \mathsmaller \mathlarger \cramped \nonscript \m@th \IEEEyesnumber \IEEEnonumber \IEEEyessubnumber \hiderel \leavevmode \nolinebreak \newpage \popQED`,
		"o":   `\smash \displaybreak \allowdisplaybreaks \pause \bbox \MoveEqLeft \shoveleft \shoveright \footnotemark \linebreak \pagebreak \tcbhighmath \addlinespace`,
		"oo":  `\makebox \framebox \mathmakebox`,
		"<":   `\alert \onslide \uncover \visible \invisible \structure \action`,
		"<om": `\color \textcolor \mathcolor \colorbox`,
		"om":  `\footnote \cite \citep \citet \rotatebox \rowcolor \cellcolor \columncolor \parbox \marginnote \marginpar \tikzmarknode`,
		"m":   `\phantom \vphantom \hphantom \cline \cdashline \noalign \class \cssId \style \htmlClass \htmlId \htmlStyle \require \cancelto \index \tikzmark \stepcounter \pushQED \everymath \refstepcounter`,
		"sm":  `\hspace \vspace \mspace`,
		"mo":  `\scalebox \enclose`,
		"moo": `\raisebox`,
		"omm": `\rule \fcolorbox`,
		"smm": `\resizebox \setlength \addtolength \setcounter \addtocounter \multicolumn \multirow`,
		"d":   `\kern \mkern \hskip \mskip \vskip \raise \lower \arraycolsep`,
	} {
		for command := range set(commands) {
			table[command] = pattern
		}
	}
	return table
}()

const units = `(?:pt|em|ex|mm|cm|in|mu|bp|pc|px|sp|rem|\\[a-z]+(?:skip|width|height|sep)|\\jot)`

var (
	// length matches the option after a row break, and not a bracket that opens the next row.
	length = regexp.MustCompile(`^\[ ?[-+]? ?(?:[\d.,]+ ?` + units + `|\\[a-z]+(?:skip|skipamount)|\\jot) ?\]`)
	// placement matches the option of an environment: its alignment, or its columns.
	placement  = regexp.MustCompile(`^\[[tblcr|]+\]`)
	bareLength = regexp.MustCompile(`^=? ?[-+]? ?[\d.]* ?` + units + `$`)
)

// skipDecoration steps over what vanishes with a command that has been taken, and reports whether it is decoration.
func skipDecoration(s *macro.Stream, command string) bool {
	pattern, ok := decoration[command]
	for _, form := range pattern {
		switch form {
		case 'm':
			s.Argument()
		case 'o':
			s.Optional()
		case 's':
			s.Accept("*")
		case '<':
			if !s.Peek().Spaced {
				s.Enclosed("<", ">")
			}
		case 'd':
			skipLength(s)
		}
	}
	return ok
}

// longestOption is the number of tokens that are looked at to tell an option or a length.
const longestOption = 14

// skipOption steps over the square brackets that come next, if they match.
func skipOption(s *macro.Stream, pattern *regexp.Regexp) {
	if s.Peek().Text == "[" && pattern.MatchString(macro.Spell(s.Ahead(longestOption))) {
		s.Optional()
	}
}

func skipLength(s *macro.Stream) {
	ahead := s.Ahead(longestOption)
	for n := 1; n <= len(ahead); n++ {
		if bareLength.MatchString(macro.Spell(ahead[:n])) {
			for range n {
				s.Take()
			}
			return
		}
	}
}
