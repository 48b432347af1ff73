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
	vague map[*smt.Term]bool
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
	j.machine.steps, j.vague = outer, map[*smt.Term]bool{}
	j.said = map[*smt.Term]bool{}
	j.steps = j.relevant(steps, j.hypotheses(outer, steps, outcome, t.open))
	j.steps = j.closeChecks(j.steps, j.lifetimes(outcome))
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
	return j.pairedUp(kept)
}

func (j *journal) isUnknown(t *smt.Term) bool {
	return t.ID > j.since && (t.Op == smt.OpConst && j.junks[t.Sort] != t || j.isUnwritable(t))
}

// unknownsIn lists those that are new to a walker.
func (j *journal) unknownsIn(walker *smt.Walker, t *smt.Term) (unknowns []*smt.Term) {
	walker.Walk(t, func(t *smt.Term) {
		if j.isUnknown(t) {
			unknowns = append(unknowns, t)
		}
	})
	return unknowns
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
