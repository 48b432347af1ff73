package wp

import (
	"slices"

	"dm4f/core"
)

// A continuation is checked where it runs. But the proof of a function that gets hold of one may run it where
// the code does not: in an assertion, in a lemma, or to check its type. So each caller must see that proof again.

// handlesContinuation reports whether a definition may do that, with no contract to say so.
func (m *machine) handlesContinuation(def *core.Def) bool {
	handles, known := m.handling[def]
	if known {
		return handles
	}
	var locals []*core.Def
	var reflects, holds, proves bool
	core.Inspector{Term: func(t core.Term) {
		switch t := t.(type) {
		case *core.Reflect:
			reflects = reflects || core.TakesComputation(t.Effect.Effect.Repr)
		case *core.Local:
			holds = holds || t.Var.Type != nil && mayResume(t.Var.Type)
		case *core.Assert:
			proves = true
		case *core.Global:
			_, comp := t.Def.Signature()
			proves = proves || comp.Kind == core.Lemma
		case *core.LetRec:
			locals = append(locals, t.Defs...)
		default:
		}
	}}.VisitTerm(def.Body)
	handles = (reflects || holds && proves) && def.Role == core.Ordinary && !statesItsRuns(def)
	for _, local := range locals {
		remember(&m.rechecked, local, handles)
	}
	remember(&m.handling, def, handles)
	return handles
}

// statesItsRuns reports whether a definition's contract covers all that it does with a continuation.
func statesItsRuns(def *core.Def) bool {
	_, comp := def.Signature()
	return comp.Effect != nil && comp.HidesBody() && core.TakesComputation(comp.Effect.Effect.Repr) &&
		isPlain(&core.Tuple{Elems: append([]core.Type{comp.Result}, comp.Effect.Args...)})
}

// mayResume reports whether a value of type t may hold a function whose effect takes a continuation.
func mayResume(t core.Type) bool {
	switch t := core.Shape(t).(type) {
	case *core.Arrow:
		return t.Result.Effect != nil && core.TakesComputation(t.Result.Effect.Effect.Repr) || mayResume(t.Result.Result)
	case *core.Tuple:
		return slices.ContainsFunc(t.Elems, mayResume)
	case *core.Named:
		return slices.ContainsFunc(t.Args, mayResume) || t.Decl.HoldsFunctions
	default:
		return false
	}
}
