package wp

import (
	"cmp"
	"slices"

	"dm4f/smt"
)

// An ending holds the unknowns in terms of which the end of a run is described.
type ending struct {
	post   *smt.Term
	result value
	ty     *ty
	// began is the time at which the run began. An older function is one of its continuations.
	began int
}

// An account is what a run amounts to: its WP, its precondition, and that it cannot have the ending's result.
type account struct{ wp, requires, excludes *smt.Term }

// account runs work, which may leave calls of continuations held.
func (d *description) account(at *ending, work func() value) account {
	log := &journal{description: d, since: d.Const("start", d.BoolSort()).ID}
	outcome, steps := d.scope(func() value {
		outcome := work()
		if _, several := outcome.(*union); !several || !holdsCalls(outcome) {
			outcome = d.settle(outcome)
			d.check(outcome, at.ty, d.origin)
		}
		return outcome
	})
	var written *smt.Term
	last := account{d.True(), d.True(), d.True()}
	switch {
	case outcome == nil:
	case holdsCalls(outcome):
		last = d.accountByCases(at, steps, d.alternatives(outcome))
		written = last.wp
	default:
		last.wp = d.eachCase(outcome, func(v value) *smt.Term { return d.Apply(at.post, d.termAt(v, at.ty)) })
		last.excludes = d.Not(d.eachCase(outcome, func(v value) *smt.Term { return d.isOutcome(at.result, v, at.ty) }))
		written = d.termOf(outcome, at.ty)
	}
	log.keep(steps, written, at.ty)
	before := func(rest *smt.Term, owing bool) *smt.Term { return log.before(log.steps, nil, rest, owing) }
	return account{before(last.wp, true), before(last.requires, true), before(last.excludes, false)}
}

// accountByCases describes each way that a run ends by itself, so that the call of a continuation reads as one.
func (d *description) accountByCases(at *ending, path []*step, alts []alt) account {
	outer := d.steps
	d.steps = slices.Concat(outer, path, []*step{{kind: assumeStep, term: alts[0].guard}})
	first := d.account(at, func() value { return alts[0].value })
	if d.steps = outer; len(alts) == 1 {
		return first
	}
	rest, guard := d.accountByCases(at, path, alts[1:]), alts[0].guard
	return account{d.Ite(guard, first.wp, rest.wp), d.Ite(guard, first.requires, rest.requires), d.Ite(guard, first.excludes, rest.excludes)}
}

// termAt is a value as a term, in which functions have the domains that t gives them.
func (d *description) termAt(v value, t *ty) *smt.Term {
	if t.delicate {
		v = cmp.Or(d.silentValue(func() value { return d.trust(v, t) }), v)
	}
	return d.termOf(v, t)
}

// eachShape says something of each alternative of a value, under its guard.
func (d *description) eachShape(v value, say func(value) *smt.Term) *smt.Term {
	alts := d.alternatives(v)
	said := say(alts[len(alts)-1].value)
	for _, alt := range slices.Backward(alts[:len(alts)-1]) {
		said = d.Ite(alt.guard, say(alt.value), said)
	}
	return said
}

// isOutcome equates the unknown r with an outcome, part by part if it is a tuple.
func (d *description) isOutcome(r, outcome value, t *ty) *smt.Term {
	return d.eachShape(outcome, func(v value) *smt.Term {
		if t.blank.kind != tupleKind {
			return d.equation(d.termOf(r, t), d.termAt(v, t))
		}
		parts := make([]*smt.Term, len(t.blank.args))
		for i, part := range choose(t.shape().kind == tupleKind, t.shape(), t.blank).args {
			parts[i] = d.isOutcome(d.rawField(r, nil, i), d.rawField(v, nil, i), part)
		}
		return d.And(parts...)
	})
}
