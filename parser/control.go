package parser

import (
	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// openTerm reads a term that starts with a keyword and runs as far to the right as it can.
func (p *parser) openTerm() Expr {
	switch k := p.peek(); {
	case k == tLet:
		return p.let()
	case k == tIf:
		return p.conditional()
	case k == tMatch:
		start := p.advance()
		match := &Match{Scrutinee: p.nested(LevelSequence, 0)}
		p.expect(tWith, start)
		match.Arms = p.arms()
		match.Span = p.since(start)
		return match
	case k == tFunction:
		start := p.advance()
		arms := p.arms()
		return &Function{Span: p.since(start), Arms: arms}
	case k == tFun:
		return p.fun()
	case k == tForall, k == tExists:
		return p.quantifier()
	case k.is(tRequires, tEnsures, tDecreases):
		start := p.advance()
		x := p.term(LevelOpen)
		return &Clause{Span: p.since(start), Kind: ClauseKind(start.Text()), X: x}
	}
	panic(p.expected("a term"))
}

func (p *parser) let() Expr {
	start := p.here()
	let := &Let{}
	let.Rec, let.Bindings = p.bindings()
	p.expect(tIn, start)
	let.Body = p.term(LevelSequence)
	let.Span = p.since(start)
	return let
}

// bindings reads `let [rec] b and b`, at the top level or in a term.
func (p *parser) bindings() (rec bool, bindings []*Binding) {
	start := p.advance()
	switch k := p.peek(); {
	case k == tOpen && !p.ahead(0).margin:
		panic(unsupported(start.To(p.advance()), "`let open`").Hint("open the module at the top of the file"))
	case k.is(tOperator, tForeignOperator) && p.here().Start == start.End:
		panic(unsupported(start.To(p.here()), "binding operators").Hint("in an effect, a plain `let` is the bind"))
	}
	rec = p.accept(tRec)
	for more := true; more; more = p.accept(tAnd) {
		bindings = append(bindings, p.binding())
	}
	return rec, bindings
}

func (p *parser) binding() *Binding {
	start := p.here()
	b := &Binding{}
	if p.peek() == tLower && !p.ahead(1).kind.is(tComma, tOperator, tBar) {
		b.Pattern = &VarPattern{p.ident()}
		b.Params = p.binders()
	} else {
		b.Pattern = p.pattern()
	}
	if p.accept(tColon) {
		b.Result = p.annotation()
		if variable, ok := b.Pattern.(*VarPattern); ok {
			b.Result = p.refined(b.Result, variable.Ident, b.Params)
		}
	}
	if !p.accept(tEqual) {
		panic(p.expected("`=`").Also(start, "this definition needs a body"))
	}
	b.Body = p.nested(LevelSequence, 0)
	b.Span = p.since(start)
	return b
}

// annotation reads a type that `=` or a refinement may follow.
func (p *parser) annotation() Expr { return p.nested(LevelIff, stopAtEqual|stopAtBrace) }

// refined reads the `{phi}` that may follow the type t of subject. `let x : t{phi}` is short for `let x : x:t{phi}`.
func (p *parser) refined(t Expr, subject Ident, params []Binder) Expr {
	formula := p.refinement()
	if formula == nil {
		return t
	}
	if _, isArrow := t.(*Arrow); isArrow || len(params) > 0 {
		panic(namelessRefinement(formula.At()))
	}
	return &Named{Span: p.since(t.At()), Name: subject, Type: t, Refinement: formula}
}

func (p *parser) conditional() Expr {
	start := p.advance()
	conditional := &If{Cond: p.nested(LevelSequence, 0)}
	p.expect(tThen, start)
	conditional.Then = p.nested(LevelOpen, p.stops)
	if p.accept(tElse) {
		conditional.Else = p.term(LevelOpen)
	}
	conditional.Span = p.since(start)
	return conditional
}

func (p *parser) arms() []Arm {
	var arms []Arm
	start := p.here()
	p.accept(tBar)
	for {
		p.deeper()
		arm := Arm{Pattern: p.pattern()}
		if p.accept(tWhen) {
			arm.Guard = p.nested(LevelOpen, stopAtArrow)
		}
		p.expect(tArrow, source.Span{})
		arm.Body = p.term(LevelSequence)
		arm.Span = p.since(start)
		arms = append(arms, arm)
		if start = p.here(); !p.accept(tBar) {
			return arms
		}
	}
}

func (p *parser) fun() Expr {
	start := p.advance()
	fun := &Fun{Params: p.binders()}
	if len(fun.Params) == 0 {
		panic(p.expected("a parameter").Hint("a function of nothing is written `fun () -> ...`"))
	}
	p.expect(tArrow, start)
	fun.Body = p.term(LevelSequence)
	fun.Span = p.since(start)
	return fun
}

func (p *parser) quantifier() Expr {
	quantifier := &Quantifier{Exists: p.peek() == tExists}
	start := p.advance()
	if p.variablesBeforeColon(0, MaxDepth) > 0 {
		quantifier.Binders = p.typedVariables(nil, stopAtDot)
	} else {
		quantifier.Binders = p.binders()
	}
	if len(quantifier.Binders) == 0 {
		panic(p.expected("a variable"))
	}
	p.expect(tDot, start)
	if p.peek() == tLBrace && p.ahead(1).kind == tColon {
		quantifier.Triggers = p.triggers()
	}
	quantifier.Body = p.term(LevelSequence)
	quantifier.Span = p.since(start)
	return quantifier
}

// triggers reads `{:pattern a; b \/ c}`.
func (p *parser) triggers() [][]Expr {
	opening := p.advance()
	p.advance()
	if word := p.text(p.ahead(0)); word == "nopattern" {
		panic(unsupported(p.here(), "`{:nopattern}`"))
	} else if word != "pattern" {
		panic(p.expected("`pattern`"))
	}
	p.advance()
	alternatives := [][]Expr{nil}
	for {
		set := &alternatives[len(alternatives)-1]
		*set = append(*set, p.nested(LevelOr+1, 0))
		if p.operatorLevel() == LevelOr {
			p.advance()
			alternatives = append(alternatives, nil)
		} else if !p.accept(tSemicolon) || p.peek() == tRBrace {
			p.expect(tRBrace, opening)
			return alternatives
		}
	}
}

func namelessRefinement(at source.Span) *diag.Diagnostic {
	return diag.New(diag.Syntax, at, "a refinement needs a name for the value that it speaks of").
		Hint("write `name:` before the type, as in `n:int{n > 0}`")
}
