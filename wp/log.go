package wp

import (
	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/smt"
)

// An Obligation is one thing to prove.
type Obligation struct {
	Code diag.Code
	// Span is the code at fault, and Clause the part of a specification that it may break, if there is one.
	Span, Clause source.Span
	// Subject is the function, the type or the law that the obligation is about, as a message should name it.
	Subject string
	// Def is the definition that it arose in. It is nil for a law.
	Def *core.Def
	Law *core.Law
	// OnAnyInput is true if it arose in a computation that is checked for more than its runs.
	OnAnyInput bool

	// result is the branch of a body that gives the value at fault, if that is known.
	result source.Span
	// written is the refined type that a value may miss. If within, it is a part of the value that may.
	written core.Type
	within  bool
	// resumes is true for the precondition of a continuation.
	resumes bool
	entry   *entry
	term    *smt.Term
	// recursion is set for termination, and then variants has a term for each of its measures.
	recursion *Recursion
	variants  []*smt.Term
	// closed is true once the built-in prover has shown it.
	closed bool
}

func (o *Obligation) claim() *smt.Term {
	if o.recursion != nil {
		return o.variants[o.recursion.chosen]
	}
	return o.term
}

// An entry is a definition or a law being checked, with the unknowns that stand for its inputs.
type entry struct {
	name   string
	span   source.Span
	def    *core.Def
	law    *core.Law
	inputs []input
	// inSignature is true while the specifications of the signature are checked, and not the body.
	inSignature bool
	// hidden lists the calls whose contracts were all that was known of them.
	hidden []*core.Def
}

type input struct {
	name  string
	value value
	ty    *ty
}

type stepKind uint8

const (
	assumeStep stepKind = iota
	// A backgroundStep assumes a quantified fact about a type, which most proofs do not need.
	backgroundStep
	assertStep
	// A branchStep holds steps that happen only if its term holds.
	branchStep
	// A sideStep holds steps that nothing after it learns from.
	sideStep
	// A callStep is where a function's definition may be assumed at some arguments.
	callStep
)

// A step is one entry in the log. What is asserted is also assumed from then on.
type step struct {
	kind       stepKind
	term       *smt.Term
	steps      []*step
	obligation *Obligation
	call       *call
	// taken describes a branch of the user's own code.
	taken *diag.Label
	// cited is true of what the call of a lemma gave, or an `assume`.
	cited bool
}

// assume adds a fact to the path, and ends the path if the fact is false.
func (m *machine) assume(fact *smt.Term) {
	if m.silent || fact.IsTrue() {
		return
	}
	if n := len(m.steps); n == 0 || m.steps[n-1].term != fact || m.steps[n-1].kind == branchStep {
		m.steps = append(m.steps, &step{kind: assumeStep, term: fact})
	}
	if fact.IsFalse() {
		m.deadEnd()
	}
}

// cite marks the facts that work assumes as ones that the code around them does not show.
func (m *machine) cite(work func()) {
	from := len(m.steps)
	work()
	for _, s := range m.steps[from:] {
		s.cited = s.kind == assumeStep
	}
}

func (m *machine) assumeInBackground(fact *smt.Term) {
	if !m.silent && !fact.IsTrue() {
		m.steps = append(m.steps, &step{kind: backgroundStep, term: fact})
	}
}

// assert raises an obligation, of which o gives the reason.
func (m *machine) assert(claim *smt.Term, o Obligation) {
	if m.mute {
		m.assume(claim)
		return
	}
	if claim.IsTrue() {
		return
	}
	o.term = claim
	m.raise(o)
	if claim.IsFalse() {
		m.deadEnd()
	}
}

func (m *machine) raise(o Obligation) {
	o.entry, o.Def, o.Law, o.OnAnyInput = m.entry, m.entry.def, m.entry.law, m.onAnyInput
	m.steps = append(m.steps, &step{kind: assertStep, obligation: &o})
}

// owes reports whether something that comes from o must be checked now.
func (m *machine) owes(o *origin) bool { return o != nil && !m.mute }

// deadEnd leaves a path that no input takes.
func (m *machine) deadEnd() {
	m.dead = true
	panic("dead end")
}

// scope runs work on a log of its own, and restores the mode after it. The value is nil if the path ended.
func (m *machine) scope(work func() value) (v value, steps []*step) {
	outer, mode := m.steps, m.mode
	m.steps = nil
	defer func() {
		if m.dead {
			m.dead = false
			_ = recover()
		}
		steps, m.steps, m.mode = m.steps, outer, mode
	}()
	return work(), nil
}

// checkpoint gives a function that undoes what is evaluated from now on, after a panic has cut it short.
func (m *machine) checkpoint() (undo func()) {
	steps, mode, speculation, leaked := m.steps, m.mode, m.speculation, m.leaked
	return func() { m.steps, m.mode, m.speculation, m.leaked = steps, mode, speculation, leaked }
}

// side runs work, from which the rest of the path learns nothing.
func (m *machine) side(work func()) {
	_, steps := m.scope(func() value {
		work()
		return nil
	})
	if last := lastAssert(steps); last >= 0 {
		m.steps = append(m.steps, &step{kind: sideStep, steps: steps[:last+1]})
	}
}

// lastAssert is the index of the last step that may hold an obligation, or -1.
func lastAssert(steps []*step) int {
	for i := len(steps) - 1; i >= 0; i-- {
		if s := steps[i]; s.kind == assertStep || s.kind == sideStep || s.kind == branchStep && lastAssert(s.steps) >= 0 {
			return i
		}
	}
	return -1
}

// silently evaluates a term for its exact value alone, checking and assuming nothing.
func (m *machine) silently(sort *smt.Sort, work func() *smt.Term) *smt.Term {
	v := m.silentValue(func() value { return scalar{work()} })
	if v == nil {
		// Only arguments outside a function's domain lead nowhere.
		return m.junk(sort)
	}
	return formula(v)
}

func (m *machine) silentValue(work func() value) value {
	outermost, leaked := !m.silent, len(m.leaked)
	v, _ := m.scope(func() value {
		if outermost {
			m.silentSince = m.tick()
		}
		m.mute, m.silent, m.exact = true, true, true
		return work()
	})
	if outermost {
		m.checkLeaked(leaked)
	}
	return v
}
