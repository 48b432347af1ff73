package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// unfolding is the state of computing recursive functions whose arguments decide where they stop.
type unfolding struct {
	speculation *speculation
	// computed remembers the values of calls on ground arguments, as terms: a value's types hold only on its own path.
	computed map[*smt.Term]*smt.Term
	// endless lists the definitions that have been given up on.
	endless []*core.Def
	// exhausted is a definition whose call on ground arguments passed the limits.
	exhausted *core.Def
	// unfounded is set when an unfolding turns out to be one that must not be assumed, and withheld if one ever has.
	unfounded, withheld bool
	steering            map[*core.Def][]int
	// computedLate lists the groups for computesLate. While mayRestart, one that must stay folded is put in restartWithout.
	computedLate   []*core.Def
	mayRestart     bool
	restartWithout *core.Def
}

// A speculation is an attempt to compute a call. It is undone if it takes too long.
type speculation struct {
	fuelFloor int
	// symbolic is set once it has had to follow both sides of a branch.
	symbolic, abandoned bool
}

// branched charges for a branch that does not fold: a few are fine, but they do not end by themselves.
func (s *speculation) branched(m *machine) {
	const price = MaxClosedSteps / 1000
	s.symbolic, s.fuelFloor = true, s.fuelFloor+price
	m.checkLimits()
}

func (m *machine) abandonSpeculation() {
	m.speculation.abandoned = true
	panic("abandoned")
}

// recursive is the value of a call of a verified recursive function.
func (m *machine) recursive(c *callee, args []argument, result *ty) value {
	ground := !slices.ContainsFunc(args, func(arg argument) bool { return !m.isGround(arg.value) }) &&
		!slices.ContainsFunc(c.def.Captured, func(v *core.Var) bool { return !m.isGround(c.env.lookup(&v.Binder)) })
	if m.inPattern || slices.Contains(m.endless, c.def) {
		return m.named(c, args, result)
	}
	if !ground && !m.isSteered(c.def, args) && !m.isShortLoop(c, args) {
		return m.splitOrName(c, args, result)
	}
	if m.offDomain && !m.isPlainlyInDomain(c, args, result) {
		return m.named(c, args, result)
	}
	if result.delicate && !m.endsAnywhere(c.def) && recursesLate(c.def) && !m.computesLate(c.def) {
		return m.named(c, args, result)
	}
	compute := func() value { return m.computeCall(c, args, result, ground) }
	if m.speculation != nil {
		return compute()
	}
	if v := m.speculate(c.def, compute); v != nil {
		return v
	}
	return m.named(c, args, result)
}

// splitOrName takes a call into the sides of a small choice among constructors, where it can take a step.
func (m *machine) splitOrName(c *callee, args []argument, result *ty) value {
	const mostChoices = 8
	for _, i := range m.steeringParams(c.def) {
		v, ok := args[i].value.(*sym)
		if !ok || v.term.Op != smt.OpIte || result.delicate {
			continue
		}
		if budget := mostChoices; choosesConstructor(v.term, &budget) && budget >= 0 {
			side := func(term *smt.Term) func() value {
				return func() value {
					chosen := slices.Clone(args)
					chosen[i].value = &sym{term: term, ty: v.ty}
					return m.recursive(c, chosen, result)
				}
			}
			return m.branch(v.term.Args[0], side(v.term.Args[1]), side(v.term.Args[2]))
		}
	}
	return m.named(c, args, result)
}

// choosesConstructor reports whether a side of nested conditionals is a constructor. It takes their number from budget.
func choosesConstructor(t *smt.Term, budget *int) bool {
	if t.Op != smt.OpIte {
		return t.Op == smt.OpConstruct
	}
	if *budget--; *budget < 0 {
		return false
	}
	yes, no := choosesConstructor(t.Args[1], budget), choosesConstructor(t.Args[2], budget)
	return yes || no
}

func (m *machine) speculate(def *core.Def, compute func() value) value {
	s, undo := &speculation{fuelFloor: m.fuel - MaxClosedSteps}, m.checkpoint()
	m.speculation = s
	defer func() {
		if m.speculation = nil; s.abandoned {
			_ = recover()
			undo()
			m.endless = append(m.endless, def)
			if !s.symbolic && !m.unfounded {
				m.exhausted = def
			}
		}
	}()
	return compute()
}

func (m *machine) computeCall(c *callee, args []argument, result *ty, ground bool) value {
	if m.inlined > MaxClosedDepth {
		m.abandonSpeculation()
	}
	plain := !result.delicate && len(c.def.Captured) == 0 &&
		!slices.ContainsFunc(m.function(c, args, result).params, func(t *ty) bool { return t != nil && t.delicate })
	if !ground || !plain {
		v := m.unfoldBody(c, args)
		monitored := func(arg argument) bool { return isMonitored(arg.value) }
		if !m.silent && m.isWatched(c.def) && !result.delicate && !slices.ContainsFunc(args, monitored) {
			// A pattern may be waiting for this very call. But as a term, a computation would owe more than its runs need.
			m.assume(m.equal(m.valueOf(m.applicationTerm(c, args, result), result), v, result.blank))
		}
		return v
	}
	app := m.applicationTerm(c, args, result)
	if term := m.computed[app]; term != nil {
		return m.valueOf(term, result)
	}
	v := m.unfoldBody(c, args)
	if m.isGround(v) {
		if m.computed == nil {
			m.computed = map[*smt.Term]*smt.Term{}
		}
		m.computed[app] = m.termOf(v, result)
	}
	return v
}

// unfoldBody is the value of a recursive function's body.
func (m *machine) unfoldBody(c *callee, args []argument) value {
	outer := m.openUnfolding(c.def)
	v := m.settle(m.inline(c, args, nil))
	m.unfoldings = outer
	return v
}

// openUnfolding notes that the body of def is being evaluated, and gives the unfoldings that were open before.
func (m *machine) openUnfolding(def *core.Def) (outer *openUnfolding) {
	outer = m.unfoldings
	for _, group := range m.groupsAround(def) {
		if !m.isOpen(group) {
			m.unfoldings = &openUnfolding{group: group, lambdas: m.lambdas, outer: m.unfoldings}
		}
	}
	return outer
}
