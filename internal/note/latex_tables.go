package note

// sections gives the level of each command that takes a title.
var sections = map[string]int{
	"part": 1, "chapter": 1, "section": 2, "subsection": 3, "subsubsection": 4, "frametitle": 4, "paragraph": 5, "subparagraph": 6,
}

// An includer is a command that draws in a file.
type includer struct {
	arguments string // as in definers
	suffix    string // if set, the argument is a list of names that lack it
	optional  bool
}

var includers = map[string]includer{
	"input": {arguments: "m"}, "include": {arguments: "m"}, "subfile": {arguments: "m"},
	"import": {arguments: "mm"}, "subimport": {arguments: "mm"},
	"InputIfFileExists": {"m", "", true},
	"usepackage":        {"m", ".sty", true},
	"RequirePackage":    {"m", ".sty", true},
	"documentclass":     {"m", ".cls", true},
	"LoadClass":         {"m", ".cls", true},
}

// unread gives the arguments of commands that hold no prose, as in definers.
var unread = func() map[string]string {
	table := map[string]string{}
	for pattern, names := range map[string]string{
		"m": `label cite citep citet autocite parencite textcite pageref index includegraphics vspace hspace color
			textcolor colorbox texttt path lstinputlisting bibliography bibliographystyle hypersetup tikzset lstset
			cline cmidrule rowcolor cellcolor phantom newif usetheme pagestyle thispagestyle scalebox`,
		"mm":  "setlength addtolength setcounter addtocounter multicolumn multirow resizebox mintinline rule fontsize",
		"mmm": "newenvironment renewenvironment definecolor addcontentsline lstnewenvironment",
	} {
		for name := range set(names) {
			table[name] = pattern
		}
	}
	return table
}()

var (
	// accents join the letters around them, where any other command parts them.
	accents = set("' \" ` ^ ~ - / @")

	verbatimEnvironments = set(`verbatim Verbatim BVerbatim lstlisting minted comment alltt filecontents code
		tikzpicture pgfpicture circuitikz tikzcd pspicture thebibliography`)
	tableEnvironments = set("tabular tabularx tabulary longtable tblr")
	// listEnvironments says which lists are numbered.
	listEnvironments = map[string]bool{
		"itemize": false, "description": false, "compactitem": false,
		"enumerate": true, "compactenum": true, "inparaenum": true,
	}
	// environmentArguments gives the arguments that hold no prose, as in definers.
	environmentArguments = map[string]string{
		"tabular": "m", "longtable": "m", "tblr": "m", "tabularx": "mm", "tabulary": "mm",
		"minipage": "m", "column": "m", "multicols": "m", "subfigure": "m", "wrapfigure": "mm",
	}
)
