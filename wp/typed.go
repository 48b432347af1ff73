package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// A typed function is called through its type: arguments are checked against it, and results are trusted by it.
type typed struct {
	stamp
	// ty is an arrow or a computation: what is left after got.
	ty *ty
	// The function behind the type is inner, or else callee.
	inner  value
	callee *callee
	// got are the arguments so far, which the function has not seen yet.
	got []argument
	// site is where a computation was called, and inputs are those that it has so far.
	site   *origin
	inputs []argument
}

func (f *typed) name() string {
	if f.callee != nil {
		return f.callee.def.Name
	}
	return ""
}

// behave calls the function behind the type.
func (m *machine) behave(f *typed, args []argument, result *ty, g *goal) (v value) {
	if m.nest(); f.callee != nil {
		v = m.invoke(f.callee, args, result, g)
	} else {
		v = m.apply(f.inner, context{args: args, goal: g})
	}
	m.nesting--
	return v
}

func (m *machine) applyTyped(function *typed, k context) value {
	f := *function
	f.got = append(make([]argument, 0, len(f.got)+len(k.args)), f.got...)
	for f.ty.kind == arrowKind && len(k.args) > 0 {
		t, arg := f.ty, k.args[0]
		k.args = k.args[1:]
		// DM code may also make a pure function, whose proof is free with its argument.
		if arg.origin == nil && isMonitored(arg.value) && (!isDM(function) || !core.IsComputation(t.arrow.Param.Type)) {
			m.handOver(arg.value)
		}
		x := m.accept(arg, t.args[0])
		if t.arrow.WP {
			return m.applyWP(&f, x, arg.origin, k.goal)
		}
		f.got = append(f.got, argument{value: x, checkedAs: t.checkedParam(), everywhere: m.takesAnything(t.args[0])})
		result, e := m.result(t, x)
		comp, saturated := t.arrow.Result, f.callee != nil && len(f.got) == f.callee.arity
		if comp.Effect == nil && (comp.HasContract() || result.kind != arrowKind || result.isBlank() || saturated) {
			return m.callPure(&f, &contract{comp: comp, env: e, outcome: result, callee: f.name()}, arg.origin, k)
		}
		f.ty, f.site = result, arg.origin
	}
	if f.ty.kind == computationKind {
		f.inputs = joinArgs(f.inputs, k.args)
		if n := f.ty.base.saturation(f.inputs); n > 0 {
			return m.proceed(m.callEffectful(&f, f.inputs[:n]), context{args: f.inputs[n:], goal: k.goal})
		}
	}
	waiting := f
	waiting.stamp = stamp(m.tick())
	return &waiting
}

func (m *machine) callPure(f *typed, c *contract, site *origin, k context) value {
	if c.comp.Kind == core.Lemma && !m.owes(site) {
		// Its use was in proving what is now known.
		return m.unitValue
	}
	m.demand(c, site)
	m.descend(f.callee, f.got, site)
	if c.comp.Kind == core.Lemma {
		m.cite(func() { m.promise(c, m.unitValue) })
		return m.unitValue
	}
	if t := c.outcome; !c.comp.HidesBody() && !t.open && !t.constrained && len(k.args) == 0 {
		return m.behave(f, f.got, t, k.goal)
	}
	result := m.trust(m.settle(m.behave(f, f.got, c.outcome, nil)), c.outcome)
	m.promise(c, result)
	return m.apply(result, k)
}

func (m *machine) callEffectful(f *typed, args []argument) value {
	site := f.site
	if given := siteOf(args); given != nil {
		site = given
	}
	in := m.acceptInputs(f.ty.base, args)
	c, all := m.contractAt(f.ty, in), joinArgs(f.got, in.args)
	c.callee = f.name()
	opaque := m.isOpaque(f)
	// A pure value shows its definition. An unknown one that takes a continuation has none worth showing.
	if c.comp.HidesBody() && !m.exact && (!f.ty.isRepr || opaque && c.runsLoudCode) {
		if m.inProgress(f.callee) {
			m.demand(c, site)
			m.descend(f.callee, all, site)
		} else if f.callee != nil && !slices.Contains(m.entry.hidden, f.callee.def) {
			m.entry.hidden = append(m.entry.hidden, f.callee.def)
		}
		return m.enact(c, site)
	}
	m.readings.asTerm = m.readings.asTerm || opaque || c.comp.HidesBody()
	m.demand(c, site)
	m.descend(f.callee, all, site)
	if c.runsLoudCode && c.comp.HidesBody() && (opaque || f.callee != nil || site == nil) {
		// The contract has just run the continuation wherever the function can.
		defer func(mute bool) { m.mute = mute }(m.mute)
		m.mute = true
	}
	outcome := m.behave(f, all, c.outcome, nil)
	informative := c.comp.HidesBody() && (opaque || !c.runsLoudCode)
	if informative || c.outcome.open || c.outcome.constrained && opaque {
		outcome = m.trust(m.settle(outcome), c.outcome)
	}
	if informative {
		m.promise(c, outcome)
	}
	return outcome
}

// isOpaque reports whether the function behind a type may be known only as a term.
func (m *machine) isOpaque(f *typed) bool {
	if f.callee != nil {
		return f.callee.def.Group != nil || !m.hasBody(f.callee.def)
	}
	switch inner := f.inner.(type) {
	case *typed:
		return m.isOpaque(inner)
	case *sym:
		return true
	default:
		return false
	}
}

// applyWP gives a WP its postcondition. One that is known only as a term is a pre/post pair.
func (m *machine) applyWP(f *typed, p value, site *origin, g *goal) value {
	outcome, given := f.ty.args[0].args[0], argument{value: p, everywhere: m.takesAnything(f.ty.args[0])}
	if f.callee != nil {
		at := func(p value, g *goal) value {
			return m.behave(f, append(slices.Clip(f.got), argument{value: p}), m.bools, g)
		}
		if m.descend(f.callee, append(slices.Clip(f.got), argument{value: p}), site); !m.isOpaque(f) || g == nil || g.post == nil {
			return at(p, g)
		}
		return m.byProbing(func(p value) value { return at(p, nil) }, outcome, p, g)
	}
	return m.cases(m.alternatives(m.settle(m.apply(f.inner, context{args: f.got}))), func(w value) value {
		unknown, ok := w.(*sym)
		isLambda := ok && unknown.term.Op == smt.OpLambda
		if isLambda && !given.everywhere && m.needsDomains() {
			return m.byProbing(func(p value) value { return m.call(w, p) }, outcome, p, g)
		}
		if !ok || isLambda {
			return m.apply(w, context{args: []argument{given}, goal: g})
		}
		pre := m.App(m.symbol(symbolKey{name: "pre", at: f.ty.blank}, m.bools, f.ty), unknown.term)
		return m.prePost(pre, func(r value) *smt.Term {
			post := m.symbol(symbolKey{name: "post", at: f.ty.blank}, m.bools, f.ty, outcome)
			if !slices.Contains(m.posts, post) {
				m.posts = append(m.posts, post)
			}
			return m.App(post, unknown.term, m.termOf(r, outcome))
		}, outcome, p, g)
	})
}
