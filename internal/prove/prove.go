// Package prove decides the obligations of one declaration.
//
// The built-in prover has had its turn by then. What is left goes to the solver as one query, and is
// split in halves only if that fails. A single obligation then climbs a ladder of levels, each of which
// tells the solver more. Every model on the way is run in the interpreter, since a run that really
// fails settles the matter.
//
// An obligation counts as proved only by the built-in prover, or by an `unsat`, fresh or cached.
package prove

import (
	"context"
	"crypto/sha256"
	"slices"
	"time"

	"dm4f/core"
	"dm4f/internal/cache"
	"dm4f/internal/diag"
	"dm4f/internal/interp"
	"dm4f/internal/source"
	"dm4f/smt"
	"dm4f/wp"
)

// maxFailures is how many obligations of one declaration are reported before the rest are left alone.
const maxFailures = 10

// A Prover holds what all declarations share. It is safe for concurrent use.
type Prover struct {
	Pool *smt.Pool
	// Cache may be nil. Identity names the solver, for its keys.
	Cache    *cache.Cache
	Identity string
	Options  wp.Options
}

// A Result is what came of a declaration.
type Result struct {
	Diagnostics []*diag.Diagnostic
	// Obligations counts those that were raised.
	Obligations int
	// Cached is true if some proofs came from the cache, and none from the solver.
	Cached bool
	// Queries counts those put to the solver, and Solving is the time spent waiting for its answers.
	Queries int
	Solving time.Duration
}

// A session proves one declaration.
type session struct {
	*Prover
	ctx     context.Context
	decl    *core.Decl
	problem *wp.Problem
	result  Result
	// proved counts the open obligations that have been shown.
	proved int
	// failed holds the places that have been reported.
	failed map[failure]bool
	hits   int
	// gaveUp is true once the solver has, and sought has what random inputs found at each place.
	gaveUp         bool
	sought         map[failure]interp.Outcome
	cannotContinue error
}

type failure struct {
	code         diag.Code
	span, clause source.Span
}

func (p *Prover) newSession(ctx context.Context, decl *core.Decl) *session {
	return &session{Prover: p, ctx: ctx, decl: decl, failed: map[failure]bool{}, sought: map[failure]interp.Outcome{}}
}

// Decl proves a declaration. It fails only if the solver cannot be started, or ctx ends.
func (p *Prover) Decl(ctx context.Context, decl *core.Decl) (Result, error) {
	s := p.newSession(ctx, decl)
	if problem := diag.Catch(s.run); problem != nil {
		s.result.Diagnostics = append(s.result.Diagnostics, problem)
	}
	s.result.Cached = s.hits > 0 && s.result.Queries == 0
	return s.result, s.cannotContinue
}

// Script is the query for all the obligations of a declaration, at the first level that proves them if one does.
func (p *Prover) Script(ctx context.Context, decl *core.Decl) (script *smt.Script, err error) {
	s := p.newSession(ctx, decl)
	if problem := diag.Catch(func() {
		s.prepare()
		script = s.problem.Query(s.problem.All(), wp.Level{Depth: 2, Background: true}).Script()
		for q, effort := range s.rungs(s.problem, s.problem.All(), deepest) {
			if s.ask(q, effort, false).Status == smt.Unsat {
				script = q.Script()
				break
			}
		}
	}); problem != nil {
		return nil, problem
	}
	return script, s.cannotContinue
}

func (s *session) run() {
	open := s.prepare()
	s.result.Obligations = len(s.problem.All())
	s.conclude(s.settle(open))
	if s.proved != len(open) && len(s.result.Diagnostics) == 0 && s.cannotContinue == nil {
		panic(diag.New(diag.Internal, s.decl.Span, "only %d of %d obligations were proved, and none was reported", s.proved, len(open)))
	}
	for _, o := range s.problem.Vacuity {
		s.warnIfVacuous(o)
	}
}

// prepare makes the obligations, with the measures and the induction that suit them, and gives those that are open.
func (s *session) prepare() []*wp.Obligation {
	s.problem = wp.Obligations(s.decl, s.Options)
	for _, r := range s.problem.Recursions {
		s.findMeasure(r)
	}
	open := s.problem.Open()
	inductions := wp.Inductions(s.decl)
	if len(inductions) == 0 || len(open) == 0 {
		return open
	}
	if s.provesQuickly(s.problem, open, 1) {
		return nil
	}
	if s.isDoomed(open) {
		return open
	}
	for _, induction := range inductions {
		options := s.Options
		options.Induction = induction
		if problem := wp.Obligations(s.decl, options); s.provesQuickly(problem, problem.Open(), 3) {
			s.problem = problem
			return nil
		}
	}
	return open
}

// findMeasure tries the candidates for a group's measure, if the built-in prover could not settle on one.
func (s *session) findMeasure(r *wp.Recursion) {
	calls, first := s.problem.Calls(r), r.Chosen()
	open := s.problem.Open()
	if r.Measures == 1 || !slices.ContainsFunc(calls, func(o *wp.Obligation) bool { return slices.Contains(open, o) }) {
		return
	}
	for _, depth := range []int{1, 2} {
		for i := range r.Measures {
			if r.Choose((first + i) % r.Measures); (i == 0 || s.problem.IsPlausible(r)) && s.provesQuickly(s.problem, calls, depth) {
				s.problem.Reopen()
				return
			}
		}
	}
	r.Choose(first)
}

// ask puts a query to the cache, and then to the solver.
func (s *session) ask(q *wp.Query, effort smt.Effort, wantModel bool) smt.Answer {
	script := q.Script()
	key := s.key("unsat", script)
	if s.Cache.Has(key) {
		s.hits++
		return smt.Answer{Status: smt.Unsat}
	}
	// A quick failure only leads on to more work, so remembering one cannot prove anything.
	attempt := s.key("satisfied", script)
	if effort != smt.Full && !wantModel && s.Cache.Has(attempt) {
		return smt.Answer{}
	}
	asked := time.Now()
	answer, err := s.Pool.Check(s.ctx, script, effort, wantModel)
	s.result.Queries, s.result.Solving = s.result.Queries+1, s.result.Solving+time.Since(asked)
	switch {
	case err != nil:
		s.cannotContinue = err
		return smt.Answer{}
	case answer.Status == smt.Unsat:
		s.Cache.Add(key)
	case answer.Status == smt.Sat:
		s.Cache.Add(attempt)
	default:
		s.gaveUp = true
	}
	return answer
}

func (s *session) key(claim string, script *smt.Script) cache.Key {
	if s.Cache == nil {
		return cache.Key{}
	}
	return sha256.Sum256([]byte(claim + "\x00" + s.Identity + "\x00" + script.Body()))
}

func (s *session) warnIfVacuous(o *wp.Obligation) {
	one := []*wp.Obligation{o}
	q := s.problem.Query(one, firstLevel())
	// Searching for a model of quantifiers would cost more than a warning is worth.
	effort := smt.Quick
	if q.Search() != nil {
		return
	}
	if q.Script().Quantified() {
		effort = smt.Glance
	}
	if s.ask(q, effort, false).Status == smt.Unsat {
		s.result.Diagnostics = append(s.result.Diagnostics, o.Diagnostic())
	}
}
