package prove

import (
	"slices"
	"strings"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/interp"
	"dm4f/internal/source"
	"dm4f/internal/trial"
	"dm4f/internal/value"
	"dm4f/smt"
	"dm4f/wp"
)

// refuteRuns is how many random inputs are tried when no model replays.
const refuteRuns = 40

// An attempt is what has been learnt about one obligation that is not proved yet.
type attempt struct {
	obligation *wp.Obligation
	// witness is from the best model so far, and outcome from running it.
	witness *wp.Witness
	outcome interp.Outcome
	// refuted is true if a query that left nothing out has a model.
	refuted bool
	// gaveUp is the solver's reason, if it ever gave up.
	gaveUp    string
	folded    []*core.Def
	nonlinear bool
	// hardest is the query that is most worth the solver's full effort.
	hardest *wp.Query
	// source is the query whose model, from the solver, is the one to show.
	source *wp.Query
}

// decide proves one obligation or reports it, unless it needs the solver's full effort: then it gives the attempt.
func (s *session) decide(o *wp.Obligation) (undecided []*attempt) {
	a := &attempt{obligation: o}
	switch {
	case s.failed[a.failure()]:
	case s.climb(a):
		s.proved++
	case a.hardest != nil && !a.refuted && !a.outcome.Confirmed:
		return []*attempt{a}
	default:
		s.report(a)
	}
	return nil
}

func (a *attempt) failure() failure {
	return failure{a.obligation.Code, a.obligation.Span, a.obligation.Clause}
}

func (s *session) report(a *attempt) {
	if !s.failed[a.failure()] {
		if a.source != nil {
			// A solver's models depend on what it was asked before, and the report must not.
			gaveUp := a.gaveUp
			s.learn(a, a.source, s.ask(a.source, smt.Afresh, true))
			a.gaveUp = gaveUp
		}
		s.failed[a.failure()] = true
		s.result.Diagnostics = append(s.result.Diagnostics, s.explain(a))
	}
}

// conclude gives the hard obligations the solver's full effort. Once the declaration has failed, that would
// only keep the user waiting: the others are then left for the next run, but for one of each kind.
func (s *session) conclude(undecided []*attempt) {
	for _, a := range undecided {
		if len(s.failed) == 0 && s.cannotContinue == nil {
			answer := s.ask(a.hardest, smt.Full, true)
			if answer.Status == smt.Unsat {
				s.proved++
				continue
			}
			s.learn(a, a.hardest, answer)
		}
		if !slices.ContainsFunc(s.result.Diagnostics, func(d *diag.Diagnostic) bool { return d.Code == a.obligation.Code }) {
			s.report(a)
		}
	}
}

// climb tries the rungs in turn.
func (s *session) climb(a *attempt) (proved bool) {
	o, depth, first, triedSmall := a.obligation, deepest, true, false
	// These are not worth much effort: the user has something else to mend first, or most likely this.
	modest := len(s.failed) > 0 || len(s.problem.Failed()) > 0 || o.Hopeless() && o.Code == diag.Termination
	if modest {
		depth = 3
	}
	for q, effort := range s.rungs(s.problem, []*wp.Obligation{o}, depth) {
		answer := s.try(q, effort, first, true)
		if answer.Status == smt.Unsat {
			return true
		}
		a.folded, a.nonlinear = q.Folded, q.Nonlinear
		if s.learn(a, q, answer); !first || !q.Partial {
			s.refute(a)
		}
		if first = false; !a.outcome.Confirmed && !triedSmall && (q.Level().Depth > 1 && effort == smt.Quick || !q.Partial) {
			triedSmall = true
			s.trySmall(a, q)
		}
		if a.refuted || a.outcome.Confirmed || s.problem.Exhausted() != nil {
			a.hardest = nil
			return false
		}
		if answer.Status == smt.Unknown && (a.hardest == nil || len(q.Script().Body()) < largeScript && q.Level().Depth <= 3) {
			a.hardest = q
		}
	}
	if modest && len(s.failed) == 0 {
		a.hardest = nil
	}
	return false
}

// trySmall looks for a model among small inputs. That there is none proves nothing.
func (s *session) trySmall(a *attempt, q *wp.Query) {
	if small := q.Small(a.obligation); small != nil {
		if answer := s.ask(small, smt.Quick, true); answer.Model != nil {
			gaveUp := a.gaveUp
			s.learn(a, small, answer)
			a.gaveUp = gaveUp
		}
	}
}

// learn takes in an answer other than a proof.
func (s *session) learn(a *attempt, q *wp.Query, answer smt.Answer) {
	a.refuted = a.refuted || answer.Status == smt.Sat && !q.Partial
	if answer.Status == smt.Unknown {
		a.gaveUp = answer.Reason
	}
	if answer.Model == nil {
		return
	}
	o := a.obligation
	witness := q.Witness(o, answer.Model)
	var outcome interp.Outcome
	if witness.Runnable && s.problem.Exhausted() == nil {
		outcome = interp.Replay(o.Def, witness.Values, o.Code, o.Span)
	}
	if s.confirm(a, outcome); answer.Status == smt.Sat && !a.outcome.Confirmed {
		a.witness, a.outcome = &witness, interp.Outcome{Why: outcome.Why}
	} else if !outcome.Confirmed {
		return
	}
	if a.source = q; answer.Reason == searched {
		a.source = nil
	}
}

// refute looks for a failing run without the solver's help.
func (s *session) refute(a *attempt) {
	if !a.outcome.Confirmed {
		if s.confirm(a, s.randomFailure(a.obligation, a.obligation.Clause)); a.outcome.Confirmed {
			a.source = nil
		}
	}
}

// randomFailure tries random inputs on one clause at the place of an obligation, once. A zero clause stands for any.
func (s *session) randomFailure(o *wp.Obligation, clause source.Span) interp.Outcome {
	// If no run fails here at all, or the first that does will serve, the clause needs no search of its own.
	if !clause.IsZero() {
		if first := s.randomFailure(o, source.Span{}); !first.Confirmed || first.Breaks(clause) {
			return first
		}
	}
	place := failure{o.Code, o.Span, clause}
	outcome, tried := s.sought[place]
	if !tried && o.Def != nil && o.Def.Body != nil && s.problem.Exhausted() == nil {
		outcome, _ = trial.Refute(o.Def, o.Code, o.Span, clause, refuteRuns)
		s.sought[place] = outcome
	}
	return outcome
}

// isDoomed reports whether a run breaks the last of some obligations, which is usually the postcondition.
func (s *session) isDoomed(obligations []*wp.Obligation) bool {
	return s.randomFailure(obligations[len(obligations)-1], source.Span{}).Confirmed
}

// confirm takes in a run that fails. One that breaks another conjunct of the same contract says nothing of this one.
func (s *session) confirm(a *attempt, outcome interp.Outcome) {
	if outcome.Breaks(a.obligation.Clause) {
		a.outcome = outcome
	}
}

func (s *session) explain(a *attempt) *diag.Diagnostic {
	o := a.obligation
	d := o.Diagnostic()
	if def := s.problem.Exhausted(); def != nil && !a.refuted {
		limit := diag.New(diag.Limit, o.Span, "computing `%s` here takes more than %d steps or %d nested calls", def.Name, wp.MaxClosedSteps, wp.MaxClosedDepth)
		limit.Definition = d.Definition
		return limit.Hint("prove a lemma about `%s` for all arguments, and use that", def.Name)
	}
	if d.Verdict = diag.Unknown; a.refuted || a.outcome.Confirmed {
		d.Verdict = diag.Refuted
	}
	switch {
	case a.outcome.Confirmed:
		d.Counterexample = &diag.Counterexample{Inputs: interp.Inputs(o.Def, a.outcome.Args), Confirmed: true, Path: a.outcome.Path, Values: a.outcome.Values}
	case a.witness != nil && len(s.problem.Failed()) == 0 && (a.refuted || a.gaveUp == ""):
		d.Counterexample = &diag.Counterexample{Inputs: inputsOf(o, a.witness), Path: a.witness.Path}
	}
	if !a.outcome.Confirmed {
		s.advise(d, a)
	}
	return d
}

func inputsOf(o *wp.Obligation, w *wp.Witness) (inputs []diag.Binding) {
	if w.Runnable {
		return interp.Inputs(o.Def, w.Values)
	}
	for i, name := range w.Names {
		if shown := value.Show(w.Values[i]); shown != "()" {
			for slices.ContainsFunc(inputs, func(b diag.Binding) bool { return b.Name == name }) {
				name += "'"
			}
			inputs = append(inputs, diag.Binding{Name: name, Value: shown})
		}
	}
	return inputs
}

// advise says why an obligation that no run has broken is still not proved, and what may help.
func (s *session) advise(d *diag.Diagnostic, a *attempt) {
	o := a.obligation
	if a.gaveUp != "" && !a.refuted {
		d.Note("%s.", strings.ToUpper(a.gaveUp[:1])+strings.TrimSuffix(a.gaveUp[1:], "."))
	}
	switch failed := s.problem.Failed(); {
	case len(failed) > 0:
		d.Note("Only the signature of %s is known here, because it has an error.", names(failed)).Hint("mend that first")
		return
	case o.Code == diag.Termination:
		if o.Clause.IsZero() {
			d.Note("dm4f tried the `int` and datatype parameters in order, each alone, and the differences that the body compares.").
				Hint("give a measure with `(decreases ...)`; in an effect, `(decreases fun s -> ...)` can read the state")
		} else {
			d.Note("An `int` must get smaller and start at 0 or above. A datatype must become a strict part of itself.")
		}
		return
	case o.Law != nil || o.Code == diag.WP:
		return
	case d.Counterexample != nil && a.outcome.Why != "":
		d.Note("The code may be right: %s.", strings.TrimSuffix(a.outcome.Why, "."))
	}
	if o.OnAnyInput {
		d.Note("This code is handed to a function whose runs are not known here, so it is checked on every input of its type.").
			Hint("refine the types of its inputs; or write a loop in the effect, as a `let rec` whose `requires` says what holds at each turn")
	}
	if hidden := o.Hidden(); len(hidden) > 0 {
		d.Hint("only the contract of %s is known here, and it may say too little", names(hidden))
	}
	if a.nonlinear && !a.refuted && a.gaveUp != "" {
		d.Hint("this multiplies or divides by a variable, which solvers find hard: prove the arithmetic step alone, as a lemma")
	}
	if len(a.folded) > 0 && !a.refuted {
		d.Hint("this depends on the recursion in %s, and may need a lemma proved by induction", names(a.folded))
	} else if a.gaveUp != "" && !a.refuted && !a.nonlinear {
		d.Hint("break the step into smaller ones with `assert`, or prove it as a lemma")
	}
}

func names(defs []*core.Def) string {
	const most = 4
	var quoted []string
	for _, def := range defs[:min(most, len(defs))] {
		quoted = append(quoted, "`"+def.Name+"`")
	}
	if len(defs) > most {
		quoted = append(quoted, "others")
	}
	if last := len(quoted) - 1; last > 0 {
		return strings.Join(quoted[:last], ", ") + " and " + quoted[last]
	}
	return quoted[0]
}
