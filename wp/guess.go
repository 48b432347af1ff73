package wp

import (
	"cmp"
	"slices"

	"dm4f/smt"
)

// A claim such as `exists s'. inv s' /\ ...` is often about the result of a call on the way to it, and so is a
// hypothesis `forall s'. inv s' ==> ...`. A solver finds no instance where the variable stands only under another
// quantifier. So the results are tried in its place, in the way that repeats most of what the path says.
//
// A guess t turns `forall x. phi` into `(forall x. phi) /\ phi[t]`, which means the same whatever t is.
type guesser struct {
	*Query
	// path lists the steps before the obligation at hand.
	path       []*step
	obligation *Obligation
	// nests caches nesting.
	nests map[*smt.Term]int
	seen  map[signed]bool
	found []instance
	fuel  int
}

type instance struct {
	quantifier *smt.Term
	witnesses  []*smt.Term
}

type signed struct {
	formula *smt.Term
	holds   bool
}

// guessInstances gives the query an easier form of each claim that may need them.
func (q *Query) guessInstances() {
	const fuel = 400_000
	q.claims = map[*Obligation]*smt.Term{}
	g := &guesser{Query: q, nests: map[*smt.Term]int{}, fuel: fuel}
	g.walk(q.m.steps, nil, nil)
}

// withInstances is a formula that means the same as part does on the path, with what is guessed of its quantifiers.
func (g *guesser) withInstances(part signed, depth int, conditions []signed) *smt.Term {
	m := g.m
	g.seen, g.found = map[signed]bool{}, nil
	if g.visit(part, depth, conditions, nil); len(g.found) == 0 {
		return part.formula
	}
	easier := map[*smt.Term]*smt.Term{}
	g.noteAssumed(slices.DeleteFunc(slices.Clone(g.path), func(s *step) bool { return s.term == part.formula }), m.True(), easier)
	// An instance may hold a quantifier that has instances too.
	slices.SortStableFunc(g.found, func(a, b instance) int { return cmp.Compare(g.nesting(a.quantifier), g.nesting(b.quantifier)) })
	for _, in := range g.found {
		vars, body := m.Open(in.quantifier)
		easier[in.quantifier] = m.And(g.ease(m.Substitute(body, vars, in.witnesses), easier), cmp.Or(easier[in.quantifier], in.quantifier))
	}
	return g.ease(part.formula, easier)
}

// ease makes replacements outside functions, which are equal only if they are written alike.
func (g *guesser) ease(formula *smt.Term, easier map[*smt.Term]*smt.Term) *smt.Term {
	g.m.NewWalker().Walk(formula, func(t *smt.Term) {
		if t.Op == smt.OpLambda {
			easier[t] = t
		}
	})
	return g.m.Replace(formula, easier)
}

// noteAssumed gives each fact that steps assume, where a condition holds, the replacement `condition \/ itself`.
// After those steps that means the same, and spares the solver proving it again.
func (g *guesser) noteAssumed(steps []*step, condition *smt.Term, assumed map[*smt.Term]*smt.Term) {
	var note func(fact *smt.Term)
	note = func(fact *smt.Term) {
		switch g.fuel--; {
		case g.fuel <= 0 || fact.Op == smt.OpBool:
		case fact.Op == smt.OpAnd:
			for _, arg := range fact.Args {
				note(arg)
			}
		case fact.Op == smt.OpNot:
			denied := fact.Args[0]
			assumed[denied] = g.m.And(g.m.Not(condition), cmp.Or(assumed[denied], denied))
		default:
			assumed[fact] = g.m.Or(condition, cmp.Or(assumed[fact], fact))
		}
	}
	for _, s := range steps {
		switch s.kind {
		case assumeStep, backgroundStep:
			note(s.term)
		case branchStep:
			g.noteAssumed(s.steps, g.m.And(condition, s.term), assumed)
		case assertStep, sideStep, callStep:
		}
	}
}

// walk finds the wanted obligations among steps, which are taken under some conditions and after some hypotheses.
func (g *guesser) walk(steps []*step, conditions []signed, hypotheses []*smt.Term) {
	outer := len(g.path)
	for _, s := range steps[:g.lastWanted(steps)+1] {
		switch {
		case s.kind == assumeStep && g.nesting(s.term) > 1:
			hypotheses = append(hypotheses, s.term)
		case !g.holdsWanted(s):
		case s.kind == branchStep:
			g.walk(s.steps, append(conditions, signed{s.term, true}), hypotheses)
		case s.kind == sideStep:
			g.walk(s.steps, conditions, hypotheses)
		case len(hypotheses) > 0 || g.nesting(s.obligation.claim()) > 0:
			g.obligation = s.obligation
			claim := g.withInstances(signed{s.obligation.claim(), true}, 1, conditions)
			for _, hypothesis := range hypotheses {
				if fuller := g.withInstances(signed{hypothesis, false}, 2, conditions); fuller != hypothesis {
					claim = g.m.Implies(fuller, claim)
				}
			}
			g.claims[s.obligation] = claim
		}
		g.path = append(g.path, s)
	}
	g.path = g.path[:outer]
}

// nesting is how deep the quantifiers among a formula's connectives go. One over functions counts twice, being as hard to use.
func (g *guesser) nesting(t *smt.Term) int {
	if isAtom(t) && t.Op != smt.OpForall {
		return 0
	}
	depth, known := g.nests[t]
	if !known {
		for _, arg := range t.Args {
			if arg.Op != smt.OpTrigger {
				depth = max(depth, g.nesting(arg))
			}
		}
		if slices.ContainsFunc(t.Vars, func(sort *smt.Sort) bool { return sort.Kind == smt.FuncKind }) {
			depth++
		}
		depth += min(1, len(t.Vars))
		g.nests[t] = depth
	}
	return depth
}

// visit looks for quantifiers, nested to at least some depth, in a formula that is to be shown or refuted under some
// conditions. Taken lists the witnesses of those around it.
func (g *guesser) visit(part signed, depth int, conditions []signed, taken []*smt.Term) {
	t, holds := part.formula, part.holds
	if g.fuel--; g.fuel <= 0 || g.seen[part] || g.nesting(t) < depth {
		return
	}
	within := func(t *smt.Term, holds bool, conditions []signed) {
		g.visit(signed{t, holds}, depth, conditions, taken)
	}
	switch g.seen[part] = true; {
	case t.Op == smt.OpNot:
		within(t.Args[0], !holds, conditions)
	case t.Op == smt.OpAnd || t.Op == smt.OpOr:
		for _, arg := range t.Args {
			within(arg, holds, conditions)
			conditions = append(conditions, signed{arg, t.Op == smt.OpAnd})
		}
	case t.Op == smt.OpIte:
		within(t.Args[1], holds, append(conditions, signed{t.Args[0], true}))
		within(t.Args[2], holds, append(conditions, signed{t.Args[0], false}))
	case t.Op == smt.OpForall && !holds:
		vars, body := g.m.Open(t)
		if witnesses := g.choose(vars, body, conditions, taken); witnesses != nil {
			g.found, taken = append(g.found, instance{t, witnesses}), slices.Concat(taken, witnesses)
			within(g.m.Substitute(body, vars, witnesses), false, conditions)
		}
	}
}
