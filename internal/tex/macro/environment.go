package macro

import (
	"slices"
	"strconv"
)

// begin reads the name after \begin into the token. An author's environment is followed by its opening code.
func (e *Expander) begin(t Token) (Token, bool) {
	name, span := e.Name()
	t.Name, t.Span = name, t.Span.Join(span)
	e.scope.Open(name)
	opening, _ := e.environmentCode(name)
	if opening == nil {
		return t, true
	}
	if opening.swallows && e.SkipEnvironment(name) {
		return t, false
	}
	t.Kind = Boundary
	args, span, ok := e.arguments(t, opening)
	if t.Span = span; ok {
		e.scope.groups[len(e.scope.groups)-1].arguments = args
		e.Unread(e.produce(t, opening, args))
	}
	return t, true
}

// end is begin for \end. The closing code of an author's environment comes first, and then the token again.
func (e *Expander) end(t Token) (Token, bool) {
	if t.Name != "" {
		e.scope.Close(t.Name)
		t.Kind = Boundary
		return t, true
	}
	name, span := e.Name()
	t.Name, t.Span = name, t.Span.Join(span)
	_, closing := e.environmentCode(name)
	if closing == nil {
		e.scope.Close(name)
		return t, true
	}
	var args [][]Token
	if n := e.scope.innermost(name); n >= 0 {
		args = e.scope.groups[n].arguments
	}
	e.Unread(append(e.produce(t, closing, args), t))
	return t, false
}

// environmentCode returns the two halves of an author's environment, or nil. Plain TeX defines them as \name and \endname.
func (e *Expander) environmentCode(name string) (opening, closing *meaning) {
	if opening = e.scope.lookup(beginKey(name)); opening != nil {
		closing = e.scope.lookup(endKey(name))
	} else {
		opening, closing = e.scope.lookup(`\`+name), e.scope.lookup(`\end`+name)
	}
	if name == "" || opening == nil || closing == nil || opening.builtin || opening.assumed || e.reserves(beginKey(name)) {
		return nil, nil
	}
	return opening, closing
}

// SkipEnvironment steps over the rest of an environment without reading it, and reports whether it has an end.
func (e *Expander) SkipEnvironment(name string) bool {
	found := e.skipPast(endKey(name))
	if found {
		e.scope.Close(name)
	}
	return found
}

func environment(parameters parameterReader) definer {
	return func(e *Expander, d *definition) bool {
		name, ok := e.target(d)
		params := parameters(e, d)
		code := e.parts(d, 2)
		if !ok || code == nil {
			return false
		}
		if n := len(params); n > 0 && params[n-1].form == environmentBody {
			e.giveAround(d, name, params[:n-1], slices.Concat(code...), Lex("#"+strconv.Itoa(n)))
		} else {
			e.giveEnvironment(d, name, &meaning{params: params}, code[0], code[1])
		}
		return true
	}
}

// environ reads a definition of the environ package, whose code holds \BODY.
func (e *Expander) environ(d *definition) bool {
	name, ok := e.target(d)
	params := e.counted(d)
	code := e.parts(d, 1)
	if ok = ok && code != nil; ok {
		e.giveAround(d, name, params, code[0], Lex(`\BODY`))
	}
	return ok
}

// giveAround defines an environment whose code has a mark for its body. If that is the argument of some command,
// the code cannot be cut in two, and the body is read as it stands.
func (e *Expander) giveAround(d *definition, name string, params []parameter, code, mark []Token) {
	depth := 0
	for i, t := range code {
		switch {
		case t.Text == "{":
			depth++
		case t.Text == "}":
			depth--
		case !sameText(code[i:min(len(code), i+len(mark))], mark):
		case depth == 0 && !slices.ContainsFunc(code[:i], e.opensBranch):
			e.giveEnvironment(d, name, &meaning{params: params}, code[:i], code[i+len(mark):])
			return
		default:
			e.giveEnvironment(d, name, &meaning{params: params}, nil, nil)
			return
		}
	}
	e.giveEnvironment(d, name, &meaning{swallows: true}, nil, nil)
}

func (e *Expander) giveEnvironment(d *definition, name string, opening *meaning, before, after []Token) {
	opening.body = e.asBody(before)
	e.give(d, beginKey(name), opening)
	e.give(d, endKey(name), &meaning{body: e.asBody(after)})
}
