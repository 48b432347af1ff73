package interp

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/value"
)

// global compiles a mention of a definition. A maker builds it from its type arguments and the variables that it captures.
func (c *compiler) global(t *core.Global) code {
	m, def, typeArgs := c.m, t.Def, t.TypeArgs
	if len(typeArgs) != len(def.TypeParams) {
		typeArgs = core.TypesOf(def.TypeParams)
	}
	return c.shared(func() code {
		args := slices.Concat(c.domains(typeArgs), each(def.Captured, c.local))
		if len(args) == 0 {
			return func(frame) value.Value { return m.untyped(def) }
		}
		var maker value.Value
		return c.call(func(frame) value.Value {
			if maker == nil {
				maker = m.maker(def)
			}
			return maker
		}, args, m.inside, false)
	})
}

// untyped is a top-level definition, with nothing known of its type arguments.
func (m *machine) untyped(def *core.Def) value.Value {
	if m.globals[def] == nil {
		m.globals[def] = m.call(m.maker(def), slices.Repeat([]value.Value{&domain{}}, len(def.TypeParams))...)
	}
	return m.globals[def]
}

func (m *machine) maker(def *core.Def) value.Value {
	if m.makers[def] == nil {
		m.makers[def] = m.compileMaker(def, m.results == everyResult || m.results == localResults && def.Role == core.Nested)
	}
	return m.makers[def]
}

// compileMaker makes the function that builds a definition. Unless it is on trial, its results are trusted.
func (m *machine) compileMaker(def *core.Def, onTrial bool) value.Value {
	return m.compile(slices.Concat(typeBinders(def.TypeParams), varBinders(def.Captured...)), func(c *compiler) code {
		c.watching = m.watched != nil && (def == m.watched || def.Role == core.Nested && m.watches(def))
		c.def = def
		body := c.definition(def, onTrial)
		c.watching = false
		if def.Role == core.Action {
			return body // it names the user's function, which has a guard of its own
		}
		var provider *site
		if onTrial && def.Body != nil {
			provider = loopedSite(core.Last(def.Body).At(), returning)
			provider.def = def
		}
		signature := c.domain(def.Type)
		demands := c.demands(signature)
		return func(f frame) value.Value {
			if !demands(f).matter(provider) {
				return body(f)
			}
			return m.check(body(f), signature.run(f).(*domain), provider)
		}
	})
}

func (c *compiler) definition(def *core.Def, onTrial bool) code {
	params, comp := def.Signature()
	switch {
	case def.Builtin != "":
		return constant(c.m.builtin(def))
	case comp.Kind == core.Lemma && (!onTrial || def.Body == nil):
		return constant(&native{arity: len(params), run: func([]value.Value) value.Value { return value.Unit() }})
	case def.Body == nil:
		return missing(def, len(params))
	case len(def.Params) == 0:
		return c.argument(def.Body)
	}
	return c.abstraction(def.Params, def.Body)
}

// missing stands for a definition that has no body. Its arguments can still be checked.
func missing(def *core.Def, arity int) code {
	why := cannotTell(def.Span, "`"+def.Name+"` is an axiom, which cannot be run")
	if def.Role != core.Axiom {
		why.message = "`" + def.Name + "` has no body that can be run"
	}
	if arity == 0 {
		return stopping(why)
	}
	return constant(&native{arity: arity, run: func([]value.Value) value.Value { panic(why) }})
}
