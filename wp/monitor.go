package wp

import (
	"cmp"
	"slices"

	"dm4f/core"
)

// A monitor stands between a computation and DM code, and checks the types of what passes when the
// computation runs. So a lambda that is given to an action owes only what its runs need.
type monitor struct {
	stamp
	inner value
	ty    *ty
	// origin is where loud code gave the computation, which must then be shown to have the type.
	// If it is nil, the computation is known to have it.
	origin *origin
	role   monitorRole
	got    []argument
	// whole is the monitor before it got those, or nil if it has none.
	whole *monitor
}

type monitorRole uint8

const (
	// guarding is for a computation that goes to DM code.
	guarding monitorRole = iota
	// acting is for an action, which is DM code.
	acting
	// receiving is for a continuation of the definition at hand: what it is given must be checked, not trusted.
	receiving
)

// monitored wraps a computation, or each part of a pair of them.
func (m *machine) monitored(v value, t *ty, o *origin, role monitorRole) value {
	return &monitor{stamp: stamp(m.tick()), inner: v, ty: t, origin: o, role: role}
}

// isMonitored reports whether v may be a computation that is checked only where it runs.
func isMonitored(v value) bool {
	switch f := v.(type) {
	case *typed:
		return isMonitored(f.inner)
	case *union:
		return slices.ContainsFunc(f.alts, func(a alt) bool { return isMonitored(a.value) })
	case *monitor, *choice:
		return true
	default:
		return false
	}
}

func (f *monitor) beforeArguments() *monitor { return cmp.Or(f.whole, f) }

// isBare reports whether f guards a computation at a type that says nothing of values.
func (f *monitor) isBare() bool { return f.role == guarding && len(f.got) == 0 && f.ty.isBare() }

// saturation is the number of args that bring a DM type to its `M`, or 0 if they are too few.
func (t *ty) saturation(args []argument) int {
	for i, arg := range args {
		switch {
		case t.kind == tupleKind:
			t = t.args[arg.value.(projection)]
		case t.arrow.Result.Kind == core.Monadic:
			return i + 1
		default:
			t = t.args[1]
		}
	}
	return 0
}

// isBare reports whether a DM type says nothing of the values that pass through it.
func (t *ty) isBare() bool {
	if !t.lazy {
		return !t.open && !t.constrained && !t.delicate
	}
	return !slices.ContainsFunc(t.args, func(part *ty) bool { return !part.isBare() })
}

// inputs are the arguments that bring a computation to its `M`.
type inputs struct {
	args []argument
	// types has the type of each argument, or nil for a projection.
	types   []*ty
	outcome *ty
}

func (in inputs) areHigherOrder() bool {
	return slices.ContainsFunc(in.types, func(t *ty) bool { return t != nil && t.lazy })
}

// bringCode reports whether one of the inputs is a computation that may owe something: any but a term that was first watched since a time.
func (in inputs) bringCode(since int) bool {
	for i, arg := range in.args {
		v := arg.value
		for f, ok := v.(*monitor); ok && f.whole == nil && f.madeAt() >= since; f, ok = v.(*monitor) {
			v = f.inner
		}
		if _, isTerm := v.(*sym); !isTerm && in.types[i] != nil && in.types[i].lazy {
			return true
		}
	}
	return false
}

// walkInputs follows a DM type along args, each of which becomes what take gives for it.
func (m *machine) walkInputs(t *ty, args []argument, take func(arg argument, domain *ty) argument) inputs {
	in := inputs{args: make([]argument, len(args)), types: make([]*ty, len(args))}
	for i, arg := range args {
		if index, ok := arg.value.(projection); ok {
			in.args[i], t = argument{value: index}, t.args[index]
			continue
		}
		in.args[i], in.types[i] = take(arg, t.args[0]), t.args[0]
		if !t.args[1].scoped || t.arrow.Param.Name == "_" {
			t = t.args[1]
		} else {
			t, _ = m.result(t, in.args[i].value)
		}
	}
	in.outcome = t
	return in
}

// acceptInputs checks the inputs that loud code gave. Others come from the effect's own code, and have their types.
func (m *machine) acceptInputs(repr *ty, args []argument) inputs {
	return m.walkInputs(repr, args, func(arg argument, domain *ty) argument {
		if arg.origin == nil && !domain.delicate {
			return arg
		}
		return argument{value: m.accept(arg, domain)}
	})
}

func (m *machine) applyMonitor(f *monitor, k context) value {
	args := joinArgs(f.got, k.args)
	whole := f.beforeArguments()
	if m.leaks(whole) {
		m.leaked, m.readings.asTerm = append(m.leaked, whole), true
	}
	n := f.ty.saturation(args)
	if n == 0 {
		// These are used at once, though the rest may never come.
		if f.role == acting {
			args = m.admit(f, args).args
		} else if m.owes(cmp.Or(f.origin, siteOf(args))) {
			m.side(func() { m.apply(f.inner, context{args: m.admit(f, args).args}) })
		}
		waiting := *f
		waiting.stamp, waiting.got, waiting.whole = stamp(m.tick()), args, whole
		return &waiting
	}
	in := m.admit(f, args[:n])
	result := m.hold(f.inner, in.args)
	if m.silent && slices.Contains(m.leaked, whole) && !in.bringCode(m.silentSince) {
		// Checking f will check all that it runs, and at better types.
		since := m.silentSince
		m.silentSince = 0
		result = m.settle(result)
		m.silentSince = since
	}
	if checks := f.role == guarding && f.origin != nil && in.outcome.open; checks || in.outcome.delicate {
		outcome := argument{value: m.settle(result)}
		if checks {
			outcome.origin = f.origin
		}
		result = m.accept(outcome, in.outcome)
	} else if f.role == acting {
		// An action is as old as can be, but its calls must not wait to merge: their arguments say what they do.
		result = m.apply(f.inner, context{args: in.args, saturating: true})
	}
	return m.proceed(result, context{args: args[n:], goal: k.goal})
}

// admit is the arguments as the computation behind a monitor gets them.
func (m *machine) admit(f *monitor, args []argument) inputs {
	if f.role == acting {
		return m.acceptInputs(f.ty, args)
	}
	return m.walkInputs(f.ty, args, func(arg argument, domain *ty) argument {
		if f.role == guarding {
			arg.value = m.accept(arg, domain)
		}
		return argument{value: arg.value, origin: f.origin}
	})
}

// leaks reports whether a computation that may owe something is being run with nothing checked.
func (m *machine) leaks(f *monitor) bool {
	return m.silent && f.role != acting && f.madeAt() < m.silentSince && !slices.Contains(m.leaked, f)
}

// checkLeaked checks the computations that have just become part of a term. Whatever gets that term may run them on anything.
func (m *machine) checkLeaked(from int) {
	if len(m.leaked) == from {
		return
	}
	leaked := slices.Clone(m.leaked[from:])
	m.leaked = m.leaked[:from]
	for _, f := range leaked {
		if !m.mute {
			m.checkOnAnyInput(f)
		}
	}
}

func (m *machine) checkOnAnyInput(f *monitor) {
	m.askTooMuch()
	m.checkFunction(f, f.ty, m.anywhere(f.origin), nil)
}

// anywhere is o, or else the definition at hand.
func (m *machine) anywhere(o *origin) *origin {
	if o == nil {
		return &origin{at: m.entry.span, call: m.entry.span}
	}
	return o
}
