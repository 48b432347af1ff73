package wp

import "dm4f/core"

// A function that gives a computation is checked where that runs. But it may be given only its first
// arguments, and never run. So code that stands between its parameters is checked at once, for any of them.

// checkStages raises the obligations of what fn does before it has all the arguments of the type t.
// If it does nothing, those arguments are left to its monitor, unless it has none.
func (m *machine) checkStages(fn value, t *ty, o *origin) {
	if several, ok := fn.(*union); ok {
		m.cases(several.alts, func(fn value) value {
			m.checkStages(fn, t, o)
			return done{}
		})
		return
	}
	switch t = t.shape(); {
	case t.stages() == 0, !o.given && waits(fn, t.stages()):
	case t.kind == tupleKind:
		for i, part := range t.args {
			m.checkStages(m.project(fn, nil, i), part, o)
		}
	default:
		m.side(func() {
			x := m.fresh(t.args[0], t.arrow.Param.Name)
			result, _ := m.result(t, x)
			owed := *o
			owed.given = false
			m.checkStages(m.settle(m.apply(fn, context{args: []argument{{value: x, origin: &owed}}})), result, o)
		})
	}
}

// stages is the most arguments that a function of type t can be given without being run.
func (t *ty) stages() (count int) {
	switch t = t.shape(); {
	case t.kind == tupleKind && t.lazy:
		for _, part := range t.args {
			count = max(count, 1+part.stages())
		}
	case t.kind == arrowKind && t.arrow.Result.Kind != core.Monadic && t.arrow.Result.Effect == nil:
		count = 1 + t.args[1].stages()
	}
	return count
}

// waits reports whether fn takes a number of arguments without running any code that may be loud.
func waits(fn value, count int) bool {
	switch f := fn.(type) {
	case *closure:
		body := f.lambda.Body
		count -= len(f.lambda.Params) - f.bound
		for inner, ok := body.(*core.Lambda); ok; inner, ok = body.(*core.Lambda) {
			count, body = count-len(inner.Params), inner.Body
		}
		do, isDo := body.(*core.Do)
		return count < 0 || isDo && do.Effect != nil
	case *typed:
		missing := 1
		if f.callee != nil {
			missing = max(missing, f.callee.arity-len(f.got))
		}
		return count < missing || f.ty.isEffectfulWithin(missing)
	case *sym:
		return f.ty.isBlank() || f.ty.shape().isEffectfulWithin(1)
	case *con:
		return false
	default:
		return true
	}
}

// isEffectfulWithin reports whether t is a computation, or gives one within a number of arguments.
func (t *ty) isEffectfulWithin(count int) bool {
	for ; count > 0 && t.kind == arrowKind; count-- {
		t = t.args[1]
	}
	return t.kind == computationKind && !t.isRepr
}
