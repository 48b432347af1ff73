package wp

import (
	"slices"

	"dm4f/smt"
)

// The call of an unknown WP leaves its precondition and its postcondition in the log. It reads best as a call again.

// pairedUp puts what is assumed between those two, which is the type of the outcome, into the second.
func (j *journal) pairedUp(steps []*step) (paired []*step) {
	open := -1
	for _, s := range steps {
		switch {
		case s.kind == assertStep && j.symbolName(s.term) == "pre":
			open = len(paired) + 1
		case s.kind != assumeStep:
			open = -1
		case open >= 0 && j.symbolName(lastConjunct(s.term)) == "post":
			s = &step{kind: assumeStep, term: j.And(j.factsIn(paired[open:]), s.term)}
			paired, open = paired[:open], -1
		}
		paired = append(paired, s)
	}
	return paired
}

func lastConjunct(t *smt.Term) *smt.Term {
	for t.Op == smt.OpAnd {
		t = t.Args[len(t.Args)-1]
	}
	return t
}

// callOfWP is `w (fun r -> rest)`, if the last two steps are the pre/post pair of an unknown w, and made is its outcome.
// Otherwise it is nil.
func (j *journal) callOfWP(steps []*step, made []*smt.Term, rest *smt.Term) *smt.Term {
	i := len(steps) - 1
	if i == 0 || steps[i].kind != assumeStep || steps[i-1].kind != assertStep {
		return nil
	}
	pre, post := steps[i-1].term, lastConjunct(steps[i].term)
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
	if take(post.Args[1], r); len(unknowns) != len(made) || slices.ContainsFunc(unknowns, func(t *smt.Term) bool { return !slices.Contains(made, t) }) {
		return nil
	}
	return j.Apply(pre.Args[0], j.Lambda(r, j.Substitute(rest, unknowns, parts)))
}
