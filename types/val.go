package types

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/parser"
)

// A signature is a `val`.
type signature struct {
	name       parser.Ident
	private    bool
	typeParams []*core.TypeVar
	t          core.Type
	// params are the binders that its extras may mention.
	params []*core.Var
	extras
	// admits lists the uses of `assume` and `admit` in it, which are the `let`'s too.
	admits []source.Span
	// ofType is true if it ends in `Type`, and broken if it has an error.
	ofType, broken bool
}

func (c *checker) valDecl(d *parser.ValDecl) {
	c.name = d.Name.Text
	before := c.checkpoint()
	val := c.signature(d)
	if !val.ofType {
		c.passTypesOn(before, val.typeParams, slices.Concat([]core.Term{asTerm(val.t)}, val.decreases, slices.Concat(val.triggers...))...)
	}
	c.finish()
	if !d.Qualifiers.Has("assume") {
		if earlier := c.vals[d.Name.Text]; earlier != nil {
			c.reportLoneVal(earlier)
		}
		c.vals[d.Name.Text], val.admits = val, c.decl.Admits
		return
	}
	if val.ofType {
		panic(diag.New(diag.Type, d.Type.At(), "an abstract type is declared with `assume type %s`", d.Name.Text))
	}
	def := &core.Def{
		Name: d.Name.Text, Module: c.config.Name, Span: d.Name.Span, TypeParams: val.typeParams, Type: val.t,
		Role: core.Axiom, Triggers: val.triggers, TypeSensitive: len(val.typeParams) > 0 && !c.config.Standard,
	}
	if _, comp := def.Signature(); c.config.Standard && comp.Kind != core.Lemma {
		def.Builtin = core.Builtin(def.Module + "." + def.Name)
	}
	requireTriggersCover(def)
	c.decl.Defs, c.decl.Assumed = []*core.Def{def}, true
	c.export(values, d.Name, definition{def}, val.private)
}

func (c *checker) reportLoneVal(val *signature) {
	if !val.broken {
		problem := diag.New(diag.Name, val.name.Span, "`val %s` has no `let`", val.name.Text).
			Hint("define it with `let %s`, or declare an axiom with `assume val`", val.name.Text)
		problem.Definition = val.name.Text
		c.problems = append(c.problems, problem)
	}
}

// signature elaborates a `val`, whose leading arrows may take types.
func (c *checker) signature(d *parser.ValDecl) *signature {
	defer c.restore(c.mark())
	val := &signature{name: d.Name, private: d.Qualifiers.Has("private")}
	binders, result := arrowBinders(slices.Clip(d.Params), d.Type)
	if val.ofType = endsInKind(result); val.ofType {
		return val
	}
	typeParams, params := c.binders(binders)
	comp := c.comp(result, &val.extras)
	params = withParams(params, typeParams, comp, d.Name)
	val.typeParams, val.params, val.t = slices.Concat(typeParams, c.quoted), varsOf(params), arrows(params, comp)
	return val
}

// arrowBinders adds the domains of a chain of arrows to binders, and gives what the chain ends in.
func arrowBinders(binders []parser.Binder, result parser.Expr) ([]parser.Binder, parser.Expr) {
	for arrow, ok := unparen(result).(*parser.Arrow); ok; arrow, ok = unparen(result).(*parser.Arrow) {
		binder := parser.Binder{Span: arrow.Domain.At(), Pattern: wildcard(arrow.Domain.At()), Type: arrow.Domain}
		if named, ok := unparen(arrow.Domain).(*parser.Named); ok {
			binder = parser.Binder{Span: named.Span, Pattern: &parser.VarPattern{Ident: named.Name}, Implicit: named.Implicit, Type: named.Type, Refinement: named.Refinement}
		}
		binders, result = append(binders, binder), arrow.Result
	}
	return binders, result
}

func endsInKind(e parser.Expr) bool {
	if head, args := spine(e); len(args) == 1 && head.At().Text() == "Tot" {
		e = args[0].X
	}
	return isKind(e)
}

func bindsType(binder parser.Binder) bool {
	return isKind(binder.Type) || binder.Type == nil && binder.Implicit
}

// binders declares the parameters of a definition, among which there may be types.
func (c *checker) binders(binders []parser.Binder) (typeParams []*core.TypeVar, params []parameter) {
	position := 0
	for _, binder := range binders {
		if bindsType(binder) {
			typeParams = append(typeParams, c.typeParam(binder, position))
			continue
		}
		if params = append(params, c.parameter(binder, nil)); !binder.Implicit {
			position++
		}
	}
	return typeParams, params
}

// withParams gives a definition that has a contract or an effect, and no parameters but types, a unit
// parameter that nobody writes. It refuses an effect with no parameters at all: naming a constant runs nothing.
func withParams(params []parameter, typeParams []*core.TypeVar, comp *core.Comp, name parser.Ident) []parameter {
	if len(params) > 0 || comp.Effect == nil && !comp.HasContract() && (comp.Kind != core.Ghost || isErased(comp.Result)) {
		return params
	}
	if comp.Effect != nil && len(typeParams) == 0 {
		refuseEffectfulConstant(name)
	}
	return []parameter{{Var: core.NewVar("_", name.Span, core.Unit), implicit: true}}
}

func refuseEffectfulConstant(name parser.Ident) {
	panic(diag.New(diag.Effect, name.Span, "`%s` has no parameters, so it must be pure", name.Text).Hint("give it the parameter `()`"))
}

// takesHiddenUnit reports whether t starts with the parameter that withParams adds.
func takesHiddenUnit(t core.Type) bool {
	arrow, ok := t.(*core.Arrow)
	return ok && arrow.Implicit && isUnitParam(arrow.Param)
}
