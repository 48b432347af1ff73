package parser

import (
	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// term reads a term whose operators bind at least as tightly as loosest.
func (p *parser) term(loosest Level) Expr {
	depth, deepest := p.depth, p.deepest
	p.deepest = 0
	p.deeper()
	start := p.here()
	left := p.operand(loosest)
	negation := asNegation(left) // the latest in the current run of `*`, `/` and `%`
	for level := p.operatorLevel(); level >= loosest; level = p.operatorLevel() {
		p.sink()
		switch p.peek() {
		case tSemicolon:
			steps := p.separated(left, level)
			left = &Sequence{Span: p.since(start), Steps: steps}
		case tComma:
			elems := p.separated(left, level)
			left = &Tuple{Span: p.since(start), Elems: elems}
		case tSubtype:
			p.advance()
			ascribed := p.term(level + 1)
			left = &Ascribe{Span: p.since(start), X: left, Type: ascribed}
		case tArrow:
			p.advance()
			result := p.term(level)
			left = &Arrow{Span: p.since(start), Domain: left, Result: result}
		case tBacktick:
			left = p.infixCall(left)
		default:
			binary := p.binary(left, level, negation)
			if left = binary; asNegation(binary.Right) != nil {
				negation = asNegation(binary.Right)
			}
		}
	}
	p.depth, p.deepest = depth, max(deepest, p.deepest)
	return left
}

// operatorLevel is the level of the next token as an infix operator, or zero if it ends the term.
func (p *parser) operatorLevel() Level {
	switch k := p.peek(); {
	case k == tOperator, k == tMinus, k == tEqual && p.stops&stopAtEqual == 0:
		return Operator(p.text(p.ahead(0))).Level()
	case k == tSemicolon && !p.ahead(1).kind.is(tRBracket, tRBrace, tAnd):
		return LevelSequence
	case k == tComma:
		return LevelTuple
	case k == tArrow && p.stops&stopAtArrow == 0:
		return LevelArrow
	case k == tSubtype:
		return LevelAscribe
	case k == tBacktick:
		return LevelInfix
	}
	return 0
}

// separated reads the rest of `first; b; c` or `first, b, c`.
func (p *parser) separated(first Expr, level Level) []Expr {
	parts := append(make([]Expr, 0, 2), first)
	for p.operatorLevel() == level {
		p.advance()
		p.deeper()
		parts = append(parts, p.term(level+1))
	}
	return parts
}

func (p *parser) binary(left Expr, level Level, negation *Unary) *Binary {
	opAt := p.advance()
	op, operand := Operator(opAt.Text()), level+1
	if level.GroupsRight() {
		operand = level
	}
	right := p.term(operand)
	if negation != nil && (op == Divide || op == Modulo) {
		panic(ambiguousNegation(p.since(negation.Span), op))
	}
	if level == LevelCompare && p.operatorLevel() == LevelCompare {
		panic(p.chainedComparison(opAt))
	}
	return &Binary{Span: p.since(left.At()), Op: op, Left: left, Right: right}
}

func asNegation(e Expr) *Unary {
	if unary, ok := e.(*Unary); ok && unary.Op == Minus {
		return unary
	}
	return nil
}

func (p *parser) infixCall(left Expr) Expr {
	opening := p.advance()
	if !p.peek().is(tLower, tUpper, tQualLower, tQualUpper, tMember) {
		panic(p.expected("the name of a function after the backtick"))
	}
	fn := p.atom()
	p.expect(tBacktick, opening)
	right := p.term(LevelInfix + 1)
	return &App{Span: p.since(left.At()), Fn: fn, Args: []Arg{{X: left}, {X: right}}, Infix: true}
}

// operand reads what stands before the first infix operator.
func (p *parser) operand(loosest Level) Expr {
	switch k := p.peek(); {
	case loosest <= LevelArrow && p.variablesBeforeColon(0, 1) == 1:
		return p.named()
	case loosest <= LevelArrow && k == tLParen && p.ahead(0).domain && p.variablesBeforeColon(1, MaxDepth) > 1:
		return p.groupedArrows()
	case k.startsAtom():
		return p.application(p.selection())
	case k == tMinus:
		return p.unary(Minus, LevelInfix)
	case k == tTilde:
		return p.unary(Not, LevelApp)
	case k.is(tAssert, tAssume, tAdmit, tReify):
		return p.application(p.keyword())
	}
	return p.openTerm()
}

func (p *parser) unary(op Operator, operand Level) Expr {
	start := p.advance()
	x := p.term(operand)
	return &Unary{Span: p.since(start), Op: op, X: x}
}

// variablesBeforeColon counts the variables in `a #b c :`, starting n tokens ahead.
// It is zero if something else stands there, or if there are more than most.
func (p *parser) variablesBeforeColon(n, most int) int {
	for count := 1; count <= most; count++ {
		if p.ahead(n).kind == tHash {
			n++
		}
		if !p.ahead(n).kind.isVariable() {
			break
		}
		if n++; p.ahead(n).kind == tColon {
			return count
		}
	}
	return 0
}

// named reads `x:t{phi}`.
func (p *parser) named() Expr {
	start := p.here()
	named := &Named{Implicit: p.accept(tHash), Name: p.ident()}
	p.advance()
	named.Type = p.nested(LevelProduct, p.stops|stopAtBrace)
	named.Refinement = p.refinement()
	named.Span = p.since(start)
	return named
}

// refinement reads `{phi}`, if it is there.
func (p *parser) refinement() Expr {
	if p.peek() != tLBrace {
		return nil
	}
	opening := p.advance()
	formula := p.nested(LevelSequence, 0)
	p.expect(tRBrace, opening)
	return formula
}

// groupedArrows reads `(a b:t) -> r` as `(a:t) -> (b:t) -> r`.
func (p *parser) groupedArrows() Expr {
	group := p.binderGroup(nil)
	p.expect(tArrow, group[0].Span)
	p.depth += len(group)
	result := p.term(LevelArrow)
	for i := len(group) - 1; i >= 0; i-- {
		b := group[i]
		name := b.Pattern.At()
		named := &Named{
			Span: source.Span{File: p.file, Start: name.Start, End: b.End - 1},
			Name: Ident{Span: name, Text: name.Text()}, Implicit: b.Implicit, Grouped: b.Grouped,
			Type: b.Type, Refinement: b.Refinement,
		}
		result = &Arrow{Span: p.since(b.Span), Domain: &Paren{Span: b.Span, X: named}, Result: result}
	}
	return result
}

func (p *parser) keyword() Expr {
	start := p.advance()
	word := KeywordKind(start.Text())
	if !p.atArgument() {
		panic(p.expected("an argument for `"+string(word)+"`").Hint("put it in parentheses: `%s (...)`", word))
	}
	x := p.argument()
	_, enclosed := x.(*Paren)
	if (word == Assert || word == Assume) && !enclosed && (p.atArgument() || p.operatorLevel() > LevelAscribe) {
		panic(diag.New(diag.Syntax, p.since(start), "`%s` takes only the first word of this formula", word).
			Hint("put the whole formula in parentheses: `%s (...)`", word))
	}
	return &Keyword{Span: p.since(start), Kind: word, X: x}
}

func (p *parser) application(fn Expr) Expr {
	var buffer [4]Arg
	args := buffer[:0]
	for p.atArgument() || p.peek() == tHash {
		p.deeper()
		implicit := p.accept(tHash)
		args = append(args, Arg{Implicit: implicit, X: p.argument()})
	}
	if len(args) == 0 {
		return fn
	}
	p.depth -= len(args)
	return &App{Span: p.since(fn.At()), Fn: fn, Args: append([]Arg(nil), args...)}
}

func (p *parser) atArgument() bool {
	k := p.peek()
	if k == tLBrace {
		return p.stops&stopAtBrace == 0
	}
	return k.startsAtom() || k == tTilde || k == tFun
}

func (p *parser) argument() Expr {
	if p.peek() == tFun {
		return p.fun()
	}
	if p.peek() != tTilde {
		return p.selection()
	}
	start := p.advance()
	outer := p.enter(p.stops)
	x := p.argument()
	p.leave(outer)
	return &Unary{Span: p.since(start), Op: Not, X: x}
}

// selection reads an atom and the `.field`s after it.
func (p *parser) selection() Expr {
	x := p.atom()
	for p.peek() == tDot && p.stops&stopAtDot == 0 {
		dot := p.advance()
		if p.peek().is(tLParen, tLBracket) {
			panic(unsupported(dot.To(p.here()), "`."+p.text(p.ahead(0))+"`, as an index or to open a module"))
		}
		if !p.peek().is(tLower, tQualLower) {
			panic(p.expected("the name of a field after `.`"))
		}
		p.sink()
		field := nameAt(p.advance())
		x = &Select{Span: p.since(x.At()), X: x, Module: field.Module, Field: Ident{Span: field.Span, Text: field.Text}}
	}
	return x
}
