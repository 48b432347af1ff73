package interp

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/value"
)

func (c *compiler) do(t *core.Do, tail bool) code {
	if t.Effect == nil {
		return c.pure(t.Body, tail)
	}
	return c.suspended(nil, t.Body, t.Effect)
}

// pure compiles a computation of PURE, whose bind is `let`.
func (c *compiler) pure(t core.Term, tail bool) code {
	switch t := t.(type) {
	case *core.Return:
		return c.term(t.X, tail)
	case *core.Perform:
		return c.term(t.X, tail)
	case *core.Bind:
		c.scope.nesting++
		defer func() { c.scope.nesting-- }()
		first := c.pure(t.First, false)
		return sequence([]assignment{{c.bind(&t.Var.Binder), first}}, c.pure(t.Rest, tail))
	default:
		return c.control(t, func(part core.Term) code { return c.pure(part, tail) })
	}
}

// suspended is the function of params whose result is the computation body, as a value of the effect's repr.
func (c *compiler) suspended(params []*core.Binder, body core.Term, effect *core.Instance) code {
	m, repr := c.m, effect.Effect.Repr
	inputs, outcome := core.Inputs(repr)
	if outcome != nil {
		return c.function(slices.Concat(params, make([]*core.Binder, len(inputs))), func() code {
			slots := make([]code, len(inputs))
			for i := range slots {
				slots[i] = slotCode(len(params) + i)
			}
			return c.computation(body, effect, slots)
		})
	}
	delayed := func() code {
		thunk := c.function(nil, func() code { return c.computation(body, effect, nil) })
		return func(f frame) value.Value {
			made := thunk(f)
			return m.expanded(repr, func() value.Value { return m.call(made) })
		}
	}
	if len(params) == 0 {
		return delayed()
	}
	return c.function(params, delayed)
}

// expanded is a value of a computation type with pairs in it. It calls start only once it has all its inputs.
func (m *machine) expanded(t core.Type, start func() value.Value) value.Value {
	if pair, ok := core.Shape(t).(*core.Tuple); ok {
		parts := make([]value.Value, len(pair.Elems))
		for i, part := range pair.Elems {
			parts[i] = m.expanded(part, func() value.Value { return m.datum(start()).Fields[i] })
		}
		return value.Data(nil, parts...)
	}
	result := core.Shape(t).(*core.Arrow).Result
	return &native{arity: 1, run: func(args []value.Value) value.Value {
		if result.Kind == core.Monadic {
			return m.jump(start(), args, m.inside)
		}
		input := args[0]
		return m.expanded(result.Result, func() value.Value { return m.call(start(), input) })
	}}
}

// computation compiles t applied to inputs, in tail position.
func (c *compiler) computation(t core.Term, effect *core.Instance, inputs []code) code {
	c.scope.nodes++
	switch t := t.(type) {
	case *core.Return:
		return c.call(c.field(effect.Effect.Return), append([]code{c.argument(t.X)}, inputs...), c.site(t.Span, nil), true)
	case *core.Bind:
		steps := []code{c.suspended(nil, t.First, effect), c.suspended(varBinders(t.Var), t.Rest, effect)}
		return c.call(c.field(effect.Effect.Bind), append(steps, inputs...), c.site(t.Span, nil), true)
	case *core.Perform:
		if len(inputs) == 0 {
			return c.tail(t.X)
		}
		inputs = c.notingInputs(t.Span, inputs)
		if app, ok := t.X.(*core.App); ok {
			return c.application(app, inputs, true)
		}
		return c.call(c.value(t.X), inputs, c.site(t.X.At(), nil), true)
	default:
		return c.control(t, func(part core.Term) code { return c.computation(part, effect, inputs) })
	}
}

// field is an effect's return or bind. What they are given is checked where it comes from, so they get no types.
func (c *compiler) field(def *core.Def) code {
	m := c.m
	return c.shared(func() code { return func(frame) value.Value { return m.untyped(def) } })
}

// wpOf is the WP of a computation, read off by running it. A run that fails meets no postcondition.
func (c *compiler) wpOf(t *core.Do) code {
	m := c.m
	var inputs []*core.Var
	if t.Effect != nil {
		var outcome core.Type
		if inputs, outcome = core.Inputs(t.Effect.Effect.Repr); outcome == nil {
			return constant(pairWP())
		}
	}
	thunk := c.abstraction(nil, t)
	return func(f frame) value.Value {
		computation := thunk(f)
		return &native{arity: len(inputs) + 1, describes: computation, run: func(args []value.Value) value.Value {
			var outcome value.Value
			switch stopped := m.try(func() { outcome = m.call(computation, unstarred(inputs, args)...) }); {
			case stopped == nil:
				return m.call(args[len(inputs)], outcome)
			case stopped.cause == failed:
				return value.Bool(false)
			default:
				panic(stopped)
			}
		}}
	}
}

// starred is what a specification sees of an effect's inputs: one that is a computation, such as a
// continuation, is seen as its WP.
func (m *machine) starred(inputs []*core.Var, values []value.Value) []value.Value {
	seen := slices.Clone(values)
	for i, input := range inputs {
		if core.IsComputation(input.Type) {
			seen[i] = m.star(values[i], input.Type)
		}
	}
	return seen
}

// star is the WP of a computation whose own obligations are checked when it really runs.
// Checking them here too would run the rest of a program twice at every call.
func (m *machine) star(computation value.Value, t core.Type) value.Value {
	inputs, outcome := core.Inputs(t)
	if outcome == nil {
		return pairWP()
	}
	return &native{arity: len(inputs) + 1, describes: computation, run: func(args []value.Value) value.Value {
		post := args[len(inputs)]
		if post == m.always {
			return value.Bool(true)
		}
		quiet := m.quiet
		m.quiet = true
		result := m.call(computation, unstarred(inputs, args)...)
		m.quiet = quiet
		return m.call(post, result)
	}}
}

func unstarred(inputs []*core.Var, seen []value.Value) []value.Value {
	values := slices.Clone(seen[:len(inputs)])
	for i, input := range inputs {
		if core.IsComputation(input.Type) {
			wp, ok := seen[i].(*native)
			if !ok || wp.describes == nil {
				panic(cannotTell(input.Span, "a WP stands where a computation is needed"))
			}
			values[i] = wp.describes
		}
	}
	return values
}

// pairWP stands for the WP of a pair of computations. No contract on a pair is checked, so nothing looks inside.
func pairWP() value.Value { return &unknowable{why: "the WP of a pair of computations cannot be run"} }
