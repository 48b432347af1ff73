package wp

import (
	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/smt"
)

// A contract is a computation type at the arguments of one call.
type contract struct {
	comp *core.Comp
	env  *env
	// inputs are the effect's, as specifications see them: a continuation is its WP.
	inputs  []argument
	outcome *ty
	// callee names the function, for messages. If resumes, it is a continuation.
	callee  string
	resumes bool
	// runsLoudCode is true if the contract can run a continuation, whose obligations are owed whoever calls.
	runsLoudCode bool
	// unsure is set if the precondition is not known to hold of the inputs as they are seen here.
	unsure bool
}

// contractAt is the contract of a computation at its inputs.
func (m *machine) contractAt(t *ty, in inputs) *contract {
	c := &contract{comp: t.comp, env: t.env, inputs: in.args, outcome: in.outcome, runsLoudCode: in.areHigherOrder()}
	if c.runsLoudCode {
		c.inputs = make([]argument, len(in.args))
		for i, arg := range in.args {
			if c.inputs[i] = arg; in.types[i] != nil && in.types[i].lazy {
				c.inputs[i].value = m.transformerOf(arg.value, in.types[i])
			}
		}
	}
	return c
}

func (c *contract) with(last value) []argument { return joinArgs(c.inputs, quietly(last)) }

// precondition is what must hold before the call.
func (m *machine) precondition(c *contract) *smt.Term {
	switch {
	case c.comp.WP != nil:
		return m.specify(c.comp.WP, c.env, c.with(m.anything()))
	case c.comp.Requires != nil:
		return m.specify(c.comp.Requires, c.env, c.inputs)
	}
	return m.True()
}

// allows is what is known of an outcome after the call.
func (m *machine) allows(c *contract, outcome value) *smt.Term {
	switch {
	case c.comp.WP != nil:
		return m.Not(m.specify(c.comp.WP, c.env, c.with(m.anythingBut(outcome, c.outcome))))
	case c.comp.Ensures != nil:
		return m.specify(c.comp.Ensures, c.env, c.with(outcome))
	}
	return m.True()
}

// promise assumes what the contract says of an outcome.
func (m *machine) promise(c *contract, outcome value) {
	allowed := func() *smt.Term { return m.allows(c, outcome) }
	switch {
	case m.silent:
	case c.unsure && c.comp.WP == nil:
		m.state(func() *smt.Term { return m.whenever(m.precondition(c), allowed) })
	default:
		m.state(allowed)
	}
}

// state assumes a part of a contract.
func (m *machine) state(part func() *smt.Term) {
	outer := m.stating
	m.stating = true
	fact := part()
	m.stating = outer
	m.assume(fact)
}

// answerable is who owes a contract that code at a site uses. If it can run a continuation, someone always does.
func (m *machine) answerable(c *contract, site *origin) *origin {
	if c.runsLoudCode {
		return m.anywhere(site)
	}
	return site
}

func (m *machine) callGoal(c *contract, site *origin) *goal {
	if site = m.answerable(c, site); !m.owes(site) {
		return newGoal(Obligation{}, false)
	}
	return newGoal(Obligation{Code: diag.Precondition, Span: site.call, Subject: c.callee, resumes: c.resumes}, true)
}

// demand raises the obligations for the precondition of a call, or assumes it if quiet code makes the call.
func (m *machine) demand(c *contract, site *origin) {
	if m.silent || c.comp.WP == nil && c.comp.Requires == nil {
		return
	}
	switch g := m.callGoal(c, site); {
	case !g.owed && c.runsLoudCode:
		// It was proved of a continuation with obligations. This one has none left, and so has another WP.
		c.unsure = true
	case !g.owed:
		m.state(func() *smt.Term { return m.precondition(c) })
	case c.comp.WP != nil:
		m.prove(c.comp.WP, c.env, c.with(m.anything()), g)
	default:
		m.prove(c.comp.Requires, c.env, c.inputs, g)
	}
}

// enact is the outcome of a call of which only the contract is known.
func (m *machine) enact(c *contract, site *origin) value {
	m.readByContract()
	if c.comp.WP != nil && c.env.voice != guessed {
		g := m.callGoal(c, site)
		outcome, ok := m.enactWith(g, func(p value) value { return m.prove(c.comp.WP, c.env, c.with(p), g) })
		if ok {
			return m.trust(m.returned(outcome), c.outcome)
		}
	}
	m.demand(c, site)
	outcome := m.fresh(c.outcome, "r")
	m.promise(c, outcome)
	return outcome
}
