package types

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/parser"
)

// param makes the variable for a binder. Its type is the written one, or else a guess at expected, which may be nil.
func (c *checker) param(binder parser.Binder, expected core.Type) *core.Var {
	name := parser.Ident{Span: binder.Pattern.At(), Text: binder.Pattern.At().Text()}
	switch p := binder.Pattern.(type) {
	case *parser.VarPattern:
		name = p.Ident
	case *parser.LiteralPattern:
		if _, isUnit := p.Value.(*parser.Unit); isUnit {
			name.Text = "_"
		}
	default:
	}
	switch {
	case binder.Type != nil:
		t := c.refined(name, binder.Type, binder.Refinement)
		if c.at = binder.Span; expected != nil && !c.unify(expected, t) {
			panic(diag.New(diag.Type, binder.Span, "this parameter is given `%s`, but it is declared as `%s`", core.Show(expected), core.Show(t)))
		}
		return core.NewVar(name.Text, name.Span, t)
	case expected != nil:
		return core.NewVar(name.Text, name.Span, c.guess(expected))
	}
	return core.NewVar(name.Text, name.Span, c.fresh())
}

// A parameter is a variable, with the pattern that takes it apart if there is one.
type parameter struct {
	*core.Var
	pattern  parser.Pattern
	implicit bool
}

func (c *checker) parameter(binder parser.Binder, expected core.Type) parameter {
	p := parameter{Var: c.param(binder, expected), pattern: binder.Pattern, implicit: binder.Implicit}
	c.bindVar(p.Var)
	if _, isName := binder.Pattern.(*parser.VarPattern); isName {
		p.pattern = nil
		return p
	}
	pattern := c.pattern(binder.Pattern, p.Type, &bindings{})
	c.bindProjections(pattern, func(at source.Span) core.Term { return core.Ref(at, p.Var) })
	if p.Name == "_" {
		p.pattern = nil
	}
	return p
}

func varsOf(params []parameter) []*core.Var {
	vars := make([]*core.Var, len(params))
	for i, p := range params {
		vars[i] = p.Var
	}
	return vars
}

// arrows is the type of a function of params. Without any, comp must be total.
func arrows(params []parameter, comp *core.Comp) core.Type {
	for _, p := range slices.Backward(params) {
		comp = core.Tot(&core.Arrow{Param: p.Var, Result: comp, Implicit: p.implicit})
	}
	return comp.Result
}

// functionBody elaborates the body of a function whose parameters are in scope. Binders that are left over start an inner function.
func (c *checker) functionBody(params []parameter, comp *core.Comp, rest []parser.Binder, body parser.Expr) (core.Term, *core.Comp) {
	if len(rest) > 0 {
		body = &parser.Fun{Span: rest[0].To(body.At()), Params: rest, Body: body}
	}
	return c.body(comp, func(want core.Type) (core.Term, core.Type) {
		defer c.restore(c.mark())
		var wraps []func(core.Term, core.Type) core.Term
		for i, p := range params {
			if p.pattern != nil {
				wraps = append(wraps, c.destructure(p.pattern, core.Ref(p.Span, p.Var), p.Type))
			} else if len(wraps) > 0 && p.Name != "_" {
				// It shadows the patterns before it.
				c.bindLocal(values, p.Name, p.Span, variable{Var: p.Var, term: func(at source.Span) core.Term { return core.Ref(at, params[i].Var) }})
			}
		}
		term, t := c.expr(body, want)
		for _, wrap := range slices.Backward(wraps) {
			term = wrap(term, t)
		}
		return term, t
	})
}

// follow declares parameters for the arrows of a known type, as far as they lead on to each other.
// It gives the computation type there and the binders left over. Before each parameter it calls
// takeTypes, which may be nil, to take away the binders that stand for types.
func (c *checker) follow(t core.Type, binders []parser.Binder, takeTypes func(position int, binders []parser.Binder) []parser.Binder) ([]parameter, *core.Comp, []parser.Binder) {
	var params []parameter
	comp, renaming, position := core.Tot(t), &core.Subst{}, 0
	for settled := -1; ; {
		if takeTypes != nil && settled < position {
			binders, settled = takeTypes(position, binders), position
		}
		arrow, ok := core.Resolve(comp.Result).(*core.Arrow)
		if len(params) == 0 && takeTypes == nil {
			arrow, ok = core.Shape(comp.Result).(*core.Arrow)
		}
		if takesHiddenUnit(comp.Result) && len(binders) == 0 {
			binders = []parser.Binder{{Span: arrow.Param.Span, Pattern: wildcard(arrow.Param.Span), Implicit: true}}
		}
		if !ok || len(binders) == 0 || comp.Kind != core.Total || comp.HasContract() {
			return params, &core.Comp{Kind: comp.Kind, Effect: comp.Effect, Result: renaming.Type(comp.Result)}, binders
		}
		binder, unwritten := binders[0], arrow.Implicit && !binders[0].Implicit
		switch {
		case unwritten:
			name := parser.Ident{Span: arrow.Param.Span, Text: arrow.Param.Name}
			binder = parser.Binder{Span: name.Span, Pattern: &parser.VarPattern{Ident: name}, Implicit: true}
		case binder.Implicit && !arrow.Implicit:
			panic(diag.New(diag.Type, binder.Span, "this parameter is implicit, but the function's type has an explicit one here"))
		default:
			binders = binders[1:]
		}
		if !arrow.Implicit {
			position++
		}
		var p parameter
		if expected := renaming.Type(arrow.Param.Type); unwritten && takeTypes == nil {
			// Unlike a `val`, a lambda's type may be written anywhere, so its names must capture nothing.
			p = parameter{Var: c.param(binder, expected), implicit: true}
			c.bindVarAs("_", p.Var)
		} else {
			p = c.parameter(binder, expected)
		}
		if params, comp = append(params, p), arrow.Result; arrow.Param.Name != "_" {
			renaming = renaming.And(arrow.Param, core.Ref(p.Span, p.Var))
		}
	}
}

func (c *checker) lambda(at source.Span, binders []parser.Binder, body parser.Expr, want core.Type) (core.Term, core.Type) {
	defer c.restore(c.mark())
	var params []parameter
	var comp *core.Comp
	if _, known := core.Shape(want).(*core.Arrow); known {
		params, comp, binders = c.follow(want, binders, nil)
	} else if want != nil {
		problem := diag.New(diag.Type, at, "expected `%s`, but this is a function", core.Show(want))
		panic(problem.Hint("does the function around it have a parameter too many?"))
	} else {
		for _, binder := range binders {
			params = append(params, c.parameter(binder, nil))
		}
		binders = nil
	}
	term, comp := c.functionBody(params, comp, binders, body)
	return &core.Lambda{Span: at, Params: varsOf(params), Body: term}, arrows(params, comp)
}

// let elaborates a local `let`.
func (c *checker) let(e *parser.Let, want core.Type) (core.Term, core.Type) {
	defer c.restore(c.mark())
	if e.Rec {
		return c.letRec(e, want)
	}
	values, types := make([]core.Term, len(e.Bindings)), make([]core.Type, len(e.Bindings))
	patterns := make([]parser.Pattern, len(e.Bindings))
	schemes := make([]*scheme, len(e.Bindings))
	for i, binding := range e.Bindings {
		if c.mayBePolymorphic(binding) {
			schemes[i] = c.localScheme(binding)
			patterns[i], values[i], types[i] = binding.Pattern, schemes[i].term, schemes[i].t
		} else {
			patterns[i], values[i], types[i] = c.localBinding(binding)
		}
		c.limitSize(types[i], binding.Span)
	}
	wraps := make([]func(core.Term, core.Type) core.Term, len(e.Bindings))
	for i, pattern := range patterns {
		if s := schemes[i]; s != nil && len(s.params) > 0 {
			c.bindScheme(s)
			wraps[i] = func(body core.Term, _ core.Type) core.Term { return c.orOnce(s, body) }
			continue
		}
		name, isName := pattern.(*parser.VarPattern)
		if !isName {
			wraps[i] = c.destructure(pattern, values[i], types[i])
			continue
		}
		v := core.NewVar(name.Text, name.Span, c.guess(types[i]))
		c.bindVar(v)
		wraps[i] = func(body core.Term, _ core.Type) core.Term {
			return &core.Let{Span: e.Span, Var: v, Value: values[i], Body: body}
		}
	}
	term, t := c.expr(e.Body, want)
	for _, wrap := range slices.Backward(wraps) {
		term = wrap(term, t)
	}
	return term, t
}

func (c *checker) localBinding(b *parser.Binding) (parser.Pattern, core.Term, core.Type) {
	typed, isTyped := b.Pattern.(*parser.TypedPattern)
	switch {
	case len(b.Params) > 0 && b.Result != nil:
		h := c.header(b, false)
		c.define(h)
		return b.Pattern, &core.Check{Span: h.def.Span, X: h.def.Term(), Type: h.def.Type}, h.def.Type
	case len(b.Params) > 0:
		term, t := c.lambda(b.Span, b.Params, b.Body, nil)
		return b.Pattern, term, t
	case b.Result != nil:
		term, t := c.ascribe(b.Body, b.Result)
		return b.Pattern, term, t
	case isTyped:
		name := parser.Ident{Span: typed.Span, Text: "_"}
		if v, ok := typed.Pattern.(*parser.VarPattern); ok {
			name = v.Ident
		}
		t := c.refined(name, typed.Type, typed.Refinement)
		return typed.Pattern, c.checked(b.Body, t), t
	}
	term, t := c.infer(b.Body)
	return b.Pattern, term, t
}

func (c *checker) letRec(e *parser.Let, want core.Type) (core.Term, core.Type) {
	term, before := &core.LetRec{Span: e.Span}, c.checkpoint()
	headers := c.headers(e.Bindings, false)
	c.defineAll(headers, true)
	for _, h := range headers {
		term.Defs = append(term.Defs, h.def)
	}
	c.nested = append(c.nested, term)
	if slices.ContainsFunc(e.Bindings, c.mayBePolymorphic) {
		if schemes := c.groupSchemes(before, headers, term); schemes != nil {
			return c.withGroup(schemes, e.Body, want)
		}
	}
	for _, def := range term.Defs {
		c.bindLocal(values, def.Name, def.Span, definition{def})
	}
	defer c.enterGroup(term.Defs)()
	var t core.Type
	term.Body, t = c.expr(e.Body, want)
	return term, t
}

// closeNested finds what each local recursive function captures. One may name another, so it goes on until nothing changes.
func (c *checker) closeNested() {
	for changed := true; changed; {
		changed = false
		for _, group := range c.nested {
			captured := core.FreeVars(&core.LetRec{Defs: group.Defs, Body: unit(group.Span)})
			for _, def := range group.Defs {
				changed = changed || len(captured) > len(def.Captured)
				def.Captured = captured
			}
		}
	}
	c.nested = nil
}
