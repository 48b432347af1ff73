package smt

import "slices"

// The prover uses a quantified fact only where an instance of it says something definite: all its
// disjuncts but one are already false. Instances that would need a case split are left to a solver.
// Any instance of a fact is true, so nothing here but the substitution bears on soundness.
const (
	maxRounds     = 3  // of instantiation on one path, as an instance can suggest another
	maxUniversals = 16 // the latest quantified facts
	maxVariables  = 3
	maxInstances  = 36 // of one fact in one round
	maxReads      = 24
)

// An instance is a quantified fact and values for its variables.
type instance struct {
	forall *Term
	values [maxVariables]*Term
}

// A use is a place where a quantifier's body passes one of its variables to a function or an array.
type use struct {
	variable, position int
	read               *Term
}

func isRead(t *Term) bool { return t.Op == OpSelect || t.Op == OpApp }

// refuteByInstances assumes the instances that say something definite. If there are any, it goes on to refute the facts.
func (p *Prover) refuteByInstances() (refuted, tried bool) {
	if len(p.universals) == 0 || p.rounds == maxRounds {
		return false, false
	}
	reads := p.latestReads()
	for _, forall := range p.universals[max(0, len(p.universals)-maxUniversals):] {
		for _, in := range p.instancesAt(forall, reads) {
			if body := p.bodyOf(in); p.isDefinite(body) {
				p.assume(body, true)
				tried = true
			}
		}
	}
	if !tried {
		return false, false
	}
	p.rounds++
	defer func() { p.rounds-- }()
	return p.contradictory || p.refute(), true
}

// latestReads lists the calls and the array reads near the top of the latest atomic facts.
func (p *Prover) latestReads() (reads []*Term) {
	const depth = 4
	var visit func(t *Term, depth int)
	visit = func(t *Term, depth int) {
		if depth == 0 || len(reads) == maxReads || t.Op == OpIte || len(t.Vars) > 0 || slices.Contains(reads, t) {
			return
		}
		if isRead(t) {
			reads = append(reads, t)
		}
		for _, arg := range t.Args[:min(len(t.Args), maxAtoms)] {
			visit(arg, depth-1)
		}
	}
	for _, f := range slices.Backward(p.facts[max(0, len(p.facts)-factWindow):]) {
		if !isCompound(f.term) && p.spend(1) {
			visit(f.term, depth)
		}
	}
	return reads
}

// instancesAt gives each variable the arguments that the reads have where the body has that variable.
func (p *Prover) instancesAt(forall *Term, reads []*Term) []instance {
	if len(forall.Vars) > maxVariables {
		return nil
	}
	var candidates [maxVariables][]*Term
	for _, u := range p.usesIn(forall) {
		for _, read := range reads {
			if sameHead(read, u.read) && read.Args[0].Sort == u.read.Args[0].Sort && !slices.Contains(candidates[u.variable], read.Args[u.position]) {
				candidates[u.variable] = append(candidates[u.variable], read.Args[u.position])
			}
		}
	}
	instances := []instance{{forall: forall}}
	for variable := range forall.Vars {
		var longer []instance
		for _, in := range instances {
			for _, value := range candidates[variable] {
				in.values[variable] = value
				longer = append(longer, in)
			}
		}
		instances = longer[:min(len(longer), maxInstances)]
	}
	return instances
}

func (p *Prover) usesIn(forall *Term) []use {
	return memoized(&p.uses, forall, func() (uses []use) {
		var visit func(t *Term)
		visit = func(t *Term) {
			if t.Closed() || len(t.Vars) > 0 || !p.spend(1) {
				return
			}
			for position, arg := range t.Args {
				if isRead(t) && arg.Op == OpBound {
					uses = append(uses, use{arg.Index, position, t})
				}
				visit(arg)
			}
		}
		visit(forall.Args[0])
		return uses
	})
}

func (p *Prover) bodyOf(in instance) *Term {
	if !p.spend(1) {
		return p.b.truth
	}
	return memoized(&p.instances, in, func() *Term {
		values := in.values[:len(in.forall.Vars)]
		mustHaveSorts(in.forall.Vars, values)
		size := p.b.size
		body := p.b.instantiate(in.forall, values...)
		p.spend(p.b.size - size)
		return body
	})
}

// isDefinite reports whether a formula is not known to hold, and has at most one way to.
func (p *Prover) isDefinite(formula *Term) bool {
	t, holds := unsigned(formula, true)
	if p.contradictory || p.recalled(t).isBool(holds) {
		return false
	}
	ways := []*Term{t}
	if isDisjunction(t, holds) {
		ways = t.Args
	}
	open := 0
	for _, way := range ways {
		switch known := p.condition(way, 0).term; {
		case known.isBool(holds):
			return false
		case known.Op != OpBool:
			open++
		}
	}
	return open <= 1
}
