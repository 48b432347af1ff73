package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// The term for a call has only the shapes of its type arguments. Their refinements are mostly inferred again.

// explicitTypeArgs is those of a call as the body made it, if inference would miss a refinement that the result of
// a `fun` has to meet. Otherwise it is nil.
func (r *scribe) explicitTypeArgs(call *smt.Term) []*ty {
	if len(r.calls[call]) != 1 || !slices.ContainsFunc(call.Args, func(arg *smt.Term) bool { return arg.Op == smt.OpLambda }) {
		return nil
	}
	given, missed := r.calls[call][0].typeArgs, false
	for i, likely := range r.likelyTypeArgs(call) {
		if !r.notes.isClosed(given[i]) {
			return nil
		}
		missed = missed || likely.isBlank() && given[i].open && !given[i].delicate
	}
	return choose(missed, given, nil)
}

// likelyTypeArgs is what the type checker will infer for a call, from the collections and the functions that it is given.
func (r *scribe) likelyTypeArgs(call *smt.Term) []*ty {
	fn := r.functions[call.Symbol]
	guesses := slices.Clone(fn.typeArgs)
	if fn.def.TypeSensitive || len(fn.def.Captured) > 0 {
		return guesses
	}
	var match func(param core.Type, t *ty)
	match = func(param core.Type, t *ty) {
		var parts []core.Type
		switch param := core.Shape(param).(type) {
		case *core.TypeVar:
			if i := slices.Index(fn.def.TypeParams, param); i >= 0 && t.blank == guesses[i] {
				guesses[i] = t
			}
		case *core.Named:
			parts = param.Args
		case *core.Tuple:
			parts = param.Elems
		default:
		}
		for i, part := range parts {
			match(part, t.shape().args[i])
		}
	}
	params, _ := fn.def.Signature()
	for i, param := range params[:min(len(params), len(call.Args))] {
		want, arg := core.Shape(param.Type), call.Args[i]
		for arrow, ok := want.(*core.Arrow); ok && arg.Op == smt.OpLambda; arrow, ok = core.Shape(arrow.Result.Result).(*core.Arrow) {
			if arg = arg.Args[0]; r.notes.binders[arg.Symbol] != nil {
				match(arrow.Param.Type, r.notes.binders[arg.Symbol][0].ty)
				arg = arg.Args[1]
			}
		}
		if _, isCollection := want.(*core.Named); isCollection {
			match(want, r.shapeOf(arg))
		}
	}
	return guesses
}
