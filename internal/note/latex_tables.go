package note

import "strings"

// sections gives the level of each command that takes a title.
var sections = map[string]int{
	"part": 1, "chapter": 1, "section": 2, "subsection": 3, "subsubsection": 4, "frametitle": 4, "paragraph": 5, "subparagraph": 6,
}

// An includer is a command that draws in a file.
type includer struct {
	kind IncludeKind
	// extension, if set, is that of each name in a list.
	extension string
	// folder is set if a folder comes before the name.
	folder, optional bool
}

var includers = map[string]includer{
	"input": {}, "include": {}, "InputIfFileExists": {optional: true},
	"subfile": {kind: Subimport}, "subfileinclude": {kind: Subimport},
	"import": {kind: Import, folder: true}, "inputfrom": {kind: Import, folder: true}, "includefrom": {kind: Import, folder: true},
	"subimport": {kind: Subimport, folder: true}, "subinputfrom": {kind: Subimport, folder: true}, "subincludefrom": {kind: Subimport, folder: true},
	"usepackage": {extension: ".sty"}, "RequirePackage": {extension: ".sty"},
	"documentclass": {extension: ".cls"}, "LoadClass": {extension: ".cls"}, "LoadClassWithOptions": {extension: ".cls"},
}

// A declarer is a command that makes an environment.
type declarer struct {
	// known is the environment that it makes another name for, or "" for a theorem.
	known string
	// titled is set if a title follows the name, and rest is the arguments after that, as for skip.
	titled bool
	rest   string
}

var declarers = map[string]declarer{
	"newtheorem": {titled: true, rest: "o"}, "newmdtheoremenv": {titled: true, rest: "o"}, "spnewtheorem": {titled: true, rest: "mm"},
	"newtcbtheorem": {titled: true, rest: "mm"}, "declaretheorem": {rest: "o"},
	"excludecomment": {known: "comment"}, "excludeversion": {known: "comment"}, "includecomment": {known: "center"}, "includeversion": {known: "center"},
	"lstnewenvironment": {known: "verbatim", rest: "mm"}, "DefineVerbatimEnvironment": {known: "verbatim", rest: "mm"},
	"newtcblisting": {known: "verbatim", rest: "m"},
}

// unread gives the arguments of commands that hold no prose, as for skip.
var unread = func() map[string]string {
	table := map[string]string{}
	for pattern, names := range map[string]string{
		"m": `label cite citep citet autocite parencite textcite pageref index includegraphics vspace hspace color
			textcolor colorbox texttt path lstinputlisting bibliography bibliographystyle hypersetup tikzset lstset
			cline cmidrule rowcolor cellcolor phantom usetheme pagestyle thispagestyle scalebox includeonly`,
		"mm":  "setlength addtolength setcounter addtocounter multicolumn multirow resizebox mintinline rule fontsize newcolumntype",
		"mmm": "definecolor addcontentsline",
	} {
		for name := range set(names) {
			table[name] = pattern
		}
	}
	return table
}()

// isReserved reports whether running text gives a command or an environment its usual part, whatever a class defines it as.
func isReserved(key string) bool {
	if name, ok := strings.CutPrefix(key, `\begin{`); ok {
		name = strings.TrimRight(name, "*}")
		_, isList := listEnvironments[name]
		return isList || tableEnvironments[name] || reservedEnvironments[name]
	}
	name := key[1:]
	_, includes := includers[name]
	return sections[name] > 0 || includes || declarers[name] != (declarer{}) || reservedCommands[name]
}

var (
	reservedCommands     = set("item maketitle tableofcontents caption footnote cite index verb url href cref Cref autoref")
	reservedEnvironments = set("document frame figure table verbatim lstlisting thebibliography")

	// accents join the letters around them, where any other command parts them.
	accents = set("' \" ` ^ ~ - / @")

	verbatimEnvironments = set(`verbatim Verbatim BVerbatim lstlisting minted comment alltt filecontents code thebibliography
		semiverbatim spverbatim tcblisting pycode sagesilent luacode asy Sinput Soutput Highlighting`)
	// pictureEnvironments hold drawing code, in which only displays are read.
	pictureEnvironments = set("tikzpicture pgfpicture circuitikz tikzcd pspicture picture")
	tableEnvironments   = set("tabular tabularx tabulary longtable tblr")
	// titledEnvironments are Beamer's blocks, whose title may name a kind of theorem.
	titledEnvironments = set("block alertblock exampleblock")
	// listEnvironments says which lists are numbered.
	listEnvironments = map[string]bool{
		"itemize": false, "description": false, "compactitem": false,
		"enumerate": true, "compactenum": true, "inparaenum": true,
	}
	// environmentArguments gives the arguments that hold no prose, as for skip.
	environmentArguments = map[string]string{
		"tabular": "m", "longtable": "m", "tblr": "m", "tabularx": "mm", "tabulary": "mm",
		"minipage": "m", "column": "m", "multicols": "m", "subfigure": "m", "wrapfigure": "mm", "list": "mm",
	}
)
