// Package wp turns a declaration into first-order obligations, each with a place and a reason.
//
// It evaluates the starred definitions on symbolic values, with closures and environments. A term of
// type `(a -> prop) -> prop` is never built: running it leaves a log of assumptions and assertions, and
// one outcome. The outcome is a union of shapes under guards, so a bind runs its continuation once and
// formulas stay linear (branch.go, join.go, held.go). A written WP is read the same way, by its structure (goal.go).
//
// Refinements are contracts on values. Where a value meets a type it is checked (check.go), and from
// then on it is trusted to have that type (trust.go). A function is checked by running it on unknown
// arguments. Verifying a definition is no more than checking its body against its signature.
//
// Code is loud or quiet, by where it was written. The definition at hand is loud: it raises obligations
// wherever it runs. Code that has been verified is quiet: it may assume what it once had to prove.
//
// A recursive function is an uninterpreted symbol, unfolded at the calls that occur (unfold.go, facts.go).
package wp

import (
	"fmt"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/smt"
)

// The limits on the work for one declaration.
const (
	// MaxSteps bounds the terms that are evaluated, and MaxTerms the size of the formulas.
	MaxSteps = 5_000_000
	MaxTerms = 2_000_000
	// MaxTypes bounds the different types that it meets, and the other two the bytes in a value that it computes.
	MaxTypes   = 20_000
	MaxInteger = 1 << 14
	MaxString  = 1 << 20
	// MaxClosedSteps and MaxClosedDepth bound the computation of one call on known arguments.
	MaxClosedSteps = 2_000_000
	MaxClosedDepth = 25_000
	// MaxNesting bounds the terms and calls that are being evaluated at once, and so the stack.
	MaxNesting = 150_000
)

// A machine evaluates one declaration.
type machine struct {
	*smt.Builder
	options Options
	decl    *core.Decl
	mode
	// steps is the log of the innermost open branch.
	steps []*step
	// dead is set while a panic leaves a path that no input takes.
	dead bool
	// escaping is set while a panic carries a marker back to its WP.
	escaping *post
	clock    int
	fuel     int
	// entry is the definition or law that obligations belong to now.
	entry *entry
	typeTable
	definitions
	// leaked lists the monitors that ran while nothing was checked.
	leaked []*monitor
	// supposes is set once a specification has made up a continuation from a WP. Such a one may never return.
	supposes bool
	readings readings
	// skolems lists the unknowns of which a quantified claim was proved, and which are therefore no results.
	skolems []value
	// notes is nil unless the run is to be written as source.
	notes *notes
}

// A mode says how to evaluate. It holds for everything that is called, whoever wrote it.
type mode struct {
	// mute skips checks, and silent skips assumptions too.
	mute, silent bool
	// exact sees through contracts to definitions, as under `reify`.
	exact bool
	// bound is the innermost binder, or nil.
	bound *binder
	// rough is set within a WP that becomes a formula, and is true once that asks more than the WP does.
	rough *bool
	// strict makes quiet code loud. An inferred WP needs that: its obligations are part of what it says.
	strict bool
	// offDomain is true where code may be running outside its domain, as in a function that becomes a term. Its
	// value there means nothing, but must not depend on how much of the arguments is known.
	offDomain bool
	// unvouched is true for a fact that is stated on every path, also where its terms were never checked.
	unvouched bool
	// lambdas counts the functions around that are becoming terms, and were checked only within a domain.
	lambdas    int
	unfoldings *openUnfolding
	// inferring is true within an inferred WP.
	inferring bool
	// stating is true within a contract that is being assumed, and so is part of no value.
	stating bool
	// branchedAt is the time at which the innermost open branch began.
	branchedAt int
	// revisited is set while work runs that was put off in an earlier branch.
	revisited *period
	// inPattern keeps calls folded, as a pattern needs them.
	inPattern bool
	// silentSince is the time at which silence began.
	silentSince int
	// onAnyInput is true while a computation is checked for more than its runs.
	onAnyInput bool
	// inlined counts the definitions whose bodies are being evaluated, and nesting the terms and calls.
	inlined, nesting int
}

func (m *mode) isUnchecked() bool { return m.offDomain || m.unvouched }

func (m *machine) tick() int {
	m.clock++
	return m.clock
}

// spend counts one step of evaluation.
func (m *machine) spend() {
	if m.fuel--; m.fuel&1023 == 0 {
		m.checkLimits()
	}
}

func (m *machine) checkLimits() {
	select {
	case <-m.options.Stop:
		panic(diag.New(diag.Limit, m.entry.span, "the check of `%s` was stopped", m.entry.name))
	default:
	}
	if m.speculation != nil && m.fuel < m.speculation.fuelFloor {
		m.abandonSpeculation()
	}
	if m.fuel <= 0 || m.Size() > MaxTerms {
		panic(m.limit("takes more than %d steps or %d terms", MaxSteps, MaxTerms).
			Note("A function without a contract is unfolded at each call, and a continuation each time that it runs.").
			Hint("give the functions that it calls an `ensures`, so that callers need not look inside"))
	}
}

func (m *machine) nest() {
	if m.nesting++; m.nesting > MaxNesting {
		m.nestedTooDeep()
	}
}

// nestedTooDeep ends the computation of a call, if one is being tried, and otherwise the declaration.
func (m *machine) nestedTooDeep() {
	if m.speculation != nil {
		m.abandonSpeculation()
	}
	panic(m.limit("nests more than %d terms and calls", MaxNesting))
}

func (m *machine) limit(format string, args ...any) *diag.Diagnostic {
	return diag.New(diag.Limit, m.entry.span, "checking `%s` %s", m.entry.name, fmt.Sprintf(format, args...))
}

// An env binds variables to values and type variables to types. Each node is one binding.
type env struct {
	key    *core.Binder
	value  value
	parent *env
	// far remembers bindings that were found a long way up, so that long bodies stay linear.
	far   map[*core.Binder]value
	depth int32
	voice voice
}

// A voice says what code owes.
type voice uint8

const (
	quiet voice = iota
	loud
	// starred code is an effect's own. It passes on values whose types it does not know.
	starred
	// vetted code is quiet, and has been read as DM, so its proof learnt only from runs that happen.
	vetted
	// guessed code is in an inferred type. It was never checked here, so nothing may be assumed of it.
	guessed
)

func (e *env) bind(key *core.Binder, v value) *env {
	return &env{key: key, value: v, parent: e, depth: e.depth + 1, voice: e.voice}
}

func (e *env) in(v voice) *env {
	if e.voice == v {
		return e
	}
	return &env{parent: e, depth: e.depth + 1, voice: v}
}

// entering is the scope in which a function's body runs.
func (m *machine) entering(e *env) *env {
	if m.strict && e.voice != starred {
		return e.in(loud)
	}
	return e
}

// hushed is e for a specification, which is checked once and by itself.
func (e *env) hushed() *env {
	if e.voice == loud {
		return e.in(quiet)
	}
	return e
}

func (e *env) lookup(key *core.Binder) value {
	const stride = 32
	var nearest *env
	for node, passed := e, 0; node != nil; node, passed = node.parent, passed+1 {
		v, found := node.value, node.key == key
		if !found && node.far != nil {
			v, found = node.far[key]
		}
		if found {
			if passed > stride {
				if nearest.far == nil {
					nearest.far = map[*core.Binder]value{}
				}
				nearest.far[key] = v
			}
			return v
		}
		if nearest == nil && node.depth%stride == 0 {
			nearest = node
		}
	}
	panic("the variable " + key.Name + " is not bound")
}

func (e *env) bindTypes(params []*core.TypeVar, args []*ty) *env {
	for i, param := range params {
		e = e.bind(&param.Binder, args[i])
	}
	return e
}
