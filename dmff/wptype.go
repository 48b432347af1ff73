package dmff

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/source"
)

// WPType is the *-translation of a type: each `M a` becomes `(a -> prop) -> prop`.
func WPType(t core.Type) core.Type { return translate(t, PureWP) }

// PreType is the type of the preconditions of a computation type: predicates on its inputs.
func PreType(t core.Type) core.Type {
	return translate(t, func(core.Type) core.Type { return core.Prop })
}

// EnsuresType is the type of the `ensures` clauses of a computation type: predicates on its inputs and its outcome.
func EnsuresType(t core.Type) core.Type { return translate(t, predicate) }

// PostType is the type of the postconditions of a computation type: predicates on its outcome.
func PostType(t core.Type) core.Type {
	inputs, outcome := core.Inputs(t)
	if outcome != nil {
		return core.Confine(predicate(outcome), func(v *core.Var) bool { return !slices.Contains(inputs, v) })
	}
	if len(inputs) > 0 {
		arrow, _ := core.Shape(t).(*core.Arrow)
		return core.Confine(PostType(arrow.Result.Result), func(v *core.Var) bool { return v != arrow.Param })
	}
	return eachPart(t, PostType)
}

func predicate(t core.Type) core.Type { return core.Func(t, core.Prop) }

// PureWP is the type of PURE's WPs for a result type.
func PureWP(result core.Type) core.Type {
	return &core.Arrow{Param: core.NewVar("_", source.Span{}, predicate(result)), Result: core.Tot(core.Prop), WP: true}
}

// translate stars the inputs of a computation type, and replaces its `M a` by leaf(a).
func translate(t core.Type, leaf func(outcome core.Type) core.Type) core.Type {
	if !core.IsComputation(t) {
		return t
	}
	arrow, ok := core.Shape(t).(*core.Arrow)
	if !ok {
		return eachPart(t, func(part core.Type) core.Type { return translate(part, leaf) })
	}
	param, result := arrow.Param, arrow.Result.Result
	if core.IsComputation(param.Type) {
		// A WP is not the computation that it describes, so refinements cannot speak of it.
		result = core.Confine(result, func(v *core.Var) bool { return v != arrow.Param })
		param = core.NewVar(param.Name, param.Span, WPType(param.Type))
	}
	if arrow.Result.Kind == core.Monadic {
		return &core.Arrow{Param: param, Result: core.Tot(leaf(result))}
	}
	return &core.Arrow{Param: param, Result: core.Tot(translate(result, leaf))}
}

func eachPart(pair core.Type, f func(core.Type) core.Type) core.Type {
	tuple, _ := core.Shape(pair).(*core.Tuple)
	parts := make([]core.Type, len(tuple.Elems))
	for i, part := range tuple.Elems {
		parts[i] = f(part)
	}
	return &core.Tuple{Elems: parts}
}
