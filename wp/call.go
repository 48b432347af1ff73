package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// A call is an application that was left folded, at the type arguments that its caller gave.
type call struct {
	app      *smt.Term
	typeArgs []*ty
	// steps is the log of its definition, once it has been unfolded.
	steps    []*step
	unfolded bool
	// own is true for a call of the definition at hand.
	own bool
	// unknownWPs has, by position, the arguments that are best not read back from their terms.
	unknownWPs []value
}

func (m *machine) callAt(app *smt.Term, typeArgs []*ty) *call {
	for _, known := range m.calls[app] {
		if slices.EqualFunc(known.typeArgs, typeArgs, same) {
			return known
		}
	}
	c := &call{app: app, typeArgs: typeArgs}
	m.calls[app] = append(m.calls[app], c)
	return c
}

// definitionOf is the log that says what a call's value is.
func (m *machine) definitionOf(c *call) []*step {
	if !c.unfolded {
		c.unfolded = true
		c.steps = m.replay(nil, func() { m.unfoldCall(c, nil, true) })
	}
	return c.steps
}

// replay runs verified code apart from any path, for the facts that it leaves. Bound may be nil.
func (m *machine) replay(bound *binder, work func()) []*step {
	_, steps := m.scope(func() value {
		m.mode = mode{mute: true, exact: true, bound: bound}
		work()
		return nil
	})
	return steps
}

// unfoldCall assumes what is known of an application. If guard is set, nobody has vouched for the arguments:
// it is given each condition on them, and the signature is assumed as well.
func (m *machine) unfoldCall(folded *call, guard func(*smt.Term), equation bool) {
	app := folded.app
	c, args, signature := m.readCall(app, folded.typeArgs, guard)
	for i, w := range folded.unknownWPs {
		if w != nil {
			args[i].value = w
		}
	}
	t := m.functions[app.Symbol].result
	result := m.valueOf(app, t)
	if guard != nil {
		m.promise(signature, m.trust(result, signature.outcome))
	}
	if equation {
		m.unfounded = false
		outer := m.openUnfolding(c.def)
		body, agree := m.unfoldBody(c, args), m.True()
		if guard == nil && signature.outcome.holdsWP() {
			agree = m.agreeAsWPs(m.trust(result, signature.outcome), body, signature.outcome)
		}
		if t.delicate {
			body = m.valueOf(m.termOfChecked(body, t, m.takesAnything(signature.outcome)), t)
		}
		if m.unfoldings = outer; !m.unfounded {
			m.assume(m.And(m.equal(result, body, t), agree))
		}
	}
}

// readCall is the inverse of applicationTerm. Guard, which may be nil, is given each condition on the arguments.
func (m *machine) readCall(app *smt.Term, typeArgs []*ty, guard func(*smt.Term)) (*callee, []argument, *contract) {
	fn, terms := m.functions[app.Symbol], app.Args
	if fn.def.TypeSensitive {
		if terms = terms[len(fn.typeArgs):]; guard != nil {
			typeArgs = m.typesFrom(fn.typeArgs, app.Args)
		}
	}
	scope, types := m.root, m.root.bindTypes(fn.def.TypeParams, typeArgs)
	for i, v := range fn.def.Captured {
		scope = scope.bind(&v.Binder, m.valueOf(terms[i], m.evalType(v.Type, types)))
	}
	c := m.calleeOf(fn.def, typeArgs, scope)
	if terms = terms[len(fn.def.Captured):]; guard != nil && fn.def.Role == core.Nested {
		// A computation that it captures may have its type only where it runs.
		guard(m.And(m.defined(c), m.Bool(!slices.ContainsFunc(fn.def.Captured, holdsComputation))))
	}
	take := func(_ argument, domain *ty) argument {
		term := terms[0]
		if terms = terms[1:]; guard != nil {
			typed, exact := m.hasType(term, domain)
			guard(m.And(typed, m.Bool(exact)))
		}
		return argument{value: m.trust(m.valueOf(term, domain), domain)}
	}
	args, signature := slices.Clone(fn.shape), &contract{comp: core.Tot(nil), outcome: c.ty}
	for i := range c.arity {
		t := signature.outcome
		args[i] = take(args[i], t.args[0])
		args[i].checkedAs, signature.comp = t.arrow.Param, t.arrow.Result
		signature.outcome, signature.env = m.result(t, args[i].value)
	}
	if len(args) > c.arity {
		in := m.walkInputs(signature.outcome.base, args[c.arity:], take)
		copy(args[c.arity:], in.args)
		signature = m.contractAt(signature.outcome, in)
	}
	if guard != nil {
		guard(m.silently(m.BoolSort(), func() *smt.Term { return m.precondition(signature) }))
	}
	return c, args, signature
}

// defined says that a local recursive function has been verified with the values that it captures.
func (m *machine) defined(c *callee) *smt.Term {
	key := symbolKey{def: c.def, name: ".defined", at: m.blankOf(tupleKind, nil, c.typeArgs)}
	return m.App(m.symbol(key, m.bools, m.surroundingTypes(c)...), m.surroundings(c)...)
}
