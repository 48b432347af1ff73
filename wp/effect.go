package wp

import (
	"dm4f/core"
	"dm4f/internal/diag"
)

// A memberKey is an effect's return or bind at some result types.
type memberKey struct {
	def  *core.Def
	a, b *ty
}

// member is an effect's starred return or bind. Result types are blank: those two only pass results along.
func (m *machine) member(def *core.Def, effect *core.Instance, e *env, a, b *ty) value {
	key := memberKey{def, a, b}
	if v := m.members[key]; v != nil {
		return v
	}
	typeArgs := append(m.evalTypes(effect.Args, e.in(guessed)), a, b)
	v := m.starred(def.Starred, typeArgs)
	if len(effect.Args) == 0 {
		m.members[key] = v
	}
	return v
}

func (m *machine) starred(def *core.Def, typeArgs []*ty) value {
	return m.eval(def.Body, m.root.in(starred).bindTypes(def.TypeParams, typeArgs))
}

// recursiveComputation is a recursive function of DM, which runs as the pure function that it was verified as.
// A call that stays folded makes a term of each computation that it can reach, so each is put behind a monitor.
func (m *machine) recursiveComputation(def *core.Def, typeArgs []*ty, e *env) value {
	scope := e.in(vetted)
	for _, v := range def.Captured {
		if holdsComputation(v) {
			// Its refinements may be only a guess.
			scope = scope.bind(&v.Binder, m.monitored(e.lookup(&v.Binder), m.evalTypeAs(core.Erase(v.Type), e, true), nil, guarding))
		}
	}
	c := m.calleeOf(def.Source, typeArgs, scope)
	if !core.IsComputation(def.Type) {
		return m.definedBy(c)
	}
	return m.monitored(m.definedBy(c), m.evalTypeAs(def.Type, c.env, true), nil, acting)
}

func (m *machine) applyReturn(t *core.Return, e *env, k context) value {
	x := m.eval(t.X, e)
	k.args = append(append(make([]argument, 0, 1+len(k.args)), argument{value: x}), k.args...)
	return m.apply(m.member(t.Effect.Effect.Return, t.Effect, e, m.evalType(t.Result, e).blank, nil), k)
}

func (m *machine) applyBind(t *core.Bind, e *env, k context) value {
	first, rest := m.suspend(t.First, e, t.Effect, t.Var.Type), &continuation{stamp: stamp(m.tick()), bind: t, env: e}
	if bind := t.Effect.Effect.Bind; bind.Starred.Recurses {
		// Results come back out of a folded call, of which only the type is known. So it is called as an action is.
		typeArgs := m.evalTypes(t.Effect.With(t.Var.Type, t.Result), e.in(guessed))
		parts := []argument{{value: first, origin: blame(e, t.First.At())}, {value: rest, origin: blame(e, core.Last(t.Rest).At())}}
		k.args = joinArgs(parts, k.args)
		return m.apply(m.action(bind, typeArgs), k)
	}
	k.args = append(append(make([]argument, 0, 2+len(k.args)), argument{value: first}, argument{value: rest}), k.args...)
	return m.apply(m.member(t.Effect.Effect.Bind, t.Effect, e, m.evalType(t.Var.Type, e).blank, m.evalType(t.Result, e).blank), k)
}

func (m *machine) suspend(body core.Term, e *env, effect *core.Instance, result core.Type) *suspended {
	return &suspended{stamp: stamp(m.tick()), body: body, env: e, effect: effect, result: result}
}

// reprOf is the type of a computation, but for its result, which is only a guess until it is checked.
// The effect's arguments are a guess too: they may be written in code that no input reaches.
func (m *machine) reprOf(f *suspended) *ty {
	return m.repr(f.effect, m.evalType(f.result, f.env).blank, f.env.in(guessed))
}

func (m *machine) applySuspended(f *suspended, k context) value {
	args := joinArgs(f.got, k.args)
	n := saturation(f.effect.Effect.Repr, args)
	if n == 0 {
		waiting := *f
		waiting.stamp, waiting.got = stamp(m.tick()), args
		return &waiting
	}
	inputs := args[:n]
	if siteOf(inputs) != nil {
		inputs = m.acceptInputs(m.reprOf(f), inputs).args
	}
	if n == len(args) && k.goal == nil {
		return m.run(f.body, m.entering(f.env), context{args: inputs, saturating: true})
	}
	return m.proceed(m.run(f.body, m.entering(f.env), context{args: inputs, saturating: true}), context{args: args[n:], goal: k.goal})
}

// siteOf is the origin of the last argument that loud code gave, or nil.
func siteOf(args []argument) *origin {
	for i := len(args) - 1; i >= 0; i-- {
		if args[i].origin != nil {
			return args[i].origin
		}
	}
	return nil
}

// effectValue is the value of a term that turns one view of a computation into another.
func (m *machine) effectValue(term core.Term, e *env) value {
	switch t := term.(type) {
	case *core.Lift:
		typeArgs := m.evalTypes(t.By.TypeArgs, e.in(guessed))
		typeArgs[len(typeArgs)-1] = typeArgs[len(typeArgs)-1].blank
		return m.apply(m.action(t.By.Def, typeArgs), context{args: quietly(m.eval(t.X, e))})
	case *core.Reflect:
		v := m.eval(t.X, e)
		m.wellFormed(t.Result, e)
		m.allWellFormed(t.Effect.Args, e)
		return m.accept(argument{value: v, origin: blame(e, t.X.At())}, m.repr(t.Effect, m.evalType(t.Result, e), e))
	case *core.Reify:
		return m.reify(m.suspend(t.X.Body, e, t.X.Effect, t.X.Result))
	case *core.WPOf:
		computation := m.suspend(t.X.Body, e, t.X.Effect, t.X.Result)
		wp := m.transformerOf(computation, m.reprOf(computation))
		wp.exact, wp.strict, wp.inferred, wp.declared = false, wp.strict || e.voice != loud, true, t.Declared
		return wp
	default:
	}
	panic("unknown term")
}

func (m *machine) reify(computation *suspended) value {
	return m.nativeOf(computation.effect.Effect.Repr, func(args []argument, _ *goal) value {
		inputs, exact := m.acceptInputs(m.reprOf(computation), args), m.exact
		m.exact = true
		outcome := m.settle(m.apply(computation, context{args: inputs.args}))
		if m.exact = exact; inputs.outcome.delicate {
			// The effect's own code may have made functions, which loud code must call within their types.
			return m.trust(outcome, inputs.outcome)
		}
		return outcome
	})
}

// ensure is the value of a term with a written contract, which it must meet where it runs.
func (m *machine) ensure(t *core.Ensure, e *env) value {
	site := blame(e, t.Span)
	meet := func(c *contract, run func() value) value {
		m.demand(c, site)
		outcome := m.settle(run())
		if site := m.answerable(c, site); m.owes(site) {
			outcome = m.fulfil(c, outcome, site, Obligation{Code: diag.Postcondition, Span: t.Span})
		} else if outcome = m.trust(outcome, c.outcome); c.runsLoudCode {
			return outcome // it was proved of another continuation's WP than this one
		}
		m.promise(c, outcome)
		return outcome
	}
	m.wellFormedComp(t.Comp, e)
	if t.Comp.Effect == nil {
		c := &contract{comp: t.Comp, env: e.hushed(), outcome: m.evalType(t.Comp.Result, e)}
		return meet(c, func() value { return m.eval(t.X, e) })
	}
	declared := m.computation(t.Comp, e.hushed())
	computation := m.accept(argument{value: m.eval(t.X, e), origin: site}, declared.base)
	if !t.Comp.HasContract() {
		return computation
	}
	return m.nativeOf(t.Comp.Effect.Effect.Repr, func(args []argument, _ *goal) value {
		inputs := m.acceptInputs(declared.base, args)
		return meet(m.contractAt(declared, inputs), func() value { return m.apply(computation, context{args: inputs.args}) })
	})
}
