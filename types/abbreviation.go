package types

import (
	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/parser"
)

// An abbreviation stands for a type or for a computation type.
type abbreviation struct {
	params []abbreviationParam
	// body is `Tot t` for the type t.
	body *core.Comp
}

// An abbreviationParam is a type or a value.
type abbreviationParam struct {
	typeVar *core.TypeVar
	value   *core.Var
}

// abbreviate elaborates an abbreviation. A parameter without an annotation is a type if it is one of the first untyped.
func (c *checker) abbreviate(name parser.Ident, binders []parser.Binder, untyped int, body func() *core.Comp) *abbreviation {
	defer c.restore(c.mark())
	a, before := &abbreviation{}, c.checkpoint()
	var typeParams []*core.TypeVar
	var valueParams []*core.Var
	for i, binder := range binders {
		if binder.Type == nil && i < untyped || isKind(binder.Type) {
			v := c.typeParam(binder, 0)
			typeParams, a.params = append(typeParams, v), append(a.params, abbreviationParam{typeVar: v})
			continue
		}
		v := c.param(binder, nil)
		c.bindVar(v)
		valueParams, a.params = append(valueParams, v), append(a.params, abbreviationParam{value: v})
	}
	a.body = body()
	c.limitSize(a.body.Result, name.Span)
	c.weigh(a.body.Result, name)
	c.refuseQuoted()
	form := core.Funcs(valueParams, &core.Arrow{Param: core.NewVar("_", name.Span, core.Unit), Result: a.body})
	c.passTypesOn(before, typeParams, asTerm(form))
	c.addForm(name, typeParams, form)
	return a
}

// weigh limits the size of an abbreviation together with those that its refinements mention, at any remove.
func (c *checker) weigh(t core.Type, name parser.Ident) {
	weight := 1
	core.Inspector{Type: func(t core.Type) {
		if alias, ok := t.(*core.Alias); ok {
			weight += c.weights[alias.Expansion]
		}
	}}.VisitType(t)
	if _, plain := t.(core.Base); !plain {
		c.weights[t] = weight
	}
	if weight > MaxTypeSize {
		panic(diag.New(diag.Limit, name.Span, "`%s` unfolds to more than %d other abbreviations", name.Text, MaxTypeSize))
	}
}

func (c *checker) typeAbbreviation(name parser.Ident, binders []parser.Binder, body parser.Expr) *abbreviation {
	return c.abbreviate(name, binders, len(binders), func() *core.Comp { return core.Tot(c.typ(body)) })
}

// abbrevDecl checks `effect Name params = comp`.
func (c *checker) abbrevDecl(d *parser.AbbrevDecl) {
	c.named(d.Name.Text, d.Name.Span)
	a := c.abbreviate(d.Name, d.Params, 1, func() *core.Comp {
		if !c.isComp(d.Target) && c.isType(d.Target) {
			panic(diag.New(diag.Type, d.Target.At(), "expected a computation type, such as `Tot t` or `E t wp`"))
		}
		return c.comp(d.Target, nil)
	})
	c.finish()
	c.export(effects, d.Name, a, d.Qualifiers.Has("private"))
}

// abbreviationArgs elaborates the arguments that start args.
func (c *checker) abbreviationArgs(a *abbreviation, args []parser.Arg) *core.Subst {
	subst := &core.Subst{}
	for i, param := range a.params {
		if param.typeVar != nil {
			t := c.typeArgs([]*core.TypeVar{param.typeVar}, args[i:])[0]
			subst = &core.Subst{TypeVars: append(subst.TypeVars, param.typeVar), Types: append(subst.Types, t), Vars: subst.Vars, Terms: subst.Terms}
			continue
		}
		want := subst.Type(param.value.Type)
		value := c.spec(args[i].X, want)
		if _, isLambda := value.(*core.Lambda); !isLambda || asksOfLambda(param.value.Type, want) {
			value = &core.Check{Span: value.At(), X: value, Type: want}
		}
		subst = subst.And(param.value, value)
	}
	return subst
}

// checkExpansion holds the effects that an abbreviation unfolds to against the rules for written ones.
func (c *checker) checkExpansion(at source.Span, t core.Type) {
	c.wantExact(at, exactParts(t)...)
	core.Inspector{Type: func(t core.Type) {
		var comp *core.Comp
		switch t := t.(type) {
		case *core.Arrow:
			comp = t.Result
		case *core.Repr:
			comp = t.Comp
		default:
			return
		}
		if comp.Effect != nil {
			c.wantValueResult(at, comp.Effect.Effect, comp.Result)
		}
	}}.VisitType(t)
}

// asksOfLambda reports whether a parameter's type asks more than a shape of a lambda. If not, the lambda owes
// its obligations where the expansion runs it: an `ensures` then has its `requires` to rely on.
func asksOfLambda(declared, instance core.Type) bool {
	if _, inferred := declared.(*core.Meta); !inferred {
		return isRefined(instance)
	}
	return holds(instance, func(t core.Type) bool {
		arrow, ok := core.Shape(t).(*core.Arrow)
		return ok && arrow.WP
	})
}

// typeParam declares `(a:Type)`, `(#a:eqtype)` or a bare `a`, and brings it into scope.
func (c *checker) typeParam(binder parser.Binder, position int) *core.TypeVar {
	name := binderName(binder)
	if binder.Refinement != nil {
		panic(diag.New(diag.Unsupported, binder.Refinement.At(), "a type parameter cannot be refined").Hint("for `hasEq`, write `eqtype`"))
	}
	return c.newTypeVar(name, isEqKind(binder.Type), binder.Implicit, position)
}

func (c *checker) newTypeVar(name parser.Ident, eq, implicit bool, position int) *core.TypeVar {
	v := &core.TypeVar{Binder: core.Binder{Name: name.Text, Span: name.Span}, Eq: eq, Position: position}
	if implicit {
		v.Passing = core.Implicit
	}
	c.bindTypeVar(name.Text, v)
	return v
}

// typeParamsOf declares binders that must all be types.
func (c *checker) typeParamsOf(binders []parser.Binder, owner string, passing core.Passing) []*core.TypeVar {
	var params []*core.TypeVar
	for _, binder := range binders {
		if binder.Type != nil && !isKind(binder.Type) {
			panic(diag.New(diag.Unsupported, binder.Span, "the parameters of %s must be types", owner).
				Note("Types depend on values only through refinements and specifications."))
		}
		v := c.typeParam(binder, 0)
		v.Passing = passing
		params = append(params, v)
	}
	return params
}

func binderName(binder parser.Binder) parser.Ident {
	name, ok := binder.Pattern.(*parser.VarPattern)
	if !ok {
		panic(diag.New(diag.Type, binder.Span, "expected a name here, not a pattern"))
	}
	return name.Ident
}

func hidden(name string, at source.Span) *parser.Name { return &parser.Name{Span: at, Text: name} }
