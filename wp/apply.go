package wp

import (
	"dm4f/core"
	"dm4f/internal/diag"
)

// apply gives a value its context's arguments, and then its goal.
func (m *machine) apply(fn value, k context) value {
	for len(k.args) > 0 {
		switch f := fn.(type) {
		case *closure:
			return m.applyClosure(f, k)
		case *continuation:
			t := f.bind
			fn, k.args = m.suspend(t.Rest, f.env.bind(&t.Var.Binder, k.args[0].value), t.Effect, t.Result), k.args[1:]
		case *suspended:
			return m.applySuspended(f, k)
		case *native:
			return m.applyNative(f, k)
		case *typed:
			return m.applyTyped(f, k)
		case *monitor:
			return m.applyMonitor(f, k)
		case *transformer:
			return m.applyTransformer(f, k)
		case *post:
			return f.receive(m, k)
		case *union:
			return m.applyUnion(f, k)
		case *choice:
			return m.applyChoice(f, k)
		case *con:
			fn, k.args = f.fields[k.args[0].value.(projection)], k.args[1:]
		case *sym:
			if t := f.ty.shape(); !t.isBlank() && t.kind != tupleKind {
				return m.applyTyped(&typed{ty: t, inner: &sym{term: f.term, ty: t.blank}}, k)
			}
			fn, k.args = m.applyTerm(f, k.args[0]), k.args[1:]
		case scalar, done, skipped, projection, *held, *ty:
			panic("a value that is not a function is applied")
		}
	}
	if k.goal != nil {
		return m.conclude(formula(fn), k.goal)
	}
	return fn
}

func (m *machine) applyUnion(f *union, k context) value {
	return m.cases(f.alts, func(fn value) value { return m.apply(fn, k) })
}

// proceed is apply for the result of a call, which may still be held.
func (m *machine) proceed(result value, k context) value {
	if len(k.args) == 0 && k.goal == nil {
		return result
	}
	return m.apply(m.settle(result), k)
}

func (m *machine) applyClosure(f *closure, k context) value {
	e, params := m.entering(f.env), f.lambda.Params[f.bound:]
	taken := min(len(params), len(k.args))
	for i, arg := range k.args[:taken] {
		param := params[i]
		if e.voice == quiet || m.partlyRechecked[f.lambda] {
			m.handOver(arg.value)
		}
		if _, inferred := param.Type.(*core.Meta); !inferred && e.voice != starred && arg.checkedAs != param {
			m.wellFormed(param.Type, e)
			arg.value = m.accept(arg, m.evalType(param.Type, e))
		}
		e = e.bind(&param.Binder, arg.value)
	}
	if taken < len(params) {
		return &closure{stamp: stamp(m.tick()), lambda: f.lambda, env: e, bound: f.bound + taken}
	}
	k.args = k.args[taken:]
	return m.run(f.lambda.Body, e, k)
}

// applyTerm applies a function that is known only as a term, and whose type asks for nothing.
func (m *machine) applyTerm(f *sym, arg argument) value {
	if index, ok := arg.value.(projection); ok {
		return m.project(f, nil, int(index))
	}
	if m.owes(arg.origin) {
		panic(diag.New(diag.Unsupported, arg.origin.call, "dm4f has lost track of which arguments this function accepts").
			Note("It has passed through a recursive function or a collection within an effect's own definitions.").
			Hint("give the value a type where it comes out of the effect"))
	}
	t := f.ty.blank
	return m.valueOf(m.Apply(f.term, m.termOfChecked(arg.value, t.args[0], arg.everywhere)), t.args[1])
}

// saturation is the number of args that bring a computation type to its `M`, or 0 if they are too few.
func saturation(shape core.Type, args []argument) int {
	for i, arg := range args {
		switch t := core.Shape(shape).(type) {
		case *core.Tuple:
			shape = t.Elems[arg.value.(projection)]
		case *core.Arrow:
			if t.Result.Kind == core.Monadic {
				return i + 1
			}
			shape = t.Result.Result
		default:
		}
	}
	return 0
}

func (m *machine) nativeOf(shape core.Type, run func(args []argument, g *goal) value) *native {
	return &native{stamp: stamp(m.tick()), shape: shape, run: run}
}

func (m *machine) applyNative(f *native, k context) value {
	args, n := joinArgs(f.got, k.args), 1
	if f.shape != nil {
		n = saturation(f.shape, args)
	}
	switch n {
	case 0:
		return &native{stamp: stamp(m.tick()), shape: f.shape, run: f.run, got: args}
	case len(args):
		if f.shape == nil {
			return f.run(args, k.goal)
		}
	}
	return m.proceed(f.run(args[:n], nil), context{args: args[n:], goal: k.goal})
}
