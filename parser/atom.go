package parser

import (
	"strings"

	"dm4f/internal/source"
)

func (p *parser) atom() Expr {
	switch k := p.peek(); {
	case k.is(tLower, tUpper, tTypeVar, tQualLower, tQualUpper):
		return nameAt(p.advance())
	case k == tMember:
		return memberAt(p.advance())
	case k == tLParen:
		return p.parenthesised()
	case k.is(tInt, tString, tTrue, tFalse):
		return p.literal()
	case k == tUnderscore:
		return &Hole{Span: p.advance()}
	case k == tLBracket, k == tLexBracket:
		return p.list()
	case k == tLBrace:
		return p.record()
	case k == tBegin:
		opening := p.advance()
		x := p.nested(LevelSequence, 0)
		p.expect(tEnd, opening)
		return &Paren{Span: p.since(opening), X: x, Begin: true}
	}
	panic(p.expected("a term"))
}

func nameAt(at source.Span) *Name {
	text := at.Text()
	dot := strings.LastIndexByte(text, '.')
	return &Name{Span: at, Module: text[:max(dot, 0)], Text: text[dot+1:]}
}

func memberAt(at source.Span) *Member {
	owner, field, _ := strings.Cut(at.Text(), "?")
	field = strings.TrimPrefix(field, ".")
	fieldAt := source.Span{File: at.File, Start: at.End - int32(len(field)), End: at.End}
	return &Member{Span: at, Owner: nameAt(firstBytes(at, len(owner))), Field: Ident{Span: fieldAt, Text: field}}
}

// parenthesised reads `()`, `(+)`, `(e)` or `(e : t)`.
func (p *parser) parenthesised() Expr {
	p.foreignBracket()
	opening := p.advance()
	if p.accept(tRParen) {
		return &Unit{Span: p.since(opening)}
	}
	if p.peek().is(tOperator, tEqual, tMinus) && p.ahead(1).kind == tRParen {
		op := Operator(p.advance().Text())
		p.advance()
		return &Section{Span: p.since(opening), Op: op}
	}
	x := p.nested(LevelSequence, 0)
	if p.accept(tColon) {
		ascribed := p.nested(LevelIff, 0)
		x = &Ascribe{Span: p.since(x.At()), X: x, Type: ascribed}
	}
	p.expect(tRParen, opening)
	return &Paren{Span: p.since(opening), X: x}
}

func (p *parser) list() Expr {
	p.foreignBracket()
	list := &List{Lexicographic: p.peek() == tLexBracket}
	opening := p.advance()
	p.items(opening, tRBracket, func() { list.Elems = append(list.Elems, p.term(LevelOpen)) })
	list.Span = p.since(opening)
	return list
}

func (p *parser) record() Expr {
	p.foreignBracket()
	isArgument := p.at > 0 && p.previous().kind.endsAtom()
	opening := p.advance()
	record := &Record{}
	if p.peek() != tRBrace && (!p.peek().is(tLower, tQualLower) || !p.ahead(1).kind.is(tEqual, tSemicolon, tRBrace, tColon)) {
		record.Base = p.nested(LevelOpen, 0)
		if isArgument && p.peek() == tRBrace {
			panic(namelessRefinement(opening.To(p.here())))
		}
		p.expect(tWith, opening)
	}
	p.fields(opening, nil, func(name *Name) {
		field := FieldValue{Name: name}
		if p.accept(tEqual) {
			field.Value = p.term(LevelOpen)
		} else {
			field.Value = &Name{Span: name.Span, Text: name.Text}
		}
		record.Fields = append(record.Fields, field)
	})
	record.Span = p.since(opening)
	return record
}

// fields reads one or more fields and the closing brace. It leaves what follows each name to rest.
// Unless open is nil, a last `_` may follow them, and sets it.
func (p *parser) fields(opening source.Span, open *bool, rest func(name *Name)) {
	if p.peek() == tRBrace {
		panic(p.expected("the name of a field"))
	}
	p.items(opening, tRBrace, func() {
		if open != nil && p.previous().kind == tSemicolon && p.accept(tUnderscore) {
			if *open = true; p.peek() == tSemicolon && p.ahead(1).kind != tRBrace {
				panic(p.expected("`}`").Hint("`_` stands for the other fields, so it comes last"))
			}
			return
		}
		if !p.peek().is(tLower, tQualLower) {
			panic(p.expected("the name of a field").Also(opening, "the record starts here"))
		}
		name := nameAt(p.advance())
		if p.peek() == tColon {
			panic(p.expected("`=`").Hint("a field gets its value with `=`: `{ %s = ... }`", name.Text))
		}
		rest(name)
	})
}
