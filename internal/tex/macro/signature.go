package macro

import "slices"

// signature reads the argument specification of xparse, such as {s O{2} m}.
func (e *Expander) signature(d *definition) (params []parameter) {
	parts := e.parts(d, 1)
	if parts == nil {
		return nil
	}
	s, absent := NewStream(parts[0]), Lex(noValue)
	argument := func() []Token {
		tokens, _ := s.Argument()
		return tokens
	}
	for t := s.Take(); t.Text != ""; t = s.Take() {
		p := parameter{form: bracketed, fallback: absent}
		switch t.Text {
		case "m", "v":
			p.form = mandatory
		case "o", "O":
			p.open, p.close = "[", "]"
		case "g", "G":
			p.open, p.close = "{", "}"
		case "d", "D", "r", "R":
			p.open, p.close = Spell(argument()), Spell(argument())
		case "s":
			p.form, p.open, p.fallback = tested, "*", Lex(booleanFalse)
		case "t":
			p.form, p.open, p.fallback = tested, Spell(argument()), Lex(booleanFalse)
		case "u":
			if p.form, p.delimiter = delimited, argument(); len(p.delimiter) == 0 || len(p.delimiter) > maxNesting {
				p.form = mandatory
			}
		case "l":
			p.form = leading
		case "b":
			p.form = environmentBody
		case "e", "E":
			params = append(params, embellishments(argument(), t.Text == "E", s)...)
			continue
		case ">", "=": // a processor, which is not run
			argument()
			continue
		default: // + and !
			continue
		}
		if slices.Contains([]string{"O", "G", "D", "R"}, t.Text) {
			p.fallback = argument()
		}
		params = append(params, p)
	}
	return params[:min(len(params), 9)]
}

// embellishments returns a parameter for each mark of e{^_}, with the defaults that come next in s if there are any.
func embellishments(marks []Token, hasDefaults bool, s *Stream) (params []parameter) {
	var list []Token
	if hasDefaults {
		list, _ = s.Argument()
	}
	defaults := NewStream(list)
	for _, mark := range marks {
		p := parameter{form: embellished, open: mark.Text, fallback: Lex(noValue)}
		if defaults.Peek().Text != "" {
			p.fallback, _ = defaults.Argument()
		}
		params = append(params, p)
	}
	return params
}
