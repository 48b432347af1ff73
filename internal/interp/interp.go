// Package interp runs the core language, and checks its obligations as it goes.
// It shares no logic with the verifier, which makes it a second opinion on every verdict.
//
// A definition is compiled to Go closures when it is first needed. An effect is run by its own return,
// bind and actions: a computation becomes a function of the effect's inputs. Tail calls take no stack.
//
// Types are values too, called domains. A function whose signature asks for anything is wrapped in a
// guard, which checks what crosses it and blames the site that supplied it, as contracts do in Racket.
//
// A proposition is true, false or unknown. A quantifier runs its body on holes: values about which
// nothing is decided until the body asks. Each question splits the cases, and a search runs the body
// once for each. Comparing an integer with a constant, or looking it up in a map, makes finitely many
// cases, so the search is exact. So does a bound on arithmetic, such as 2*i + 1 < n, by intervals.
// Where a hole has to be sampled, only a witness decides anything.
// The same search, choosing at random, generates inputs that meet a precondition.
package interp

import (
	"cmp"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/internal/value"
)

// DefaultSteps is how long a run may be. A step is a call of a small function, or about as much other work.
const DefaultSteps = 25_000_000

// maxResult bounds the parts of a result, which is about to be printed.
const maxResult = 3_000_000

// Options say how to run a term.
type Options struct {
	// Steps is the budget of the run. Zero means DefaultSteps.
	Steps int
	// Contracts has every definition's result checked too, and the bodies of lemmas run.
	// Preconditions, arguments, assertions, divisions and matches are always checked.
	Contracts bool
	// Shared says that other work goes on in the process, so the run is not stopped for the size of the heap.
	Shared bool
}

// A Runner makes many runs, and compiles each definition once for all of them. It is for one goroutine.
type Runner struct {
	m     *machine
	steps int
}

// NewRunner gives each of its runs the whole budget.
func NewRunner(options Options) *Runner {
	r := &Runner{m: newMachine(), steps: cmp.Or(options.Steps, DefaultSteps)}
	if r.m.ownsHeap = !options.Shared; options.Contracts {
		r.m.results = everyResult
	}
	return r
}

// Run evaluates one closed term.
func Run(term core.Term, options Options) (value.Value, *diag.Diagnostic) {
	return NewRunner(options).Run(term)
}

// Run evaluates a closed term. An obligation that cannot be decided is passed over.
func (r *Runner) Run(term core.Term) (value.Value, *diag.Diagnostic) {
	m := r.m
	return r.evaluate(term.At(), func() value.Value {
		return m.call(m.compile(nil, func(c *compiler) code { return c.tail(term) }))
	})
}

// Apply calls a top-level function on its arguments and its effect's inputs.
// An obligation that cannot be decided is an `unsupported` error.
func (r *Runner) Apply(def *core.Def, args []value.Value) (value.Value, *diag.Diagnostic) {
	m := r.m
	result, problem := r.evaluate(def.Span, func() value.Value { return m.call(m.untyped(def), args...) })
	if problem == nil && m.doubt != nil {
		return nil, diag.New(diag.Unsupported, def.Span, "%s", m.doubt.reason())
	}
	return result, problem
}

func (r *Runner) evaluate(at source.Span, work func() value.Value) (result value.Value, problem *diag.Diagnostic) {
	m := r.m
	m.refuel(r.steps)
	stopped := m.try(func() {
		result = work()
		if prop, ok := result.(*lazyProp); ok {
			result = value.Bool(m.truth(prop))
		}
		if value.Size(result, maxResult) > maxResult {
			panic(pastLimit("the result has more than %d parts", maxResult))
		}
		m.checkNesting(result)
	})
	if stopped != nil {
		return nil, stopped.diagnostic(at)
	}
	return result, nil
}

// checkNesting stops at a value that is too deep to print. The cells of a list are side by side.
func (m *machine) checkNesting(v value.Value) {
	m.descend()
	for d, ok := v.(*value.Datum); ok && d.Con != nil && d.Con.Decl.List && len(d.Fields) > 0; d, ok = v.(*value.Datum) {
		m.checkNesting(d.Fields[0])
		v = d.Fields[1]
	}
	for _, part := range value.Parts(v) {
		m.checkNesting(part)
	}
	m.ascend()
}
