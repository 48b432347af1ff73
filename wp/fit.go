package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// Source tells apart some types that have one sort: a function with an effect from a pure one that takes the
// effect's inputs, a bool from a prop, and a set from a map to bool. A scribe gets the difference back from the types around a term.

// fitted is a written term for a place of type want. Each function in it that needs an effect there is reflected.
func fitted(t core.Term, want core.Type) core.Term {
	if core.Shape(want) == core.Bool && core.Shape(core.TypeOf(t)) == core.Prop {
		return &core.If{Cond: t, Then: &core.Literal{Type: core.Bool, Bool: true}, Else: &core.Literal{Type: core.Bool}, Type: core.Bool}
	}
	switch t := t.(type) {
	case *core.Let:
		return &core.Let{Var: t.Var, Value: t.Value, Body: fitted(t.Body, want)}
	case *core.If:
		if core.Shape(want) == core.Prop {
			return t
		}
		return &core.If{Cond: t.Cond, Then: fitted(t.Then, want), Else: fitted(t.Else, want), Type: want}
	case *core.Construct:
		if t.Con != nil && !hasEffect(want) {
			return t
		}
		built := &core.Construct{Con: t.Con, TypeArgs: t.TypeArgs}
		for i, arg := range t.Args {
			built.Args = append(built.Args, fitted(arg, core.FieldType(want, t.Con, i)))
		}
		return built
	default:
	}
	arrow, ok := core.Shape(want).(*core.Arrow)
	if !ok || !hasEffect(want) || hasEffect(core.TypeOf(t)) {
		return t
	}
	fun, ok := t.(*core.Lambda)
	if !ok {
		x := core.NewVar("x", t.At(), core.Inferred(arrow.Param.Type))
		fun = &core.Lambda{Params: []*core.Var{x}, Body: core.Call(x.Span, t, core.Ref(x.Span, x))}
	}
	body, comp := core.Fun(fun.Span, fun.Params[1:], fun.Body), arrow.Result
	if body = fitted(body, comp.Value()); comp.Effect != nil {
		body = &core.Ensure{X: &core.Reflect{Effect: comp.Effect, Result: comp.Result, X: body}, Comp: comp}
	}
	return core.Fun(fun.Span, fun.Params[:1], body)
}

// hasEffect reports whether a value of type t holds a function with an effect.
func hasEffect(t core.Type) bool {
	var parts []core.Type
	switch t := core.Shape(t).(type) {
	case *core.Arrow:
		return t.Result.Effect != nil || hasEffect(t.Result.Result)
	case *core.Tuple:
		parts = t.Elems
	case *core.Named:
		parts = t.Args
	default:
	}
	return slices.ContainsFunc(parts, hasEffect)
}

// isSet reports whether an array is to be written as a set.
func (r *scribe) isSet(t *smt.Term) bool {
	decl := r.blankOfSort(t.Sort).decl
	switch {
	case decl.Kind != core.SetType:
	case r.known[t] != nil:
		named, _ := core.Shape(core.TypeOf(r.known[t])).(*core.Named)
		decl = named.Decl
	case t.Op == smt.OpStore:
		return r.isSet(t.Args[0])
	case t.Op == smt.OpIte:
		return r.isSet(t.Args[1])
	case t.Op == smt.OpConstArray:
		return t.Args[0].IsFalse()
	case t.Op == smt.OpApp && r.functions[t.Symbol] != nil:
		decl = r.functions[t.Symbol].result.decl
	}
	return decl.Kind == core.SetType
}
