package format

import (
	"dm4f/internal/source"
	"dm4f/parser"
)

// mostStepsOnALine is how many statements and local definitions may share a line.
const mostStepsOnALine = 2

// steps prints a run of `let ... in` and `;` in the current group, offset from its margin.
// Any other term is a run of one step.
func (p *printer) steps(e parser.Expr, next follower, offset int) {
	between := line
	if countSteps(e) > mostStepsOnALine {
		between = hard
	}
	separate := func() {
		p.gap(between, offset)
		p.keepsBlank = true
	}
	for level := parser.LevelSequence; ; {
		if let, ok := e.(*parser.Let); ok {
			p.bindings(let.Rec, let.Bindings, true)
			separate()
			e, level = let.Body, parser.LevelSequence
			continue
		}
		sequence, ok := e.(*parser.Sequence)
		if !ok {
			p.expr(e, place{level: level, next: next})
			return
		}
		last := len(sequence.Steps) - 1
		for _, statement := range sequence.Steps[:last] {
			p.expr(statement, place{level: parser.LevelOpen, next: semicolon})
			p.token(";")
			separate()
		}
		e, level = sequence.Steps[last], parser.LevelOpen
	}
}

func countSteps(e parser.Expr) int {
	for count := 1; ; {
		switch run := e.(type) {
		case *parser.Let:
			count, e = count+1, run.Body
		case *parser.Sequence:
			count, e = count+len(run.Steps)-1, run.Steps[len(run.Steps)-1]
		default:
			return count
		}
	}
}

// body prints what follows `=`, `->`, `then` or `else`: on the same line, or indented if the current group is broken.
func (p *printer) body(e parser.Expr, where place) {
	_, isUnit := e.(*parser.Unit)
	switch {
	case isUnit || isBlock(e):
		p.hug()
		p.expr(e, where)
	case countSteps(e) > 1 && !p.needsParens(e, where):
		p.gap(line, step)
		p.steps(e, where.next, step)
	default:
		p.gap(line, step)
		p.expr(e, where)
	}
}

// bindings prints `let [rec] b and b`, and the `in` of a local one.
func (p *printer) bindings(rec bool, bindings []*parser.Binding, local bool) {
	anchor := atLine // a qualifier may stand before a top-level one
	if local {
		anchor = atColumn
	}
	p.open(anchor)
	for i, b := range bindings {
		keyword := "let"
		if i > 0 {
			p.paragraph(hard)
			keyword = "and"
		}
		p.open(atParent)
		if p.word(keyword); rec && i == 0 {
			p.word("rec")
		}
		p.header(b)
		p.body(b.Body, anywhere)
		if local && i == len(bindings)-1 {
			if isBlock(b.Body) {
				p.space()
			} else {
				p.gap(line, 0)
			}
			p.token("in")
		}
		p.close()
	}
	p.close()
}

// header prints `f x : t =`.
func (p *printer) header(b *parser.Binding) {
	p.open(atParent)
	p.pattern(b.Pattern, orLevel)
	p.parameters(b.Params)
	if b.Result != nil {
		p.annotation(b.Pattern.At(), b.Result)
	}
	p.then("=")
	p.close()
}

// annotation prints ` : t`, keeping the short form `x : t{phi}` of the name at subject.
func (p *printer) annotation(subject source.Span, t parser.Expr) {
	named, ok := t.(*parser.Named)
	if !ok || !samePlace(named.Name.Span, subject) {
		p.signature(t)
		return
	}
	p.fill(step, func() {
		p.leader(":")
		p.refined(named.Type, parser.LevelIff, named.Refinement)
	})
}

func (p *printer) fun(e *parser.Fun, next follower) {
	p.open(atLine)
	p.token("fun")
	p.variables(e.Params)
	p.then("->")
	p.body(e.Body, place{level: parser.LevelSequence, next: next})
	p.close()
}

func (p *printer) quantifier(e *parser.Quantifier, next follower) {
	p.open(atColumn)
	if e.Exists {
		p.token("exists")
	} else {
		p.token("forall")
	}
	p.variables(e.Binders)
	p.token(".")
	if len(e.Triggers) > 0 {
		p.fill(step, func() { p.bracket("{", "}", func() { p.triggers(e.Triggers) }) })
	}
	p.body(e.Body, place{level: parser.LevelSequence, next: next})
	p.close()
}

func (p *printer) triggers(alternatives [][]parser.Expr) {
	p.token(":")
	p.token("pattern")
	for i, set := range alternatives {
		if i > 0 {
			p.then(string(parser.Or))
		}
		for j, term := range set {
			if j > 0 {
				p.token(";")
			}
			p.space()
			p.expr(term, at(parser.LevelOr+1))
		}
	}
}

// conditional prints an `if` and its `else if`s on one line, or each branch on its own.
func (p *printer) conditional(e *parser.If, next follower) {
	last := place{level: parser.LevelOpen, next: next}
	p.open(atColumn)
	defer p.close()
	for {
		p.open(atParent)
		p.word("if")
		p.expr(e.Cond, at(parser.LevelAscribe))
		p.then("then")
		if e.Else == nil {
			p.branch(e.Then, last)
			p.close()
			return
		}
		p.branch(e.Then, place{level: parser.LevelOpen, next: elseWord})
		p.close()
		p.gap(line, 0)
		chained, ok := e.Else.(*parser.If)
		if !ok {
			p.open(atParent)
			p.token("else")
			p.branch(e.Else, last)
			p.close()
			return
		}
		p.word("else")
		e = chained
	}
}

func (p *printer) branch(e parser.Expr, where place) {
	if countSteps(e) > 1 && p.needsParens(e, where) {
		e = &parser.Paren{X: e, Begin: true}
	}
	p.body(e, where)
}

func (p *printer) match(e *parser.Match) {
	p.open(atColumn)
	p.word("match")
	p.expr(e.Scrutinee, at(parser.LevelAscribe))
	p.then("with")
	p.arms(e.Arms)
	p.close()
}

func (p *printer) arms(arms []parser.Arm) {
	for i, arm := range arms {
		where := anywhere
		if i < len(arms)-1 {
			where.next = bar
		}
		p.gap(line, 0)
		p.keepsBlank = i > 0
		p.open(atParent)
		p.word("|")
		p.pattern(arm.Pattern, orLevel)
		if arm.Guard != nil {
			p.fill(2*step, func() {
				p.word("when")
				p.expr(arm.Guard, at(parser.LevelArrow+1))
			})
		}
		p.then("->")
		p.body(arm.Body, where)
		p.close()
	}
}
