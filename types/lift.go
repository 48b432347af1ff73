package types

import (
	"slices"

	"dm4f/core"
	"dm4f/dmff"
	"dm4f/internal/diag"
	"dm4f/parser"
)

// liftDecl checks `sub_effect From ~> To`.
func (c *checker) liftDecl(d *parser.LiftDecl) {
	at := d.From.At().To(d.To.At())
	fromHead, _ := spine(d.From)
	toHead, _ := spine(d.To)
	c.named(fromHead.At().Text()+" ~> "+toHead.At().Text(), at)
	params := c.typeParamsOf(d.Params, "a lift", core.Explicit)
	from, to := c.declareInPlace(d.From, &params), c.declareInPlace(d.To, &params)
	if name, ok := fromHead.(*parser.Name); ok && name.Text == "PURE" && c.find(effects, name) == nil {
		c.pureLift(d, params, to)
		return
	}
	if d.ByWP {
		panic(diag.New(diag.Effect, d.Lift.At(), "only a lift from PURE may be given as a WP").
			Hint("write `{ lift = f }`, where `f` turns one repr into the other"))
	}
	_, source := c.effectArgs(from, params)
	target, instance := c.effectArgs(to, params)
	if target.privateTo != nil && target.privateTo != c.module.File {
		panic(diag.New(diag.Effect, d.To.At(), "`%s` is private, so only its own module may lift to it", target.Name))
	}
	sub := &core.SubEffect{Span: at, Params: params, From: source, To: instance}
	c.refuseSecondPath(sub)
	a := resultVar("a", at)
	field := parser.EffectField{Span: d.Lift.At(), Name: parser.Ident{Span: at, Text: "lift"}, Value: d.Lift}
	sub.Def = c.field(field, params, core.Func(source.Repr(a), instance.Repr(a)), a)
	c.refuseQuoted()
	c.decl.Defs, c.decl.Laws = append(c.decl.Defs, sub.Def), dmff.LiftLaws(sub)
	c.module.Lifts, c.lifts = append(c.module.Lifts, sub), append(c.lifts, sub)
}

// declareInPlace turns each argument `(h:Type)` of an effect into a parameter, and gives the effect as `E h`.
func (c *checker) declareInPlace(e parser.Expr, params *[]*core.TypeVar) parser.Expr {
	head, args := spine(e)
	if len(args) == 0 {
		return e
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if named, ok := unparen(arg.X).(*parser.Named); ok && isKind(named.Type) {
			*params = append(*params, c.newTypeVar(named.Name, isEqKind(named.Type), false, 0))
			args[i].X = hidden(named.Name.Text, named.Name.Span)
		}
	}
	return &parser.App{Span: e.At(), Fn: head, Args: args}
}

// importLift takes in a lift of another module, which may clash with one that that module never saw.
func (c *checker) importLift(sub *core.SubEffect) {
	if problem := diag.Catch(func() { c.refuseSecondPath(sub) }); problem != nil {
		problem.Also(sub.Span, "the lift that this imports").Span = c.decl.Span
		c.report(problem)
		return
	}
	c.lifts = append(c.lifts, sub)
}

// refuseSecondPath keeps lifts unambiguous: with two paths, the meaning of a call would depend on the one chosen.
func (c *checker) refuseSecondPath(sub *core.SubEffect) {
	from, to := sub.From.Effect, sub.To.Effect
	if c.liftsTo(to, from) {
		panic(diag.New(diag.Effect, sub.Span, "this lift makes a cycle: `%s` would lift to itself", from.Name))
	}
	below, above := []*core.Effect{from}, []*core.Effect{to}
	for _, other := range c.lifts {
		if c.liftsTo(other.From.Effect, from) {
			below = append(below, other.From.Effect)
		}
		if c.liftsTo(to, other.To.Effect) {
			above = append(above, other.To.Effect)
		}
	}
	for _, start := range below {
		for _, end := range above {
			if path, found := c.path(start, end); found {
				panic(diag.New(diag.Effect, sub.Span, "this makes a second way to lift `%s` to `%s`", start.Name, end.Name).
					Also(path[0].Span, "the first starts here").Note("Lifts compose, so the first is enough."))
			}
		}
	}
}

// pureLift checks a hand-written lift from PURE, which changes nothing: it is only proved equal to the derived one.
func (c *checker) pureLift(d *parser.LiftDecl, params []*core.TypeVar, to parser.Expr) {
	if !d.ByWP {
		panic(diag.New(diag.Effect, d.Lift.At(), "PURE lifts to every effect through `return`, so it takes no `lift`").Hint("leave this declaration out"))
	}
	_, instance := c.effectArgs(to, params)
	a := resultVar("a", d.Span)
	want := core.Func(dmff.PureWP(a), dmff.WPType(instance.Repr(a)))
	before, typeParams := c.checkpoint(), append(slices.Clip(params), a)
	term, _, _ := c.fieldValue(d.Lift, want)
	c.passTypesOn(before, typeParams, term)
	c.finish()
	c.refuseQuoted()
	written := &core.Def{
		Name: "lift", Module: c.config.Name, Span: d.Lift.At(), TypeParams: typeParams, Body: term,
		Type: want, Role: core.Derived,
	}
	c.decl.Defs = append(c.decl.Defs, written)
	c.decl.Laws = []*core.Law{dmff.PureLiftLaw(written, params, instance, c.decl.Span)}
}
