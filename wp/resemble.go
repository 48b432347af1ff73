package wp

import (
	"cmp"
	"maps"
	"slices"

	"dm4f/smt"
)

// The best witnesses for a quantifier are those that make its body resemble the path most. Nothing here bears on soundness.

// A guess gives witnesses for the first variables of a quantifier. Its score counts the atoms that the path has too.
type guess struct {
	witnesses []*smt.Term
	score     int
}

// choose gives the witnesses for vars, or nil if there are not enough results.
func (g *guesser) choose(vars []*smt.Term, body *smt.Term, conditions []signed, taken []*smt.Term) []*smt.Term {
	const width = 8
	values := map[*smt.Term]*smt.Term{}
	for _, cond := range conditions {
		g.m.Suppose(cond.formula, cond.holds, values)
	}
	body = g.m.Replace(body, values)
	said := g.onPath(conditions, values)
	atoms, candidates := g.atomsOf(vars, body), g.results(said, g.m.Replace(g.obligation.claim(), values))
	best := []guess{{witnesses: taken}}
	for i := range vars {
		var longer []guess
		for _, shorter := range best {
			longer = append(longer, g.extend(shorter, vars[:i+1], candidates, atoms[i], said)...)
		}
		if len(longer) == 0 || g.fuel <= 0 {
			return nil
		}
		slices.SortStableFunc(longer, func(a, b guess) int { return cmp.Compare(b.score, a.score) })
		best = longer[:min(width, len(longer))]
	}
	return best[0].witnesses[len(taken):]
}

// atomsOf lists the atoms of a body, each by the last of vars that it mentions.
func (g *guesser) atomsOf(vars []*smt.Term, body *smt.Term) [][]*smt.Term {
	atoms := make([][]*smt.Term, len(vars))
	g.m.NewWalker().Walk(body, func(t *smt.Term) {
		for i := len(vars) - 1; i >= 0 && isAtom(t); i-- {
			if g.fuel--; g.m.Mentions(t, vars[i]) {
				atoms[i] = append(atoms[i], t)
				break
			}
		}
	})
	return atoms
}

// results lists those on the path and in the claim, oldest first. The definition's own inputs are none.
func (g *guesser) results(said map[*smt.Term]bool, claim *smt.Term) []*smt.Term {
	terms := maps.Clone(said)
	g.m.NewWalker().Walk(claim, func(t *smt.Term) { terms[t] = true })
	drop := func(t *smt.Term) { delete(terms, t) }
	for _, in := range g.obligation.entry.inputs {
		eachTerm(in.value, drop)
	}
	for _, x := range g.m.skolems {
		eachTerm(x, drop)
	}
	maps.DeleteFunc(terms, func(t *smt.Term, _ bool) bool { return !isResult(t) })
	return slices.SortedFunc(maps.Keys(terms), byAge)
}

// extend tries each candidate for the last of vars. Those that were made next come first, as variables mostly keep their order.
func (g *guesser) extend(shorter guess, vars, candidates, atoms []*smt.Term, said map[*smt.Term]bool) (longer []guess) {
	next := 0
	if n := len(shorter.witnesses); n > 0 {
		next, _ = slices.BinarySearchFunc(candidates, shorter.witnesses[n-1], byAge)
	}
	for _, candidate := range slices.Concat(candidates[next:], candidates[:next]) {
		if candidate.Sort != vars[len(vars)-1].Sort || slices.Contains(shorter.witnesses, candidate) || g.fuel <= 0 {
			continue
		}
		tried := guess{append(slices.Clip(shorter.witnesses), candidate), shorter.score}
		for _, atom := range atoms {
			claim := g.m.Substitute(atom, vars, tried.witnesses[len(tried.witnesses)-len(vars):])
			if claim.Op == smt.OpNot {
				claim = claim.Args[0]
			}
			if g.fuel--; said[claim] && claim.Op != smt.OpBool || atom.Op == smt.OpEq && claim.IsTrue() {
				tried.score++
			}
		}
		longer = append(longer, tried)
	}
	return longer
}

// onPath holds the terms of what has been assumed or asserted, under some conditions that give formulas their values.
func (g *guesser) onPath(conditions []signed, values map[*smt.Term]*smt.Term) map[*smt.Term]bool {
	var facts func(steps []*step) *smt.Term
	facts = func(steps []*step) *smt.Term {
		var all []*smt.Term
		for _, s := range steps {
			switch s.kind {
			case assumeStep, backgroundStep:
				all = append(all, s.term)
			case branchStep:
				all = append(all, g.m.Implies(s.term, facts(s.steps)))
			case assertStep:
				all = append(all, s.obligation.claim())
			case sideStep, callStep:
			}
		}
		return g.m.And(all...)
	}
	said, walker := map[*smt.Term]bool{}, g.m.NewWalker()
	for _, fact := range append(slices.Clip(conditions), signed{formula: g.m.Replace(facts(g.path), values)}) {
		walker.Walk(fact.formula, func(t *smt.Term) { said[t] = true })
	}
	g.fuel -= len(said)
	return said
}

func byAge(a, b *smt.Term) int { return cmp.Compare(a.ID, b.ID) }

func isAtom(t *smt.Term) bool {
	return t.Sort.Kind == smt.BoolKind && !slices.Contains([]smt.Op{smt.OpNot, smt.OpAnd, smt.OpOr, smt.OpIte, smt.OpTrigger}, t.Op)
}

// isResult reports whether t is an unknown, or what an unknown function gives.
func isResult(t *smt.Term) bool {
	return t.Op == smt.OpConst || t.Op == smt.OpApply && t.Closed() && t.Sort.Kind != smt.FuncKind
}

// eachTerm visits the terms that an unknown is made of.
func eachTerm(v value, visit func(*smt.Term)) {
	switch v := v.(type) {
	case scalar:
		visit(v.Term)
	case *sym:
		visit(v.term)
	case *typed:
		eachTerm(v.inner, visit)
	case *con:
		for _, field := range v.fields {
			eachTerm(field, visit)
		}
	default:
	}
}
