package prove

import (
	"iter"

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

// rungs yields the queries worth asking about some obligations, cheapest first, down to a depth of unfolding.
func (s *session) rungs(problem *wp.Problem, obligations []*wp.Obligation, depth int) iter.Seq2[*wp.Query, smt.Effort] {
	return func(yield func(*wp.Query, smt.Effort) bool) {
		type question struct {
			formula *smt.Term
			effort  smt.Effort
		}
		asked := map[question]bool{}
		offer := func(q *wp.Query, effort smt.Effort) bool {
			if effort == smt.Glance && !q.Script().Quantified() && !q.Nonlinear {
				effort = smt.Quick
			}
			if asked[question{q.Formula, effort}] && q.Partial {
				return s.cannotContinue == nil
			}
			asked[question{q.Formula, effort}] = true
			return yield(q, effort) && s.cannotContinue == nil
		}
		at := func(depth int) *wp.Query { return problem.Query(obligations, wp.Level{Depth: depth, Background: true}) }
		first := problem.Query(obligations, firstLevel())
		if problem.HasCalls() && len(first.Script().Body()) > bulkyScript && !offer(at(0), smt.Glance) {
			return
		}
		// With quantifiers, the solver is slow to give up on a query that lacks a fact. Such a one waits.
		postponed := first.Partial && first.Script().Quantified()
		if !postponed && (first.Nonlinear && !offer(first, smt.Glance) || !offer(first, smt.Quick)) {
			return
		}
		if !first.Partial {
			if first.Script().Quantified() && !first.Nonlinear {
				offer(first, smt.Glance)
			}
			return
		}
		q := first
		for _, next := range []int{1, 2, 3, 5, deepest} {
			previous := len(q.Script().Body())
			if q = at(next); next > 2 && len(q.Script().Body()) > largeScript+2*previous || !offer(q, smt.Glance) {
				return
			}
			// Some quantifiers have no pattern, and only a model can say that an obligation is false.
			if postponed && (next == min(2, depth) || !q.Partial && next < 2) && !offer(first, smt.Quick) {
				return
			}
			if (next == 2 || !q.Partial) && q.Script().Quantified() && !offer(q, smt.Quick) || !q.Partial || next >= depth {
				return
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
