package interp

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/internal/value"
)

// value compiles a term whose result is needed by the code around it.
func (c *compiler) value(t core.Term) code {
	c.scope.nesting++
	run := c.term(t, false)
	c.scope.nesting--
	return run
}

// tail compiles a term whose result is that of its procedure.
func (c *compiler) tail(t core.Term) code { return c.result(t, true) }

func (c *compiler) term(t core.Term, tail bool) code {
	c.scope.nodes++
	same := func(part core.Term) code { return c.term(part, tail) }
	switch t := t.(type) {
	case *core.Literal:
		return constant(literal(t))
	case *core.Local:
		return c.local(t.Var)
	case *core.Global:
		return c.global(t)
	case *core.Lambda:
		return c.lambda(t)
	case *core.App:
		return c.application(t, nil, tail)
	case *core.Prim:
		return c.operator(t, tail)
	case *core.Construct:
		return c.construct(t)
	case *core.Project:
		return c.project(t)
	case *core.Is:
		m, x := c.m, c.value(t.X)
		return func(f frame) value.Value { return value.Bool(m.datum(x(f)).Con == t.Con) }
	case *core.Let, *core.LetRec, *core.If, *core.Match, *core.Where:
		return c.control(t, same)
	case *core.Quantifier:
		return c.quantifier(t)
	case *core.Check:
		return c.checked(t.X, t.Type)
	case *core.Ensure:
		return c.ensure(t)
	case *core.Assert:
		return c.assert(t)
	case *core.Assume:
		return c.assume(t)
	case *core.WPOf:
		return c.wpOf(t.X)
	case *core.Given:
		return same(t.X)
	case *core.Reify:
		return same(t.X)
	case *core.Reflect:
		return c.checked(t.X, t.Effect.Repr(t.Result))
	case *core.Lift:
		return c.call(c.value(t.By), []code{c.value(t.X)}, c.site(t.Span, nil), tail)
	case *core.Do:
		return c.do(t, tail)
	case *core.Return, *core.Bind, *core.Perform:
	}
	panic("a computation stands outside a Do")
}

// control compiles a form that ends in other terms, which last compiles.
func (c *compiler) control(t core.Term, last func(core.Term) code) code {
	c.scope.nesting++
	defer func() { c.scope.nesting-- }()
	switch t := t.(type) {
	case *core.If:
		m, cond := c.m, c.value(t.Cond)
		then, otherwise := c.noting(t.Cond.At(), isTrue, last(t.Then)), c.noting(t.Cond.At(), isFalse, last(t.Else))
		return func(f frame) value.Value {
			if m.truth(cond(f)) {
				return then(f)
			}
			return otherwise(f)
		}
	case *core.Match:
		return c.match(t, last)
	case *core.Where:
		values := slices.Concat(c.domains(t.Subst.Types), each(t.Subst.Terms, c.argument))
		first, unbind := c.bindAll(slices.Concat(typeBinders(t.Subst.TypeVars), varBinders(t.Subst.Vars...)))
		defer unbind()
		var steps []assignment
		for i, v := range values {
			steps = append(steps, assignment{first + i, v})
		}
		return sequence(steps, last(t.Body))
	default:
		return c.lets(t, last)
	}
}

type assignment struct {
	slot  int
	value code
}

// lets compiles a run of bindings as a loop. A local recursive function is made where it is named.
func (c *compiler) lets(t core.Term, last func(core.Term) code) code {
	var steps []assignment
	for {
		switch let := t.(type) {
		case *core.Let:
			v := c.argument(let.Value)
			steps, t = append(steps, assignment{c.bind(&let.Var.Binder), v}), let.Body
		case *core.LetRec:
			t = let.Body
		default:
			return sequence(steps, last(t))
		}
	}
}

func sequence(steps []assignment, body code) code {
	return func(f frame) value.Value {
		for _, step := range steps {
			f[step.slot] = step.value(f)
		}
		return body(f)
	}
}

func literal(t *core.Literal) value.Value {
	switch t.Type {
	case core.Int:
		return value.Int(t.Int)
	case core.String:
		return value.String(t.String)
	case core.Bool, core.Prop:
		return value.Bool(t.Bool)
	default:
		return value.Unit()
	}
}

func (c *compiler) local(v *core.Var) code {
	if read := c.read(&v.Binder); read != nil {
		return read
	}
	return stopping(cannotTell(v.Span, "`"+v.Name+"` has no value here"))
}

// lambda is guarded if the type of a parameter asks for anything.
func (c *compiler) lambda(t *core.Lambda) code {
	fn := c.abstraction(t.Params, t.Body)
	if !hasWrittenDemands(t) {
		return fn
	}
	m, signature := c.m, c.domain(core.Funcs(t.Params, core.Unit)).run
	return func(f frame) value.Value { return m.guarded(fn(f), signature(f).(*domain), nil) }
}

func hasWrittenDemands(t *core.Lambda) bool {
	return slices.ContainsFunc(t.Params, func(param *core.Var) bool { return core.AsksMore(param.Type) })
}

// abstraction makes one procedure of params, of the lambdas that directly follow them, and of an effect's inputs.
func (c *compiler) abstraction(params []*core.Var, body core.Term) code {
	for {
		inner, ok := body.(*core.Lambda)
		if !ok || hasWrittenDemands(inner) {
			break
		}
		params, body = slices.Concat(params, inner.Params), inner.Body
	}
	if do, ok := body.(*core.Do); ok && do.Effect != nil {
		return c.suspended(varBinders(params...), do.Body, do.Effect)
	}
	return c.function(varBinders(params...), func() code { return c.tail(body) })
}

// application compiles a call, with more arguments after its own.
func (c *compiler) application(t *core.App, more []code, tail bool) code {
	// The verifier may have held an argument to an inferred type, and then so does its replay.
	trusting := c.trusting
	c.trusting = slices.ContainsFunc(t.Args, func(arg core.Term) bool { return c.isSought(arg.At()) })
	fn := c.value(t.Fn)
	c.trusting = trusting
	args := append(each(t.Args, c.argument), more...)
	if global, ok := t.Fn.(*core.Global); ok && more == nil && c.watching && global.Def.Builtin == "" {
		args[len(args)-1] = c.notingAfter(t.Span, isCalled, args[len(args)-1])
	}
	return c.call(fn, args, c.site(t.Span, t.Args), tail)
}

func (c *compiler) isSought(at source.Span) bool { return !at.IsZero() && at == c.m.sought }

func (c *compiler) call(fn code, args []code, at *site, tail bool) code {
	m := c.m
	return func(f frame) value.Value {
		callee, base := fn(f), m.top
		values := m.push(len(args))
		for i, arg := range args {
			v := arg(f)
			if g, ok := v.(*guard); ok && g.user == nil {
				v = g.usedAt(at.after(i).argument)
			}
			values[i] = v
		}
		if tail {
			return m.jump(callee, values, at)
		}
		result := m.apply(callee, values, at)
		m.top = base
		return result
	}
}

func (c *compiler) construct(t *core.Construct) code {
	con, args := t.Con, each(t.Args, c.argument)
	switch {
	case con != nil && slices.Contains(con.Checked, true):
		return c.checkedConstruct(t, args)
	case len(args) == 0:
		return constant(value.Data(con))
	case len(args) == 2:
		first, second := args[0], args[1]
		return func(f frame) value.Value { return value.Pair(con, first(f), second(f)) }
	}
	return func(f frame) value.Value { return value.Data(con, evaluate(args, f)...) }
}

func (c *compiler) checkedConstruct(t *core.Construct, args []code) code {
	m, typeArgs := c.m, c.domains(t.TypeArgs)
	sites := each(t.Args, func(arg core.Term) *site { return loopedSite(arg.At(), passing) })
	return func(f frame) value.Value {
		fields, types := evaluate(args, f), evaluate(typeArgs, f)
		for i, checked := range t.Con.Checked {
			if checked {
				fields[i] = m.check(fields[i], m.fieldDomain(t.Con, types, fields[:i]), sites[i])
			}
		}
		return value.Data(t.Con, fields...)
	}
}

func (c *compiler) project(t *core.Project) code {
	m, x := c.m, c.value(t.X)
	return func(f frame) value.Value {
		d := m.datum(x(f))
		if d.Con != t.Con {
			panic(failure(diag.Precondition, t.Span, "this value was not built by `"+t.Con.Name+"`", named{quote(t.X.At(), "value"), d}))
		}
		return d.Fields[t.Index]
	}
}

func (m *machine) datum(v value.Value) *value.Datum {
	if d, ok := v.(*value.Datum); ok {
		return d
	}
	return m.force(v).(*value.Datum)
}
