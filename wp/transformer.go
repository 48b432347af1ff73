package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/dmff"
	"dm4f/smt"
)

// A transformer is the WP of a computation, as a value that specifications can apply.
type transformer struct {
	stamp
	of value
	// ty is the computation's type.
	ty *ty
	// Its modes are fixed when it is made, so that it is the same WP wherever it is used.
	exact, strict, inferred, declared bool
	got                               []argument
}

func (m *machine) transformerOf(computation value, t *ty) *transformer {
	return &transformer{stamp: stamp(m.tick()), of: computation, ty: t, exact: m.exact, strict: m.strict}
}

func (m *machine) applyTransformer(f *transformer, k context) value {
	args := joinArgs(f.got, k.args)
	n := f.ty.saturation(args)
	if n == 0 || n == len(args) {
		waiting := *f
		waiting.stamp, waiting.got = stamp(m.tick()), args
		return &waiting
	}
	p := args[n].value
	in := m.walkInputs(f.ty, args[:n], func(arg argument, domain *ty) argument {
		if domain.lazy {
			m.supposes = true
			return argument{value: m.describedBy(nil, arg.value, domain, m.anywhere(nil))}
		}
		return argument{value: arg.value}
	})
	g := k.goal
	asFormula := g == nil || m.mute
	// What a contract hides depends on what is unfolded. That may make a proof harder, but must not change a value.
	isValue := f.inferred && !f.declared && (asFormula || m.rough != nil)
	run := func() value {
		exact, strict := m.exact, m.strict
		m.exact, m.strict = f.exact || isValue, f.strict
		if isValue && in.areHigherOrder() {
			m.askTooMuch() // a continuation has one outcome for each argument, but its WP is taken anew at each call
		}
		outcome := m.settle(m.hold(f.of, in.args))
		m.exact, m.strict = exact, strict
		return outcome
	}
	if asFormula {
		return m.apply(scalar{m.weakest(run, p, f.inferred)}, context{goal: g})
	}
	returns := m.True()
	if m.supposes {
		// A WP that allows no outcome is met, and the rest of the path must not learn that it has one.
		returns = m.constant("returns", m.BoolSort())
	}
	return m.branch(returns, func() value {
		if p == g.post && f.exact == m.exact && f.strict == m.strict && !isValue {
			return m.hold(f.of, in.args)
		}
		g.skolemised = true
		return m.apply(p, context{args: quietly(run()), goal: g})
	}, isDone)
}

// weakest is the formula that says that run breaks no obligation, and that its outcome satisfies p.
func (m *machine) weakest(run func() value, p value, inferred bool) *smt.Term {
	holds, rough, inner := m.True(), false, &binder{outer: m.bound}
	_, steps := m.scope(func() value {
		m.mute, m.silent, m.bound, m.rough, m.inferring = false, false, inner, &rough, m.inferring || inferred
		if inferred && !m.stating {
			m.lambdas++ // nothing shows that recursion within it ends
		}
		outcome := run()
		holds = m.silently(m.BoolSort(), func() *smt.Term { return formula(m.call(p, outcome)) })
		return nil
	})
	q := m.newQuery(Level{Background: true}, func(*Obligation) bool { return true })
	// With its first demands outside the quantifier, the call of an unknown WP is the same term as that WP.
	enough := m.True()
	for ; len(steps) > 0 && steps[0].kind == assertStep; steps = steps[1:] {
		claim := steps[0].obligation.claim()
		if slices.ContainsFunc(inner.vars, func(v *smt.Term) bool { return m.Mentions(claim, v) }) {
			break
		}
		enough = m.And(enough, claim)
	}
	enough = m.And(enough, m.Forall(inner.vars, nil, q.condition(steps, holds)))
	if rough {
		// With more known, less might be asked. So the WP may hold where the formula does not.
		return m.Or(enough, m.someFunctionOf(m.BoolSort()))
	}
	return enough
}

// A continuation's WP can be read in two ways: by the contracts of what it calls, or exactly, as it is where it
// or any call in it becomes a term. Either reading will do. But where both occur, the first only implies the second.
type readings struct{ byContract, asTerm bool }

// readByContract notes that a call is known only by its contract.
func (m *machine) readByContract() {
	if m.readings.byContract = m.readings.byContract || m.rough != nil; m.options.mixesReadings {
		m.askTooMuch()
	}
}

// askTooMuch notes that what is being checked is sufficient, but may not be necessary.
func (m *machine) askTooMuch() {
	if m.rough != nil {
		*m.rough = true
	}
}

// unknownContinuation is any computation that the definition at hand may be given, as code and as its WP.
// The one is some function that the other allows.
func (m *machine) unknownContinuation(fn value, t, repr *ty, comp *core.Comp, o *origin) (run, wp value) {
	if !comp.HasContract() {
		return m.monitored(fn, t, o, receiving), m.transformerOf(fn, t)
	}
	wp = m.fresh(m.evalType(dmff.WPType(repr.arrow.Param.Type), repr.env), "k")
	site := o
	if !comp.HidesBody() {
		// Callers unfold the definition, and so meet the continuation's own precondition themselves.
		site = nil
	}
	return m.monitored(m.describedBy(fn, wp, t, site), t, o, receiving), wp
}

// describedBy is a computation of type t that has a WP. Its exact behaviour is that of fn, which may be nil.
func (m *machine) describedBy(fn, wp value, t *ty, site *origin) value {
	name := core.NewVar("k", m.entry.span, nil)
	comp := &core.Comp{WP: core.Ref(name.Span, name)}
	return m.nativeOf(t.coreShape(), func(args []argument, _ *goal) value {
		in := m.acceptInputs(t, args)
		c := m.contractAt(&ty{comp: comp, env: m.root.bind(&name.Binder, wp)}, in)
		if c.resumes = true; fn == nil || !m.exact {
			return m.enact(c, site)
		}
		m.demand(c, site)
		outcome := m.settle(m.hold(fn, in.args))
		m.promise(c, outcome)
		return outcome
	})
}

// coreShape is a DM type as it was written, which is enough to count its inputs.
func (t *ty) coreShape() core.Type {
	if t.kind == arrowKind {
		return t.arrow
	}
	parts := make([]core.Type, len(t.args))
	for i, part := range t.args {
		parts[i] = part.coreShape()
	}
	return &core.Tuple{Elems: parts}
}
