package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/dmff"
)

// wellFormed raises the obligations of the specifications in a type that loud code wrote.
// They are evaluated quietly from then on.
func (m *machine) wellFormed(t core.Type, e *env) {
	if e.voice != loud || m.mute {
		return
	}
	switch t := t.(type) {
	case core.Base, *core.TypeVar, *core.Meta:
	case *core.Alias:
		if len(t.Args)+len(t.Values) > 0 {
			m.wellFormed(t.Expansion, e)
		}
	case *core.Tuple:
		m.allWellFormed(t.Elems, e)
	case *core.Named:
		m.allWellFormed(t.Args, e)
	case *core.Refined:
		m.forAnyValue(t.Var, e, func(e *env) { m.eval(t.Prop, e) })
	case *core.Arrow:
		if hasSpecs(t) {
			m.forAnyValue(t.Param, e, func(e *env) { m.wellFormedComp(t.Result, e) })
		}
	case *core.Repr:
		m.wellFormedComp(t.Comp, e)
	}
}

func (m *machine) allWellFormed(types []core.Type, e *env) {
	for _, t := range types {
		m.wellFormed(t, e)
	}
}

// hasSpecs reports whether there is any term in a type.
func hasSpecs(t core.Type) (found bool) {
	switch t := t.(type) {
	case core.Base, *core.TypeVar, *core.Meta:
	case *core.Arrow:
		comp := t.Result
		if comp.Effect != nil {
			found = hasSpecs(&core.Tuple{Elems: comp.Effect.Args})
		}
		return found || comp.HasContract() || hasSpecs(t.Param.Type) || hasSpecs(comp.Result)
	default:
		core.Inspector{Term: func(core.Term) { found = true }}.VisitType(t)
	}
	return found
}

func (m *machine) forAnyValue(v *core.Var, e *env, work func(*env)) {
	m.wellFormed(v.Type, e)
	m.side(func() {
		t := m.evalType(v.Type, e)
		x := m.fresh(t, v.Name)
		defer m.withInput(v.Name, x, t)()
		work(e.bind(&v.Binder, x))
	})
}

// withInput shows an unknown in the counterexamples of obligations, until the function that it gives is called.
func (m *machine) withInput(name string, x value, t *ty) (restore func()) {
	outer := m.entry
	if !outer.inSignature {
		return func() {}
	}
	inner := *outer
	inner.inputs = slices.Concat(outer.inputs, []input{{name, x, t}})
	m.entry = &inner
	return func() { m.entry = outer }
}

func (m *machine) wellFormedComp(comp *core.Comp, e *env) {
	if e.voice != loud || m.mute {
		return
	}
	if m.wellFormed(comp.Result, e); comp.Effect != nil {
		m.allWellFormed(comp.Effect.Args, e)
	}
	switch {
	case comp.WP != nil:
		want := dmff.PureWP(comp.Result)
		if comp.Effect != nil {
			want = dmff.WPType(comp.Value())
		}
		m.side(func() { m.check(m.eval(comp.WP, e), m.evalType(want, e), blame(e, comp.WP.At())) })
	case !comp.HasContract():
	case comp.Effect == nil:
		m.side(func() { m.wellFormedClauses(&contract{comp: comp, env: e, outcome: m.evalType(comp.Result, e)}) })
	default:
		m.side(func() {
			m.eachRun(m.computation(comp, e.hushed()), nil, func(c *contract, _ []argument) {
				c.env = e
				m.wellFormedClauses(c)
			}, nil)
		})
	}
}

// wellFormedClauses evaluates a `requires`, and an `ensures` given that.
func (m *machine) wellFormedClauses(c *contract) {
	loudly := func(clause core.Term, args []argument) []argument {
		marked := make([]argument, len(args))
		for i, arg := range args {
			marked[i] = argument{value: arg.value, origin: blame(c.env, clause.At())}
		}
		return marked
	}
	if clause := c.comp.Requires; clause != nil {
		m.assume(m.specify(clause, c.env, loudly(clause, c.inputs)))
	}
	if clause := c.comp.Ensures; clause != nil {
		m.specify(clause, c.env, loudly(clause, c.with(m.fresh(c.outcome, "r"))))
	}
}
