package wp

import (
	"slices"

	"dm4f/smt"
)

// Both sides of a branch may call one continuation. To run it on each would double the rest of the
// program, so such a call is held until the sides join, and the two calls then merge into one.

type (
	// A held call has not been made yet. It stands only in tail position.
	held struct {
		fn   value
		args []argument
		// sequel is nil for a tail call.
		sequel *sequel
		// left is the start of the outermost branch that it has come out of, or 0.
		left int
	}

	// A sequel is what waits for the result of a held call.
	sequel struct {
		// when is the condition under which the call is made. Elsewhere, run is given skipped.
		when *smt.Term
		run  func(result value) value
	}

	// skipped stands for the result of a call that is not made.
	skipped struct{}

	// A choice is one of two computations that merged calls were given. Unlike a union it has an
	// age, so that its own calls can be held.
	choice struct {
		stamp
		cond    *smt.Term
		yes, no value
		sides   *period
	}

	// A period is a stretch of time within a branch. What is made in it belongs to one side alone.
	period struct {
		from, to int
		earlier  *period
	}
)

// hold puts off a tail call. A union of functions is split at once, so that each can merge with its own calls.
func (m *machine) hold(fn value, args []argument) value {
	if several, ok := fn.(*union); ok {
		return m.cases(several.alts, func(fn value) value { return &held{fn: fn, args: args} })
	}
	return &held{fn: fn, args: args}
}

func (h *held) madeAt() int {
	if fn, ok := h.fn.(interface{ madeAt() int }); ok {
		return fn.madeAt()
	}
	return 0
}

// when is the condition under which a held call is made.
func (m *machine) when(call *held) *smt.Term {
	if call.sequel == nil {
		return m.True()
	}
	return call.sequel.when
}

// leave notes that the calls which v holds come out of a branch that began at a time.
func (m *machine) leave(v value, since int) {
	switch v := v.(type) {
	case *held:
		if v.left == 0 || since < v.left {
			v.left = since
		}
	case *union:
		for _, alt := range v.alts {
			m.leave(alt.value, since)
		}
	default:
	}
}

// mergeCalls is the one call that is a where cond holds, and b elsewhere.
func (m *machine) mergeCalls(cond *smt.Term, a, b *held) *held {
	sides := &period{from: min(a.left, b.left), to: m.clock}
	merged := &held{fn: a.fn, args: make([]argument, len(a.args)), left: sides.from}
	for i, arg := range a.args {
		if merged.args[i].origin = arg.origin; arg.origin == nil {
			merged.args[i].origin = b.args[i].origin
		}
		if x, y := arg.value, b.args[i].value; x != y && isComputation(x) && isComputation(y) {
			merged.args[i].value = &choice{stamp: stamp(m.tick()), cond: cond, yes: x, no: y, sides: sides}
		} else {
			merged.args[i].value = m.join(cond, x, y)
		}
	}
	if a.sequel != nil || b.sequel != nil {
		merged.sequel = &sequel{when: m.Ite(cond, m.when(a), m.when(b)), run: func(result value) value {
			return m.branchAgain(cond, sides, func() value { return m.carryOn(a, result) }, func() value { return m.carryOn(b, result) })
		}}
	}
	return merged
}

// branchAgain goes back into the sides of a branch that has joined.
func (m *machine) branchAgain(cond *smt.Term, sides *period, yes, no func() value) value {
	return m.branch(cond, func() value { return m.revisit(sides, yes) }, func() value { return m.revisit(sides, no) })
}

// revisit runs work that was put off in a period. Calls to what was made then could never merge, so they are due.
func (m *machine) revisit(then *period, work func() value) value {
	outer := m.revisited
	m.revisited = then
	v := m.resume(work(), m.isDue)
	m.revisited = outer
	return v
}

// isDue reports whether a call need not be held, as no other side of the open branch can make it too.
func (m *machine) isDue(call *held) bool {
	madeAt := call.madeAt()
	for p := m.revisited; p != nil; p = p.earlier {
		if p.from <= madeAt && madeAt <= p.to {
			return true
		}
	}
	return madeAt >= m.branchedAt
}

func anyCall(*held) bool { return true }

// isComputation reports whether v is a function that an effect's own code has made or been given.
func isComputation(v value) bool {
	switch v := v.(type) {
	case *closure:
		return v.env.voice == starred
	case *monitor, *choice:
		return true
	default:
		return false
	}
}

func (m *machine) applyChoice(f *choice, k context) value {
	side := func(fn value) func() value {
		if k.saturating && k.goal == nil {
			return func() value { return m.hold(fn, k.args) }
		}
		return func() value { return m.apply(fn, k) }
	}
	return m.branchAgain(f.cond, f.sides, side(f.yes), side(f.no))
}

// release makes a held call.
func (m *machine) release(call *held) value {
	run := func() value { return m.apply(call.fn, context{args: call.args, saturating: true}) }
	if call.sequel == nil {
		return run()
	}
	result := m.branch(call.sequel.when, run, func() value { return skipped{} })
	return m.after(result, func(result value) value { return m.carryOn(call, result) })
}

// carryOn does what waited for the result of a call.
func (m *machine) carryOn(call *held, result value) value {
	if m.when(call).IsTrue() {
		// It has merged with a call that may be skipped, but is not skipped on this path.
		made := slices.DeleteFunc(slices.Clone(m.alternatives(result)), func(a alt) bool { return a.value == skipped{} })
		if len(made) == 0 {
			m.deadEnd()
		}
		result = oneOf(made)
	}
	if call.sequel == nil {
		return result
	}
	return call.sequel.run(result)
}

// after gives the result of a computation to rest: now, or once a call that it still holds is made.
func (m *machine) after(v value, rest func(value) value) value {
	if v = m.resume(v, m.isDue); holdsCalls(v) {
		return m.postpone(v, rest)
	}
	return rest(v)
}

// postpone makes rest the sequel of the youngest call that v holds.
func (m *machine) postpone(v value, rest func(value) value) value {
	guard, call, others := takeYoungest(m.alternatives(v), anyCall)
	now := &period{from: m.branchedAt, to: m.clock, earlier: m.revisited}
	run := func(result value) value {
		first := m.branch(guard, func() value { return m.carryOn(call, result) }, func() value { return oneOf(others) })
		return m.revisit(now, func() value { return m.after(first, rest) })
	}
	return &held{fn: call.fn, args: call.args, left: call.left, sequel: &sequel{when: m.And(guard, m.when(call)), run: run}}
}

func holdsCalls(v value) bool {
	if u, ok := v.(*union); ok {
		return slices.ContainsFunc(u.alts, func(a alt) bool { return holdsCalls(a.value) })
	}
	_, ok := v.(*held)
	return ok
}

// takeYoungest takes out the due call to the youngest function, since that may call the others. It is nil if none is due.
func takeYoungest(alts []alt, isDue func(*held) bool) (guard *smt.Term, call *held, others []alt) {
	next := -1
	for i, alt := range alts {
		if candidate, ok := alt.value.(*held); ok && isDue(candidate) && (call == nil || candidate.madeAt() > call.madeAt()) {
			next, call = i, candidate
		}
	}
	if call == nil {
		return nil, nil, alts
	}
	return alts[next].guard, call, slices.Delete(slices.Clone(alts), next, next+1)
}

// settle makes every call that v holds.
func (m *machine) settle(v value) value { return m.resume(v, anyCall) }

// resume makes the calls that v holds, for as long as one is due.
func (m *machine) resume(v value, isDue func(*held) bool) value {
	for {
		switch current := v.(type) {
		case *held:
			if !isDue(current) {
				return v
			}
			v = m.release(current)
		case *union:
			guard, call, others := takeYoungest(current.alts, isDue)
			if call == nil {
				return v
			}
			v = m.branch(guard, func() value { return m.release(call) }, func() value { return oneOf(others) })
		default:
			return v
		}
	}
}
