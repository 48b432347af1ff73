package types

import (
	"cmp"
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/parser"
)

// A header is a definition whose body is still to be elaborated.
type header struct {
	def     *core.Def
	name    parser.Ident
	private bool
	params  []parameter
	// comp is nil while the result is to be inferred.
	comp *core.Comp
	// scope lists the names that the parameters declare.
	scope []scoped
	// rest are the binders that belong to an inner function.
	rest []parser.Binder
	body parser.Expr
}

type scoped struct {
	key
	*symbol
}

// header elaborates what stands before a definition's `=`.
func (c *checker) header(b *parser.Binding, topLevel bool) *header {
	binders, body := allBinders(b)
	h := &header{name: bindingName(b), body: body}
	h.def = &core.Def{Name: h.name.Text, Module: c.config.Name, Span: h.name.Span}
	if !topLevel {
		h.def.Role = core.Nested
	}
	mark := c.mark()
	defer c.restore(mark)
	own := &extras{}
	if val := c.vals[h.name.Text]; val != nil && topLevel {
		c.headerFromVal(h, val, binders, b.Result, own)
	} else {
		c.headerFromBinders(h, binders, b.Result, own)
	}
	if own.triggers != nil && (!topLevel || h.def.Triggers != nil || c.vals[h.name.Text] != nil) {
		panic(diag.New(diag.Type, own.triggers[0][0].At(), "a pattern belongs in the signature of a top-level lemma"))
	}
	if own.triggers != nil {
		h.def.Triggers = own.triggers
	}
	if own.decreases != nil {
		h.def.Decreases = own.decreases
	}
	h.def.Params, h.def.Premise = varsOf(h.params), cmp.Or(h.def.Premise, own.premise)
	depths := map[key]*symbol{}
	for _, k := range slices.Backward(c.locals[mark:]) {
		s, seen := depths[k]
		if !seen {
			s = c.symbols[k]
		}
		h.scope, depths[k] = append(h.scope, scoped{k, s}), s.shadows
	}
	slices.Reverse(h.scope)
	return h
}

// allBinders reads `let f x = fun y -> e` as `let f x y = e`.
func allBinders(b *parser.Binding) ([]parser.Binder, parser.Expr) {
	binders, body := b.Params, b.Body
	for fun, ok := unparen(body).(*parser.Fun); ok && b.Result == nil; fun, ok = unparen(body).(*parser.Fun) {
		binders, body = slices.Concat(binders, fun.Params), fun.Body
	}
	return binders, body
}

func bindingName(b *parser.Binding) parser.Ident {
	switch p := b.Pattern.(type) {
	case *parser.VarPattern:
		return p.Ident
	case *parser.LiteralPattern:
		if _, isUnit := p.Value.(*parser.Unit); isUnit {
			return parser.Ident{Span: p.Span, Text: "_"}
		}
	default:
	}
	panic(diag.New(diag.Unsupported, b.Pattern.At(), "a top-level or recursive `let` must define one name, not a pattern").
		Hint("name the whole value, and then each part: `let x = fst whole`"))
}

func (c *checker) headerFromBinders(h *header, binders []parser.Binder, result parser.Expr, own *extras) {
	h.def.TypeParams, h.params = c.binders(binders)
	if result == nil {
		h.def.Type = arrows(h.params, core.Tot(c.fresh()))
		return
	}
	h.comp = c.comp(result, own)
	h.params = withParams(h.params, h.def.TypeParams, h.comp, h.name)
	h.def.Type = arrows(h.params, h.comp)
}

func (c *checker) headerFromVal(h *header, val *signature, binders []parser.Binder, result parser.Expr, own *extras) {
	if val.broken {
		c.abandon()
	}
	if val.ofType {
		panic(diag.New(diag.Type, h.name.Span, "`%s` is declared as a type, so it cannot be defined with `and`", h.name.Text).
			Also(val.name.Span, "declared here").Hint("give it a `let` of its own"))
	}
	h.private, h.def.TypeParams, h.def.Type, h.def.Triggers = val.private, val.typeParams, val.t, val.triggers
	h.def.Premise = val.premise
	for _, v := range val.typeParams {
		c.bindTypeVar(v.Name, v)
	}
	h.params, h.comp, h.rest = c.follow(val.t, binders, func(position int, binders []parser.Binder) []parser.Binder {
		for _, v := range val.typeParams {
			if v.Position == position && len(binders) > 0 && binders[0].Implicit == (v.Passing == core.Implicit) && v.Name[0] != '\'' {
				c.bindTypeVar(binderName(binders[0]).Text, v)
				c.note(typeNames, binderName(binders[0]).Text, binders[0].Pattern.At(), v.Span, typeVariable{v})
				binders = binders[1:]
			}
		}
		return binders
	})
	if result != nil {
		if len(h.rest) == 0 {
			c.comp(result, own)
		}
		// Both the `val` and this annotation must hold.
		h.body = &parser.Ascribe{Span: h.body.At(), X: h.body, Type: result}
	}
	renaming := &core.Subst{}
	for i, param := range val.params[:min(len(val.params), len(h.params))] {
		renaming = renaming.And(param, core.Ref(param.Span, h.params[i].Var))
	}
	for _, part := range val.decreases {
		if len(h.params) < len(val.params) {
			panic(diag.New(diag.Type, h.name.Span, "`%s` must name all the parameters of its `val`, which its measure speaks of", h.name.Text))
		}
		h.def.Decreases = append(h.def.Decreases, renaming.Term(part))
	}
}

// define elaborates a definition's body. It reports whether the inferred effect is not the one that was assumed.
func (c *checker) define(h *header) (revised bool) {
	defer c.restore(c.mark())
	for _, name := range h.scope {
		if v, ok := name.meaning.(variable); ok && v.term == nil {
			c.enter(v.Var)
		}
		c.bindLocal(name.space, name.name, name.span, name.meaning)
	}
	body, comp := c.functionBody(h.params, h.comp, h.rest, h.body)
	if h.def.Body = body; h.comp != nil {
		return false
	}
	if len(h.params) == 0 && comp.Effect != nil {
		refuseEffectfulConstant(h.name)
	}
	assumed := h.def.Type
	for range h.params {
		arrow, _ := assumed.(*core.Arrow)
		assumed = arrow.Result.Result
	}
	if c.at = body.At(); !c.subsume(comp.Result, assumed) {
		panic(mismatch(core.Last(body).At(), comp.Result, assumed))
	}
	h.comp = &core.Comp{Kind: comp.Kind, Effect: comp.Effect, Result: assumed}
	h.def.Type = arrows(h.params, h.comp)
	return comp.Effect != nil
}

func (c *checker) headers(bindings []*parser.Binding, topLevel bool) []*header {
	headers := make([]*header, len(bindings))
	for i, binding := range bindings {
		headers[i] = c.header(binding, topLevel)
	}
	return headers
}

// defineAll elaborates the bodies of one `let`.
func (c *checker) defineAll(headers []*header, rec bool) {
	defer c.restore(c.mark())
	var group []*core.Def
	for _, h := range headers {
		if group = append(group, h.def); rec {
			c.bindLocal(values, h.def.Name, h.def.Span, definition{h.def})
			c.beginRecursive(h.def)
		}
	}
	// A recursive call is taken to be pure until the body shows an effect, and then it is read again.
	for again := true; again; {
		again = false
		admits, pure := len(c.decl.Admits), []*header(nil)
		for _, h := range headers {
			if h.def.Role != core.Nested {
				c.name = h.def.Name
			}
			inferred := h.comp == nil
			if c.define(h) {
				again = rec
			} else if inferred {
				pure = append(pure, h)
			}
		}
		if again {
			c.decl.Admits = c.decl.Admits[:admits]
			for _, h := range pure {
				h.comp = nil
			}
		}
	}
	if rec && slices.ContainsFunc(group, func(def *core.Def) bool { return len(callsWithin(def, group)) > 0 }) {
		for _, h := range headers {
			h.def.Group = group
			h.absorbFunction()
		}
	}
}

// callsWithin lists the mentions of a group in the body of def.
func callsWithin(def *core.Def, group []*core.Def) (calls []*core.Global) {
	core.Inspector{Term: func(t core.Term) {
		if global, ok := t.(*core.Global); ok && slices.Contains(group, global.Def) {
			calls = append(calls, global)
		}
	}}.VisitTerm(def.Body)
	return calls
}

// absorbFunction makes the parameters of a body that is a function the definition's own, so that a measure may use them.
func (h *header) absorbFunction() {
	def := h.def
	arrows, _ := def.Signature()
	for lambda, ok := def.Body.(*core.Lambda); ok && len(def.Params)+len(lambda.Params) <= len(arrows); lambda, ok = def.Body.(*core.Lambda) {
		def.Params, def.Body = slices.Concat(def.Params, lambda.Params), lambda.Body
	}
	if len(def.Params) == 0 {
		panic(diag.New(diag.Termination, def.Span, "`%s` is defined in terms of itself, and has no parameter that could decrease", def.Name))
	}
}

func (c *checker) letDecl(d *parser.LetDecl) {
	first := d.Bindings[0]
	c.name = bindingName(first).Text
	if len(d.Bindings) == 1 && c.definesType(first) {
		c.typeByLet(d)
		return
	}
	if a, ok := c.renamedAction(d); ok {
		c.export(values, bindingName(first), a, d.Qualifiers.Has("private"))
		return
	}
	var headers []*header
	problem := c.generalisingIfNeeded(func() {
		headers = c.headers(d.Bindings, true)
		c.defineAll(headers, d.Rec)
		c.generalise(headers)
	})
	if problem != nil {
		if headers == nil {
			panic(problem)
		}
		c.keepSignatures(d, headers, problem)
	}
	for _, h := range headers {
		if val := c.vals[h.name.Text]; val != nil {
			c.decl.Admits = append(c.decl.Admits, val.admits...)
		}
		delete(c.vals, h.name.Text)
		c.decl.Defs = append(c.decl.Defs, h.def)
		c.export(values, h.name, definition{h.def}, h.private || d.Qualifiers.Has("private"))
	}
}

// keepSignatures lets later declarations use functions whose bodies have an error, if their types are all written.
func (c *checker) keepSignatures(d *parser.LetDecl, headers []*header, problem *diag.Diagnostic) {
	// Reading the headers again leaves out whatever the bodies taught about them.
	c.reread(c.decl, c.generalises)
	copy(headers, c.headers(d.Bindings, true))
	for _, h := range headers {
		if h.comp == nil || holds(h.def.Type, func(t core.Type) bool { return unsolved(t) != nil }) {
			panic(problem)
		}
	}
	if diag.Catch(func() { c.generalise(headers) }) != nil {
		panic(problem)
	}
	c.report(problem)
	c.decl.Broken, c.decl.Admits = true, nil
}

// definesType reports whether a `let` is a type abbreviation.
func (c *checker) definesType(b *parser.Binding) bool {
	if val := c.vals[c.name]; val != nil {
		return val.ofType
	}
	if b.Result != nil && b.Result.At().Text() != "Type0" {
		return endsInKind(b.Result)
	}
	defer c.restore(c.mark())
	for _, binder := range b.Params {
		if name, ok := binder.Pattern.(*parser.VarPattern); ok && isKind(binder.Type) {
			c.bindLocal(typeNames, name.Text, name.Span, broken{})
		} else if ok {
			c.bindLocal(values, name.Text, name.Span, broken{})
		}
	}
	return c.isType(b.Body) || c.isBareM(b.Body)
}

func (c *checker) typeByLet(d *parser.LetDecl) {
	binding := d.Bindings[0]
	name := bindingName(binding)
	c.named(name.Text, name.Span)
	a := c.typeAbbreviation(name, binding.Params, binding.Body)
	c.finish()
	val := c.vals[name.Text]
	delete(c.vals, name.Text)
	c.export(typeNames, name, a, d.Qualifiers.Has("private") || val != nil && val.private)
}
