package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// A specification is checked without the body that it describes. So where only a lemma, or the proof of
// a callee that was unfolded, makes one of its terms safe, it has to state that fact as a hypothesis.
//
// A sieve picks those facts from the log. It only decides what is worth saying: each of them is true.
type sieve struct {
	*journal
	prover *smt.Prover
	// promised holds what the signatures of folded calls say, and evident what they say at any type arguments.
	promised, evident map[*smt.Term]bool
	// needed holds the conditions under which the terms to be written are safe, and wanted their topics.
	needed     map[*smt.Term]bool
	wanted     map[topic]bool
	candidates []*step
	// The walkers are for the terms to be written, for their conditions, and for every call in the log.
	written, conditions, called *smt.Walker
}

// A topic is something that a solver may need telling about: a function, or a nonlinear operation.
type topic struct {
	op     smt.Op
	symbol *smt.Symbol
}

// hypotheses picks the facts in steps, of those that mention no unknown of the run, that a contract must state.
// The outcome is nil if there is none, and refined says whether it has more than a shape to meet.
func (j *journal) hypotheses(outer, steps []*step, outcome *smt.Term, refined bool) map[*step]bool {
	s := &sieve{
		journal: j, prover: j.NewProver(), promised: map[*smt.Term]bool{}, evident: map[*smt.Term]bool{},
		needed: map[*smt.Term]bool{}, wanted: map[topic]bool{},
		written: j.NewWalker(), conditions: j.NewWalker(), called: j.NewWalker(),
	}
	for _, given := range outer {
		if given.kind == assumeStep {
			s.prover.Assume(given.term)
		}
	}
	s.sift(steps)
	if outcome != nil {
		if s.willWrite(outcome); refined {
			s.want(outcome)
		}
	}
	picked := map[*step]bool{}
	// One fact may be of use only through another.
	for count := -1; count < len(picked); {
		count = len(picked)
		for _, fact := range s.candidates {
			if !picked[fact] && s.isWanted(fact) {
				picked[fact] = true
				s.want(fact.term)
				s.willWrite(fact.term)
			}
		}
	}
	return picked
}

// sift collects the facts that are news where they stand.
func (s *sieve) sift(steps []*step) {
	for _, next := range steps {
		switch next.kind {
		case assumeStep:
			if s.isVague(next.term) {
				s.willWrite(next.term)
			} else if s.isNews(next) {
				s.candidates = append(s.candidates, next)
			}
			s.prover.Assume(next.term)
		case assertStep:
			if !next.obligation.closed {
				s.willWrite(next.obligation.claim())
			}
			s.prover.Assume(next.obligation.claim())
		case branchStep, sideStep:
			if s.prover.Push(); next.kind == branchStep {
				s.willWrite(next.term)
				s.prover.Assume(next.term)
			}
			s.sift(next.steps)
			s.prover.Pop()
		case backgroundStep, callStep:
		}
	}
}

// isNews reports whether the checker may be unable to find a fact again. It can, unless the fact rests on a lemma,
// or on the refinement of a type argument, which the text will not give.
func (s *sieve) isNews(fact *step) bool {
	s.called.Walk(fact.term, func(t *smt.Term) {
		if s.isCall(t) {
			for _, call := range s.calls[t] {
				s.notePromises(t, call.typeArgs, s.promised)
			}
			s.notePromises(t, s.functions[t.Symbol].typeArgs, s.evident)
		}
	})
	if s.evident[fact.term] || !fact.cited && !s.skipsLemmas && !s.promised[fact.term] {
		return false
	}
	return s.isSayable(fact.term) && !s.prover.Proves(fact.term)
}

func (s *sieve) notePromises(call *smt.Term, typeArgs []*ty, in map[*smt.Term]bool) {
	_, promises := s.signatureOf(call, typeArgs)
	for _, promise := range promises {
		in[promise.term] = true
	}
}

func (s *sieve) isWanted(fact *step) bool {
	topics := s.topicsOf(fact.term)
	if len(topics) == 0 {
		return fact.cited || s.needed[fact.term]
	}
	return slices.ContainsFunc(topics, func(t topic) bool { return s.wanted[t] })
}

func (s *sieve) topicOf(t *smt.Term) (topic, bool) {
	isNamed := t.Op == smt.OpApp && s.functions[t.Symbol] != nil
	return topic{t.Op, t.Symbol}, isNamed || t.Op == smt.OpMul || (t.Op == smt.OpDiv || t.Op == smt.OpMod) && s.mayFail(t)
}

func (s *sieve) topicsOf(fact *smt.Term) (topics []topic) {
	s.NewWalker().Walk(fact, func(t *smt.Term) {
		if found, ok := s.topicOf(t); ok {
			topics = append(topics, found)
		}
	})
	return topics
}

// isSayable reports whether source has a name for each symbol in a fact.
func (j *journal) isSayable(fact *smt.Term) bool {
	sayable := true
	j.NewWalker().Walk(fact, func(t *smt.Term) {
		switch {
		case t.Op == smt.OpConst:
			sayable = sayable && (j.known[t] != nil || j.anyValue[t] != nil || j.isUnknown(t))
		case t.Op == smt.OpApp && j.functions[t.Symbol] != nil:
			sayable = sayable && j.functions[t.Symbol].def.Role != core.Nested
		case t.Op == smt.OpApp:
			sayable = sayable && (j.notes.binders[t.Symbol] != nil || j.isTypeTest(t) || j.symbolName(t) == "length" || j.symbolName(t) == "index")
		}
	})
	return sayable
}

// isCall reports whether t is a call with no bound variable in it.
func (s *sieve) isCall(t *smt.Term) bool {
	return t.Op == smt.OpApp && s.functions[t.Symbol] != nil && t.Closed()
}

// signatureOf is what a call asks of its arguments, and what it then promises.
func (r *scribe) signatureOf(t *smt.Term, typeArgs []*ty) (asks []*smt.Term, promises []*step) {
	promises = r.replay(nil, func() {
		// What is assumed before the last condition is about the arguments, and is no promise.
		r.unfoldCall(&call{app: t, typeArgs: typeArgs}, func(cond *smt.Term) { asks, r.steps = append(asks, cond), nil }, false)
	})
	return asks, promises
}

// willWrite notes the conditions under which a term is safe.
func (s *sieve) willWrite(term *smt.Term) {
	s.written.Walk(term, func(t *smt.Term) {
		switch {
		case s.isCall(t):
			asks, _ := s.signatureOf(t, s.functions[t.Symbol].typeArgs)
			s.want(asks...)
		case t.Op == smt.OpDiv || t.Op == smt.OpMod:
			s.want(s.Not(s.Eq(t.Args[1], s.Int64(0))))
		case t.Op == smt.OpField && s.mayFail(t):
			s.want(s.Is(t.Constructor, t.Args[0]))
		case s.mayFail(t):
			s.want(t.Args...)
		case t.Op == smt.OpConstruct:
			if ctor := s.blankOfSort(t.Sort).constructors()[t.Constructor.Index]; ctor != nil && slices.Contains(ctor.Checked, true) {
				s.want(t.Args...)
			}
		}
	})
}

func (s *sieve) want(conditions ...*smt.Term) {
	for _, cond := range conditions {
		s.conditions.Walk(cond, func(t *smt.Term) {
			s.needed[t] = true
			if found, ok := s.topicOf(t); ok {
				s.wanted[found] = true
			}
		})
	}
}

// holdsPartialFunction reports whether there is a function in t whose body is not safe everywhere.
func (r *scribe) holdsPartialFunction(t *smt.Term) (holds bool) {
	r.NewWalker().Walk(t, func(t *smt.Term) { holds = holds || t.Op == smt.OpLambda && r.traitsOf(t).partial })
	return holds
}

// withoutInnerLemmas drops what lemmas say within the functions that were checked on the side. A hypothesis has no
// place inside a function, so the obligations that rested on one stay open, and the precondition states them.
func withoutInnerLemmas(steps []*step, inner bool) (kept []*step) {
	for _, s := range steps {
		if len(s.steps) > 0 {
			s.steps = withoutInnerLemmas(s.steps, inner || s.kind == sideStep)
		}
		if !inner || !s.cited {
			kept = append(kept, s)
		}
	}
	return kept
}

// surveyCallees looks for the calls of lemmas in the functions that def's body unfolds, which run without them.
// A pure function that also has a `fun` stays folded, as that might be written without what makes it safe.
// It reports whether there is any other. Pure functions for which byName holds stay folded too.
func (m *machine) surveyCallees(def *core.Def, byName func(*core.Def) bool) (skipsLemmas bool) {
	seen := map[*core.Def]bool{def: true}
	var survey func(body core.Term) (hasFunction, cites bool)
	survey = func(body core.Term) (hasFunction, cites bool) {
		core.Inspector{Term: func(t core.Term) {
			_, isFunction := t.(*core.Lambda)
			hasFunction = hasFunction || isFunction
			global, ok := t.(*core.Global)
			if !ok {
				return
			}
			callee := global.Def
			_, comp := callee.Signature()
			if cites = cites || comp.Kind == core.Lemma; seen[callee] || comp.Kind == core.Lemma {
				return
			}
			seen[callee] = true
			core.Inspector{Term: func(t core.Term) {
				if global, ok := t.(*core.Global); ok {
					survey(global)
				}
			}}.VisitType(callee.Type)
			if callee.Group != nil {
				return
			}
			foldable := comp.Effect == nil && callee.Role == core.Ordinary && len(callee.Params) > 0
			switch hasFunction, cites := survey(callee.Body); {
			case m.isWatched(callee):
			case foldable && (cites && hasFunction || isWorthNaming(callee) && byName(callee)):
				m.watched[callee] = true
			case cites:
				skipsLemmas = true
			}
		}}.VisitTerm(body)
		return hasFunction, cites
	}
	survey(def.Body)
	return skipsLemmas
}

// isWorthNaming reports whether a function on data branches or quantifies, so that its call is shorter than its body.
func isWorthNaming(def *core.Def) (worth bool) {
	core.Inspector{Term: func(t core.Term) {
		switch t := t.(type) {
		case *core.If, *core.Quantifier, *core.Global:
			worth = true
		case *core.Match:
			worth = worth || len(t.Arms) > 1
		default:
		}
	}}.VisitTerm(def.Body)
	return worth && !core.IsComputation(def.Type)
}
