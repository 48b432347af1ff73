package wp

import (
	"slices"

	"dm4f/core"
)

// A continuation is checked where it runs. But the proof of a function that gets hold of one may run it where
// the code does not: in an assertion, in a lemma, or to check its type. So each caller must see that proof again,
// or else check the continuation on every input, as the proof took it to be. The first asks less, and is tried by
// the form of a definition. The second is what soundness rests on.

// handOver checks a computation whole, if it is one that has so far been checked only where it runs.
// It is called before verified code gets hold of a value.
func (m *machine) handOver(v value) {
	if m.mute {
		return
	}
	switch f := v.(type) {
	case *monitor:
		if f.role != acting {
			m.checkOnAnyInput(f.beforeArguments())
		}
	case *typed:
		m.handOver(f.inner)
	case *choice:
		m.handOverEach([]alt{{f.cond, f.yes}, {m.Not(f.cond), f.no}})
	case *union:
		if isMonitored(v) {
			m.handOverEach(f.alts)
		}
	default:
	}
}

func (m *machine) handOverEach(alts []alt) {
	m.cases(alts, func(v value) value {
		m.handOver(v)
		return done{}
	})
}

// isDM reports whether a function has been read as DM, so that its proof learnt only from runs that happen.
func isDM(fn value) bool {
	switch f := fn.(type) {
	case *closure:
		return f.env.voice == starred || f.env.voice == vetted
	case *typed:
		return f.callee != nil && f.callee.env.voice == vetted || isDM(f.inner)
	case *union:
		return !slices.ContainsFunc(f.alts, func(a alt) bool { return !isDM(a.value) })
	case *monitor, *choice:
		return true // a monitor's own function is asked when it is called
	default:
		return false
	}
}

// handlesContinuation reports whether a definition gets hold of one, by `reflect` or from an action, with no contract to say how it is used.
func (m *machine) handlesContinuation(def *core.Def) bool {
	handles, known := m.handling[def]
	if known {
		return handles
	}
	var locals []*core.Def
	var lambdas []*core.Lambda
	var reflects, acts, receives bool
	core.Inspector{Term: func(t core.Term) {
		switch t := t.(type) {
		case *core.Reflect:
			reflects = reflects || core.TakesComputation(t.Effect.Effect.Repr)
		case *core.Lambda:
			lambdas, receives = append(lambdas, t), receives || slices.ContainsFunc(t.Params, mayBeEscape)
		case *core.Local:
			receives = receives || t.Var.Type != nil && takesEscape(t.Var.Type)
		case *core.Global:
			acts, receives = acts || t.Def.Role == core.Action, receives || takesEscape(core.TypeOf(t))
		case *core.LetRec:
			locals = append(locals, t.Defs...)
		default:
		}
	}}.VisitTerm(def.Body)
	handles = (reflects || acts && receives) && (def.Role == core.Ordinary || def.Role == core.Nested) && !statesItsRuns(def)
	for _, local := range locals {
		// Only a whole definition is verified already. A local one may belong to the definition at hand.
		remember(&m.rechecked, local, m.rechecked[local] || handles && def.Role == core.Ordinary)
	}
	if handles && slices.ContainsFunc(locals, capturesFunction) {
		for _, lambda := range lambdas {
			remember(&m.partlyRechecked, lambda, true)
		}
	}
	remember(&m.handling, def, handles)
	return handles
}

func capturesFunction(local *core.Def) bool {
	return slices.ContainsFunc(local.Captured, func(v *core.Var) bool { return v.Type == nil || !isPlain(v.Type) })
}

// statesItsRuns reports whether a definition's contract covers all that it does with a continuation.
func statesItsRuns(def *core.Def) bool {
	_, comp := def.Signature()
	return comp.Effect != nil && comp.HidesBody() && core.TakesComputation(comp.Effect.Effect.Repr) &&
		isPlain(&core.Tuple{Elems: append([]core.Type{comp.Result}, comp.Effect.Args...)})
}

func mayBeEscape(param *core.Var) bool {
	return mayResume(param.Type) || core.IsComputation(param.Type)
}

// takesEscape reports whether a function of type t could be the one that an action gives an escape.
func takesEscape(t core.Type) bool {
	arrow, ok := core.Shape(t).(*core.Arrow)
	return ok && (mayBeEscape(arrow.Param) || takesEscape(arrow.Result.Result))
}

// mayResume reports whether a value of type t has a function whose effect takes a continuation.
func mayResume(t core.Type) bool {
	switch t := core.Shape(t).(type) {
	case *core.Arrow:
		return t.Result.Effect != nil && core.TakesComputation(t.Result.Effect.Effect.Repr) || mayResume(t.Result.Result)
	case *core.Tuple:
		return slices.ContainsFunc(t.Elems, mayResume)
	default:
		return false
	}
}
