package wp

import (
	"slices"

	"dm4f/smt"
)

// A reasoner says what the checker will know at some place in a specification, as far as the built-in prover can tell.
type reasoner struct {
	prover *smt.Prover
	// entered lists the regions whose facts the prover has, the outermost first.
	entered []*region
	proved  map[[2]*smt.Term]bool
	// lastQuestion is the work after which the prover is asked no more. The text is then only longer.
	lastQuestion int
	// unstated stands for a condition that no formula states.
	unstated *smt.Term
	usages   map[*smt.Term]usage
	// alwaysSafe caches isAlwaysSafe, and probes has an opening of each binder, for finding out whether it is safe.
	alwaysSafe map[*smt.Term]bool
	probes     map[*smt.Term]opening
}

// allowQuestions gives the prover enough work to simplify one formula, or to write it.
func (r *reasoner) allowQuestions() {
	const work = 60_000
	r.lastQuestion = r.prover.Spent() + work
}

func (r *reasoner) mayAsk() bool { return r.prover.Spent() < r.lastQuestion }

func newReasoner(m *machine) reasoner {
	return reasoner{
		prover: m.NewProver(), proved: map[[2]*smt.Term]bool{}, unstated: m.Const("unstated", m.BoolSort()),
		usages: map[*smt.Term]usage{}, alwaysSafe: map[*smt.Term]bool{}, probes: map[*smt.Term]opening{},
	}
}

// proves reports whether a claim follows from what is given in a region, and from the types of its own terms.
func (r *scribe) proves(at *region, claim *smt.Term) bool {
	if claim.Op == smt.OpBool {
		return claim.IsTrue()
	}
	key := [2]*smt.Term{at.given, claim}
	proved, known := r.proved[key]
	if !known && r.mayAsk() {
		goal := r.plain(r.Implies(r.promisedWithin(claim), claim))
		r.enter(at)
		proved = r.prover.Proves(goal)
		r.proved[key] = proved
	}
	return proved
}

func (r *scribe) enter(at *region) {
	var missing []*region
	for ; at != nil && (at.depth >= len(r.entered) || r.entered[at.depth].given != at.given); at = at.outer {
		missing = append(missing, at)
	}
	for len(r.entered) > 0 && (at == nil || len(r.entered) > at.depth+1) {
		r.prover.Pop()
		r.entered = r.entered[:len(r.entered)-1]
	}
	for _, next := range slices.Backward(missing) {
		r.prover.Push()
		r.prover.Assume(r.plain(next.fact))
		r.entered = append(r.entered, next)
	}
}

// promisedWithin is what types and contracts say of the terms nearest to the top of t.
func (r *scribe) promisedWithin(t *smt.Term) *smt.Term {
	const most = 40
	var facts []*smt.Term
	for i, near := 0, []*smt.Term{t}; i < min(len(near), most); i++ {
		if near[i].Closed() {
			u := r.usageOf(near[i])
			facts = append(facts, r.Implies(u.asks, u.promises))
		}
		for _, arg := range near[i].Args {
			if arg.Op != smt.OpTrigger && !slices.Contains(near, arg) {
				near = append(near, arg)
			}
		}
	}
	return r.And(facts...)
}

// isAlwaysSafe reports whether no part of t asks for anything.
func (r *scribe) isAlwaysSafe(t *smt.Term) bool {
	safe, known := r.alwaysSafe[t]
	switch {
	case known:
		return safe
	case r.known[t] != nil:
		safe = true
	case len(t.Vars) > 0:
		safe = r.isAlwaysSafe(r.probe(t).body)
	default:
		safe = r.usageOf(t).asks.IsTrue() && !slices.ContainsFunc(t.Args, func(arg *smt.Term) bool { return !r.isAlwaysSafe(arg) })
	}
	r.alwaysSafe[t] = safe
	return safe
}

func (r *scribe) probe(binder *smt.Term) opening {
	if r.probes[binder].body == nil {
		r.probes[binder] = r.open(binder)
	}
	return r.probes[binder]
}

// safety is what must hold, beyond what is known in a region, for t to meet its obligations there.
// Read from left to right, it is itself safe.
func (r *scribe) safety(t *smt.Term, at *region) *smt.Term {
	if r.isAlwaysSafe(t) {
		return r.True()
	}
	if named := at.naming(t); named != nil && named.names[t].guard.IsTrue() {
		return r.True()
	}
	if at.safety[t] != nil {
		return at.safety[t]
	}
	safe := r.True()
	switch t.Op {
	case smt.OpForall, smt.OpLambda:
		if o := r.probe(t); !r.proves(at, r.Implies(o.domain, r.safety(o.body, at))) {
			safe = r.unstated
		}
	case smt.OpIte:
		safe = r.And(r.safety(t.Args[0], at), r.Ite(t.Args[0], r.safety(t.Args[1], at), r.safety(t.Args[2], at)))
	case smt.OpAnd, smt.OpOr:
		for _, arg := range slices.Backward(t.Args) {
			safe = r.And(r.safety(arg, at), r.Or(choose(t.Op == smt.OpAnd, r.Not(arg), arg), safe))
		}
	default:
		for _, arg := range t.Args {
			safe = r.And(safe, r.safety(arg, at))
		}
		if asks := r.usageOf(t).asks; !r.proves(at, r.Implies(safe, asks)) {
			safe = r.And(safe, asks)
		}
	}
	if isChoice := t.Op == smt.OpIte || t.Op == smt.OpAnd || t.Op == smt.OpOr; isChoice && r.proves(at, safe) {
		safe = r.True()
	}
	at.safety[safe], at.safety[t] = r.True(), safe
	return safe
}
