package interp

import (
	"math/rand/v2"
	"runtime"
	"runtime/metrics"
	"slices"

	"dm4f/core"
	"dm4f/internal/source"
	"dm4f/internal/value"
)

// Depth is counted in units of about 70 bytes of Go's stack.
const (
	callDepth    = 4
	nativeDepth  = 12
	segmentDepth = 16_000
	dataDepth    = 200_000
	maxDepth     = 7_500_000
)

const (
	maxHeap       = 300 << 20
	stepsPerAudit = 1 << 18
)

// A machine holds compiled code and the state of one run at a time.
type machine struct {
	context
	program
	stack []value.Value
	// next is the tail call that code asks for by returning nil.
	next struct {
		fn   value.Value
		args []value.Value
		at   *site
	}
	// fuel is what is left of steps. Checks draw on spare first, so that they do not cut a run short.
	steps, fuel, spare int
	sinceAudit         int
	// ownsHeap is true if the size of the heap speaks of this run. Otherwise only its steps bound its memory.
	ownsHeap bool
	// inside is the site of the calls that the machine itself makes.
	inside *site
	// unknown is why the latest proposition was not decided, and doubt the first such reason for an obligation.
	unknown, doubt *stop
	// culprits say why the latest claim within a clause is false, if it is.
	culprits []culprit
	// choices counts those that the searches under way have made.
	choices int
	path    *path
	strings stringTable
	random  *rand.PCG
	// constants are worth trying as inputs.
	constants []value.Value
	// One in oracleOdds of the random functions that could be tables is an oracle.
	oracleOdds int
}

// A context is the part of a machine's state that a stop unwinds.
type context struct {
	top, depth, segmentEnd int
	search                 *search
	// clauses counts the obligations that are being checked, one within another.
	clauses int
	// unguarded is true where an unknown proposition may be all that makes the code safe.
	unguarded bool
	// quiet turns guards off.
	quiet bool
}

// A program is what a machine has compiled, and how.
type program struct {
	results resultChecks
	// watched is the definition whose path can be recorded.
	watched *core.Def
	// sought is the place of the obligation that a replay looks for.
	sought  source.Span
	makers  map[*core.Def]value.Value
	globals map[*core.Def]value.Value
	fields  map[*core.Var]value.Value
	aliases map[*core.Alias]domainCode
	heights map[*core.Constructor]int
	// always is the postcondition `fun _ -> True`.
	always value.Value
}

// resultChecks says which definitions have their results checked when they are called.
type resultChecks uint8

const (
	noResults resultChecks = iota
	localResults
	everyResult
)

func newMachine() *machine {
	return &machine{
		context:    context{segmentEnd: segmentDepth},
		oracleOdds: oftenOracles,
		inside:     loopedSite(source.Span{}, calling),
		program: program{
			makers: map[*core.Def]value.Value{}, globals: map[*core.Def]value.Value{}, fields: map[*core.Var]value.Value{},
			aliases: map[*core.Alias]domainCode{}, heights: map[*core.Constructor]int{},
			always: &native{arity: 1, run: func([]value.Value) value.Value { return value.Bool(true) }},
		},
	}
}

func (m *machine) refuel(steps int) { m.steps, m.fuel, m.spare, m.doubt = steps, steps, steps/3, nil }

func (m *machine) spent() int { return m.steps - m.fuel + m.steps/3 - m.spare }

// hidden is embedded in the machine's own kinds of value.
type hidden struct{}

func (hidden) Kind() value.Kind { return value.Hidden }

type (
	// A closure is a procedure with the values of its free variables.
	closure struct {
		hidden
		*procedure
		captured []value.Value
	}

	// A native function is written in Go. It may return a tail call, and must not keep args.
	native struct {
		hidden
		arity int
		run   func(args []value.Value) value.Value
		// describes is the computation of which this is the WP, if any.
		describes value.Value
	}

	// A partial is a function that waits for the rest of its arguments.
	partial struct {
		hidden
		fn   value.Value
		args []value.Value
	}
)

// push takes n slots of the stack. Slots that were taken earlier stay where they are when it grows.
func (m *machine) push(n int) []value.Value {
	start := m.top
	m.top += n
	if m.top > len(m.stack) {
		m.grow()
	}
	return m.stack[start:m.top:m.top]
}

func (m *machine) grow() {
	const slotSize = 16
	if m.top*slotSize > maxHeap/2 {
		panic(tooDeep())
	}
	m.stack = make([]value.Value, m.top+m.top/2+128)
}

// call applies a function on the machine's own behalf.
func (m *machine) call(fn value.Value, args ...value.Value) value.Value {
	return m.callAt(m.inside, fn, args...)
}

func (m *machine) callAt(at *site, fn value.Value, args ...value.Value) value.Value {
	base := m.top
	pushed := m.push(len(args))
	copy(pushed, args)
	result := m.apply(fn, pushed, at)
	m.top = base
	return result
}

// jump asks for a tail call. Its result must be returned at once, and args must be on the stack.
func (m *machine) jump(fn value.Value, args []value.Value, at *site) value.Value {
	m.next.fn, m.next.args, m.next.at = fn, args, at
	return nil
}

// apply calls fn on args, which are on the stack, and then makes the tail calls that follow.
func (m *machine) apply(fn value.Value, args []value.Value, at *site) value.Value {
	if m.depth > m.segmentEnd {
		return m.onNewSegment(fn, args, at)
	}
	base, depth := m.top, m.depth
	m.depth += callDepth + at.nesting
	for {
		var result value.Value
		if f, ok := fn.(*closure); ok && f.arity == len(args) {
			m.spend(f.cost)
			m.top = base
			slots := m.push(f.size)
			copy(slots, args)
			for i, v := range f.captured {
				slots[f.captures[i].to] = v
			}
			result = f.body(slots)
		} else {
			m.depth += nativeDepth
			result = m.applyOther(fn, args, at)
			m.depth -= nativeDepth
		}
		if result != nil {
			m.top, m.depth = base, depth
			return result
		}
		fn, args, at = m.next.fn, m.next.args, m.next.at
	}
}

func (m *machine) applyOther(fn value.Value, args []value.Value, at *site) value.Value {
	arity := 1
	switch f := fn.(type) {
	case *guard:
		return m.applyGuard(f, args, at)
	case *partial:
		all := m.push(len(f.args) + len(args))
		copy(all[copy(all, f.args):], args)
		return m.jump(f.fn, all, at.behind(len(f.args)))
	case *hole:
		return m.jump(m.force(f), args, at)
	case *closure:
		arity = f.arity
	case *native:
		arity = f.arity
	}
	switch {
	case len(args) < arity:
		return &partial{fn: fn, args: slices.Clone(args)}
	case len(args) > arity:
		return m.jump(m.apply(fn, args[:arity], at), args[arity:], at.after(arity))
	}
	m.spend(1)
	switch f := fn.(type) {
	case *native:
		return f.run(args)
	case *oracle:
		return m.consult(f, args[0])
	case *value.Outcomes:
		return value.Bool(!slices.ContainsFunc(f.All, func(outcome value.Value) bool { return !m.truth(m.call(args[0], outcome)) }))
	}
	return m.lookup(fn.(*value.Mapping), args[0])
}

// onNewSegment goes on in a new goroutine, as one stack may not grow far, and is copied whenever it does.
func (m *machine) onNewSegment(fn value.Value, args []value.Value, at *site) (result value.Value) {
	if m.depth > maxDepth {
		panic(tooDeep())
	}
	end := m.segmentEnd
	m.segmentEnd = m.depth + segmentDepth
	done := make(chan any)
	go func() {
		defer func() { done <- recover() }()
		result = m.apply(fn, args, at)
	}()
	if thrown := <-done; thrown != nil {
		panic(thrown)
	}
	m.segmentEnd = end
	return result
}

// descend counts a level of recursion into a value, which ascend ends.
func (m *machine) descend() {
	if m.depth += callDepth; m.depth > m.segmentEnd+dataDepth*callDepth {
		panic(pastLimit("a value is nested more than %d deep", dataDepth))
	}
}

func (m *machine) ascend() { m.depth -= callDepth }

func tooDeep() *stop {
	return pastLimit("calls are nested too deeply: the limit is about a million")
}

func (m *machine) spend(steps int) {
	m.fuel -= steps
	if m.sinceAudit += steps; m.fuel < 0 || m.sinceAudit > stepsPerAudit {
		m.audit()
	}
}

func (m *machine) audit() {
	if m.fuel < 0 {
		panic(pastLimit("the run takes more than %d steps", m.steps))
	}
	m.sinceAudit = 0
	if m.ownsHeap && heapInUse() > maxHeap*3/2 {
		runtime.GC()
		if heapInUse() > maxHeap {
			panic(pastLimit("the run needs more than %d MB of memory", maxHeap>>20))
		}
	}
}

func heapInUse() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// try runs work, and returns what stopped it, if anything.
func (m *machine) try(work func()) (stopped *stop) {
	saved := m.context
	defer func() {
		if thrown := recover(); thrown != nil {
			var ours bool
			if stopped, ours = thrown.(*stop); !ours {
				panic(thrown)
			}
			m.context = saved
		}
	}()
	m.depth += nativeDepth
	work()
	m.depth -= nativeDepth
	return nil
}
