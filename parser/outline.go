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
	for i := range len(tokens) - 1 {
		t := &tokens[i]
		afterTerm := i == 0 || tokens[i-1].kind.endsAtom()
		if t.kind == tLet && t.margin && (!t.local || i > 0 && afterTerm) {
			t.kind = tTopLet
		}
		switch {
		case t.kind == tPrivate:
			t.kind = tQualifier
		case t.kind.startsDecl(), t.kind == tLet && !t.local:
			markQualifiers(text, tokens[:i+1])
		case t.margin && afterTerm && opensForeignDecl(text, *t, tokens[i+1]):
			t.kind = tForeignDecl
		}
	}
}

// markQualifiers marks the qualifiers of the declaration whose keyword is the last of tokens.
// Words such as `total` are ordinary names too, so the qualifiers start in the first column or on the keyword's line.
func markQualifiers(text string, tokens []token) {
	keyword := len(tokens) - 1
	first, sameLine := keyword, true
	for i := keyword - 1; i >= 0; i-- {
		t := tokens[i]
		word := text[t.start:t.end]
		reserved := t.kind == tQualifier || t.kind == tAssume
		if !reserved && !isQualifier(word) && !isForeignQualifier(word) {
			break
		}
		if sameLine = sameLine && onOneLine(text, t, tokens[i+1]); sameLine || t.margin || t.kind == tQualifier ||
			t.kind == tAssume && tokens[keyword].kind.is(tVal, tType) {
			first = i
		}
	}
	for i := first; i < keyword; i++ {
		tokens[i].kind = tQualifier
	}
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
