package types

import (
	"slices"

	"dm4f/core"
	"dm4f/dmff"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/parser"
)

// An effect is what the name of one means.
type effect struct {
	*core.Effect
	actions map[string]action
	members map[string]*core.Def
	// privateTo is the only file that may use the actions, or nil if any may.
	privateTo *source.File
}

type action struct {
	def *core.Def
	// surface is its type as callers see it, with `E t` in place of `repr t`.
	surface *core.Comp
}

func (a action) callee(at source.Span) *callee {
	f := definitionCallee(a.def, at)
	f.name, f.performs = "`"+at.Text()+"`", a.surface
	return f
}

// renamedAction recognises `let name = E?.action`. The name is then that action, and not a function around it,
// so the lambdas that it is given still owe only what their runs need.
func (c *checker) renamedAction(d *parser.LetDecl) (action, bool) {
	b := d.Bindings[0]
	member, ok := unparen(b.Body).(*parser.Member)
	if !ok || len(d.Bindings) > 1 || len(b.Params) > 0 || b.Result != nil || c.vals[c.name] != nil || c.find(effects, member.Owner) == nil {
		return action{}, false
	}
	e := c.effectNamed(member.Owner)
	a, ok := e.actions[member.Field.Text]
	if ok {
		c.effectMember(e, member) // it may be private
	}
	return a, ok
}

func (c *checker) effectNamed(name *parser.Name) *effect {
	e, ok := c.lookup(effects, name).(*effect)
	if !ok {
		panic(diag.New(diag.Effect, name.Span, "`%s` is an abbreviation, not an effect", name.Text).Hint("name the effect that it stands for"))
	}
	return e
}

// newEffect starts an effect, and brings its parameters into scope.
func (c *checker) newEffect(name parser.Ident, binders []parser.Binder, qualifiers parser.Qualifiers) *effect {
	c.named(name.Text, name.Span)
	e := &effect{actions: map[string]action{}, members: map[string]*core.Def{}, Effect: &core.Effect{
		Name: name.Text, Module: c.config.Name, Span: name.Span, Params: c.typeParamsOf(binders, "an effect", core.Optional),
		Result: &core.TypeVar{Binder: core.Binder{Name: "a", Span: name.Span}},
	}}
	if qualifiers.Has("private") {
		e.privateTo = c.module.File
	}
	return e
}

func (c *checker) exportEffect(e *effect, name parser.Ident) {
	c.refuseQuoted()
	c.restore(0)
	c.module.Effects = append(c.module.Effects, e.Effect)
	c.export(effects, name, e, false)
}

// effectDecl checks `new_effect { ... }`.
func (c *checker) effectDecl(d *parser.EffectDecl) {
	e := c.newEffect(d.Name, d.Params, d.Qualifiers)
	given := map[string]parser.EffectField{}
	for _, field := range d.Fields {
		if first, twice := given[field.Name.Text]; twice {
			panic(diag.New(diag.Effect, field.Name.Span, "`%s` is given twice", field.Name.Text).Also(first.Name.Span, "first here"))
		}
		given[field.Name.Text] = field
	}
	for _, name := range []string{"repr", "return", "bind"} {
		if _, ok := given[name]; !ok {
			panic(diag.New(diag.Effect, d.Name.Span, "the effect `%s` has no `%s`", e.Name, name).
				Note("An effect is a monad: it needs `repr`, `return` and `bind`. Its WPs are derived from them."))
		}
	}
	before := c.checkpoint()
	e.Repr = c.repr(given["repr"].Value, e.Result)
	c.passTypesOn(before, append(slices.Clip(e.Params), e.Result), asTerm(e.Repr))
	c.finish()
	dmff.CheckRepr(e.Effect, given["repr"].Span)
	self := e.Generic()
	a, b := resultVar("a", d.Name.Span), resultVar("b", d.Name.Span)
	e.Return = c.field(given["return"], e.Params, core.Func(a, self.Repr(a)), a)
	e.Bind = c.field(given["bind"], e.Params, core.Func(self.Repr(a), core.Func(core.Func(a, self.Repr(b)), self.Repr(b))), a, b)
	for _, field := range d.Fields {
		if name := field.Name.Text; name != "repr" && name != "return" && name != "bind" {
			c.action(e, field)
		}
	}
	c.decl.Defs = append(c.decl.Defs, slices.Concat([]*core.Def{e.Return, e.Bind}, e.Actions)...)
	c.decl.Laws = dmff.MonadLaws(e.Effect, d.Name.Span)
	c.exportEffect(e, d.Name)
}

func resultVar(name string, at source.Span) *core.TypeVar {
	return &core.TypeVar{Binder: core.Binder{Name: name, Span: at}}
}

// repr applies an effect's `repr` field to the result type.
func (c *checker) repr(e parser.Expr, result *core.TypeVar) core.Type {
	defer c.restore(c.mark())
	if fun, ok := unparen(e).(*parser.Fun); ok && len(fun.Params) == 1 {
		c.bindTypeVar(binderName(fun.Params[0]).Text, result)
		return c.typ(fun.Body)
	}
	const resultName = "new_effect" // a reserved word, which no type of the user's can be called
	c.bindTypeVar(resultName, result)
	return c.typ(&parser.App{Span: e.At(), Fn: e, Args: []parser.Arg{{X: hidden(resultName, e.At())}}})
}

// fieldValue elaborates the value of an effect's field, which may leave out type arguments.
// It also gives the type parameters of the function at its head, and their arguments.
func (c *checker) fieldValue(e parser.Expr, want core.Type) (core.Term, core.Type, *core.Global) {
	head, args := spine(e)
	name, isName := head.(*parser.Name)
	if !isName {
		term, t := c.expr(e, want)
		return term, t, nil
	}
	f := c.nameCallee(name)
	f.infersAll = true
	term, t := c.call(e.At(), f, args, nil)
	if want != nil {
		term, t = c.coerce(term, t, want)
	}
	function := term
	if app, ok := term.(*core.App); ok {
		function = app.Fn
	}
	global, _ := function.(*core.Global)
	if global != nil && global.Def.Role == core.Ordinary && global.Def.Body == nil {
		c.abandon()
	}
	return term, t, global
}

// field checks a return, a bind or a lift against the type that it must have.
func (c *checker) field(field parser.EffectField, params []*core.TypeVar, want core.Type, results ...*core.TypeVar) *core.Def {
	before, typeParams := c.checkpoint(), slices.Concat(params, results)
	term, _, _ := c.fieldValue(field.Value, want)
	c.passTypesOn(before, typeParams, term)
	c.finish()
	return c.star(field, typeParams, want, term)
}

// star makes the definition for a field, and translates it. A fault against DM is the field's, wherever it shows.
func (c *checker) star(field parser.EffectField, typeParams []*core.TypeVar, t core.Type, body core.Term) *core.Def {
	def := &core.Def{
		Name: field.Name.Text, Module: c.config.Name, Span: field.Span, TypeParams: typeParams, Type: t, Body: body, Role: core.Action,
		TypeSensitive: isTypeSensitive(body),
	}
	if problem := diag.Catch(func() { dmff.Star(def) }); problem != nil {
		if !field.Contains(problem.Span) {
			problem.Also(problem.Span, "here").Span = field.Span
		}
		panic(problem)
	}
	return def
}

func (c *checker) action(e *effect, field parser.EffectField) {
	name := field.Name.Text
	if name == "reflect" || slices.Contains(typeMembers(), name) || slices.Contains(dmff.MemberNames(e.Effect), name) {
		panic(diag.New(diag.Effect, field.Name.Span, "`%s` is derived from the monad, so it cannot be given", name).
			Hint("an effect needs only `repr`, `return`, `bind` and its actions"))
	}
	before := c.checkpoint()
	term, t, head := c.fieldValue(field.Value, nil)
	if _, _, ok := c.readAction(e.Generic(), t, nil); !ok {
		panic(diag.New(diag.Effect, field.Span, "`%s` is not an action of `%s`: it does not end in the effect's repr", name, e.Name).
			Note("expected: ... -> %s", core.Show(e.Generic().Repr(&core.Meta{}))).Note("found:    %s", core.Show(t)).
			Hint("write its result type, as the repr at some type"))
	}
	refuseGhostAction(field, t)
	typeParams := slices.Clip(e.Params)
	for i := 0; head != nil && i < len(head.TypeArgs); i++ {
		if meta := unsolved(head.TypeArgs[i]); meta != nil {
			own := *head.Def.TypeParams[i]
			if app, ok := term.(*core.App); ok {
				own.Position = max(0, own.Position-len(app.Args))
			}
			meta.Solution, typeParams = &own, append(typeParams, &own)
		}
	}
	c.passTypesOn(before, typeParams, term)
	c.finish()
	asDM, surface, _ := c.readAction(e.Generic(), t, nil)
	c.metas = nil
	def := c.star(field, typeParams, asDM, term)
	e.Actions, e.actions[name] = append(e.Actions, def), action{def, surface}
	c.noteMember(e, field.Name)
}

// refuseGhostAction keeps a specification from steering code by way of an action, whose type has no room for `GTot`.
func refuseGhostAction(field parser.EffectField, t core.Type) {
	for arrow, ok := core.Shape(t).(*core.Arrow); ok; arrow, ok = core.Shape(arrow.Result.Result).(*core.Arrow) {
		if isGhost(arrow) {
			panic(diag.New(diag.Effect, field.Span, "`%s` is a `GTot` function, but an action is running code", field.Name.Text).
				Hint("define it without `GTot`"))
		}
		if arrow.Result.Kind == core.Monadic {
			return
		}
	}
}

// readAction finds the effect's repr at the end of t, and within its parameters. It gives t with
// exactly that repr in those places, and t with the effect in those places.
func (c *checker) readAction(effect *core.Instance, t core.Type, outer []*core.Var) (asDM core.Type, surface *core.Comp, ok bool) {
	inputs, _ := core.Inputs(t)
	reprInputs, _ := core.Inputs(effect.Effect.Repr)
	if !core.IsComputation(t) || len(inputs) < len(reprInputs) {
		return nil, nil, false
	}
	known := func(t core.Type) core.Type {
		return core.Confine(t, func(v *core.Var) bool { return slices.Contains(outer, v) })
	}
	if len(inputs) == len(reprInputs) {
		meta := c.fresh()
		if !c.unify(effect.Repr(meta), t) || meta.Solution == nil {
			return nil, nil, false
		}
		result := known(meta)
		return effect.Repr(result), &core.Comp{Kind: core.Effectful, Effect: effect, Result: result}, true
	}
	arrow, _ := core.Shape(t).(*core.Arrow)
	param, surfaceParam := arrow.Param, arrow.Param
	if !core.IsComputation(param.Type) {
		outer = append(slices.Clip(outer), param)
	} else if inner, innerSurface := c.readParameter(effect, param.Type, outer); inner != param.Type {
		param, surfaceParam = core.NewVar(param.Name, param.Span, inner), core.NewVar(param.Name, param.Span, innerSurface)
	}
	if asDM, surface, ok = c.readAction(effect, arrow.Result.Result, outer); !ok {
		return nil, nil, false
	}
	return &core.Arrow{Param: param, Result: core.Tot(asDM), Implicit: arrow.Implicit},
		core.Tot(&core.Arrow{Param: surfaceParam, Result: surface, Implicit: arrow.Implicit}), true
}

// readParameter is readAction for a computation that an action takes, which may be a tuple of functions.
// It gives t itself if no function in it ends in the repr.
func (c *checker) readParameter(effect *core.Instance, t core.Type, outer []*core.Var) (asDM, surface core.Type) {
	tuple, isTuple := core.Shape(t).(*core.Tuple)
	if _, reprIsTuple := core.Shape(effect.Effect.Repr).(*core.Tuple); !isTuple || reprIsTuple {
		if inner, comp, found := c.readAction(effect, t, outer); found && comp.Effect == nil {
			return inner, comp.Result
		}
		return t, t
	}
	parts, surfaceParts := slices.Clone(tuple.Elems), slices.Clone(tuple.Elems)
	for i, part := range tuple.Elems {
		parts[i], surfaceParts[i] = c.readParameter(effect, part, outer)
	}
	return &core.Tuple{Elems: parts}, &core.Tuple{Elems: surfaceParts}
}

// effectArgs elaborates an effect with its arguments and nothing more, as in `STATE int`. They may mention params.
func (c *checker) effectArgs(e parser.Expr, params []*core.TypeVar) (*effect, *core.Instance) {
	head, args := spine(e)
	name, ok := head.(*parser.Name)
	if !ok {
		panic(diag.New(diag.Effect, e.At(), "expected the name of an effect"))
	}
	named := c.effectNamed(name)
	countArgs(e.At(), name.Text, args, len(named.Params))
	before := c.checkpoint()
	instance := c.instance(named, args)
	c.passTypesOn(before, params, asTerm(instance.Args...))
	return named, instance
}

// instanceDecl checks `new_effect Name = Other args`. The copy's laws are those of the original.
func (c *checker) instanceDecl(d *parser.InstanceDecl) {
	e := c.newEffect(d.Name, d.Params, d.Qualifiers)
	original, instance := c.effectArgs(d.Target, e.Params)
	if c.finish(); original.privateTo != nil {
		e.privateTo = original.privateTo
	}
	e.Repr = instance.Repr(e.Result)
	dmff.CheckRepr(e.Effect, d.Target.At())
	copyOf := func(def *core.Def) *core.Def {
		own := def.TypeParams[len(original.Params):]
		typeArgs := instance.With(core.TypesOf(own)...)
		field := parser.EffectField{Span: d.Span, Name: parser.Ident{Text: def.Name}}
		return c.star(field, slices.Concat(e.Params, own), core.Types(def.TypeParams, typeArgs).Type(def.Type), def.At(d.Span, typeArgs...))
	}
	e.Return, e.Bind = copyOf(original.Return), copyOf(original.Bind)
	for _, def := range original.Actions {
		copied := copyOf(def)
		_, surface, _ := c.readAction(e.Generic(), copied.Type, nil)
		e.Actions, e.actions[def.Name] = append(e.Actions, copied), action{copied, surface}
	}
	c.addForm(d.Name, e.Params, core.Func(&core.Tuple{Elems: instance.With(core.Unit, core.Unit)}, core.Unit))
	c.exportEffect(e, d.Name)
}
