package parser

import "dm4f/internal/source"

// binders reads any number of parameters.
func (p *parser) binders() []Binder {
	var binders []Binder
	depth := p.depth
	for p.peek().startsPattern() || p.peek() == tHash {
		p.deeper()
		binders = p.binder(binders)
	}
	p.depth = depth
	return binders
}

// binder reads one parameter or group, and appends it to binders.
func (p *parser) binder(binders []Binder) []Binder {
	if p.atBinderGroup() {
		return p.binderGroup(binders)
	}
	start := p.here()
	b := Binder{Implicit: p.accept(tHash), Pattern: p.atomicPattern()}
	if typed, ok := b.Pattern.(*TypedPattern); ok {
		b.Pattern, b.Type, b.Refinement = typed.Pattern, typed.Type, typed.Refinement
	}
	b.Span = p.since(start)
	return append(binders, b)
}

func (p *parser) atBinderGroup() bool {
	return p.peek() == tLParen && p.variablesBeforeColon(1, MaxDepth) > 0
}

// binderGroup reads `(a #b : t{phi})`.
func (p *parser) binderGroup(binders []Binder) []Binder {
	opening, first := p.advance(), len(binders)
	binders = p.typedVariables(binders, 0)
	p.expect(tRParen, opening)
	for i := first; i < len(binders); i++ {
		binders[i].Span = p.since(opening)
	}
	return binders
}

// typedVariables reads `a #b : t{phi}`, which the caller has seen ahead.
func (p *parser) typedVariables(binders []Binder, inner stops) []Binder {
	start, first := p.here(), len(binders)
	for !p.accept(tColon) {
		binders = append(binders, Binder{Implicit: p.accept(tHash), Pattern: &VarPattern{p.ident()}, Grouped: len(binders) > first})
	}
	t := p.nested(LevelIff, inner|stopAtBrace)
	formula := p.refinement()
	for i := first; i < len(binders); i++ {
		binders[i].Span, binders[i].Type, binders[i].Refinement = p.since(start), t, formula
	}
	return binders
}

// pattern reads `p | q`. From loosest to tightest, patterns are joined by `|`, `,`, `::` and application.
func (p *parser) pattern() Pattern {
	start, depth := p.here(), p.depth
	first := p.tuplePattern()
	if p.peek() == tBar {
		alternatives := p.morePatterns(first, tBar, p.tuplePattern)
		first = &OrPattern{Span: p.since(start), Alternatives: alternatives}
	}
	p.depth = depth
	return first
}

func (p *parser) tuplePattern() Pattern {
	start := p.here()
	first := p.consPattern()
	if p.peek() != tComma {
		return first
	}
	elems := p.morePatterns(first, tComma, p.consPattern)
	return &TuplePattern{Span: p.since(start), Elems: elems}
}

func (p *parser) morePatterns(first Pattern, separator kind, next func() Pattern) []Pattern {
	patterns := append(make([]Pattern, 0, 2), first)
	for p.accept(separator) {
		patterns = append(patterns, next())
	}
	return patterns
}

func (p *parser) consPattern() Pattern {
	p.deeper()
	start := p.here()
	head := p.appliedPattern()
	if Operator(p.text(p.ahead(0))) != Cons {
		return head
	}
	p.advance()
	tail := p.consPattern()
	return &ConsPattern{Span: p.since(start), Head: head, Tail: tail}
}

func (p *parser) appliedPattern() Pattern {
	if !p.peek().is(tUpper, tQualUpper) {
		return p.atomicPattern()
	}
	applied := &ConPattern{Name: nameAt(p.advance())}
	for p.peek().startsPattern() {
		applied.Args = append(applied.Args, p.atomicPattern())
	}
	if p.peek() == tHash {
		panic(unsupported(p.here(), "implicit arguments in patterns"))
	}
	applied.Span = p.since(applied.Name.Span)
	return applied
}

func (p *parser) atomicPattern() Pattern {
	p.foreignBracket()
	start := p.here()
	switch k := p.peek(); {
	case k.isVariable():
		return &VarPattern{p.ident()}
	case k == tUpper, k == tQualUpper:
		return &ConPattern{Span: start, Name: nameAt(p.advance())}
	case k.is(tInt, tString, tTrue, tFalse):
		return &LiteralPattern{Span: start, Value: p.literal()}
	case k == tMinus && p.ahead(1).kind == tInt:
		p.advance()
		value := integer(p.advance())
		return &LiteralPattern{Span: p.since(start), Value: &Int{Span: p.since(start), Value: value.Neg(value)}}
	case k == tLParen:
		return p.parenthesisedPattern(p.advance())
	case k == tLBracket:
		list := &ListPattern{}
		p.items(p.advance(), tRBracket, func() { list.Elems = append(list.Elems, p.pattern()) })
		list.Span = p.since(start)
		return list
	case k == tLBrace:
		return p.recordPattern(p.advance())
	}
	if p.previous().kind.is(tLet, tTopLet, tRec, tAnd) {
		panic(p.expected("a name"))
	}
	panic(p.expected("a pattern"))
}

func (p *parser) parenthesisedPattern(opening source.Span) Pattern {
	if p.accept(tRParen) {
		return &LiteralPattern{Span: p.since(opening), Value: &Unit{Span: p.since(opening)}}
	}
	if p.peek().is(tOperator, tEqual, tMinus) && p.ahead(1).kind == tRParen {
		panic(userOperator(p.here()))
	}
	outer := p.enter(0)
	inner := p.pattern()
	p.leave(outer)
	if !p.accept(tColon) {
		p.expect(tRParen, opening)
		return inner
	}
	typed := &TypedPattern{Pattern: inner, Type: p.nested(LevelIff, stopAtBrace), Refinement: p.refinement()}
	p.expect(tRParen, opening)
	typed.Span = p.since(opening)
	return typed
}

func (p *parser) recordPattern(opening source.Span) Pattern {
	record := &RecordPattern{}
	p.fields(opening, &record.Open, func(name *Name) {
		field := FieldPattern{Name: name}
		if p.accept(tEqual) {
			field.Pattern = p.pattern()
		} else {
			field.Pattern = &VarPattern{Ident{Span: name.Span, Text: name.Text}}
		}
		record.Fields = append(record.Fields, field)
	})
	record.Span = p.since(opening)
	return record
}
