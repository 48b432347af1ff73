package wp

import (
	"slices"

	"dm4f/internal/diag"
	"dm4f/smt"
)

// branch runs yes where cond holds and no elsewhere, each once, and joins their values.
func (m *machine) branch(cond *smt.Term, yes, no func() value) value {
	return m.labelledBranch(cond, yes, no, nil, nil)
}

// labelledBranch is branch for the user's own code, with what a counterexample's path should say of each side.
func (m *machine) labelledBranch(cond *smt.Term, yes, no func() value, ifYes, ifNo *diag.Label) value {
	switch {
	case cond.IsTrue():
		return yes()
	case cond.IsFalse():
		return no()
	}
	if m.speculation != nil {
		m.speculation.branched(m)
	}
	a := m.arm(cond, yes, ifYes)
	b := m.arm(m.Not(cond), no, ifNo)
	switch {
	case a == nil && b == nil:
		m.deadEnd()
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return m.join(cond, a, b)
}

// arm runs one side of a branch. Calls to functions that are older than the branch stay held, as the other side may make them too.
func (m *machine) arm(cond *smt.Term, work func() value, taken *diag.Label) value {
	since := m.tick()
	v, steps := m.scope(func() value { return m.resume(work(), since) })
	if (len(steps) > 0 || taken != nil) && !m.silent {
		m.steps = append(m.steps, &step{kind: branchStep, term: cond, steps: steps, taken: taken})
	}
	return v
}

// cases runs work on each of the alternatives, under its guard.
func (m *machine) cases(alts []alt, work func(value) value) value {
	if len(alts) == 1 {
		return work(alts[0].value)
	}
	return m.branch(alts[0].guard, func() value { return work(alts[0].value) }, func() value { return m.cases(alts[1:], work) })
}

// oneOf is the value with the given alternatives, one of which is known to hold.
func oneOf(alts []alt) value {
	if len(alts) == 1 {
		return alts[0].value
	}
	return &union{alts: alts}
}

// hold puts off a tail call. A choice of functions is made at once, so that each can merge with its own calls.
func (m *machine) hold(fn value, args []argument) value {
	if choice, ok := fn.(*union); ok {
		return m.cases(choice.alts, func(fn value) value { return &held{fn: fn, args: args} })
	}
	return &held{fn: fn, args: args}
}

func (h *held) madeAt() int {
	if fn, ok := h.fn.(interface{ madeAt() int }); ok {
		return fn.madeAt()
	}
	return 0
}

// settle makes every call that v holds.
func (m *machine) settle(v value) value { return m.resume(v, 0) }

// resume makes the held calls to functions that were made since a time. The youngest goes first, since it may call the others.
func (m *machine) resume(v value, since int) value {
	for {
		switch current := v.(type) {
		case *held:
			if current.madeAt() < since {
				return v
			}
			v = m.apply(current.fn, context{args: current.args, saturating: true})
		case *union:
			next, youngest := -1, since-1
			for i, alt := range current.alts {
				if call, ok := alt.value.(*held); ok && call.madeAt() > youngest {
					next, youngest = i, call.madeAt()
				}
			}
			if next < 0 {
				return v
			}
			call, _ := current.alts[next].value.(*held)
			others := oneOf(slices.Delete(slices.Clone(current.alts), next, next+1))
			v = m.branch(current.alts[next].guard,
				func() value { return m.apply(call.fn, context{args: call.args, saturating: true}) },
				func() value { return others })
		default:
			return v
		}
	}
}
