package reading

import (
	"slices"

	"github.com/mathvet/mathvet/internal/expr"
	"github.com/mathvet/mathvet/internal/note"
	"github.com/mathvet/mathvet/internal/reading/cue"
	"github.com/mathvet/mathvet/internal/reading/scope"
)

// specialise reads "with the prior N(0, σ²I)" as giving special values to the parameters of the prior stated before.
func (r *reader) specialise(mention side, in setting) {
	d, kind := mention.expr(), r.enclosure().kind
	if d == nil || d.Op != expr.Distribution || !in.topics.Has(cue.Prior) || kind != note.Item && kind != note.Row && !in.mood.Assumes() {
		return
	}
	view := r.timeline.At(r.next())
	laws := view.Laws()
	i := slices.IndexFunc(laws, func(l *scope.Law) bool {
		return l.Value.Op == expr.Distribution && l.Value.Name == d.Name && len(l.Given) == 0 &&
			slices.ContainsFunc(laws, func(other *scope.Law) bool {
				return other != l && slices.ContainsFunc(expr.Free(l.Of...), other.Value.Mentions)
			})
	})
	if i < 0 {
		return
	}
	for j, param := range laws[i].Value.Args {
		value := d.Args[j]
		if param.Op == expr.Sym && !value.Mentions(param.Name) && !slices.ContainsFunc(expr.Free(value), func(name string) bool { return len(view.Definitions(name)) > 0 }) {
			r.timeline.Give(&scope.Value{Place: r.supposing(cue.Chosen), Head: param, Body: value, Span: mention.span, Defines: define(param, value, mention.span), Anew: true})
		}
	}
}

// droppedSubscripts returns each c of "we drop the subscript c".
func droppedSubscripts(sentences []sentence) []string {
	var dropped []string
	for _, s := range sentences {
		for i, t := range s.tokens {
			if t.statement != nil && len(t.statement.Signs) == 0 && i > 0 && s.tokens[i-1].word != "" &&
				cue.Topics(sentence{tokens: s.tokens[max(0, i-3) : i+1]}.cueTokens(nil)).Has(cue.DropsSubscript) {
				dropped = append(dropped, t.statement.Sides[0].String())
			}
		}
	}
	return dropped
}

func topicsOf(sentences []sentence) (topics cue.Topic) {
	for _, s := range sentences {
		topics |= cue.Topics(s.cueTokens(nil))
	}
	return topics
}
