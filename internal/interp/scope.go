package interp

import (
	"math"

	"dm4f/core"
	"dm4f/internal/value"
)

// A frame holds the parameters of a running procedure, its locals, and a copy of its free variables.
type frame = []value.Value

// code evaluates a term. In tail position it may return nil instead, to ask for the machine's next call.
type code func(frame) value.Value

// A procedure is the code of a function.
type procedure struct {
	arity, size, cost int
	captures          []capture
	body              code
}

// A capture copies a variable from the frame where a closure is made to the frames where it runs.
type capture struct {
	name     string
	from, to int
}

// nodesPerStep makes a call of a long function cost more than that of a short one.
const nodesPerStep = 24

// A compiler turns one definition, type or term into code.
type compiler struct {
	m        *machine
	scope    *scope
	bindings map[*core.Binder]*binding
	// bound counts the bindings so far, and oldest is the earliest that was read: see closed.
	bound, oldest int
	// watching has the code record its path.
	watching bool
	// trusting has inferred types checked as if they were written.
	trusting bool
	// def is the definition that is being compiled, if any.
	def *core.Def
}

// A scope is a procedure that is being compiled.
type scope struct {
	*procedure
	outer          *scope
	copies         map[*binding]int
	nodes, nesting int
}

type binding struct {
	name         string
	scope        *scope
	slot, serial int
}

// compile makes a closed function of params.
func (m *machine) compile(params []*core.Binder, body func(*compiler) code) value.Value {
	c := &compiler{m: m, bindings: map[*core.Binder]*binding{}}
	return c.function(params, func() code { return body(c) })(nil)
}

// function is code that makes a closure. A parameter that is nil has no name: its slot is its position.
func (c *compiler) function(params []*core.Binder, body func() code) code {
	proc := &procedure{arity: len(params)}
	c.scope = &scope{procedure: proc, outer: c.scope}
	_, unbind := c.bindAll(params)
	proc.body = body()
	unbind()
	proc.cost = 1 + c.scope.nodes/nodesPerStep
	c.scope = c.scope.outer
	if len(proc.captures) == 0 {
		return constant(&closure{procedure: proc})
	}
	return func(f frame) value.Value {
		made := newClosure(len(proc.captures))
		made.procedure = proc
		for i := range made.captured {
			made.captured[i] = f[proc.captures[i].from]
		}
		return made
	}
}

// newClosure makes a small closure and the room for its variables in one allocation.
func newClosure(variables int) *closure {
	if variables > 2 {
		return &closure{captured: make([]value.Value, variables)}
	}
	made := &struct {
		closure
		room [2]value.Value
	}{}
	made.captured = made.room[:variables]
	return &made.closure
}

// bind gives a variable a new slot.
func (c *compiler) bind(b *core.Binder) int {
	slot := c.scope.size
	c.scope.size++
	if b != nil {
		c.bindings[b] = &binding{name: b.Name, scope: c.scope, slot: slot, serial: c.bound}
		c.bound++
	}
	return slot
}

// bindAll gives variables consecutive slots. As terms are shared, one may be bound already: unbind restores that.
func (c *compiler) bindAll(binders []*core.Binder) (first int, unbind func()) {
	first = c.scope.size
	before := make([]*binding, len(binders))
	for i, b := range binders {
		before[i] = c.bindings[b]
		c.bind(b)
	}
	return first, func() {
		for i := len(binders) - 1; i >= 0; i-- {
			c.bindings[binders[i]] = before[i]
		}
	}
}

// read is the value of a variable. It is nil if there is no such variable here, as may be in an inferred type.
func (c *compiler) read(b *core.Binder) code {
	found := c.bindings[b]
	if found == nil {
		return nil
	}
	c.oldest = min(c.oldest, found.serial)
	return slotCode(c.scope.slotOf(found))
}

func (s *scope) slotOf(b *binding) int {
	if b.scope == s {
		return b.slot
	}
	slot, copied := s.copies[b]
	if !copied {
		if s.copies == nil {
			s.copies = map[*binding]int{}
		}
		slot = s.size
		s.size++
		s.copies[b] = slot
		s.captures = append(s.captures, capture{name: b.name, from: s.outer.slotOf(b), to: slot})
	}
	return slot
}

// closed compiles something, and reports whether it reads no variable from outside.
func (c *compiler) closed(compile func()) bool {
	start, oldest := c.bound, c.oldest
	c.oldest = math.MaxInt
	compile()
	isClosed := c.oldest >= start
	c.oldest = min(c.oldest, oldest)
	return isClosed
}

// shared compiles code whose value is kept after its first run, if it is closed.
func (c *compiler) shared(compile func() code) code {
	var run code
	if !c.closed(func() { run = compile() }) {
		return run
	}
	var kept value.Value
	return func(f frame) value.Value {
		if kept == nil {
			kept = run(f)
		}
		return kept
	}
}

func slotCode(slot int) code { return func(f frame) value.Value { return f[slot] } }

func constant(v value.Value) code { return func(frame) value.Value { return v } }

func stopping(s *stop) code { return func(frame) value.Value { panic(s) } }

func varBinders(vars ...*core.Var) []*core.Binder {
	return each(vars, func(v *core.Var) *core.Binder { return &v.Binder })
}

func typeBinders(vars []*core.TypeVar) []*core.Binder {
	return each(vars, func(v *core.TypeVar) *core.Binder { return &v.Binder })
}

func each[A, B any](items []A, f func(A) B) []B {
	results := make([]B, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

func evaluate(codes []code, f frame) []value.Value {
	return each(codes, func(run code) value.Value { return run(f) })
}

// variables lists the free variables of a closure, by name.
func variables(fn value.Value) []named {
	made := fn.(*closure)
	all := make([]named, len(made.captured))
	for i, v := range made.captured {
		all[i] = named{made.captures[i].name, v}
	}
	return all
}
