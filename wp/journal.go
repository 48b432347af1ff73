package wp

import (
	"slices"

	"dm4f/smt"
)

// A journal is the log of one run, cut down to what a contract has to say.
type journal struct {
	*description
	// since is the time at which the run began. A later constant is an unknown that it made.
	since int
	steps []*step
	// first lists, for each of steps, the unknowns that no earlier one mentions.
	first  [][]*smt.Term
	walker *smt.Walker
	vague  map[*smt.Term]bool
	// said holds the facts that have been kept on the path at hand.
	said map[*smt.Term]bool
}

// keep drops the obligations that are plainly met, and the facts about the inputs alone that no term needs to be safe.
// The outcome, of type t, is nil if there is none.
func (j *journal) keep(steps []*step, outcome *smt.Term, t *ty) {
	if outcome != nil && j.holdsPartialFunction(outcome) {
		steps = withoutInnerLemmas(steps, false)
	}
	outer := j.machine.steps
	j.machine.steps = slices.Concat(outer, steps)
	newProblem(j.machine)
	j.machine.steps, j.vague, j.walker = outer, map[*smt.Term]bool{}, j.NewWalker()
	j.said = map[*smt.Term]bool{}
	j.steps = j.relevant(steps, j.hypotheses(outer, steps, outcome, t.open))
	j.closeSides(outcome)
	for _, s := range j.steps {
		j.first = append(j.first, j.newUnknownsIn(s))
	}
}

func (j *journal) relevant(steps []*step, hypotheses map[*step]bool) (kept []*step) {
	for _, s := range steps {
		switch s.kind {
		case assumeStep:
			if !j.said[s.term] && (s.term.IsFalse() || j.isVague(s.term) || hypotheses[s]) {
				kept, j.said[s.term] = append(kept, s), true
			}
		case assertStep:
			if !s.obligation.closed {
				kept = append(kept, &step{kind: assertStep, term: s.obligation.claim()})
			}
		case branchStep, sideStep:
			if inner := j.relevant(s.steps, hypotheses); len(inner) > 0 {
				kept = append(kept, &step{kind: s.kind, term: s.term, steps: inner})
			}
		case backgroundStep:
			// The elements of an unknown map or sequence have their types.
			if j.isVague(s.term) && !j.said[s.term] && j.isSayable(s.term) {
				kept, j.said[s.term] = append(kept, &step{kind: assumeStep, term: s.term}), true
			}
		case callStep:
		}
	}
	for _, s := range kept {
		if s.kind == assumeStep {
			delete(j.said, s.term)
		}
	}
	return kept
}

// closeSides makes each check on the side into one claim, for all values of the unknowns that only it mentions.
// Their quantifier then does not reach over the rest of the run.
func (j *journal) closeSides(outcome *smt.Term) {
	var sides []*step
	shared := map[*smt.Term]bool{}
	walker, share := j.NewWalker(), func(t *smt.Term) { shared[t] = j.isUnknown(t) }
	var collect func(steps []*step)
	collect = func(steps []*step) {
		for _, s := range steps {
			if s.kind == sideStep {
				sides = append(sides, s)
				continue
			}
			walker.Walk(s.term, share)
			collect(s.steps)
		}
	}
	if collect(j.steps); outcome != nil {
		walker.Walk(outcome, share)
	}
	for _, side := range sides {
		var own []*smt.Term
		claim := j.after(side, j.True(), true)
		j.NewWalker().Walk(claim, func(t *smt.Term) {
			if j.isUnknown(t) && !shared[t] {
				own = append(own, t)
			}
		})
		side.steps = []*step{{kind: assertStep, term: j.Forall(own, nil, claim)}}
	}
}

func (j *journal) isUnknown(t *smt.Term) bool {
	return t.Op == smt.OpConst && t.ID > j.since && j.junks[t.Sort] != t
}

// isVague reports whether a term mentions an unknown of the run.
func (j *journal) isVague(t *smt.Term) bool {
	vague, known := j.vague[t]
	if !known {
		vague = j.isUnknown(t) || slices.ContainsFunc(t.Args, j.isVague)
		j.vague[t] = vague
	}
	return vague
}

func (j *journal) newUnknownsIn(s *step) (unknowns []*smt.Term) {
	if s.term != nil {
		j.walker.Walk(s.term, func(t *smt.Term) {
			if j.isUnknown(t) {
				unknowns = append(unknowns, t)
			}
		})
	}
	for _, inner := range s.steps {
		unknowns = append(unknowns, j.newUnknownsIn(inner)...)
	}
	return unknowns
}

// before is the formula that says that rest holds after the run, whatever its unknowns are.
// If owing, it also says that the run meets its obligations.
func (j *journal) before(rest *smt.Term, owing bool) *smt.Term {
	var late []*smt.Term
	bound := slices.Concat(j.first...)
	j.NewWalker().Walk(rest, func(t *smt.Term) {
		if j.isUnknown(t) && !slices.Contains(bound, t) {
			late = append(late, t)
		}
	})
	for i := len(j.steps) - 1; i >= 0; i-- {
		if owing && (lastAssert(j.steps[i:i+1]) >= 0 || j.callOfWP(i, j.True()) != nil) {
			// Up to here the unknowns share one quantifier, for which a solver finds witnesses best.
			rest, late = j.Forall(late, nil, rest), nil
		}
		if called := j.callOfWP(i, rest); called != nil && owing {
			i, rest = i-1, called
		} else {
			rest = j.after(j.steps[i], rest, owing)
		}
		late = slices.Concat(j.first[i], late)
	}
	return j.Forall(late, nil, rest)
}

func (j *journal) after(s *step, rest *smt.Term, owing bool) *smt.Term {
	if !owing {
		return j.Implies(j.learnt(s, true), rest)
	}
	if !rest.IsTrue() {
		rest = j.Implies(j.learnt(s, false), rest)
	}
	if s.kind == assertStep {
		return j.And(s.term, rest)
	}
	owed := j.True()
	for _, inner := range slices.Backward(s.steps) {
		owed = j.after(inner, owed, true)
	}
	if s.kind == branchStep {
		owed = j.Implies(s.term, owed)
	}
	return j.And(owed, rest)
}

// learnt is what a step assumes. With claims, it includes what it asserts of unknowns, which no `requires` makes plain.
func (j *journal) learnt(s *step, claims bool) *smt.Term {
	switch {
	case s.kind == assumeStep, s.kind == assertStep && claims && j.isVague(s.term):
		return s.term
	case s.kind == branchStep:
		facts := make([]*smt.Term, len(s.steps))
		for i, inner := range s.steps {
			facts[i] = j.learnt(inner, claims)
		}
		return j.Implies(s.term, j.And(facts...))
	}
	return j.True()
}

// callOfWP is `w (fun r -> rest)`, if step i and the one before it are the pre/post pair of an unknown w. Otherwise it is nil.
func (j *journal) callOfWP(i int, rest *smt.Term) *smt.Term {
	if i == 0 || j.steps[i].kind != assumeStep || j.steps[i-1].kind != assertStep {
		return nil
	}
	pre, post := j.steps[i-1].term, j.steps[i].term
	if post.Op == smt.OpAnd && j.symbolName(post.Args[len(post.Args)-1]) == "post" {
		// The rest of it says that the outcome has its type.
		post = post.Args[len(post.Args)-1]
	}
	if j.symbolName(pre) != "pre" || j.symbolName(post) != "post" || pre.Args[0] != post.Args[0] {
		return nil
	}
	r := j.Const("r", post.Args[1].Sort)
	var unknowns, parts []*smt.Term
	var take func(pattern, whole *smt.Term)
	take = func(pattern, whole *smt.Term) {
		if pattern.Op != smt.OpConstruct {
			unknowns, parts = append(unknowns, pattern), append(parts, whole)
			return
		}
		for field, arg := range pattern.Args {
			take(arg, j.Field(pattern.Constructor, field, whole))
		}
	}
	if take(post.Args[1], r); len(unknowns) != len(j.first[i]) || slices.ContainsFunc(unknowns, func(t *smt.Term) bool { return !slices.Contains(j.first[i], t) }) {
		return nil
	}
	return j.Apply(pre.Args[0], j.Lambda(r, j.Substitute(rest, unknowns, parts)))
}
