package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/source"
	"dm4f/smt"
)

// A goal is a proposition being proved by its structure, so that each conjunct is an obligation of its own.
//
// A written WP is proved in the same way, with a marker for its postcondition. Where the marker is
// applied, the goal's value is its argument, and elsewhere it is done. So the value of the whole is the
// outcome that the WP describes: `==>` guards it, `forall` picks an unknown, and `/\` chooses.
type goal struct {
	*pursuit
	// clause is the part of the proposition at hand.
	clause source.Span
}

// A pursuit is what the parts of a goal share.
type pursuit struct {
	reason Obligation
	// owed is false if the proposition is known to hold, and only its outcome is wanted.
	owed bool
	// skolemised is set if a part was proved of an unknown.
	skolemised bool
	post       *post
}

func newGoal(reason Obligation, owed bool) *goal {
	return &goal{pursuit: &pursuit{reason: reason, owed: owed}}
}

// at is the goal for a part. A clause in the user's file says more than one in a library that it calls.
func (g *goal) at(clause source.Span) *goal {
	if clause.IsZero() || g.clause.File == g.reason.Span.File && clause.File != g.clause.File {
		return g
	}
	return &goal{pursuit: g.pursuit, clause: clause}
}

// A post is the marker for the postcondition of a written WP.
type post struct{ _ byte }

// An escape is thrown when a marker is used other than as the goal's last step.
type escape struct{ post *post }

func (p *post) receive(m *machine, k context) value {
	if k.goal == nil || k.goal.post != p || len(k.args) != 1 {
		m.escaping = p
		panic(escape{p})
	}
	return k.args[0].value
}

// prove runs a specification as a goal.
func (m *machine) prove(spec core.Term, e *env, args []argument, g *goal) value {
	if e.voice == guessed {
		return m.conclude(m.specify(spec, e, args), g.at(spec.At()))
	}
	return m.run(spec, e, context{args: args, goal: g})
}

// conclude ends a goal with a formula that has no more structure.
func (m *machine) conclude(claim *smt.Term, g *goal) value {
	if !g.owed {
		m.assume(claim)
		return done{}
	}
	reason := g.reason
	reason.Clause = g.clause
	m.assert(claim, reason)
	return done{}
}

func isDone() value { return done{} }

// pursue proves a connective or a quantifier.
func (m *machine) pursue(term core.Term, e *env, g *goal) value {
	part := func(t core.Term) func() value {
		return func() value { return m.run(t, e, context{goal: g}) }
	}
	switch t := term.(type) {
	case *core.Prim:
		switch t.Op {
		case core.And, core.AndAlso:
			first := part(t.Args[0])()
			return m.either(first, part(t.Args[1])())
		case core.Implies:
			return m.branch(formula(m.eval(t.Args[0], e)), part(t.Args[1]), isDone)
		case core.Or, core.OrElse:
			return m.branch(formula(m.eval(t.Args[0], e)), isDone, part(t.Args[1]))
		default:
		}
	case *core.Quantifier:
		if !t.Exists {
			g.skolemised = true
			return m.forAny(t, t.Vars, e, g)
		}
	default:
	}
	return m.conclude(formula(m.compute(term, e)), g.at(term.At()))
}

// either is the outcome of a conjunction of two WPs, which allows those of both.
func (m *machine) either(a, b value) value {
	switch {
	case a == done{}:
		return b
	case b == done{}:
		return a
	}
	return m.join(m.constant("choice", m.BoolSort()), a, b)
}

// forAny proves a quantifier's body of unknowns. Their types are a condition, not a fact: a type may be empty.
func (m *machine) forAny(t *core.Quantifier, vars []*core.Var, e *env, g *goal) value {
	if len(vars) == 0 {
		return m.run(t.Body, e, context{goal: g})
	}
	m.wellFormed(vars[0].Type, e)
	domain := m.evalType(vars[0].Type, e)
	x := m.unknown(domain, vars[0].Name)
	if g.post == nil {
		m.skolems = append(m.skolems, x)
	}
	return m.branch(m.inhabits(x, domain, t.Span), func() value {
		return m.forAny(t, vars[1:], e.bind(&vars[0].Binder, m.trustAnew(x, domain)), g)
	}, isDone)
}

// enactWith runs a WP on a marker. It fails, and leaves no trace, if the WP's shape is not one that it can follow.
func (m *machine) enactWith(g *goal, run func(p value) value) (outcome value, ok bool) {
	g.post = &post{}
	undo := m.checkpoint()
	defer func() {
		if m.escaping == g.post {
			_ = recover()
			undo()
			m.escaping = nil
		}
	}()
	return run(g.post), true
}

// returned is the outcome of a WP, on the paths where it has one. No run takes the others.
func (m *machine) returned(v value) value {
	alts := m.alternatives(v)
	i := slices.IndexFunc(alts, func(a alt) bool { return a.value == done{} })
	if i < 0 {
		return v
	}
	if m.assume(m.Not(alts[i].guard)); len(alts) == 1 {
		m.deadEnd()
	}
	return oneOf(slices.Delete(slices.Clone(alts), i, i+1))
}

// isStructural reports whether a WP can be followed by its shape, which makes it a pre/post pair.
func (m *machine) isStructural(at func(p value, g *goal) value, outcome *ty) bool {
	structural := true
	m.scope(func() value {
		m.mute = true
		g := newGoal(Obligation{}, false)
		_, structural = m.enactWith(g, func(p value) value {
			v := m.returned(m.settle(at(p, g)))
			if outcome.delicate {
				m.termOf(v, outcome) // the marker might hide in a function
			}
			return v
		})
		return nil
	})
	return structural
}

// prePost applies a WP that is known as a precondition and a relation to the postcondition p.
func (m *machine) prePost(pre *smt.Term, allowed func(r value) *smt.Term, outcome *ty, p value, g *goal) value {
	possible := func() (value, *smt.Term) {
		r := m.unknown(outcome, "r")
		return r, m.And(m.inhabits(r, outcome, m.entry.span), allowed(r))
	}
	if g != nil {
		m.conclude(pre, g)
		g.skolemised = true
		r, cond := possible()
		return m.branch(cond, func() value { return m.apply(p, context{args: quietly(m.trustAnew(r, outcome)), goal: g}) }, isDone)
	}
	vars, body := m.underBinder(m.BoolSort(), func() *smt.Term {
		r, cond := possible()
		return m.Implies(cond, formula(m.call(p, m.trustAnew(r, outcome))))
	})
	return scalar{m.And(pre, m.Forall(vars, nil, body))}
}

// byProbing applies a WP to p by way of its pre/post pair, which it finds by giving the WP other postconditions.
func (m *machine) byProbing(at func(p value) value, outcome *ty, p value, g *goal) value {
	allowed := func(r value) *smt.Term { return m.Not(formula(at(m.anythingBut(r, outcome)))) }
	return m.prePost(formula(at(m.anything())), allowed, outcome, p, g)
}

// call applies a function as quiet code does.
func (m *machine) call(fn value, args ...value) value {
	return m.settle(m.apply(fn, context{args: quietly(args...)}))
}

// predicate is a function from one value to a proposition.
func (m *machine) predicate(holds func(value) *smt.Term) value {
	return m.nativeOf(nil, func(args []argument, g *goal) value {
		return m.apply(scalar{holds(args[0].value)}, context{goal: g})
	})
}

// anything is the postcondition `fun _ -> True`.
func (m *machine) anything() value { return m.predicate(func(value) *smt.Term { return m.True() }) }

// anythingBut is the postcondition `fun x -> x =!= r`.
func (m *machine) anythingBut(r value, t *ty) value {
	return m.predicate(func(x value) *smt.Term { return m.Not(m.equal(x, r, t.blank)) })
}
