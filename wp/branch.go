package wp

import (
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
	v, steps := m.scope(func() value {
		m.branchedAt, m.revisited = since, nil
		return m.resume(work(), m.isDue)
	})
	m.leave(v, since)
	if (len(steps) > 0 || taken != nil) && !m.silent {
		m.steps = append(m.steps, &step{kind: branchStep, term: cond, steps: steps, taken: taken})
	}
	return v
}

// cases runs work on each of the alternatives, under its guard.
func (m *machine) cases(alts []alt, work func(value) value) value {
	switch len(alts) {
	case 0:
		m.deadEnd()
	case 1:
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
