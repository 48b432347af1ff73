package smt

// Fuel is counted in steps of roughly one term visited. Every question gets an allowance, and
// may draw on a reserve that grows with the terms that the client builds, so the total is linear.
const (
	fuelPerGoal       = 2000
	fuelPerAssumption = 100
	fuelPerTerm       = 40
)

// A Prover closes easy goals under a stack of assumptions. It is sound and incomplete.
type Prover struct {
	b *Builder

	// Assumptions are only noted until a goal needs them, as most branches hold no goal.
	assumed  []*Term
	scopes   []int        // len(assumed) at each Push
	absorbed []checkpoint // the state before each of the assumptions that are in it

	state
	normals   byTerm[cachedNormal]
	uses      map[*Term][]use
	instances map[instance]*Term

	fuel, reserve int
	spent         int
	credited      int // the builder's size when the reserve was last filled
	splits        int // the number of open case splits
	blindSplits   int // of those, the ones on a comparison that holds an undecided conditional
	rounds        int // of instantiation, on the way to the current case
}

// NewProver returns a prover with no assumptions.
func (b *Builder) NewProver() *Prover { return &Prover{b: b, state: state{version: 1}} }

// Push opens a scope.
func (p *Prover) Push() { p.scopes = append(p.scopes, len(p.assumed)) }

// Pop forgets the assumptions since the matching Push.
func (p *Prover) Pop() {
	kept := p.scopes[len(p.scopes)-1]
	p.scopes, p.assumed = p.scopes[:len(p.scopes)-1], p.assumed[:kept]
	if len(p.absorbed) > kept {
		p.restore(p.absorbed[kept])
		p.absorbed = p.absorbed[:kept]
	}
}

// Assume adds a closed formula to the current scope.
func (p *Prover) Assume(t *Term) {
	mustBeClosedFormula(t)
	p.assumed = append(p.assumed, t)
}

// Proves reports whether it can show that a closed formula follows from the assumptions.
func (p *Prover) Proves(goal *Term) bool {
	mustBeClosedFormula(goal)
	if goal.IsTrue() || !p.b.simplify {
		return goal.IsTrue()
	}
	p.reserve += fuelPerTerm * (p.b.size - p.credited)
	for _, t := range p.assumed[len(p.absorbed):] {
		p.absorbed = append(p.absorbed, p.checkpoint())
		p.fuelled(fuelPerAssumption, func() { p.assume(t, true) })
	}
	before := p.checkpoint()
	var proved bool
	p.fuelled(fuelPerGoal, func() { proved = p.prove(goal, true) })
	p.restore(before)
	p.credited = p.b.size
	return proved
}

func mustBeClosedFormula(t *Term) {
	mustHaveKind(BoolKind, t.Sort)
	if !t.Closed() {
		panic("smt: a loose bound variable in " + t.String())
	}
}

// Spent is the work that the prover has done so far.
func (p *Prover) Spent() int { return p.spent }

// fuelled runs work on an allowance and half of the reserve, so one hard goal cannot starve the rest.
func (p *Prover) fuelled(allowance int, work func()) {
	loan := p.reserve / 2
	p.fuel = allowance + loan
	work()
	p.reserve -= loan - min(loan, max(p.fuel, 0))
}

func (p *Prover) spend(steps int) bool {
	p.fuel, p.spent = p.fuel-steps, p.spent+steps
	return p.fuel >= 0
}

// prove shows that t has the value holds.
func (p *Prover) prove(t *Term, holds bool) bool {
	t, holds = unsigned(t, holds)
	if p.contradictory || p.recalled(t).isBool(holds) {
		return true
	}
	if !p.spend(1) {
		return false
	}
	switch {
	case isConjunction(t, holds):
		for _, arg := range t.Args {
			if !p.prove(arg, holds) {
				return false
			}
		}
		p.remember(t, holds) // or a shared conjunction would be proved once for each path to it
		return true
	case isDisjunction(t, holds):
		defer p.restore(p.checkpoint())
		last := len(t.Args) - 1
		for _, arg := range t.Args[:last] {
			p.assume(arg, !holds)
		}
		return p.prove(t.Args[last], holds)
	case t.Op == OpIte:
		return p.inBothCases(t.Args[0], func(taken bool) bool { return p.prove(arm(t, taken), holds) })
	case t.Op == OpForall && holds:
		_, body := p.b.Open(t)
		return p.prove(body, true)
	}
	return p.proveAtom(t, holds)
}

func arm(conditional *Term, taken bool) *Term {
	if taken {
		return conditional.Args[1]
	}
	return conditional.Args[2]
}

func (p *Prover) proveAtom(t *Term, holds bool) bool {
	n := p.normalize(t, 0)
	switch {
	case n.term != t:
		return p.prove(n.term, holds)
	case n.split == nil:
		return p.refutes(t, !holds, p.refute)
	case p.splits == 0 && t.Op == OpLe && p.refutes(t, !holds, p.boundsConflict):
		return true // the conditionals in t did not matter
	}
	return p.inBothCases(n.split, func(bool) bool { return p.prove(t, holds) })
}

// refutes reports whether giving t the value holds is contradictory, at once or by method.
func (p *Prover) refutes(t *Term, holds bool, method func() bool) bool {
	defer p.restore(p.checkpoint())
	p.assume(t, holds)
	return p.contradictory || p.fuel >= 0 && method()
}

func (p *Prover) inBothCases(cond *Term, closes func(taken bool) bool) bool {
	// A long run of splits that teach no bounds means 2^n cases, so it is better to stop early.
	const maxBlindSplits = 10
	splits, blindSplits := p.splits, p.blindSplits
	if atom, _ := unsigned(cond, true); isComparison(atom) && p.normalize(atom, conditionDepth).split != nil {
		p.blindSplits++
	}
	p.splits++
	closed := p.blindSplits <= maxBlindSplits &&
		p.refutes(cond, true, func() bool { return closes(true) }) &&
		p.refutes(cond, false, func() bool { return closes(false) })
	p.splits, p.blindSplits = splits, blindSplits
	return closed
}

// refute shows that the facts are contradictory. The first case that stays open ends the whole
// attempt, which is why a goal beyond the prover fails quickly.
func (p *Prover) refute() bool {
	if p.boundsConflict() {
		return true
	}
	learned := p.version
	split := p.saturate()
	if p.contradictory || p.version != learned && p.boundsConflict() {
		return true
	}
	if refuted, tried := p.refuteByInstances(); tried {
		return refuted
	}
	return split != nil && p.inBothCases(split, func(bool) bool { return p.refute() })
}
