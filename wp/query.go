package wp

import (
	"cmp"
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/smt"
)

// A Problem is the obligations of one declaration.
type Problem struct {
	m   *machine
	all []*Obligation
	// Vacuity holds a claim for each `requires`, that nothing satisfies it. A proof of one is worth a warning.
	Vacuity []*Obligation
	// Recursions lists the groups that have recursive calls. Each starts with the measure that the built-in prover likes best.
	Recursions []*Recursion
}

// A Level says how much the solver is told beyond the path to an obligation.
type Level struct {
	// Depth is how many times recursive functions are unfolded.
	Depth int
	// Background adds the quantified facts: those about types, and the lemmas with patterns.
	Background bool
}

func newProblem(m *machine) *Problem {
	p := &Problem{m: m}
	var collect func(steps []*step)
	collect = func(steps []*step) {
		for _, s := range steps {
			switch {
			case s.kind != assertStep:
				collect(s.steps)
			case s.obligation.Code == diag.Vacuous:
				p.Vacuity = append(p.Vacuity, s.obligation)
			default:
				p.all = append(p.all, s.obligation)
			}
		}
	}
	collect(m.steps)
	for _, r := range m.measured {
		if r.pinned {
			r.Measures = 1
		}
		if calls := p.Calls(r); len(calls) > 0 {
			p.Recursions = append(p.Recursions, r)
			p.chooseMeasure(r, calls)
		}
	}
	p.discharge(p.all, 0)
	if len(m.calls) > 0 {
		p.discharge(p.Open(), 1)
	}
	return p
}

// Hopeless reports whether an obligation can hold only by never being reached.
func (o *Obligation) Hopeless() bool {
	if o.recursion == nil {
		return o.term.IsFalse()
	}
	return !slices.ContainsFunc(o.variants, func(variant *smt.Term) bool { return !variant.IsFalse() })
}

// Calls lists the termination obligations of a group that the choice of a measure bears on.
func (p *Problem) Calls(r *Recursion) []*Obligation {
	return slices.DeleteFunc(slices.Clone(p.all), func(o *Obligation) bool { return o.recursion != r || o.Hopeless() })
}

// chooseMeasure picks the candidate that leaves the fewest calls unproved.
func (p *Problem) chooseMeasure(r *Recursion, calls []*Obligation) {
	best, fewest := 0, len(calls)+1
	for i := 0; i < r.Measures && fewest > 0 && r.Measures > 1; i++ {
		if r.chosen = i; i > 0 && !p.IsPlausible(r) {
			continue
		}
		p.discharge(calls, 0)
		open := 0
		for _, call := range calls {
			if !call.closed {
				open++
			}
			call.closed = false
		}
		if open < fewest {
			best, fewest = i, open
		}
	}
	r.chosen = best
}

// IsPlausible reports whether the chosen measure is a new one, and does not plainly stay the same at some call.
func (p *Problem) IsPlausible(r *Recursion) bool {
	calls := p.Calls(r)
	for earlier := range r.chosen {
		if !slices.ContainsFunc(calls, func(o *Obligation) bool { return o.variants[earlier] != o.claim() }) {
			return false
		}
	}
	return !slices.ContainsFunc(calls, func(o *Obligation) bool { return o.claim().IsFalse() })
}

// Reopen forgets what the built-in prover showed, which may have rested on another choice of measure.
func (p *Problem) Reopen() {
	for _, o := range p.all {
		o.closed = false
	}
	p.discharge(p.all, 0)
}

// Chosen is the index of a group's measure.
func (r *Recursion) Chosen() int { return r.chosen }

// All lists every obligation, in the order of evaluation.
func (p *Problem) All() []*Obligation { return p.all }

// Open lists the obligations that need a solver.
func (p *Problem) Open() []*Obligation {
	return slices.DeleteFunc(slices.Clone(p.all), func(o *Obligation) bool { return o.closed })
}

// HasCalls reports whether there is any call to unfold.
func (p *Problem) HasCalls() bool { return len(p.m.calls) > 0 }

// Failed lists the definitions that the declaration uses and that have errors, so that only their signatures are known.
func (p *Problem) Failed() []*core.Def { return p.m.failed }

// Exhausted is a definition whose call on known arguments was too long to compute, or nil.
func (p *Problem) Exhausted() *core.Def { return p.m.exhausted }

// discharge closes those of some obligations that the built-in prover can show.
func (p *Problem) discharge(obligations []*Obligation, depth int) {
	if len(obligations) == 0 {
		return
	}
	q, prover := p.m.newQuery(Level{Depth: depth}, among(obligations)), p.m.NewProver()
	var walk func(steps []*step)
	walk = func(steps []*step) {
		last := q.lastWanted(steps)
		for i, s := range steps[:last+1] {
			switch {
			case s.kind == assertStep && q.wanted(s.obligation):
				s.obligation.closed = prover.Proves(s.obligation.claim())
			case (s.kind == branchStep || s.kind == sideStep) && q.holdsWanted(s):
				if prover.Push(); s.kind == branchStep {
					prover.Assume(s.term)
				}
				walk(s.steps)
				prover.Pop()
			}
			if i < last {
				if fact := q.fact(s, depth); !fact.IsTrue() {
					prover.Assume(fact)
				}
			}
		}
	}
	walk(p.m.steps)
}

func among(obligations []*Obligation) func(*Obligation) bool {
	set := make(map[*Obligation]bool, len(obligations))
	for _, o := range obligations {
		set[o] = true
	}
	return func(o *Obligation) bool { return set[o] }
}

// A Query asks for a way to break some obligations. Those before them are taken as proved.
type Query struct {
	m      *machine
	level  Level
	wanted func(*Obligation) bool
	within map[*step]bool
	facts  map[factKey]*smt.Term
	// claims has an easier form of some claims, which means the same on the path to them.
	claims map[*Obligation]*smt.Term
	// budget bounds the calls that are unfolded, so that deep levels stay small.
	budget int
	script *smt.Script
	// ranked is true if it is about termination or an induction, and so needs the heights of data.
	ranked bool

	// Formula has a model if an obligation can fail.
	Formula *smt.Term
	// Folded lists the recursive functions that a deeper level would unfold further.
	Folded []*core.Def
	// Nonlinear is true if it multiplies or divides by something other than a constant.
	Nonlinear bool
	// Partial is true if a deeper level would say more, so that a model may be spurious.
	Partial bool
}

type factKey struct {
	step  *step
	call  *call
	depth int
}

func (m *machine) newQuery(level Level, wanted func(*Obligation) bool) *Query {
	return &Query{m: m, level: level, wanted: wanted, within: map[*step]bool{}, facts: map[factKey]*smt.Term{}, budget: 400}
}

// Query builds the formula for some obligations. It panics with a diagnostic if that passes a limit.
func (p *Problem) Query(obligations []*Obligation, level Level) *Query {
	q := p.m.newQuery(level, among(obligations))
	q.ranked = p.m.ranks != nil && (p.m.options.Induction != nil || slices.ContainsFunc(obligations, func(o *Obligation) bool { return o.recursion != nil }))
	q.guessInstances()
	broken := p.m.Not(q.condition(p.m.steps, p.m.True()))
	q.Formula = p.m.And(append(q.axioms(broken, len(p.m.decl.Laws) > 0), broken)...)
	q.Partial = q.Partial || p.m.withheld
	return q
}

// Script is the query in SMT-LIB.
func (q *Query) Script() *smt.Script {
	if q.script == nil && q.Formula.Op == smt.OpAnd {
		q.script = q.m.Script(q.Formula.Args...)
	} else if q.script == nil {
		q.script = q.m.Script(q.Formula)
	}
	return q.script
}

// Level is the one that the query was built at.
func (q *Query) Level() Level { return q.level }

// Search tries small inputs, and gives a model or nil.
func (q *Query) Search() *smt.Model { return q.m.Search(q.Formula) }

func (q *Query) holdsWanted(s *step) bool {
	if s.kind == assertStep {
		return q.wanted(s.obligation)
	}
	if len(s.steps) == 0 {
		return false
	}
	holds, known := q.within[s]
	if !known {
		holds = q.lastWanted(s.steps) >= 0
		q.within[s] = holds
	}
	return holds
}

func (q *Query) lastWanted(steps []*step) int {
	last := len(steps) - 1
	for last >= 0 && !q.holdsWanted(steps[last]) {
		last--
	}
	return last
}

// condition is the formula that says that the wanted obligations in steps hold, and rest after them.
func (q *Query) condition(steps []*step, rest *smt.Term) *smt.Term {
	m := q.m
	if rest.IsTrue() {
		steps = steps[:q.lastWanted(steps)+1]
	}
	for _, s := range slices.Backward(steps) {
		if !rest.IsTrue() {
			rest = m.Implies(q.fact(s, q.level.Depth), rest)
		}
		switch {
		case !q.holdsWanted(s):
		case s.kind == assertStep:
			rest = m.And(cmp.Or(q.claims[s.obligation], s.obligation.claim()), rest)
		case s.kind == branchStep:
			rest = m.And(m.Implies(s.term, q.condition(s.steps, m.True())), rest)
		default:
			rest = m.And(q.condition(s.steps, m.True()), rest)
		}
	}
	return rest
}

// fact is what later steps learn from s.
func (q *Query) fact(s *step, depth int) *smt.Term {
	m := q.m
	switch s.kind {
	case assumeStep:
		return s.term
	case backgroundStep:
		if q.Partial = q.Partial || !q.level.Background; q.level.Background {
			return s.term
		}
	case assertStep:
		// What follows from the path adds nothing, unless the user wrote it to guide the solver.
		if o := s.obligation; !o.closed && o.recursion == nil || o.Code == diag.Assertion {
			return o.claim()
		}
	case branchStep:
		if len(s.steps) > 0 {
			return q.remembered(factKey{step: s, depth: depth}, func() *smt.Term { return m.Implies(s.term, q.all(s.steps, depth)) })
		}
	case callStep:
		return q.remembered(factKey{call: s.call, depth: depth}, func() *smt.Term { return q.unfolded(s.call, depth) })
	case sideStep:
	}
	return m.True()
}

func (q *Query) remembered(key factKey, build func() *smt.Term) *smt.Term {
	if q.facts[key] == nil {
		q.facts[key] = build()
	}
	return q.facts[key]
}

func (q *Query) all(steps []*step, depth int) *smt.Term {
	facts := make([]*smt.Term, len(steps))
	for i, s := range steps {
		facts[i] = q.fact(s, depth)
	}
	return q.m.And(facts...)
}

func (q *Query) unfolded(c *call, depth int) *smt.Term {
	if c.own {
		// Its contract is mostly enough, so its definition waits for a second try.
		if q.Partial = q.Partial || depth < 2; depth < 2 {
			return q.m.True()
		}
		return q.all(q.m.definitionOf(c), depth-1)
	}
	if q.m.functions[c.app.Symbol].def.Group == nil && depth > 0 {
		return q.all(q.m.definitionOf(c), depth)
	}
	if depth < q.level.Depth {
		q.budget--
	}
	if depth == 0 || q.budget < 0 && depth < q.level.Depth {
		q.leaveFolded(q.m.functions[c.app.Symbol].def)
		return q.m.True()
	}
	return q.all(q.m.definitionOf(c), depth-1)
}

func (q *Query) leaveFolded(def *core.Def) {
	if q.Partial = true; !slices.Contains(q.Folded, def) {
		q.Folded = append(q.Folded, def)
	}
}
