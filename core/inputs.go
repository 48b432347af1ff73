package core

import "slices"

// IsComputation reports whether t is one of DM's computation types: it ends in `M`, or has a part that does.
func IsComputation(t Type) bool {
	switch t := Shape(t).(type) {
	case *Arrow:
		return t.Result.Kind == Monadic || t.Result.Effect == nil && IsComputation(t.Result.Result)
	case *Tuple:
		for _, elem := range t.Elems {
			if IsComputation(elem) {
				return true
			}
		}
	default:
	}
	return false
}

// TakesComputation reports whether a computation type has another among its inputs, as a continuation is.
func TakesComputation(t Type) bool {
	switch t := Shape(t).(type) {
	case *Arrow:
		return IsComputation(t.Param.Type) || t.Result.Kind != Monadic && TakesComputation(t.Result.Result)
	case *Tuple:
		return slices.ContainsFunc(t.Elems, TakesComputation)
	default:
		return false
	}
}

// Inputs lists the parameters of a computation type and the type under its `M`.
// For a pair of computations, outcome is nil and the parameters are those before the pair.
func Inputs(t Type) (inputs []*Var, outcome Type) {
	for {
		arrow, ok := Shape(t).(*Arrow)
		if !ok {
			return inputs, nil
		}
		inputs, t = append(inputs, arrow.Param), arrow.Result.Result
		if arrow.Result.Kind == Monadic {
			return inputs, t
		}
	}
}
