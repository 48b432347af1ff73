package interp

import (
	"fmt"
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/internal/value"
)

// replaySteps bounds the run of a counterexample.
const replaySteps = 3_000_000

// An Outcome is what running a counterexample showed.
type Outcome struct {
	// Confirmed is true if the inputs meet their types and the precondition, and the run breaks the very obligation.
	Confirmed bool
	// Args are the inputs, made small if they are confirmed.
	Args []value.Value
	// Path lists the branches, calls and actions that the run takes within the definition.
	Path []diag.Label
	// Values are those that the broken clause was given.
	Values []diag.Binding
	// Problem words the failure, and points at the conjunct that is false. It has no counterexample.
	Problem *diag.Diagnostic
	// Why says in plain words why the counterexample is not confirmed.
	Why string

	failure *stop
}

// Breaks reports whether the run fails because the given part of a specification is false.
func (o Outcome) Breaks(clause source.Span) bool { return o.Confirmed && o.failure.falsifies(clause) }

// Replay runs a definition on a counterexample to the obligation with the given code and place.
// There is one argument for each arrow of the definition's type, and then one for each input of its effect.
func Replay(def *core.Def, args []value.Value, code diag.Code, at source.Span) Outcome {
	if why := Unobservable(def, code); why != "" {
		return Outcome{Args: args, Why: why}
	}
	return newSubject(def, at, opaque).Replay(args, code, at, QuickShrink)
}

// Unobservable says why no run can break an obligation of this kind. It is empty if one may.
func Unobservable(def *core.Def, code diag.Code) string {
	observable := []diag.Code{diag.Assertion, diag.Precondition, diag.Postcondition, diag.Refinement, diag.Division, diag.Match}
	switch {
	case !slices.Contains(observable, code):
		return "no single run can show this"
	case len(def.Captured) > 0:
		return "a local function cannot be run on its own"
	}
	return ""
}

// Replay runs the subject on a counterexample, and spends up to shrinkSteps on making a confirmed one small.
func (s *Subject) Replay(args []value.Value, code diag.Code, at source.Span, shrinkSteps int) Outcome {
	stopped := s.run(args, replaySteps)
	if !stopped.is(code, at) {
		return Outcome{Args: args, Why: s.whyUnconfirmed(stopped)}
	}
	// The verifier has an obligation for each conjunct, so its counterexample must not drift to another.
	clause := stopped.clause
	args = s.shrink(args, shrinkSteps, func(stopped *stop) bool {
		return stopped.is(code, at) && (s.m.sought.IsZero() || stopped.clause == clause)
	})
	taken := &path{}
	s.m.path = taken
	stopped = s.run(args, replaySteps)
	s.m.path = nil
	return Outcome{
		Confirmed: true, Args: args, Path: taken.labels(), Values: stopped.bindings(),
		Problem: stopped.headline(s.def.Span), failure: stopped,
	}
}

// run checks that args are inputs of the subject, and calls it on them.
func (s *Subject) run(args []value.Value, steps int) *stop {
	m, input := s.m, loopedSite(source.Span{}, admitting)
	m.refuel(steps)
	return m.try(func() {
		rest := args
		admitted, end := m.supply(s.ownDomain(), func(param *domain) (arg value.Value) {
			if len(rest) > 0 {
				arg, rest = m.check(rest[0], param, input), rest[1:]
			}
			return arg
		}, func(holds func() bool) {
			if m.refutes(input, holds) {
				panic(&stop{cause: excluded, message: "the inputs do not meet the precondition"})
			}
		})
		if end.contract != nil && !end.isDue() {
			panic(cannotTell(source.Span{}, "an input of the effect has no value"))
		}
		s.call(admitted)
	})
}

func (s *Subject) whyUnconfirmed(stopped *stop) string {
	switch {
	case stopped == nil && s.m.doubt == nil:
		return "the run passes"
	case stopped == nil:
		return s.m.doubt.reason()
	case stopped.cause == failed && !stopped.at.IsZero():
		return fmt.Sprintf("the run fails elsewhere first, at line %d: %s", stopped.at.From().Line, stopped.message)
	}
	return stopped.message
}
