package parser

import (
	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// A header is what every declaration has, whatever its keyword.
type header struct {
	source.Span
	qualifiers Qualifiers
	keyword    kind
}

// decl reads one declaration, and checks that nothing trails it.
func (p *parser) decl() Decl {
	head := header{Span: p.here()}
	for p.peek() == tQualifier {
		word := p.ident()
		if isForeignQualifier(word.Text) {
			panic(unsupported(word.Span, "the qualifier "+quote(word.Text)))
		}
		head.qualifiers = append(head.qualifiers, word)
	}
	head.keyword = p.peek()
	for _, word := range head.qualifiers {
		if head.keyword.is(tModule, tOpen, tSubEffect) || word.Text == "assume" && head.keyword.is(tLet, tTopLet) {
			panic(diag.New(diag.Syntax, word.Span, "%s cannot stand before %s", quote(word.Text), p.describe(p.ahead(0))))
		}
	}
	decl := p.declAfter(head)
	switch next := p.ahead(0); {
	case next.kind == tIn:
		panic(diag.New(diag.Syntax, p.here(), "this `in` has no `let`").Hint("a top-level definition ends without `in`"))
	case next.kind == tEOF, next.kind.startsDecl(), next.kind == tLet && !next.local:
	case !next.margin || next.kind.is(tWith, tElse, tBar):
		panic(p.trailing(head.keyword))
	}
	return decl
}

func (p *parser) declAfter(head header) Decl {
	switch k := head.keyword; {
	case k == tLet, k == tTopLet:
		rec, bindings := p.bindings()
		return &LetDecl{Span: p.since(head.Span), Qualifiers: head.qualifiers, Rec: rec, Bindings: bindings}
	case k == tModule, k == tOpen:
		return moduleRule().read(p, head)
	case k == tVal:
		return valRule().read(p, head)
	case k == tType:
		return typeRule().read(p, head)
	case k.is(tNewEffect, tNewEffectForFree) && p.ahead(1).kind == tLBrace:
		return effectRule().read(p, head)
	case k == tEffect && p.ahead(1).kind == tLBrace:
		panic(unsupported(p.advance(), "layered effects (`effect { ... }`)").Hint("define the effect with `new_effect`"))
	case k.is(tNewEffect, tNewEffectForFree, tEffect):
		return equationRule().read(p, head)
	case k == tSubEffect:
		return liftRule().read(p, head)
	}
	if feature := foreignDecl(p.text(p.ahead(0)), p.text(p.ahead(1))); feature != "" {
		panic(unsupported(p.here(), feature))
	}
	panic(p.expected("a declaration").
		Note("a declaration starts with `let`, `val`, `type`, `open`, `module`, `new_effect`, `effect` or `sub_effect`"))
}

// trailing explains a token that can neither continue a declaration nor start one.
func (p *parser) trailing(keyword kind) *diag.Diagnostic {
	if p.peek().is(tRParen, tRBracket, tRBrace, tEnd) {
		return diag.New(diag.Syntax, p.here(), "this %s closes nothing", p.describe(p.ahead(0)))
	}
	problem := p.expected("the end of the declaration")
	if keyword == tType && p.previous().kind == tUpper {
		problem.Hint("constructors are separated by `|`, and an argument follows `of`: `| A of int | B`")
	}
	return problem
}

// resumesAt reports whether a declaration starts at tokens[i], in the first column.
func (p *parser) resumesAt(i int) bool {
	t := p.tokens[i]
	return t.kind == tEOF || t.margin && t.kind.startsDecl() && (i == 0 || p.tokens[i-1].kind != tQualifier)
}

// skipDecl moves past the declaration that starts at tokens[first], and names it in problem.
func (p *parser) skipDecl(first int, problem *diag.Diagnostic) *BadDecl {
	for p.at = first + 1; !p.resumesAt(p.at); {
		p.at++
	}
	bad := &BadDecl{Span: p.since(p.span(p.tokens[first]))}
	var keyword kind // of the declaration that the scan is in
	locals := 0      // how many local definitions are open
	for i := first; i < p.at-1; i++ {
		t, next := p.tokens[i], p.tokens[i+1]
		defines := false
		switch {
		case t.kind.startsDecl(), t.kind == tLet && (i == first || p.tokens[i-1].kind == tQualifier):
			keyword = t.kind
			defines = !keyword.is(tQualifier, tOpen, tSubEffect) && (keyword != tModule || p.tokens[i+2].kind == tEqual)
			if next.kind.is(tRec, tLBrace) {
				next = p.tokens[i+2]
			}
		case t.kind == tLet:
			locals++
		case t.kind == tIn:
			locals--
		case t.kind == tAnd:
			defines = locals <= 0 || t.margin
		case keyword == tType && next.kind == tUpper && t.kind.is(tBar, tEqual):
			if t.kind == tBar || p.isConstructor(i+1) {
				bad.Names = append(bad.Names, Ident{Span: p.span(next), Text: p.text(next)})
			}
		}
		if defines && next.kind.is(tLower, tUpper) && keyword != tForeignDecl {
			bad.Names = append(bad.Names, Ident{Span: p.span(next), Text: p.text(next)})
			if problem.Definition == "" || next.start <= problem.Span.Start {
				problem.Definition = p.text(next)
			}
		}
	}
	return bad
}

// isConstructor tells `type t = A | B` from `type t = Type0`, given the index of the word after `=`.
func (p *parser) isConstructor(i int) bool {
	if p.tokens[i].kind != tUpper {
		return false
	}
	next := p.tokens[i+1].kind
	if next.is(tBar, tOf, tColon) {
		return true
	}
	switch p.text(p.tokens[i]) {
	case "Type", "Type0", "True", "False":
		return false
	}
	return next.startsDecl() || next.is(tEOF, tAnd, tLet)
}
