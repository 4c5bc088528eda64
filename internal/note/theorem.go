package note

import (
	"cmp"
	"strings"
)

// theorems gives each kind of theorem-like block, and its other names.
var theorems = map[string]string{
	"theorem": "thm theo", "lemma": "lem", "proposition": "prp prop", "corollary": "cor coro",
	"definition": "def defn dfn defi", "example": "exm ex eg exampleblock examples exmp", "exercise": "exr exer exercises",
	"remark": "rem rmk remarks observation", "solution": "sol soln answer solutions", "problem": "prob question", "proof": "pf",
	"claim": "", "conjecture": "cnj", "fact": "", "property": "", "assumption": "assumptions hypothesis hyp", "axiom": "postulate",
	"criterion": "", "algorithm": "alg algo",
}

// admonitions set a remark apart, unless their title or class names another kind.
var admonitions = set("admonition attention caution danger error hint important note seealso tip warning callout")

var theoremNames = func() map[string]string {
	names := map[string]string{}
	for name, short := range theorems {
		for s := range set(name + " " + short) {
			names[s] = name
		}
	}
	return names
}()

// stemOf returns the part of "prf:lemma", "#thm-bayes" or ".callout-note" that may name a kind.
func stemOf(word string) string {
	word = strings.Trim(strings.ToLower(word), `{}.#*:,"'()`)
	if domain, name, ok := strings.Cut(word, ":"); ok && (domain == "prf" || domain == "proof") {
		word = name
	}
	word, _, _ = strings.Cut(word, "-")
	return word
}

// theoremIn returns the first kind that some names, classes or words stand for, or "".
func theoremIn(names string) string {
	for word := range strings.FieldsSeq(names) {
		if kind := theoremNames[stemOf(word)]; kind != "" {
			return kind
		}
	}
	return ""
}

func theoremOr(names, otherwise string) string { return cmp.Or(theoremIn(names), otherwise) }

// theoremTitled returns the kind that a title such as "Theorem 2 (Bayes)" opens with, or "".
func theoremTitled(title string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(title), " ")
	return theoremIn(first)
}

// theoremOfEnvironment knows names such as mytheorem and examplebox too.
func theoremOfEnvironment(name string) string {
	return theoremIn(name + " " + strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(strings.ToLower(name), "my"), "box"), "block"))
}

// theoremOfContainer returns the kind of a directive or a div, from its names and classes, and then its title.
func theoremOfContainer(names, title string) string {
	kind := cmp.Or(theoremIn(names), theoremTitled(title))
	for word := range strings.FieldsSeq(names) {
		if kind == "" && admonitions[stemOf(word)] {
			return "remark"
		}
	}
	return kind
}
