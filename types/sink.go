package types

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/parser"
)

// A sink collects the effects that are performed in one body.
type sink struct {
	// forbidden says where the body stands, if it may perform nothing.
	forbidden string
	// declared is the body's effect. If it is nil, the effect is inferred from performed.
	declared  *core.Instance
	performed []*core.Perform
}

// Some of the places where no effect is allowed.
const (
	inPureFunction = "in a pure function"
	inPureLambda   = "in a lambda that must be pure"
	inGuard        = "in a `when` guard"
)

func pureSink(where string) *sink { return &sink{forbidden: where} }

// enterPure forbids effects, until the function that it gives is called.
func (c *checker) enterPure(where string) (leave func()) {
	outer := c.sink
	c.sink = pureSink(where)
	return func() { c.sink = outer }
}

// enterSpec starts a specification, which lasts until the function that it gives is called.
func (c *checker) enterSpec() (leave func()) {
	outer, ghost, uses := c.sink, c.ghost, c.ghostUses
	c.sink, c.ghost = pureSink("in a specification"), true
	return func() { c.sink, c.ghost, c.ghostUses = outer, ghost, uses }
}

// spec elaborates a specification.
func (c *checker) spec(e parser.Expr, want core.Type) core.Term {
	defer c.enterSpec()()
	return c.check(e, want)
}

// body elaborates a function's body, and makes its binds explicit. If comp is nil, it is inferred.
func (c *checker) body(comp *core.Comp, elaborate func(want core.Type) (core.Term, core.Type)) (core.Term, *core.Comp) {
	outer, ghost, uses := c.sink, c.ghost, c.ghostUses
	defer func() { c.sink, c.ghost = outer, ghost }()
	if comp == nil {
		c.sink = &sink{}
		term, result := elaborate(nil)
		if comp = core.Tot(c.guess(stripped(result))); len(c.sink.performed) == 0 {
			return term, comp
		}
		comp.Kind, comp.Effect = core.Effectful, c.joinEffects(c.sink.performed)
		return core.Sequence(term, comp.Effect, comp.Result), comp
	}
	if comp.Effect != nil {
		c.sink = &sink{declared: comp.Effect}
		term, _ := elaborate(comp.Result)
		return core.Sequence(term, comp.Effect, c.guess(comp.Result)), comp
	}
	if c.sink = pureSink(inPureFunction); c.inArgument > 0 {
		c.sink.forbidden = inPureLambda
	}
	if comp.Kind == core.Ghost || comp.Kind == core.Lemma || isErased(comp.Result) {
		c.sink, c.ghost = pureSink("in a specification"), true
		defer func() { c.ghostUses = uses }()
	}
	term, _ := elaborate(comp.Result)
	return term, comp
}

// perform gives the result of a call whose computation type is comp.
func (c *checker) perform(call core.Term, comp *core.Comp) (core.Term, core.Type) {
	at := call.At()
	if comp.Kind == core.Ghost && !isErased(comp.Result) {
		if !c.ghost {
			panic(diag.New(diag.Effect, at, "this calls a `GTot` function, which only specifications and lemmas may do"))
		}
		c.ghostUses++
	}
	if comp.Effect == nil {
		return call, comp.Result
	}
	if c.sink.forbidden != "" {
		problem := diag.New(diag.Effect, at, "this has the effect `%s`, but no effect is allowed %s", comp.Effect, c.sink.forbidden)
		switch {
		case c.ghost:
			problem.Hint("name its result with `let` beforehand, or speak of a run of it with `reify`")
		case c.sink.forbidden == inGuard:
			problem.Hint("name its result with `let` before the `match`, or test it with `if` within the case")
		case c.sink.forbidden == inPureLambda:
			problem.Hint("what this lambda is given to takes only pure functions: write the loop as a `let rec` in `%s`", comp.Effect)
		case c.sink.forbidden == inPureFunction:
			problem.Hint("put `%s` before the function's result type", comp.Effect)
		}
		panic(problem)
	}
	marked := &core.Perform{Span: at, Effect: comp.Effect, Result: c.guess(comp.Result), X: call}
	if c.sink.declared != nil {
		c.lift(marked, c.sink.declared)
	}
	c.sink.performed = append(c.sink.performed, marked)
	return marked, comp.Result
}

// ambient is the instance of an effect that the body at hand is in, as far as that is known.
func (c *checker) ambient(effect *core.Effect) *core.Instance {
	if declared := c.sink.declared; declared != nil {
		if declared.Effect == effect {
			return declared
		}
		return nil
	}
	if i := slices.IndexFunc(c.sink.performed, func(p *core.Perform) bool { return p.Effect.Effect == effect }); i >= 0 {
		return c.sink.performed[i].Effect
	}
	return nil
}

// joinEffects finds the effect among those performed that all the others lift to, and lifts them.
func (c *checker) joinEffects(performed []*core.Perform) *core.Instance {
	top := performed[0].Effect
	for _, call := range performed {
		if call.Effect.Effect != top.Effect && c.liftsTo(top.Effect, call.Effect.Effect) {
			top = call.Effect
		}
	}
	for _, call := range performed {
		c.lift(call, top)
	}
	return top
}

// lift turns a call into one of the effect target.
func (c *checker) lift(call *core.Perform, target *core.Instance) {
	c.at = call.Span
	from := call.Effect
	refuse := func() *diag.Diagnostic {
		return diag.New(diag.Effect, call.Span, "this has the effect `%s`, but the code around it is in `%s`", from, target)
	}
	if from.Effect != target.Effect {
		path, found := c.path(from.Effect, target.Effect)
		if !found && c.liftsTo(target.Effect, from.Effect) {
			panic(refuse().Hint("lifts go the other way: declare the function around it in `%s`", from))
		}
		if !found {
			panic(refuse().Hint("to lift the one to the other, declare `sub_effect %s ~> %s { lift = ... }`", from.Effect.Name, target.Effect.Name))
		}
		for _, sub := range path {
			typeArgs := c.freshArgs(sub.Params, call.Span)
			c.wantExact(call.Span, typeArgs...)
			subst := core.Types(sub.Params, typeArgs)
			if !c.unifyEffects(call.Effect, subst.Instance(sub.From)) {
				panic(refuse().Also(sub.Span, "this lift is for other arguments"))
			}
			inner := *call
			do := &core.Do{Span: call.Span, Effect: inner.Effect, Result: inner.Result, Body: &inner}
			call.Effect, call.X = subst.Instance(sub.To), &core.Lift{Span: call.Span, By: sub.Def.At(call.Span, append(typeArgs, call.Result)...), X: do}
		}
	}
	if !c.unifyEffects(call.Effect, target) {
		panic(refuse())
	}
}

// path lists the lifts from one effect to another, of which there is at most one way.
func (c *checker) path(from, to *core.Effect) (lifts []*core.SubEffect, found bool) {
	if from == to {
		return nil, true
	}
	for _, sub := range c.lifts {
		if sub.From.Effect != from {
			continue
		}
		if rest, found := c.path(sub.To.Effect, to); found {
			return append([]*core.SubEffect{sub}, rest...), true
		}
	}
	return nil, false
}

func (c *checker) liftsTo(from, to *core.Effect) bool {
	_, found := c.path(from, to)
	return found
}

func (c *checker) reify(e *parser.Keyword, want core.Type) (core.Term, core.Type) {
	var comp *core.Comp
	if repr, ok := core.Unrefined(want).(*core.Repr); ok {
		comp = &core.Comp{Kind: core.Effectful, Effect: repr.Comp.Effect, Result: repr.Comp.Result}
	}
	body, comp := c.body(comp, func(want core.Type) (core.Term, core.Type) { return c.expr(e.X, want) })
	do, effectful := body.(*core.Do)
	if !effectful {
		panic(diag.New(diag.Effect, e.X.At(), "this is pure, so there is nothing to reify").
			Hint("to take it as a computation of an effect `E`, write `reify (... <: E t)`"))
	}
	return &core.Reify{Span: e.Span, X: do}, &core.Repr{Comp: comp}
}

// coerce makes a term fit want. A function whose effect is less than the wanted one is eta-expanded.
func (c *checker) coerce(term core.Term, got, want core.Type) (core.Term, core.Type) {
	at := term.At()
	if c.at = at; effectsDiffer(got, want) {
		return c.etaExpand(at, term, got, want), want
	}
	if !c.subsume(got, want) {
		panic(mismatch(at, got, want))
	}
	return term, got
}

func effectsDiffer(got, want core.Type) bool {
	have, isFunction := core.Shape(got).(*core.Arrow)
	need, wantsFunction := core.Shape(want).(*core.Arrow)
	switch {
	case !isFunction || !wantsFunction:
		return false
	case have.Result.Effect == nil && need.Result.Effect == nil:
		return effectsDiffer(have.Result.Result, need.Result.Result)
	}
	return have.Result.Effect == nil || need.Result.Effect == nil || have.Result.Effect.Effect != need.Result.Effect.Effect
}

func (c *checker) etaExpand(at source.Span, term core.Term, got, want core.Type) core.Term {
	have, _ := core.Shape(got).(*core.Arrow)
	need, _ := core.Shape(want).(*core.Arrow)
	if !c.unify(need.Param.Type, have.Param.Type) {
		panic(mismatch(at, got, want))
	}
	fn, x := core.NewVar("_", at, c.guess(got)), core.NewVar("x", at, c.guess(need.Param.Type))
	body, _ := c.body(need.Result, func(want core.Type) (core.Term, core.Type) {
		result, t := c.perform(core.Call(at, core.Ref(at, fn), core.Ref(at, x)), have.Result)
		return c.coerce(result, t, want)
	})
	return &core.Let{Span: at, Var: fn, Value: term, Body: core.Fun(at, []*core.Var{x}, body)}
}
