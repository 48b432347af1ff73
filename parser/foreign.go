package parser

import (
	"strings"

	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// This file names the syntax of F* that dm4f lacks. None of its words is reserved.

func unsupported(at source.Span, feature string) *diag.Diagnostic {
	return diag.New(diag.Unsupported, at, "dm4f does not support %s", feature)
}

func isForeignQualifier(word string) bool {
	switch word {
	case "abstract", "inline_for_extraction", "irreducible", "logic", "new", "noextract", "opaque", "unopteq":
		return true
	}
	return false
}

// foreignDecl names the declaration of F* that starts with these two tokens, if there is one.
func foreignDecl(first, second string) string {
	switch first {
	case "class", "instance":
		return "type classes (`" + first + "`)"
	case "exception", "include", "friend", "layered_effect", "polymonadic_bind", "polymonadic_subcomp":
		return "`" + first + "` declarations"
	case "assume":
		if isCapitalised(second) {
			return "named assumptions (`assume " + second + " : ...`)"
		}
	case "#":
		switch second {
		case "set", "reset", "push", "pop", "restart", "show", "print", "light", "lang":
			return "pragmas such as `#set-options`"
		}
	case "[":
		if strings.HasPrefix(second, "@") {
			return "attributes (`[@@ ...]`)"
		}
	}
	return ""
}

// foreignBracket refuses the brackets of F* that start like one of ours.
func (p *parser) foreignBracket() {
	if next := p.ahead(1).kind; next != tBar && next != tOperator && next != tForeignOperator {
		return
	}
	at := p.here().To(p.span(p.ahead(1)))
	switch opening := p.text(p.ahead(0)) + p.text(p.ahead(1)); {
	case opening == "(|":
		panic(unsupported(at, "dependent tuples (`(| ... |)`)").
			Hint("declare a record or a constructor: a field's type may mention earlier fields"))
	case opening == "[|":
		panic(unsupported(at, "array literals (`[| ... |]`)").Hint("use a list, or `Seq.create` and `Seq.upd`"))
	case opening == "{|":
		panic(unsupported(at, "type class constraints (`{| ... |}`)"))
	case strings.HasPrefix(opening, "[@"):
		panic(unsupported(at, "attributes (`[@@ ...]`)"))
	case opening[0] == '(' && p.ahead(1).kind == tForeignOperator:
		p.advance()
		panic(p.expected("a term"))
	}
}

// foreignTerm explains a syntax error by a construct of F* among tokens[first:], if one led to it.
// Such a construct starts with an ordinary name, so it reads as a call until something does not fit.
func (p *parser) foreignTerm(first int) *diag.Diagnostic {
	stuck := p.peek()
	for i := p.at; i >= first; i-- {
		t := p.tokens[i]
		if t.kind != tLower {
			continue
		}
		next := p.tokens[i+1].kind
		heads := i == 0 || !p.tokens[i-1].kind.endsAtom() && !p.tokens[i-1].kind.is(tLet, tTopLet, tRec, tAnd, tVal)
		switch word := p.text(t); {
		case word == "try" && heads && (stuck == tWith || i+1 == p.at && stuck == tLet):
			return unsupported(p.span(t), "`try ... with`").
				Hint("define an exception effect with a `catch` action, and call that")
		case word == "calc" && heads && next == tLParen && p.tokens[i+2].kind.is(tOperator, tEqual):
			return unsupported(p.span(t), "`calc` proofs").Hint("write each step as an `assert`")
		case (word == "introduce" || word == "eliminate") && heads && stuck.is(tForall, tExists, tWith):
			return unsupported(p.span(t), "`"+word+"`").Hint("state the fact as a lemma, and call it")
		case word == "as" && i == p.at:
			return unsupported(p.span(t), "`as` patterns")
		case word == "returns" && !heads && stuck == tWith:
			return unsupported(p.span(t), "`returns` annotations")
		}
	}
	return nil
}
