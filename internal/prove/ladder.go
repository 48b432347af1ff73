package prove

import (
	"iter"
	"slices"

	"dm4f/smt"
	"dm4f/wp"
)

const (
	// deepest is the most times that recursive functions are unfolded.
	deepest = 8
	// Past bulkyScript bytes, it is worth trying with nothing unfolded. Past largeScript, unfolding more is unlikely to help.
	bulkyScript = 20_000
	largeScript = 150_000
)

// firstLevel keeps most queries free of quantifiers, so that the solver decides them.
func firstLevel() wp.Level { return wp.Level{Depth: 1} }

// A rung is one way to ask about an obligation.
type rung struct {
	level  wp.Level
	effort smt.Effort
}

// ladder lists the rungs worth trying, cheapest first, given the query at the first level.
func ladder(first *wp.Query, hasCalls bool) []rung {
	informed := func(depth int, effort smt.Effort) rung { return rung{wp.Level{Depth: depth, Background: true}, effort} }
	plain := []rung{{firstLevel(), smt.Quick}}
	if first.Nonlinear {
		plain = slices.Insert(plain, 0, rung{firstLevel(), smt.Glance})
	}
	if !first.Partial {
		return append(plain, rung{firstLevel(), smt.Glance})
	}
	var folded []rung
	if hasCalls && len(first.Script().Body()) > bulkyScript {
		folded = []rung{informed(0, smt.Glance)}
	}
	shallow := []rung{informed(1, smt.Glance), informed(2, smt.Glance)}
	// Some quantifiers have no pattern, and only a model can say that an obligation is false: so one rung is Quick.
	deep := []rung{informed(2, smt.Quick), informed(3, smt.Glance), informed(5, smt.Glance), informed(deepest, smt.Glance)}
	if first.Script().Quantified() {
		// With quantifiers, the solver is slow to give up on a query that lacks a fact.
		return slices.Concat(folded, shallow, plain, deep)
	}
	return slices.Concat(folded, plain, shallow, deep)
}

// rungs yields the different queries of the ladder for some obligations, down to a depth of unfolding.
func (s *session) rungs(problem *wp.Problem, obligations []*wp.Obligation, depth int) iter.Seq2[*wp.Query, smt.Effort] {
	type question struct {
		formula *smt.Term
		partial bool
		effort  smt.Effort
	}
	return func(yield func(*wp.Query, smt.Effort) bool) {
		q := problem.Query(obligations, firstLevel())
		built, asked := map[wp.Level]*wp.Query{firstLevel(): q}, map[question]bool{}
		for _, r := range ladder(q, problem.HasCalls()) {
			if r.level.Depth > depth {
				continue
			}
			if built[r.level] == nil {
				built[r.level] = problem.Query(obligations, r.level)
			}
			previous := q
			if q = built[r.level]; r.level.Depth > 2 && len(q.Script().Body()) > largeScript+2*len(previous.Script().Body()) {
				return
			}
			if r.effort == smt.Glance && !q.Script().Quantified() && !q.Nonlinear {
				r.effort = smt.Quick // the same, for such a query
			}
			if next := (question{q.Formula, q.Partial, r.effort}); !asked[next] {
				if asked[next] = true; !yield(q, r.effort) || s.cannotContinue != nil {
					return
				}
			}
		}
	}
}

// provesQuickly tries some obligations together.
func (s *session) provesQuickly(problem *wp.Problem, obligations []*wp.Obligation, depth int) bool {
	if len(obligations) == 0 {
		return true
	}
	first := true
	for q, effort := range s.rungs(problem, obligations, depth) {
		answer := s.try(q, effort, first, false)
		if answer.Status == smt.Unsat || answer.Status == smt.Sat && !q.Partial || !first && s.isDoomed(obligations) {
			return answer.Status == smt.Unsat
		}
		first = false
	}
	return false
}

// searched is the reason of an answer that came from trying small inputs.
const searched = "small inputs"

// try asks a query, after looking for a small model of it if search is set.
func (s *session) try(q *wp.Query, effort smt.Effort, search, wantModel bool) smt.Answer {
	if search {
		if model := q.Search(); model != nil {
			return smt.Answer{Status: smt.Sat, Model: model, Reason: searched}
		}
	}
	return s.ask(q, effort, wantModel)
}

// settle proves or refutes those of some obligations that take little effort, and gives the rest.
func (s *session) settle(obligations []*wp.Obligation) (undecided []*attempt) {
	// Halving finds a few failures among many quickly. Among few, or hard ones, it only repeats work.
	const few = 6
	switch {
	case len(obligations) == 0 || len(s.failed) >= maxFailures || s.cannotContinue != nil:
	case len(obligations) == 1:
		return s.decide(obligations[0])
	case s.provesQuickly(s.problem, obligations, min(2, 1+few/len(obligations))):
		s.proved += len(obligations)
	case len(obligations) <= few || s.gaveUp && len(obligations) <= few*few:
		for i := range obligations {
			undecided = append(undecided, s.settle(obligations[i:i+1])...)
		}
	default:
		half := len(obligations) / 2
		return append(s.settle(obligations[:half]), s.settle(obligations[half:])...)
	}
	return undecided
}
