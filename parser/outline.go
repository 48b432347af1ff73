package parser

import "strings"

// outline marks what a token cannot tell by itself, so that the parser never has to backtrack:
// which `let` starts a declaration, which words are qualifiers, and which `(` opens a domain.
func outline(text string, tokens []token) {
	var lets, parens []int
	for i := range tokens {
		switch k := tokens[i].kind; {
		case k == tLet:
			lets = append(lets, i)
		case k == tIn && len(lets) > 0:
			tokens[lets[len(lets)-1]].local = true
			lets = lets[:len(lets)-1]
		case k == tLParen:
			parens = append(parens, i)
		case k == tRParen && len(parens) > 0:
			tokens[parens[len(parens)-1]].domain = tokens[i+1].kind == tArrow
			parens = parens[:len(parens)-1]
		case k.startsDecl():
			lets = lets[:0]
		}
	}
	// Backwards, because a word is a qualifier only if a declaration follows it.
	for i := len(tokens) - 2; i >= 0; i-- {
		t := &tokens[i]
		switch {
		case t.kind == tLet && t.margin && !t.local:
			t.kind = tTopLet
		case t.kind == tPrivate || qualifies(text, *t, tokens[i+1]):
			t.kind = tQualifier
		case t.margin && (i == 0 || tokens[i-1].kind.endsAtom()) && opensForeignDecl(text, *t, tokens[i+1]):
			t.kind = tForeignDecl
		}
	}
}

// qualifies reports whether t is a qualifier of the declaration that goes on with next.
// Anywhere else `total` and its like are ordinary names.
func qualifies(text string, t, next token) bool {
	if !next.kind.startsDecl() && (next.kind != tLet || next.local) {
		return false
	}
	word := text[t.start:t.end]
	if t.kind != tAssume && !isQualifier(word) && !isForeignQualifier(word) {
		return false
	}
	return t.margin || t.kind == tAssume && next.kind.is(tVal, tType) || onOneLine(text, t, next)
}

func opensForeignDecl(text string, t, next token) bool {
	if next.kind == tEOF || !onOneLine(text, t, next) {
		return false
	}
	return foreignDecl(text[t.start:t.end], text[next.start:next.end]) != ""
}

func onOneLine(text string, t, next token) bool {
	return !strings.ContainsAny(text[t.end:next.start], "\r\n")
}

func isQualifier(word string) bool {
	switch word {
	case "total", "reifiable", "reflectable", "unfold", "inline", "noeq":
		return true
	}
	return false
}
