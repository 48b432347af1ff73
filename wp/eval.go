package wp

import (
	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/smt"
)

// eval is the value of a term.
func (m *machine) eval(t core.Term, e *env) value {
	if local, ok := t.(*core.Local); ok {
		return e.lookup(&local.Var.Binder)
	}
	return m.settle(m.run(t, e, context{}))
}

// run evaluates a term in tail position, so its value may hold calls.
func (m *machine) run(term core.Term, e *env, k context) value {
	m.nest()
	v := m.follow(term, e, k)
	m.nesting--
	return v
}

func (m *machine) follow(term core.Term, e *env, k context) value {
	for {
		m.spend()
		if k.leaf != nil && isLeaf(term) {
			return k.leaf(m.eval(term, e), term)
		}
		switch t := term.(type) {
		case *core.Let:
			term, e = t.Body, e.bind(&t.Var.Binder, m.eval(t.Value, e))
		case *core.LetRec:
			m.letRec(t, e)
			term = t.Body
		case *core.Where:
			m.allWellFormed(t.Subst.Types, e) // an abbreviation's argument may stand nowhere else
			term, e = t.Body, m.substitute(t.Subst, e)
		case *core.Given:
			term = t.X
		case *core.If:
			cond := formula(m.eval(t.Cond, e))
			if !cond.IsTrue() && !cond.IsFalse() {
				return m.conditional(t, cond, e, k)
			}
			if term = t.Else; cond.IsTrue() {
				term = t.Then
			}
		case *core.Match:
			scrutinee := m.eval(t.Scrutinee, e)
			if arm := t.Arms[0]; arm.Guard != nil || !m.matches(arm.Pattern, scrutinee).IsTrue() {
				return m.match(t, t.Arms, scrutinee, e, k)
			}
			term, e = t.Arms[0].Body, m.bindPattern(t.Arms[0].Pattern, scrutinee, e)
		case *core.App:
			return m.application(t, e, k)
		case *core.Do:
			if t.Effect != nil {
				return m.deliver(m.suspend(t.Body, e, t.Effect, t.Result), t, k)
			}
			if len(k.args) > 0 || k.goal != nil {
				return m.deliver(m.eval(t.Body, e), t, k)
			}
			term = t.Body
		case *core.Return:
			if t.Effect != nil {
				return m.applyReturn(t, e, k)
			}
			term = t.X
		case *core.Bind:
			if t.Effect != nil {
				return m.applyBind(t, e, k)
			}
			first := m.resume(m.run(t.First, e, context{}), m.isDue)
			if holdsCalls(first) {
				return m.proceed(m.bindLater(first, t, e), k)
			}
			term, e = t.Rest, e.bind(&t.Var.Binder, first)
		case *core.Perform:
			if call, ok := t.X.(*core.App); ok && t.Effect == nil {
				return m.hold(m.eval(call.Fn, e), m.arguments(call, e, nil))
			}
			term = t.X
		case *core.Prim, *core.Quantifier:
			if k.goal != nil {
				return m.pursue(t, e, k.goal)
			}
			return m.compute(t, e)
		default:
			return m.deliver(m.compute(t, e), t, k)
		}
	}
}

// bindLater is one of PURE's binds, whose first part waits for a call.
func (m *machine) bindLater(first value, t *core.Bind, e *env) value {
	return m.postpone(first, func(v value) value { return m.run(t.Rest, e.bind(&t.Var.Binder, v), context{}) })
}

func isLeaf(t core.Term) bool {
	switch t.(type) {
	case *core.Let, *core.LetRec, *core.If, *core.Match:
		return false
	default:
		return true
	}
}

// deliver hands the value of a term to its context.
func (m *machine) deliver(v value, t core.Term, k context) value {
	if k.goal != nil {
		k.goal = k.goal.at(t.At())
	}
	return m.apply(v, k)
}

// compute is the value of a term that has no tail.
func (m *machine) compute(term core.Term, e *env) value {
	switch t := term.(type) {
	case *core.Literal:
		return m.literal(t)
	case *core.Local:
		return e.lookup(&t.Var.Binder)
	case *core.Global:
		return m.global(t, e)
	case *core.Lambda:
		return &closure{stamp: stamp(m.tick()), lambda: t, env: e}
	case *core.Prim:
		return scalar{m.prim(t, e)}
	case *core.Quantifier:
		return scalar{m.quantifier(t, e)}
	case *core.Construct:
		return m.construct(t, e)
	case *core.Project:
		v := m.eval(t.X, e)
		if built := m.is(v, t.Con); !built.IsTrue() {
			m.require(built, e, Obligation{Code: diag.Precondition, Span: t.Span, Subject: t.Con.Name + "?." + t.Con.Fields[t.Index].Name})
			v = m.mayNotFit(v, built, t.X, e)
		}
		return m.project(v, t.Con, t.Index)
	case *core.Is:
		return scalar{m.is(m.eval(t.X, e), t.Con)}
	case *core.Check:
		return m.annotated(t, e)
	case *core.Ensure:
		return m.ensure(t, e)
	case *core.Assert:
		m.assertion(t, e)
		return m.unitValue
	case *core.Assume:
		if t.Prop == nil {
			m.assume(m.False())
			m.deadEnd()
		}
		fact := formula(m.eval(t.Prop, e))
		m.cite(func() { m.assume(fact) })
		return m.unitValue
	default:
		return m.effectValue(term, e)
	}
}

func (m *machine) literal(t *core.Literal) value {
	switch t.Type {
	case core.Int:
		return scalar{m.Int(t.Int)}
	case core.String:
		return scalar{m.Str(t.String)}
	case core.Bool, core.Prop:
		return scalar{m.Bool(t.Bool)}
	case core.Unit:
	}
	return m.unitValue
}

// require is an obligation if the code is loud, and otherwise a fact, as it has been proved.
func (m *machine) require(claim *smt.Term, e *env, o Obligation) {
	if e.voice == loud {
		m.assert(claim, o)
	} else {
		m.assume(claim)
	}
}

// blame is the origin of something that code in e does at a place. It is nil if that code is quiet.
func blame(e *env, at source.Span) *origin {
	if e.voice != loud {
		return nil
	}
	return &origin{at: at, call: at}
}

func (m *machine) label(e *env, at source.Span, message string) *diag.Label {
	if e.voice != loud || m.mute {
		return nil
	}
	return &diag.Label{Span: at, Message: message}
}

func (m *machine) conditional(t *core.If, cond *smt.Term, e *env, k context) value {
	return m.labelledBranch(cond,
		func() value { return m.run(t.Then, e, k) },
		func() value { return m.run(t.Else, e, k) },
		m.label(e, t.Cond.At(), "this is true"), m.label(e, t.Cond.At(), "this is false"))
}

func (m *machine) substitute(s *core.Subst, e *env) *env {
	inner := e.bindTypes(s.TypeVars, m.evalTypes(s.Types, e))
	for i, v := range s.Vars {
		inner = inner.bind(&v.Binder, m.eval(s.Terms[i], e))
	}
	return inner
}

func (m *machine) application(t *core.App, e *env, k context) value {
	fn := m.eval(t.Fn, e)
	if _, passed := t.Fn.(*core.Local); passed && k.saturating && len(k.args) > 0 && e.voice == starred {
		// The call reaches its `M` by the arguments that were waiting, as in stacked monads.
		return m.hold(fn, m.arguments(t, e, k.args))
	}
	if k.args = m.arguments(t, e, k.args); k.goal != nil {
		k.goal = k.goal.at(t.Span)
	}
	return m.apply(fn, k)
}

// arguments evaluates those of a call, and puts more after them.
func (m *machine) arguments(t *core.App, e *env, more []argument) []argument {
	args := make([]argument, len(t.Args), len(t.Args)+len(more))
	for i, arg := range t.Args {
		if args[i].value = m.eval(arg, e); e.voice == loud {
			_, given := arg.(*core.Given)
			args[i].origin = &origin{at: arg.At(), call: t.Span, given: given}
		}
	}
	return append(args, more...)
}

func (m *machine) construct(t *core.Construct, e *env) value {
	built := &con{ctor: t.Con, fields: make([]value, len(t.Args))}
	for i, arg := range t.Args {
		built.fields[i] = m.eval(arg, e)
	}
	if t.Con == nil {
		return built
	}
	decl := t.Con.Decl
	m.allWellFormed(t.TypeArgs, e)
	typeArgs := m.evalTypes(t.TypeArgs, e)
	built.ty = m.blankOf(namedKind, decl, typeArgs)
	var scope *env
	for i, checked := range t.Con.Checked {
		if !checked {
			continue
		}
		if scope == nil {
			scope = m.root.bindTypes(decl.Params, typeArgs)
		}
		fields := scope
		for j, field := range t.Con.Fields[:i] {
			fields = fields.bind(&field.Binder, built.fields[j])
		}
		built.fields[i] = m.accept(argument{value: built.fields[i], origin: blame(e, t.Args[i].At())}, m.evalType(t.Con.Fields[i].Type, fields))
	}
	return built
}

// annotated is the value of a term that has a written type.
func (m *machine) annotated(t *core.Check, e *env) value {
	v := m.eval(t.X, e)
	m.wellFormed(t.Type, e)
	return m.accept(argument{value: v, origin: blame(e, t.Span)}, m.evalType(t.Type, e))
}

func (m *machine) assertion(t *core.Assert, e *env) {
	if e.voice != loud || m.mute {
		return
	}
	g := newGoal(Obligation{Code: diag.Assertion, Span: t.Span}, true)
	m.run(t.Prop, e, context{goal: g})
	if g.skolemised {
		// What was proved of an arbitrary value may now be used for any.
		m.assume(formula(m.eval(t.Prop, e.hushed())))
	}
}
