package format

import (
	"slices"

	"dm4f/parser"
)

func (p *printer) application(e *parser.App) {
	p.open(atLine)
	if e.Infix {
		p.expr(e.Args[0].X, at(parser.LevelInfix))
		p.fill(step, func() {
			p.token("`")
			p.expr(e.Fn, at(parser.LevelAtom))
			p.word("`")
			p.expr(e.Args[1].X, at(parser.LevelApp))
		})
	} else {
		args, clauses := splitClauses(e)
		p.call(e.Fn, args)
		p.clauses(clauses)
	}
	p.close()
}

// splitClauses separates `E t` from the `(requires ...)` and whatever else follows it.
func splitClauses(e *parser.App) (args, clauses []parser.Arg) {
	first := slices.IndexFunc(e.Args, func(arg parser.Arg) bool {
		_, ok := unwrapped(arg.X).(*parser.Clause)
		return ok
	})
	if first < 0 {
		return e.Args, nil
	}
	return e.Args[:first], e.Args[first:]
}

// call fills lines with arguments. A last one that is a function or a collection starts on the line of the call.
func (p *printer) call(fn parser.Expr, args []parser.Arg) {
	if _, negated := fn.(*parser.Unary); negated {
		p.expr(fn, at(parser.LevelAtom))
	} else {
		p.expr(fn, at(parser.LevelApp))
	}
	for i, arg := range args {
		if _, isFun := unwrapped(arg.X).(*parser.Fun); i == len(args)-1 && (isFun || isBlock(arg.X)) {
			p.hug()
			p.argument(arg)
		} else {
			p.fill(step, func() { p.argument(arg) })
		}
	}
}

// clauses puts each on its own line, if the current group is broken.
func (p *printer) clauses(clauses []parser.Arg) {
	for _, clause := range clauses {
		p.gap(line, step)
		p.argument(clause)
	}
}

func (p *printer) argument(arg parser.Arg) {
	if arg.Implicit {
		p.token("#")
	}
	p.expr(arg.X, at(parser.LevelAtom))
}

// isBlock reports whether e has brackets that take lines of their own when it is broken.
func isBlock(e parser.Expr) bool {
	switch e := e.(type) {
	case *parser.Record:
		return true
	case *parser.List:
		return len(e.Elems) > 1
	case *parser.Paren:
		return e.Begin
	default:
		return false
	}
}

// signature prints ` : t` in the group of a definition's header.
func (p *printer) signature(t parser.Expr) {
	p.asType(func() {
		p.arrows(t, func(first func()) {
			p.fill(step, func() {
				p.leader(":")
				first()
			})
		})
	})
}

// arrows fills lines with `a -> b -> E t`, and gives each clause of the result a line of the current group.
// It prints the first part through lead.
func (p *printer) arrows(t parser.Expr, lead func(part func())) {
	level := parser.LevelIff
	for arrow, ok := t.(*parser.Arrow); ok; arrow, ok = t.(*parser.Arrow) {
		lead(func() {
			t = p.domain(arrow)
			p.then("->")
		})
		lead, level = func(part func()) { p.fill(step, part) }, parser.LevelArrow
	}
	if app, ok := t.(*parser.App); ok && !app.Infix {
		if args, clauses := splitClauses(app); clauses != nil {
			lead(func() { p.call(app.Fn, args) })
			p.clauses(clauses)
			return
		}
	}
	lead(func() { p.expr(t, at(level)) })
}

// domain prints the domain of arrow, or the group `(a b:t)` that it starts, and returns what is left.
func (p *printer) domain(arrow *parser.Arrow) parser.Expr {
	named, isNamed := unwrapped(arrow.Domain).(*parser.Named)
	if !isNamed {
		p.expr(arrow.Domain, at(parser.LevelArrow+1))
		return arrow.Result
	}
	group, rest := []parser.Binder{asBinder(named)}, arrow.Result
	for next, ok := rest.(*parser.Arrow); ok; next, ok = rest.(*parser.Arrow) {
		if named, isNamed = unwrapped(next.Domain).(*parser.Named); !isNamed || !named.Grouped {
			break
		}
		group, rest = append(group, asBinder(named)), next.Result
	}
	if len(group) > 1 {
		p.binderGroup(group)
	} else {
		p.expr(arrow.Domain, at(parser.LevelArrow))
	}
	return rest
}

func asBinder(e *parser.Named) parser.Binder {
	return parser.Binder{Pattern: &parser.VarPattern{Ident: e.Name}, Implicit: e.Implicit, Type: e.Type, Refinement: e.Refinement}
}

func (p *printer) named(e *parser.Named) {
	if e.Implicit {
		p.token("#")
	}
	p.token(e.Name.Text)
	p.token(":")
	p.refined(e.Type, parser.LevelProduct, e.Refinement)
}

// refined prints `t{formula}`, or `t` at the given level if formula is nil.
func (p *printer) refined(t parser.Expr, level parser.Level, formula parser.Expr) {
	if formula != nil {
		level = parser.LevelProduct
	}
	p.asType(func() { p.expr(t, at(level)) })
	if formula != nil {
		p.bracket("{", "}", func() { p.expr(formula, anywhere) })
	}
}

func (p *printer) asType(part func()) {
	inType := p.inType
	p.inType = true
	part()
	p.inType = inType
}
